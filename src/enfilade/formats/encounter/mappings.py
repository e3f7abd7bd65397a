"""A program's own dicts and lists, as the data of an encounter file."""

from collections.abc import Mapping
from decimal import Decimal
from itertools import count
from numbers import Integral, Real
from os import PathLike, fspath
from typing import Any

from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import well_formed
from enfilade.formats.encounter.settings import Document

_MOST_VALUES = limits.ENCOUNTER_BYTES // 2
"""No file within the limit holds more."""
_LARGEST_NUMBER = 10**100


def as_document(given: Mapping[str, Any], source: str) -> Document:
    """A copy that TOML could have spelt. A key whose value is None is left out."""
    copied = count()

    def copy(value: Any, keys: tuple[str, ...]) -> Any:
        if len(keys) > limits.NESTING:
            raise InputError(f"{source}: nested deeper than the limit of {limits.NESTING} levels")
        if next(copied) > _MOST_VALUES:
            raise InputError(f"{source}: more than the limit of {_MOST_VALUES:,} values")
        if isinstance(value, Mapping):
            pairs = ((well_formed(str(k)), item) for k, item in value.items() if item is not None)
            return {key: copy(item, (*keys, key)) for key, item in pairs}
        if isinstance(value, list | tuple):
            return [copy(item, (*keys, str(index))) for index, item in enumerate(value, start=1)]
        try:
            return _single(value)
        except (ValueError, ArithmeticError) as error:
            raise InputError(f"{source}: {'.'.join(keys)}: {error}") from None

    document: Document = copy(given, ())
    return document


def _single(value: object) -> object:
    if isinstance(value, bool):
        return value
    if isinstance(value, str | PathLike):
        return well_formed(str.__str__(fspath(value)))
    if not isinstance(value, Real | Decimal):
        raise ValueError(
            f"expected text, a number, a list or a dict, found a {type(value).__name__}"
        )
    if abs(float(value)) > _LARGEST_NUMBER:
        raise ValueError("this number is too large")
    return int(value) if isinstance(value, Integral) else float(value)
