"""Expectimax over packed states.

A value is an integer out of `scale`, which grows whenever a division would not come out even. So
the arithmetic is exact, yet no fraction is reduced until an answer is given.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from enfilade.analysis.solver.budget import Budget
from enfilade.analysis.solver.packing import CLOSING
from enfilade.analysis.solver.problem import Problem
from enfilade.analysis.solver.spreads import Spread
from enfilade.analysis.solver.transitions import Menu, Option, Transitions
from enfilade.core.actions import Action
from enfilade.core.state import Decision
from enfilade.outcomes.effects import MaskedCache

_Work = Generator["_Work", int, int]
"""The valuing of one state. It yields the work that it waits for, so nothing recurses."""
_RESCALE_AHEAD = 2


class _Layer(MaskedCache[int]):
    """The values of states with the same decision pending and the same number of actions left."""

    favourite: Option | None = None
    """What was best last time. Tried first, it cuts the others short most often."""


class _Inexact(Exception):
    """The scale lacks the factor in `args[0]`."""


class Branch(NamedTuple):
    """A legal action in some state, with its value."""

    action: Action
    value: Fraction
    state: int
    spread: Spread
    left: int

    def outcomes(self) -> Iterator[tuple[int, Fraction]]:
        """The decisions that can come next, with their chances."""
        return self.spread.outcomes(self.state)


class Search:
    """Remembers every value, so a longer horizon builds on the shorter ones."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem
        self.budget = budget
        self.transitions = Transitions(problem, budget)
        self.packer = self.transitions.packer
        self._scale = 1
        self._layers: dict[int, dict[int, _Layer]] = defaultdict(lambda: defaultdict(_Layer))
        self._roles: dict[int, tuple[bool, bool]] = {}

    def value(self, within: int) -> Fraction:
        """What the start is worth with this many actions to take."""
        return self._expected(self.transitions.start, self.transitions.opening(), within)

    def branches(self, state: int, left: int) -> list[Branch]:
        """Every legal answer to a decision, the chooser's best first."""
        minimises, counts = self._role(state)
        menu = self.transitions.menu(state)
        if counts:
            left -= 1
            state |= 0 if left else CLOSING
        spreads = {option: self.transitions.spread(state, option) for option in menu.options}
        if menu.fallback and not any(spread.total for spread in spreads.values()):
            spreads[menu.fallback] = self.transitions.spread(state, menu.fallback)
        found = [
            Branch(option.action, self._expected(state, spread, left), state, spread, left)
            for option, spread in spreads.items()
            if spread.total
        ]
        return sorted(found, key=lambda branch: branch.value, reverse=not minimises)

    def _role(self, state: int) -> tuple[bool, bool]:
        """Whether an enemy chooses here, and whether the choice uses up one of the actions."""
        asking = state & self.packer.asking
        role = self._roles.get(asking)
        if role is None:
            decision: Decision = self.packer.decision(state)
            chooser = self.problem.chooser(decision, bool(state & CLOSING))
            counts = chooser == "self" and decision.kind == "turn"
            role = self._roles[asking] = chooser == "enemy", counts
        return role

    def _expected(self, state: int, spread: Spread, left: int) -> Fraction:
        while True:
            scale, total = self._scale, spread.won * self._scale
            for (wrote, flip), weight in spread.changes():
                total += weight * self._scaled((state | wrote) ^ flip, left)
            if scale == self._scale:
                return Fraction(total, scale * spread.total)

    def _scaled(self, state: int, left: int) -> int:
        layer = self._layers[left][state & self.packer.pending]
        while (value := layer.known.get(state & layer.mask)) is None:
            try:
                _finish(self._evaluate(state, left, layer))
            except _Inexact as lack:
                self._rescale(lack.args[0] ** _RESCALE_AHEAD)
        return value

    def _rescale(self, factor: int) -> None:
        self._scale *= factor
        self.budget.value_bits = self._scale.bit_length()
        for layers in self._layers.values():
            for layer in layers.values():
                known = layer.known
                for key, value in known.items():
                    known[key] = value * factor

    def _evaluate(self, state: int, left: int, layer: _Layer) -> _Work:  # noqa: C901 (the hot loop)
        self.budget.spend(1)
        scale, key = self._scale, state
        minimises, counts = self._role(state)
        menu = self.transitions.menu(state)
        if counts:
            left -= 1
            state |= 0 if left else CLOSING
        layers, reads = self._layers[left], menu.reads
        best, unbeatable = -1, 0 if minimises else scale
        for option in _in_order(menu, layer.favourite):
            if option is None:
                if best >= 0 or menu.fallback is None:
                    break
                option = menu.fallback
            spread = option.known.get(state & option.mask) or self.transitions.spread(state, option)
            total, forks = spread.total, spread.forks
            reads |= spread.reads
            if not total:
                continue
            worth, doubt, unknown = spread.won * scale, 0, []
            for wrote, _, pending, edges in forks:
                below, base = layers[pending], state | wrote
                mask, known = below.mask, below.known
                for flip, weight in edges:
                    value = known.get((base ^ flip) & mask)
                    if value is None:
                        doubt += weight
                        unknown.append((weight, base ^ flip, below))
                    else:
                        worth += weight * value
            to_beat = best * total
            if unknown:
                unknown.sort(key=_weight, reverse=True)
                for weight, child, below in unknown:
                    if best >= 0 and (
                        worth >= to_beat if minimises else worth + doubt * scale <= to_beat
                    ):
                        break  # Whatever the rest are worth, this option is no better.
                    value = below.known.get(child & below.mask)
                    if value is None:
                        value = yield self._evaluate(child, left, below)
                    worth += weight * value
                    doubt -= weight
            for _, kept, pending, _ in forks:
                reads |= layers[pending].mask & kept
            if not doubt and (best < 0 or (worth < to_beat if minimises else worth > to_beat)):
                best, rest = divmod(worth, total)
                if rest:
                    raise _Inexact(total // gcd(total, rest))
                layer.favourite = option
                if best == unbeatable:
                    break
        if best < 0:
            raise RuntimeError(f"nothing answers {self.packer.decision(state)}")
        return layer.keep(key, reads, best)


def _weight(outcome: tuple[int, int, _Layer]) -> int:
    return outcome[0]


def _in_order(menu: Menu, favourite: Option | None) -> list[Option | None]:
    """The options with the favourite first, and then None, which stands for the fallback."""
    options: list[Option | None] = [*menu.options, None]
    if favourite is not None and favourite in options:
        options.remove(favourite)
        options.insert(0, favourite)
    return options


def _finish(work: _Work) -> None:
    stack, result = [work], None
    while stack:
        try:
            stack.append(stack[-1].send(result))  # type: ignore[arg-type]
            result = None
        except StopIteration as done:
            stack.pop()
            result = done.value
