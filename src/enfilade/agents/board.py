"""The places worth standing in, and what a fighter would deal and risk at each of them."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from heapq import nsmallest
from itertools import product, repeat
from typing import NamedTuple

from msgspec import Struct

from enfilade.agents.firing_range import Arms, FiringRange, Shot, shot_like
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import Frame
from enfilade.geometry.bodies import HEIGHTS, Body, Posture, shared_body
from enfilade.geometry.distance import distance_between
from enfilade.geometry.layout import Point, Wall
from enfilade.geometry.shapes import between, nearest_on
from enfilade.geometry.terrain import Terrain

_MOST_WALLS = 32
"""On a map with more, only those nearest to a fighter's tile are thought of."""
_TILE = 15.0
_LATTICE = 16
"""About this many places are spread over the open ground among the walls."""
_ELBOW = 0.7
"""With no grid: metres between a fighter and its cover."""
_ROUND_TO = 3
"""With no grid: metres between the places in the open, so that fights meet the same ones."""
_MOST_ROWS = 20_000


class Stance(NamedTuple):
    at: Point
    posture: Posture = "standing"


class Duel(Struct, gc=False):
    """Against one enemy, for each of some stances: the expected harm of one attack."""

    dealt: list[float]
    risked: list[float]
    exposed: list[float]
    """What would be risked at that distance in the open."""


class Stances:
    """Some stances that are weighed together."""

    def __init__(self, stances: Iterable[Stance], terrain: Terrain) -> None:
        self.each = list(dict.fromkeys(stances))
        self.spots = [terrain.layout.place_to_metres(stance.at) for stance in self.each]
        self.places = {stance.at for stance in self.each}
        self.postures = [stance.posture for stance in self.each]
        self.bodies: Callable[[Frame], list[Body]] = cache(self._bodies)

    def _bodies(self, frame: Frame) -> list[Body]:
        return [shared_body(*one, frame.elevation, frame.base, frame.size) for one in self.each]


