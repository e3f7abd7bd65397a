"""`throw`: using a grenade up, where it comes down, and its blast or smoke."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import cos, sin, tau
from typing import Any

from enfilade.core.actions import Rolling
from enfilade.core.errors import Refused
from enfilade.core.events import Event, Fired, place_text
from enfilade.core.fight import AnyFight, Caught
from enfilade.core.gear import Positive, Stowed
from enfilade.core.reading.names import match, quote, suggest
from enfilade.core.records import Numbers, Record, Who
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import Fighter, OwnFight, Step
from enfilade.geometry.bodies import Body, centre_of
from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Point, Visibility, Zone
from enfilade.geometry.lengths import Length, show
from enfilade.kit.arms import Arm

__all__ = [
    "Blast",
    "Caught",
    "Landed",
    "Smoke",
    "Threw",
    "Throw",
    "ThrowRule",
    "at_hand",
    "grenade_of",
    "is_inner",
    "scattered",
    "thin_smoke",
    "use_up",
]

_IsGrenade = Callable[[Any], bool]


class ThrowRule(Numbers, frozen=True):
    longest: Length
    scatter: Length
    smoke_rounds: Positive


class Blast(Record, frozen=True):
    """Where a fighter's grenade went off, to mark it on the map."""

    at: Point
    radius: Length


class Smoke(Record, frozen=True):
    zone: Zone
    rounds: int
    """The rounds that it has yet to lie, the present one included."""


class Threw(Event, frozen=True):
    by: Who
    weapon: str
    to: Point

    def say(self) -> str:
        return f"{self.by} throws a {self.weapon} at {place_text(self.to)}."


class Landed(Event, frozen=True):
    by: Who
    weapon: str
    at: Point
    wide: bool
    short: bool

    def say(self) -> str:
        mishaps = ["goes wide"] * self.wide + ["is stopped short"] * self.short
        how = f"{', '.join(mishaps)} and " if mishaps else ""
        return f"{self.by}'s {self.weapon} {how}lands at {place_text(self.at)}."


class WentOff(Event, frozen=True):
    target: Who
    weapon: str
    distance: str

    def say(self) -> str:
        return f"The {self.weapon} goes off {self.distance} from {self.target}."


def _is_grenade(weapon: Arm) -> bool:
    return weapon.is_grenade


def at_hand(fighter: Fighter, is_grenade: _IsGrenade = _is_grenade) -> list[Any]:
    """Each kind of grenade that a fighter has left, the one in hand first."""
    arms: tuple[Fighter | Stowed, ...] = (fighter, *fighter.stowed)
    kinds = (a.weapon for a in arms if a.weapon and is_grenade(a.weapon) and (a.loaded or a.spare))
    return list(dict.fromkeys(kinds))


def grenade_of(fighter: Fighter, word: str, rule: str, is_grenade: _IsGrenade = _is_grenade) -> Any:
    """The grenade that a word names or, with no word, the first. Refuses if there is none."""
    kinds = {weapon.name: weapon for weapon in at_hand(fighter, is_grenade)}
    if not kinds:
        raise Refused(rule, f"{fighter.name} has no grenade to throw")
    name = match(word, kinds) if word else next(iter(kinds))
    if name is None:
        raise Refused(rule, f"{fighter.name} has no {quote(word)} to throw; {suggest(word, kinds)}")
    return kinds[name]


def use_up(fight: AnyFight, fighter: Fighter, grenade: Any) -> None:
    """Take one from the hand, or else from those carried. The next needs no reloading."""
    fight.count(Fired(fighter.name, 1, grenade.name))
    if fighter.weapon == grenade and (fighter.loaded or fighter.spare):
        fighter.loaded, fighter.spare = _one_fewer(fighter)
        return
    stowed = list(fighter.stowed)
    index = next(i for i, a in enumerate(stowed) if a.weapon == grenade and (a.loaded or a.spare))
    left = _one_fewer(stowed[index])
    stowed[index : index + 1] = [Stowed(grenade, *left)] if any(left) else []
    fighter.stowed = tuple(stowed)


def _one_fewer(arm: Fighter | Stowed) -> tuple[int, int]:
    return (arm.loaded, arm.spare - 1) if arm.spare else (arm.loaded - 1, 0)


