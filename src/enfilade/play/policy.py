"""Choosing for a fighter when no person does: by its plan, or else by the odds."""

from collections.abc import Callable

from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import PENDING, Decision, State
from enfilade.play.advisor import Advisor
from enfilade.play.plans import follow_plan

Policy = Callable[[Encounter, State], Action]
"""Answers the decision that is pending in a side's view."""


def default_policy(encounter: Encounter, view: State) -> Action:
    advisor = Advisor(encounter, view)
    fight, actor, ruleset = advisor.fight, advisor.actor, encounter.ruleset
    decision = fight.scene.pending
    if decision.kind == "turn" and actor.plan and (planned := follow_plan(fight, actor)):
        return planned
    tactic = ruleset.tactic(fight, actor, advisor)
    if tactic and advisor.allows(tactic):
        return tactic
    if decision.kind != "turn":
        return _first_choice(decision)
    chore = ruleset.chore(fight, actor)
    if chore and not advisor.best_attack() and advisor.allows(chore):
        return chore
    return advisor.better_place() or advisor.best_attack() or ruleset.idle(fight, actor)


def choose(encounter: Encounter, state: State, policy: Policy = default_policy) -> Action:
    """A legal answer to the pending decision, from a policy that sees only its side's view."""
    decision: Decision = state[0][PENDING]
    if decision.kind == "ruling":
        return _first_choice(decision)
    fight: AnyFight = Fight(encounter, state)
    actor = fight[decision.who]
    view = knowledge.view(encounter, state, actor.side)
    action = policy(encounter, view)
    if view is state or flow.allows(fight, action):
        return action
    # The side was wrong about something, and loses its turn finding that out.
    if decision.kind == "turn":
        return encounter.ruleset.idle(fight, actor)
    return _first_choice(decision)


def _first_choice(decision: Decision) -> Action:
    action: Action = decision.choices[0].action
    return action
