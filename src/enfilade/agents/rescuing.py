"""When the default policy gives first aid, and drags someone out."""

from typing import Any, TypeVar

from enfilade.agents import routes, targets
from enfilade.agents.worth import NOTHING, Weighed, worth
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.presence import is_down
from enfilade.geometry.layout import Point
from enfilade.kit.rescue import Aid, Drag
from enfilade.outcomes.memory import Memory

Verb = TypeVar("Verb", bound=Action)


def _own(fight: Memory, kind: type[Verb]) -> type[Verb] | None:
    own: Any = (verb for verb in fight.encounter.ruleset.actions if verb.verb == kind.verb)
    return next(own, None)


def first_aid(fight: Memory, actor: Any) -> Action | None:
    """Aid for a fallen friend, if it beats attacking; or, in a lull, a move to one."""
    for friend in fight.recall(_fallen_friends, actor):
        value, aid = fight.recall(_aid_for, actor, friend)
        if aid is None:
            continue
        seen = fight.recall(targets.in_sight, actor)
        if fight.recall(flow.allows, aid):
            if all(fight.recall(targets.attack_on, actor, enemy)[0] < value for enemy in seen):
                return aid
        elif not seen and fight.recall(_is_near, actor, friend):
            return fight.recall(routes.head_for, actor, friend.at)
    return None


def _fallen_friends(fight: Memory, actor: Any) -> tuple[Any, ...]:
    if _own(fight, Aid) is None:
        return ()
    return tuple(one for one in fight.fighters if fight.are_friends(actor, one) and is_down(one))


def _aid_for(fight: Memory, actor: Any, friend: Any) -> Weighed:
    """What aid would be worth with the friend at hand. Only bringing one round is worth a turn."""
    verb = _own(fight, Aid)
    assert verb is not None
    aid = verb(actor.name, friend.name)
    actor.at = friend.at = actor.at_start("at")
    value = fight.recall(worth, (aid,))
    return (value, aid) if value > 0 else NOTHING


def _is_near(fight: Memory, actor: Any, friend: Any) -> bool:
    stride = fight.encounter.ruleset.stride(fight, actor) if fight.encounter.placed else 0
    return 0 < fight.distance(actor, friend).metres <= 2 * stride


def drag(fight: Memory, actor: Any, ward: Any, goal: Point | None) -> Action | None:
    """Take hold of someone who is within reach, and go as far towards `goal` as can be gone."""
    verb = _own(fight, Drag)
    if verb is None:
        return None
    hold = verb(actor.name, ward.name)
    stops = routes.stops(fight.terrain, actor.body(), goal, hold.limit(fight)) if goal else ()
    drags = [*(verb(actor.name, ward.name, stop) for stop in stops), hold]
    return next((one for one in drags if fight.recall(flow.allows, one)), None)
