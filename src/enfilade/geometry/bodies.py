"""A fighter as geometry sees one: a place and a silhouette."""

from typing import Literal, NamedTuple

from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Elevation, Length

Posture = Literal["standing", "kneeling", "prone"]

HEIGHTS: dict[Posture, float] = {"standing": 1.8, "kneeling": 1.2, "prone": 0.4}
WIDTH = 0.5
"""Of the silhouette, in metres, for each cell of a fighter's size."""
EYES_BELOW_TOP = 0.05
LEAN = 0.3


class Body(NamedTuple):
    at: Point
    posture: Posture = "standing"
    elevation: Length = Elevation.parse(0)
    base: Length = Length.parse(0.5)
    """The diameter from which `measure = "edges"` counts."""
    size: int = 1
    """Cells a side: a square whose top left cell is `at`, or a hexagon round `at`."""
