"""The geometry between two fighters or places."""

import re
from fractions import Fraction
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from enfilade.app.queries import Subject, position
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.events import place_text
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.knowledge import known_names
from enfilade.core.parsing import find_fighter
from enfilade.core.reading.names import match
from enfilade.geometry.bodies import Body
from enfilade.geometry.layout import Point
from enfilade.geometry.sight import Ray, Sight
from enfilade.geometry.terrain import Terrain
from enfilade.geometry.walking import TooFar

_PLACE = re.compile(r"[\[(]?\s*([+-]?\d{1,9}(?:\.\d+)?)\s*,\s*([+-]?\d{1,9}(?:\.\d+)?)\s*[\])]?")


class Measurement(Struct, frozen=True, kw_only=True):
    """From `a`'s eyes to `b`. Shares are of `b`'s silhouette."""

    a: str
    b: str
    distance_m: float
    cells: float | UnsetType = UNSET
    """Only on a grid."""
    walk_m: float | None
    """The cost of the cheapest way on foot, or None if none was found. It leaves people out."""
    line: bool
    seen: Fraction
    exposed: Fraction
    slowed: Fraction
    stopped: Fraction
    visibility: str
    cover: str | None
    """The ruleset's word; None unless both ends are fighters."""
    why: str
    """What the map puts in the way."""
    materials: tuple[str, ...]
    silhouette: tuple[tuple[str, ...], ...]
    """Each ray, in rows from the head down: clear, hidden, slowed or stopped."""
    remembered: tuple[str, ...]
    """Those measured at the place where they were last seen."""
    bodies: tuple[str, ...] = ()
    """Those in the way, nearest first."""


def measure(
    subject: Subject, a: str | Point, b: str | Point, *, side: str | None = None
) -> Measurement:
    """Distance, sight and cover from `a` to `b`: fighters' names, or places such as "4,7".

    At a place stands someone of ordinary size. With `side`, only what that side knows is used.
    """
    encounter, state = position(subject, side)
    require_places(encounter)
    fight: AnyFight = Fight(encounter, state)
    (a_name, shooter, start), (b_name, target, end) = _end(fight, a), _end(fight, b)
    terrain = fight.terrain
    near = fight.near_line(start, end, shooter.side if shooter else None)
    people = {one.body(): one.name for one in near if terrain.layout.bodies}
    sight = terrain.sight_among(start, end, tuple(people)) if people else terrain.sight(start, end)
    distance, bodies = terrain.distance(start, end), tuple(people[one] for one in sight.bodies)
    cells = distance.cells
    return Measurement(
        a=a_name,
        b=b_name,
        distance_m=distance.metres,
        cells=UNSET if cells is None else cells if isinstance(cells, int) else float(cells),
        walk_m=_walk(terrain, start, end.at),
        line=sight.line,
        seen=sight.seen,
        exposed=sight.exposed,
        slowed=sight.slowed,
        stopped=sight.stopped,
        visibility=sight.visibility,
        cover=encounter.ruleset.cover(fight, shooter, target) if shooter and target else None,
        why=cover_cause(encounter, target, sight, ", ".join(bodies)),
        materials=sight.materials,
        silhouette=tuple(tuple(map(_word, sight.rays[at : at + 4])) for at in (12, 8, 4, 0)),
        remembered=tuple(one.name for one in (shooter, target) if one and one.presence != "here"),
        bodies=bodies,
    )


def cover_cause(encounter: Encounter, target: Any, sight: Sight, who: str = "someone") -> str:
    """What is in the way, and that it does not count where the GM has stated the cover."""
    if not encounter.ruleset.stated_cover(target):
        return sight.why(who)
    return "as the GM states" + f"; the map has {sight.why(who)}" * bool(
        sight.walls or sight.bodies
    )


def require_places(encounter: Encounter) -> None:
    if not encounter.placed:
        raise InputError(f"{encounter.source}: the fighters have no places; give each an `at`")


def _end(fight: AnyFight, given: str | Point) -> tuple[str, Any, Body]:
    """The name of one end, the fighter there if it is one, and its body."""
    names = known_names(fight)
    if isinstance(given, str):
        written = _PLACE.fullmatch(given.strip())
        if not written or match(given, names):
            fighter = fight[find_fighter(given, names)]
            return fighter.name, fighter, fighter.body()
        given = float(written[1]), float(written[2])
    try:
        fight.terrain.check_place(given)
    except ValueError as error:
        raise InputError(str(error)) from None
    return place_text(given), None, Body((given[0], given[1]))


def _walk(terrain: Terrain, body: Body, to: Point) -> float | None:
    try:
        path = terrain.path(body, to)
    except TooFar:
        return None
    return path.cost.metres if path else None


def _word(ray: Ray) -> str:
    if ray.shots != "pass":
        return ray.shots
    return "hidden" if ray.hidden else "clear"
