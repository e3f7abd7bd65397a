"""Exact distances, and how each kind of grid measures them."""

import math
from fractions import Fraction
from functools import lru_cache

from enfilade.geometry.bodies import Body
from enfilade.geometry.layout import Layout, Point
from enfilade.geometry.lengths import Length, decimal, show

Exact = Fraction | int
_FLOATS_DECIDE = 1e-6


class Distance:
    """A distance that compares exactly with lengths, though it may be irrational.

    Its value is the hypotenuse of `rise` and of `√square − less` (or 0, if that is negative).
    """

    __slots__ = ("_less", "_rise", "_square", "cells", "exact", "metres")

    def __init__(
        self, square: Exact, less: Exact = 0, rise: Exact = 0, cells: Exact | None = None
    ) -> None:
        if less and square <= less * less:
            square, less = 0, 0
        elif less and (root := _rational_root(square)) is not None:
            square, less = (root - less) ** 2, 0
        if rise and not less:
            square, rise = square + rise * rise, 0
        self._square, self._less, self._rise = square, less, rise
        root = None if less else _rational_root(square)
        self.metres: float = (
            math.hypot(math.sqrt(square) - float(less), rise) if root is None else float(root)
        )
        self.exact = root
        """The metres as a fraction, if they are rational."""
        self.cells = cells
        """The count on a grid; rounded to 1/1000 where true diagonals make it irrational."""

    @classmethod
    def of(cls, metres: Exact, cells: Exact | None = None) -> "Distance":
        return cls(metres * metres, cells=cells)

    def steps(self, length: Exact) -> int:
        """How many of `length`, laid end to end, reach this far."""
        count = max(math.ceil(self.metres / float(length)) - 1, 0)
        while self > count * length:
            count += 1
        return count

    def _against(self, other: "Distance | Exact | float") -> float:
        """A number with the sign of self − other."""
        # `isinstance` with a Fraction's subclass is slow, by way of its abstract bases.
        gap = self.metres - (other.metres if type(other) in _KNOW_METRES else float(other))  # type: ignore[union-attr]
        if abs(gap) > _FLOATS_DECIDE:
            return gap
        if type(other) is Length and (exact := self.exact) is not None:  # usual on a grid
            return exact.numerator * other.denominator - other.numerator * exact.denominator
        if isinstance(other, Distance):
            if other._less and self._less:
                return gap
            if other._less:
                return -other._against_square(self._square)
            return 0 if other is self else self._against_square(other._square)
        if other < 0:
            return 1
        length = decimal(other) if isinstance(other, float) else other
        return self._against_square(length * length)

    def _against_square(self, square: Exact) -> int:
        if not self._less:
            return _sign(self._square - square)
        level = square - self._rise**2
        # √self._square against less + √level, squared twice.
        spare = self._square - self._less**2 - level
        if level < 0:
            return 1
        return -1 if spare < 0 else _sign(spare * spare - 4 * self._less**2 * level)

    def __lt__(self, other: "Distance | Exact | float") -> bool:
        return self._against(other) < 0

    def __le__(self, other: "Distance | Exact | float") -> bool:
        return self._against(other) <= 0

    def __gt__(self, other: "Distance | Exact | float") -> bool:
        return self._against(other) > 0

    def __ge__(self, other: "Distance | Exact | float") -> bool:
        return self._against(other) >= 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Distance | Fraction | int):
            return self._against(other) == 0
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self.metres)

    def __float__(self) -> float:
        return self.metres

    def __str__(self) -> str:
        return show(self.metres if self.exact is not None else round(self.metres, 2))

    def __repr__(self) -> str:
        return f"<Distance {self}>"


_KNOW_METRES = {Length, Distance}


def _sign(number: Exact) -> int:
    return (number > 0) - (number < 0)


def _rational_root(square: Exact) -> Fraction | None:
    top, bottom = math.isqrt(square.numerator), math.isqrt(square.denominator)
    if top * top == square.numerator and bottom * bottom == square.denominator:
        return Fraction(top, bottom)
    return None


def distance_between(layout: Layout, a: Body, b: Body) -> Distance:
    rise = 0 if a.elevation is b.elevation else abs(a.elevation - b.elevation)
    (ax, ay), (bx, by) = a.at, b.at
    if layout.grid == "none":
        bases = (a.base + b.base) / 2 if layout.measure == "edges" else 0
        return straight_distance(a.at, b.at, bases, rise)
    x, y = round(bx - ax), round(by - ay)
    if layout.grid == "hex":
        count = max(abs(x), abs(y), abs(x + y)) - (a.size - 1) - (b.size - 1)
        return _across_cells(layout.cell, "one", max(count, 0), 0, rise)
    x = max(x - (a.size - 1), -x - (b.size - 1), 0)
    y = max(y - (a.size - 1), -y - (b.size - 1), 0)
    return _across_cells(layout.cell, layout.diagonals, x, y, rise)


def straight_distance(a: Point, b: Point, less: Exact = 0, rise: Exact = 0) -> Distance:
    """Between two places with no grid."""
    (ax, ay), (bx, by) = a, b
    x1, y1, x2, y2 = round(ax * 100), round(ay * 100), round(bx * 100), round(by * 100)
    if x1 / 100 == ax and y1 / 100 == ay and x2 / 100 == bx and y2 / 100 == by:
        return _from_centimetres((x2 - x1) ** 2 + (y2 - y1) ** 2, less, rise)
    dx, dy = decimal(bx) - decimal(ax), decimal(by) - decimal(ay)
    return Distance(dx * dx + dy * dy, less, rise)


@lru_cache(maxsize=1 << 15)
def _from_centimetres(square: int, less: Exact, rise: Exact) -> Distance:
    return Distance(Fraction(square, 10_000) if square % 10_000 else square // 10_000, less, rise)


@lru_cache(maxsize=1 << 14)
def _across_cells(cell: Length, diagonals: str, x: int, y: int, rise: Exact) -> Distance:
    up = _whole(rise / cell)
    if diagonals == "true":
        square = x * x + y * y + up * up
        if bool(x) + bool(y) + bool(up) > 1:
            return Distance(square * cell * cell, cells=rounded_cells(math.sqrt(square)))
    along: Exact = max(x, y)
    if diagonals == "alternating":
        along += min(x, y) // 2
        return cells_long(cell, max(along, up) + min(along, up) // 2)
    return cells_long(cell, max(along, up))


@lru_cache(maxsize=1 << 12)
def cells_long(cell: Length, count: Exact) -> Distance:
    """Equal counts are one object, so that comparing cache keys stops at identity."""
    return Distance.of(count * cell, count)


def rounded_cells(count: float) -> Exact:
    return _whole(Fraction(round(count * 1000), 1000))


def _whole(number: Fraction) -> Exact:
    return number.numerator if number.denominator == 1 else number
