"""Walking from cell to cell, on hexes and on squares whose diagonals count in whole cells."""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from enfilade.geometry import rays
from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Point
from enfilade.geometry.shapes import between, box_round
from enfilade.geometry.walking import Ground, Route, TooFar

_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_SQUARE = (*_SIDES, (1, 1), (-1, 1), (-1, -1), (1, -1))
_HEX = (*_SIDES, (1, -1), (-1, 1))
_MOST_CELLS = 60_000
# Costs are in half cells, so that an alternating diagonal is 3 and a move's total is rounded
# down once. The low bits count diagonals: of two equal ways, the straighter is taken.
_HALF = 1 << 20
_CELL = 2 * _HALF


class Step(NamedTuple):
    cost: int
    difficult: bool
    obstacles: int


class GridWalker:
    def __init__(self, ground: Ground, size: int) -> None:
        self._ground, self._size = ground, size
        self._layout = layout = ground.walls.layout
        self._hex = layout.grid == "hex"
        self._moves = _HEX if self._hex else _SQUARE
        self._diagonal = _CELL + _HALF * (layout.diagonals == "alternating") + 1
        self._footprint = self._cells_covered()
        self._steps = lru_cache(1 << 14)(self._steps_from)
        self._distance = lru_cache(1 << 10)(lambda cells: Distance.of(cells * layout.cell, cells))

    def route(self, start: Point, goal: Point, limit: float) -> Route | None:
        if not self._ground.walls.segments and not self._ground.difficult:
            return self._open_route(start, goal)
        came_from: dict[Point, Point] = {}
        inside = self._search_area(start, goal)
        for place, _ in self._search(
            start, limit, lambda at: self._least(at, goal), came_from, inside
        ):
            if place == goal:
                places = [goal]
                while places[-1] != start:
                    places.append(came_from[places[-1]])
                return self._route(places[::-1])
        return None

    def reach(self, start: Point, limit: float) -> dict[Point, Distance]:
        found = self._search(start, limit, lambda _: 0, {}, lambda _: True)
        return {place: self._distance(cost // _CELL) for place, cost in found}

    def stop(self, route: Route, limit: float) -> Point:
        place = route.places[0]
        if len(route.places) == 2 and not route.obstacles[0] and route.spent[1] > limit:
            return self._stop_in_the_open(place, route.places[1], limit)
        for after, spent, met in zip(
            route.places[1:], route.spent[1:], route.obstacles, strict=True
        ):
            if spent > limit or met & rays.HIGH:
                break
            place = after
        return place

    def _open_route(self, start: Point, goal: Point) -> Route:
        cost = self._distance(self._least(start, goal) // _CELL)
        spots = [self._layout.place_to_metres(place, self._size) for place in (start, goal)]
        return Route(spots, [start, goal], [0.0, cost.metres], cost, False, [0])

    def _stop_in_the_open(self, start: Point, goal: Point, limit: float) -> Point:
        layout = self._layout
        dx, dy = goal[0] - start[0], goal[1] - start[1]
        steps = round(max(abs(dx), abs(dy), abs(dx + dy) * self._hex))
        ends = layout.place_to_metres(start), layout.place_to_metres(goal)
        for taken in range(min(steps - 1, int(limit / layout.scale)), 0, -1):
            place = layout.metres_to_place(between(*ends, taken / steps))
            if self._least(start, place) // _CELL * layout.scale <= limit and self._fits(place):
                return place
        return start

    def _route(self, places: list[Point]) -> Route:
        steps = [self._steps(start)[end] for start, end in pairwise(places)]
        cells = [cost // _CELL for cost in accumulate((step.cost for step in steps), initial=0)]
        return Route(
            [self._layout.place_to_metres(place, self._size) for place in places],
            places,
            [count * self._layout.scale for count in cells],
            self._distance(cells[-1]),
            any(step.difficult for step in steps),
            [step.obstacles for step in steps],
        )

    def _search(
        self,
        start: Point,
        limit: float,
        least_left: Callable[[Point], int],
        came_from: dict[Point, Point],
        inside: Callable[[Point], bool],
    ) -> Iterator[tuple[Point, int]]:
        """A*: each place with its cheapest cost, most promising first."""
        too_much = limit if limit == math.inf else (int(limit / self._layout.scale) + 1) * _CELL
        costs = {start: 0}
        queue = [(0, 0, start)]
        while queue:
            _, minus_cost, place = heapq.heappop(queue)
            if (cost := -minus_cost) > costs[place]:
                continue
            yield place, cost
            if len(costs) > _MOST_CELLS:
                raise TooFar
            for after, step in self._steps(place).items():
                total = cost + step.cost
                if total < costs.get(after, too_much) and inside(after):
                    costs[after], came_from[after] = total, place
                    if (hope := total + least_left(after)) < too_much:
                        heapq.heappush(queue, (hope, -total, after))

    def _least(self, start: Point, goal: Point) -> int:
        dx, dy = int(goal[0] - start[0]), int(goal[1] - start[1])
        if self._hex:
            return max(abs(dx), abs(dy), abs(dx + dy)) * _CELL
        diagonals, steps = sorted((abs(dx), abs(dy)))
        exact = (steps - diagonals) * _CELL + diagonals * (self._diagonal - 1)
        return exact + min(diagonals, _HALF - 1)

    def _search_area(self, start: Point, goal: Point) -> Callable[[Point], bool]:
        """On a map with no edge, no way gains by straying far outside everything that is on it."""
        layout, ground = self._layout, self._ground
        if layout.size is not None:
            return lambda _: True
        spots = [layout.place_to_metres(start), layout.place_to_metres(goal)]
        for box in filter(None, [ground.walls.box, *(shape.box for shape in ground.difficult)]):
            spots += [box[:2], box[2:]]
        left, top, right, bottom = box_round(spots, (2 * self._size + 1) * layout.scale)

        def inside(place: Point) -> bool:
            x, y = layout.place_to_metres(place)
            return left <= x <= right and top <= y <= bottom

        return inside

    def _cells_covered(self) -> list[tuple[int, int]]:
        if not self._hex:
            return [(x, y) for x in range(self._size) for y in range(self._size)]
        span = range(1 - self._size, self._size)
        return [(q, r) for q in span for r in span if q + r in span]

    def _fits(self, place: Point) -> bool:
        return all(self._layout.contains((place[0] + x, place[1] + y)) for x, y in self._footprint)

    def _spots(self, place: Point) -> list[Point]:
        metres = self._layout.place_to_metres
        return [metres((place[0] + x, place[1] + y)) for x, y in self._footprint]

    def _steps_from(self, place: Point) -> dict[Point, Step]:
        ground, here = self._ground, self._spots(place)
        neighbours = ((float(place[0] + x), float(place[1] + y)) for x, y in self._moves)
        spots = {after: self._spots(after) for after in neighbours if self._fits(after)}
        legs = [leg for there in spots.values() for leg in zip(here, there, strict=True)]
        flags = iter(ground.walls.walk(ground.kinds, legs))
        steps = {}
        for after, there in spots.items():
            met = 0
            for _ in there:
                met |= next(flags)
            if met & ground.barrier or (self._size > 1 and self._straddles_wall(there)):
                continue
            difficult = any(shape.holds(spot) for shape in ground.difficult for spot in there)
            diagonal = not self._hex and after[0] != place[0] and after[1] != place[1]
            times = 1 + difficult + bool(met & rays.BARS)
            steps[after] = Step((self._diagonal if diagonal else _CELL) * times, difficult, met)
        return steps

    def _straddles_wall(self, spots: list[Point]) -> bool:
        ground, spot_of = self._ground, dict(zip(self._footprint, spots, strict=True))
        legs = [
            (spot, spot_of[x + i, y + j])
            for (x, y), spot in spot_of.items()
            for i, j in self._moves
            if (x + i, y + j) in spot_of
        ]
        return any(met & ground.barrier for met in ground.walls.walk(ground.kinds, legs))
