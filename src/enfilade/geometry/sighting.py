"""Turns the ray tests' numbers into `Sight`s."""

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import get_args

from enfilade.geometry import rays
from enfilade.geometry.bodies import EYES_BELOW_TOP, HEIGHTS, WIDTH, Body
from enfilade.geometry.layout import Visibility
from enfilade.geometry.materials import material_key
from enfilade.geometry.shapes import Shape
from enfilade.geometry.sight import Crossing, RayPaths, Sight, Spot
from enfilade.geometry.walls import Look, WallIndex

_VISIBILITIES: tuple[Visibility, ...] = get_args(Visibility)
Figure = tuple[float, float, float, float, float]
"""x, y, elevation, height and width, in metres."""


class Sighting:
    """Sight among one set of standing walls, and smoke and dark zones."""

    def __init__(self, index: WallIndex, kinds: "array[int]", murk: Sequence[Shape]) -> None:
        self._index, self._kinds, self._murk = index, kinds, murk
        self._figure = lru_cache(1 << 10)(self._figure_of)

    def sights(self, pairs: Iterable[tuple[Body, Body]]) -> list[Sight]:
        figure, every = self._figure, rays.ALL_RAYS
        rows = [figure(a) + figure(b) for a, b in pairs]
        found: Sequence[int] = [0] * len(rows)
        if self._index.segments:
            numbers = array("d")
            for row in rows:
                numbers.extend(row)
            found = self._index.look(self._kinds, numbers)
        visibility = self._index.layout.visibility
        return [
            Sight(
                masks & every,
                masks >> 16 & ~masks >> 32 & every,
                masks >> 32,
                self._visibility(row) if self._murk else visibility,
                partial(self._trace, row),
            )
            for row, masks in zip(rows, found, strict=True)
        ]

    def _figure_of(self, body: Body) -> Figure:
        layout = self._index.layout
        x, y = layout.place_to_metres(body.at, body.size)
        return x, y, float(body.elevation), HEIGHTS[body.posture], WIDTH * body.size

    def _visibility(self, row: tuple[float, ...]) -> Visibility:
        start, end = sorted(((row[0], row[1]), (row[5], row[6])))
        steps = _VISIBILITIES.index(self._index.layout.visibility)
        steps += sum(bool(shape.spans(start, end)) for shape in self._murk)
        return _VISIBILITIES[min(steps, len(_VISIBILITIES) - 1)]

    def _trace(self, row: tuple[float, ...]) -> RayPaths:
        look = self._index.look_closely(self._kinds, array("d", row))
        ends, met = _ends(row, look), look.met
        if look.masks & rays.ALL_RAYS == rays.ALL_RAYS:
            back = self._index.look_closely(self._kinds, array("d", row[5:] + row[:5]))
            if (ray := rays.clearest_ray(back.masks)) >= 0:
                granted = 1 << rays.GRANTED_RAY
                eyes, spot = _ends(row[5:] + row[:5], back)[ray]
                ends[rays.GRANTED_RAY] = spot, eyes
                met = {wall: mask & ~granted for wall, mask in met.items()}
                for wall, mask in back.met.items():
                    met[wall] = met.get(wall, 0) | granted * (mask >> ray & 1)
        crossings = (self._crossing(wall, mask) for wall, mask in met.items() if mask)
        return RayPaths(tuple(ends), tuple(crossings))

    def _crossing(self, index: int, mask: int) -> Crossing:
        wall = self._index.layout.walls[index]
        material = self._index.layout.material_of(wall)
        covers = material.sight == "blocked" or material.shots != "pass"
        return Crossing(index, material_key(wall.material), wall.door is not None, covers, mask)


def _ends(row: tuple[float, ...], look: Look) -> list[tuple[Spot, Spot]]:
    ax, ay, a_feet, a_height, _, bx, by, b_feet, b_height, _ = row
    length = math.hypot(bx - ax, by - ay) or 1.0
    right_x, right_y = (ay - by) / length, (bx - ax) / length
    eyes = ax + right_x * look.eye, ay + right_y * look.eye, a_feet + a_height - EYES_BELOW_TOP
    return [
        (
            eyes,
            (bx + right_x * offset, by + right_y * offset, b_feet + b_height * (level + 0.5) / 4),
        )
        for level in range(4)
        for offset in look.columns
    ]
