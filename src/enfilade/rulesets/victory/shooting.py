"""The shoot actions."""

from typing import ClassVar

from enfilade.kit import Action, Dice, Modifier, Modifiers, Point, Refused, Rolling, Who, memoised
from enfilade.kit.ammunition import require_rounds, require_something_to_load
from enfilade.kit.arms import require_shooter
from enfilade.kit.moving import Waypoints
from enfilade.kit.words import show
from enfilade.rulesets.victory import movement
from enfilade.rulesets.victory.ammunition import AMMUNITION, rounds_to_load
from enfilade.rulesets.victory.events import Ducked
from enfilade.rulesets.victory.numbers import Burst
from enfilade.rulesets.victory.ranges import check_reach
from enfilade.rulesets.victory.shot import ANY_NET, Manner, Shoot
from enfilade.rulesets.victory.state import Fight, Fighter


class Attack(Rolling, frozen=True):
    """One shot at each of `aimed_at`, all in one manner."""

    role = "attack"
    positional: ClassVar[tuple[str, ...]] = ("target",)

    def aimed_at(self) -> tuple[str, ...]:
        raise NotImplementedError

    def manner(self, fight: Fight) -> Manner:
        raise NotImplementedError

    def loads(self, fight: Fight) -> int:
        """The rounds that are loaded before the shot."""
        return 0

    def check(self, fight: Fight) -> None:
        shooter = fight[self.actor]
        require_shooter(fight, shooter)
        rounds = self.manner(fight).rounds
        targets = self.aimed_at()
        # In odds, a target who fell to an earlier action does not save the others.
        standing = [name for name in targets if not (fight[name].down and fight.scene.alone)]
        for name in standing or targets:
            self.check_target(fight, fight.target(shooter, name))
        require_rounds(fight, shooter, rounds * len(standing), AMMUNITION, self.loads(fight))

    def check_target(self, fight: Fight, target: Fighter) -> None:
        check_reach(fight, fight[self.actor], target)

    def run(self, fight: Fight, dice: Dice) -> None:
        fight[self.actor].aware = True
        manner = self.manner(fight)
        fight.then(*[Shoot(self.actor, target, manner) for target in self.aimed_at()])


class SingleShot(Attack, frozen=True):
    """A shot that an automatic can turn into a short burst."""

    target: Who
    burst: int | None = None

    def aimed_at(self) -> tuple[str, ...]:
        return (self.target,)

    def bonus(self, fight: Fight) -> Modifiers:
        return ()

    def manner(self, fight: Fight) -> Manner:
        modifiers = self.bonus(fight) + self.gm_modifier(fight)
        burst = self.burst
        if burst is None:
            return Manner(modifiers)
        rule = fight.rules.short_burst
        line = _burst_line(fight[self.actor], "short-burst", rule, burst)
        return Manner((line, *modifiers), burst, rule.damage, fight.rules.burst_stray.short_net)


def _require_automatic(shooter: Fighter, rule: str) -> None:
    if not shooter.weapon.automatic:
        raise Refused(f"victory.{rule}", f"the {shooter.weapon.name} is not automatic")


def _burst_line(shooter: Fighter, name: str, burst: Burst, rounds: int) -> Modifier:
    _require_automatic(shooter, name)
    label, (fewest, most) = name.replace("-", " "), burst.rounds
    if not fewest <= rounds <= most:
        raise Refused(f"victory.{name}", f"a {label} is {fewest} to {most} rounds, not {rounds}")
    return Modifier(f"victory.{name}", burst.goal, label)


class Fire(SingleShot, frozen=True):
    """One plain shot, after an optional short move."""

    verb = "fire"
    to: Point | None = None
    through: Waypoints = ()

    def check_target(self, fight: Fight, target: Fighter) -> None:
        shooter, moves = fight[self.actor], self.to is not None or self.through
        body = movement.body_after(fight, shooter, self.to, self.through) if moves else None
        check_reach(fight, shooter, target, body)

    def run(self, fight: Fight, dice: Dice) -> None:
        if movement.gets_there(fight, fight[self.actor], self.to, self.through):
            super().run(fight, dice)


class Precise(SingleShot, frozen=True):
    """One careful shot at a better goal."""

    verb = "precise"

    def bonus(self, fight: Fight) -> Modifiers:
        return (Modifier("victory.precise", fight.rules.precise.goal, "precise shot"),)


