"""Following best play forwards, to find the decisions that the fighter will meet."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from heapq import nlargest
from typing import NamedTuple

from enfilade.analysis.solver.search import Branch, Search
from enfilade.core.state import Decision


class Juncture(NamedTuple):
    """One of the fighter's own decisions, and the chance of coming to it under best play."""

    state: int
    left: int
    chance: Fraction
    branches: list[Branch]

    @property
    def matters(self) -> bool:
        return self.branches[0].value != self.branches[-1].value


class Follower:
    def __init__(self, search: Search, width: int | None = None) -> None:
        """With `width`, follow only that many of the likeliest states at each point."""
        self._search = search
        self._width = width
        self.unfollowed = Fraction(0)
        """The most decisions, weighted by chance, that lay on lines too unlikely to follow."""

    def first(self, within: int) -> Juncture | None:
        """The decision that is pending now, or else the likeliest form of the first turn."""
        search = self._search
        decision = search.packer.decision(search.transitions.start)
        if decision is not None and search.problem.is_own(decision):
            return self._juncture(search.transitions.start, within, Fraction(1))
        turns, _ = self._until_turn(self._opening(), within)
        if not turns:
            return None
        state = max(turns, key=turns.__getitem__)
        return self._juncture(state, within, turns[state])

    def junctures(self, within: int) -> Iterator[Juncture]:
        spread = self._opening()
        for left in range(within, -1, -1):
            turns, reactions = self._until_turn(spread, left)
            yield from reactions
            spread = defaultdict(Fraction)
            for state, chance in self._likeliest(turns, left).items():
                juncture = self._juncture(state, left, chance)
                yield juncture
                if juncture.branches[0].value:
                    for after, share in juncture.branches[0].outcomes():
                        spread[after] += chance * share

    def _juncture(self, state: int, left: int, chance: Fraction) -> Juncture:
        return Juncture(state, left, chance, self._search.branches(state, left))

    def _opening(self) -> dict[int, Fraction]:
        transitions = self._search.transitions
        spread: dict[int, Fraction] = defaultdict(Fraction)
        for state, chance in transitions.opening().outcomes(transitions.start):
            spread[state] += chance
        return spread

    def _until_turn(
        self, spread: dict[int, Fraction], left: int
    ) -> tuple[dict[int, Fraction], list[Juncture]]:
        """Play on to the fighter's next turn. Also gives its reactions on the way."""
        search = self._search
        turns: dict[int, Fraction] = defaultdict(Fraction)
        reactions = []
        while spread:
            now, spread = self._likeliest(spread, left), defaultdict(Fraction)
            for state, chance in now.items():
                decision: Decision = search.packer.decision(state)
                own = search.problem.is_own(decision)
                if own and decision.kind == "turn":
                    turns[state] += chance
                    continue
                search.budget.spend(1)
                juncture = self._juncture(state, left, chance)
                if own:
                    reactions.append(juncture)
                for after, share in juncture.branches[0].outcomes():
                    spread[after] += chance * share
        return turns, reactions

    def _likeliest(self, spread: dict[int, Fraction], left: int) -> dict[int, Fraction]:
        if self._width is None or len(spread) <= self._width:
            return spread
        kept = dict(nlargest(self._width, spread.items(), key=lambda item: float(item[1])))
        self.unfollowed += left * sum(p for state, p in spread.items() if state not in kept)
        return kept
