"""The room that people take up."""

import math
from functools import lru_cache
from typing import NamedTuple

from enfilade.geometry.bodies import HEIGHTS, Body
from enfilade.geometry.layout import Layout, Point

_SLACK = 1e-9


class Crowd(NamedTuple):
    """Those whom a walker must reckon with. No one can stop where any of them stands."""

    foes: tuple[Body, ...] = ()
    """They cannot be passed through either."""
    others: tuple[Body, ...] = ()


NOBODY = Crowd()


def level(a: Body, b: Body) -> bool:
    """Whether the two would meet in one place, and not pass one above the other."""
    if a.elevation is b.elevation:
        return True
    rise = b.elevation.metres - a.elevation.metres
    return _SLACK - HEIGHTS[b.posture] < rise < HEIGHTS[a.posture] - _SLACK


def overlap(layout: Layout, a: Body, b: Body) -> bool:
    """Whether two bodies share a cell or, with no grid, any of their bases."""
    if layout.grid != "none":
        return a.at in cells_denied(layout.grid, a.size, b.at, b.size) and level(a, b)
    gap = math.dist(a.at, b.at)
    return (gap < (a.base.metres + b.base.metres) / 2 - _SLACK or not gap) and level(a, b)


@lru_cache(maxsize=1 << 12)
def cells_denied(grid: str, size: int, at: Point, their_size: int) -> frozenset[Point]:
    """The places at which a body of `size` would share a cell with one that stands `at`."""
    x, y = at
    if grid == "square":
        span = range(1 - size, their_size)
        return frozenset((x + i, y + j) for i in span for j in span)
    span = range(2 - size - their_size, size + their_size - 1)
    return frozenset((x + q, y + r) for q in span for r in span if q + r in span)
