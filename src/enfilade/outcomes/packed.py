"""A fight whose state is one integer, and which notes the bits that a step reads.

Each field that is touched gets a run of bits, holding the number of its value; 0 is its value in
the base state. A step's effect is then a mask and some new bits, good for every state that agrees
on the bits that it read.
"""

from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from enfilade.core.encounter import Encounter
from enfilade.core.errors import TooLarge
from enfilade.core.fight import Fight
from enfilade.core.state import State
from enfilade.outcomes.tracking import Slot, members_of

_WIDTH = 16
_UNREAD = object()


Result = TypeVar("Result")


class MaskedCache(Generic[Result]):
    """Results, each kept under only the bits that any work for this table has read.

    The mask only grows. An older entry stays right: it merely stands for fewer states.
    """

    __slots__ = ("known", "mask")

    def __init__(self) -> None:
        self.mask = 0
        self.known: dict[int, Result] = {}

    def keep(self, packed: int, reads: int, result: Result) -> Result:
        self.mask |= reads
        self.known[packed & self.mask] = result
        return result


class _Field:
    __slots__ = ("codes", "index", "mask", "shift", "values")

    def __init__(self, index: int, shift: int, base: Any) -> None:
        self.index, self.shift, self.mask = index, shift, (1 << _WIDTH) - 1 << shift
        self.values = [base]
        self.codes = {base: 0}

    def add(self, value: Any) -> int:
        if len(self.values) >> _WIDTH:
            raise TooLarge("these odds have too many different outcomes; ask about fewer actions")
        code = self.codes[value] = len(self.values) << self.shift
        self.values.append(value)
        return code


class _Row:
    """Stands in for a draft. What is read or written lands in its own dict, at native speed."""

    __slots__ = ("__dict__", "_fields", "_fight", "_mask", "_read", "_row")

    def __init__(self, fight: "PackedFight", row: int) -> None:
        self._fight = fight
        self._row = row
        self._mask = 0
        self._fields: dict[str, _Field] = {}
        self._read: dict[str, Any] = {}

    def _field(self, name: str) -> _Field:
        fight = self._fight
        index = self.__struct_fields__.index(name)  # type: ignore[attr-defined]
        field = self._fields[name] = _Field(index, fight.size, fight.base[self._row][index])
        fight.size += _WIDTH
        self._mask |= field.mask
        return field


class _FirstRead:
    """Is asked only while the row's own dict lacks the field."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, row: _Row, owner: type) -> Any:
        name, fight = self.name, row._fight
        field = row._fields.get(name) or row._field(name)
        fight.reads |= field.mask
        value = field.values[(fight.packed & field.mask) >> field.shift]
        row.__dict__[name] = row._read[name] = value
        return value


@cache
def _row_class(draft: type[Struct]) -> type[_Row]:
    fields = {name: _FirstRead(name) for name in draft.__struct_fields__}
    own = {"__slots__": (), "__struct_fields__": draft.__struct_fields__}
    return type(draft.__name__, (_Row,), members_of(draft) | fields | own)


class PackedFight(Fight[Any, Any, Any, Any]):
    __slots__ = ("_rows", "base", "packed", "reads", "size")

    def __init__(self, encounter: Encounter, base: State, first_bit: int) -> None:
        super().__init__(encounter, base)
        self.base = base
        self.size = first_bit
        self.packed = self.reads = 0
        self.scene = _row_class(encounter.ruleset.scene)(self, 0)
        self._rows: dict[str, _Row] = {}
        self._drafts = {"": self.scene}

    def __getitem__(self, name: str) -> Any:
        row = self._drafts.get(name)
        if row is None:
            row = self._rows.get(name)
            if row is None:
                row_class = _row_class(self.encounter.ruleset.fighter)
                row = self._rows[name] = row_class(self, self.encounter.rows[name])
            self._drafts[name] = row
        return row

    def freeze(self) -> State:
        raise TypeError("a step must not freeze its own fight")

    def enter(self, packed: int) -> None:
        """Become another state, with nothing read yet."""
        self.packed, self.reads = packed, 0
        for row in self._drafts.values():
            row.__dict__.clear()
            row._read.clear()
        self._drafts, self._everyone, self.tally = {"": self.scene}, None, ()

    def take_back(self) -> tuple[int, int]:
        """Undo all that was written or counted; return the fields' mask and their new bits."""
        wrote = bits = 0
        self.tally = ()
        for row in self._drafts.values():
            read = row._read
            for name, value in row.__dict__.items():
                if read.get(name, _UNREAD) is not value:
                    field = row._fields.get(name) or row._field(name)
                    code = field.codes.get(value)
                    wrote |= field.mask
                    bits |= field.add(value) if code is None else code
            row.__dict__ = read.copy()
        return wrote, bits

    def mask_of(self, name: str) -> int:
        """All the bits of one fighter."""
        mask: int = self[name]._mask
        return mask

    def slots_in(self, mask: int) -> list[Slot]:
        return [
            (row._row, field.index)
            for row in (self.scene, *self._rows.values())
            if mask & row._mask
            for field in row._fields.values()
            if mask & field.mask
        ]

    def pack(self, state: State) -> int:
        packed = 0
        for name, values, base in zip(("", *self.encounter.names), state, self.base, strict=True):
            if values is not base and values != base:
                row = self[name]
                for key, value, first in zip(row.__struct_fields__, values, base, strict=True):
                    if value is not first and value != first:
                        field = row._fields.get(key) or row._field(key)
                        packed |= field.codes.get(value) or field.add(value)
        return packed

    def unpack(self, packed: int) -> State:
        rows = list(self.base)
        for row in (self.scene, *self._rows.values()):
            if packed & row._mask:
                values = list(rows[row._row])
                for field in row._fields.values():
                    if packed & field.mask:
                        values[field.index] = field.values[(packed & field.mask) >> field.shift]
                rows[row._row] = tuple(values)
        return tuple(rows)
