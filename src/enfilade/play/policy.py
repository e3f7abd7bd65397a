"""Choosing for a fighter when no person does: by its plan, or else by the odds."""

from collections.abc import Callable

from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import PENDING, Decision, Fighter, State
from enfilade.play import plans
from enfilade.play.advisor import Advisor
from enfilade.play.recall import Inquiry, memory_of

Policy = Callable[[Encounter, State], Action]
"""Answers the decision that is pending in a side's view."""

_SIDE = Fighter.__struct_fields__.index("side")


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


def choose(encounter: Encounter, state: State, policy: Policy = default_policy) -> Action:
    """A legal answer to the pending decision, from a policy that sees only its side's view."""
    decision: Decision = state[0][PENDING]
    if decision.kind == "ruling":
        return default_answer(Fight(encounter, state))
    view = knowledge.view(encounter, state, state[encounter.rows[decision.who]][_SIDE])
    action = policy(encounter, view)
    return action if view is state else as_things_are(Fight(encounter, state), action)


def as_things_are(fight: AnyFight, action: Action) -> Action:
    """An action chosen in a view. A side that was wrong loses its turn finding that out."""
    return action if flow.allows(fight, action) else default_answer(fight)


def default_answer(fight: AnyFight) -> Action:
    """Doing nothing on a turn, and the first choice of a reaction or a ruling."""
    decision = fight.scene.pending
    if decision.kind == "turn":
        return fight.encounter.ruleset.idle(fight, fight[decision.who])
    action: Action = decision.choices[0].action
    return action