class Board:
    """What is known of an encounter's ground. It depends on no state, and is filled on demand."""

    def __init__(self, encounter: Encounter) -> None:
        self.terrain = terrain = encounter.terrain
        self.range = FiringRange(encounter)
        self._layout = terrain.layout
        start: AnyFight = Fight(encounter, encounter.start)
        self._starts = [fighter.at for fighter in start.everyone]
        self._walls = [wall for wall in terrain.layout.walls if self._shelters(wall)]
        self._groups: dict[object, Stances] = {}
        self.within = lru_cache(_MOST_ROWS)(self._within)
        self._steps = lru_cache(_MOST_ROWS)(self._steps_to)
        self._shots = lru_cache(_MOST_ROWS)(self._trace)
        self.duel = lru_cache(_MOST_ROWS)(self._duel)

    # Places

    def around(self, at: Point) -> Stances:
        """Cover, and some open ground, for a fighter who stands here."""
        x, y = self._layout.place_to_metres(at)
        tile = (x // _TILE, y // _TILE) if len(self._walls) > _MOST_WALLS else None
        if tile not in self._groups:
            self._groups[tile] = self._group(self._in_tile(tile))
        return self._groups[tile]

    def at(self, place: Point) -> Stances:
        """Each posture, on the spot."""
        if (key := ("at", place)) not in self._groups:
            self._groups[key] = Stances((Stance(place, each) for each in HEIGHTS), self.terrain)
        return self._groups[key]

    def among(self, places: tuple[Point, ...]) -> Stances:
        if (key := ("among", places)) not in self._groups:
            self._groups[key] = self._group(map(Stance, places))
        return self._groups[key]

    def ring(self, centre: Point, metres: float) -> Stances:
        """Places all round another, no further off than this."""
        if (key := ("ring", centre, metres)) not in self._groups:
            (x, y), layout = self._layout.place_to_metres(centre), self._layout
            coarse = metres > 2 * _ROUND_TO
            radius = max(metres - _ROUND_TO * 0.71 * coarse, layout.scale)
            turns = (eighth * math.pi / 4 for eighth in range(8))
            spots = ((x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns)
            places = map(self.on_lattice if coarse else layout.metres_to_place, spots)
            self._groups[key] = self._group(map(Stance, places))
        return self._groups[key]

    def _within(self, stances: Stances, body: Body, metres: float) -> list[tuple[int, Point]]:
        """The other places to stand in that are so near, each with its index."""
        distance = self.terrain.distance
        return [
            (index, at)
            for index, (at, posture) in enumerate(stances.each)
            if posture == "standing" and 0 < distance(body, body.moved(at)).metres <= metres
        ]

    def on_lattice(self, spot: Point) -> Point:
        if self._layout.grid == "none":
            spot = (round(spot[0] / _ROUND_TO) * _ROUND_TO, round(spot[1] / _ROUND_TO) * _ROUND_TO)
        return self._layout.metres_to_place(spot)

    def _group(self, stances: Iterable[Stance]) -> Stances:
        contains, terrain = self._layout.contains, self.terrain
        usable = (one for one in dict.fromkeys(stances) if contains(one.at))
        return Stances((one for one in usable if terrain.open or terrain.is_clear(one.at)), terrain)

    def _shelters(self, wall: Wall) -> bool:
        material = self._layout.material_of(wall)
        return wall.start != wall.end and (material.sight == "blocked" or material.shots != "pass")

    def _in_tile(self, tile: Point | None) -> Iterator[Stance]:
        walls, ends = self._walls, self._layout.point_to_metres
        if not walls:
            return
        left, top, right, bottom = self.terrain.extent(self._starts, margin=_ROUND_TO)
        if tile:
            x, y = middle = (tile[0] + 0.5) * _TILE, (tile[1] + 0.5) * _TILE

            def gap(wall: Wall) -> float:
                return math.dist(middle, nearest_on(ends(wall.start), ends(wall.end), middle))

            walls = nsmallest(_MOST_WALLS, walls, key=gap)
            left, top, right, bottom = x - _TILE, y - _TILE, x + _TILE, y + _TILE
        for wall in walls:
            yield from self._behind(wall)
        width, height = right - left, bottom - top
        across = min(max(round(math.sqrt(_LATTICE * width / height)), 1), _LATTICE)
        down = max(_LATTICE // across, 1)
        for i, j in product(range(across), range(down)):
            spot = left + width * (i + 0.5) / across, top + height * (j + 0.5) / down
            yield Stance(self.on_lattice(spot))

    def _behind(self, wall: Wall) -> Iterator[Stance]:
        """On both sides: along a low wall, and at the ends of a high one."""
        layout = self._layout
        start, end = layout.point_to_metres(wall.start), layout.point_to_metres(wall.end)
        length, gridless = math.dist(start, end), layout.grid == "none"
        off = _ELBOW if gridless else layout.scale / 2
        dx, dy = (end[1] - start[1]) / length * off, (start[0] - end[0]) / length * off
        low = wall.height is not None and wall.height < HEIGHTS["standing"]
        inset = min((_ELBOW if low else 0.1) if gridless else off, length / 2) / length
        shares = (inset, 0.5, 1 - inset) if low else (inset, 1 - inset)
        postures: tuple[Posture, ...] = ("standing", "kneeling") if low else ("standing",)
        for share, side, posture in product(shares, (1, -1), postures):
            x, y = between(start, end, share)
            yield Stance(layout.metres_to_place((x + side * dx, y + side * dy)), posture)

    # What they are worth

    def _duel(
        self, terrain: Terrain, stances: Stances, own: Arms, frame: Frame, arms: Arms, enemy: Body
    ) -> Duel:
        """`frame` and `own` are of whoever takes these stances."""
        out, back, in_the_open = self._shots(terrain, stances, frame, enemy)
        harms = self.range.harms
        return Duel(
            [*map(harms(own, arms).__getitem__, out)],
            [*map(harms(arms, own).__getitem__, back)],
            [*map(harms(arms, own.uncovered()).__getitem__, in_the_open)],
        )

    def _trace(
        self, terrain: Terrain, stances: Stances, frame: Frame, enemy: Body
    ) -> tuple[list[Shot], list[Shot], list[Shot]]:
        """The range's shot from each stance to the enemy; back; and back, were there no cover."""
        steps = self._steps(stances, frame, enemy._replace(posture="standing"))
        own, theirs = stances.postures, repeat(enemy.posture)
        masks = terrain.masks_both_ways(stances.bodies(frame), enemy)
        return (
            [*map(shot_like, steps, masks, own, theirs)],
            [*map(shot_like, steps, masks[len(steps) :], theirs, own)],
            [*map(shot_like, steps, repeat(0), theirs, repeat("standing"))],
        )

    def _steps_to(self, stances: Stances, frame: Frame, enemy: Body) -> list[int]:
        places = {body.at: body for body in stances.bodies(frame)}
        distances = map(partial(distance_between, self._layout, enemy), places.values())
        steps = dict(zip(places, map(self.range.step_of, distances), strict=True))
        return [steps[at] for at, _ in stances.each]


def board_of(encounter: Encounter) -> Board:
    board: Board | None = encounter.memos.get(Board)
    return board or encounter.memos.setdefault(Board, Board(encounter))
