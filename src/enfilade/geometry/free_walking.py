"""Walking at any angle: with no grid, and on squares with true diagonals.

The shortest way is a taut string, which bends only at corners of walls and of difficult ground.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from enfilade.geometry import rays
from enfilade.geometry.bodies import Body
from enfilade.geometry.distance import Distance, distance_between, rounded_cells, straight_distance
from enfilade.geometry.layout import Point
from enfilade.geometry.shapes import Circle, between, either_side, share_inside
from enfilade.geometry.walking import Ground, Route, TooFar

_HAIR = 1e-5
"""How far outside a corner the string bends."""
_ROUNDING = 1e-3
_MOST_TRIES = 4_000_000
_TRIES_A_LEG = 10
_MOST_PLACES = 100_000
_SAMPLES_ACROSS = 14
_DOORSTEP = 0.3
"""How far from a shut door's middle a walker stands to open it."""
Disc = tuple[Point, float]
"""The centre and the radius of what a foe keeps a walker out of."""


class Corner(NamedTuple):
    """A spot, and the directions of the two walls between which the way round it lies."""

    spot: Point
    first: Point = (0.0, 0.0)
    last: Point = (0.0, 0.0)

    def is_tangent(self, dx: float, dy: float) -> bool:
        (ax, ay), (bx, by) = self.first, self.last
        return (dx * ay - dy * ax) * (dx * by - dy * bx) >= -1e-4 * (dx * dx + dy * dy + 1)


