"""A fight whose state is packed into one integer.

Bit N says that row N has been struck. A field that is touched gets one bit, which says that it
differs from its value in the fight that was packed. Once it is written it also gets a run of bits
for the number of its value, so what is only read keeps states short.
"""

from typing import Any

from msgspec import Struct

from enfilade.core.errors import TooLarge
from enfilade.core.events import Hit
from enfilade.core.fight import AnyFight, Tally
from enfilade.core.state import State
from enfilade.outcomes.tracking import UNKNOWN, Row, TrackedFight

_WIDTH = 16


class Bits(Struct, eq=False):
    """Where one field of one row is kept. Its values are numbered as they appear."""

    mask: int
    values: list[Any]
    place: int = 0
    """The lowest bit of a value's number, once the field has been written."""
    codes: dict[Any, int] = {}


def _accessor(name: str) -> property:
    def read(row: Any) -> Any:
        fight = row._fight
        field = row._fields.get(name) or fight.add_bits(row, name)
        if not fight.wrote & field.mask:
            fight.reads |= field.mask
        value = field.values[field.place and (fight.packed & field.mask) >> field.place]
        return fight.fetch(row, name) if value is UNKNOWN else value

    def write(row: Any, value: Any) -> None:
        fight = row._fight
        field = row._fields.get(name) or fight.add_bits(row, name)
        mask, place = field.mask, field.place
        known = not place or fight.reads & mask
        if known and value == field.values[place and (fight.packed & mask) >> place]:
            fight.reads |= mask  # In a state where it is something else, this is a change.
            return
        code = field.codes.get(value)
        if code is None:
            code, mask = fight.number(row, field, value), field.mask
        fight.wrote |= mask
        fight.packed = (fight.packed | mask) ^ mask ^ code

    return property(read, write)


class PackedFight(TrackedFight):
    """What `origin` may turn into. Bit 0 is its user's own."""

    __slots__ = ("masks", "origin", "packed", "reads", "size", "varying", "wrote")
    accessor = _accessor

    def __init__(self, origin: AnyFight) -> None:
        super().__init__(origin.encounter)
        self.origin = origin
        self.size = len(origin.encounter.start)
        self.masks = [1 << row for row in range(self.size)]
        """The bits that a state can have set, for each row."""
        self.varying = 0
        """The bits of the fields that have had more than one value."""
        self.enter(0)

    def enter(self, packed: int) -> None:
        """Become another state, with nothing read or written yet."""
        self.packed, self.reads, self.wrote = packed, 0, 0

    def count(self, event: Tally) -> None:
        if type(event) is Hit:
            bit = 1 << self.encounter.rows[event.target]
            self.packed |= bit
            self.wrote |= bit

    def struck(self, packed: int) -> list[str]:
        """Who has been struck, in file order."""
        return [name for name, row in self.encounter.rows.items() if packed >> row & 1]

    def unpack(self, packed: int) -> State:
        state = list(self.origin.freeze())
        for row in self.rows:
            if packed & self.masks[row._number]:
                values = dict(zip(row.__struct_fields__, state[row._number], strict=True))
                for name, field in row._fields.items():
                    if packed & field.mask:
                        values[name] = field.values[(packed & field.mask) >> field.place]
                state[row._number] = tuple(values.values())
        return tuple(state)

    # For the accessors

    def add_bits(self, row: Any, name: str) -> Bits:
        field = row._fields[name] = Bits(1 << self.size, [self.first_value(row, name)])
        self.size += 1
        return field

    def first_value(self, row: Row, name: str) -> Any:
        """It may be `UNKNOWN`, to be fetched from the origin only if it is read."""
        return getattr(self.origin[row.name] if row._number else self.origin.scene, name)

    def fetch(self, row: Any, name: str) -> Any:
        field = row._fields[name]
        value = field.values[0] = PackedFight.first_value(self, row, name)
        if field.place:
            field.codes.setdefault(value, 0)
        return value

    def number(self, row: Row, field: Bits, value: Any) -> int:
        codes, values = field.codes, field.values
        if not field.place:
            codes[values[0]], field.place = 0, self.size
            field.mask |= (1 << _WIDTH) - 1 << self.size
            self.masks[row._number] |= field.mask
            self.size += _WIDTH
        if value not in codes:
            if len(values) >> _WIDTH:
                raise TooLarge("these odds have too many outcomes; ask about fewer actions")
            codes[value] = len(values) << field.place | field.mask & -field.mask
            values.append(value)
            self.varying |= field.mask
        return codes[value]
