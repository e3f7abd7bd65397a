"""Choosing for a fighter when no person does: by its plan, or else by the score."""

from typing import Any

from enfilade.agents import plans, positioning, rescuing, targets
from enfilade.agents.advisor import Advisor
from enfilade.agents.missions import mission_of
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.leaving import Leave, Surrender
from enfilade.core.state import State
from enfilade.outcomes.memory import Memory, remembering
from enfilade.play.deciding import default_answer

_PLACES_OFFERED = 3


def default_policy(encounter: Encounter, view: State) -> Action:
    with remembering(encounter, view) as fight:
        return fight.recall(decide)


def decide(fight: Memory) -> Action:
    """The default policy's answer to the decision that is pending in a view."""
    advisor = Advisor(fight)
    actor, ruleset = advisor.actor, fight.encounter.ruleset
    on_turn = fight.scene.pending.kind == "turn"
    if on_turn:
        fight.give_turn(actor.name)  # Again, to be rid of any prompt.
    if on_turn and fight.encounter.scenario and (duty := fight.recall(_duty, actor)):
        return duty
    if on_turn and actor.plan and (planned := plans.follow_plan(fight, actor.name)):
        return planned
    if on_turn and (aid := fight.recall(rescuing.first_aid, actor)):
        return aid
    tactic = ruleset.tactic(fight, actor, advisor)
    if tactic and advisor.allows(tactic):
        return tactic
    if not on_turn:
        return default_answer(fight)
    chore = fight.recall(plans.chore, actor.name)
    if chore and not advisor.best_attack() and advisor.allows(chore):
        return chore
    return (
        advisor.better_place()
        or advisor.better_weapon()
        or advisor.best_attack()
        or default_answer(fight)
    )


def _duty(fight: Memory, actor: Any) -> Action | None:
    """What the scenario asks of a fighter before any fighting. Only breaking overrides a plan."""
    mission, ruleset = fight.recall(mission_of, actor), fight.encounter.ruleset
    if mission.kind in ("fight", "hold") or (actor.plan and not actor.has_broken):
        return None
    if mission.kind == "rescue" and (rescue := _rescue(fight, actor, fight[mission.who[0]])):
        return rescue
    if mission.kind == "leave" and fight.recall(flow.allows, Leave(actor.name)):
        return Leave(actor.name)
    peaceful = actor.has_broken or actor.side in fight.encounter.neutral
    goal = fight.recall(positioning.errand, actor) if fight.encounter.placed else None
    if (goal or peaceful) and (move := fight.recall(positioning.better_place, actor)):
        return move
    if actor.has_broken and not goal:
        return Surrender(actor.name)
    return ruleset.idle(fight, actor) if peaceful else None


def _rescue(fight: Memory, actor: Any, ward: Any) -> Action | None:
    """Bring someone who is down out of the fight, once within reach of them."""
    held = ward.name in fight.encounter.ruleset.goes_along(fight, actor)
    if held and fight.recall(flow.allows, Leave(actor.name)):
        return Leave(actor.name)
    goal = fight.recall(positioning.way_out, actor) if fight.encounter.placed else None
    return rescuing.drag(fight, actor, ward, goal if goal != actor.at else None)


def promising(encounter: Encounter, view: State) -> tuple[Action, ...]:
    """The default policy's answer, and then a few others that it thinks well of."""
    with remembering(encounter, view) as fight:
        return fight.recall(_promising)


def _promising(fight: Memory) -> tuple[Action, ...]:
    advisor, actions = Advisor(fight), [fight.recall(decide)]
    if fight.scene.pending.kind == "turn":
        actor = advisor.actor
        attacks = [fight.recall(targets.attack_on, actor, enemy) for enemy in advisor.targets()]
        actions += [attack for _, attack in sorted(attacks, key=lambda one: -one[0]) if attack]
        actions += fight.recall(positioning.other_places, actor, _PLACES_OFFERED)
        actions += advisor.legal("prepare")
    else:
        actions += advisor.legal()
    return tuple(dict.fromkeys(actions))
