"""The third kind of dice: they run a rule once for every way that it can fall."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import gcd
from typing import Any, Generic, NamedTuple

from enfilade.core.modifiers import Modifiers
from enfilade.core.rolls.dice import Arguments, Dice, Grade, Pool, Roll


class Chances(NamedTuple, Generic[Grade]):
    """Distinct outcomes with integer weights, which sum to `total`."""

    outcomes: tuple[Grade, ...]
    weights: tuple[int, ...]
    total: int

    def of(self, holds: Callable[[Grade], object]) -> Fraction:
        """The chance of the outcomes for which `holds` is true."""
        pairs = zip(self.outcomes, self.weights, strict=True)
        return Fraction(sum(weight for outcome, weight in pairs if holds(outcome)), self.total)


def _reduced(weights: dict[Grade, int], total: int) -> Chances[Grade]:
    common = gcd(*weights.values())
    if common == 1:
        return Chances(tuple(weights), tuple(weights.values()), total)
    return Chances(tuple(weights), tuple([w // common for w in weights.values()]), total // common)


@lru_cache(maxsize=1024)
def _totals(pool: Pool) -> dict[int, int]:
    ways, scores = {0: 1}, Counter(pool.scores).items()
    for _ in range(pool.count):
        before, ways = ways, {}
        for subtotal, count in before.items():
            for score, faces in scores:
                ways[subtotal + score] = ways.get(subtotal + score, 0) + count * faces
    return ways


@lru_cache(maxsize=8192)
def roll_chances(roll: Roll[Grade]) -> Chances[Grade]:
    """The chance of each grade of one roll."""
    pool = roll.pool()
    if pool.count == 1:
        return _reduced(Counter(map(roll.read, pool.scores)), len(pool.faces))
    weights: dict[Grade, int] = {}
    for total, ways in _totals(pool).items():
        grade = roll.read(total)
        weights[grade] = weights.get(grade, 0) + ways
    return _reduced(weights, len(pool.faces) ** pool.count)


@lru_cache(maxsize=32768)
def _part_chances(rule: Callable[..., Hashable], arguments: tuple[Any, ...]) -> Chances[Any]:
    return chances(rule, *arguments)


class ForkingDice(Dice):
    """Dice that ask `fork` for the index of an outcome, where a roll or a part has several."""

    __slots__ = ("_pick",)

    def __init__(self, fork: Callable[[Chances[Any]], int]) -> None:
        self._pick = fork

    def roll(
        self,
        roll: Roll[Grade],
        rule: str,
        by: str | None,
        label: str,
        modifiers: Modifiers = (),
        against: str | None = None,
    ) -> Grade:
        ways: Chances[Grade] = roll_chances(roll)
        return ways.outcomes[self._pick(ways) if ways.total > 1 else 0]

    def part(self, rule: Callable[[Dice, *Arguments], Grade], *arguments: *Arguments) -> Grade:
        ways: Chances[Grade] = _part_chances(rule, arguments)
        return ways.outcomes[self._pick(ways) if ways.total > 1 else 0]


class EnumeratingDice(Dice):
    """Follows one path through the tree of a rule's rolls; `advance` moves to the next path."""

    __slots__ = ("_depth", "_forks", "path", "total", "weight")

    def __init__(self) -> None:
        self.path: list[Any] = []
        """The outcome of each roll and part so far."""
        self._forks: list[tuple[Iterator[tuple[Any, int]], int, int]] = []
        """For each roll on the path: its untried outcomes, the weight before it, and the total."""
        self._depth = 0
        self.weight = self.total = 1

    def roll(
        self,
        roll: Roll[Grade],
        rule: str,
        by: str | None,
        label: str,
        modifiers: Modifiers = (),
        against: str | None = None,
    ) -> Grade:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self.path):
            self._fork(roll_chances(roll))
        grade: Grade = self.path[depth]
        return grade

    def part(self, rule: Callable[[Dice, *Arguments], Grade], *arguments: *Arguments) -> Grade:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self.path):
            self._fork(_part_chances(rule, arguments))
        result: Grade = self.path[depth]
        return result

    def _fork(self, fork: Chances[Any]) -> None:
        outcomes, weights, total = fork
        untried = zip(outcomes, weights)  # noqa: B905 (equal, and the keyword costs more than the call)
        self.total *= total
        self._forks.append((untried, self.weight, self.total))
        outcome, weight = next(untried)
        self.path.append(outcome)
        self.weight *= weight

    def advance(self) -> bool:
        """Turn to the next path; false when all have been followed."""
        forks, self._depth = self._forks, 0
        while forks:
            untried, before, self.total = forks[-1]
            for self.path[-1], weight in untried:
                self.weight = before * weight
                return True
            forks.pop()
            self.path.pop()
        self.weight = self.total = 1
        return False


def chances(rule: Callable[[Dice, *Arguments], Grade], *arguments: *Arguments) -> Chances[Grade]:
    """The exact distribution of what `rule(dice, *arguments)` returns."""
    dice = EnumeratingDice()
    outcome = rule(dice, *arguments)
    common = dice.total
    if common == 1:
        return Chances((outcome,), (1,), 1)
    weights = {outcome: dice.weight}
    while dice.advance():
        outcome = rule(dice, *arguments)
        if common % dice.total:
            factor = dice.total // gcd(common, dice.total)
            weights = {earlier: weight * factor for earlier, weight in weights.items()}
            common *= factor
        weights[outcome] = weights.get(outcome, 0) + dice.weight * (common // dice.total)
    return _reduced(weights, common)
