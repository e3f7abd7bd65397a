"""Laying a drawn map's walls and tokens out in an encounter's own coordinates."""

import math
from collections import Counter
from typing import Any

from enfilade.core.errors import InputError
from enfilade.core.reading import limits, names
from enfilade.formats.maps.drawn import DrawnMap, Segment, Token, clip
from enfilade.geometry.layout import Box, Layout, Point
from enfilade.geometry.lengths import LONGEST, Length

_DECIMALS = 6
_LONGEST_NAME = 50


class Placing:
    """The `[map]` table and the fighters of a drawn map, and what became of each part."""

    def __init__(self, drawn: DrawnMap, cell: Length, source: str) -> None:
        self._drawn, self._cell, self._source = drawn, float(cell), source
        self.taken: Counter[str] = Counter()
        self.approximated: Counter[str] = Counter()
        self.left_out = drawn.left_out.copy()
        try:
            self.layout = Layout(drawn.grid, cell, hex_tops=drawn.hex_tops, size=self._size())
        except ValueError as error:
            raise InputError(f"{source}: the map is too large or too small: {error}") from None
        bounds, picture = self.layout.bounds or (0, 0, 0, 0), self._in_metres(drawn.picture_box)
        self._area: Box = (
            min(bounds[0], picture[0]),
            min(bounds[1], picture[1]),
            max(bounds[2], picture[2]),
            max(bounds[3], picture[3]),
        )

    def _size(self) -> Point:
        right, bottom = self._drawn.far_corner or self._drawn.picture_box[2:]
        if self._drawn.grid == "none":
            return round(right * self._cell, 3), round(bottom * self._cell, 3)
        if self._drawn.grid == "square":
            return math.ceil(right - 1e-6), math.ceil(bottom - 1e-6)
        line = math.sqrt(3) / 2
        if self._drawn.hex_tops == "pointy":
            return math.floor(right) + 1, math.floor(bottom / line) + 1
        return math.floor(right / line) + 1, math.floor(bottom) + 1

    def _in_metres(self, cells: tuple[float, ...]) -> Any:
        return tuple(number * self._cell for number in cells)

    def _point(self, metres: Point) -> list[float]:
        return _tidy(self.layout.metres_to_point(metres))

    def frame(self) -> dict[str, Any]:
        """The map's size and, where it does not simply fill that, its picture's place."""
        size = _tidy(self.layout.size or ())
        left, top, right, bottom = self._in_metres(self._drawn.picture_box)
        at = self._point((left, top))
        extent = _tidy(((right - left) / self.layout.scale, (bottom - top) / self.layout.scale))
        if self.layout.grid != "hex" and (at, extent) == ([0, 0], size):
            return {"size": size}
        return {"size": size, "image_at": at, "image_size": extent}

    def walls(self) -> list[dict[str, Any]]:
        walls = []
        for segment in self._drawn.segments:
            if wall := self._wall(segment):
                walls.append(wall)
                self.taken[segment.kind] += 1
                self.approximated.update(segment.caveats)
            if len(walls) > limits.WALLS:
                raise InputError(f"{self._source}: more than the limit of {limits.WALLS:,} walls")
        return walls

    def _wall(self, segment: Segment) -> dict[str, Any] | None:
        ends = clip(self._in_metres(segment.start), self._in_metres(segment.end), self._area)
        if ends is None:
            self.left_out[f"{segment.kind}s outside the picture"] += 1
            return None
        start, end = map(self._point, ends)
        if start == end:
            self.left_out["walls of no length"] += 1
            return None
        bottom, top = (
            min(metres, LONGEST) for metres in self._in_metres((segment.bottom, segment.top))
        )
        bottom, top = _tidy((bottom, top))
        if top <= bottom:
            self.left_out["walls of no height"] += 1
            return None
        wall: dict[str, Any] = {
            "from": start,
            "to": end,
            "material": segment.material,
            "door": segment.door,
        }
        wall |= {"bottom": bottom or None, "height": top if top < LONGEST else None}
        return {key: value for key, value in wall.items() if value is not None}

    def fighters(self) -> list[dict[str, Any]]:
        if len(self._drawn.tokens) > limits.FIGHTERS:
            raise InputError(
                f"{self._source}: {len(self._drawn.tokens):,} tokens; "
                f"the limit is {limits.FIGHTERS} fighters"
            )
        fighters = []
        used: set[str] = set()
        for token in self._drawn.tokens:
            fighter = self._fighter(token)
            if fighter is None:
                self.left_out["tokens outside the picture"] += 1
            else:
                fighters.append({"name": _unused_name(token.name, used), **fighter})
                self.taken["fighter"] += 1
                self.approximated["tokens, which have no weapons or stats yet"] += 1
                self.approximated.update(token.caveats)
        return fighters

    def _fighter(self, token: Token) -> dict[str, Any] | None:
        # On squares a large fighter's place is its top left cell.
        inset = (token.size - 1) / 2 if self.layout.grid == "square" else 0
        centre = token.centre[0] - inset, token.centre[1] - inset
        place = self.layout.metres_to_place(self._in_metres(centre))
        if not self.layout.contains(place):
            return None
        fighter: dict[str, Any] = {"side": token.side, "at": _tidy(place)}
        if token.size > 1:
            fighter["size"] = token.size
        if token.elevation:
            fighter["elevation"] = _tidy((token.elevation * self._cell,))[0]
        if token.hidden:
            fighter["status"] = {"hidden": True}
        return fighter


def _tidy(numbers: tuple[float, ...]) -> list[float]:
    rounded = (round(number, _DECIMALS) for number in numbers)
    return [int(number) if number % 1 == 0 else number for number in rounded]


def _unused_name(wanted: str, used: set[str]) -> str:
    name = stem = " ".join(names.printable(wanted).split())[:_LONGEST_NAME].strip() or "Token"
    count = 1
    while names.fold(name) in used:
        count += 1
        name = f"{stem} {count}"
    used.add(names.fold(name))
    return name
