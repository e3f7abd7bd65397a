"""Learning which fields of the state a piece of work reads, so that its result can be reused."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from enfilade.core.encounter import Encounter
from enfilade.core.fight import Fight
from enfilade.core.state import State

Slot = tuple[int, int]
"""A row of the state and a field of that row."""
Reads = dict[Slot, None]
"""The slots that were read, in the order of their first reading."""
Result = TypeVar("Result")


@cache
def slots_of(row: int, fields: int) -> tuple[Slot, ...]:
    return tuple((row, field) for field in range(fields))


def with_values(state: State, changes: Mapping[Slot, Any]) -> State:
    """A state like this one, but for some slots."""
    rows: dict[int, list[Any]] = {}
    for (row, field), value in changes.items():
        if state[row][field] is not value:
            if row not in rows:
                rows[row] = list(state[row])
            rows[row][field] = value
    changed = list(state)
    for row, values in rows.items():
        changed[row] = tuple(values)
    return tuple(changed)


class _Spy:
    """Stands in for a draft, and notes each field that is read before it is written."""

    __slots__ = ("_reads", "_row", "_slots", "_values", "_written")

    def __init__(self, row: int, values: tuple[Any, ...], reads: Reads) -> None:
        self._row = row
        self._slots = slots_of(row, len(values))
        self._values = values
        self._reads = reads
        self._written: dict[int, Any] = {}

    def _frozen(self) -> tuple[Any, ...]:
        if not self._written:
            return self._values
        values = list(self._values)
        for index, value in self._written.items():
            values[index] = value
        return tuple(values)


def _watched(index: int) -> property:
    def read(spy: _Spy) -> Any:
        if index in spy._written:
            return spy._written[index]
        spy._reads[spy._slots[index]] = None
        return spy._values[index]

    def write(spy: _Spy, value: Any) -> None:
        spy._written[index] = value

    return property(read, write)


def members_of(draft: type[Struct]) -> dict[str, Any]:
    """A draft's methods and constants, for a class that stands in for it."""
    return {
        name: member
        for base in reversed(draft.__mro__)
        for name, member in vars(base).items()
        if not name.startswith("__")
    }


@cache
def _spy_class(draft: type[Struct]) -> type[_Spy]:
    fields = {name: _watched(index) for index, name in enumerate(draft.__struct_fields__)}
    return type(draft.__name__, (_Spy,), members_of(draft) | fields | {"__slots__": ()})


class TrackedFight(Fight[Any, Any, Any, Any]):
    """A fight that adds every slot that it reads to `reads`."""

    __slots__ = ("_reads",)

    def __init__(self, encounter: Encounter, state: State, reads: Reads) -> None:
        super().__init__(encounter, state)
        self._reads = reads
        self.scene = _spy_class(encounter.ruleset.scene)(0, state[0], reads)

    def __getitem__(self, name: str) -> Any:
        spy = self._drafts.get(name)
        if spy is None:
            row = self.encounter.rows[name]
            spy_class = _spy_class(self.encounter.ruleset.fighter)
            spy = self._drafts[name] = spy_class(row, self._state[row], self._reads)
        return spy

    def freeze(self) -> State:
        rows = list(self._state)
        for spy in (self.scene, *self._drafts.values()):
            rows[spy._row] = spy._frozen()
        return tuple(rows)

    def writes(self) -> dict[Slot, Any]:
        return {
            spy._slots[index]: value
            for spy in (self.scene, *self._drafts.values())
            for index, value in spy._written.items()
        }


class ReadMemo(Generic[Result]):
    """Results, each kept under the values of only those slots that were read to get it."""

    def __init__(self, capacity: int = 200_000) -> None:
        self._tables: dict[Hashable, dict[tuple[Slot, ...], dict[tuple[Any, ...], Result]]] = {}
        self._room = self._capacity = capacity

    def get(
        self,
        question: Hashable,
        state: State,
        work: Callable[[Reads], Result],
        outer: Reads | None = None,
    ) -> Result:
        """The result of `work`, which must add every slot that it reads to the dict given it.

        Those slots are added to `outer` too, whether or not the work had to be done.
        """
        for slots, results in self._tables.get(question, {}).items():
            values = tuple([state[row][field] for row, field in slots])
            if values in results:
                result = results[values]
                break
        else:
            reads: Reads = {}
            result = work(reads)
            slots = tuple(sorted(reads))
            self._keep(question, slots, state, result)
        if outer is not None:
            outer.update(dict.fromkeys(slots))
        return result

    def _keep(
        self, question: Hashable, slots: tuple[Slot, ...], state: State, result: Result
    ) -> None:
        if not self._room:
            self._tables.clear()
            self._room = self._capacity
        self._room -= 1
        values = tuple([state[row][field] for row, field in slots])
        self._tables.setdefault(question, {}).setdefault(slots, {})[values] = result
