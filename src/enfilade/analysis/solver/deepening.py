"""Solving one horizon after another, for as long as the budget lasts."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from enfilade.analysis.solver import explaining
from enfilade.analysis.solver.budget import Budget, OutOfBudget, Stopped
from enfilade.analysis.solver.facts import facts_of
from enfilade.analysis.solver.following import Follower, Juncture
from enfilade.analysis.solver.problem import Problem
from enfilade.analysis.solver.search import Search
from enfilade.analysis.solver.solution import HorizonValue, PlanLine, Solution, ValuedAction
from enfilade.analysis.solver.wording import Case, in_words
from enfilade.core.fight import AnyFight, Fight

_EXTRA_SHARE = 10
"""The plan's wording, and the second bound, may each take this fraction of the budget again."""
_LEAST_EXTRA = 2_000
_DECISIONS_WORDED = 3_000
_LEAST_WIDTH = 20


@dataclass
class Deepening:
    """The horizons that were finished, and the first decision of the deepest."""

    search: Search
    within: int
    horizons: list[HorizonValue] = field(default_factory=list)
    first: Juncture | None = None
    stopped: bool = False


def deepen(problem: Problem, within: int, budget: Budget) -> Deepening:
    search = Search(problem, budget)
    found = Deepening(search, within)
    spent = [0]
    try:
        for horizon in range(1, within + 1):
            if _is_hopeless(spent, budget.left):
                break
            budget.horizon = horizon
            value = search.value(horizon)
            first = found.first = Follower(search).first(horizon)
            best = str(first.branches[0].action) if first else None
            found.horizons.append(HorizonValue(horizon, value, best))
            spent.append(budget.spent)
    except OutOfBudget as why:
        found.stopped = isinstance(why, Stopped)
    return found


def _is_hopeless(spent: list[int], left: int) -> bool:
    """Whether the next horizon would overrun even if growth slowed to half its recent least."""
    if len(spent) < 4:
        return False
    *_, third, second, last = spent
    return last * min(last / second, second / third) / 2 > last + left


def answer(found: Deepening) -> Solution:
    """Put a deepening that finished at least one horizon into words."""
    search, first, deepest = found.search, found.first, found.horizons[-1]
    problem, budget = search.problem, search.budget
    states, extra = min(budget.spent, budget.limit), max(budget.limit // _EXTRA_SHARE, _LEAST_EXTRA)
    if found.stopped:
        budget.progress, extra = None, min(extra, 10 * _LEAST_EXTRA)
    budget.allow(extra)
    plan, covers = _plan(search, deepest.within)
    exact = deepest.within == found.within
    lower, upper = (deepest.value, deepest.value) if exact else _bounds(found, extra)
    situation = explaining.situation(search, first) if first else None
    assumptions = list(explaining.assumptions(search))
    if situation:
        assumptions.append(
            f"The choices are for the likeliest situation at {problem.goal.by}'s first turn. "
            "The value is over all of them."
        )
    return Solution(
        method="exact" if exact else "truncated",
        by=problem.goal.by,
        goal=str(problem.goal),
        against=problem.against,
        within=found.within,
        horizon=deepest.within,
        value=deepest.value,
        lower=lower,
        upper=upper,
        best=deepest.best,
        choices=tuple(ValuedAction(str(b.action), b.value) for b in first.branches)
        if first
        else (),
        situation=situation,
        plan=plan,
        plan_covers=covers,
        horizons=tuple(found.horizons),
        reason=None if deepest.value else explaining.why_not(search, deepest.within, first),
        assumptions=tuple(assumptions),
        states=states,
    )


def _plan(search: Search, within: int) -> tuple[tuple[PlanLine, ...], float]:
    problem, packer = search.problem, search.packer
    if problem.goal.last_round is not None:
        return (), 1.0
    follower = Follower(search, max(_LEAST_WIDTH, _DECISIONS_WORDED // within))
    met: list[Juncture] = []
    try:
        met += (juncture for juncture in follower.junctures(within) if juncture.matters)
    except OutOfBudget:
        return (), 0.0
    states = [packer.unpack(juncture.state) for juncture in met]
    rows = problem.encounter.rows
    varying = [name for name, row in rows.items() if any(s[row] != states[0][row] for s in states)]
    cases = []
    for juncture, state in zip(met, states, strict=True):
        fight: AnyFight = Fight(problem.encounter, state)
        facts = facts_of(fight, problem.goal.by, juncture.left, varying)
        cases.append(Case(facts, str(juncture.branches[0].action), float(juncture.chance)))
    plan, right = in_words(cases)
    whole = sum(case.chance for case in cases) + float(follower.unfollowed)
    return plan, round(right / whole, 6) if whole else 1.0


def _bounds(found: Deepening, states: int) -> tuple[Fraction, Fraction]:
    """A short horizon bounds a longer one from one side. Counting it as settled the other way
    wherever it closes with the goal still open bounds it from the other."""
    problem, value = found.search.problem, found.horizons[-1].value
    if problem.goal.kind == "advantage":
        return Fraction(0), Fraction(1)
    other = Fraction(problem.goal.kind != "survive")
    if not found.stopped:
        reverse = replace(problem, goal=replace(problem.goal, reversed_close=True))
        search = Search(reverse, Budget(states, found.search.budget.progress))
        with suppress(OutOfBudget):
            for within in range(1, len(found.horizons) + 1):
                search.budget.horizon = within
                other = search.value(within)
    return min(value, other), max(value, other)