def scattered(
    fight: AnyFight, dice: Dice, thrower: Fighter, at: Point, by: Length, rule: str
) -> Point:
    """Where a miss is bound: `by` away from `at`, in a direction that a die picks."""
    layout = fight.encounter.terrain.layout
    count = 6 if layout.grid == "hex" else 8
    first = 0.5 if (layout.grid, layout.hex_tops) == ("hex", "flat") else 0
    label = "where it scatters, clockwise from the right"
    angle = (first + dice.pick(range(count), rule, thrower.name, label)) * tau / count
    x, y = layout.place_to_metres(at)
    # On a grid it is always another cell.
    metres = max(by.metres, layout.scale) if by and layout.grid != "none" else by.metres
    return layout.metres_to_place((x + metres * cos(angle), y + metres * sin(angle)))


def is_inner(grenade: Arm, victim: Caught[Any]) -> bool:
    """Whether a victim is within half of the blast's radius."""
    return grenade.blast is not None and victim.distance <= grenade.blast / 2


def thin_smoke(fight: AnyFight) -> None:
    """Call as a round begins. The scene needs a field `smoke: tuple[Smoke, ...] = ()`."""
    scene = fight.scene
    if scene.smoke:
        for cloud in scene.smoke:
            if cloud.rounds == 1:
                scene.changes = scene.changes.remove_zone(cloud.zone)
        scene.smoke = tuple(
            Smoke(one.zone, one.rounds - 1) for one in scene.smoke if one.rounds > 1
        )


class Throw(Rolling, frozen=True):
    """Throw a grenade at a place, or at the feet of someone in sight."""

    verb = "throw"
    positional = ("target", "at", "weapon")
    role = "attack"
    target: Who | None = None
    at: Point | None = None
    weapon: str = ""
    """By default the grenade in hand, or else the first that is carried."""

    def longest(self, fight: OwnFight, grenade: Any) -> Length:
        longest: Length = fight.rules.throw.longest
        return longest

    def lands_true(self, fight: OwnFight, dice: Dice, grenade: Any) -> bool:
        """The game's roll to throw."""
        raise NotImplementedError

    def harm(self, fight: OwnFight, grenade: Any, victim: Caught[Any]) -> Step:
        """The step that settles a blast for one person. It must read and change no one else."""
        raise NotImplementedError

    def spot(self, fight: AnyFight) -> Body:
        """Where it is meant to land, and at what height."""
        if self.target is not None:
            return centre_of(fight[self.target].at, fight[self.target].frame.elevation)
        assert self.at is not None
        return centre_of(self.at, _elevation_at(fight, fight[self.actor], self.at))

    def area(self, fight: OwnFight) -> tuple[Point, Length] | None:
        self._check_aim(fight, fight.rule("throw"))
        grenade = grenade_of(fight[self.actor], self.weapon, fight.rule("throw"))
        return self.spot(fight).at, grenade.blast or grenade.smoke or Length(0)

    def distance(self, fight: AnyFight) -> Distance:
        return fight.encounter.terrain.distance(fight[self.actor].body(), self.spot(fight))

    def visibility(self, fight: AnyFight) -> Visibility:
        return fight.terrain.sight(fight[self.actor].body(), self.spot(fight)).visibility

    def check(self, fight: OwnFight) -> None:
        rule = fight.rule("throw")
        grenade = grenade_of(fight[self.actor], self.weapon, rule)
        self._check_aim(fight, rule)
        distance, longest = self.distance(fight), self.longest(fight, grenade)
        if distance > longest:
            where = self.target or place_text(self.spot(fight).at)
            carries = f"a {grenade.name} carries {show(longest)}"
            raise Refused(rule, f"{where} is {distance} away, and {carries}")

    def _check_aim(self, fight: AnyFight, rule: str) -> None:
        thrower = fight[self.actor]
        if self.target is not None and self.at is None:
            if not _is_placed_by(thrower, fight.target(thrower, self.target)):
                raise Refused(rule, f"{self.target} is out of sight: throw at a place, as in 4,7")
        elif self.at is not None and self.target is None:
            try:
                fight.encounter.terrain.check_place(self.at)
            except ValueError as error:
                raise Refused(rule, str(error)) from None
        else:
            raise Refused(rule, "give either a place, as in `throw 4,7`, or a name")

    def run(self, fight: OwnFight, dice: Dice) -> None:
        thrower, rule = fight[self.actor], fight.rule("throw")
        grenade, bound = grenade_of(thrower, self.weapon, rule), self.spot(fight).at
        fight.tell(Threw(self.actor, grenade.name, bound))
        use_up(fight, thrower, grenade)
        if not self.lands_true(fight, dice, grenade):
            bound = scattered(fight, dice, thrower, bound, fight.rules.throw.scatter, rule)
        fight.then(Landing(self, grenade, bound))


