"""A way across the map, and what it costs."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Layout, Point
from enfilade.geometry.rays import BARS
from enfilade.geometry.shapes import Circle
from enfilade.geometry.walking import Route


class Path(NamedTuple):
    points: tuple[Point, ...]
    """The places passed, from the first to the last; the way between two of them is straight."""
    cost: Distance
    """Its length, with difficult ground and climbing counted double."""
    difficult: bool
    climbs: bool
    layout: Layout
    route: Route

    @classmethod
    def of(cls, route: Route, layout: Layout) -> "Path":
        climbs = any(met & BARS for met in route.obstacles)
        return cls(tuple(route.places), route.cost, route.difficult, climbs, layout, route)

    @property
    def odd(self) -> bool:
        """Whether it leaves an odd count of alternating diagonals, so that the next costs two."""
        return self.route.odd[1]

    def __hash__(self) -> int:
        return hash(self.points)

    def passes_within(self, radius: Fraction | float, place: Point) -> bool:
        """Whether it ever comes within `radius` metres of a place."""
        shape = Circle(self.layout.place_to_metres(place), float(radius))
        spots = [self.layout.place_to_metres(point) for point in self.points]
        return any(map(shape.holds, spots)) or any(shape.spans(*leg) for leg in pairwise(spots))
