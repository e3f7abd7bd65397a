"""A quick answer for whoever must decide now, and a policy that acts on it."""

from fractions import Fraction

from enfilade.agents.policy import default_policy
from enfilade.agents.search import Search
from enfilade.analysis.simulation.results import Z
from enfilade.analysis.solver.budget import Budget
from enfilade.analysis.solver.deepening import Deepening, deepen
from enfilade.analysis.solver.goals import Goal
from enfilade.analysis.solver.problem import Against, Problem
from enfilade.analysis.solver.solution import HorizonValue, Solution, ValuedAction
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.fight import Fight
from enfilade.core.state import PENDING, ROUND, State

ADVICE_BUDGET = 60_000
POLICY_BUDGET = 15_000
MOST_ACTIONS, MOST_ROUNDS = 6, 4
_LEAST_ACTIONS = 2
"""A horizon of one action closes before anyone has answered it."""
_ALONE_ACTIONS = 3
_ALONE_SHARE = 4
_ROUND_GROWTH = 6
"""Another round is tried only if this many times the last one's cost is left."""
_REMEMBERED = 20_000
_SAMPLING_SEED = 0
_SEARCHES_IN_ADVICE = 2
_LEAST_PLAYOUTS_EACH = 6


def look_ahead(encounter: Encounter, view: State, goal: Goal, budget: int) -> Deepening | None:
    """As far as the budget goes with everyone acting.

    In a crowd, a goal is solved with no one else acting. For advantage there is then no answer:
    short of the end of the next round, those who have acted in this one would never reply.
    """
    if goal.kind == "advantage":
        played = play_out(encounter, view, goal.by, budget) if goal.knows_an_enemy else None
        return (
            played if played and played.search.problem.goal.last_round != view[0][ROUND] else None
        )

    def attempt(against: Against, within: int, states: int) -> Deepening:
        found = deepen(Problem(encounter, view, goal, against, viewed=True), within, Budget(states))
        found.within = len(found.horizons)  # No horizon was asked for, so none is missed.
        return found

    spare = budget // _ALONE_SHARE
    found = attempt("plan", MOST_ACTIONS, budget - spare)
    if found.within < _LEAST_ACTIONS:
        alone = attempt("idle", _ALONE_ACTIONS, spare)
        found = found if found.within >= alone.within else alone
    return found if found.within else None


def sampled_advice(encounter: Encounter, view: State, budget: int) -> Solution:
    """The likeliest choices, valued by the playouts that `budget` states stand for."""
    search = Search(encounter, view, _SAMPLING_SEED)
    allowed = search.usual_budget() * _SEARCHES_IN_ADVICE * budget // ADVICE_BUDGET
    tried = search.tried[: 1 if search.is_blind else max(allowed // _LEAST_PLAYOUTS_EACH, 2)]
    search.play(tried, 2 if search.is_blind else max(allowed, 2 * len(tried)))
    tried.sort(key=lambda one: -one.value)
    best, playouts = tried[0], sum(len(one.scores) for one in tried)
    low, high = best.interval(Z)
    return Solution(
        method="sampled",
        by=view[0][PENDING].who,
        goal="advantage",
        against="plan",
        within=1,
        horizon=1,
        value=_rounded(best.value),
        lower=_rounded(low),
        upper=_rounded(high),
        best=str(best.action),
        choices=tuple(ValuedAction(str(one.action), _rounded(one.value)) for one in tried),
        situation=None,
        plan=(),
        plan_covers=1.0,
        horizons=(HorizonValue(1, _rounded(best.value), str(best.action)),),
        reason=None,
        assumptions=(
            "No enemy is known, so there is nothing to weigh: this is the default policy's choice."
            if search.is_blind
            else f"This cannot be solved exactly, so the values are sampled: {playouts:,} playouts "
            "shared among the likeliest choices. Close values may be in either order.",
            f"Plans and the default policy play on to the end of round {search.last_round}. "
            "A win scores 100%, a loss 0%, and an open fight the share of strength left.",
            "Only what the side knows is used. An enemy who was lost from sight is guessed to be "
            "near that place, and one never seen to be absent.",
        ),
        states=0,
        playouts=playouts,
        seed=_SAMPLING_SEED,
    )


def _rounded(score: float) -> Fraction:
    return Fraction(round(score * 10_000), 10_000)


def play_out(encounter: Encounter, view: State, by: str, budget: int) -> Deepening | None:
    """Value each action by the advantage some rounds on, with the default policy playing on.

    Counted in actions, a horizon would reward whatever wastes least of them, not least time.
    """
    found = None
    for rounds in range(MOST_ROUNDS + 1):
        goal = Goal("advantage", by, last_round=view[0][ROUND] + rounds)
        spending = Budget(budget)
        deeper = deepen(Problem(encounter, view, goal, "plan", viewed=True), 1, spending)
        if not deeper.horizons:
            break
        found, budget = deeper, budget - spending.spent
        if budget < _ROUND_GROWTH * spending.spent:
            break
    return found


def solver_policy(encounter: Encounter, view: State) -> Action:
    """Play for advantage, as far ahead as a fixed budget sees. It follows no plan.

    It takes the default policy's action where that is as good as any, or the fight is too large.
    """
    chosen: dict[State, Action] = encounter.memos.setdefault(solver_policy, {})
    if view not in chosen:
        if len(chosen) >= _REMEMBERED:
            chosen.clear()
        chosen[view] = _decide(encounter, view)
    return chosen[view]


def _decide(encounter: Encounter, view: State) -> Action:
    usual = default_policy(encounter, view)
    found = play_out(encounter, view, view[0][PENDING].who, POLICY_BUDGET)
    if found is None or found.first is None or not found.first.matters:
        return usual
    branches = found.first.branches
    best = [branch.action for branch in branches if branch.value == branches[0].value]
    if usual in best or not flow.allows(Fight(encounter, view), best[0]):
        return usual
    return best[0]
