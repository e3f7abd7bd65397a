"""Asking what is best to do."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from enfilade.analysis.solver.advice import ADVICE_BUDGET, look_ahead, sampled_advice, solver_policy
from enfilade.analysis.solver.budget import Budget, Progress
from enfilade.analysis.solver.deepening import answer, deepen
from enfilade.analysis.solver.goals import Goal, parse_goal
from enfilade.analysis.solver.problem import Against, Problem, watching
from enfilade.analysis.solver.solution import Solution
from enfilade.app.queries import Subject, as_game, position
from enfilade.core import flow, knowledge
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError, TooLarge
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.parsing import find_fighter, find_verb
from enfilade.core.reading.names import match, quote, suggest
from enfilade.core.state import PENDING, State
from enfilade.play.situation import find_side

__all__ = ["Solution", "advise", "solve", "solver_policy"]

BUDGET = 2_000_000
MOST_WITHIN = 200


def solve(
    subject: Subject,
    by: str,
    goal: str,
    within: int,
    *,
    against: str = "idle",
    only: Iterable[str] | str | None = None,
    moves: bool | None = None,
    budget: int = BUDGET,
    progress: Progress | None = None,
) -> Solution:
    """The best play for a fighter over its next `within` actions, on its side's knowledge.

    `goal` is "hit NAME", "survive", "win", "advantage" or a condition such as "down NAME";
    `against` is "idle", "plan" or "best"; `only` limits the verbs of those who choose freely.
    `moves` says whether they may move to a place; by default they may on a map, or where `only`
    names a verb for it. Past `budget` states, or once `progress(horizon, states)` returns true,
    the answer is truncated.
    """
    if type(within) is not int or not 1 <= within <= MOST_WITHIN:
        raise InputError(f"within: expected 1 to {MOST_WITHIN} actions, found {within!r}")
    _check_budget(budget)
    encounter, state = position(subject)
    names = knowledge.known_names(Fight(encounter, state))  # The subject may be a side's view.
    aim = _goal(encounter, state, find_fighter(by, names), goal, names)
    verbs = _verbs(encounter, only)
    if moves is None:
        moves = bool({"map", "places"} & encounter.document.keys()) or verbs is not None
    problem = Problem(watching(encounter, state, aim), state, aim, _against(against), verbs, moves)
    found = deepen(problem, within, Budget(budget, progress))
    if found.horizons:
        return answer(found)
    if found.stopped:
        raise TooLarge("stopped before even one action was worked out")
    raise TooLarge(
        f"even one action needs more than the budget of {budget:,} states; "
        'lower the number of fighters or verbs, solve against "idle", or raise the budget'
    )


def advise(
    subject: Subject,
    side: str | None = None,
    *,
    goal: str = "advantage",
    budget: int = ADVICE_BUDGET,
) -> Solution:
    """The best action for whoever must decide now, looking as far ahead as `budget` allows.

    Where the fight is too large to solve, `search` plays it on and the answer is sampled.
    It uses only what that fighter's side knows. With `side`, the decision must be that side's.
    An encounter stands for a new game of it with seed 0.
    """
    _check_budget(budget)
    game = as_game(subject)
    encounter, state = position(game)
    decision, side = state[0][PENDING], find_side(encounter, side)
    fight: AnyFight = Fight(encounter, state)
    if fight.scene.over:
        raise InputError("there is nothing to advise on: the fight is over")
    ruling = decision is not None and decision.kind == "ruling"
    if side is not None and (decision is None or ruling or fight[decision.who].side != side):
        raise InputError(f"there is nothing to advise on: {side} has nothing to decide now")
    if decision is None:
        raise InputError("there is nothing to advise on: dice come first")
    if ruling:
        raise InputError(f"there is nothing to advise on: the {flow.decider(decision)} must rule")
    view = knowledge.view(encounter, state, fight[decision.who].side)
    aim = _goal(encounter, state, decision.who, goal, knowledge.known_names(Fight(encounter, view)))
    # Given only the view, the answer cannot so much as hint at who else is there.
    found = look_ahead(watching(encounter, view, aim), view, aim, budget)
    if found is None and aim.kind == "advantage":
        return sampled_advice(encounter, view, budget)
    if found is None:
        raise TooLarge(
            f"advice here needs more than {budget:,} states; use solve, with fewer verbs"
        )
    return answer(found)


def _goal(encounter: Encounter, state: State, by: str, text: str, names: Iterable[str]) -> Goal:
    goal = parse_goal(text, by, encounter, list(names))
    truth: AnyFight = Fight(encounter, state)
    known: AnyFight = Fight(encounter, knowledge.view(encounter, state, truth[by].side))
    others = truth.enemies(truth[by]) or flow.is_contested(truth)
    others = others or any(one.presence == "unknown" for one in truth.fighters)
    blind = others and not truth.scene.over and not known.enemies(known[by])
    return replace(goal, knows_an_enemy=not blind)


def _against(word: str) -> Against:
    found: Against | None = match(word, get_args(Against))  # type: ignore[assignment]
    if found is None:
        raise InputError(f"against: unknown word {quote(word)}; {suggest(word, get_args(Against))}")
    return found


def _verbs(encounter: Encounter, only: Iterable[str] | str | None) -> frozenset[str] | None:
    if only is None:
        return None
    words = [word.strip() for word in (only.split(",") if isinstance(only, str) else only)]
    if not any(words):
        raise InputError("only: expected at least one verb, found none")
    return frozenset(find_verb(word, encounter.ruleset).verb for word in words if word)


def _check_budget(budget: int) -> None:
    if type(budget) is not int or budget < 1:
        raise InputError(f"budget: expected 1 or more states, found {budget!r}")