def _elevation_at(fight: AnyFight, thrower: Fighter, at: Point) -> Length:
    """A map has no floors, so a throw is at the level of whoever is known to be nearest to it."""
    if all(one.frame.elevation == thrower.frame.elevation for one in fight.fighters):
        return thrower.frame.elevation
    known = [one for one in fight.fighters if _is_placed_by(thrower, one)]
    distance, spot = fight.encounter.terrain.distance, Body(at)
    nearest = min(known, key=lambda one: distance(spot, Body(one.at)).metres)
    elevation: Length = nearest.frame.elevation
    return elevation


def _is_placed_by(thrower: Fighter, other: Fighter) -> bool:
    return other is thrower or (other.presence == "here" and not other.trace_for(thrower.side))


class Landing(Step, frozen=True):
    """Bring a grenade down, and find whom it catches there and then."""

    throw: Throw
    grenade: Arm
    bound: Point

    def run(self, fight: AnyFight, dice: Dice) -> None:
        throw, grenade, scene = self.throw, self.grenade, fight.scene
        thrower, spot = fight[throw.actor], throw.spot(fight)
        at = fight.terrain.landing(thrower.body(), self.bound, spot.elevation)
        fight.tell(Landed(throw.actor, grenade.name, at, self.bound != spot.at, at != self.bound))
        if grenade.smoke:
            zone = Zone("smoke", fight.encounter.terrain.layout.place_to_point(at), grenade.smoke)
            scene.changes = scene.changes.add_zone(zone)
            scene.smoke += (Smoke(zone, fight.rules.throw.smoke_rounds),)
        if grenade.blast is not None:
            thrower.last_blast = Blast(at, grenade.blast)
            victims = fight.area(at, grenade.blast, spot.elevation)
            for one in victims:
                fight.tell(WentOff(one.fighter.name, grenade.name, str(one.distance)))
            fight.then(*[throw.harm(fight, grenade, victim) for victim in victims])


def throws(
    fight: AnyFight, verb: type[Throw], actor: Fighter, targets: Sequence[Fighter]
) -> Iterator[Throw]:
    """A blast at each target, or where it was last seen, and smoke on the way to each."""
    for index, grenade in enumerate(at_hand(actor)):
        weapon = grenade.name if index else ""
        for target in targets:
            if target.trace_for(actor.side):
                continue  # Only a view knows where such a one is believed to be.
            if grenade.blast is None:
                yield verb(actor.name, at=_screen(fight, actor, target, grenade), weapon=weapon)
            elif target.presence == "here":
                yield verb(actor.name, target.name, weapon=weapon)
            else:
                yield verb(actor.name, at=target.at, weapon=weapon)


def carried_grenades(fighter: Fighter) -> Iterator[str]:
    """How many of each kind are put away, in words."""
    counts: Counter[str] = Counter()
    for arm in fighter.stowed:
        if isinstance(arm.weapon, Arm) and arm.weapon.is_grenade:
            counts[arm.weapon.name] += arm.loaded + arm.spare
    return (f"{name} ×{count}" for name, count in counts.items() if count)


def _screen(fight: AnyFight, actor: Fighter, target: Fighter, grenade: Arm) -> Point:
    """Half way to the target, but no further than leaves the cloud just clear of the thrower."""
    layout = fight.encounter.terrain.layout
    (x0, y0), (x1, y1) = (layout.place_to_metres(one.at) for one in (actor, target))
    share = min(0.5, 2 * float(grenade.smoke or 0) / (fight.distance(actor, target).metres or 1))
    return layout.metres_to_place((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
