"""Giving counted fighters a place each."""

import heapq
import math
from collections.abc import Iterable, Iterator

from enfilade.geometry.bodies import Body
from enfilade.geometry.layout import Point
from enfilade.geometry.terrain import Terrain

_SPACING = 1.0
"""Metres between neighbours where there is no grid."""
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Spreader:
    """Finds free places, and keeps track of who stands where so far."""

    def __init__(self, terrain: Terrain, bodies: Iterable[Body]) -> None:
        self._terrain, self._layout = terrain, terrain.layout
        self._standing = [(self._middle(body), self._pitch(body), body) for body in bodies]

    def places_for(self, body: Body) -> Iterator[Point]:
        """The free places round a body's own, nearest first. Each is taken as it is given."""
        pitch = self._pitch(body)
        for place in self._round(body):
            there = body._replace(at=place)
            middle = self._middle(there)
            if not any(
                math.dist(middle, spot) < 2 * self._layout.scale * (pitch + room)
                and self._terrain.overlap(there, other)
                for spot, room, other in self._standing
            ):
                self._standing.append((middle, pitch, there))
                yield place

    def _round(self, body: Body) -> Iterator[Point]:
        """Flood outwards, over no wall. Places in a straight line come before any round a bend."""
        terrain, pitch, origin = self._terrain, self._pitch(body), self._middle(body)
        moves = (*_SIDES, (1, -1), (-1, 1)) if self._layout.grid == "hex" else _SIDES
        seen, queue = {body.at}, [(False, 0.0, 0, body.at)]
        while queue:
            *_, here = heapq.heappop(queue)
            yield here
            for dx, dy in moves:
                place = round(here[0] + dx * pitch, 6), round(here[1] + dy * pitch, 6)
                if place in seen or not self._layout.contains(place):
                    continue
                if not terrain.wall_between(here, place, body.size):
                    seen.add(place)
                    bend = terrain.wall_between(body.at, place, body.size)
                    gap = round(math.dist(origin, self._middle(body._replace(at=place))), 6)
                    heapq.heappush(queue, (bend, gap, len(seen), place))

    def _pitch(self, body: Body) -> float:
        """The step from one place to the next, in the map's own units."""
        if self._layout.grid == "none":
            return max(_SPACING, float(body.base))
        return 2 * body.size - 1 if self._layout.grid == "hex" else body.size

    def _middle(self, body: Body) -> Point:
        return self._layout.place_to_metres(body.at, body.size)