class Snapshot(SingleShot, frozen=True):
    """Two quick shots, at one target or two."""

    verb = "snapshot"
    positional = ("target", "second")
    second: Who | None = None

    def aimed_at(self) -> tuple[str, ...]:
        return (self.target, self.second or self.target)

    def manner(self, fight: Fight) -> Manner:
        weapon = fight[self.actor].weapon
        if weapon.single_shot:
            raise Refused("victory.snapshot", f"the {weapon.name} is a single-shot weapon")
        return super().manner(fight)


class Cautious(SingleShot, frozen=True):
    """One shot, and better Get Down rolls until the next turn."""

    verb = "cautious"

    def run(self, fight: Fight, dice: Dice) -> None:
        fight[self.actor].cautious = True
        super().run(fight, dice)


class ReloadShoot(SingleShot, frozen=True):
    """Load one shell or a magazine if there is room, then fire one shot."""

    verb = "reload-shoot"

    def loads(self, fight: Fight) -> int:
        return _loads(fight, fight[self.actor])

    def run(self, fight: Fight, dice: Dice) -> None:
        if rounds := self.loads(fight):
            fight.load(fight[self.actor], rounds)
        super().run(fight, dice)


@memoised
def _loads(fight: Fight, shooter: Fighter) -> int:
    if shooter.weapon.feed == "belt":
        raise Refused("victory.reload-shoot", "changing a belt takes a full-reload")
    return rounds_to_load(shooter, fight.rules.reload_shoot.shells)


class FullReload(Action, frozen=True):
    """Load three shells, a magazine or a belt, head down."""

    verb = "full-reload"
    head_down: bool = True

    def check(self, fight: Fight) -> None:
        require_something_to_load(fight, fight[self.actor], AMMUNITION)

    def run(self, fight: Fight, dice: Dice) -> None:
        actor = fight[self.actor]
        fight.load(actor, rounds_to_load(actor, fight.rules.full_reload.shells))
        if self.head_down:
            actor.head_down = True
            fight.tell(Ducked(self.actor))


class LongBurst(Attack, frozen=True):
    """Pour rounds into one target: a worse goal, more damage."""

    verb = "long-burst"
    target: Who
    rounds: int | None = None

    def aimed_at(self) -> tuple[str, ...]:
        return (self.target,)

    def manner(self, fight: Fight) -> Manner:
        return self._burst(fight, fight.rules.long_burst, fight.rules.burst_stray.long_net)

    def _burst(self, fight: Fight, burst: Burst, strays_up_to: int) -> Manner:
        rounds = burst.rounds[0] if self.rounds is None else self.rounds
        line = _burst_line(fight[self.actor], self.verb, burst, rounds)
        return Manner((line, *self.gm_modifier(fight)), rounds, burst.damage, strays_up_to)


class WideBurst(LongBurst, frozen=True):
    """Scatter rounds about one target for a better goal."""

    verb = "wide-burst"

    def manner(self, fight: Fight) -> Manner:
        return self._burst(fight, fight.rules.wide_burst, ANY_NET)


class Spread(Attack, frozen=True):
    """One attack on each of several targets who stand together."""

    verb = "spread"
    positional = ("targets",)
    targets: tuple[Who, ...]

    def aimed_at(self) -> tuple[str, ...]:
        return self.targets

    def manner(self, fight: Fight) -> Manner:
        _require_automatic(fight[self.actor], "spread")
        spread = fight.rules.spread
        fewest, most = spread.targets
        if len(set(self.targets)) < len(self.targets) or not fewest <= len(self.targets) <= most:
            raise Refused("victory.spread", f"a spread takes {fewest} to {most} different targets")
        line = Modifier("victory.spread", spread.goal, "spread")
        return Manner((line, *self.gm_modifier(fight)), spread.rounds, 0, ANY_NET)

    def check_target(self, fight: Fight, target: Fighter) -> None:
        super().check_target(fight, target)
        apart = fight.rules.spread.apart
        others = [fight[name] for name in self.targets if name != target.name]
        if others and all(fight.distance(target, other) > apart for other in others):
            reason = f"{target.name} is more than {show(apart)} from the other targets"
            raise Refused("victory.spread", reason)
