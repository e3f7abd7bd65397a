"""Where the picture and the grid lie on a Foundry scene's padded canvas."""

import math
from typing import Literal

from enfilade.formats.maps.foundry_scene import Scene
from enfilade.geometry.layout import Box, Point

_DEFAULT_PADDING = 0.25
_HEX_LINE = math.sqrt(3) / 2
_GRIDLESS, _SQUARE = 0, 1
_HEX_COLUMNS = (4, 5)
_EVEN_LINES_SHIFTED = (3, 5)


class Canvas:
    """Turns canvas pixels into cells, counted from the cell at the picture's top left corner."""

    def __init__(self, scene: Scene) -> None:
        grid = scene.whole_grid
        self.grid: Literal["none", "square", "hex"] = (
            "none" if grid.type == _GRIDLESS else "square" if grid.type == _SQUARE else "hex"
        )
        self.columns = grid.type in _HEX_COLUMNS
        legacy = self.grid == "hex" and scene.has_legacy_hexes
        # Pixels between neighbouring centres. A legacy size is from corner to corner.
        self.cell = grid.size * _HEX_LINE if legacy else grid.size

        share = _DEFAULT_PADDING if scene.padding is None else scene.padding
        wanted = share * scene.width, share * scene.height
        if self.grid == "hex" and not legacy:
            padding = self._hex_padding(wanted)
        else:
            padding = _round_up(wanted[0], grid.size), _round_up(wanted[1], grid.size)
        left, top = padding[0] - scene.shift[0], padding[1] - scene.shift[1]

        if self.grid == "hex":
            self._origin = self._first_hex((left, top), grid.type in _EVEN_LINES_SHIFTED)
        elif self.grid == "square":
            # The shift moves the picture, not the grid, so only whole cells of it move the origin.
            self._origin = (
                padding[0] - math.trunc(scene.shift[0] / self.cell) * self.cell,
                padding[1] - math.trunc(scene.shift[1] / self.cell) * self.cell,
            )
        else:
            self._origin = left, top
        self.picture_box: Box = (
            *self.to_cells(left, top),
            *self.to_cells(left + scene.width, top + scene.height),
        )

    def to_cells(self, x: float, y: float) -> Point:
        return (x - self._origin[0]) / self.cell, (y - self._origin[1]) / self.cell

    def token_centre(self, x: float, y: float, width: float, height: float) -> Point:
        """The middle of a token, from its top left corner in pixels and its size in cells."""
        if self.grid == "hex":
            along, across = self._turned((width, height))
            # Lines of hexes interlock: each after the first adds three quarters of its depth.
            depth = (0.75 * across + 0.25 if across > 1 else across) / _HEX_LINE
            width, height = self._turned((along, depth))
        left, top = self.to_cells(x, y)
        return left + width / 2, top + height / 2

    def _turned(self, pair: Point) -> Point:
        """Between (x, y) and (along a line of hexes, across the lines), either way."""
        return (pair[1], pair[0]) if self.columns else pair

    def _hex_padding(self, wanted: Point) -> Point:
        along, across = self._turned(wanted)
        step = self.cell * _HEX_LINE
        lines = math.ceil(across * (1 / step))
        return self._turned((_round_up(along, self.cell) + lines % 2 * self.cell / 2, lines * step))

    def _first_hex(self, corner: Point, even_lines_shifted: bool) -> Point:
        """The centre of the hex nearest the corner."""
        along, across = self._turned(corner)
        step, tip = self.cell * _HEX_LINE, self.cell / math.sqrt(3)
        line = math.floor((across - tip) / step + 0.75)
        shift = 0.5 if (line % 2 == 0) == even_lines_shifted else 0.0
        place = math.floor(along / self.cell - shift + 0.25)
        return self._turned(((place + shift) * self.cell, tip + line * step))


def _round_up(pixels: float, step: float) -> float:
    # Foundry multiplies by the reciprocal, which can round differently from dividing.
    return math.ceil(pixels * (1 / step)) * step
