"""Following a fighter's plan."""

from functools import lru_cache
from typing import Any

from enfilade.core import flow
from enfilade.core.actions import Action, NotNow
from enfilade.core.errors import Refused
from enfilade.core.fight import AnyFight
from enfilade.core.parsing import bind_planned

_bind = lru_cache(maxsize=4096)(bind_planned)


def follow_plan(fight: AnyFight, actor: Any) -> Action | None:
    """The plan's next action against the nearest enemy; None if the plan is of no use now."""
    encounter = fight.encounter
    ruleset = encounter.ruleset
    action = ruleset.chore(fight, actor)
    if action is None:
        seen = [enemy for enemy in fight.enemies(actor) if enemy.presence == "here"]
        if not seen:
            return None
        nearest = min(seen, key=lambda enemy: ruleset.separation(fight, actor, enemy)[0])
        text = actor.plan[actor.plan_step].text
        action = _bind(text, ruleset, actor.name, nearest.name, encounter.names)
    try:
        flow.check(fight, action)
    except NotNow:
        return ruleset.idle(fight, actor)
    except Refused:
        return None
    return action
