"""Choosing for a fighter when no person does: by its plan, or else by the odds."""

from enfilade.agents import plans
from enfilade.agents.advisor import Advisor
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.state import State
from enfilade.outcomes.recall import Inquiry, memory_of
from enfilade.play.deciding import default_answer


def default_policy(encounter: Encounter, view: State) -> Action:
    action: Action = memory_of(encounter).answer(view, decide)
    return action


def decide(fight: Inquiry) -> Action:
    """The default policy's answer to the decision that is pending in a view."""
    advisor = Advisor.within(fight)
    actor, ruleset = advisor.actor, fight.encounter.ruleset
    decision = fight.scene.pending
    if decision.kind == "turn" and actor.plan and (planned := plans.follow_plan(fight, actor.name)):
        return planned
    tactic = ruleset.tactic(fight, actor, advisor)
    if tactic and advisor.allows(tactic):
        return tactic
    if decision.kind != "turn":
        return default_answer(fight)
    chore = fight.recall(plans.chore, actor.name)
    if chore and not advisor.best_attack() and advisor.allows(chore):
        return chore
    return advisor.better_place() or advisor.best_attack() or default_answer(fight)
