"""Turning a wish to be somewhere into the next action: a move, a door or a change of posture."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from enfilade.agents.searching import way_through_doors
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.fight import AnyFight
from enfilade.geometry.bodies import Body
from enfilade.geometry.layout import Point
from enfilade.geometry.terrain import Terrain
from enfilade.kit.moving import toward
from enfilade.kit.verbs import Open, door_middle

_ELBOW_ROOM = 0.5


def walking_metres(terrain: Terrain, body: Body, to: Point) -> float | None:
    """The length of the way, for someone who opens doors. None if there is no way."""
    if terrain.open or to == body.at:
        return terrain.distance(body, body.moved(to)).metres
    path = way_through_doors(terrain, body, to)
    return path.cost.metres if path else None


def opening_verb(fight: AnyFight) -> type[Open] | None:
    return next((verb for verb in fight.encounter.ruleset.actions if issubclass(verb, Open)), None)


def head_for(fight: AnyFight, actor: Any, goal: Point) -> Action | None:
    """The next thing to do on the way to a place: open the door ahead, or walk."""
    ruleset, terrain, body = fight.encounter.ruleset, fight.terrain, actor.body()
    opener = opening_verb(fight)
    if opener and (near := terrain.doors_near(body)):
        door = terrain.door_toward(body, goal)
        if door is not None and door in near:
            action = opener(actor.name, door_middle(fight, door))
            return action if fight.recall(flow.allows, action) else None
    stride = fight.recall(ruleset.stride, actor)
    places = stops(fight, actor, goal, stride, doors=bool(opener))
    return next(filter(None, (move_to(fight, actor, stop) for stop in places)), None)


def stops(
    fight: AnyFight, actor: Any, goal: Point, stride: Fraction, *, doors: bool = False
) -> Iterator[Point]:
    """As far as a stride goes, and then shorter moves, in case that place is refused or taken."""
    terrain, body = fight.encounter.terrain, actor.body()
    stop = toward(fight, actor, goal, stride, doors)
    if stop == body.at:
        return
    if stop != goal and terrain.layout.grid == "none" and stride > 3:
        # Whole metres, so that many fights meet the same few places.
        x, y = toward(fight, actor, goal, stride - Fraction(3, 4), doors)
        if (x, y) != stop:
            yield float(round(x)), float(round(y))
    yield stop
    way = Fraction(min(walking_metres(fight.terrain, body, stop) or 0, float(stride)))
    step = Fraction(terrain.layout.scale) - Fraction(1, 1000)
    for limit in (way - step, way - 2 * step, way * 2 / 3, way / 3):
        if limit > 0:
            yield toward(fight, actor, goal, limit, doors)


def move_to(fight: AnyFight, actor: Any, place: Point) -> Action | None:
    """The move to a place within a stride, if it is free, safe and allowed."""
    ruleset = fight.encounter.ruleset
    if place == actor.at or not fight.recall(is_free, actor, place):
        return None
    move = ruleset.move(fight, actor, place)
    if move and fight.recall(flow.allows, move) and not ruleset.shuns(fight, actor, place):
        return move
    return None


def is_free(fight: AnyFight, actor: Any, place: Point) -> bool:
    """Whether no one of whom the actor knows stands there."""
    return not any(
        math.dist(other.at, place) < _ELBOW_ROOM
        for other in fight.fighters
        if other is not actor and not other.down and (other.side == actor.side or not other.hidden)
    )
