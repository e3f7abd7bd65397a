"""Revealing, locking on and confirming."""

from collections.abc import Set

from enfilade.kit import Refused, Who
from enfilade.rulesets.bands.attack.permission import require
from enfilade.rulesets.bands.attack.pressure import own_lines, pressure
from enfilade.rulesets.bands.exchange import Exchange, pick_enemy
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.conditions import foes, note
from enfilade.rulesets.bands.model.events import TargetingChanged
from enfilade.rulesets.bands.model.state import Fight, Fighter, Lock
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import RANK, LockSource, Means, Outcome, title
from enfilade.rulesets.bands.perception import guidance, targeting
from enfilade.rulesets.bands.perception.stealth import RULE, Task

_TRACES: tuple[Means, ...] = ("trace", "magic", "blood")


def method_for(fight: Fight, observer: Fighter, target: Fighter, means: Set[Means]) -> str | None:
    """How the observer could sense the target, if at all."""
    numbers = fight.rules.detection
    rank = RANK[distance.band_between(fight, observer, target) or "engaged"]
    if not means.isdisjoint(_TRACES) and not guidance.is_shut_out(fight, observer, target):
        return "a trace"
    if rank <= RANK[numbers.sensor_reach]:
        if "sensors" in means:
            return "sensors"
        if targeting.by_sight(fight, observer, target) != "hidden":
            return "searching"
    return "sound" if rank <= RANK[numbers.earshot] else None


class Revealing(Task, frozen=True):
    targets: tuple[tuple[str, str], ...]
    """Each with the method that can sense it."""
    threatened: bool

    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        steps = fight.rules.detection.steps[outcome] + (
            "revealing" in traits_of(fight, fighter).all
        )
        for name, method in self.targets:
            target = fight[name]
            masked = guidance.is_masked(fight, fighter, target, magical=method == "a trace")
            if outcome != "costly" or not masked:
                targeting.shift(fight, [fighter], target, steps, method, "detection-reveal")

    def fail(self, fight: Fight, fighter: Fighter) -> None:
        note(fight, fighter, "failed", "stealth-search" if self.threatened else "detection")
        if self.threatened and self.targets:
            conditions.gain_momentum(fight, fight[self.targets[0][0]])


class Reveal(Exchange, frozen=True):
    """Search for one enemy, or for any, and better the targeting."""

    verb = "reveal"
    role = "prepare"
    positional = ("target",)
    target: Who | None = None

    def permit(self, fight: Fight) -> None:
        if self.target is None:
            return
        doer = self.doer(fight)
        target = pick_enemy(fight, doer, self.target, area=True)
        state = targeting.targeting_of(fight, doer, target)
        if state not in targeting.LADDER[:-1]:
            advice = "confirm them instead" if state == "spoofed" else "there is no more to reveal"
            raise Refused(RULE, f"{target.name} is {title(state)} to {doer.name}: {advice}")
        if method_for(fight, doer, target, self.at_hand(fight)) is None:
            require(f"sense {target.name}", doer.name, ("sensors", *_TRACES), set(), RULE)

    def perform(self, fight: Fight) -> None:
        doer, means = self.doer(fight), self.at_hand(fight)
        sought = [fight[self.target]] if self.target else foes(fight, doer)
        targets = tuple(
            (enemy.name, method)
            for enemy in sought
            if targeting.targeting_of(fight, doer, enemy) in targeting.LADDER[:-1]
            and (method := method_for(fight, doer, enemy, means))
        )
        stakes = Revealing(doer.name, targets, conditions.draws_fire(fight, doer))
        self.roll(fight, doer, "detection", own_lines(fight, doer, "notice"), stakes)


class Locking(Task, frozen=True):
    target: str
    source: LockSource

    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        target, numbers = fight[self.target], fight.rules.targeting
        rounds = numbers.sources[self.source].rounds
        lock = Lock(fighter.name, self.source, numbers.confidence[outcome], rounds)
        others = (old for old in target.locks if old.holder != fighter.name)
        target.locks = tuple(sorted((*others, lock), key=lambda one: one.holder))
        targeting.make_known(target)
        conditions.stir(fight, target)
        rule = "bands.detection-gain-lock"
        fight.tell(TargetingChanged(fighter.name, target.name, "locked", rule))


class GainLock(Exchange, frozen=True):
    """Lock on by heat, drone, mark, blood or sight: the first that is at hand, or `source=`."""

    verb = "lock"
    role = "prepare"
    positional = ("target",)
    target: Who
    source: LockSource | None = None

    def _source(self, fight: Fight) -> LockSource:
        doer, means = self.doer(fight), self.at_hand(fight)
        target = pick_enemy(fight, doer, self.target, area=True)
        sources = fight.rules.targeting.sources
        wanted = [self.source] if self.source else list(sources)
        needs = tuple(need for source in wanted for need in sources[source].needs)
        require(f"lock on to {target.name}", doer.name, needs, means, RULE)
        state = targeting.targeting_of(fight, doer, target)
        causes = []
        for source in wanted:
            if sources[source].needs and means.isdisjoint(sources[source].needs):
                continue
            cause = guidance.what_breaks(fight, doer, target, source)
            if state == "spoofed":
                cause = "the target is Spoofed, and must be confirmed first"
            elif state == "hidden" and not sources[source].magical:
                cause = "the target is Hidden, and must be revealed first"
            if cause is None:
                return source
            causes.append(f"no {source} lock can be had on {target.name}: {cause}")
        raise Refused(RULE, causes[0])

    def permit(self, fight: Fight) -> None:
        self._source(fight)

    def perform(self, fight: Fight) -> None:
        doer, target, source = self.doer(fight), fight[self.target], self._source(fight)
        magical = fight.rules.targeting.sources[source].magical
        masked = guidance.is_masked(fight, doer, target, magical=magical)
        lines = own_lines(fight, doer, "notice", *[pressure(fight, "contested")] * masked)
        self.roll(fight, doer, "detection", lines, Locking(doer.name, target.name, source), target)


class Confirming(Task, frozen=True):
    target: str

    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        target = fight[self.target]
        convinced = [fighter]
        if outcome == "breakthrough":
            convinced += conditions.friends(fight, fighter)
        for observer in convinced:
            state = targeting.by_sight(fight, observer, target)
            if state == "hidden" or not targeting.stated_targeting(target):
                targeting.forget(fight, observer, target)
            else:
                targeting.keep(fight, observer, target, state, "confirming")
        state = targeting.targeting_of(fight, fighter, target)
        fight.tell(TargetingChanged(fighter.name, target.name, state, RULE))


class Confirm(Exchange, frozen=True):
    """See through a spoof. A Breakthrough convinces the whole side."""

    verb = "confirm"
    role = "prepare"
    positional = ("target",)
    target: Who

    def permit(self, fight: Fight) -> None:
        doer = self.doer(fight)
        target = pick_enemy(fight, doer, self.target)
        if targeting.targeting_of(fight, doer, target) != "spoofed":
            raise Refused(RULE, f"{target.name} is not Spoofed to {doer.name}")
        if method_for(fight, doer, target, self.at_hand(fight)) is None:
            require(f"sense {target.name}", doer.name, ("sensors", *_TRACES), set(), RULE)

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        stakes = Confirming(doer.name, self.target)
        self.roll(fight, doer, "detection", own_lines(fight, doer, "notice"), stakes)
