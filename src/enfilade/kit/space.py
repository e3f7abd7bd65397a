"""The map as a rule sees it: what `fight.distance`, `fight.sight` and `fight.terrain` give."""

from math import dist

from enfilade.core.fight import AnyFight
from enfilade.core.watching import is_watched, veil_zones
from enfilade.geometry.bodies import Body, Posture
from enfilade.geometry.changes import Changes
from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Point, Visibility, Zone
from enfilade.geometry.lengths import Length
from enfilade.geometry.materials import Shots
from enfilade.geometry.paths import Path
from enfilade.geometry.shapes import nearest_on
from enfilade.geometry.sight import Sight
from enfilade.geometry.terrain import Terrain

__all__ = [
    "Body",
    "Changes",
    "Distance",
    "Path",
    "Posture",
    "Shots",
    "Sight",
    "Terrain",
    "Visibility",
    "Zone",
    "is_watched",
    "nearest_wall",
    "veil_zones",
]


def nearest_wall(fight: AnyFight, at: Point, within: Length) -> tuple[int, Point] | None:
    """The index of the standing wall nearest to a point, and the place on it that is nearest."""
    terrain = fight.terrain
    layout, spots = terrain.layout, {}
    point = layout.point_to_metres(at)
    for index, one in enumerate(layout.walls):
        if terrain.standing(index):
            ends = layout.point_to_metres(one.start), layout.point_to_metres(one.end)
            spots[index] = nearest_on(*ends, point)
    wall = min(spots, key=lambda index: dist(spots[index], point), default=None)
    if wall is None or dist(spots[wall], point) > within.metres:
        return None
    return wall, layout.metres_to_place(spots[wall])
