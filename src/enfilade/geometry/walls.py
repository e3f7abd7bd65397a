"""A map's walls on the plane: joined, hashed by place, and ready for the ray tests."""

import math
import threading
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from enfilade.geometry import compiling, rays
from enfilade.geometry.bodies import EYES_BELOW_TOP, HEIGHTS, LEAN, Body
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Layout, Point, Wall
from enfilade.geometry.lengths import Length
from enfilade.geometry.shapes import box_round, nearest_on

JOIN = 0.01 + 1e-9
"""Metres within which a wall's end is joined to another wall."""
CLIMBABLE = Length.parse(1.2)
_MOST_JOINS = 8
_MOST_COMPARISONS = 100_000_000
_FEW = 16
Leg = tuple[Point, Point]
_SLACK = 1e-9
_ON_FOOT = (0.0, HEIGHTS["standing"])


class Segment(NamedTuple):
    start: Point
    end: Point
    wall: int


class Look(NamedTuple):
    """One look in detail. Offsets are in metres across the line, positive to the right."""

    masks: int
    eye: float
    columns: Sequence[float]
    met: dict[int, int]
    """The rays through each wall, nearest wall first."""
    shaded: list[int]
    """The rays through each body of the crowd."""


class WallIndex:
    """Holds every wall, doors included. Which of them stand is given with each question."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.lines = [
            (layout.point_to_metres(wall.start), layout.point_to_metres(wall.end))
            for wall in layout.walls
        ]
        self.segments = [
            Segment(min(line), max(line), wall)
            for wall, line in enumerate(self.lines)
            if line[0] != line[1]
        ]
        self.box = box_round(chain.from_iterable(self.lines)) if self.lines else None
        total = sum(math.dist(*line) for line in self.lines)
        self._side = max(1.5 * total / max(len(self.lines), 1), 1.0)
        self._squares: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._file_from(0)
        self._join_ends()
        self._kinds = [_kind(layout, wall, _ON_FOOT) for wall in layout.walls]
        self._has_tops = any(wall.height is not None for wall in layout.walls)
        self._has_bottoms = any(wall.bottom for wall in layout.walls)
        self._world = self._flatten()
        self._lock = threading.Lock()

    def span_of(self, walker: Body) -> rays.Span:
        """The heights of a walker's feet and head, as far as they matter among these walls."""
        feet = walker.elevation.metres
        return (
            max(feet, 0.0) if self._has_tops else _ON_FOOT[0],
            feet + HEIGHTS[walker.posture] if self._has_bottoms else _ON_FOOT[1],
        )

    def kinds(self, changes: Changes, walker: rays.Span = _ON_FOOT) -> "array[int]":
        """What each segment does after these changes; 0 where it is open or gone."""
        if walker == _ON_FOOT:
            kinds = list(self._kinds)
        else:
            kinds = [_kind(self.layout, wall, walker) for wall in self.layout.walls]
        for index, wall in enumerate(self.layout.walls):
            is_open = wall.door and (wall.door == "open") != (index in changes.toggled)
            if is_open or index in changes.removed:
                kinds[index] = 0
        return array("q", [kinds[segment.wall] for segment in self.segments])

    def look(self, kinds: "array[int]", pairs: "array[float]") -> Sequence[int]:
        """`rays.look_each` for pairs of bodies laid end to end."""
        count = len(pairs) // 10
        return compiling.run_each(rays.look_each, self._world, self._lock, kinds, pairs, count)

    def look_closely(self, kinds: "array[int]", bodies: "array[float]") -> Look:
        """From the first body to the second, among any others."""
        world, masks = self._world, array("q", [0])
        with self._lock:
            compiling.run(rays.look_each, world, kinds, bodies, masks, record=True)
            slots = [slot for slot in range(world.near.index(-1)) if world.met[slot]]
            met: dict[int, int] = {}
            for slot in sorted(slots, key=self._how_far) if len(slots) > 1 else slots:
                wall = self.segments[world.near[slot]].wall
                met[wall] = met.get(wall, 0) | world.met[slot]
            eye, columns = world.aim[4], world.aim[:4]
        crowd = range(10, len(bodies), 5)
        shaded = [rays.shade(world, bodies, 0, 5, other, eye, columns) for other in crowd]
        return Look(masks[0], eye, columns, met, shaded)

    def stops_throw(self, kinds: "array[int]", ends: Sequence[float]) -> bool:
        """`rays.throw_each` for one throw."""
        row = array("d", ends)
        return bool(compiling.run_each(rays.throw_each, self._world, self._lock, kinds, row, 1)[0])

    def walk(self, kinds: "array[int]", legs: Sequence[Leg]) -> Sequence[int]:
        """What stands in the way of each leg, as the flags in `rays`."""
        if not self.segments:
            return [0] * len(legs)
        rows = array("d", [number for start, end in legs for number in start + end])
        return compiling.run_each(rays.walk_each, self._world, self._lock, kinds, rows, len(legs))

    def _how_far(self, slot: int) -> float:
        u1, v1, u2, v2 = self._world.framed[4 * slot : 4 * slot + 4]
        return u1 + (u2 - u1) * min(max(v1 / (v1 - v2), 0), 1) if v1 != v2 else min(u1, u2)

    def _file_from(self, first: int) -> None:
        for number in range(first, len(self.segments)):
            start, end, _ = self.segments[number]
            for square in _squares_near(start, end, self._side):
                self._squares[square].append(number)

    def _join_ends(self) -> None:
        """Stretch each wall's end to the walls that it nearly meets.

        Nothing is moved, so the result does not depend on the order or direction of the walls.
        """
        ends: dict[Point, list[int]] = defaultdict(list)
        for start, end, wall in self.segments:
            ends[start].append(wall)
            ends[end].append(wall)
        side, count = self._side, len(self.segments)
        around = {end: self._squares[int(end[0] // side), int(end[1] // side)] for end in ends}
        if sum(map(len, around.values())) > _MOST_COMPARISONS:
            raise ValueError("thousands of the map's walls lie on top of each other: thin them out")
        boxes = [box_round(segment[:2], JOIN) for segment in self.segments]
        for end, walls in ends.items():
            x, y = end
            nearest = {
                nearest_on(self.segments[other].start, self.segments[other].end, end)
                for other in around[end]
                if (box := boxes[other])[0] <= x <= box[2] and box[1] <= y <= box[3]
            }
            gaps = sorted((math.dist(end, point), point) for point in nearest)
            joins = [point for gap, point in gaps if rays.TOUCH / 10 < gap <= JOIN][:_MOST_JOINS]
            self.segments += [Segment(end, point, wall) for point in joins for wall in walls]
        self._file_from(count)

    def _flatten(self) -> rays.World:
        count = len(self.segments)
        size = 1 if count <= _FEW else 1 << (2 * len(self._squares)).bit_length()
        buckets: list[list[int]] = [[] for _ in range(size)]
        for (column, row), members in self._squares.items():
            buckets[rays.bucket_of(column, row, size)] += members
        self._squares.clear()
        spans = [_span(wall) for wall in self.layout.walls]
        numbers = ((*start, *end, *spans[wall]) for start, end, wall in self.segments)
        room = bytes(8 * (count + 1))
        return rays.World(
            scale=array("d", (self._side, LEAN, EYES_BELOW_TOP)),
            segments=array("d", chain.from_iterable(numbers)),
            starts=array("q", accumulate(map(len, buckets), initial=0)),
            members=array("q", chain.from_iterable(buckets)),
            stamps=array("q", room),
            near=array("q", room),
            framed=array("d", room * 4),
            met=array("q", room),
            touches=array("q", room * 4),
            extents=array("d", room * 2),
            aim=array("d", [0] * 5),
        )


def _span(wall: Wall) -> rays.Span:
    """Nothing passes under a wall that stands on the ground, not even from a cellar."""
    top = math.inf if wall.height is None else float(wall.height)
    return float(wall.bottom or -math.inf), top


def _kind(layout: Layout, wall: Wall, walker: rays.Span) -> int:
    (bottom, top), (feet, head) = _span(wall), walker
    if not top:
        return 0
    material = layout.material_of(wall)
    solid = material.walking == "blocked"
    bars = solid and top > feet + _SLACK and bottom < head - _SLACK
    high = bars and top > feet + CLIMBABLE.metres + _SLACK
    return (
        rays.STANDS
        | rays.HIDES * (material.sight == "blocked")
        | rays.SLOWS * (material.shots != "pass")
        | rays.STOPS * (material.shots == "stopped")
        | rays.HARD * (solid or material.shots != "pass")
        | rays.BARS * bars
        | rays.HIGH * high
        | rays.SOLID * (high and not wall.door)
    )


def _squares_near(start: Point, end: Point, side: float) -> Iterator[tuple[int, int]]:
    """The squares that a segment comes within JOIN of."""
    (x1, y1), (x2, y2) = sorted((start, end))
    for column in range(int((x1 - JOIN) // side), int((x2 + JOIN) // side) + 1):
        enter, leave = y1, y2
        if x2 - x1 > JOIN:
            slope = (y2 - y1) / (x2 - x1)
            enter = y1 + slope * (max(column * side - JOIN, x1) - x1)
            leave = y1 + slope * (min((column + 1) * side + JOIN, x2) - x1)
        top, bottom = min(enter, leave) - JOIN, max(enter, leave) + JOIN
        for row in range(int(top // side), int(bottom // side) + 1):
            yield column, row
