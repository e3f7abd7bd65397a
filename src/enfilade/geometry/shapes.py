"""Zones on the plane: what lies inside them, and how much of a line does."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from enfilade.geometry.layout import Box, Layout, Point, Zone

_GRAZE = 1e-7
_CIRCLE_CORNERS = 12
Span = tuple[float, float]
"""A stretch of a line, as shares of the way from its start to its end."""


class Circle:
    def __init__(self, centre: Point, radius: float) -> None:
        self.centre, self.radius = centre, radius
        x, y = centre
        self.box: Box = (x - radius, y - radius, x + radius, y + radius)

    def holds(self, point: Point) -> bool:
        return math.dist(point, self.centre) <= self.radius + _GRAZE

    def spans(self, start: Point, end: Point) -> list[Span]:
        """The stretches of a line that lie inside; a tangent has none."""
        length = math.dist(start, end)
        if not length:
            return [(0.0, 1.0)] if self.holds(start) else []
        dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        x, y = self.centre[0] - start[0], self.centre[1] - start[1]
        along, aside = x * dx + y * dy, abs(x * dy - y * dx)
        if aside >= self.radius - _GRAZE:
            return []
        half = math.sqrt(self.radius**2 - aside**2)
        enter, leave = max(along - half, 0), min(along + half, length)
        return [(enter / length, leave / length)] if leave - enter > _GRAZE else []

    def ways_round(self, margin: float) -> list[Point]:
        """Points just outside, which a walker can string together to keep out."""
        reach = self.radius / math.cos(math.pi / _CIRCLE_CORNERS) + margin
        angles = (math.tau * corner / _CIRCLE_CORNERS for corner in range(_CIRCLE_CORNERS))
        x, y = self.centre
        return [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]


class Polygon:
    def __init__(self, corners: Sequence[Point]) -> None:
        self.corners = corners
        self.box = box_round(corners)
        self._edges = list(pairwise([*corners, corners[0]]))

    def holds(self, point: Point) -> bool:
        x, y = point
        inside = False
        for (ax, ay), (bx, by) in self._edges:
            if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
                inside = not inside
        return inside

    def spans(self, start: Point, end: Point) -> list[Span]:
        """The stretches of a line that lie inside."""
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        left, top, right, bottom = self.box
        if max(x, end[0]) < left or min(x, end[0]) > right:
            return []
        if max(y, end[1]) < top or min(y, end[1]) > bottom:
            return []
        cuts = [0.0, 1.0]
        for (ax, ay), (bx, by) in self._edges:
            a, b = dx * (ay - y) - dy * (ax - x), dx * (by - y) - dy * (bx - x)
            if a != b and a * b <= 0:
                share = a / (a - b)
                along = (ax + share * (bx - ax) - x) * dx + (ay + share * (by - ay) - y) * dy
                cuts.append(min(max(along / (dx * dx + dy * dy), 0.0), 1.0))
        return [
            (enter, leave)
            for enter, leave in pairwise(sorted(cuts))
            if leave - enter > _GRAZE and self.holds(between(start, end, (enter + leave) / 2))
        ]

    def ways_round(self, margin: float) -> list[Point]:
        """Points just outside, which a walker can string together to keep out."""
        steps = (-margin, margin)
        near = ((x + i, y + j) for x, y in self.corners for i in steps for j in steps)
        return [point for point in near if not self.holds(point)]


Shape = Circle | Polygon


def shape_of(layout: Layout, zone: Zone) -> Shape:
    if zone.centre is not None and zone.radius is not None:
        return Circle(layout.point_to_metres(zone.centre), float(zone.radius))
    return Polygon([layout.point_to_metres(point) for point in zone.points])


def share_inside(shapes: Iterable[Shape], start: Point, end: Point) -> float:
    """How much of a line lies in any of the shapes, counting overlaps once."""
    total = reached = 0.0
    for enter, leave in sorted(span for shape in shapes for span in shape.spans(start, end)):
        total += max(leave - max(enter, reached), 0)
        reached = max(reached, leave)
    return total


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def either_side(start: Point, end: Point, gap: float) -> tuple[Point, Point]:
    """The two points this far from the middle of a line, square to it."""
    (x, y), share = between(start, end, 0.5), gap / math.dist(start, end)
    dx, dy = share * (end[1] - start[1]), share * (start[0] - end[0])
    return (x - dx, y - dy), (x + dx, y + dy)


def nearest_on(start: Point, end: Point, point: Point) -> Point:
    """The point of a line that is nearest to another."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    if along <= 0:
        return start
    square = dx * dx + dy * dy
    return end if along >= square else between(start, end, along / square)


def box_round(points: Iterable[Point], margin: float = 0.0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def gap_between(one: tuple[Point, Point], other: tuple[Point, Point]) -> float:
    """The least distance between two lines; 0 where they cross."""
    if _straddles(one, other) and _straddles(other, one):
        return 0.0
    pairs = [(line, end) for line, ends in ((one, other), (other, one)) for end in ends]
    return min(math.dist(end, nearest_on(*line, end)) for line, end in pairs)


def _straddles(line: tuple[Point, Point], ends: tuple[Point, Point]) -> bool:
    (x, y), (x2, y2) = line
    first, second = ((x2 - x) * (end[1] - y) - (y2 - y) * (end[0] - x) for end in ends)
    return first * second < 0
