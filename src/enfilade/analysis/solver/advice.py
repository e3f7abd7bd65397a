"""A quick answer for whoever must decide now, and a policy that acts on it."""

from enfilade.analysis.solver.budget import Budget
from enfilade.analysis.solver.deepening import Deepening, deepen
from enfilade.analysis.solver.goals import Goal
from enfilade.analysis.solver.problem import Against, Problem
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.fight import Fight
from enfilade.core.state import PENDING, State
from enfilade.play.policy import default_policy

ADVICE_BUDGET = 30_000
POLICY_BUDGET = 10_000
MOST_AHEAD = 6
_LEAST_AHEAD = 2
"""A horizon of one action closes before anyone has answered it."""
_ALONE_AHEAD = 3
_ALONE_SHARE = 4
_REMEMBERED = 20_000


def look_ahead(encounter: Encounter, view: State, goal: Goal, budget: int) -> Deepening | None:
    """As deep as the budget goes with everyone acting or, in a crowd, with no one else acting."""

    def attempt(against: Against, within: int, states: int) -> Deepening:
        problem = Problem(encounter, view, goal, against, viewed=True)
        found = deepen(problem, within, Budget(states))
        found.within = len(found.horizons)  # No horizon was asked for, so none is missed.
        return found

    found = attempt("plan", MOST_AHEAD, budget - budget // _ALONE_SHARE)
    if found.within < _LEAST_AHEAD:
        alone = attempt("idle", _ALONE_AHEAD, budget // _ALONE_SHARE)
        found = max(found, alone, key=lambda one: one.within)
    return found if found.within else None


def solver_policy(encounter: Encounter, view: State) -> Action:
    """Play for advantage, as far ahead as a fixed budget sees. It follows no plan.

    Where the default policy's action is as good as any, or nothing is in reach, that is taken.
    """
    chosen: dict[State, Action] = encounter.memos.setdefault(solver_policy, {})
    if view not in chosen:
        if len(chosen) >= _REMEMBERED:
            chosen.clear()
        chosen[view] = _decide(encounter, view)
    return chosen[view]


def _decide(encounter: Encounter, view: State) -> Action:
    usual = default_policy(encounter, view)
    found = look_ahead(encounter, view, Goal("advantage", view[0][PENDING].who), POLICY_BUDGET)
    if found is None or found.first is None or not found.first.matters:
        return usual
    branches = found.first.branches
    best = [branch.action for branch in branches if branch.value == branches[0].value]
    if usual in best or not flow.allows(Fight(encounter, view), best[0]):
        return usual
    return best[0]
