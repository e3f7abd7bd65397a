"""Telling when two sides are probably one, mistyped."""

import unicodedata
from collections.abc import Sequence
from itertools import combinations, takewhile
from operator import eq

from enfilade.core.reading.names import fold, quote

_MOST_COMPARED = 50


def near_misses(sides: Sequence[str]) -> list[str]:
    """A remark for each two sides whose names are a slip of the keyboard apart."""
    plain = {side: _letters(side) for side in sides[:_MOST_COMPARED]}
    return [
        f"{quote(one)} and {quote(other)} are different sides; is one of them a typing mistake?"
        for one, other in combinations(plain, 2)
        if _is_slip(plain[one], plain[other])
    ]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", fold(name)))) or name


def _is_slip(one: str, other: str) -> bool:
    """One letter added, changed or swapped. Another number, first or last letter is meant."""
    same = len(list(takewhile(bool, map(eq, one, other))))
    a, b = sorted((one[same:], other[same:]), key=len)
    if not b:
        return True
    if min(len(one), len(other)) < 3 or any(map(str.isdigit, a[:1] + b[:1])):
        return False
    changed = a[1:] == b[1:] and same > 0 and len(a) > 1
    swapped = len(a) > 1 and a[1] + a[0] + a[2:] == b
    return a == b[1:] or changed or swapped
