"""Turns the ray tests' numbers into `Sight`s."""

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import get_args

from enfilade.geometry import rays
from enfilade.geometry.bodies import BURST, EYES_BELOW_TOP, HEIGHTS, LEAN, WIDTH, Body
from enfilade.geometry.layout import Point, Visibility
from enfilade.geometry.materials import material_key
from enfilade.geometry.shapes import Shape
from enfilade.geometry.sight import Crossing, Ends, RayPaths, Sight
from enfilade.geometry.walls import Look, WallIndex

_VISIBILITIES: tuple[Visibility, ...] = get_args(Visibility)
Figure = tuple[float, float, float, float, float]
"""x, y, elevation, height and width, in metres."""
Row = tuple[float, ...]
"""The figures of a shooter and a target, end to end."""
_HEAD_FIRST = (13, 14, 12, 15, 9, 10, 8, 11, 5, 6, 4, 7, 1, 2, 0, 3)


class Sighting:
    """Sight among one set of standing walls, and smoke and dark zones."""

    def __init__(self, index: WallIndex, kinds: "array[int]", murk: Sequence[Shape]) -> None:
        self._index, self._kinds, self._murk = index, kinds, murk
        self._figure = lru_cache(1 << 14)(self._figure_of)
        self._packed = lru_cache(1 << 14)(lambda body: array("d", self._figure(body)).tobytes())
        self._crossing = lru_cache(1 << 12)(self._crossing_of)
        self._tracer = self._trace  # bound once, for every sight to share

    def sight(self, a: Body, b: Body) -> Sight:
        return self._sight(self._figure(a) + self._figure(b))

    def sights(self, pairs: Iterable[tuple[Body, Body]]) -> list[Sight]:
        figure = self._figure
        rows = [figure(a) + figure(b) for a, b in pairs]
        visibility, murk, trace = self._index.layout.visibility, self._murk, self._tracer
        return [
            Sight(masks, self._visibility(row) if murk else visibility, trace, row)
            for row, masks in zip(rows, self._masks(rows), strict=True)
        ]

    def masks(self, pairs: Iterable[tuple[Body, Body]]) -> Sequence[int]:
        figure = self._figure
        return self._masks([figure(a) + figure(b) for a, b in pairs])

    def masks_both_ways(self, bodies: Sequence[Body], other: Body) -> Sequence[int]:
        """From each of some bodies to another, and then from that to each of them."""
        if not (bodies and self._index.segments):
            return [0] * 2 * len(bodies)
        between = self._packed(other)
        joined = between.join(map(self._packed, bodies))
        return self._index.look(self._kinds, array("d", joined + between * 2 + joined))

    def from_point(self, centre: Point, elevation: float, b: Body) -> Sight:
        """From a spot on the plane, which neither leans nor is granted a ray."""
        return self._sight((*centre, elevation, BURST + EYES_BELOW_TOP, 0, *self._figure(b)))

    def lane(self, a: Body, b: Body) -> tuple[float, float, float, float]:
        layout = self._index.layout
        (ax, ay, *_), (bx, by, _, _, width) = self._figure(a), self._figure(b)
        length = math.hypot(bx - ax, by - ay) or 1.0
        right_x, right_y = (ay - by) / length, (bx - ax) / length
        p, q, line = (
            x * right_x + y * right_y
            for x, y in (layout.point_to_metres((1, 0)), layout.point_to_metres((0, 1)), (ax, ay))
        )
        x, y = layout.place_to_point((0, 0))
        line, band = line - x * p - y * q, max(LEAN, width / 2) + WIDTH / 2
        return p, q, line - band, line + band

    def among(self, plain: Sight, a: Body, b: Body, crowd: Sequence[Body]) -> Sight:
        """`plain`, which is the sight from `a` to `b` among the walls, with people between."""
        row = self._figure(a) + self._figure(b)
        crowd = sorted(crowd, key=lambda one: math.dist(self._figure(one)[:2], row[:2]))
        figures = array("d", sum(map(self._figure, crowd), row))
        look = self._index.look_closely(self._kinds, figures)
        masks, kept = look.masks, None
        if plain.line and masks & rays.ALL_RAYS == rays.ALL_RAYS:
            # People shift about, so they never close a line that the walls leave open.
            open_rays = (ray for ray in _HEAD_FIRST if not plain.masks >> ray & 1)
            kept = min(open_rays, key=lambda ray: plain.masks >> ray & (1 << 16 | 1 << 32))
            masks = rays.grant(masks, plain.masks, kept) | plain.masks & rays.CROSSED
        # No one is in the way of a ray that a wall stops in any case.
        others = ~(masks >> 32 | (kept is not None) << rays.GRANTED_RAY)
        bodies = tuple(one for one, mask in zip(crowd, look.shaded, strict=True) if mask & others)
        if masks == plain.masks and not bodies and not look.eye:
            return plain

        def trace(row: Row) -> RayPaths:
            return self._paths(row, look, None if kept is None else plain.path_of(kept))

        return Sight(masks, plain.visibility, trace, row, bodies)

    def _masks(self, rows: Sequence[Row]) -> Sequence[int]:
        if not self._index.segments:
            return [0] * len(rows)
        return self._index.look(self._kinds, array("d", list(chain.from_iterable(rows))))

    def _sight(self, row: Row) -> Sight:
        index = self._index
        masks = index.look(self._kinds, array("d", row))[0] if index.segments else 0
        visibility = self._visibility(row) if self._murk else index.layout.visibility
        return Sight(masks, visibility, self._tracer, row)

    def _figure_of(self, body: Body) -> Figure:
        layout = self._index.layout
        x, y = layout.place_to_metres(body.at, body.size)
        return x, y, float(body.elevation), HEIGHTS[body.posture], WIDTH * body.size

    def _visibility(self, row: Row) -> Visibility:
        start, end = sorted(((row[0], row[1]), (row[5], row[6])))
        steps = _VISIBILITIES.index(self._index.layout.visibility)
        steps += sum(bool(shape.spans(start, end)) for shape in self._murk)
        return _VISIBILITIES[min(steps, len(_VISIBILITIES) - 1)]

    def _trace(self, row: Row) -> RayPaths:
        look, granted = self._index.look_closely(self._kinds, array("d", row)), None
        if look.masks & rays.ALL_RAYS == rays.ALL_RAYS and row[4]:
            back = self._index.look_closely(self._kinds, array("d", row[5:] + row[:5]))
            if (ray := rays.clearest_ray(back.masks)) >= 0:
                eyes, spot = _ends(row[5:] + row[:5], back)[ray]
                granted = (spot, eyes), [wall for wall, mask in back.met.items() if mask >> ray & 1]
        return self._paths(row, look, granted)

    def _paths(self, row: Row, look: Look, granted: tuple[Ends, list[int]] | None) -> RayPaths:
        met = look.met
        if granted:
            bit = 1 << rays.GRANTED_RAY
            met = {wall: mask & ~bit for wall, mask in met.items()}
            for wall in granted[1]:
                met[wall] = met.get(wall, 0) | bit
        crossings = [self._crossing(wall, mask) for wall, mask in met.items() if mask]
        return RayPaths(
            tuple(crossings), partial(_ends, row, look, granted[0] if granted else None)
        )

    def _crossing_of(self, index: int, mask: int) -> Crossing:
        wall = self._index.layout.walls[index]
        material = self._index.layout.material_of(wall)
        covers = material.sight == "blocked" or material.shots != "pass"
        return Crossing(index, material_key(wall.material), wall.door is not None, covers, mask)


def _ends(row: Row, look: Look, granted: Ends | None = None) -> list[Ends]:
    ax, ay, a_feet, a_height, _, bx, by, b_feet, b_height, _ = row
    length = math.hypot(bx - ax, by - ay) or 1.0
    right_x, right_y = (ay - by) / length, (bx - ax) / length
    eyes = ax + right_x * look.eye, ay + right_y * look.eye, a_feet + a_height - EYES_BELOW_TOP
    ends = [
        (
            eyes,
            (bx + right_x * offset, by + right_y * offset, b_feet + b_height * (level + 0.5) / 4),
        )
        for level in range(4)
        for offset in look.columns
    ]
    if granted:
        ends[rays.GRANTED_RAY] = granted
    return ends
