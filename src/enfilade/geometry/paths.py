"""A way across the map, and what it costs."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Layout, Point
from enfilade.geometry.shapes import Circle


class Path(NamedTuple):
    points: tuple[Point, ...]
    """The places passed, from the first to the last; the way between two of them is straight."""
    cost: Distance
    """Its length, with difficult ground and climbing counted double."""
    difficult: bool
    climbs: bool
    layout: Layout

    def __hash__(self) -> int:
        return hash(self.points)

    def passes_within(self, radius: Fraction | float, place: Point) -> bool:
        """Whether it ever comes within `radius` metres of a place."""
        shape = Circle(self.layout.place_to_metres(place), float(radius))
        spots = [self.layout.place_to_metres(point) for point in self.points]
        return any(map(shape.holds, spots)) or any(shape.spans(*leg) for leg in pairwise(spots))
