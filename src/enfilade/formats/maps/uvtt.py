"""Reading Universal VTT files (.dd2vtt, .uvtt, .df2vtt)."""

import binascii
import math
import re
from itertools import pairwise
from typing import Annotated, Any

import msgspec

from enfilade.formats.maps.drawn import DARKNESS, DrawnMap, Number, Positive, Segment, checked
from enfilade.geometry.layout import Point

FORMAT = "Universal VTT map"
# An outline whose ends are this close, in cells, was meant to be closed.
_SLIGHT_GAP = 0.25
_IMAGE_KEY = re.compile(rb'"image"\s*:\s*"')
_DATA_PREFIX = re.compile(rb"data:[^,]{0,100},")
_LONG_IMAGE = 100_000
_FULL_HEIGHT = "walls, taken as full-height concrete (the format has no heights or materials)"


class _Point(msgspec.Struct):
    x: Number
    y: Number


class _Size(msgspec.Struct):
    x: Positive
    y: Positive


class _Resolution(msgspec.Struct):
    map_size: _Size
    map_origin: _Point | None = None


class _Portal(msgspec.Struct):
    bounds: Annotated[list[_Point], msgspec.Meta(min_length=2)]
    closed: bool | None = None


class _File(msgspec.Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[Any] | None = None
    environment: Any = None
    image: str | None = None


def is_uvtt(document: dict[str, Any]) -> bool:
    return "line_of_sight" in document or isinstance(document.get("resolution"), dict)


def split_picture(data: bytes) -> tuple[bytes, memoryview | None]:
    """The JSON without its embedded picture, and the picture's base64.

    The picture is nearly all of a large file. Parsing it as text would hold it five times over.
    """
    for key in _IMAGE_KEY.finditer(data):
        start, end = key.end(), data.find(b'"', key.end())
        if end - start > _LONG_IMAGE:
            # Some writers escape each "/", which decoding skips. Other escapes need the parser.
            if data.count(b"\\", start, end) != data.count(b"\\/", start, end):
                break
            return data[:start] + data[end:], memoryview(data)[start:end]
    return data, None


def decode_picture(encoded: memoryview | bytes) -> bytes:
    """The bytes that base64 stands for; none if it is broken."""
    prefix = _DATA_PREFIX.match(encoded)
    try:
        return binascii.a2b_base64(encoded[prefix.end() if prefix else 0 :])
    except binascii.Error:
        return b""


def read_uvtt(document: dict[str, Any], source: str) -> tuple[DrawnMap, bytes]:
    """The map, and the base64 of a picture that is still in the document."""
    file = checked(document, _File, source, FORMAT)
    origin, size = file.resolution.map_origin or _Point(0, 0), file.resolution.map_size

    def placed(line: list[_Point]) -> list[Point]:
        return [(point.x - origin.x, point.y - origin.y) for point in line]

    drawn = DrawnMap(FORMAT, picture_box=(0, 0, size.x, size.y), cropped=True)
    for line in file.line_of_sight or ():
        drawn.segments += (
            Segment(*ends, caveats=(_FULL_HEIGHT,)) for ends in pairwise(placed(line))
        )
    for line in file.objects_line_of_sight or ():
        drawn.segments += _object_edges(placed(line))
    drawn.segments += (_portal(placed(each.bounds), each.closed) for each in file.portals or ())
    drawn.left_out["lights"] = len(file.lights or ())
    light = file.environment.get("ambient_light") if isinstance(file.environment, dict) else None
    if light and not str(light).lower().endswith("ffffff"):
        drawn.notes.append(DARKNESS)
    return drawn, (file.image or "").encode("ascii", "ignore")


def _object_edges(outline: list[Point]) -> list[Segment]:
    if len(outline) > 2 and 0 < math.dist(outline[0], outline[-1]) <= _SLIGHT_GAP:
        outline.append(outline[0])
    caveat = "edges of pillars and furniture, taken as full-height wood"
    return [Segment(a, b, "object edge", "wood", caveats=(caveat,)) for a, b in pairwise(outline)]


def _portal(bounds: list[Point], closed: bool | None) -> Segment:
    if closed is False:
        caveat = "portals that let light through, taken as glass (they may be open doors)"
        return Segment(bounds[0], bounds[-1], "window", "glass", caveats=(caveat,))
    return Segment(bounds[0], bounds[-1], "door", "wood", door="closed")
