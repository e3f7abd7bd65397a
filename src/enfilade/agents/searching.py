"""Where to look for enemies of whom a side knows nothing.

A policy has no memory, so the search is a timetable: a tour of lookout posts that between them
see the whole map, with a round by which to leave each. It depends on the map alone and begins in
the middle. Two sides that both search therefore meet, and one that sits still is found.
"""

import math
from bisect import bisect_left
from functools import lru_cache, partial
from itertools import accumulate, combinations, pairwise, product
from typing import NamedTuple

from enfilade.geometry.bodies import Body
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length
from enfilade.geometry.paths import Path
from enfilade.geometry.shapes import either_side, gap_between
from enfilade.geometry.terrain import Terrain
from enfilade.geometry.walking import TooFar

_SAMPLES = 100
_MOST_DOORS, _MOST_LOW_WALLS = 30, 10
_MOST_POSTS = 24
_NEXT_POSTS_TRIED = 5


class Leg(NamedTuple):
    metres: float
    doors: int


class Tour(NamedTuple):
    posts: list[Point]
    legs: list[Leg]
    """To each post from the one before; to the first, from the far end of the map."""


def post_for(terrain: Terrain, body: Body, stride: Length, round_number: int) -> Point | None:
    """The place to make for in this round. `terrain` is the map as written."""
    tour = _tour_from(terrain, body.at)
    if tour is None:
        return None
    # A door cuts a move short and takes a turn, and one more round is for a look round.
    rounds = [math.ceil(metres / float(stride) + 1.5 * doors) + 1 for metres, doors in tour.legs]
    # Each lap is given longer, so that even a fighter who is held up sees every post in the end.
    while round_number > sum(rounds):
        round_number -= sum(rounds)
        rounds = [count + (count + 1) // 2 for count in rounds]
    return tour.posts[bisect_left(list(accumulate(rounds)), round_number)]


@lru_cache(1 << 12)
def _tour_from(terrain: Terrain, start: Point) -> Tour | None:
    """The tour of that part of the map which can be walked to from `start`."""
    posts, tours = _lookouts(terrain)
    for tour in tours:
        if _way(terrain, start, tour.posts[0]):
            return tour
    left = [post for post in posts if _way(terrain, start, post)]
    if not left:
        return None
    order = [left.pop(0)]
    ways_in = [_leg(terrain, post, order[0]) for post in left]
    box = terrain.extent()
    furthest = max([Leg(math.dist(box[:2], box[2:]), 1), *ways_in])
    while left:
        nearby = sorted(left, key=partial(math.dist, order[-1]))[:_NEXT_POSTS_TRIED]
        order.append(min(nearby, key=partial(_leg, terrain, order[-1])))
        left.remove(order[-1])
    tours.append(Tour(order, [furthest, *(_leg(terrain, *ends) for ends in pairwise(order))]))
    return tours[-1]


def _way(terrain: Terrain, start: Point, end: Point) -> Path | None:
    return way_through_doors(terrain, Body(start), end)


def way_through_doors(terrain: Terrain, body: Body, end: Point) -> Path | None:
    try:
        return _with_doors_open(terrain).path(body, end)
    except TooFar:
        return None


def _leg(terrain: Terrain, start: Point, end: Point) -> Leg:
    path, spot_of = _way(terrain, start, end), terrain.layout.place_to_metres
    if path is None:
        return Leg(math.dist(spot_of(start), spot_of(end)), 0)
    steps = list(pairwise(map(spot_of, path.points)))
    passed = (any(gap_between(step, door) < 0.01 for step in steps) for door in _doors(terrain))
    return Leg(path.cost.metres, sum(passed))


@lru_cache(16)
def _doors(terrain: Terrain) -> list[tuple[Point, Point]]:
    """The doors that are shut to begin with, on the plane."""
    spot_of = terrain.layout.point_to_metres
    shut = (wall for wall in terrain.layout.walls if wall.door == "closed")
    return [(spot_of(door.start), spot_of(door.end)) for door in shut if door.start != door.end]


@lru_cache(16)
def _with_doors_open(terrain: Terrain) -> Terrain:
    shut = (index for index, wall in enumerate(terrain.layout.walls) if wall.door == "closed")
    return terrain.changed(Changes(tuple(shut), terrain.changes.removed))


@lru_cache(16)
def _lookouts(terrain: Terrain) -> tuple[list[Point], list[Tour]]:
    """Few places that see all the others, the most central first; and a list for their tours."""
    places = _spread_over(terrain)
    seen = {place: {Body(place)} for place in places}
    pairs = list(combinations(map(Body, places), 2))
    for (a, b), sight in zip(pairs, terrain.sights(pairs), strict=True):
        if sight.line:
            seen[a.at].add(b)
            seen[b.at].add(a)
    watches = list(product(map(Body, places), _lying_low(terrain)))
    for (a, b), sight in zip(watches, terrain.sights(watches), strict=True):
        if sight.line:
            seen[a.at].add(b)
    posts: list[Point] = []
    unseen = set().union(*seen.values())
    while unseen and len(posts) < _MOST_POSTS:
        posts.append(max(places, key=lambda place: len(seen[place] & unseen)))
        unseen -= seen[posts[-1]]
    return sorted(posts, key=places.index), []


def _lying_low(terrain: Terrain) -> list[Body]:
    """Someone prone on each side of the low walls."""
    layout, spot_of = terrain.layout, terrain.layout.point_to_metres
    low = [wall for wall in layout.walls if wall.height is not None and wall.start != wall.end]
    return [
        Body(layout.metres_to_place(spot), "prone")
        for wall in low[:_MOST_LOW_WALLS]
        for spot in either_side(spot_of(wall.start), spot_of(wall.end), float(layout.cell) / 2)
    ]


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
    for door in _doors(terrain)[:_MOST_DOORS]:
        spots += either_side(*door, float(layout.cell) / 2)
    middle = (left + right) / 2, (top + bottom) / 2
    spots.sort(key=lambda spot: math.dist(spot, middle))
    places = dict.fromkeys(map(layout.metres_to_place, spots))
    return [place for place in places if layout.contains(place) and terrain.is_clear(place)]
