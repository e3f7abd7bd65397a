"""Following a fighter's plan."""

from bisect import bisect_left
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from enfilade.agents.routes import opening_verb
from enfilade.core import flow
from enfilade.core.actions import Action, NotNow
from enfilade.core.errors import Refused
from enfilade.core.leaving import DEPARTURES
from enfilade.core.parsing import bind_planned, find_verb
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length
from enfilade.kit.verbs import door_middle
from enfilade.outcomes.memory import Memory
from enfilade.scenario.heading import step_toward

_bind = lru_cache(maxsize=4096)(bind_planned)
_verb = lru_cache(maxsize=256)(find_verb)
_TRIAL_STRIDE = 10
"""Metres. It is tried where the rules allow no move just now, to learn whether to wait."""


def follow_plan(fight: Memory, name: str) -> Action | None:
    """The plan's next action against the nearest enemy; None if the plan is of no use now."""
    action = fight.recall(chore, name) or fight.recall(_planned, name)
    return fight.recall(_or_wait, action) if action else None


def chore(fight: Memory, name: str) -> Action | None:
    return fight.encounter.ruleset.chore(fight, fight[name])


def _planned(fight: Memory, name: str) -> Action | None:
    actor, ruleset, names = fight[name], fight.encounter.ruleset, fight.encounter.names
    step = actor.plan[flow.plan_cursor(actor)]
    if step.to is not None:
        move = _bind(step.text, ruleset, name, None, names)
        return _leg(fight, actor, move, step.to) if actor.at != step.to else None
    if (verb := _verb(step.verb, ruleset)) in DEPARTURES:
        return verb(name)
    seen = [enemy for enemy in fight.enemies(actor) if enemy.presence == "here"]
    if not seen:
        return None
    nearest = min(seen, key=lambda enemy: ruleset.separation(fight, actor, enemy)[0])
    return _bind(step.text, ruleset, name, nearest.name, names)


def _leg(fight: Memory, actor: Any, move: Any, goal: Point) -> Action | None:
    """As much of a move as one action allows, with its own verb; or opening a door in the way."""
    if getattr(move, "through", None):  # Each waypoint is a step of its own.
        move = replace(move, through=())
    whole: Action = replace(move, to=goal)
    if _or_wait(fight, whole):
        return whole

    def leg(centimetres: int) -> Action | None:
        place = step_toward(fight, actor, goal, Length(centimetres, 100))
        return None if place == actor.at else replace(move, to=place)

    def too_far(centimetres: int) -> bool:
        action = leg(centimetres)
        return action is not None and _or_wait(fight, action) is None

    most = int(100 * (fight.encounter.ruleset.stride(fight, actor) or _TRIAL_STRIDE))
    if too_far(most):  # The stride is that of the game's fastest verb, which this may not be.
        most = bisect_left(range(most), True, key=too_far) - 1
    return leg(most) or _open_door(fight, actor, goal)


def _open_door(fight: Memory, actor: Any, goal: Point) -> Action | None:
    opener = opening_verb(fight)
    door = fight.terrain.door_toward(actor.body(), goal) if opener else None
    return opener(actor.name, door_middle(fight, door)) if opener and door is not None else None


def _or_wait(fight: Memory, action: Action) -> Action | None:
    try:
        flow.check(fight, action)
    except NotNow:
        return fight.encounter.ruleset.idle(fight, fight[action.actor])
    except Refused:
        return None
    return action
