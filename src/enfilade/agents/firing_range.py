"""What one fighter can expect to do to another, at each distance and through each kind of cover.

The rules themselves are asked, on a map of straight lanes with one wall before the target. A few
hundred exact answers then stand for every pair of places on the real map.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any, NamedTuple

from msgspec import Struct, structs

from enfilade.agents.worth import best_attack_on, worth
from enfilade.core import flow
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.records import field_infos, marked_fields, mentions
from enfilade.core.state import IN_STATUS, State
from enfilade.geometry.bodies import HEIGHTS, Posture
from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Layout, Point, Wall
from enfilade.geometry.lengths import Elevation, Length
from enfilade.geometry.rays import ALL_RAYS
from enfilade.geometry.terrain import Terrain
from enfilade.outcomes.memory import Memory, remembering

OPEN, NO_LINE = 0, 10
LANES = 11
"""Between those two, each material covers one, two and three quarters of the target."""
_MATERIALS = ("concrete", "wood", "curtain")
_METRES = (1, 3, 6, 9, 12, 18, 24, 30, 45, 60, 90, 135, 200, 300, 450, 700, 1000, 2000, 5000)
_GLIMPSE = 14
"""With more rays hidden than this, too little shows to stand for any lane."""
_LANE_WIDTH = 10
_GAP = 0.05
"""Metres between a target and its wall, so that the shooter's height makes no difference."""
_PATIENCE = 0.7
"""What is left of an attack's worth after each turn of aiming, or the like."""
_MOST_AIMS = 3
_GOOD = 0.3
"""An attack of this worth is taken as it is."""
_OWN = ("name", "side", "at", "traces", "plan", "posture", "down", "out_of_fight", "weapon")


class Arms(NamedTuple):
    """A fighter as the range knows it. `name` is that of the first in the file who is alike."""

    name: str
    weapon: Any
    cover: tuple[tuple[str, Any], ...] = ()
    """The fields in which the GM has stated its cover."""

    def uncovered(self) -> "Arms":
        return self._replace(cover=()) if self.cover else self


