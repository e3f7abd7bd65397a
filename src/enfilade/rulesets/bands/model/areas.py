"""Who is in an area: within its radius, and not sealed off from its centre."""

from math import ceil

from enfilade.kit import Length, Point, Record, memoised
from enfilade.kit.space import Path, Sight
from enfilade.rulesets.bands.model.distance import length_of, within_cells
from enfilade.rulesets.bands.model.state import Fight, Fighter

_MOST_STOPS = 36


class Area(Record, frozen=True):
    """A circle round a place or, with no map, round a fighter."""

    cells: int
    at: Point | None
    around: str | None = None
    elevation: Length | None = None
    """A map has no floors, so with none it is at the level of whoever is asked about."""


def area_round(fight: Fight, target: Fighter, cells: int, believed: Point | None = None) -> Area:
    if not fight.encounter.placed:
        return Area(cells, None, target.name)
    return Area(cells, believed or target.at, None, target.frame.elevation)


def exposure(fight: Fight, fighter: Fighter, area: Area, at: Point | None = None) -> Sight | None:
    """On a map, the rays from the centre to a fighter who is caught there, or would be `at`."""
    assert area.at is not None
    level = fighter.frame.elevation if area.elevation is None else area.elevation
    return fight.terrain.exposure(area.at, length_of(fight, area.cells), fighter.body(at), level)


@memoised
def catches(fight: Fight, area: Area, fighter: Fighter, /) -> bool:
    if area.around is None:
        return exposure(fight, fighter, area) is not None
    centre = fight[area.around]
    return fighter is centre or within_cells(fight, fighter, centre, area.cells)


def is_on_the_way(fight: Fight, area: Area, fighter: Fighter, path: Path) -> bool:
    assert area.at is not None
    if not path.passes_within(length_of(fight, area.cells), area.at):
        return False
    terrain, metres = fight.terrain, path.cost.metres
    if not terrain.layout.walls:
        return True
    count = min(ceil(2 * metres), _MOST_STOPS)
    lengths = (Length(round(100 * metres * n / count), 100) for n in range(count))
    stops = (terrain.cut(fighter.body(), path, length).points[-1] for length in (None, *lengths))
    return any(exposure(fight, fighter, area, stop) for stop in stops)
