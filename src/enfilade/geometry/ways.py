"""Ways on foot for one body: by waypoints, round foes, and to places that are free."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise

from enfilade.geometry.bodies import Body
from enfilade.geometry.crowds import Crowd, cells_denied, level, overlap
from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Layout, Point
from enfilade.geometry.walking import Obstacle, Route, Walker

Search = Callable[..., Route | None]
"""`Walker.route`, remembered."""
_STEP_BACK = 0.1
"""Metres by which a walker with no grid looks back for a free place."""


class Ways:
    """The walls' own answer comes first, and is searched again only for the foes that it meets."""

    def __init__(
        self, layout: Layout, walker: Walker, search: Search, body: Body, crowd: Crowd
    ) -> None:
        self._layout, self._walker, self._search, self._body = layout, walker, search, body
        self._everyone = [one for one in crowd.foes + crowd.others if level(body, one)]
        self._foes = {
            obstacle: foe
            for foe in crowd.foes
            if level(body, foe) and (obstacle := walker.obstacle(body, foe))
        }

    def fits(self, place: Point) -> bool:
        return self._walker.fits(place)

    def is_free(self, place: Point) -> bool:
        """Whether the body can stop here. It can always stay where it is."""
        if not self._everyone or place == self._body.at:
            return True
        there = self._body.moved(place)
        return not any(overlap(self._layout, there, one) for one in self._everyone)

    def route(self, stops: Iterable[Point], limit: float, odd: bool) -> Route | None:
        """The cheapest way to each of the stops in turn."""
        routes = []
        for start, goal in pairwise([self._body.at, *stops]):
            if (route := self._round(self._foes, start, goal, limit)) is None:
                return None
            routes.append(route)
        return self._walker.join(routes, odd) if odd or len(routes) > 1 else routes[0]

    def toward(self, goal: Point, limit: float, odd: bool) -> Point:
        """As far as `limit` goes: round the foes if there is a way, else up to the first."""
        start, there = self._body.at, self._body.moved(goal)
        if (direct := self._search(self._walker, start, goal, math.inf, ())) is None:
            return start
        foes = [one for one, foe in self._foes.items() if not overlap(self._layout, there, foe)]
        route = (foes and self._round(foes, start, goal, math.inf)) or direct
        return self.cut(self._walker.join([route], odd) if odd else route, limit).places[-1]

    def cut(self, route: Route, limit: float) -> Route:
        """As much of a route as is within `limit`, meets no foe, and ends on a free place."""
        walker = self._walker
        limit = min([limit, *(walker.clear_for(route, foe) for foe in self._foes)])
        part = walker.cut(route, limit)
        while not self.is_free(part.places[-1]):
            step = _STEP_BACK if self._layout.grid == "none" else self._layout.scale / 2
            limit = min(limit, part.spent[-1]) - step
            part = walker.cut(route, limit)
        return part

    def foes_among(self, limit: float) -> tuple[Obstacle, ...]:
        """The foes whom a walk of this length could meet."""
        return tuple(one for one, foe in self._foes.items() if self._could_meet(foe, limit))

    def free(self, places: dict[Point, Distance], limit: float) -> dict[Point, Distance]:
        """Those of the places, all within `limit`, at which the body can stop."""
        body, grid = self._body, self._layout.grid
        near = [one for one in self._everyone if self._could_meet(one, limit)]
        if not near:
            return places
        free = dict(places)
        for one in near:
            if grid == "none":
                room = (body.base.metres + one.base.metres) / 2
                close = (place for place in places if math.dist(place, one.at) <= room)
                taken: Iterable[Point] = [place for place in close if not self.is_free(place)]
            else:
                taken = cells_denied(grid, body.size, one.at, one.size) - {body.at}
            for place in taken:
                free.pop(place, None)
        return free

    def _could_meet(self, other: Body, limit: float) -> bool:
        body, layout = self._body, self._layout
        if layout.grid == "none":
            room = (body.base.metres + other.base.metres) / 2
        else:
            room = (body.size + other.size - 1.5) * layout.scale
        gap = max(abs(other.at[0] - body.at[0]), abs(other.at[1] - body.at[1])) * layout.scale
        return gap <= limit + room

    def _round(
        self, foes: Iterable[Obstacle], start: Point, goal: Point, limit: float
    ) -> Route | None:
        walker = self._walker
        avoided: tuple[Obstacle, ...] = ()
        while route := self._search(walker, start, goal, limit, avoided):
            unmet = (foe for foe in foes if foe not in avoided)
            met = tuple(foe for foe in unmet if walker.clear_for(route, foe) < math.inf)
            if not met:
                break
            avoided += met
        return route
