"""The `[map]` table of an encounter, and how its coordinates lie on the plane.

The plane is in metres, with x to the right and y down. A file has two kinds of coordinates:

- a *place* is where a fighter stands: metres with no grid, else a whole cell;
- a *point* is a wall's end or a zone's corner: metres with no grid, grid corners on a square
  grid, and on a hex grid axial like a place, with fractions allowed.
"""

import math
from difflib import get_close_matches
from functools import cached_property
from typing import Literal

import msgspec

from enfilade.geometry.lengths import LONGEST, Length, show
from enfilade.geometry.materials import DEFAULT_MATERIAL, material_key, material_table
from enfilade.geometry.materials import Material as Material

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in metres on the plane."""
Visibility = Literal["clear", "poor", "dense"]

MOST_WALLS = 50_000
MOST_ZONES = 1_000
MOST_ZONE_POINTS = 1_000
_SMALLEST_CELL = 0.01
_HEX_ROW = math.sqrt(3) / 2


def show_point(point: Point) -> str:
    """A place as an action would give it: "4,7"."""
    return f"{point[0] + 0.0:.12g},{point[1] + 0.0:.12g}"


def _check_range(what: str, point: Point, scale: float = 1.0) -> None:
    if not all(abs(number) <= LONGEST / scale for number in point):
        raise ValueError(f"{what} must be two numbers within 1,000 km of 0,0")


class Wall(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A straight wall or door, from its `bottom` up to its `height`, or as high as needed."""

    start: Point = msgspec.field(name="from")
    end: Point = msgspec.field(name="to")
    material: str = DEFAULT_MATERIAL
    height: Length | None = None
    door: Literal["open", "closed"] | None = None
    bottom: Length | None = None

    def __post_init__(self) -> None:
        if self.bottom and self.height is not None and self.height <= self.bottom:
            raise ValueError(
                f"a wall's `bottom`, {show(self.bottom)}, must be below its `height`, "
                f"{show(self.height)}: both are measured from the ground"
            )


