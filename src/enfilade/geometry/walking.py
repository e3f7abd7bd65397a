"""What the two ways of walking share: the ground, and the routes that they find over it."""

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from enfilade.geometry.bodies import Body
from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Point
from enfilade.geometry.shapes import Shape
from enfilade.geometry.walls import WallIndex

Obstacle = Any
"""A foe in a hashable form of the walker's own."""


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
    odd: tuple[bool, bool] = (False, False)
    """Whether an odd number of alternating diagonals has been counted, at its start and its end."""


class Walker(Protocol):
    def fits(self, place: Point) -> bool:
        """Whether all of the walker is on the map there."""

    def obstacle(self, walker: Body, foe: Body) -> Obstacle | None:
        """What the walker must keep out of. One who starts inside a foe can still leave."""

    def route(
        self, start: Point, goal: Point, limit: float, foes: tuple[Obstacle, ...]
    ) -> Route | None:
        """The cheapest way. The search may give up on ways that cost more than `limit`."""

    def reach(
        self, start: Point, limit: float, foes: tuple[Obstacle, ...], odd: bool
    ) -> dict[Point, Distance]:
        """Places with their costs: all that are within `limit`, and perhaps a few just past it."""

    def join(self, routes: Sequence[Route], odd: bool) -> Route:
        """One route after another, with the count of diagonals running on from `odd`."""

    def clear_for(self, route: Route, foe: Obstacle) -> float:
        """How much can be spent on a route before it meets a foe; infinite if it never does."""

    def cut(self, route: Route, limit: float) -> Route:
        """As much of a route as is within `limit` and before any shut door."""
