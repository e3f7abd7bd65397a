"""Reading a cell as the type that a ruleset's schema asks for."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from msgspec import inspect as types

from enfilade.app.tables.numbers import Ambiguous, Mark, read_number
from enfilade.app.tables.sheet import Cell, Unreadable
from enfilade.core import names
from enfilade.geometry.lengths import Length

_BLANKS = frozenset(("", "-", "--", "–", "—", "n/a", "#n/a", "null", "nan"))
_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "ja", "wahr", "oui", "vrai", "sí", "verdadero")
_NO = ("no", "n", "false", "0", "nein", "falsch", "non", "faux", "falso")
_QUANTITY = re.compile(r"(.*\d\.?) ?([^\d\s,]*)")
# From the surest separator of a list's items to the least sure.
_LIST_SEPARATORS = (r"[;|/]", r", ", r",")
_NUMBER_SEPARATORS = (r"[;|/×]", r"(?<=[\w'’]) ?[-–—] ?(?=\d)| to ", r", ", r",", r" (?=[-+\d])")
_MOST_ITEMS = 100


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.casefold() in _BLANKS


def is_length(kind: types.Type) -> bool:
    return isinstance(kind, types.CustomType) and issubclass(kind.cls, Length)


def number_part(text: str) -> str:
    """A quantity without its unit."""
    quantity = _QUANTITY.fullmatch(text[:100])
    return quantity[1] if quantity else text


@dataclass(frozen=True)
class CellReader:
    """Reads the cells of a column, given the table's decimal mark and the heading's unit."""

    mark: Mark | None
    unit: str = ""

    def read(self, cell: Cell, kind: types.Type) -> Any:
        """The cell as an encounter file would give it. Raises ValueError, saying what would do."""
        if isinstance(cell, Unreadable):
            raise Ambiguous(cell.problem)
        if not isinstance(cell, str):
            return replace(self, mark=".").read(str(_plain(Decimal(str(cell)))), kind)
        match kind:
            case types.Metadata():
                return self.read(cell, kind.type)
            case types.UnionType():
                return self._first_that_fits(cell, kind)
            case types.TupleType():
                return self._items(cell, list(kind.item_types), len(kind.item_types))
            case types.CollectionType():
                return self._items(cell, [kind.item_type], None)
        return self._single(cell, kind)

    def _single(self, text: str, kind: types.Type) -> Any:
        match kind:
            case types.BoolType():
                return _truth(text)
            case types.IntType():
                return self._whole(text)
            case types.FloatType():
                return _plain(read_number(text, self.mark))
            case types.LiteralType():
                return _choice(text, list(kind.values))
            case types.EnumType():
                return _choice(text, [member.value for member in kind.cls])
        return self._length(text, kind) if is_length(kind) else text

    def _whole(self, text: str) -> int:
        try:
            number = read_number(text, self.mark)
        except Ambiguous:
            raise
        except ValueError:
            raise ValueError("expected a whole number") from None
        if number != number.to_integral_value():
            raise ValueError("expected a whole number")
        return int(number)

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
            kind.cls.parse(written)
        except ValueError as error:
            raise ValueError(str(error).partition(": ")[2] or str(error)) from None
        return written

    def _first_that_fits(self, text: str, union: types.UnionType) -> Any:
        kinds = [kind for kind in union.types if not isinstance(kind, types.NoneType)]
        problems = []
        for kind in sorted(kinds, key=lambda kind: isinstance(kind, types.StrType)):
            try:
                return self.read(text, kind)
            except Ambiguous:
                raise
            except ValueError as error:
                problems.append(str(error))
        raise ValueError(", or ".join(dict.fromkeys(problems)))

    def _items(self, text: str, kinds: list[types.Type], count: int | None) -> list[Any]:
        numeric = is_length(kinds[0]) or isinstance(kinds[0], types.IntType | types.FloatType)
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
