"""The few moves that the solver and a list of actions offer, chosen by geometry alone."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from enfilade.agents.routes import is_free
from enfilade.core.fight import AnyFight
from enfilade.geometry.bodies import Body
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length
from enfilade.geometry.sight import Sight
from enfilade.geometry.terrain import Terrain
from enfilade.geometry.walking import TooFar

USEFUL_PLACES = (
    "Moves are to at most three places within one stride: the best to shoot from, the safest, "
    "and the furthest along the way to the nearest enemy."
)

_ENEMIES_WEIGHED = 3
CAUTION = 0.7
"""What being open to fire counts against a clear shot."""
_MOST_PLACES = 400
_KEPT = 12


class Vantage(NamedTuple):
    place: Point
    shot: float
    """1 for a clear shot at some enemy within useful range, down to 0 for no line to any."""
    danger: float
    """How open the place is to the enemies, on average, from 0 to 1."""

    @property
    def score(self) -> float:
        return self.shot - CAUTION * self.danger


class Survey(NamedTuple):
    here: Vantage
    best: tuple[Vantage, ...]
    """The few other places of highest score that have a shot; of equals, the nearest first."""
    safest: Point
    """The place of least danger; of equals, the furthest from the nearest enemy."""


def useful_places(fight: AnyFight, actor: Any) -> list[Point]:
    """The places that `USEFUL_PLACES` describes, without the actor's own."""
    encounter = fight.encounter
    enemies = _known_enemies(fight, actor)[:_ENEMIES_WEIGHED] if encounter.placed else []
    if not enemies or not (stride := encounter.ruleset.stride(fight, actor)):
        return []
    reach, bodies = encounter.ruleset.useful_range(fight, actor), tuple(e.body() for e in enemies)
    found = survey(fight.terrain, actor.body(), stride, reach, bodies)
    better = (one.place for one in found.best if one.score > found.here.score)
    firing = next((place for place in better if is_free(fight, actor, place)), actor.at)
    closing = _stop_short(fight, actor, enemies[0].at, stride)
    places = dict.fromkeys((firing, found.safest, closing))
    return [place for place in places if place != actor.at and is_free(fight, actor, place)]


def _stop_short(fight: AnyFight, actor: Any, goal: Point, limit: Fraction) -> Point:
    """The furthest place towards a goal on which no one stands; else the last that was tried."""
    terrain, body = fight.terrain, actor.body()
    place = terrain.toward(body, goal, limit)
    for _ in range(3):
        if is_free(fight, actor, place) or not (path := terrain.path(body, place, limit)):
            break
        limit = max(Fraction(path.cost.metres - terrain.layout.scale + 1e-6), Fraction(0))
        place = terrain.toward(body, goal, limit)
    return place


def _known_enemies(fight: AnyFight, actor: Any) -> list[Any]:
    """Those in sight or remembered, nearest first."""
    known = [enemy for enemy in fight.enemies(actor) if not enemy.hidden]
    return sorted(known, key=lambda enemy: fight.distance(actor, enemy).metres)


@lru_cache(1 << 12)
def survey(
    terrain: Terrain, body: Body, stride: Length, reach: Length, enemies: tuple[Body, ...]
) -> Survey:
    """Weigh the places that `body` can walk to, where it is taken to arrive standing."""
    try:
        places = [place for place in terrain.places(body, stride) if place != body.at]
    except TooFar:
        places = []
    places = places[:: len(places) // _MOST_PLACES + 1]
    (here,) = _weigh(terrain, body, [body.at], reach, enemies)
    others = _weigh(terrain, body._replace(posture="standing"), places, reach, enemies)
    best = sorted((one for one in others if one.shot), key=lambda one: -round(one.score, 2))
    least = min(one.danger for one in (here, *others))
    safest = max(
        (one.place for one in (here, *others) if one.danger == least),
        key=lambda place: terrain.distance(body._replace(at=place), enemies[0]).metres,
    )
    return Survey(here, tuple(best[:_KEPT]), safest)


def _weigh(
    terrain: Terrain, body: Body, places: list[Point], reach: Length, enemies: tuple[Body, ...]
) -> list[Vantage]:
    shots, dangers = [], []
    for enemy in enemies:
        duels = _duels(terrain, body._replace(at=(0, 0)), reach, enemy)
        if len(duels) > 4 * _MOST_PLACES:
            duels.clear()
        new = [body._replace(at=place) for place in places if place not in duels]
        out = terrain.sights((one, enemy) for one in new)
        back = terrain.sights((enemy, one) for one in new)
        for one, there, returned in zip(new, out, back, strict=True):
            metres = terrain.distance(one, enemy).metres
            in_range = min(float(reach) / metres, 1.0) if metres else 1.0
            duels[one.at] = _openness(there) * in_range, _openness(returned)
        shots.append([duels[place][0] for place in places])
        dangers.append([duels[place][1] for place in places])
    best_shots = map(max, zip(*shots, strict=True))
    mean_dangers = (sum(each) / len(enemies) for each in zip(*dangers, strict=True))
    return list(map(Vantage, places, best_shots, mean_dangers))


@lru_cache(1 << 10)
def _duels(
    terrain: Terrain, body: Body, reach: Length, enemy: Body
) -> dict[Point, tuple[float, float]]:
    """The shot and the danger at each place so far weighed against this enemy, to be added to."""
    return {}


def _openness(sight: Sight) -> float:
    """Protection counts in full, and what only hides or slows counts by half."""
    if not sight.line:
        return 0.0
    return (
        1 - (float(sight.stopped) + float(sight.share(hidden=True, slowed=True, stopped=True))) / 2
    )
