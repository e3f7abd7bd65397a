"""What the two ways of walking share: the ground, and the routes that they find over it."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Point
from enfilade.geometry.shapes import Shape
from enfilade.geometry.walls import WallIndex


class TooFar(ValueError):
    """A search would take too long."""

    def __init__(self) -> None:
        super().__init__("the way is too long or too tangled to work out: try a nearer place")


class Ground(NamedTuple):
    walls: WallIndex
    kinds: "array[int]"
    difficult: Sequence[Shape]
    barrier: int
    """The flag of what cannot be crossed: HIGH, or SOLID for a walker who would open doors."""


class Route(NamedTuple):
    spots: list[Point]
    """On the plane."""
    places: list[Point]
    spent: list[float]
    """The cost so far at each of them, in metres."""
    cost: Distance
    difficult: bool
    obstacles: list[int]
    """The flags of the walls on each leg."""


class Walker(Protocol):
    def route(self, start: Point, goal: Point, limit: float) -> Route | None:
        """The cheapest way. The search may give up on ways that cost more than `limit`."""

    def reach(self, start: Point, limit: float) -> dict[Point, Distance]:
        """Places with their costs: all that are within `limit`, and perhaps a few just past it."""

    def stop(self, route: Route, limit: float) -> Point:
        """The furthest place along a route that is within `limit` and before any shut door."""
