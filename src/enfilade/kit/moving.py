"""Walking from place to place, for rulesets to build their moves on."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Annotated, Any

from msgspec import Meta

from enfilade.core import knowledge
from enfilade.core.errors import Refused
from enfilade.core.events import Event, Moved, place_text
from enfilade.core.fight import AnyFight
from enfilade.core.records import Who
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import Fighter, Step
from enfilade.geometry.bodies import Body, Posture
from enfilade.geometry.crowds import NOBODY, Crowd
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length, show
from enfilade.geometry.paths import Path
from enfilade.kit.conditions import UntilNextTurn, expire_on_move, reset

__all__ = [
    "Mover",
    "Waypoints",
    "bodies_along",
    "count_diagonals",
    "cut_short",
    "follow",
    "places",
    "toward",
    "walk",
    "way",
    "way_up_to",
]

_MOST_STOPS = 24
Waypoints = Annotated[tuple[Point, ...], Meta(max_length=20)]
"""The type of a move's `through="1,1 4,2"`."""


class Mover(Fighter):
    """A fighter whose count of alternating diagonals runs on across the moves of a turn."""

    odd_diagonal: UntilNextTurn[bool] = False


class StoppedShort(Event, frozen=True):
    by: Who

    def say(self) -> str:
        return f"{self.by} runs into someone, and stops short."


def way(
    fight: AnyFight,
    fighter: Fighter,
    to: Point,
    limit: Length | None,
    rule: str,
    through: Waypoints = (),
) -> Path:
    """The shortest walkable way to a place; `rule` refuses one longer than `limit`.

    It goes round only those whom the fighter's side can see, so a refusal betrays no one.
    """
    terrain, body, crowd = fight.terrain, fighter.body(), fight.crowd(fighter)
    asked = through, crowd, _is_odd(fight, fighter)
    try:
        for place in (*through, to):
            terrain.check_place(place)
        path = terrain.path(body, to, limit, *asked) or terrain.path(body, to, None, *asked)
        if path is None:
            raise Refused(fight.rule("walk"), _why_no_way(fight, fighter, to, through))
    except ValueError as error:
        raise Refused(fight.rule("walk"), str(error)) from None
    if limit is not None and path.cost > limit:
        reason = f"the way to {place_text(to)} is {path.cost} long, and the limit is {show(limit)}"
        raise Refused(rule, reason)
    return path


def way_up_to(fight: AnyFight, fighter: Fighter, other: Fighter) -> Path:
    """The way to where another stands, round everyone else if it can be. `toward` goes along it."""
    terrain, body, theirs = fight.terrain, fighter.body(), other.body()
    crowd = Crowd(tuple(foe for foe in fight.crowd(fighter).foes if foe != theirs))
    try:
        path = terrain.path(body, other.at, crowd=crowd) or terrain.path(body, other.at)
    except ValueError as error:
        raise Refused(fight.rule("walk"), str(error)) from None
    if path is None:
        raise Refused(fight.rule("walk"), f"{fighter.name} has no way to {place_text(other.at)}")
    return path


def places(fight: AnyFight, fighter: Fighter, limit: Length) -> list[Point]:
    """Where `way` leads within a limit, nearest first. With no grid, an even spread of points."""
    crowd, odd = fight.crowd(fighter), _is_odd(fight, fighter)
    return list(fight.terrain.places(fighter.body(), limit, crowd, odd))


def toward(
    fight: AnyFight, fighter: Fighter, goal: Point, limit: Fraction, through_doors: bool = False
) -> Point:
    """The furthest place that `way` leads to within a limit, on the way to a goal."""
    crowd, odd = fight.crowd(fighter), _is_odd(fight, fighter)
    return fight.terrain.toward(fighter.body(), goal, limit, through_doors, crowd, odd)


def _why_no_way(fight: AnyFight, fighter: Fighter, to: Point, through: Waypoints) -> str:
    terrain, reason = fight.terrain, f"{fighter.name} has no way to {place_text(to)}"
    for other in fight.standing(fighter):
        if terrain.overlap(fighter.body(to), other.body()):
            return f"{reason}: {other.name} stands there"
    barred = terrain.layout.bodies and terrain.path(fighter.body(), to, None, through)
    return f"{reason}: an enemy bars it" if barred else reason


def _counts_diagonals(fight: AnyFight) -> bool:
    encounter = fight.encounter
    alternating = encounter.terrain.layout.diagonals == "alternating"
    return alternating and issubclass(encounter.ruleset.fighter, Mover)


def _is_odd(fight: AnyFight, fighter: Any) -> bool:
    return _counts_diagonals(fight) and fighter.odd_diagonal


