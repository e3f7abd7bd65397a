"""The dice of a simulation: one draw from the fight's own stream settles a roll or a part."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import Any

from enfilade.core.rolls.enumeration import Chances, ForkingDice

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


@lru_cache(maxsize=8192)
def thresholds(weights: tuple[int, ...]) -> tuple[int, ...]:
    """A draw picks the outcome after the last of these that it reaches."""
    *reached, total = accumulate(weights)
    return tuple([(weight << DRAW_BITS) // total for weight in reached])


def draw(chances: Chances[Any], stream: int) -> tuple[int, int]:
    """The index of an outcome, and where the stream then is."""
    stream = stream + GAMMA & WORD
    return bisect_right(thresholds(chances.weights), mix(stream) >> _UNUSED_BITS), stream


class DrawnDice(ForkingDice):
    """Seeded dice that draw the grade, and show no faces."""

    __slots__ = ("_stream",)

    def __init__(self, stream: int) -> None:
        super().__init__(self._draw)
        self._stream = stream

    def _draw(self, chances: Chances[Any]) -> int:
        branch, self._stream = draw(chances, self._stream)
        return branch
