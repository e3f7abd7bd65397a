"""The third kind of dice: they run a rule once for every way that it can fall."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import Any, Generic, NamedTuple

from enfilade.core.dice import Arguments, Dice, Grade, Pool, Roll
from enfilade.core.modifiers import Modifiers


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
    weights: dict[Grade, int] = {}
    for total, ways in _totals(pool).items():
        grade = roll.read(total)
        weights[grade] = weights.get(grade, 0) + ways
    return _reduced(weights, len(pool.faces) ** pool.count)


@lru_cache(maxsize=32768)
def _part_chances(rule: Callable[..., Hashable], arguments: tuple[Any, ...]) -> Chances[Any]:
    return chances(lambda dice: rule(dice, *arguments))


class EnumeratingDice(Dice):
    """Follows one path through the tree of a rule's rolls; `advance` moves to the next path."""

    __slots__ = ("_depth", "_forks", "_taken", "total", "weight")

    def __init__(self) -> None:
        self._forks: list[Chances[Any]] = []
        self._taken: list[int] = []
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
        if self._depth == len(self._forks):
            self._forks.append(roll_chances(roll))
            self._taken.append(0)
        grade: Grade = self._follow()
        return grade

    def part(self, rule: Callable[[Dice, *Arguments], Grade], *arguments: *Arguments) -> Grade:
        if self._depth == len(self._forks):
            self._forks.append(_part_chances(rule, arguments))
            self._taken.append(0)
        result: Grade = self._follow()
        return result

    def _follow(self) -> Any:
        depth = self._depth
        outcomes, weights, total = self._forks[depth]
        branch = self._taken[depth]
        self._depth = depth + 1
        self.weight *= weights[branch]
        self.total *= total
        return outcomes[branch]

    def advance(self) -> bool:
        """Turn to the next path; false when all have been followed."""
        forks, taken = self._forks, self._taken
        self._depth = 0
        self.weight = self.total = 1
        while forks:
            taken[-1] += 1
            if taken[-1] < len(forks[-1][0]):
                return True
            forks.pop()
            taken.pop()
        return False


def chances(rule: Callable[[Dice], Grade]) -> Chances[Grade]:
    """The exact distribution of what `rule` returns."""
    dice = EnumeratingDice()
    outcome = rule(dice)
    paths = [(outcome, dice.weight, dice.total)]
    while dice.advance():
        outcome = rule(dice)
        paths.append((outcome, dice.weight, dice.total))
    if len(paths) == 1:
        return Chances((outcome,), (1,), 1)
    common = lcm(*{total for _, _, total in paths})
    weights: dict[Grade, int] = {}
    for outcome, weight, total in paths:
        weights[outcome] = weights.get(outcome, 0) + weight * (common // total)
    return _reduced(weights, common)
