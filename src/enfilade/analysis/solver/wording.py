"""Best play as a short list of rules that a person can follow."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from enfilade.analysis.solver.facts import Condition, Facts, conditions
from enfilade.analysis.solver.solution import PlanLine

MOST_LINES = 10
ENOUGH_LINES, SMALL_SHARE = 6, 0.01
"""Past this many lines, no more are spent on so small a share of the decisions."""
MOST_CONDITIONS = 4
_DEFAULTS_TRIED = 3
_SEEDS_TRIED = 3


class Case(NamedTuple):
    """A decision, what best play does in it, and the chance of meeting it."""

    facts: Facts
    action: str
    chance: float


class _Line(NamedTuple):
    when: tuple[Condition, ...]
    action: str
    covers: int


def in_words(cases: Sequence[Case]) -> tuple[tuple[PlanLine, ...], float]:
    """A decision list, and the chance summed over the cases that it gets right.

    No line with conditions is ever wrong about a case that reaches it; only the last can be.
    """
    if not cases:
        return (), 0.0
    learner = _Learner(sorted(cases, key=lambda case: -case.chance))
    commonest = sorted(learner.takers, key=lambda action: -learner.mass(learner.takers[action]))
    plans = [learner.plan(default) for default in commonest[:_DEFAULTS_TRIED]]

    def right(plan: list[_Line]) -> float:
        return learner.mass(sum(line.covers for line in plan))

    def merit(plan: list[_Line]) -> float:
        length = sum(1 + len(line.when) for line in plan)
        return right(plan) - length * learner.small / MOST_LINES

    best = max(plans, key=merit)
    lines = (PlanLine(tuple(part.words for part in line.when), line.action) for line in best)
    return tuple(lines), right(best)


class _Learner:
    """Sets of cases are integers, with the likeliest case in the lowest bit."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._chances = [case.chance for case in cases]
        self._conditions = conditions([case.facts for case in cases])
        self.small = SMALL_SHARE * sum(self._chances)
        self.takers: dict[str, int] = {}
        for index, case in enumerate(cases):
            self.takers[case.action] = self.takers.get(case.action, 0) | 1 << index

    def mass(self, cases: int) -> float:
        return sum(self._chances[index] for index in _members(cases))

    def plan(self, default: str) -> list[_Line]:
        """Lines for the other actions, and then `default` for whatever is left."""
        left, lines = sum(self.takers.values()), list[_Line]()
        while len(lines) < MOST_LINES - 1:
            actions = [action for action, takers in self.takers.items() if takers & left]
            wrong = self.mass(left & ~self.takers[default])
            if actions == [default] or (len(lines) >= ENOUGH_LINES and wrong < self.small):
                break
            found = [line for one in actions if one != default for line in self._lines(one, left)]
            # Failing that, take some of the default's own cases out of the way.
            found = found or list(self._lines(default, left))
            if not found:
                break
            line = max(found, key=lambda one: (self.mass(one.covers), -len(one.when)))
            if line.covers == left:
                return [*lines, line._replace(when=())]
            lines.append(line)
            left &= ~line.covers
        last = max(self.takers, key=lambda action: self.mass(self.takers[action] & left))
        return [*lines, _Line((), last, self.takers[last] & left)]

    def _lines(self, action: str, left: int) -> Iterator[_Line]:
        """The widest true line about each of the likeliest cases that call for `action`."""
        wanted = seeds = self.takers[action] & left
        for _ in range(_SEEDS_TRIED):
            seed = seeds & -seeds
            usable = [one for one in self._conditions if one.holds & seed]
            for pool in ([one for one in usable if not one.topic.raw], usable):
                grown = (_grow(first, pool, wanted, left) for first in pool)
                lines = [_Line(when, action, _covered(when, left)) for when in grown if when]
                if lines:
                    line = max(lines, key=lambda one: (one.covers.bit_count(), -len(one.when)))
                    yield line
                    seed |= line.covers
                    break
            seeds &= ~seed


def _grow(
    first: Condition, pool: Sequence[Condition], wanted: int, left: int
) -> tuple[Condition, ...]:
    """Add conditions to `first` until only wanted cases pass; nothing if that takes too many."""
    when, passing = [first], first.holds & left
    while passing & ~wanted:
        if len(when) == MOST_CONDITIONS:
            return ()
        good, purity = passing & wanted, log((passing & wanted).bit_count() / passing.bit_count())
        best, best_gain = None, 0.0
        for condition in pool:
            kept = (condition.holds & good).bit_count()
            gain = kept * (log(kept / (condition.holds & passing).bit_count()) - purity)
            if gain > best_gain:
                best, best_gain = condition, gain
        if best is None:
            return ()
        when.append(best)
        passing &= best.holds
    for condition in tuple(when):
        rest = [other for other in when if other is not condition]
        if rest and not _covered(rest, left) & ~wanted:
            when = rest
    return tuple(sorted(when, key=lambda condition: condition.topic))


def _covered(when: Sequence[Condition], cases: int) -> int:
    for condition in when:
        cases &= condition.holds
    return cases


def _members(cases: int) -> Iterator[int]:
    return (index for index, bit in enumerate(reversed(f"{cases:b}")) if bit == "1")
