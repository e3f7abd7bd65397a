"""A map as the page draws it: everything in metres, with x to the right and y down."""

from typing import NamedTuple

from msgspec import Struct

from enfilade.core.encounter import Encounter
from enfilade.geometry.bodies import HEIGHTS
from enfilade.geometry.layout import Box, Layout, Point, Wall, Zone
from enfilade.geometry.shapes import Circle
from enfilade.scenario.model import scenario_of
from enfilade.scenario.places import Place
from enfilade.web.encoding import digest, encode


class DrawnWall(Struct, frozen=True):
    start: Point
    end: Point
    material: str
    door: bool
    low: bool
    """Whether someone standing can look over it."""
    hides: bool


class DrawnZone(Struct, frozen=True):
    """A polygon or, with a `radius`, a circle round its one point."""

    kind: str
    points: tuple[Point, ...]
    radius: float | None


class DrawnPlace(DrawnZone, frozen=True):
    """Its kind is `place` or `exit`."""

    name: str


class Scenery(Struct, frozen=True):
    """The map as written. What play has done to it is in the view."""

    grid: str
    hex_tops: str
    cell: float
    bounds: Box | None
    picture: Box | None
    """Where the picture lies, if there is one."""
    picture_id: str | None
    walls: tuple[DrawnWall, ...]
    zones: tuple[DrawnZone, ...]
    places: tuple[DrawnPlace, ...]


class Encoded(NamedTuple):
    id: str
    json: bytes


def scenery(encounter: Encounter) -> Encoded:
    """An encounter's `Scenery`, worked out once."""
    if scenery not in encounter.memos:
        layout, picture = encounter.terrain.layout, encounter.picture
        drawn = Scenery(
            grid=layout.grid,
            hex_tops=layout.hex_tops,
            cell=layout.scale,
            bounds=layout.bounds,
            picture=layout.image_box if picture else None,
            picture_id=digest(picture) if picture else None,
            walls=tuple(_drawn_wall(layout, wall) for wall in layout.walls),
            zones=tuple(drawn_zone(layout, zone) for zone in layout.zones),
            places=tuple(map(_drawn_place, scenario_of(encounter).places.values())),
        )
        json = encode(drawn)
        encounter.memos[scenery] = Encoded(digest(json), json)
    encoded: Encoded = encounter.memos[scenery]
    return encoded


def _drawn_wall(layout: Layout, wall: Wall) -> DrawnWall:
    return DrawnWall(
        start=rounded(layout.point_to_metres(wall.start)),
        end=rounded(layout.point_to_metres(wall.end)),
        material=wall.material,
        door=wall.door is not None,
        low=wall.height is not None and float(wall.height) < HEIGHTS["standing"],
        hides=layout.material_of(wall).sight == "blocked",
    )


def _drawn_place(place: Place) -> DrawnPlace:
    kind, shape = "exit" if place.exit else "place", place.shape
    if isinstance(shape, Circle):
        return DrawnPlace(kind, (rounded(shape.centre),), shape.radius, place.name)
    return DrawnPlace(kind, tuple(map(rounded, shape.corners)), None, place.name)


def drawn_zone(layout: Layout, zone: Zone) -> DrawnZone:
    points = (zone.centre,) if zone.centre else zone.points
    radius = None if zone.radius is None else float(zone.radius)
    return DrawnZone(zone.kind, tuple(rounded(layout.point_to_metres(p)) for p in points), radius)


def rounded(spot: tuple[float, ...]) -> Point:
    """A spot on the plane, to the millimetre."""
    return round(spot[0], 3), round(spot[1], 3)
