"""Hiding, sneaking, spoofing and breaking locks."""

import math

from enfilade.kit import Point, Refused, Who, nearest_first
from enfilade.rulesets.bands.attack.costs import pay_cost, swing_momentum
from enfilade.rulesets.bands.attack.cover import standing_cover
from enfilade.rulesets.bands.attack.permission import require
from enfilade.rulesets.bands.attack.pressure import own_lines, pressure
from enfilade.rulesets.bands.exchange import Exchange
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.conditions import foes, note
from enfilade.rulesets.bands.model.roll import Stakes
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import AT_A_COST, SUCCESSES, Outcome
from enfilade.rulesets.bands.movement import travel
from enfilade.rulesets.bands.movement.closing import Manoeuvre
from enfilade.rulesets.bands.movement.goals import Goal, goal_of, nearest_foe
from enfilade.rulesets.bands.perception import targeting
from enfilade.rulesets.bands.perception.guidance import drop_locks
from enfilade.rulesets.bands.perception.observing import can_hide

RULE = "bands.detection"
_DIRECTIONS = 8


class Task(Stakes, frozen=True):
    """A roll that does one thing on Costly or better, and has a cost on Costly or worse."""

    fighter: str

    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        raise NotImplementedError

    def fail(self, fight: Fight, fighter: Fighter) -> None:
        note(fight, fighter, "failed", "detection")

    def settle(self, fight: Fight, outcome: Outcome) -> None:
        fighter = fight[self.fighter]
        if outcome in SUCCESSES:
            self.succeed(fight, fighter, outcome)
        else:
            self.fail(fight, fighter)
        swing_momentum(fight, fighter, outcome)
        if outcome in AT_A_COST:
            # A cost does not take back the hiding that the same roll has won.
            pay_cost(fight, fighter, position=outcome == "trouble")


def _hidden_from(fight: Fight, action: Exchange) -> list[Fighter]:
    """The enemies from whom something would hide the doer. Raises `Refused` if there are none."""
    doer, needs = action.doer(fight), fight.rules.detection.needs["hide"]
    enemies = foes(fight, doer)
    if not set(action.means).isdisjoint(needs):
        return enemies
    screened = [enemy for enemy in enemies if can_hide(fight, doer, enemy)]
    if not screened and (enemies or not can_hide(fight, doer, doer)):
        require(action.verb, doer.name, needs, set(), RULE)
    return screened


class Hiding(Task, frozen=True):
    observers: tuple[str, ...]
    source: str

    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        observers = [fight[name] for name in self.observers]
        watching = [
            o for o in observers if targeting.own_contact(fight, o, fighter).state != "hidden"
        ]
        steps = fight.rules.detection.steps[outcome]
        targeting.shift(fight, watching, fighter, -steps, self.source, "detection-hide")


class Hide(Exchange, frozen=True):
    """Worsen enemies' targeting. It needs cover, darkness, a crowd, a tag or the like."""

    verb = "hide"

    def permit(self, fight: Fight) -> None:
        _hidden_from(fight, self)

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        observers = tuple(enemy.name for enemy in _hidden_from(fight, self))
        stakes = Hiding(doer.name, observers, "cunning" if self.means else "stealth")
        self.roll(fight, doer, "detection", own_lines(fight, doer, "stealth"), stakes)


class Sneaking(Task, frozen=True):
    goal: Goal

    def _go(self, fight: Fight, fighter: Fighter, *, unseen: bool) -> None:
        goal = self.goal
        leg = travel.Leg(True, None, goal.other or "", goal.band)
        leg = travel.way_on(fight, fighter, goal.place, goal.through) if goal.place else leg
        travel.travel(fight, fighter, leg, unseen=unseen)

    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        self._go(fight, fighter, unseen=True)

    def fail(self, fight: Fight, fighter: Fighter) -> None:
        targeting.make_known(fighter)
        self._go(fight, fighter, unseen=False)


class Sneak(Manoeuvre, frozen=True):
    """Go up to a Move without giving a step of targeting away."""

    verb = "sneak"
    positional = ("target",)
    target: Who | None = None

    def _way(self, fight: Fight) -> travel.Leg:
        doer = self.doer(fight)
        _hidden_from(fight, self)
        if self.to is None:
            raise Refused(travel.RULE, "say where to, as in: sneak to=4,7 or sneak NAME to=near")
        leg = travel.plan_leg(fight, doer, self.to, self.other(fight), "move", self.through)
        travel.require_open_way(fight, doer, leg)
        return leg

    def permit(self, fight: Fight) -> None:
        self._way(fight)

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        stakes = Sneaking(doer.name, goal_of(self._way(fight)))
        self.roll(fight, doer, "detection", own_lines(fight, doer, "stealth"), stakes)


