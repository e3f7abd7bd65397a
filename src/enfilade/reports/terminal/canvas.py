"""A rectangle of the plane, drawn in characters."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from enfilade.geometry.layout import Box, Point
from enfilade.geometry.shapes import Shape

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
# Indexed by the sum of the directions in which a wall goes on
_CORNERS = {"━┃": " ┃┃┃━┛┓┫━┗┏┣━┻┳╋", "─│": " │││─┘┐┤─└┌├─┴┬┼"}
_STRAIGHT = 3
"""A line this many times longer one way than the other is drawn along that way."""


class Glyph(NamedTuple):
    characters: str
    style: str = ""


class Canvas:
    def __init__(self, box: Box, column_metres: float, row_metres: float) -> None:
        self.box, self.column_metres, self.row_metres = box, column_metres, row_metres
        last_column, last_row = self.locate(box[2:])
        self.columns, self.rows = last_column + 1, last_row + 1
        self._glyphs: dict[tuple[int, int], Glyph] = {}
        self._arms: dict[tuple[int, int], int] = {}
        self._pinned: set[tuple[int, int]] = set()

    def locate(self, spot: Point) -> tuple[int, int]:
        """The column and row of a spot."""
        x, y = spot[0] - self.box[0], spot[1] - self.box[1]
        return math.floor(x / self.column_metres + 0.499), math.floor(y / self.row_metres + 0.499)

    def spots(self, box: Box) -> Iterator[Point]:
        """The middle of each character within a box."""
        (left, top), (right, bottom) = self.locate(box[:2]), self.locate(box[2:])
        for row in range(max(top, 0), min(bottom + 1, self.rows)):
            for column in range(max(left, 0), min(right + 1, self.columns)):
                yield self.box[0] + column * self.column_metres, self.box[1] + row * self.row_metres

    def put(self, spot: Point, glyph: Glyph) -> None:
        self._glyphs[self.locate(spot)] = glyph

    def fill(self, shape: Shape, glyph: Glyph) -> None:
        for spot in filter(shape.holds, self.spots(shape.box)):
            self.put(spot, glyph)

    def pin(self, spot: Point, glyph: Glyph) -> None:
        """Put a glyph at a spot, or beside it if another is pinned there."""
        column, row = self.locate(spot)
        width = len(glyph.characters)
        column = min(column, self.columns - width)
        for i, j in sorted(
            ((i, j) for i in range(-4, 5) for j in range(-2, 3)),
            key=lambda shift: (abs(shift[0]) + 2.5 * abs(shift[1]), -shift[0]),
        ):
            wanted = [(column + i + n, row + j) for n in range(width)]
            if all(self._shows(*at) and at not in self._pinned for at in wanted):
                self._pinned.update(wanted)
                for at, character in zip(wanted, glyph.characters, strict=True):
                    self._glyphs[at] = Glyph(character, glyph.style)
                return

    def line(self, start: Point, end: Point, along: str, down: str, style: str) -> None:
        (x1, y1), (x2, y2) = sorted((self.locate(start), self.locate(end)))
        wide, tall = abs(end[0] - start[0]), abs(end[1] - start[1])
        character, arms = (along, (_RIGHT, _LEFT)) if wide >= tall else (down, (_DOWN, _UP))
        if y2 < y1 and wide < tall:
            arms = arms[::-1]
        if along + down in _CORNERS and max(wide, tall) < _STRAIGHT * min(wide, tall):
            falling = (end[0] - start[0]) * (end[1] - start[1]) > 0
            character, arms = "╲" if falling else "╱", (0, 0)
        steps = max(x2 - x1, abs(y2 - y1))
        for step in self._steps_shown(x1, x2, y1, y2):
            share = step / steps if steps else 0
            at = round(x1 + (x2 - x1) * share), round(y1 + (y2 - y1) * share)
            # Where walls meet, the one that turns a corner neatly keeps the character.
            meets = step in (0, steps) and steps > 1 and at in self._glyphs and at in self._arms
            if not meets or character in "━┃":
                self._glyphs[at] = Glyph(character, style)
            self._arms[at] = self._arms.get(at, 0) | arms[0] * (step < steps) | arms[1] * (step > 0)

    def join_corners(self) -> None:
        for at, arms in self._arms.items():
            character, style = self._glyphs[at]
            for straights, corners in _CORNERS.items():
                if arms and character in straights:
                    self._glyphs[at] = Glyph(corners[arms], style)

    def lines(self) -> Iterator[Text]:
        blank = Glyph(" ")
        for row in range(self.rows):
            glyphs = (self._glyphs.get((column, row), blank) for column in range(self.columns))
            yield Text.assemble(*glyphs)

    def _shows(self, column: int, row: int) -> bool:
        return 0 <= column < self.columns and 0 <= row < self.rows

    def _steps_shown(self, x1: int, x2: int, y1: int, y2: int) -> range:
        """Those steps of a line that can fall on the canvas, however far it runs off it."""
        first, last, size = (
            (x1, x2, self.columns) if x2 - x1 >= abs(y2 - y1) else (y1, y2, self.rows)
        )
        behind = -first if last >= first else first - size + 1
        return range(max(behind, 0), min(abs(last - first) + 1, behind + size))
