"""What can be done in a packed state and where it leads, learnt from the rules as it is needed."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from enfilade.agents.policy import default_policy
from enfilade.analysis.solver.budget import Budget, OutOfBudget
from enfilade.analysis.solver.goals import WON
from enfilade.analysis.solver.packing import CLOSING, EVERYTHING, Packer
from enfilade.analysis.solver.problem import Problem, take
from enfilade.analysis.solver.spreads import Change, Spread, Spreads
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.fight import AnyFight
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import Decision
from enfilade.outcomes.effects import Effect, MaskedCache, Work, make_divisible
from enfilade.play.deciding import choose

# What each kind of work takes from the budget, in the time and memory of one state.
_CHANGE_COST, _RULE_COST, _POLICY_COST, _PLACES_COST = 2, 2, 6, 25
_FREE_CHANGES = 64
"""Up to this many outcomes in passing are part of the cost of the spread that they make."""
_FREE_CUTS = 5000
"""About this many stretches are learnt before any is reused, and a small budget need not pay."""
_REFUSED = -1


class Option(MaskedCache[Spread]):
    """An action, with where it has been found to lead."""

    action: Action
    begun: Work


class Menu(NamedTuple):
    reads: int
    options: tuple[Option, ...]
    fallback: Option | None
    """What is done when the rules refuse every option."""


class Transitions:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.packer = Packer(problem.encounter, problem.start)
        self.start = self.packer.start
        self.struck = 0
        """The bit of everyone whom some line of play has hit."""
        self.moved = False
        self.attacks: set[Action] = set()
        """The fighter's own attacks that the rules have allowed."""
        self.refusals: dict[Action, Refused] = {}
        """The first refusal of each of the fighter's own attacks."""
        self.asked: dict[Decision, None] = {}
        goal = problem.goal
        self._to_hit = 1 << problem.encounter.rows[str(goal.target)] if goal.kind == "hit" else 0
        self._spreads = Spreads(self.packer.pending, budget)
        self._options: dict[Action, Option] = {}
        self._works: dict[int, Work] = {}
        """What comes next, by the bits that steer: the menu of a pending decision, or a step."""

    def opening(self) -> Spread:
        """The way from the start to the first decision."""
        return self._run_on(self.start, None)

    def menu(self, state: int) -> Menu:
        work = self._works.get(state & self.packer.asking) or self._new_work(state)
        effect = work.known.get(state & work.mask) or self._learn(work, state)
        return Menu(effect.reads, *effect.edges[0][0])

    def spread(self, state: int, option: Option) -> Spread:
        """The way from taking an option to the next decision."""
        if spread := option.known.get(state & option.mask):
            return spread
        spread = self._run_on(state, option.begun)
        return option.keep(state, spread.reads, spread)

    def _new_work(self, state: int) -> Work:
        packer, closing = self.packer, bool(state & CLOSING)
        if state & packer.pending:
            work = packer.work(self._list, packer.decision(state), closing)
            return self._works.setdefault(state & packer.asking, work)
        return self._works.setdefault(state & packer.control, packer.work(self._step, closing))

    def _learn(self, work: Work, state: int) -> Effect:
        paid = max(self.packer.cuts, _FREE_CUTS)
        try:
            effect = self.packer.outcomes(work, state)
        except TooLarge:
            raise OutOfBudget from None  # A field has too many values, or a step too many ways.
        if isinstance(reply := effect.edges[0][0], Refused):
            raise reply  # Past the start of an action, that is a fault.
        self.budget.key_bits = self.packer.size
        self.budget.spend(_RULE_COST * (len(effect.edges) + max(self.packer.cuts - paid, 0)))
        effect.edges = list(map(self._spreads.shared, effect.edges))
        return effect

    # Menus

    def _list(self, fight: Packer, dice: Dice, decision: Decision, closing: bool) -> Any:
        """A menu's options and its fallback."""
        problem, actor = self.problem, fight[decision.who]
        chooser, idle = problem.chooser(decision, closing), problem.encounter.ruleset.idle
        if decision.kind != "turn":
            self.asked[decision] = None
        if chooser == "plan":
            self.budget.spend(_POLICY_COST)
            fight.reads, state = EVERYTHING, fight.unpack(fight.packed)
            return self._as_options([choose(problem.encounter, state, default_policy)]), None
        if decision.kind != "turn":
            answers = [choice.action for choice in decision.choices]
            return self._as_options(answers[:1] if chooser == "default" else answers), None
        if chooser == "default":
            return self._as_options([idle(fight, actor)]), None
        actions = [*problem.candidates(fight, actor), *fight.recall(self._moves, actor)]
        wanted = sorted(filter(problem.allows, actions), key=problem.eagerness)
        return self._as_options(wanted), *self._as_options([idle(fight, actor)])

    def _moves(self, fight: AnyFight, actor: Any) -> tuple[Action, ...]:
        moves = tuple(filter(self.problem.allows, self.problem.moves(fight, actor)))
        self.moved |= bool(moves)
        self.budget.spend(_PLACES_COST if moves else _RULE_COST)
        return moves

    def _as_options(self, actions: Iterable[Action]) -> tuple[Option, ...]:
        known, work = self._options, self.packer.work
        return tuple(
            known.get(action) or known.setdefault(action, Option(action, work(self._begin, action)))
            for action in dict.fromkeys(actions)
        )

    # Single steps

    def _begin(self, fight: AnyFight, dice: Dice, action: Action) -> int | None:
        own_attack = action.role == "attack" and action.actor == self.problem.goal.by
        try:
            take(fight, action, self.problem.is_alone)
        except Refused as refusal:
            if own_attack:
                self.refusals.setdefault(action, Refused(refusal.rule, refusal.reason))
            return _REFUSED
        if own_attack:
            self.attacks.add(action)
        return None

    def _step(self, fight: AnyFight, dice: Dice, closing: bool) -> int | None:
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

    def _run_on(self, state: int, first: Work | None) -> Spread:
        """Follow some work's outcomes, step by step, until a decision is pending in each."""
        works, packer = self._works, self.packer
        pending, control, hits = packer.pending, packer.control, packer.hits
        reads, total, won = control, 1, 0
        running, resting = {(0, 0): 1}, dict[Change, int]()
        while running:
            taken, running, paid = running, {}, _FREE_CHANGES
            for (wrote, flip), share in taken.items():
                now = (state | wrote) ^ flip
                if now & pending and not first:
                    resting[wrote, flip] = resting.get((wrote, flip), 0) + share
                    continue
                work, first = first or works.get(now & control) or self._new_work(now), None
                step = work.known.get(now & work.mask) or self._learn(work, now)
                reads |= (step.reads | wrote) ^ wrote
                if share % step.total:
                    factor = make_divisible(share, step.total, taken, running, resting)
                    share, total, won = share * factor, total * factor, won * factor
                share //= step.total
                for verdict, also, turn, part in step.edges:
                    if also & hits:
                        self.struck |= also & hits
                        verdict, also = WON if also & self._to_hit else verdict, also & ~hits
                    if verdict is None:
                        change = wrote | also, (flip | also) ^ also ^ turn
                        running[change] = running.get(change, 0) + share * part
                    elif verdict == _REFUSED:
                        return Spread(reads, 0, 0, ())
                    else:
                        won += share * part * verdict
                if len(running) > paid:
                    self.budget.spend(_CHANGE_COST * (len(running) - paid))
                    paid = len(running)
        return self._spreads.make(reads, total, won, resting)