def count_diagonals(fight: AnyFight, fighter: Any, path: Path) -> None:
    """Carry a walked way's count of diagonals to the turn's next move. `walk` does this itself."""
    if _counts_diagonals(fight):
        fighter.odd_diagonal = path.odd


def cut_short(fight: AnyFight, fighter: Fighter, path: Path) -> Path:
    """As much of a way as can be walked before it meets someone unseen. `walk` asks this itself."""
    crowd = fight.crowd(fighter, unseen=True)
    part = path if crowd is NOBODY else fight.terrain.cut(fighter.body(), path, None, crowd)
    if part is not path:
        fight.tell(StoppedShort(fighter.name))
    return part


def walk(fight: AnyFight, fighter: Fighter, path: Path) -> None:
    """Take a fighter along a way: to its end, unless someone unseen is in it."""
    _walk(fight, fighter, path, fighter.at)


def _walk(fight: AnyFight, fighter: Any, path: Path, origin: Point) -> None:
    path = cut_short(fight, fighter, path)
    put(fight, fighter, path.points[-1], origin)
    count_diagonals(fight, fighter, path)
    fight.tell(Moved(fighter.name, fighter.at, str(path.cost)))


def put(fight: AnyFight, fighter: Fighter, at: Point, origin: Point) -> None:
    """Put a fighter at a place, and end what was true only where the move began."""
    ruleset = fight.encounter.ruleset
    knowledge.note_places(fight, fighter)
    fighter.at = at
    expire_on_move(fight, fighter)
    if fight.encounter.terrain.distance(Body(origin), Body(at)) > ruleset.cover_reach(fight):
        reset(fight, fighter, ruleset.cover_fields)


@lru_cache(maxsize=4096)
def _centimetres(count: int) -> Length:
    return Length(count, 100)


def _stretches(fight: AnyFight, mover: Fighter, path: Path) -> dict[Point, Path]:
    """The places at about every half metre of a path, each with the path as far as that."""
    body, metres, crowd = mover.body(), path.cost.metres, fight.crowd(mover, unseen=True)
    count = min(ceil(2 * metres), _MOST_STOPS)
    stretches: dict[Point, Path] = {}
    for length in (*(_centimetres(round(100 * metres * n / count)) for n in range(count)), None):
        part = fight.terrain.cut(body, path, length, crowd)
        stretches.setdefault(part.points[-1], part)
    return stretches


def bodies_along(fight: AnyFight, mover: Fighter, path: Path) -> list[Body]:
    """The mover at both ends of a path, and at about every half metre of it."""
    return [mover.body(place) for place in _stretches(fight, mover, path)]


def follow(
    fight: AnyFight, mover: Fighter, path: Path, dangers: Iterable[tuple[Point, Step]]
) -> None:
    """Walk a path that can be interrupted. Each danger is a step, at a place of `bodies_along`.

    A mover who falls, changes posture or is put elsewhere goes no further, and meets no more.
    """
    stretches = _stretches(fight, mover, path)
    met: dict[Point, list[Step]] = {place: [] for place in stretches}
    for place, danger in dangers:
        met[place].append(danger)
    stops = [(part, met[place]) for place, part in stretches.items() if met[place]]
    steps: list[Step] = []
    done: tuple[Point, ...] = (mover.at,)
    for part, there in (*stops, (path, [])):
        *passed, place = part.points
        # A way bends on the very end of a wall, which is no place to walk to.
        bends = filter(fight.terrain.is_clear, passed[len(done) - 1 :])
        through = tuple(point for point in bends if point != done[-1])
        if place != done[-1] or through:
            steps.append(Leg(mover.name, done[-1], place, mover.posture, through, mover.at))
        steps += [AtStop(mover.name, place, danger) for danger in there]
        done = part.points
    fight.then(*steps)


class Leg(Step, frozen=True):
    """Go on to the next stop, unless the mover has fallen or dived."""

    name: str
    start: Point
    end: Point
    posture: Posture
    through: tuple[Point, ...] = ()
    origin: Point | None = None
    """Where the whole move began."""

    def run(self, fight: AnyFight, dice: Dice) -> None:
        mover = fight[self.name]
        if not mover.down and (mover.at, mover.posture) == (self.start, self.posture):
            odd = _is_odd(fight, mover)
            path = fight.terrain.path(mover.body(), self.end, None, self.through, NOBODY, odd)
            if path is not None:
                _walk(fight, mover, path, self.origin or self.start)


class AtStop(Step, frozen=True):
    """A danger at one place of a path, which is met only by a mover who got there."""

    name: str
    place: Point
    danger: Step

    def run(self, fight: AnyFight, dice: Dice) -> None:
        if fight[self.name].at == self.place:
            self.danger.run(fight, dice)
