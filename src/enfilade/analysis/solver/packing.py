"""A state as one integer, so that "the fields that were read" is a mask and a change is an XOR."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

from enfilade.analysis.solver.budget import Budget, OutOfBudget
from enfilade.core.state import AGENDA, PENDING, State
from enfilade.core.tracking import Slot

CLOSING = 1
"""The lowest bit of a packed state: the last action of the horizon has been taken."""
EVERYTHING = -1
"""The mask of work whose reads are not known."""
_SCENE_BITS, _FIGHTER_BITS = 22, 16

Result = TypeVar("Result")


class Table(Generic[Result]):
    """Results, each kept under only the bits that any work for this table has read.

    The mask only grows. An older entry stays right: it merely stands for fewer states.
    """

    __slots__ = ("known", "mask")

    def __init__(self) -> None:
        self.mask = 0
        self.known: dict[int, Result] = {}

    def keep(self, state: int, reads: int, result: Result) -> Result:
        self.mask |= reads
        self.known[state & self.mask] = result
        return result


class _Field:
    """One slot's bits: a flag, set while it differs from the base state, and its value's number.

    The number is given bits only once the slot is written, which most never are.
    """

    __slots__ = ("codes", "flag", "mask", "shift", "values", "width")

    def __init__(self, flag: int, base: Any) -> None:
        self.flag = self.mask = flag
        self.shift = self.width = 0
        self.values = [base]
        self.codes = {base: 0}


class Packer:
    """Packs states by how they differ from a base state, which is 0."""

    def __init__(self, base: State, budget: Budget) -> None:
        self._base = base
        self._budget = budget
        self._fields: dict[Slot, _Field] = {}
        self._written: dict[int, list[tuple[int, _Field]]] = {}
        self._size = CLOSING.bit_length()
        self._pending = self._writable((0, PENDING))
        self.pending = self._pending.mask
        """The bits that hold the pending decision."""
        self.asking = CLOSING | self.pending
        """The bits that say who chooses."""
        self.control = self.asking | self._writable((0, AGENDA)).mask
        """The bits that say which piece of work comes next."""

    def mask(self, slots: Iterable[Slot]) -> int:
        fields, mask = self._fields, 0
        for slot in slots:
            mask |= (fields.get(slot) or self._readable(slot)).mask
        return mask

    def change(self, writes: Mapping[Slot, Any]) -> tuple[int, int]:
        """The writes as (wrote, flip), which turn a state into `(state | wrote) ^ flip`."""
        wrote = bits = 0
        for slot, value in writes.items():
            field = self._writable(slot)
            code = field.codes.get(value)
            if code is None:
                code = field.codes[value] = len(field.values) << field.shift | field.flag
                field.values.append(value)
                if len(field.values) >> field.width:
                    raise OutOfBudget
            wrote |= field.mask
            bits |= code
        return wrote, wrote ^ bits

    def unpack(self, packed: int) -> State:
        rows = list(self._base)
        for row, fields in self._written.items():
            values = list(rows[row])
            for index, field in fields:
                if packed & field.flag:
                    values[index] = field.values[(packed & field.mask ^ field.flag) >> field.shift]
            rows[row] = tuple(values)
        return tuple(rows)

    def decision(self, packed: int) -> Any:
        field = self._pending
        return field.values[(packed & field.mask) >> field.shift]

    def _take(self, bits: int) -> int:
        shift, self._size = self._size, self._size + bits
        self._budget.key_bits = self._size
        return shift

    def _readable(self, slot: Slot) -> _Field:
        field = self._fields[slot] = _Field(1 << self._take(1), self._base[slot[0]][slot[1]])
        return field

    def _writable(self, slot: Slot) -> _Field:
        field = self._fields.get(slot) or self._readable(slot)
        if not field.width:
            row, index = slot
            field.width = _FIGHTER_BITS if row else _SCENE_BITS
            field.shift = self._take(field.width)
            field.mask |= (1 << field.width) - 1 << field.shift
            self._written.setdefault(row, []).append((index, field))
        return field
