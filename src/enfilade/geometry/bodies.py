"""A fighter as geometry sees one: a place and a silhouette."""

from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Elevation, Length

Posture = Literal["standing", "kneeling", "prone"]

HEIGHTS: dict[Posture, float] = {"standing": 1.8, "kneeling": 1.2, "prone": 0.4}
WIDTH = 0.5
"""Of the silhouette, in metres, for each cell of a fighter's size."""
EYES_BELOW_TOP = 0.05
LEAN = 0.3
BURST = 1.0
"""Metres above the ground at which the centre of an area lies, and a throw ends."""
GROUND = Elevation.parse(0)
_NO_BASE = Length.parse(0)


class Body(Struct, frozen=True, cache_hash=True, gc=False):
    at: Point
    posture: Posture = "standing"
    elevation: Length = GROUND
    base: Length = Length.parse(0.5)
    """The diameter from which `measure = "edges"` counts."""
    size: int = 1
    """Cells a side: a square whose top left cell is `at`, or a hexagon round `at`."""

    def moved(self, at: Point) -> "Body":
        return shared_body(at, self.posture, self.elevation, self.base, self.size)

    def _replace(self, **fields: Any) -> "Body":
        return replace(self, **fields)


shared_body = lru_cache(maxsize=1 << 15)(Body)
"""Equal bodies as one object, which is hashed once and compared by identity."""


def centre_of(at: Point, elevation: Length = GROUND) -> Body:
    """The centre of an area, to measure from."""
    return shared_body(at, "standing", elevation, _NO_BASE, 1)
