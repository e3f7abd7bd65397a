"""A map as another tool drew it, before it becomes an encounter."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from enfilade.core.errors import InputError
from enfilade.geometry.layout import Box, Point

T = TypeVar("T")
Number = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
Positive = Annotated[float, msgspec.Meta(ge=1e-3, le=1e9)]


@dataclass(frozen=True, slots=True)
class Segment:
    """A wall or door. `caveats` says what had to be approximated."""

    start: Point
    end: Point
    kind: Literal["wall", "door", "window", "object edge"] = "wall"
    material: str | None = None
    door: Literal["open", "closed"] | None = None
    caveats: tuple[str, ...] = ()


@dataclass(frozen=True)
class Token:
    """A figure on the map. `size` and `elevation` are in cells."""

    name: str
    side: str
    centre: Point
    size: int
    elevation: float
    hidden: bool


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


def checked(document: Any, shape: type[T], source: str, format_name: str) -> T:
    """The parts of another tool's document that `shape` names. Numbers may come as text."""
    try:
        return msgspec.convert(document, shape, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem = str(error).replace("`$.", "`").replace("`float", "`number")
        raise InputError(f"{source}: this is not a whole {format_name}: {problem}") from None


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