class BreakingLocks(Task, frozen=True):
    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        holders = [
            e for e in foes(fight, fighter) if targeting.targeting_of(fight, e, fighter) == "locked"
        ]
        drop_locks(fight, fighter, lambda lock: "it is shaken off")
        if fighter.targeting == "locked":
            fighter.targeting = None
            note(fight, fighter, "unlocked", "detection-break-lock")
            conditions.stir(fight, fighter)
        for holder in holders if outcome == "breakthrough" else ():
            memory = fight.rules.targeting.memory
            targeting.keep(fight, holder, fighter, "concealed", "a lost lock", memory)


class BreakLock(Exchange, frozen=True):
    """Shake off every lock, by jamming, a decoy, a ward, cover or stealth."""

    verb = "break-lock"

    def permit(self, fight: Fight) -> None:
        doer, means = self.doer(fight), self.at_hand(fight)
        if not conditions.is_tracked(fight, doer):
            raise Refused(RULE, f"no one has a lock on {doer.name}")
        cover = standing_cover(fight, nearest_foe(fight, doer), doer, people=False)
        if cover.state in ("partial", "hard"):
            means.add("cover")
        require("break a lock", doer.name, fight.rules.detection.needs["break-lock"], means, RULE)

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        firm = any(lock.confidence >= targeting.SURE for lock in doer.locks)
        lines = own_lines(fight, doer, "stealth", *[pressure(fight, "firm-lock")] * firm)
        self.roll(fight, doer, "detection", lines, BreakingLocks(doer.name))


class Spoofing(Task, frozen=True):
    at: Point | None

    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        if outcome == "breakthrough":
            drop_locks(fight, fighter, lambda lock: "it follows the decoy")
        fighter.decoy = self.at or false_place(fight, fighter)
        rounds = fight.rules.detection.spoof_rounds
        for enemy in foes(fight, fighter):
            if _notices_decoy(fight, enemy, fighter):
                targeting.keep(fight, enemy, fighter, "spoofed", "a decoy", rounds, fighter.decoy)
        note(fight, fighter, "spoofing", "detection-spoof")


def _notices_decoy(fight: Fight, enemy: Fighter, fighter: Fighter) -> bool:
    """It fools whoever has a line to it, or was following the fighter by any means."""
    return (
        not fight.encounter.placed
        or fight.terrain.line(enemy.body(), fighter.body(fighter.decoy))
        or targeting.targeting_of(fight, enemy, fighter) not in targeting.UNSEEN
    )


class Spoof(Exchange, frozen=True):
    """Show enemies a false place. It needs a decoy, a glamour, a disguise or hacking."""

    verb = "spoof"
    at: Point | None = None

    def permit(self, fight: Fight) -> None:
        needs = fight.rules.detection.needs["spoof"]
        require("spoof", self.doer(fight).name, needs, self.at_hand(fight), RULE)
        if self.at is not None:
            travel.require_place(fight, self.at)

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        stakes = Spoofing(doer.name, self.at)
        self.roll(fight, doer, "detection", own_lines(fight, doer, "stealth"), stakes)


def false_place(fight: Fight, fighter: Fighter) -> Point:
    """A Move to one side, so that the range to the nearest enemy stays believable."""
    terrain = fight.encounter.terrain
    enemies = foes(fight, fighter)
    if not (fight.encounter.placed and enemies):
        return fighter.at
    layout, enemy = terrain.layout, nearest_first(fight, fighter, enemies)[0]
    (x, y), truth = layout.place_to_metres(fighter.at), fight.distance(fighter, enemy)
    radius = distance.length_of(fight, fight.rules.movement.cells["move"]).metres
    angles = (turn * math.tau / _DIRECTIONS for turn in range(_DIRECTIONS))
    ring = (
        layout.metres_to_place((x + radius * math.cos(a), y + radius * math.sin(a))) for a in angles
    )

    def strangeness(place: Point) -> tuple[bool, float]:
        apart = terrain.distance(fighter.body(place), enemy.body())
        other_band = distance.band_at(fight, apart) != distance.band_at(fight, truth)
        return other_band, round(abs(apart.metres - truth.metres), 3)

    return min(filter(layout.contains, ring), key=strangeness, default=fighter.at)
