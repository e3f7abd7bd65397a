"""When the default policy gives first aid, and drags someone out."""

from typing import Any, TypeVar

from enfilade.agents import routes, targets
from enfilade.agents.worth import worth
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.errors import Refused
from enfilade.core.presence import is_down
from enfilade.geometry.layout import Point
from enfilade.kit.blows import apart
from enfilade.kit.rescue import Aid, Drag, patient
from enfilade.outcomes.memory import Memory

Verb = TypeVar("Verb", bound=Action)


def _own(fight: Memory, kind: type[Verb]) -> type[Verb] | None:
    own: Any = (verb for verb in fight.encounter.ruleset.actions if verb.verb == kind.verb)
    return next(own, None)


def first_aid(fight: Memory, actor: Any) -> Action | None:
    """Aid for a fallen friend, if it beats attacking; or, in a lull, a move to one."""
    if (verb := _own(fight, Aid)) is None:
        return None
    for friend in fight.recall(_fallen_friends, actor):
        aid = verb(actor.name, friend.name)
        if fight.recall(_stays_down, aid):
            continue
        seen = fight.recall(targets.in_sight, actor)
        if fight.recall(flow.allows, aid):
            attacks = (fight.recall(targets.attack_on, actor, enemy)[0] for enemy in seen)
            if fight.recall(_worth_at_hand, aid) > max(attacks, default=0):
                return aid
        elif not seen and fight.recall(_is_near, actor, friend):
            if fight.recall(_worth_at_hand, aid) <= 0:
                continue
            return fight.recall(routes.head_for, actor, friend.at)
    return None


def _fallen_friends(fight: Memory, actor: Any) -> tuple[Any, ...]:
    return tuple(one for one in fight.fighters if fight.are_friends(actor, one) and is_down(one))


def _stays_down(fight: Memory, aid: Action) -> bool:
    """Whether the friend cannot be treated, or is hurt too badly for a success to bring round."""
    try:
        return isinstance(aid, Aid) and aid.mend(
            fight, patient(fight, fight[aid.actor], aid.target)
        )
    except Refused:
        return True


def _worth_at_hand(fight: Memory, aid: Aid) -> float:
    """What aid would be worth with the friend at hand. Only bringing one round is worth a turn."""
    actor = fight[aid.actor]
    actor.at = fight[aid.target].at = actor.at_start("at")
    return fight.recall(worth, (aid,))


def _is_near(fight: Memory, actor: Any, friend: Any) -> bool:
    stride = fight.encounter.ruleset.stride(fight, actor) if fight.encounter.placed else 0
    return 0 < apart(fight, actor, friend).metres <= 2 * stride


def drag(fight: Memory, actor: Any, ward: Any, goal: Point | None) -> Action | None:
    """Take hold of someone who is within reach, and go as far towards `goal` as can be gone."""
    verb = _own(fight, Drag)
    if verb is None:
        return None
    hold = verb(actor.name, ward.name)
    stops = routes.stops(fight, actor, goal, hold.limit(fight)) if goal else ()
    drags = [*(verb(actor.name, ward.name, stop) for stop in stops), hold]
    return next((one for one in drags if fight.recall(flow.allows, one)), None)
