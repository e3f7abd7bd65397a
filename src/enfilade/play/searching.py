"""Where to look for enemies of whom a side knows nothing.

A policy has no memory, so the search is a timetable: a tour of lookout posts that between them
see the whole map, with a round by which to leave each. It depends on the map alone and begins in
the middle. Two sides that both search therefore meet, and one that sits still is found.
"""

import math
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from enfilade.geometry.bodies import Body
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length
from enfilade.geometry.terrain import Terrain
from enfilade.geometry.walking import TooFar

_SAMPLES = 100
_MOST_DOORS = 30
_MOST_POSTS = 24


class Tour(NamedTuple):
    posts: list[Point]
    legs: list[float]
    """The metres to each post from the one before; to the first, from the furthest."""


def post_for(terrain: Terrain, body: Body, stride: Length, round_number: int) -> Point | None:
    """The place to make for in this round. `terrain` is the map as written."""
    tour = _tour_from(terrain, body.at)
    if tour is None:
        return None
    # A round is allowed on every leg for a door, or for a look round.
    leaving = list(accumulate(math.ceil(leg / float(stride)) + 1 for leg in tour.legs))
    return tour.posts[bisect_left(leaving, (round_number - 1) % leaving[-1] + 1)]


@lru_cache(1 << 12)
def _tour_from(terrain: Terrain, start: Point) -> Tour | None:
    """The tour of that part of the map which can be walked to from `start`."""
    posts, tours = _lookouts(terrain)
    for tour in tours:
        if _walk(terrain, start, tour.posts[0]) < math.inf:
            return tour
    left = [post for post in posts if _walk(terrain, start, post) < math.inf]
    if not left:
        return None
    order = [left.pop(0)]
    furthest = max((_walk(terrain, order[0], post) for post in left), default=0.0)
    while left:
        order.append(min(left, key=lambda post: _walk(terrain, order[-1], post)))
        left.remove(order[-1])
    legs = [furthest, *(_walk(terrain, *leg) for leg in pairwise(order))]
    tours.append(Tour(order, [leg if leg < math.inf else 0.0 for leg in legs]))
    return tours[-1]


def _walk(terrain: Terrain, start: Point, end: Point) -> float:
    try:
        path = _with_doors_open(terrain).path(Body(start), end)
    except TooFar:
        return math.inf
    return path.cost.metres if path else math.inf


@lru_cache(16)
def _with_doors_open(terrain: Terrain) -> Terrain:
    shut = (index for index, wall in enumerate(terrain.layout.walls) if wall.door == "closed")
    return terrain.changed(Changes(toggled=tuple(shut)))


@lru_cache(16)
def _lookouts(terrain: Terrain) -> tuple[list[Point], list[Tour]]:
    """Few places that see all the others, the most central first; and a list for their tours."""
    places = _spread_over(terrain)
    seen = {place: {place} for place in places}
    pairs = list(combinations(map(Body, places), 2))
    for (a, b), sight in zip(pairs, terrain.sights(pairs), strict=True):
        if sight.line:
            seen[a.at].add(b.at)
            seen[b.at].add(a.at)
    posts: list[Point] = []
    unseen = set(places)
    while unseen and len(posts) < _MOST_POSTS:
        posts.append(max(places, key=lambda place: len(seen[place] & unseen)))
        unseen -= seen[posts[-1]]
    return sorted(posts, key=places.index), []


def _spread_over(terrain: Terrain) -> list[Point]:
    """Places all over the map and on both sides of its doors, the most central first."""
    layout = terrain.layout
    left, top, right, bottom = terrain.extent(margin=2 * float(layout.cell))
    across = max(round(math.sqrt(_SAMPLES * (right - left) / (bottom - top))), 1)
    across = min(across, _SAMPLES)
    down = _SAMPLES // across
    spots = [
        (left + (right - left) * (x + 0.5) / across, top + (bottom - top) * (y + 0.5) / down)
        for x in range(across)
        for y in range(down)
    ]
    for door in [wall for wall in layout.walls if wall.door and wall.start != wall.end][
        :_MOST_DOORS
    ]:
        (x1, y1), (x2, y2) = layout.point_to_metres(door.start), layout.point_to_metres(door.end)
        step = float(layout.cell) / 2 / math.hypot(x2 - x1, y2 - y1)
        for side in (-step, step):
            spots.append(((x1 + x2) / 2 + side * (y2 - y1), (y1 + y2) / 2 - side * (x2 - x1)))
    middle = (left + right) / 2, (top + bottom) / 2
    spots.sort(key=lambda spot: math.dist(spot, middle))
    places = dict.fromkeys(map(layout.metres_to_place, spots))
    return [place for place in places if layout.contains(place) and terrain.is_clear(place)]
