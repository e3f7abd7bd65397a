"""The dice of a simulation: one draw from the fight's own stream settles a roll or a part."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from enfilade.core.modifiers import Modifiers
from enfilade.core.rolls.dice import Arguments, Dice, Grade, Roll
from enfilade.core.rolls.enumeration import Chances, chances, roll_chances

# SplitMix64 (Steele, Lea and Flood).
GAMMA = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB
DRAW_BITS = 31
_UNUSED_BITS = 64 - DRAW_BITS
WORD = (1 << 64) - 1


def mix(word: int) -> int:
    word = (word ^ word >> 30) * MIX_1 & WORD
    word = (word ^ word >> 27) * MIX_2 & WORD
    return word ^ word >> 31


def run_key(seed: int) -> int:
    return mix(seed + GAMMA & WORD)


def stream_of(seed: int, fight: int) -> int:
    """Where the stream of one fight of a run begins."""
    return mix(run_key(seed) + fight * GAMMA & WORD)


class Fork(NamedTuple):
    """The outcomes of a roll. A draw picks the one after the last threshold that it reaches."""

    outcomes: tuple[Any, ...]
    thresholds: tuple[int, ...]


def _fork(found: Chances[Any]) -> Fork:
    reached = accumulate(found.weights[:-1])
    return Fork(found.outcomes, tuple((weight << DRAW_BITS) // found.total for weight in reached))


@lru_cache(maxsize=8192)
def _roll_fork(roll: Roll[Any]) -> Fork:
    return _fork(roll_chances(roll))


@lru_cache(maxsize=32768)
def _part_fork(rule: Callable[..., Any], arguments: tuple[Any, ...]) -> Fork:
    return _fork(chances(lambda dice: dice.part(rule, *arguments)))


class DrawnDice(Dice):
    """Seeded dice that draw the grade, and show no faces."""

    __slots__ = ("stream",)

    def __init__(self, stream: int) -> None:
        self.stream = stream

    def roll(
        self,
        roll: Roll[Grade],
        rule: str,
        by: str | None,
        label: str,
        modifiers: Modifiers = (),
        against: str | None = None,
    ) -> Grade:
        outcomes, thresholds = _roll_fork(roll)
        grade: Grade = outcomes[self.branch(thresholds) if thresholds else 0]
        return grade

    def part(self, rule: Callable[[Dice, *Arguments], Grade], *arguments: *Arguments) -> Grade:
        outcomes, thresholds = _part_fork(rule, arguments)
        result: Grade = outcomes[self.branch(thresholds) if thresholds else 0]
        return result

    def branch(self, thresholds: tuple[int, ...]) -> int:
        self.stream = stream = self.stream + GAMMA & WORD
        return bisect_right(thresholds, mix(stream) >> _UNUSED_BITS)
