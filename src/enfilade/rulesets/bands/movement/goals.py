"""Where a fighter is making for, and the search for the nearest cover."""

from functools import lru_cache

from enfilade.kit import Length, Point, Record, memoised, nearest_first
from enfilade.kit.moving import Waypoints, places
from enfilade.kit.space import Body, Posture, Terrain
from enfilade.rulesets.bands.model import conditions
from enfilade.rulesets.bands.model.distance import length_of
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import Band, Category
from enfilade.rulesets.bands.movement import travel


class Goal(Record, frozen=True):
    """Where a fighter is making for: a place, a band from someone, or the nearest cover."""

    place: Point | None = None
    other: str | None = None
    band: Band = "engaged"
    posture: Posture | None = None
    cover: bool = False
    """Whether a move that is not under fire ends in cover."""
    through: Waypoints = ()


def goal_of(leg: travel.Leg) -> Goal:
    return (
        Goal(leg.path.points[-1], through=leg.through)
        if leg.path
        else Goal(None, leg.other, leg.band)
    )


@memoised
def nearest_foe(fight: Fight, fighter: Fighter) -> Fighter | None:
    """Of those whom the fighter's side has placed."""
    known = [
        enemy
        for enemy in conditions.foes(fight, fighter)
        if (trace := enemy.trace_for(fighter.side)) is None or trace.at is not None
    ]
    return nearest_first(fight, fighter, known)[0] if known else None


@memoised
def nearest_cover(fight: Fight, fighter: Fighter, pace: Category) -> Goal | None:
    """Out of any zone, and behind a wall if the map has walls. None if there is no such place."""
    if not fight.encounter.placed:
        return Goal()
    walled = fight.encounter.terrain.layout.walls
    return cover_from(fight, fighter, nearest_foe(fight, fighter) if walled else None, pace)


@memoised
def cover_from(
    fight: Fight, fighter: Fighter, enemy: Fighter | None, pace: Category
) -> Goal | None:
    terrain, numbers = fight.terrain, fight.rules.area
    zones = tuple(
        (zone.at, length_of(fight, numbers.cells[zone.intent]))
        for zone in fight.scene.zones
        if zone.at and conditions.endangers(fight, zone, fighter)
    )
    if not (zones or terrain.layout.walls):
        return Goal()
    if terrain.layout.walls and enemy is None:
        return None
    limit, share = travel.reach_of(fight, fighter, pace), fight.rules.cover.partial_share
    reach = tuple(places(fight, fighter, limit))
    return _search(terrain, fighter.body(), reach, zones, enemy.body() if enemy else None, share)


@lru_cache(maxsize=4096)
def _search(
    terrain: Terrain,
    body: Body,
    reach: tuple[Point, ...],
    zones: tuple[tuple[Point, Length], ...],
    enemy: Body | None,
    share: float,
) -> Goal | None:
    there = map(body.moved, reach)
    clear = [
        one
        for one in there
        if not any(terrain.exposure(at, radius, one, one.elevation) for at, radius in zones)
    ]
    if enemy is None:
        return Goal(clear[0].at) if clear else None
    postures: tuple[Posture, ...] = ("standing", "kneeling")
    stances = [one._replace(posture=posture) for one in clear for posture in postures]
    sights = terrain.sights((enemy, stance) for stance in stances)
    covered = [
        (not sight.line, index)  # Cover that can be shot from comes first, and then the nearest.
        for index, sight in enumerate(sights)
        if 1 - float(sight.exposed) >= share
    ]
    if not covered:
        return None
    best = stances[min(covered)[1]]
    return Goal(best.at, posture=best.posture)
