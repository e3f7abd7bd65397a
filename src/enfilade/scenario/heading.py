"""Where a scenario gives a fighter reason to go."""

from collections.abc import Iterable, Iterator
from math import dist

from enfilade.core.fight import AnyFight
from enfilade.core.leaving import is_way_out
from enfilade.core.state import Fighter
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length
from enfilade.kit.moving import toward
from enfilade.scenario.conditions import Condition
from enfilade.scenario.model import scenario_of


def step_toward(fight: AnyFight, fighter: Fighter, goal: Point, limit: Length) -> Point:
    """How far a fighter gets on the way to `goal`: no further than a shut door."""
    return toward(fight, fighter, goal, limit, through_doors=True)


def ways_out(fight: AnyFight, fighter: Fighter) -> list[Point]:
    """A place to `leave` from at each exit or edge, nearest first as the crow flies."""
    if is_way_out(fight, fighter, fighter.at):
        return [fighter.at]
    layout = fight.encounter.terrain.layout
    here = x, y = layout.place_to_metres(fighter.at)
    places = [place.nearest(fighter.at) for place in scenario_of(fight.encounter).exits]
    if not places and layout.bounds:
        left, top, right, bottom = layout.bounds
        insets = (0.0,) if layout.grid == "none" else (layout.scale / 2, layout.scale)
        for gap in insets:
            rim = ((left + gap, y), (right - gap, y), (x, top + gap), (x, bottom - gap))
            places += filter(layout.contains, map(layout.metres_to_place, rim))
    usable = (place for place in dict.fromkeys(places) if is_way_out(fight, fighter, place))
    return sorted(usable, key=lambda place: dist(layout.place_to_metres(place), here))


def places_to_meet(
    fight: AnyFight, fighter: Fighter, conditions: Iterable[Condition]
) -> Iterator[Point]:
    """Where a fighter would have to be to do its part in these conditions."""
    for condition in conditions:
        if condition.negated or fighter.name not in condition.who:
            continue
        if condition.place is not None:
            yield from (condition.place.nearest(fighter.at), condition.place.middle)
        elif condition.kind == "left":
            yield from ways_out(fight, fighter)
