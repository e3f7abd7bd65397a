"""Numbers as people write them in a table, with either decimal mark."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

Mark = Literal[".", ","]

_SPACED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[ '’]\d{3})+(?:[.,]\d+)?")
_THOUSANDS = {
    mark: re.compile(rf"[1-9]\d{{0,2}}(?:\{other}\d{{3}})+(?:\{mark}\d+)?")
    for mark, other in (".,", ",.")
}
_DECIMAL = {mark: re.compile(rf"(?:\d+\{mark}?\d*|\{mark}\d+)(?:[eE][+-]?\d\d?)?") for mark in ".,"}
_FULL_WIDTH = re.compile("[０-９]")
_LONGEST = 40


class Ambiguous(ValueError):
    """A cell with two readings. No other type of value should be tried for it."""


def read_number(text: str, mark: Mark | None) -> Decimal:
    """The number in `text`. `mark` settles the likes of 1,200, which are refused without it."""
    readings = _readings(text)
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if not readings:
        raise ValueError("expected a number")
    if mark is None:
        low, high = (f"{reading.normalize():f}" for reading in sorted(readings.values()))
        raise Ambiguous(f"it could be {low} or {high}; say which with --decimal point or comma")
    return readings[mark]


def evident_marks(texts: Iterable[str]) -> set[Mark]:
    """The decimal marks of those numbers that can be read only one way."""
    readings = (_readings(text) for text in texts if "." in text or "," in text)
    return {mark for reading in readings if len(reading) == 1 for mark in reading}


def _readings(text: str) -> dict[Mark, Decimal]:
    """What the text comes to under each decimal mark that makes sense of it."""
    if len(text) > _LONGEST:
        return {}
    text = unicodedata.normalize("NFKC", text) if _FULL_WIDTH.search(text) else text
    sign = -1 if text.startswith(("-", "−", "–")) else 1
    digits = text[1:].lstrip() if text.startswith(("-", "−", "–", "+")) else text
    if _SPACED_THOUSANDS.fullmatch(digits):
        digits = re.sub("[ '’]", "", digits)
    readings: dict[Mark, Decimal] = {}
    marks: tuple[tuple[Mark, Mark], ...] = ((".", ","), (",", "."))
    for mark, other in marks:
        if _DECIMAL[mark].fullmatch(digits) or _THOUSANDS[mark].fullmatch(digits):
            readings[mark] = sign * Decimal(digits.replace(other, "").replace(mark, "."))
    return readings
