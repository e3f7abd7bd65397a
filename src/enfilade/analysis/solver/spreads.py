"""The outcomes of some work, as changes that can be applied to many packed states."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd
from typing import Any, TypeVar

from msgspec import Struct

from enfilade.analysis.solver.budget import Budget
from enfilade.analysis.solver.goals import WON

Change = tuple[int, int]
"""(wrote, flip), which turn a state into `(state | wrote) ^ flip`."""
Fork = tuple[int, int, int, tuple[tuple[int, int], ...]]
"""The outcomes that write the same fields and leave the same decision pending:
(wrote, ~wrote, that decision's bits, each outcome's (flip, weight))."""

_WON_PER_STATE = 3
_Part = TypeVar("_Part")


class Spread(Struct, frozen=True, gc=False):
    """Where some work leads. Of `total`, `won` meets the goal, and what no fork has is lost."""

    reads: int
    total: int
    """0 if the rules refuse the work."""
    won: int
    forks: tuple[Fork, ...]

    def changes(self) -> Iterator[tuple[Change, int]]:
        for wrote, _, _, edges in self.forks:
            for flip, weight in edges:
                yield (wrote, flip), weight

    def outcomes(self, state: int) -> Iterator[tuple[int, Fraction]]:
        for (wrote, flip), weight in self.changes():
            yield (state | wrote) ^ flip, Fraction(weight, self.total)


class Spreads:
    """Makes spreads. They have most of their parts in common, so each part is kept only once."""

    def __init__(self, pending: int, budget: Budget) -> None:
        self._pending = pending
        self._budget = budget
        self._parts: dict[Any, Any] = {}

    def make(self, reads: int, total: int, won: int, changes: dict[Change, int]) -> Spread:
        """`won` sums weights times verdicts. One between lost and won counts as a lottery."""
        share, pending, before = self.shared, self._pending, len(self._parts)
        parts = WON // gcd(won, WON)
        total, won = total * parts, won * parts // WON
        if parts > 1:
            changes = {change: weight * parts for change, weight in changes.items()}
        common = gcd(total, won, *changes.values()) or 1
        groups: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for (wrote, flip), weight in changes.items():
            edges = groups.setdefault((wrote, (wrote ^ flip) & pending), [])
            edges.append(share((share(flip), weight // common)))
        forks = [
            share((share(wrote), share(~wrote), share(decision), tuple(edges)))
            for (wrote, decision), edges in groups.items()
        ]
        spread = Spread(share(reads), total // common, won // common, tuple(forks))
        self._budget.spend(1 + (len(self._parts) - before) // _WON_PER_STATE)
        return spread

    def shared(self, part: _Part) -> _Part:
        kept: _Part = self._parts.setdefault(part, part)
        return kept
