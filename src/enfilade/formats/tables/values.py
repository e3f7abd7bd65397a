"""Reading a cell as the type that a ruleset's schema asks for."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from enfilade.core.reading import names
from enfilade.core.reading.dice_notation import is_dice
from enfilade.core.reading.schema import Reader
from enfilade.formats.tables.numbers import Ambiguous, Mark, read_number
from enfilade.formats.tables.sheet import Cell, Unreadable, half_width
from enfilade.geometry.lengths import Length

_BLANKS = frozenset(("", "-", "--", "–", "—", "n/a", "#n/a", "null", "nan"))
_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "ja", "wahr", "oui", "vrai", "sí", "verdadero")
_NO = ("no", "n", "false", "0", "nein", "falsch", "non", "faux", "falso")
_QUANTITY = re.compile(r"(.*\d\.?) ?([^\d\s,]*)")
# From the surest separator of a list's items to the least sure.
_LIST_SEPARATORS = (r"[;|/]", r", ", r",")
_NUMBER_SEPARATORS = (r"[;|/×]", r"(?<=[\w'’]) ?[-–—] ?(?=\d)| to ", r", ", r",", r" (?=[-+\d])")
_MOST_ITEMS = 100
# Words that may follow a plain number without changing what it means.
_COUNTED: dict[type, tuple[str, ...]] = {
    int: ("round", "rounds", "rd", "rds", "shot", "shots", "d", "dice", "pt", "pts", "points"),
    float: ("m", "metres", "meters", "cells", "squares", "hexes"),
}


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.casefold() in _BLANKS


def alternatives(annotation: Any) -> list[Any]:
    """The types that an annotation allows, without their marks and without None."""
    if get_origin(annotation) is Annotated:
        return alternatives(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [kind for member in get_args(annotation) for kind in alternatives(member)]
    return [] if annotation is NoneType else [annotation]


def is_length(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Length)


def number_part(text: str) -> str:
    """A quantity without its unit."""
    quantity = _QUANTITY.fullmatch(text[:100])
    return quantity[1] if quantity else text


@dataclass(frozen=True)
class CellReader:
    """Reads the cells of a column, given the table's decimal mark and the heading's unit."""

    mark: Mark | None
    unit: str = ""

    def read(self, cell: Cell, annotation: Any) -> Any:
        """The cell as an encounter file would give it. Raises ValueError, saying what would do."""
        if isinstance(cell, Unreadable):
            raise Ambiguous(cell.problem)
        if not isinstance(cell, str):
            return replace(self, mark=".").read(str(_plain(Decimal(str(cell)))), annotation)
        # "4d" names no die, and is a count in any game.
        if is_dice(cell) and cell[-1] not in "dD" and int in alternatives(annotation):
            return _dice(cell, annotation)
        problems = []
        for kind in sorted(alternatives(annotation), key=lambda kind: kind is str):
            try:
                return self._as(cell, kind)
            except Ambiguous:
                raise
            except ValueError as error:
                problems.append(str(error))
        raise ValueError(", or ".join(dict.fromkeys(problems)))

    def _as(self, text: str, kind: Any) -> Any:
        origin, arguments = get_origin(kind), get_args(kind)
        if kind is not str:
            text = half_width(text)
        if kind is bool:
            return _truth(text)
        if kind in (int, float):
            return self._number(text, kind)
        if origin is Literal:
            return _choice(text, list(arguments))
        if origin is tuple and arguments[-1] is not Ellipsis:
            return self._items(text, list(arguments), len(arguments))
        if origin in (tuple, list, set, frozenset):
            return self._items(text, [arguments[0]], None)
        return self._length(text, kind) if is_length(kind) else text

    def _number(self, text: str, kind: type) -> int | float:
        quantity = _QUANTITY.fullmatch(text[:100])
        counted = quantity and quantity[2].lower().rstrip(".") in _COUNTED[kind]
        wanted = ValueError("expected a whole number" if kind is int else "expected a number")
        try:
            number = _plain(read_number(number_part(text) if counted else text, self.mark))
        except Ambiguous:
            raise
        except ValueError:
            raise wanted from None
        if kind is int and not isinstance(number, int):
            raise wanted
        if kind is float and self.unit.lower() not in ("", *_COUNTED[float]):
            raise ValueError(f"expected a plain number, not one in {names.quote(self.unit)}")
        return number

    def _length(self, text: str, kind: Any) -> int | float | str:
        quantity = _QUANTITY.fullmatch(text[:100])
        try:
            number = _plain(read_number(quantity[1] if quantity else text, self.mark))
        except Ambiguous:
            raise
        except ValueError:
            # It may still be a form that lengths have and numbers lack, such as 5' 6".
            written: int | float | str = text
        else:
            unit = (quantity[2] if quantity else "") or self.unit
            written = f"{number} {unit.lower()}" if unit else number
        try:
            kind.parse(written)
        except ValueError as error:
            raise ValueError(str(error).partition(": ")[2] or str(error)) from None
        return written

    def _items(self, text: str, kinds: list[Any], count: int | None) -> list[Any]:
        numeric = all(is_length(kind) or kind in (int, float) for kind in alternatives(kinds[0]))
        if text[:1] + text[-1:] in ("[]", "()"):
            text = text[1:-1]
        separators = _NUMBER_SEPARATORS if numeric else _LIST_SEPARATORS
        separator = next((each for each in separators if re.search(each, text)), ";")
        items = [item.strip() for item in re.split(separator, text) if item.strip()]
        if (count is not None and len(items) != count) or not 0 < len(items) <= _MOST_ITEMS:
            example = ", as in 20 / 30" if numeric and count == 2 else ""
            raise ValueError(f"expected {count or 'some'} values{example}")
        if numeric and separator == "," and _may_be_one_number(items, self.mark):
            raise Ambiguous("it could be one number or two; put / between two")
        # In "20 / 30 ft" the unit speaks for both.
        last = _QUANTITY.fullmatch(items[-1][:100]) if numeric else None
        reader = replace(self, unit=last[2]) if last and last[2] else self
        return [reader.read(item, kinds[i % len(kinds)]) for i, item in enumerate(items)]


def _dice(text: str, annotation: Any) -> Any:
    """The count, as the loader would read it: it knows which die the game rolls."""
    members = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else ()
    counted = next((one for one in members if int in alternatives(one)), annotation)
    reader = Reader()
    count = reader.read(text, counted, "")
    if reader.problems:
        raise ValueError(re.sub(r', found "[^"]*"', "", reader.problems[0]))
    return count


def _may_be_one_number(items: list[str], mark: Mark | None) -> bool:
    after = number_part(items[-1])
    return len(items) == 2 and (mark == "," or (len(after) > 1 and after.startswith("0")))


def _plain(number: Decimal) -> int | float:
    if not number.is_finite():
        raise ValueError("expected a number")
    return int(number) if number == number.to_integral_value() else float(number)


def _truth(text: str) -> bool:
    if names.match(text, _YES + _NO) is None:
        raise ValueError("expected yes or no")
    return names.match(text, _YES) is not None


def _choice(text: str, values: list[Any]) -> Any:
    by_spelling = {str(value): value for value in values}
    found = names.match(text, by_spelling)
    if found is None:
        raise ValueError(names.suggest(text, by_spelling))
    return by_spelling[found]
