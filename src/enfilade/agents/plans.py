"""Following a fighter's plan."""

from functools import lru_cache

from enfilade.core import flow
from enfilade.core.actions import Action, NotNow
from enfilade.core.errors import Refused
from enfilade.core.parsing import bind_planned
from enfilade.outcomes.recall import Inquiry

_bind = lru_cache(maxsize=4096)(bind_planned)


def follow_plan(fight: Inquiry, name: str) -> Action | None:
    """The plan's next action against the nearest enemy; None if the plan is of no use now."""
    action = fight.recall(chore, name) or fight.recall(_planned, name)
    return fight.recall(_or_wait, action) if action else None


def chore(fight: Inquiry, name: str) -> Action | None:
    return fight.encounter.ruleset.chore(fight, fight[name])


def _planned(fight: Inquiry, name: str) -> Action | None:
    actor, ruleset = fight[name], fight.encounter.ruleset
    seen = [enemy for enemy in fight.enemies(actor) if enemy.presence == "here"]
    if not seen:
        return None
    nearest = min(seen, key=lambda enemy: ruleset.separation(fight, actor, enemy)[0])
    text = actor.plan[actor.plan_step].text
    return _bind(text, ruleset, name, nearest.name, fight.encounter.names)


def _or_wait(fight: Inquiry, action: Action) -> Action | None:
    try:
        flow.check(fight, action)
    except NotNow:
        return fight.encounter.ruleset.idle(fight, fight[action.actor])
    except Refused:
        return None
    return action
