"""Walking from cell to cell, on hexes and on squares whose diagonals count in whole cells."""

import heapq
import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from enfilade.geometry import rays
from enfilade.geometry.bodies import Body
from enfilade.geometry.crowds import cells_denied
from enfilade.geometry.distance import Distance, cells_long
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
_COLUMN = 1_000_000_007
Cells = frozenset[Point]


class Step(NamedTuple):
    cost: int
    difficult: bool
    obstacles: int


def _number(place: Point) -> int:
    """Numbers sort as places do, and the difference of two is the number of the gap."""
    return int(place[0]) * _COLUMN + int(place[1])


@lru_cache(maxsize=1 << 16)
def _place(number: int) -> Point:
    x, y = divmod(number + _COLUMN // 2, _COLUMN)
    return float(x), float(y - _COLUMN // 2)


class GridWalker:
    def __init__(self, ground: Ground, size: int) -> None:
        self._ground, self._size = ground, size
        self._layout = layout = ground.walls.layout
        self._hex = layout.grid == "hex"
        self._moves = _HEX if self._hex else _SQUARE
        self._diagonal = _CELL + _HALF * (layout.diagonals == "alternating") + 1
        self._footprint = self._cells_covered()
        self._steps = lru_cache(1 << 14)(self._steps_from)
        self._distance = lru_cache(1 << 10)(partial(cells_long, layout.cell))
        self._middle = lru_cache(1 << 14)(partial(layout.place_to_metres, size=size))
        self._line = lru_cache(1 << 10)(self._line_of)
        self._beginning = lru_cache(1 << 8)(lambda places, odd: self._route(list(places), odd))
        self._exits = lru_cache(1 << 14)(self._exits_of)
        self._least_over = lru_cache(1 << 16)(lambda gap: self._least((0, 0), _place(gap)))
        self._open = not ground.walls.segments and not ground.difficult

    def obstacle(self, walker: Body, foe: Body) -> Cells | None:
        cells = cells_denied(self._layout.grid, self._size, foe.at, foe.size)
        return None if walker.at in cells else cells

    def route(
        self, start: Point, goal: Point, limit: float, foes: tuple[Cells, ...]
    ) -> Route | None:
        if self._open and not foes:
            return self._open_route(start, goal, False)
        if any(goal in cells for cells in foes):
            return None
        return self._searched_route(start, goal, limit, foes)

    def reach(
        self, start: Point, limit: float, foes: tuple[Cells, ...], odd: bool
    ) -> dict[Point, Distance]:
        costs, _ = self._search(start, limit, foes, odd, None)
        distance = self._distance
        return {_place(cell): distance(cost // _CELL) for cell, cost in costs.items() if cost >= 0}

    def join(self, routes: Sequence[Route], odd: bool) -> Route:
        if self._open and len(routes) == 1 and len(routes[0].places) == 2:
            return self._open_route(routes[0].places[0], routes[0].places[1], odd)
        cells = (cell for route in routes for cell in self._cells(route)[1:])
        return self._route([routes[0].places[0], *cells], odd)

    def clear_for(self, route: Route, foe: Cells) -> float:
        cells = self._cells(route)
        if foe.isdisjoint(cells):
            return math.inf
        first = next(index for index, cell in enumerate(cells) if cell in foe)
        return self._route(cells[: max(first, 1)], route.odd[0]).spent[-1]

    def cut(self, route: Route, limit: float) -> Route:
        if self._open and route.spent[-1] > limit and len(route.places) == 2:
            steps = int(max(limit, 0) / self._layout.scale + 1e-9)
            route = self._route(self._line(route.places[0], route.places[1], steps), route.odd[0])
        for step, met in enumerate(route.obstacles, 1):
            if route.spent[step] > limit or met & rays.HIGH:
                return self._beginning(tuple(route.places[:step]), route.odd[0])
        return route

    def _searched_route(
        self, start: Point, goal: Point, limit: float, foes: tuple[Cells, ...]
    ) -> Route | None:
        costs, came_from = self._search(start, limit, foes, False, goal)
        cells = [_number(goal)]
        if cells[0] not in costs or goal[0] % 1 or goal[1] % 1:
            return None
        while cells[-1] in came_from:
            cells.append(came_from[cells[-1]])
        return self._route(list(map(_place, reversed(cells))), False)

    def _open_route(self, start: Point, goal: Point, odd: bool) -> Route:
        """One straight leg, however long."""
        least = self._least(start, goal) + odd * _HALF
        cost, odds = self._distance(least // _CELL), (odd, bool(least & _HALF))
        spots = [self._layout.place_to_metres(place, self._size) for place in (start, goal)]
        return Route(spots, [start, goal], [0.0, cost.metres], cost, False, [0], odds)

    def _cells(self, route: Route) -> list[Point]:
        if self._open and len(route.places) == 2:
            return self._line(route.places[0], route.places[1], _MOST_CELLS)
        return route.places

    def _line_of(self, start: Point, goal: Point, most: int) -> list[Point]:
        """The cells under a straight leg in the open, for at most so many steps."""
        layout = self._layout
        dx, dy = goal[0] - start[0], goal[1] - start[1]
        steps = round(max(abs(dx), abs(dy), abs(dx + dy) * self._hex))
        if min(steps, most) >= _MOST_CELLS:
            raise TooFar
        ends = layout.place_to_metres(start), layout.place_to_metres(goal)
        shares = (taken / steps for taken in range(1, min(steps, most) + 1))
        cells = [start, *(layout.metres_to_place(between(*ends, share)) for share in shares)]
        on_map = [start, *takewhile(self.fits, cells[1:])]
        if len(on_map) == len(cells) or not self.fits(goal):
            return on_map
        # Along the ragged edge of a map of hexes, the straight line strays off it.
        route = self._searched_route(start, goal, math.inf, ())
        return route.places[: most + 1] if route else [start]

    def _route(self, places: list[Point], odd: bool) -> Route:
        steps = [self._steps(start)[end] for start, end in pairwise(places)]
        costs = list(accumulate([step.cost for step in steps], initial=odd * _HALF))
        scale = self._layout.scale
        return Route(
            list(map(self._middle, places)),
            places,
            [cost // _CELL * scale for cost in costs],
            self._distance(costs[-1] // _CELL),
            any(step.difficult for step in steps),
            [step.obstacles for step in steps],
            (odd, bool(costs[-1] & _HALF)),
        )

    def _search(
        self,
        start: Point,
        limit: float,
        foes: tuple[Cells, ...],
        odd: bool,
        goal: Point | None,
    ) -> tuple[dict[int, int], dict[int, int]]:
        """A*, or Dijkstra's search with no goal: the costs, and where each cell was reached from.

        It runs on cells' numbers, which hash and compare much quicker than places do.
        """
        too_much = (int(limit / self._layout.scale) + 1) * _CELL if limit < math.inf else 1 << 62
        inside = None if goal is None else self._search_area(start, goal, foes)
        first, last = _number(start), None if goal is None else _number(goal)
        # A foe's cells look as if they had been reached already, and for less.
        costs = {_number(cell): -1 for cells in foes for cell in cells}
        costs[first] = odd * _HALF
        came_from: dict[int, int] = {}
        queue = [(0, -costs[first], first)]
        exits, least, known = self._exits, self._least_over, costs.get
        push, pop = heapq.heappush, heapq.heappop
        while queue:
            _, minus_cost, cell = pop(queue)
            if (cost := -minus_cost) > costs[cell]:
                continue
            if cell == last:
                break
            if len(costs) > _MOST_CELLS:
                raise TooFar
            for after, step in exits(cell):
                total = cost + step
                if total < known(after, too_much) and (inside is None or inside(_place(after))):
                    hope = total if last is None else total + least(last - after)
                    if hope < too_much:
                        costs[after], came_from[after] = total, cell
                        push(queue, (hope, -total, after))
        return costs, came_from

    def _exits_of(self, cell: int) -> list[tuple[int, int]]:
        return [(_number(after), step.cost) for after, step in self._steps(_place(cell)).items()]

    def _least(self, start: Point, goal: Point) -> int:
        dx, dy = int(goal[0] - start[0]), int(goal[1] - start[1])
        if self._hex:
            return max(abs(dx), abs(dy), abs(dx + dy)) * _CELL
        diagonals, steps = abs(dx), abs(dy)
        if diagonals > steps:
            diagonals, steps = steps, diagonals
        exact = (steps - diagonals) * _CELL + diagonals * (self._diagonal - 1)
        return exact + (diagonals if diagonals < _HALF else _HALF - 1)

    def _search_area(
        self, start: Point, goal: Point, foes: tuple[Cells, ...]
    ) -> Callable[[Point], bool] | None:
        """On a map with no edge, no way gains by straying far outside everything that is on it."""
        layout, ground = self._layout, self._ground
        if layout.size is not None:
            return None
        cells = (cell for cells in foes for cell in cells)
        spots = [layout.place_to_metres(place) for place in (start, goal, *cells)]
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

    def fits(self, place: Point) -> bool:
        return all(self._layout.contains((place[0] + x, place[1] + y)) for x, y in self._footprint)

    def _spots(self, place: Point) -> list[Point]:
        metres = self._layout.place_to_metres
        return [metres((place[0] + x, place[1] + y)) for x, y in self._footprint]

    def _steps_from(self, place: Point) -> dict[Point, Step]:
        ground, here = self._ground, self._spots(place)
        neighbours = ((float(place[0] + x), float(place[1] + y)) for x, y in self._moves)
        spots = {after: self._spots(after) for after in neighbours if self.fits(after)}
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
