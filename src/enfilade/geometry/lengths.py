"""Exact lengths in metres, read from numbers or from text with a unit."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, Self

LONGEST = 1_000_000
"""The most metres that a length, or a coordinate, may come to."""

_METRES_IN = {
    name: Fraction(metres)
    for metres, names in {
        "1": "m metre metres meter meters",
        "0.001": "mm millimetre millimetres millimeter millimeters",
        "0.01": "cm centimetre centimetres centimeter centimeters",
        "1000": "km kilometre kilometres kilometer kilometers",
        "0.0254": 'in inch inches " ” ″',
        "0.3048": "ft foot feet ' ’ ′",
        "0.9144": "yd yds yard yards",
    }.items()
    for name in names.split()
} | {"": Fraction(1)}
_MEASURE = re.compile(r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,2})?)\s*([^\s0-9]*)")
_FEET_AND_INCHES = re.compile(r"([0-9]+)\s*(?:['’′]|ft)\s*([0-9]+(?:\.[0-9]+)?)\s*(?:[\"”″]|in)")
_LONGEST_TEXT = 60
_HINT = 'write a number of metres, or a number with m, cm, km, ft, in or yd, such as "45 ft"'


class Length(Fraction):
    """A number of metres. Arithmetic on it gives plain fractions."""

    __slots__ = ("_hash", "metres")
    _hash: int
    metres: float
    signed: ClassVar[bool] = False

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Self:
        self = super().__new__(cls, numerator, denominator)
        # Lengths key the hottest caches, and a Fraction works both of these out on every use.
        self._hash = Fraction.__hash__(self)
        self.metres = self.numerator / self.denominator
        return self

    @classmethod
    def _from_coprime_ints(cls, numerator: int, denominator: int, /) -> Self:
        """From Python 3.12, Fraction's other constructors come here, and would skip `__new__`."""
        return cls(numerator, denominator)

    def __hash__(self) -> int:  # type: ignore[override]  # the stubs have it as None
        return self._hash

    def __float__(self) -> float:
        return self.metres

    def _richcmp(self, other: Any, order: Callable[[Any, Any], bool]) -> Any:
        """Rounding keeps order, so floats that differ decide, at a third of a Fraction's cost."""
        if type(other) is Length and self.metres != other.metres:
            return order(self.metres, other.metres)
        return super()._richcmp(other, order)  # type: ignore[misc]

    @classmethod
    def parse(cls, value: object) -> Self:
        """Read a number of metres, or text such as "45 ft". Raises ValueError."""
        metres = _read(value)
        if abs(metres) > LONGEST:
            raise ValueError(f"{_quote(value)} is too long: a length is at most 1,000 km")
        if metres < 0 and not cls.signed:
            raise ValueError(f"{_quote(value)} is negative: a length is 0 or more")
        length: Self = _shared(cls, metres)
        return length


class Elevation(Length):
    """A height above the ground, or below it when negative."""

    __slots__ = ()
    signed = True


@lru_cache(maxsize=4096)
def _shared(kind: type, metres: Fraction) -> Any:
    """Equal lengths are one object, so that comparing cache keys stops at identity."""
    return kind(metres)


@lru_cache(maxsize=1 << 14)
def decimal(number: float) -> Fraction:
    """The exact value that was written: 0.1 is one tenth."""
    return Fraction(str(number))


def show(length: Fraction | float) -> str:
    """A length for people to read, to the millimetre: "4.5 m"."""
    return f"{float(length):.3f}".rstrip("0").rstrip(".") + " m"


def _read(value: object) -> Fraction:
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return Fraction(value)
    if isinstance(value, float) and abs(value) < float("inf"):
        return decimal(value)
    if isinstance(value, str) and len(value) <= _LONGEST_TEXT:
        text = value.strip().lower().replace("−", "-")
        if both := _FEET_AND_INCHES.fullmatch(text):
            return int(both[1]) * _METRES_IN["ft"] + Fraction(both[2]) * _METRES_IN["in"]
        if (found := _MEASURE.fullmatch(text)) and (unit := _METRES_IN.get(found[2].rstrip("."))):
            return Fraction(found[1]) * unit
    raise ValueError(f"{_quote(value)} is not a length: {_HINT}")


def _quote(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 128:
        return "that number"
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 40 else text[:39] + "…"
