"""The ladder of ranks, on which stats and results are spoken."""

import re

from enfilade.kit.words import match, quote, signed, suggest

LADDER = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Excellent", "Superb")
_TOP = LADDER.index("Fair")
_FURTHEST = 100
_SPELLING = re.compile(r"\s*([^\W\d_]*)\s*(?:([+-]?)\s*(\d{1,9}))?\s*")


class Rank(int):
    """A place on the ladder, where Fair is 0."""

    @classmethod
    def parse(cls, value: object) -> int:
        """Read 2, "Excellent" or "Superb +2". Raises ValueError."""
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        rank = _read(value) if isinstance(value, str) else value
        if type(rank) is not int or abs(rank) > _FURTHEST:
            raise ValueError(
                f"expected a rank from {LADDER[0]} to {LADDER[-1]}, "
                f"or a whole number within ±{_FURTHEST}"
            )
        return rank


def _read(text: str) -> int:
    found = _SPELLING.fullmatch(text[:100].replace("−", "-"))
    word, sign, steps = found.groups("") if found else (text, "", "")
    if steps and not word:
        return int(sign + steps)
    name = match(word, LADDER)
    if name is None or (steps and not sign):
        raise ValueError(f"unknown rank {quote(text)}; {suggest(text, LADDER)}")
    return LADDER.index(name) - _TOP + int(sign + steps or 0)


def spoken(rank: int) -> str:
    """A rank's name. Past either end of the ladder it is "Superb +2" or "Terrible −1"."""
    named = max(-_TOP, min(_TOP, rank))
    name = LADDER[named + _TOP]
    return name if rank == named else f"{name} {signed(rank - named)}"


def spoken_sum(rolled: int, shift: int) -> str:
    """A roll and what the modifiers make of it: "Excellent, less 2, is Fair"."""
    if not shift:
        return spoken(rolled)
    change = f"plus {shift}" if shift > 0 else f"less {-shift}"
    return f"{spoken(rolled)}, {change}, is {spoken(rolled + shift)}"
