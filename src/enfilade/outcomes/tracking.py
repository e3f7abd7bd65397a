"""A fight that notes which fields the rules read and write, so that their work can be reused.

Work that read the same values does the same again. `effects` and `memory` both rest on this: the
one finds every outcome of a step, and the other remembers the one that came about.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar

from msgspec import Struct

from enfilade.core.encounter import Encounter
from enfilade.core.fight import Fight
from enfilade.core.state import State

UNKNOWN: Any = object()
SCENE = ""
"""The name of the scene's row."""


class Row:
    """Stands in for a draft. Each field is a property, which goes to the fight."""

    __slots__ = ("_fields", "_fight", "_number", "name")
    __struct_fields__: tuple[str, ...]

    def __init__(self, fight: "TrackedFight", name: str, number: int) -> None:
        self.name, self._fight, self._number = name, fight, number
        self._fields: dict[str, Any] = {}

    def at_start(self, name: str) -> Any:
        return self._fight.encounter.start[self._number][self.__struct_fields__.index(name)]


@cache
def _row_class(draft: type[Struct], accessor: Callable[[str], Any]) -> type[Row]:
    members = {
        name: member
        for base in reversed(draft.__mro__)
        for name, member in vars(base).items()
        if not name.startswith("__") and name != "name"
    }
    fields = {name: accessor(name) for name in draft.__struct_fields__ if name != "name"}
    own = {"__slots__": (), "__struct_fields__": draft.__struct_fields__}
    return type(draft.__name__, (Row,), members | fields | own)


class TrackedFight(Fight[Any, Any, Any, Any]):
    """A subclass says where the values are kept, and what becomes of the reads and writes."""

    __slots__ = ("rows",)
    accessor: ClassVar[Callable[[str], Any]]
    """Makes the descriptor of a field, from its name."""

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter, encounter.start)
        self.scene = _row_class(encounter.ruleset.scene, type(self).accessor)(self, SCENE, 0)
        self.rows: list[Row] = [self.scene]
        """Those that have been asked for."""

    def __getitem__(self, name: str) -> Any:
        row = self._drafts.get(name)
        if row is None:
            row_class = _row_class(self.encounter.ruleset.fighter, type(self).accessor)
            row = self._drafts[name] = row_class(self, name, self.encounter.rows[name])
            self.rows.append(row)
        return row

    def freeze(self) -> State:
        """The state. There is no telling what is read from it, so all of it counts as read."""
        rows = (self.scene, *self.everyone)
        return tuple(tuple([getattr(row, name) for name in row.__struct_fields__]) for row in rows)
