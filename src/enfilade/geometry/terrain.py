"""The questions that can be asked of a map."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, partial

from enfilade.geometry.bodies import Body
from enfilade.geometry.changes import Changes
from enfilade.geometry.distance import Distance, distance_between
from enfilade.geometry.layout import Layout, Point
from enfilade.geometry.paths import Path
from enfilade.geometry.sight import Sight, Trace


class Terrain:
    """A map as it stands. So far it answers for open fields only."""

    def __init__(self, layout: Layout, changes: Changes | None = None) -> None:
        self.layout = layout
        self.changes = changes or Changes()
        self.zones = layout.zones + self.changes.zones
        self.open = not (layout.walls or self.zones)
        self.hides = bool(layout.walls)
        self.distance = lru_cache(1 << 16)(partial(distance_between, layout))
        self._clear = Sight(0, 0, 0, layout.visibility, lambda: Trace((), ()))

    def changed(self, changes: Changes) -> "Terrain":
        return self if changes == self.changes else Terrain(self.layout, changes)

    def check_place(self, place: Point) -> None:
        self.layout.check_place(place)

    def sight(self, a: Body, b: Body) -> Sight:
        return self._clear

    def sights(self, pairs: Iterable[tuple[Body, Body]]) -> list[Sight]:
        return [self.sight(a, b) for a, b in pairs]

    def line(self, a: Body, b: Body) -> bool:
        return self.sight(a, b).line

    def path(self, a: Body, to: Point, limit: Fraction | None = None) -> Path | None:
        cost: Distance = self.distance(Body(a.at), Body(to))
        if limit is not None and cost > limit:
            return None
        return Path((a.at, to), cost, False, False, self.layout)
