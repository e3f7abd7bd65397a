"""The named parts of a map, which conditions, orders and `leave` refer to."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import dist

from enfilade.core.state import Fighter
from enfilade.geometry.layout import Point
from enfilade.geometry.shapes import Circle, Shape, between, nearest_on
from enfilade.geometry.terrain import Terrain

_ON_THE_LINE = 1e-7
_SAMPLES = 16
_INSIDE = 0.02
"""Metres. Places with no grid are rounded to the centimetre, which must not put one outside."""


@dataclass(frozen=True, eq=False)
class Place:
    name: str
    shape: Shape
    """On the plane, in metres."""
    exit: bool
    terrain: Terrain

    def contains(self, at: Point, size: int = 1) -> bool:
        """Whether the middle of a fighter at `at` is inside, or on the outline."""
        spot = self.terrain.layout.place_to_metres(at, size)
        return self.shape.holds(spot) or dist(spot, self._on_outline(spot)) < _ON_THE_LINE

    def has(self, fighter: Fighter) -> bool:
        return self.contains(fighter.at, fighter.frame.size)

    @cached_property
    def spots(self) -> tuple[Point, ...]:
        """A spread of places to stand inside, from the middle outwards."""
        layout, (left, top, right, bottom) = self.terrain.layout, self.shape.box
        if layout.bounds:
            left, top = max(left, layout.bounds[0]), max(top, layout.bounds[1])
            right, bottom = min(right, layout.bounds[2]), min(bottom, layout.bounds[3])
        shape = self.shape
        middle = (left + right) / 2, (top + bottom) / 2
        if isinstance(shape, Circle):
            middle, rim = shape.centre, []
        else:  # A long thin polygon can slip between the samples.
            rim = [between(a, b, 0.5) for a, b in pairwise([*shape.corners, shape.corners[0]])]
        shares = [step / _SAMPLES for step in range(_SAMPLES + 1)]
        lattice = [
            (left + x * (right - left), top + y * (bottom - top)) for x in shares for y in shares
        ]
        nearest_first = sorted([middle, *lattice, *rim], key=lambda spot: dist(spot, middle))
        places = dict.fromkeys(map(layout.metres_to_place, nearest_first))
        return tuple(filter(self._can_stand, places))

    @property
    def middle(self) -> Point:
        """A place to stand, as near the middle as there is one."""
        return self.spots[0]

    def nearest(self, at: Point) -> Point:
        """The place to stand inside that is nearest to `at` as the crow flies."""
        if self.contains(at):
            return at
        layout = self.terrain.layout
        here = layout.place_to_metres(at)
        x, y = edge = self._on_outline(here)
        step = _INSIDE if layout.grid == "none" else layout.scale / 2
        around = [(x + i * step, y + j * step) for i in range(-2, 3) for j in range(-2, 3)]
        near = filter(self._can_stand, map(layout.metres_to_place, [edge, *around]))
        return min([*near, *self.spots], key=lambda one: dist(layout.place_to_metres(one), here))

    def _can_stand(self, at: Point) -> bool:
        terrain = self.terrain
        inside = terrain.layout.contains(at) and self.contains(at)
        return inside and (terrain.open or terrain.is_clear(at))

    def _on_outline(self, spot: Point) -> Point:
        shape = self.shape
        if isinstance(shape, Circle):
            return between(shape.centre, spot, shape.radius / (dist(shape.centre, spot) or 1))
        edges = pairwise([*shape.corners, shape.corners[0]])
        return min((nearest_on(a, b, spot) for a, b in edges), key=lambda one: dist(one, spot))
