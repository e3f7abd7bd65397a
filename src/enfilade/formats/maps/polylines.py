"""Chaining segments that share ends."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from enfilade.geometry.layout import Point


def chained(segments: Iterable[tuple[Point, Point]]) -> list[list[Point]]:
    """The fewest polylines that hold each segment once.

    A line must end wherever an odd number of segments meet. With those points tied to one more,
    None, everything is a round trip (Hierholzer), to be cut where it passes through None.
    """
    ways: dict[Point | None, list[tuple[int, Point | None]]] = {None: []}

    def link(number: int, one: Point | None, other: Point | None) -> None:
        ways.setdefault(one, []).append((number, other))
        ways.setdefault(other, []).append((number, one))

    for number, (start, end) in enumerate(segments):
        link(number, start, end)
    odd = [point for point, leaving in ways.items() if len(leaving) % 2]
    for number, point in enumerate(odd, start=1):
        link(-number, None, point)
    used: set[int] = set()

    def round_trip(first: Point | None) -> Iterator[Point | None]:
        trail = [first]
        while trail:
            if not ways[trail[-1]]:
                yield trail.pop()
                continue
            number, onward = ways[trail[-1]].pop()
            if number not in used:
                used.add(number)
                trail.append(onward)

    runs = (run for first in ways for _, run in groupby(round_trip(first), bool))
    lines = ([point for point in run if point] for run in runs)
    return [line for line in lines if len(line) > 1]
