"""Writing a map as Universal VTT, in the shape that other tools' importers accept."""

import base64
import io
import math
from collections import Counter
from typing import Any

import msgspec

from enfilade.core.errors import InputError
from enfilade.formats.maps import pictures, uvtt
from enfilade.formats.maps.drawn import clip
from enfilade.formats.maps.polylines import chained
from enfilade.formats.summary import Summary, counted, tally
from enfilade.geometry.layout import Box, Layout, Point, Wall

_BLANK_PIXELS_IN_A_CELL = 70
_MOST_PIXELS = 50_000_000
_BLANK = (235, 232, 224)
# A lower wall, in metres, does not hide one standing fighter from another.
_EYE_LEVEL = 1.7
_THINNED_BELOW = 0.3


def to_uvtt(
    layout: Layout, picture: bytes | None, places: list[Point], source: str
) -> tuple[bytes, Summary]:
    """The file's content and how it went. A map with no size is made to hold `places` too."""
    cell = float(layout.cell)
    left, top, columns, rows = _frame(layout, places, source)
    taken: Counter[str] = Counter()
    changed: Counter[str] = Counter()
    left_out = Counter({"zones": len(layout.zones), "fighters": len(places)})
    lines: list[tuple[Point, Point]] = []
    portals = []

    def in_cells(metres: Point) -> Point:
        return metres[0] / cell - left, metres[1] / cell - top

    for wall in layout.walls:
        start, end = (in_cells(layout.point_to_metres(each)) for each in (wall.start, wall.end))
        ends = clip(start, end, (0, 0, columns, rows))
        if ends is None:
            left_out["walls outside the map"] += 1
            continue
        if wall.bottom is not None and wall.bottom >= _EYE_LEVEL:
            left_out["walls above head height"] += 1
            continue
        changed["raised walls, which will reach the ground"] += bool(wall.bottom)
        kind = _kind(wall, layout, changed)
        taken[kind] += 1
        if kind == "wall":
            lines.append((_rounded(ends[0]), _rounded(ends[1])))
        else:
            portals.append(_portal(*ends, closed=kind == "door"))

    box = layout.image_box or (
        left * cell,
        top * cell,
        (left + columns) * cell,
        (top + rows) * cell,
    )
    try:
        png, pixels = _render(picture, (*in_cells(box[:2]), *in_cells(box[2:])), columns, rows)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": columns, "y": rows},
            "pixels_per_grid": pixels,
        },
        "line_of_sight": _polylines(lines),
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": base64.b64encode(png).decode(),
    }
    summary = Summary(
        format=uvtt.FORMAT,
        taken=[
            f"{columns} × {rows} squares at {pixels} pixels each",
            *(counted(count, kind) for kind, count in taken.items()),
            "the picture" if picture else "a blank picture",
        ],
        approximated=[
            *(["the hex grid, which becomes squares"] if layout.grid == "hex" else []),
            *tally(changed),
        ],
        left_out=[f"the scale (a square is {cell:g} m), materials and heights", *tally(left_out)],
    )
    return msgspec.json.encode(document), summary


def _frame(layout: Layout, places: list[Point], source: str) -> tuple[int, int, int, int]:
    """The left and top of the map, and its width and height, in whole cells."""
    cell = float(layout.cell)
    box = layout.bounds or layout.image_box
    if box is None:
        ends = (end for wall in layout.walls for end in (wall.start, wall.end))
        spots = [*map(layout.point_to_metres, ends), *map(layout.place_to_metres, places)]
        if not spots:
            raise InputError(f"{source}: there is no map to export: give it `size` or `walls`")
        xs, ys = zip(*spots, strict=True)
        # Starting from 0,0 where it can keeps the coordinates that the user knows.
        box = min(0, *xs), min(0, *ys), max(xs) + cell, max(ys) + cell
    left, top = (math.floor(edge / cell + 1e-6) for edge in box[:2])
    right, bottom = (math.ceil(edge / cell - 1e-6) for edge in box[2:])
    columns, rows = max(1, right - left), max(1, bottom - top)
    if columns * rows > _MOST_PIXELS // 100 or max(columns, rows) > 5000:
        raise InputError(
            f"{source}: {columns:,} × {rows:,} squares is too large a map to draw; "
            "give it a smaller `size` or a larger `cell`"
        )
    return left, top, columns, rows


def _kind(wall: Wall, layout: Layout, changed: Counter[str]) -> str:
    material = layout.material_of(wall)
    if wall.door:
        changed["open doors, written as closed ones"] += wall.door == "open"
        return "door"
    if material.sight == "passes":
        return "window"
    if wall.height is not None and wall.height < _EYE_LEVEL - 1e-9:
        changed["low walls, written as windows so that they can be seen over"] += 1
        return "window"
    changed["curtains and foliage, which will stop movement"] += material.walking == "passes"
    return "wall"


def _polylines(segments: list[tuple[Point, Point]]) -> list[list[dict[str, float]]]:
    """Foundry's importer adds a wall wherever two polylines meet, and thins short runs in one."""
    long = [ends for ends in segments if math.dist(*ends) >= _THINNED_BELOW]
    short = [list(ends) for ends in segments if 0 < math.dist(*ends) < _THINNED_BELOW]
    return [list(map(_point, line)) for line in chained(long) + short]


def _rounded(point: Point) -> Point:
    return round(point[0], 6) + 0.0, round(point[1], 6) + 0.0


def _point(point: Point) -> dict[str, float]:
    return dict(zip("xy", _rounded(point), strict=True))


def _portal(start: Point, end: Point, *, closed: bool) -> dict[str, Any]:
    return {
        "position": _point(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)),
        "bounds": [_point(start), _point(end)],
        "rotation": round(math.atan2(end[1] - start[1], end[0] - start[0]), 6),
        "closed": closed,
        "freestanding": False,
    }


def _render(picture: bytes | None, box: Box, columns: int, rows: int) -> tuple[bytes, int]:
    """A PNG of exactly the map, with the picture where `box` (in cells) puts it; and its scale."""
    from PIL import Image

    most = math.isqrt(_MOST_PIXELS // (columns * rows))
    if picture is None:
        pixels = min(most, _BLANK_PIXELS_IN_A_CELL)
        canvas = Image.new("P", (columns * pixels, rows * pixels), _BLANK)
    else:
        art = pictures.upright(picture)
        per_cell = art.width / (box[2] - box[0]), art.height / (box[3] - box[1])
        pixels = min(most, max(round(per_cell[0]), _BLANK_PIXELS_IN_A_CELL // 2))
        canvas = Image.new("RGB", (columns * pixels, rows * pixels), _BLANK)
        shown = max(box[0], 0), max(box[1], 0), min(box[2], columns), min(box[3], rows)
        left, top, right, bottom = (round(edge * pixels) for edge in shown)
        if right > left and bottom > top:
            x0, y0, x1, y1 = (
                min((edge - box[i % 2]) * per_cell[i % 2], art.size[i % 2])
                for i, edge in enumerate(shown)
            )
            part = art.resize((right - left, bottom - top), box=(x0, y0, x1, y1))
            canvas.paste(part, (left, top), part)
    png = io.BytesIO()
    canvas.save(png, "PNG", compress_level=3)
    return png.getvalue(), pixels