def lane_of(masks: int) -> int:
    """The lane that is most like a sight with these hidden, slowed and stopped rays."""
    hidden, stopped = masks & ALL_RAYS, masks >> 32
    if hidden.bit_count() > _GLIMPSE:
        return NO_LINE
    slowed = masks >> 16 & ALL_RAYS & ~stopped
    counts = [rays.bit_count() for rays in (stopped, slowed, hidden & ~slowed & ~stopped)]
    quarters = min((sum(counts) + 1) // 4, 3)
    return quarters and quarters + 3 * counts.index(max(counts))


class Shot(Struct, eq=False):
    """All that the range knows of two places and the postures there. Equal ones are one object."""

    step: int
    lane: int
    shooter: Posture
    target: Posture


_shared_shot = cache(Shot)


@lru_cache(1 << 15)
def shot_like(step: int, masks: int, shooter: Posture, target: Posture) -> Shot:
    """For a `Sight` with these masks. On the range, one who kneels sees what it would standing."""
    return _shared_shot(step, lane_of(masks), "prone" if shooter == "prone" else "standing", target)


class Harms(dict[Shot, float]):
    """One pair's expected harms. Each is found when first asked for."""

    def __init__(self, firing_range: "FiringRange", shooter: Arms, target: Arms) -> None:
        self._range, self._pair = firing_range, (shooter, target)

    def __missing__(self, shot: Shot) -> float:
        self[shot] = 0.0 if shot.lane == NO_LINE else self._range.try_out(shot, *self._pair)
        return self[shot]


class FiringRange:
    def __init__(self, encounter: Encounter) -> None:
        layout = encounter.terrain.layout
        self._steps = sorted({math.ceil(metres / layout.scale) for metres in _METRES})
        self._metres = [step * layout.scale + 1e-6 for step in self._steps]
        self.harms: Callable[[Arms, Arms], Harms] = cache(self._harms_of)
        self._tables = cache(partial(Harms, self))
        self._encounter = replace(
            encounter, terrain=Terrain(_lanes(layout)), scenario=None, start=_at_rest(encounter)
        )
        fields = encounter.ruleset.fighter.__struct_fields__
        alike: dict[tuple[Any, ...], str] = {}
        self.first_alike: dict[str, str] = {}
        for name, row in zip(encounter.names, self._encounter.start[1:], strict=True):
            kind = [value for field, value in zip(fields, row, strict=True) if field not in _OWN]
            self.first_alike[name] = alike.setdefault((row[1], *kind), name)
        self._kinds = {name: (side, kind) for (side, *kind), name in alike.items()}

    def _harms_of(self, shooter: Arms, target: Arms) -> Harms:
        """One table serves all enemies of these two kinds, on whichever sides."""
        kinds, foes = self._kinds, self._encounter.foes
        (side, one), (other_side, other) = kinds[shooter.name], kinds[target.name]
        like = [[name for name in kinds if kinds[name][1] == kind] for kind in (one, other)]
        for a, b in product(*like) if other_side in foes[side] else ():
            if kinds[b][0] in foes[kinds[a][0]]:
                return self._tables(shooter._replace(name=a), target._replace(name=b))
        return self._tables(shooter, target)

    def step_of(self, distance: Distance) -> int:
        """The nearest of the range's distances that is no shorter."""
        return min(bisect_left(self._metres, distance.metres), len(self._steps) - 1)

    def try_out(self, shot: Shot, shooter: Arms, target: Arms) -> float:
        fight: AnyFight = Fight(self._encounter, self._encounter.start)
        _, y = _target_place(shot.lane, shot.target)
        names = shooter.name, target.name
        pair = (shooter, shot.shooter, self._steps[shot.step]), (target, shot.target, 0)
        for arms, posture, x in pair:
            fighter = fight[arms.name]
            fighter.at, fighter.posture, fighter.down = (x, y), posture, False
            fighter.weapon = arms.weapon
            fighter.loaded = fighter.spare = arms.weapon.capacity if arms.weapon else 0
            for field, value in arms.cover:
                setattr(fighter, field, value)
        fight.scene.off_map -= set(names)
        with remembering(self._encounter, fight.freeze()) as memory:
            return memory.recall(_harm, *map(memory.__getitem__, names))


def _harm(fight: Memory, shooter: Any, target: Any) -> float:
    """The best attack's, with as many turns of aiming as pay."""
    is_set = fight.encounter.ruleset.get_set(fight, shooter)
    best, attack = fight.recall(best_attack_on, shooter, target, True)
    if is_set:
        return best
    aim, plain = fight.recall(_aim_and_attack, shooter, target)
    for turns in range(1, _MOST_AIMS + 1) if aim and plain else ():
        if best >= _GOOD:
            break
        aimed = _PATIENCE**turns * fight.recall(worth, (*[aim] * turns, attack or plain))
        if aimed <= best > 0:
            break
        best = aimed
    return best


def _aim_and_attack(fight: Memory, shooter: Any, target: Any) -> tuple[Any, Any]:
    listed = [a for a in flow.candidates(fight, shooter, [target]) if target.name in mentions(a)]
    first = {action.role: action for action in reversed(listed)}
    return first.get("prepare"), first.get("attack")


def _at_rest(encounter: Encounter) -> State:
    """Everyone on level ground with nothing stated of them, and no one on the range yet."""
    fight: AnyFight = Fight(encounter, encounter.start)
    draft = encounter.ruleset.fighter
    stated = marked_fields(draft, IN_STATUS)
    for fighter in fight.everyone:
        for info in field_infos(draft):
            if info.name in stated:
                setattr(fighter, info.name, info.default)
        fighter.frame = structs.replace(fighter.frame, elevation=Elevation.parse(0))
        fighter.down, fighter.out_of_fight, fighter.traces = True, None, ()
        fighter.stowed, fighter.plan, fighter.loaded, fighter.spare = (), (), 0, 0
    fight.scene.off_map = frozenset(encounter.names)
    return fight.freeze()


def _target_place(lane: int, posture: Posture) -> Point:
    return 0, _LANE_WIDTH * (lane and lane + LANES * list(HEIGHTS).index(posture))


def _lanes(like: Layout) -> Layout:
    walls = []
    for lane, posture in product(range(1, NO_LINE), HEIGHTS):
        _, row = _target_place(lane, posture)
        (x, y), ahead = like.place_to_metres((0, row)), like.place_to_metres((1, row))
        dx, dy = (ahead[0] - x) / like.scale, (ahead[1] - y) / like.scale
        ends = [(x + _GAP * dx + side * dy, y + _GAP * dy - side * dx) for side in (-1, 1)]
        material, quarters = divmod(lane - 1, 3)
        height = Length.parse(round(HEIGHTS[posture] * (quarters + 1) / 4, 2))
        start, end = map(like.metres_to_point, ends)
        walls.append(Wall(start, end, _MATERIALS[material], height))
    return structs.replace(like, walls=tuple(walls), zones=(), size=None, bodies=False)
