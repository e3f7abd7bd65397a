"""`throw`: using a grenade up, where it comes down, and its blast or smoke."""

from collections.abc import Callable, Iterator, Sequence
from math import cos, sin, tau
from typing import Any

from enfilade.core.actions import Rolling
from enfilade.core.dice import Dice
from enfilade.core.errors import Refused
from enfilade.core.events import Event, Fired, place_text
from enfilade.core.fight import AnyFight, Caught
from enfilade.core.gear import Positive, Stowed
from enfilade.core.names import match, quote, suggest
from enfilade.core.records import Numbers, Record, Who
from enfilade.core.state import Fighter, OwnFight, Step
from enfilade.geometry.bodies import Body, centre_of
from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Point, Visibility, Zone
from enfilade.geometry.lengths import Length, show
from enfilade.kit.arms import Arm

__all__ = [
    "Blast",
    "Caught",
    "Smoke",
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
    fight.count(Fired(fighter.name, 1))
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
    """Throw a grenade at a place: the one named, else the one in hand, else the first carried."""

    verb = "throw"
    positional = ("at", "weapon")
    role = "attack"
    at: Point
    weapon: str = ""

    def longest(self, fight: OwnFight, grenade: Any) -> Length:
        longest: Length = fight.rules.throw.longest
        return longest

    def lands_true(self, fight: OwnFight, dice: Dice, grenade: Any) -> bool:
        """The game's roll to throw."""
        raise NotImplementedError

    def harm(self, fight: OwnFight, grenade: Any, victim: Caught[Any]) -> Step:
        """The step that settles a blast for one person. It must read and change no one else."""
        raise NotImplementedError

    def _ends(self, fight: AnyFight) -> tuple[Body, Body]:
        thrower = fight[self.actor]
        return thrower.body(), centre_of(self.at, _elevation_at(fight, thrower, self.at))

    def distance(self, fight: AnyFight) -> Distance:
        return fight.encounter.terrain.distance(*self._ends(fight))

    def visibility(self, fight: AnyFight) -> Visibility:
        return fight.terrain.sight(*self._ends(fight)).visibility

    def check(self, fight: OwnFight) -> None:
        rule = fight.rule("throw")
        grenade = grenade_of(fight[self.actor], self.weapon, rule)
        try:
            fight.encounter.terrain.check_place(self.at)
        except ValueError as error:
            raise Refused(rule, str(error)) from None
        distance, longest = self.distance(fight), self.longest(fight, grenade)
        if distance > longest:
            carries = f"a {grenade.name} carries {show(longest)}"
            raise Refused(rule, f"{place_text(self.at)} is {distance} away, and {carries}")

    def run(self, fight: OwnFight, dice: Dice) -> None:
        thrower, rule, bound = fight[self.actor], fight.rule("throw"), self.at
        grenade = grenade_of(thrower, self.weapon, rule)
        fight.tell(Threw(self.actor, grenade.name, self.at))
        use_up(fight, thrower, grenade)
        if not self.lands_true(fight, dice, grenade):
            bound = scattered(fight, dice, thrower, self.at, fight.rules.throw.scatter, rule)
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
        thrower = fight[throw.actor]
        elevation = _elevation_at(fight, thrower, throw.at)
        at = fight.terrain.landing(thrower.body(), self.bound, elevation)
        fight.tell(Landed(throw.actor, grenade.name, at, self.bound != throw.at, at != self.bound))
        if grenade.smoke:
            zone = Zone("smoke", fight.encounter.terrain.layout.place_to_point(at), grenade.smoke)
            scene.changes = scene.changes.add_zone(zone)
            scene.smoke += (Smoke(zone, fight.rules.throw.smoke_rounds),)
        if grenade.blast is not None:
            thrower.last_blast = Blast(at, grenade.blast)
            victims = fight.area(at, grenade.blast, elevation)
            for one in victims:
                fight.tell(WentOff(one.fighter.name, grenade.name, str(one.distance)))
            fight.then(*[throw.harm(fight, grenade, victim) for victim in victims])


def throws(
    fight: AnyFight, verb: type[Throw], actor: Fighter, targets: Sequence[Fighter]
) -> Iterator[Throw]:
    """A blast at each target, and smoke on the way to each."""
    for index, grenade in enumerate(at_hand(actor)):
        for target in targets:
            if not target.hidden:
                at = (
                    target.at
                    if grenade.blast is not None
                    else _screen(fight, actor, target, grenade)
                )
                yield verb(actor.name, at, grenade.name if index else "")


def _screen(fight: AnyFight, actor: Fighter, target: Fighter, grenade: Arm) -> Point:
    """Half way to the target, but no further than leaves the cloud just clear of the thrower."""
    layout = fight.encounter.terrain.layout
    (x0, y0), (x1, y1) = (layout.place_to_metres(one.at) for one in (actor, target))
    share = min(0.5, 2 * float(grenade.smoke or 0) / (fight.distance(actor, target).metres or 1))
    return layout.metres_to_place((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
