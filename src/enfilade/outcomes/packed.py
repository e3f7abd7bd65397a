"""Every outcome of a step, as changes to a state that is packed into one integer.

A field that is touched gets one bit, which says that it differs from its value in the fight that
was packed. Once it is written it also gets a run of bits for the number of its value, so what is
only read keeps states short. An outcome is then a mask and some new bits, good for every state that
agrees on the bits that the step read.
"""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from enfilade.core.errors import TooLarge
from enfilade.core.fight import AnyFight
from enfilade.core.rolls.dice import Dice
from enfilade.core.rolls.enumeration import Chances, chances
from enfilade.core.state import State
from enfilade.outcomes.tracking import UNKNOWN, Field, Row, TrackedFight

_WIDTH = 16

Result = TypeVar("Result")
Reply = TypeVar("Reply", bound=Hashable)


class MaskedCache(Generic[Result]):
    """Results, each kept under only the bits that any work for this cache has read.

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


class PackedFight(TrackedFight):
    """What `origin` may turn into. The bits below `first_bit` are its user's own."""

    __slots__ = ("_written", "origin", "packed", "reads", "rows_written", "size")

    def __init__(self, origin: AnyFight, first_bit: int) -> None:
        super().__init__(origin.encounter)
        self.origin = origin
        self.size = first_bit
        self.packed = self.reads = self.rows_written = 0
        self._written: list[Field] = []

    def add_field(self, row: Row, name: str) -> Field:
        field = row._fields[name] = Field(row, name, self.size + 1, self._first_value(row, name))
        field.mask = 1 << self.size
        self.size += 1
        return field

    def _first_value(self, row: Row, name: str) -> Any:
        return getattr(self.origin[row.name] if row._number else self.origin.scene, name)

    def read(self, field: Field) -> Any:
        self.reads |= field.mask
        return field.values[(self.packed & field.mask) >> field.place]

    def enter(self, packed: int) -> None:
        """Become another state, with nothing read yet."""
        self.packed, self.reads, self.rows_written, self.tally = packed, 0, 0, ()
        self.drop_drafts()

    def shift(self, packed: int) -> None:
        """Become another state, with all that has been read so far still counting as read.

        That spares the same work, run on the next state, from fetching most of its fields again.
        """
        differing, self.packed, self.tally = self.packed ^ packed, packed, ()
        for field in self._written:
            if field.mask & differing:
                field.row._known.pop(field.name, None)
        for row in self.rows:
            if row.__dict__:
                row.__dict__ = row._known.copy()

    def outcomes(
        self, work: Callable[[Any, Dice], Reply]
    ) -> Chances[tuple[Reply, tuple[int, int]]]:
        """Each way that work can go from this state: its reply, and what `take_back` gives.

        Afterwards `reads` holds the bits on which all of that depends, and bit N of `rows_written`
        says that row N was written to.
        """
        return chances(lambda dice: (work(self, dice), self.take_back()))

    def take_back(self) -> tuple[int, int]:
        """Undo all that was written or counted; return the fields' mask and their new bits."""
        self.tally = ()
        return self._writes(undo=True)

    def _writes(self, undo: bool) -> tuple[int, int]:
        wrote = bits = 0
        for row in self.rows:
            known = row._known
            if row.__dict__ == known:
                continue
            for name, value in row.__dict__.items():
                if name in known and ((was := known[name]) is value or was == value):
                    continue
                field = row._fields.get(name) or self.add_field(row, name)
                code = field.codes.get(value)
                if code is None or field.mask.bit_length() == field.place:
                    code = self._number(field, value)
                wrote |= field.mask
                bits |= code
            if undo:
                self.rows_written |= 1 << row._number
                row.__dict__ = known.copy()
        return wrote, bits

    def _number(self, field: Field, value: Any) -> int:
        if field.mask.bit_length() == field.place:
            field.place = self.size
            field.mask |= (1 << _WIDTH) - 1 << self.size
            self.size += _WIDTH
            self._written.append(field)
        if value not in field.codes:
            if len(field.values) >> _WIDTH:
                raise TooLarge("these odds have too many outcomes; ask about fewer actions")
            field.codes[value] = len(field.values) << field.place | field.mask & -field.mask
            field.values.append(value)
        code: int = field.codes[value]
        return code

    def mask_of(self, name: str) -> int:
        """All the bits of one fighter."""
        return sum([field.mask for field in self[name]._fields.values()])

    def unpack(self, packed: int) -> State:
        state = list(self.origin.freeze())
        for row in self.rows:
            if fields := [field for field in row._fields.values() if packed & field.mask]:
                values = dict(zip(row.__struct_fields__, state[row._number], strict=True))
                for field in fields:
                    values[field.name] = field.values[(packed & field.mask) >> field.place]
                state[row._number] = tuple(values.values())
        return tuple(state)


class Supposition(PackedFight):
    """A packed fight whose origin is itself tracked, and so is asked for as little as can be.

    A field is fetched only when its first value is read, and never if it is to be `as_at_start`.
    """

    __slots__ = ("_as_at_start",)

    def __init__(
        self, origin: AnyFight, first_bit: int, as_at_start: Callable[[str, str], bool]
    ) -> None:
        super().__init__(origin, first_bit)
        self._as_at_start = as_at_start

    def _first_value(self, row: Row, name: str) -> Any:
        return row.at_start(name) if self._as_at_start(row.name, name) else UNKNOWN

    def read(self, field: Field) -> Any:
        value = super().read(field)
        if value is UNKNOWN:
            value = field.values[0] = super()._first_value(field.row, field.name)
            field.codes.setdefault(value, 0)
        return value
