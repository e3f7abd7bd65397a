"""The questions that can be asked of a map: distance, sight, areas, throws, ways and doors."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from types import MappingProxyType
from typing import Any

from enfilade.geometry import rays, throws
from enfilade.geometry.bodies import GROUND, Body, centre_of
from enfilade.geometry.changes import Changes
from enfilade.geometry.crowds import NOBODY, Crowd, overlap
from enfilade.geometry.distance import Distance, distance_between
from enfilade.geometry.free_walking import FreeWalker
from enfilade.geometry.grid_walking import GridWalker
from enfilade.geometry.layout import Box, Layout, Point
from enfilade.geometry.lengths import Length
from enfilade.geometry.paths import Path
from enfilade.geometry.shapes import between, box_round, gap_between, nearest_on, shape_of
from enfilade.geometry.sight import Sight
from enfilade.geometry.sighting import Sighting
from enfilade.geometry.walking import Ground, Obstacle, Route, TooFar, Walker
from enfilade.geometry.walls import WallIndex
from enfilade.geometry.ways import Ways

ARMS_REACH = 1.5
"""Metres from which a door can be worked; a whole cell where cells are larger."""
_SLACK = 1e-9
_UNCHANGED = Changes()
Limit = Fraction | int


class _Shared:
    """What every state of one map has in common: the index, and one bounded memory of answers."""

    def __init__(self, layout: Layout) -> None:
        self.index = WallIndex(layout)
        self.doors = [index for index, wall in enumerate(layout.walls) if wall.door]
        self.terrain = lru_cache(64)(lambda changes: Terrain(layout, changes, self))
        self.walker = lru_cache(16)(self._walker)
        self.distance = lru_cache(1 << 16)(partial(distance_between, layout))
        self.sight = self._remember(Terrain._sight, 1 << 17)
        self.lane = self._remember(Terrain._lane, 1 << 15)
        self.among = self._remember(Terrain._among, 1 << 15)
        self.exposure = self._remember(Terrain._exposure, 1 << 14)
        self.landing = self._remember(Terrain._landing, 1 << 12)
        self.walker_for = self._remember(Terrain._walker_for, 1 << 12)
        self.route = lru_cache(1 << 14)(_route)
        self.reach = lru_cache(1 << 11)(_reach)
        self.path = self._remember(Terrain._path, 1 << 14)
        self.places = self._remember(Terrain._places, 1 << 10)
        self.toward = self._remember(Terrain._toward, 1 << 14)
        self.door_toward = self._remember(Terrain._door_toward, 1 << 12)
        self.doors_near = self._remember(Terrain._doors_near, 1 << 12)

    def _remember(self, method: Callable[..., Any], size: int) -> Callable[..., Any]:
        return lru_cache(size)(lambda changes, *args: method(self.terrain(changes), *args))

    def _walker(self, changes: Changes, size: int, span: rays.Span, barrier: int) -> Walker:
        layout = self.index.layout
        zones = layout.zones + changes.zones
        difficult = [shape_of(layout, zone) for zone in zones if zone.kind == "difficult"]
        ground = Ground(self.index, self.index.kinds(changes, span), difficult, barrier)
        if layout.grid == "none" or (layout.grid, layout.diagonals) == ("square", "true"):
            return FreeWalker(ground)
        return GridWalker(ground, size)


def _route(
    walker: Walker, start: Point, goal: Point, limit: float, foes: tuple[Obstacle, ...]
) -> Route | None:
    return walker.route(start, goal, limit, foes)


def _reach(
    walker: Walker, start: Point, limit: Limit, foes: tuple[Obstacle, ...], odd: bool
) -> dict[Point, Distance]:
    most = float(limit)
    found = walker.reach(start, most + _SLACK, foes, odd)
    ordered = sorted([(cost.metres, place, cost) for place, cost in found.items()])
    return {
        place: cost for metres, place, cost in ordered if metres < most - _SLACK or cost <= limit
    }


def _metres(limit: Limit | None) -> float:
    return math.inf if limit is None else float(limit) + _SLACK


class Terrain:
    """A map as it stands. It never changes, so recent answers are remembered, up to a bound.

    Raises ValueError for a map whose walls cannot be indexed.
    """

    def __init__(
        self, layout: Layout, changes: Changes = _UNCHANGED, _shared: _Shared | None = None
    ) -> None:
        self.layout, self.changes = layout, changes
        self._shared = _shared or _Shared(layout)
        self._kinds = self._shared.index.kinds(changes)
        self.zones = layout.zones + changes.zones
        self.open = not (layout.walls or self.zones)
        """Whether there are no walls, doors or zones at all."""
        self.hides = any(layout.material_of(wall).sight == "blocked" for wall in layout.walls)
        """Whether some wall can block sight, now or once a door is shut."""
        self.distance: Callable[[Body, Body], Distance] = self._shared.distance
        self.sight: Callable[[Body, Body], Sight] = partial(self._shared.sight, changes)
        """From the first body's eyes to the second, with no one else about."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Terrain, (self.layout, self.changes)

    def changed(self, changes: Changes) -> "Terrain":
        """The map as written with these changes, which replace any that this one has."""
        return self if changes == self.changes else self._shared.terrain(changes)

    def forget(self) -> None:
        """Free the memory of answers, for every state of this map."""
        for remembered in vars(self._shared).values():
            if hasattr(remembered, "cache_clear"):
                remembered.cache_clear()

    def check_place(self, place: Point) -> None:
        """Raise ValueError unless the place is on the map, and a whole cell on a grid."""
        self.layout.check_place(place)

    def is_clear(self, place: Point) -> bool:
        """Whether a place can be walked onto: no high wall runs through its very middle."""
        x, y = self.layout.place_to_metres(place)
        (met,) = self._shared.index.walk(self._kinds, [((x - 1e-6, y - 2e-6), (x, y))])
        return not met & rays.HIGH

    def wall_between(self, start: Point, end: Point, size: int = 1) -> bool:
        """Whether a wall that bars walking, however low, meets the line between two places."""
        leg = self.layout.place_to_metres(start, size), self.layout.place_to_metres(end, size)
        (met,) = self._shared.index.walk(self._kinds, [leg])
        return bool(met & rays.BARS)

    def extent(self, places: Iterable[Point] = (), margin: float = 0.0) -> Box:
        """The map's `size`; else a box round its walls, zones and picture and these places."""
        layout = self.layout
        if layout.bounds:
            return layout.bounds
        boxes = [self._shared.index.box, *(shape_of(layout, zone).box for zone in self.zones)]
        spots = [layout.place_to_metres(place) for place in places]
        spots += [corner for box in boxes if box for corner in (box[:2], box[2:])]
        box, picture = box_round(spots or [(0, 0)], margin), layout.image_box
        return box_round([box[:2], box[2:], picture[:2], picture[2:]]) if picture else box

    def line(self, a: Body, b: Body) -> bool:
        """Whether either sees some of the other."""
        return not self.hides or self.sight(a, b).line

    def sights(self, pairs: Iterable[tuple[Body, Body]]) -> list[Sight]:
        """`sight` for many pairs at once: quicker for new pairs, but not remembered."""
        return self._sighting.sights(pairs)

    def masks(self, pairs: Iterable[tuple[Body, Body]]) -> Sequence[int]:
        """Only the `Sight.masks` of many pairs, which is quicker still."""
        return self._sighting.masks(pairs)

    def masks_both_ways(self, bodies: Sequence[Body], other: Body) -> Sequence[int]:
        """`masks` from each of some bodies to another, and then from that to each of them."""
        return self._sighting.masks_both_ways(bodies, other)

    def lane(self, a: Body, b: Body) -> tuple[float, float, float, float]:
        """`p, q, low, high`: a body of size 1 at `x, y` can be between the two only if
        `low < p * x + q * y < high`."""
        lane: tuple[float, float, float, float] = self._shared.lane(self.changes, a, b)
        return lane

    def sight_among(self, a: Body, b: Body, others: tuple[Body, ...]) -> Sight:
        """`sight`, where these people hide and slow the rays that cross them, but for the last."""
        sight: Sight = self._shared.among(self.changes, a, b, others)
        return sight

    def exposure(
        self, centre: Point, radius: Limit, body: Body, elevation: Length = GROUND
    ) -> Sight | None:
        """The rays from an area's centre to a body; None if it is outside, or sealed off."""
        middle = centre_of(centre, elevation)
        if self.distance(middle, body) > radius:
            return None
        sight: Sight | None = self._shared.exposure(self.changes, middle, body)
        return sight

    def landing(self, thrower: Body, to: Point, elevation: Length = GROUND) -> Point:
        """Where a throw comes down: `to`, or short of the wall or the map's edge that stops it."""
        place: Point = self._shared.landing(self.changes, thrower, to, elevation)
        return place

    def overlap(self, a: Body, b: Body) -> bool:
        """Whether two bodies are in each other's place."""
        return overlap(self.layout, a, b)

    def path(
        self,
        a: Body,
        to: Point,
        limit: Limit | None = None,
        through: tuple[Point, ...] = (),
        crowd: Crowd = NOBODY,
        odd: bool = False,
    ) -> Path | None:
        """The cheapest way on foot by some waypoints; None if there is none within `limit`.

        `odd` is `Path.odd` of an earlier move. Raises TooFar, a ValueError, where the search would
        take too long.
        """
        path: Path | None = self._shared.path(self.changes, a, to, limit, through, crowd, odd)
        return path

    def cut(self, a: Body, path: Path, limit: Limit | None = None, crowd: Crowd = NOBODY) -> Path:
        """As much of a path as is within `limit`, meets no foe, and ends on a free place."""
        route = self._ways(a, crowd).cut(path.route, _metres(limit))
        return path if route is path.route else Path.of(route, self.layout)

    def places(
        self, a: Body, limit: Limit, crowd: Crowd = NOBODY, odd: bool = False
    ) -> Mapping[Point, Distance]:
        """Where `a` can get to, its own place included, with the costs, cheapest first.

        On a grid these are all the cells; with no grid, up to about 150 evenly spread points.
        """
        places: Mapping[Point, Distance] = self._shared.places(self.changes, a, limit, crowd, odd)
        return places

    def toward(
        self,
        a: Body,
        goal: Point,
        limit: Limit,
        through_doors: bool = False,
        crowd: Crowd = NOBODY,
        odd: bool = False,
    ) -> Point:
        """The furthest free place within `limit` on the way to `goal`; `a.at` if there is no way.

        With `through_doors` the way may lead through shut doors, and ends before the first.
        """
        place: Point = self._shared.toward(self.changes, a, goal, limit, through_doors, crowd, odd)
        return place

    def door_toward(self, a: Body, goal: Point) -> int | None:
        """The first shut door on the way that `toward` takes with `through_doors`."""
        door: int | None = self._shared.door_toward(self.changes, a, goal)
        return door

    def doors_near(self, a: Body) -> tuple[int, ...]:
        """The doors, open or shut, that `a` can reach without moving, nearest first."""
        doors: tuple[int, ...] = self._shared.doors_near(self.changes, a.at, a.size)
        return doors

    def is_open(self, door: int) -> bool:
        written = self.layout.walls[door].door
        return written is not None and (written == "open") != (door in self.changes.toggled)

    def standing(self, wall: int) -> bool:
        """Whether a wall is there: neither breached nor an open door."""
        return wall not in self.changes.removed and not self.is_open(wall)

    @cached_property
    def _sighting(self) -> Sighting:
        murk = [shape_of(self.layout, zone) for zone in self.zones if zone.kind != "difficult"]
        return Sighting(self._shared.index, self._kinds, murk)

    def _walker_for(self, a: Body, through_doors: bool) -> Walker:
        changes, span = self.changes, self._shared.index.span_of(a)
        underfoot = tuple(zone for zone in changes.zones if zone.kind == "difficult")
        barrier = rays.SOLID if through_doors and self._shared.doors else rays.HIGH
        return self._shared.walker(
            Changes(changes.toggled, changes.removed, underfoot), a.size, span, barrier
        )

    def _ways(self, a: Body, crowd: Crowd, through_doors: bool = False) -> Ways:
        walker = self._shared.walker_for(self.changes, a, through_doors)
        return Ways(self.layout, walker, self._shared.route, a, crowd)

    def _sight(self, a: Body, b: Body) -> Sight:
        return self._sighting.sight(a, b)

    def _lane(self, a: Body, b: Body) -> tuple[float, float, float, float]:
        return self._sighting.lane(a, b)

    def _among(self, a: Body, b: Body, others: tuple[Body, ...]) -> Sight:
        return self._sighting.among(self.sight(a, b), a, b, others)

    def _exposure(self, centre: Body, body: Body) -> Sight | None:
        spot = self.layout.place_to_metres(centre.at)
        sight = self._sighting.from_point(spot, centre.elevation.metres, body)
        return None if sight.stopped == 1 else sight

    def _landing(self, thrower: Body, to: Point, elevation: Length) -> Point:
        return throws.landing(self._shared.index, self._kinds, thrower, to, elevation)

    def _path(
        self,
        a: Body,
        to: Point,
        limit: Limit | None,
        through: tuple[Point, ...],
        crowd: Crowd,
        odd: bool,
    ) -> Path | None:
        ways, stops = self._ways(a, crowd), (*through, to)
        if not (all(map(ways.fits, stops)) and ways.is_free(to)):
            return None
        route = ways.route(stops, _metres(limit), odd)
        if route is None or (limit is not None and route.cost > limit):
            return None
        return Path.of(route, self.layout)

    def _places(self, a: Body, limit: Limit, crowd: Crowd, odd: bool) -> Mapping[Point, Distance]:
        ways, most = self._ways(a, crowd), _metres(limit)
        walker = self._shared.walker_for(self.changes, a, False)
        found = self._shared.reach(walker, a.at, limit, ways.foes_among(most), odd)
        return MappingProxyType(ways.free(found, most))

    def _toward(
        self, a: Body, goal: Point, limit: Limit, doors: bool, crowd: Crowd, odd: bool
    ) -> Point:
        try:
            return self._ways(a, crowd, doors).toward(goal, _metres(limit), odd)
        except TooFar:
            places = self.places(a, limit, crowd, odd)
            return min(places, key=lambda place: self.distance(Body(place), Body(goal)).metres)

    def _door_toward(self, a: Body, goal: Point) -> int | None:
        shut = [door for door in self._shared.doors if self.standing(door)]
        try:
            route = self._ways(a, NOBODY, True).route([goal], math.inf, False) if shut else None
        except TooFar:
            return None
        for leg, met in enumerate(route.obstacles if route else ()):
            if met & rays.HIGH and route:
                here, there = route.spots[leg : leg + 2]
                return min(shut, key=partial(self._how_far_in_the_way, here, there))
        return None

    def _how_far_in_the_way(self, here: Point, there: Point, door: int) -> tuple[float, float]:
        line = self._shared.index.lines[door]
        return round(gap_between((here, there), line), 3), math.dist(here, nearest_on(*line, here))

    def _doors_near(self, place: Point, size: int) -> tuple[int, ...]:
        layout, index = self.layout, self._shared.index
        here = layout.place_to_metres(place, size)
        reach = max(ARMS_REACH, layout.scale) + (size - 1) * layout.scale + _SLACK
        found = []
        for door in self._shared.doors:
            start, end = index.lines[door]
            gap = math.dist(here, nearest_on(start, end, here))
            if gap <= reach and door not in self.changes.removed:
                handle = nearest_on(between(start, end, 0.1), between(start, end, 0.9), here)
                (met,) = index.walk(self._kinds, [(here, between(here, handle, 0.99))])
                if not met & rays.SOLID:
                    found.append((gap, door))
        return tuple(door for _, door in sorted(found))