class FreeWalker:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._layout = ground.walls.layout
        self._known_legs: dict[tuple[Point, Point], float] = {}

    def fits(self, place: Point) -> bool:
        return self._layout.contains(place)

    def obstacle(self, walker: Body, foe: Body) -> Disc | None:
        layout = self._layout
        centre = layout.place_to_metres(foe.at, foe.size)
        across = (
            walker.base.metres + foe.base.metres
            if layout.grid == "none"
            else foe.size * layout.scale
        )
        radius = min(across / 2, math.dist(centre, layout.place_to_metres(walker.at)))
        return (centre, radius) if radius > _ROUNDING else None

    def route(
        self, start: Point, goal: Point, limit: float, foes: tuple[Disc, ...]
    ) -> Route | None:
        here, there = self._layout.place_to_metres(start), self._layout.place_to_metres(goal)
        straight = math.dist(here, there)
        discs = [Circle(*foe) for foe in foes]
        if self._leg_costs(here, [there])[0] == straight and _misses(discs, here, there):
            return self._route(start, goal, [here, there])
        if straight > limit + _ROUNDING or any(math.dist(there, at) < r - _HAIR for at, r in foes):
            return None
        every_corner = self._corners + self._corners_round(discs)
        # Widening by stages keeps a short way on a large map from looking at every corner.
        bound = 1.25 * straight + 5
        while True:
            corners = _within(every_corner, here, there, min(bound, limit + _ROUNDING))
            everything = len(corners) == len(every_corner)
            bound = limit + _ROUNDING if everything else min(bound, limit + _ROUNDING)
            _, came_from = self._search(here, corners, [there], bound, there, discs)
            if there in came_from:
                spots = [there]
                while spots[-1] != here:
                    spots.append(came_from[spots[-1]])
                return self._route(start, goal, spots[::-1])
            if bound > limit or everything:
                return None
            bound *= 1.5

    def reach(
        self, start: Point, limit: float, foes: tuple[Disc, ...], odd: bool
    ) -> dict[Point, Distance]:
        layout, discs = self._layout, [Circle(*foe) for foe in foes]
        here = layout.place_to_metres(start)
        places = {layout.place_to_metres(place): place for place in self._sample(start, limit)}
        corners = _within(self._corners + self._corners_round(discs), here, here, 2 * limit)
        costs, _ = self._search(here, corners, list(places), limit + _ROUNDING, None, discs)
        places[here] = start
        return {
            place: self._cost(start, place, costs[spot], costs[spot] == math.dist(here, spot))
            for spot, place in places.items()
            if spot in costs
        }

    def join(self, routes: Sequence[Route], odd: bool) -> Route:
        spots = [routes[0].spots[0], *(spot for route in routes for spot in route.spots[1:])]
        return self._route(routes[0].places[0], routes[-1].places[-1], spots)

    def clear_for(self, route: Route, foe: Disc) -> float:
        disc = Circle(*foe)
        for leg, (here, there) in enumerate(pairwise(route.spots)):
            if here != there and (inside := disc.spans(here, there)):
                edge = between(here, there, inside[0][0])
                return (
                    route.spent[leg] + self._leg_costs(here, [edge], keep=False)[0]
                    if edge != here
                    else route.spent[leg]
                )
        return math.inf

    def cut(self, route: Route, limit: float) -> Route:
        ends = enumerate(zip(route.spent[1:], route.obstacles, strict=True))
        last = next((leg for leg, (spent, met) in ends if spent > limit or met & rays.HIGH), None)
        if last is None:
            return route
        start = route.places[0]
        for leg in range(last - bool(route.obstacles[last] & rays.HIGH), -1, -1):
            (here, there), allowance = route.spots[leg : leg + 2], limit - route.spent[leg]
            place = (
                self._stop_on_leg(here, there, allowance)
                if here != there and allowance >= 0
                else None
            )
            if place is not None:
                spots = [*route.spots[: leg + 1], self._layout.place_to_metres(place)]
                return self._route(start, place, spots)
        return self._route(start, start, [route.spots[0]] * 2)

    def _stop_on_leg(self, here: Point, there: Point, allowance: float) -> Point | None:
        layout, length = self._layout, math.dist(here, there)

        def allowed(spot: Point) -> bool:
            return self._leg_costs(here, [spot], keep=False)[0] <= allowance

        low, high = 0.0, min(allowance, length)
        if allowed(between(here, there, max(high - 1e-10, 0) / length)):  # whatever the rounding
            low = high
        while high - low > 0.005:
            middle = (low + high) / 2
            low, high = (
                (middle, high) if allowed(between(here, there, middle / length)) else (low, middle)
            )
        for place in self._places_round(between(here, there, low / length)):
            if layout.contains(place) and allowed(layout.place_to_metres(place)):
                return place
        return None

    def _places_round(self, spot: Point) -> Iterator[Point]:
        """The places that can be written down, cells or whole centimetres, nearest first."""
        layout = self._layout
        x, y = nearest = layout.metres_to_place(spot)
        yield nearest
        shifts = (-0.01, 0, 0.01) if layout.grid == "none" else (-1, 0, 1)
        xs, ys = ([round(middle + shift, 2) + 0.0 for shift in shifts] for middle in (x, y))
        point = layout.metres_to_point(spot)
        places = (place for place in product(xs, ys) if place != nearest)
        yield from sorted(places, key=lambda place: math.dist(layout.place_to_point(place), point))

    def _route(self, start: Point, goal: Point, spots: list[Point]) -> Route:
        ground, legs, spent = self._ground, list(pairwise(spots)), [0.0]
        for here, there in legs:
            spent.append(spent[-1] + self._leg_costs(here, [there])[0])
        half = 0.5 * (self._layout.grid == "square")
        bends = map(self._layout.metres_to_point, spots[1:-1])
        return Route(
            spots,
            [
                start,
                *((round(x - half, 3) + 0.0, round(y - half, 3) + 0.0) for x, y in bends),
                goal,
            ],
            spent,
            self._cost(start, goal, spent[-1], spent[-1] == math.dist(spots[0], spots[-1])),
            any(share_inside(ground.difficult, *leg) * math.dist(*leg) > _ROUNDING for leg in legs),
            list(ground.walls.walk(ground.kinds, legs)),
        )

    def _cost(self, start: Point, goal: Point, metres: float, straight: bool) -> Distance:
        layout = self._layout
        if straight and layout.grid == "none":
            return straight_distance(start, goal)
        if straight:
            return distance_between(layout, Body(start), Body(goal))
        cells = None if layout.grid == "none" else rounded_cells(metres / layout.scale)
        return Distance.of(Fraction(math.floor(metres * 1000 + 1e-6), 1000), cells)

    def _search(
        self,
        here: Point,
        corners: Sequence[Corner],
        ends: Iterable[Point],
        bound: float,
        goal: Point | None,
        discs: list[Circle],
    ) -> tuple[dict[Point, float], dict[Point, Point]]:
        """A* by way of the corners to the ends, which is Dijkstra's search with no `goal`."""
        points = [*corners, *map(Corner, ends)]
        left = {point.spot: math.dist(point.spot, goal) if goal else 0.0 for point in points}
        bends = {corner.spot: corner for corner in corners} | {here: Corner(here)}
        costs, came_from, queue, tries = {here: 0.0}, {}, [(0.0, 0.0, here)], 0
        while queue:
            _, cost, spot = heapq.heappop(queue)
            if spot == goal:
                break
            if cost > costs[spot] or spot not in bends:
                continue
            hopeful = [
                after
                for point in points
                if (least := cost + math.dist(spot, after := point.spot)) + left[after] <= bound
                and least < costs.get(after, math.inf) - 1e-9
                and point.is_tangent(dx := after[0] - spot[0], dy := after[1] - spot[1])
                and bends[spot].is_tangent(dx, dy)
                and (not discs or _misses(discs, spot, after))
            ]
            if (tries := tries + len(points) + _TRIES_A_LEG * len(hopeful)) > _MOST_TRIES:
                raise TooFar
            for after, leg in zip(hopeful, self._leg_costs(spot, hopeful), strict=True):
                total = cost + leg
                if total < costs.get(after, math.inf) and total + left[after] <= bound:
                    costs[after], came_from[after] = total, spot
                    heapq.heappush(queue, (total + left[after], total, after))
        return costs, came_from

    def _leg_costs(self, here: Point, ends: list[Point], keep: bool = True) -> list[float]:
        """The cost of walking straight to each end; infinite where a wall is in the way."""
        ground = self._ground
        if len(self._known_legs) > 1 << 16:
            self._known_legs = {}
        known = self._known_legs if keep else {}
        legs = [(here, end) for end in ends if (here, end) not in known]
        for leg, met in zip(legs, ground.walls.walk(ground.kinds, legs), strict=True):
            if met & rays.SOLID or (met & rays.HIGH and leg not in self._doorways):
                known[leg] = math.inf
                continue
            rough = share_inside(ground.difficult, *leg) if ground.difficult else 0
            climb = float(self._layout.cell) if met & rays.BARS else 0
            known[leg] = math.dist(*leg) * (1 + rough) + climb
        return [known[here, end] for end in ends]

    def _sample(self, start: Point, limit: float) -> Iterator[Point]:
        """Every cell in range; with no grid, a lattice fixed to the map, so that places recur."""
        radius, step = limit / self._layout.scale, 1.0
        if self._layout.grid == "none":
            step = 2.0 ** math.ceil(math.log2(max(2 * radius / _SAMPLES_ACROSS, 0.5)))
        if (2 * radius / step) ** 2 > _MOST_PLACES:
            raise TooFar
        xs, ys = (
            range(math.ceil((middle - radius) / step), math.floor((middle + radius) / step) + 1)
            for middle in start
        )
        return filter(self._layout.contains, ((x * step, y * step) for x in xs for y in ys))

    def _corners_round(self, discs: list[Circle]) -> list[Corner]:
        spots = (spot for disc in discs for spot in disc.ways_round(_HAIR))
        return self._usable(map(Corner, spots)) if discs else []

    @cached_property
    def _doorways(self) -> set[tuple[Point, Point]]:
        """For a walker who would open doors, the only legs that may cross them: step to step."""
        ground, legs = self._ground, set()
        if ground.barrier == rays.SOLID:
            for (_, _, wall), kind in zip(ground.walls.segments, ground.kinds, strict=True):
                if kind & rays.HIGH and not kind & rays.SOLID:
                    one, other = either_side(*ground.walls.lines[wall], _DOORSTEP)
                    legs |= {(one, other), (other, one)}
        return legs

    @cached_property
    def _corners(self) -> list[Corner]:
        ground = self._ground
        corners = [*_wall_corners(ground, rays.HIGH), *_wall_corners(ground, rays.BARS)]
        corners += [Corner(spot) for shape in ground.difficult for spot in shape.ways_round(_HAIR)]
        corners += [Corner(spot) for spot, _ in self._doorways]
        return self._usable(corners)

    def _usable(self, corners: Iterable[Corner]) -> list[Corner]:
        ground = self._ground
        left, top, right, bottom = self._layout.bounds or (-math.inf, -math.inf, math.inf, math.inf)
        unique = {corner.spot: corner for corner in corners}
        spots = [(x, y) for x, y in sorted(unique) if left < x < right and top < y < bottom]
        # A corner that lies on another wall would be a way through that wall.
        near = _HAIR / 5
        across, down = (
            ground.walls.walk(ground.kinds, [((x - i, y - j), (x + i, y + j)) for x, y in spots])
            for i, j in ((near, 0), (0, near))
        )
        probes = zip(spots, across, down, strict=True)
        return [unique[spot] for spot, one, other in probes if not (one | other) & rays.HIGH]


def _misses(discs: list[Circle], here: Point, there: Point) -> bool:
    return here == there or not any(disc.spans(here, there) for disc in discs)


def _within(corners: list[Corner], here: Point, there: Point, bound: float) -> list[Corner]:
    return [
        one for one in corners if math.dist(here, one.spot) + math.dist(one.spot, there) <= bound
    ]


def _wall_corners(ground: Ground, flag: int) -> Iterator[Corner]:
    """A corner just outside every end and every outward bend of the walls with this flag."""
    headings: dict[Point, list[float]] = defaultdict(list)
    for (start, end, _), kind in zip(ground.walls.segments, ground.kinds, strict=True):
        if kind & flag:
            headings[start].append(math.atan2(end[1] - start[1], end[0] - start[0]))
            headings[end].append(math.atan2(start[1] - end[1], start[0] - end[0]))
    for (x, y), angles in headings.items():
        angles.sort()
        for first, last in pairwise([*angles, angles[0] + math.tau]):
            if last - first > math.pi + 1e-9:
                middle = (first + last) / 2
                yield Corner(
                    (x + _HAIR * math.cos(middle), y + _HAIR * math.sin(middle)),
                    (math.cos(first), math.sin(first)),
                    (math.cos(last), math.sin(last)),
                )
