"""What can be done in a packed state and where it leads, learnt from the rules as it is needed.

Every piece of work runs once on a packed fight, and is then reused for each state that agrees on
the fields that it read.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from math import lcm
from typing import NamedTuple

from enfilade.agents.policy import default_policy
from enfilade.analysis.solver.budget import Budget, OutOfBudget
from enfilade.analysis.solver.goals import WON
from enfilade.analysis.solver.packing import CLOSING, EVERYTHING, Packer
from enfilade.analysis.solver.problem import Problem, take
from enfilade.analysis.solver.spreads import STAY, Change, Spread, Spreads
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.events import Hit
from enfilade.core.fight import AnyFight
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import Decision
from enfilade.outcomes.packed import MaskedCache
from enfilade.play.deciding import choose

# What each kind of work takes from the budget, in the time and memory of one state.
_CHANGE_COST, _RULE_COST, _POLICY_COST, _PLACES_COST = 2, 2, 6, 25
_FREE_CHANGES = 64
"""Up to this many outcomes in passing are part of the cost of the spread that they make."""


class Option(MaskedCache[Spread]):
    """An action, with where it has been found to lead."""

    __slots__ = ("action", "begun")

    def __init__(self, action: Action) -> None:
        super().__init__()
        self.action = action
        self.begun: MaskedCache[Spread] = MaskedCache()


class Menu(NamedTuple):
    reads: int
    options: tuple[Option, ...]
    fallback: Option | None = None
    """What is done when the rules refuse every option."""


class _Forbidden(Exception):
    """The rules refuse an option. A refusal at any later step is a fault, and is not caught."""


class Transitions:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.packer = Packer(problem.encounter, problem.start)
        self.start = self.packer.start
        self.struck: set[str] = set()
        """Everyone whom some line of play has hit."""
        self.moved = False
        self.attacks: set[Action] = set()
        """The fighter's own attacks that the rules have allowed."""
        self.refusals: dict[Action, Refused] = {}
        """The first refusal of each of the fighter's own attacks."""
        self.asked: dict[Decision, None] = {}
        self._spreads = Spreads(self.packer.pending, budget)
        self._options: dict[Action, Option] = {}
        self._steps: dict[int, MaskedCache[Spread]] = defaultdict(MaskedCache)
        self._menus: dict[int, MaskedCache[Menu]] = defaultdict(MaskedCache)
        self._moves: dict[int, MaskedCache[Menu]] = defaultdict(MaskedCache)

    def opening(self) -> Spread:
        """The way from the start to the first decision."""
        return self._run_on(self.start, STAY)

    def menu(self, state: int) -> Menu:
        table = self._menus[state & self.packer.asking]
        menu = table.known.get(state & table.mask)
        if menu is None:
            menu = self._list(state)
            table.keep(state, menu.reads, menu)
        return menu

    def spread(self, state: int, option: Option) -> Spread:
        """The way from taking an option to the next decision."""
        spread = option.known.get(state & option.mask)
        if spread is None:
            spread = self._learn(option.begun, state, partial(self._begin, option.action))
            if spread.total:
                spread = self._run_on(state, spread)
            option.keep(state, spread.reads, spread)
        return spread

    # Menus

    def _list(self, state: int) -> Menu:
        problem, packer = self.problem, self.packer
        decision: Decision = packer.decision(state)
        chooser = problem.chooser(decision, bool(state & CLOSING))
        if decision.kind != "turn":
            self.asked[decision] = None
        if chooser == "plan":
            self.budget.spend(_POLICY_COST)
            return Menu(
                EVERYTHING,
                self._as_options([choose(problem.encounter, packer.unpack(state), default_policy)]),
            )
        if decision.kind != "turn":
            answers = [choice.action for choice in decision.choices]
            return Menu(0, self._as_options(answers[:1] if chooser == "default" else answers))
        self.budget.spend(_RULE_COST)
        if chooser == "default":
            packer.enter(state)
            idle = problem.encounter.ruleset.idle(packer, packer[decision.who])
            return Menu(packer.reads, self._as_options([idle]))
        moves = self._list_moves(state, decision)
        packer.enter(state)
        actor = packer[decision.who]
        actions = [*problem.candidates(packer, actor), *(move.action for move in moves.options)]
        (fallback,) = self._as_options([problem.encounter.ruleset.idle(packer, actor)])
        wanted = sorted(filter(problem.allows, actions), key=problem.eagerness)
        return Menu(packer.reads | moves.reads, self._as_options(wanted), fallback)

    def _list_moves(self, state: int, decision: Decision) -> Menu:
        problem, packer = self.problem, self.packer
        table = self._moves[state & packer.pending]
        menu = table.known.get(state & table.mask)
        if menu is None:
            packer.enter(state)
            moves = [*filter(problem.allows, problem.moves(packer, packer[decision.who]))]
            self.moved |= bool(moves)
            self.budget.spend(_PLACES_COST if moves else _RULE_COST)
            menu = table.keep(state, packer.reads, Menu(packer.reads, self._as_options(moves)))
        return menu

    def _as_options(self, actions: Iterable[Action]) -> tuple[Option, ...]:
        known = self._options
        return tuple(
            known.get(action) or known.setdefault(action, Option(action))
            for action in dict.fromkeys(actions)
        )

    # Single steps

    def _begin(self, action: Action, fight: AnyFight, dice: Dice) -> None:
        own_attack = action.role == "attack" and action.actor == self.problem.goal.by
        try:
            take(fight, action, self.problem.is_alone)
        except Refused as refusal:
            if own_attack:
                self.refusals.setdefault(action, Refused(refusal.rule, refusal.reason))
            raise _Forbidden from None
        if own_attack:
            self.attacks.add(action)

    def _advance(self, closing: bool, fight: AnyFight, dice: Dice) -> Fraction | None:
        """Run one step, and give the verdict if there is one by then."""
        scene, goal = fight.scene, self.problem.goal
        if scene.agenda:
            flow.step(fight, dice)
            # A step may hand on the turn by itself.
            if scene.pending is None or scene.pending.kind != "turn":
                return None
            if scene.alone:
                scene.pending = None
                return None
            return goal.verdict(fight, closing)
        staged = fight.encounter.scenario is not None
        if staged and not scene.over:  # What a scenario does comes before the goal is looked at.
            flow.look_round(fight)
            flow.judge(fight)
        verdict = goal.verdict(fight, closing)
        if verdict is None and scene.alone:
            fight.give_turn(goal.by)
        elif verdict is None and staged:
            flow.next_turn(fight, dice)
            return goal.verdict(fight, closing)
        elif verdict is None:
            flow.step(fight, dice)
            if goal.is_late(fight):
                return goal.verdict(fight, closing)
        return verdict

    def _learn(
        self,
        table: MaskedCache[Spread],
        state: int,
        work: Callable[[AnyFight, Dice], Fraction | None],
    ) -> Spread:
        known = table.known.get(state & table.mask)
        if known is not None:
            return known
        fight, goal = self.packer, self.problem.goal

        def judged(fight: AnyFight, dice: Dice) -> Fraction | None:
            self.budget.spend(_RULE_COST)
            verdict, tally = work(fight, dice), fight.tally
            self.struck.update(event.target for event in tally if type(event) is Hit)
            return WON if tally and goal.is_met_by(tally) else verdict

        fight.enter(state)
        try:
            ends, weights, total = fight.outcomes(judged)
        except _Forbidden:
            ends, weights, total = (), (), 0
        except TooLarge:
            raise OutOfBudget from None  # A field has taken more values than its bits can number.
        finally:
            self.budget.key_bits = fight.size
        # A verdict between 0 and 1 is a lottery between losing and winning.
        parts = lcm(*(verdict.denominator for verdict, _ in ends if verdict))
        won, changes = 0, {}
        for (verdict, (wrote, bits)), weight in zip(ends, weights, strict=True):
            if verdict is None:
                changes[wrote, wrote ^ bits] = weight * parts
            else:
                won += weight * parts // verdict.denominator * verdict.numerator
        mask = fight.reads
        return table.keep(state, mask, self._spreads.make(mask, total * parts, won, changes))

    def _run_on(self, state: int, first: Spread) -> Spread:
        """Follow some work's outcomes, step by step, until a decision is pending in each."""
        packer, steps = self.packer, self._steps
        pending, control = packer.pending, packer.control
        advance = partial(self._advance, bool(state & CLOSING))
        reads, total, won = first.reads | control, first.total, first.won
        running, resting = dict(first.changes()), dict[Change, int]()
        while running:
            taken, common = [], 1
            for change, weight in running.items():
                wrote, flip = change
                now = (state | wrote) ^ flip
                if now & pending:
                    resting[change] = resting.get(change, 0) + weight
                    continue
                table = steps[now & control]
                step = table.known.get(now & table.mask) or self._learn(table, now, advance)
                reads |= (step.reads | wrote) ^ wrote
                taken.append((wrote, wrote ^ flip, weight, step))
                if step.total != common:
                    common = lcm(common, step.total)
            if common > 1:
                total, won = total * common, won * common
                resting = {change: weight * common for change, weight in resting.items()}
            running, paid = {}, _FREE_CHANGES
            for wrote, bits, weight, step in taken:
                share = weight * (common // step.total)
                won += share * step.won
                for also, _, _, edges in step.forks:
                    both = wrote | also
                    base = (bits | also) ^ both
                    for flip, part in edges:
                        change = both, base ^ flip
                        running[change] = running.get(change, 0) + share * part
                if len(running) > paid:
                    self.budget.spend(_CHANGE_COST * (len(running) - paid))
                    paid = len(running)
        return self._spreads.make(reads, total, won, resting)
