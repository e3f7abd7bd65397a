"""A map as another tool drew it, before it becomes an encounter."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from enfilade.core.errors import InputError
from enfilade.geometry.layout import Box, Point

T = TypeVar("T")
Number = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
Positive = Annotated[float, msgspec.Meta(ge=1e-3, le=1e9)]
DARKNESS = "the dim light: all is in plain view until you set `visibility` or add `dark` zones"
_FURTHEST = 5000
"""Cells from the picture, past which a wall is a stray that no map grows to hold."""


@dataclass(frozen=True, slots=True)
class Segment:
    """A wall or door. Heights are in cells. `caveats` says what had to be approximated."""

    start: Point
    end: Point
    kind: Literal["wall", "door", "window", "object edge"] = "wall"
    material: str | None = None
    door: Literal["open", "closed"] | None = None
    caveats: tuple[str, ...] = ()
    bottom: float = 0.0
    top: float = math.inf


@dataclass(frozen=True)
class Token:
    """A figure on the map. `size` and `elevation` are in cells."""

    name: str
    side: str
    centre: Point
    size: int
    elevation: float
    hidden: bool
    caveats: tuple[str, ...] = ()


@dataclass
class DrawnMap:
    """Points are in cells, x right and y down, from a square's corner or a hex's centre."""

    format: str
    picture_box: Box
    name: str = ""
    grid: Literal["none", "square", "hex"] = "square"
    hex_tops: Literal["pointy", "flat"] = "pointy"
    cell: str = ""
    """The size of a cell as the file words it, if it does."""
    picture_path: str = ""
    segments: list[Segment] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    """What else was left out."""
    cropped: bool = False
    """Whether what lies outside the picture was cut off on purpose."""
    far_corner: Point | None = None
    """Where the map ends, if not with its picture."""

    def is_mostly_outside(self) -> bool:
        """Whether the picture misses most of the walls, or of the walls and tokens together."""
        box = self.picture_box
        real = (one for one in self.segments if one.start != one.end)
        walls = [clip(one.start, one.end, box) is None for one in real]
        tokens = [not _within(token.centre, box) for token in self.tokens]
        return any(2 * sum(lost) > len(lost) for lost in (walls, walls + tokens))

    def grown(self) -> "DrawnMap":
        """The map made large enough for its walls and tokens, with a cell to walk round them."""
        box = self.picture_box
        spots = [(end, 1.0) for one in self.segments for end in (one.start, one.end)]
        spots += [(token.centre, token.size + 0.5) for token in self.tokens]
        outside = [s for s in spots if not _within(s[0], box) and _within(s[0], box, _FURTHEST)]
        if not outside:
            return self
        # The origin moves by whole cells, and by pairs of lines of hexes, so that the grid stays.
        steps = [1.0, 1.0]
        if self.grid == "hex":
            steps[self.hex_tops == "pointy"] = math.sqrt(3)
        shift, corner = [], []
        for axis, step in enumerate(steps):
            least = min(spot[axis] - room for spot, room in outside)
            shift.append(max(0, math.ceil(-least / step)) * step)
            corner.append(max(box[axis + 2], *(spot[axis] + room for spot, room in outside)))

        def moved(point: Sequence[float]) -> Point:
            return point[0] + shift[0], point[1] + shift[1]

        return replace(
            self,
            picture_box=(*moved(box[:2]), *moved(box[2:])),
            far_corner=moved(corner),
            segments=[replace(s, start=moved(s.start), end=moved(s.end)) for s in self.segments],
            tokens=[replace(token, centre=moved(token.centre)) for token in self.tokens],
        )


def _within(point: Point, box: Box, slack: float = 1e-9) -> bool:
    return all(box[axis] - slack <= point[axis] <= box[axis + 2] + slack for axis in (0, 1))


def checked(document: Any, shape: type[T], source: str, format_name: str) -> T:
    """The parts of another tool's document that `shape` names.

    Numbers may come as text, and null stands for anything that may be left out.
    """
    with suppress(msgspec.ValidationError, UnicodeError):
        return msgspec.convert(document, shape, strict=False)
    try:
        return msgspec.convert(_without_nulls(document), shape, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem = str(error).replace("`$.", "`").replace("`float", "`number")
        raise InputError(f"{source}: this is not a whole {format_name}: {problem}") from None


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        return [_without_nulls(item) for item in value if item is not None]
    return value


def clip(start: Point, end: Point, box: Box) -> tuple[Point, Point] | None:
    """The part of a segment that lies in the box or along its edge (Liang–Barsky)."""
    enter, leave = 0.0, 1.0
    for axis in (0, 1):
        low, high, run = box[axis], box[axis + 2], end[axis] - start[axis]
        if run:
            first, last = sorted(((low - start[axis]) / run, (high - start[axis]) / run))
            enter, leave = max(enter, first), min(leave, last)
        elif not low - 1e-9 <= start[axis] <= high + 1e-9:
            return None
    if enter >= leave:
        return None

    def along(share: float) -> Point:
        return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])

    return along(enter), along(leave)
