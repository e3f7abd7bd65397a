"""Putting a decision to a policy, which is shown only what its side knows."""

from collections.abc import Callable

from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import PENDING, Decision, Fighter, State

Policy = Callable[[Encounter, State], Action]
"""Answers the decision that is pending in a side's view."""

_SIDE = Fighter.__struct_fields__.index("side")


def choose(encounter: Encounter, state: State, policy: Policy) -> Action:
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