class Zone(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A circle (`centre` and `radius`) or a polygon (`points`) of smoke, dark or bad ground."""

    kind: Literal["smoke", "dark", "difficult"]
    centre: Point | None = None
    radius: Length | None = None
    points: tuple[Point, ...] = ()

    def __post_init__(self) -> None:
        given = (self.centre is not None, self.radius is not None, bool(self.points))
        if given not in ((True, True, False), (False, False, True)):
            raise ValueError("a zone takes either `centre` and `radius`, or `points`")
        if self.points and not 3 <= len(self.points) <= MOST_ZONE_POINTS:
            raise ValueError(
                f"a zone has {len(self.points):,} `points`: give 3 to {MOST_ZONE_POINTS:,}"
            )
        for point in (self.centre,) if self.centre else self.points:
            _check_range("a zone's point", point)


class Layout(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True
):
    """A map as it was written. `Terrain` answers questions about it."""

    grid: Literal["none", "square", "hex"] = "none"
    cell: Length = Length.parse(1.5)
    diagonals: Literal["one", "alternating", "true"] = "one"
    hex_tops: Literal["pointy", "flat"] = "pointy"
    measure: Literal["centres", "edges"] = "centres"
    visibility: Visibility = "clear"
    size: Point | None = None
    """Width and height: metres with no grid, else columns and rows."""
    image: str | None = None
    image_at: Point | None = None
    """The point under the picture's top left corner."""
    image_size: Point | None = None
    """The picture's width and height: metres with no grid, else multiples of `cell`."""
    walls: tuple[Wall, ...] = ()
    zones: tuple[Zone, ...] = ()
    materials: dict[str, Material] = msgspec.field(default_factory=dict)
    bodies: bool = False
    """Whether fighters who are up stand in the way of walkers and of rays."""

    def __post_init__(self) -> None:
        if self.cell < _SMALLEST_CELL - 1e-12:
            raise ValueError("`cell` must be at least 1 cm")
        for key, size in (("size", self.size), ("image_size", self.image_size)):
            if size is not None:
                _check_range(f"`{key}`", size, self.scale)
                if min(size) <= 0:
                    raise ValueError(f"`{key}` is {show_point(size)}: both must be above 0")
        if self.image_at is not None:
            _check_range("`image_at`", self.image_at, self.scale)
        for key, count, most in (
            ("walls", len(self.walls), MOST_WALLS),
            ("zones", len(self.zones), MOST_ZONES),
        ):
            if count > most:
                raise ValueError(f"the map has {count:,} {key}: the limit is {most:,}")
        self._check_walls()

    def _check_walls(self) -> None:
        for number, wall in enumerate(self.walls, 1):
            _check_range(f"`from` of wall {number}", wall.start, self.scale)
            _check_range(f"`to` of wall {number}", wall.end, self.scale)
            known = self.all_materials
            if wall.material not in known and material_key(wall.material) not in known:
                near = get_close_matches(material_key(wall.material[:40]), known, n=1)
                hint = f"did you mean {near[0]!r}?" if near else f"use {', '.join(known)}"
                raise ValueError(
                    f"wall {number} has the unknown material {wall.material[:40]!r}: {hint}"
                )

    @cached_property
    def all_materials(self) -> dict[str, Material]:
        """The bundled materials and this map's own, by `material_key`."""
        return material_table(self.materials)

    def material_of(self, wall: Wall) -> Material:
        table = self.all_materials
        return table.get(wall.material) or table[material_key(wall.material)]

    @cached_property
    def scale(self) -> float:
        """Metres in one unit of the file's coordinates."""
        return 1.0 if self.grid == "none" else float(self.cell)

    def point_to_metres(self, point: Point) -> Point:
        """Where a wall's end or a zone's corner lies on the plane."""
        x, y = point
        if self.grid == "hex":
            pointy = self.hex_tops == "pointy"
            x, y = (x + y / 2, y * _HEX_ROW) if pointy else (x * _HEX_ROW, y + x / 2)
        return x * self.scale, y * self.scale

    def metres_to_point(self, metres: Point) -> Point:
        x, y = metres[0] / self.scale, metres[1] / self.scale
        if self.grid != "hex":
            return x, y
        if self.hex_tops == "pointy":
            return x - y / _HEX_ROW / 2, y / _HEX_ROW
        return x / _HEX_ROW, y - x / _HEX_ROW / 2

    def place_to_point(self, place: Point, size: int = 1) -> Point:
        """The middle of a fighter at this place, in the coordinates of walls and zones."""
        return (place[0] + size / 2, place[1] + size / 2) if self.grid == "square" else place

    def place_to_metres(self, place: Point, size: int = 1) -> Point:
        """Where the middle of a fighter at this place lies on the plane."""
        return self.point_to_metres(self.place_to_point(place, size))

    def metres_to_place(self, metres: Point) -> Point:
        """The cell that holds a spot on the plane; with no grid, the spot to the centimetre."""
        x, y = self.metres_to_point(metres)
        if self.grid == "none":
            return round(x, 2) + 0.0, round(y, 2) + 0.0
        if self.grid == "square":
            return float(math.floor(x)), float(math.floor(y))
        q, r, s = round(x), round(y), round(-x - y)
        if abs(q - x) > max(abs(r - y), abs(s + x + y)):
            q = -r - s
        elif abs(r - y) > abs(s + x + y):
            r = -q - s
        return float(q), float(r)

    def cell_outline(self, place: Point) -> list[Point]:
        """The corners of a cell, on the plane."""
        x, y = self.place_to_metres(place)
        if self.grid != "hex":
            half = self.scale / 2
            return [(x + i * half, y + j * half) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        radius = self.scale / math.sqrt(3)
        first = 30 if self.hex_tops == "pointy" else 0
        angles = (math.radians(first + 60 * corner) for corner in range(6))
        return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]

    def contains(self, place: Point) -> bool:
        """Whether a place is within `size`. Hexes count as a rectangle of columns and rows."""
        if self.size is None:
            return True
        (x, y), (width, height) = place, self.size
        if self.grid == "none":
            return 0 <= x <= width and 0 <= y <= height
        if self.grid == "hex":
            x, y = (x + y // 2, y) if self.hex_tops == "pointy" else (x, y + x // 2)
        return 0 <= x < width and 0 <= y < height

    @cached_property
    def bounds(self) -> Box | None:
        """The rectangle that `size` covers."""
        if self.size is None:
            return None
        (width, height), cell = self.size, self.scale
        if self.grid != "hex":
            return 0.0, 0.0, width * cell, height * cell
        tip = cell / math.sqrt(3)
        if self.hex_tops == "pointy":
            return -cell / 2, -tip, width * cell, (height - 1) * _HEX_ROW * cell + tip
        return -tip, -cell / 2, (width - 1) * _HEX_ROW * cell + tip, height * cell

    @cached_property
    def image_box(self) -> Box | None:
        """The rectangle that the picture covers: `bounds`, unless it is placed otherwise."""
        left, top, right, bottom = self.bounds or (0.0, 0.0, 0.0, 0.0)
        width, height = right - left, bottom - top
        if self.image_size is not None:
            width, height = self.image_size[0] * self.scale, self.image_size[1] * self.scale
        if self.image_at is not None:
            left, top = self.point_to_metres(self.image_at)
        return (left, top, left + width, top + height) if width else None

    def check_place(self, place: Point) -> None:
        """Raise ValueError unless a fighter can be put here."""
        _check_range("a place", place, self.scale)
        if self.grid != "none" and (place[0] % 1 or place[1] % 1):
            raise ValueError(f"{show_point(place)} is not a cell: on a grid, give whole numbers")
        if self.size is not None and not self.contains(place):
            unit = "m" if self.grid == "none" else "cells"
            raise ValueError(
                f"{show_point(place)} is off the map, which is "
                f"{self.size[0]:g} × {self.size[1]:g} {unit}, counted from 0,0"
            )
