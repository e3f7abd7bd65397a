"""What an import or an export took, changed and left out."""

from collections import Counter

import msgspec

from enfilade.core.reading.names import quote


class Summary(msgspec.Struct, frozen=True, kw_only=True):
    """The account of a conversion, in phrases for people, and the files that it wrote."""

    format: str
    taken: list[str]
    approximated: list[str] = []
    left_out: list[str] = []
    written: list[str] = []


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sides_phrase(fighters: Counter[str]) -> str:
    """The sides, each with its number of fighters."""
    return "sides: " + ", ".join(f"{quote(side)} ({count})" for side, count in fighters.items())


def tally(counts: Counter[str]) -> list[str]:
    """A phrase for each kind of thing that occurred."""
    return [f"{what}: {count:,}" for what, count in counts.items() if count]
