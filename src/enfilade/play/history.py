"""What has happened in a game, entry by entry, with a cursor for undo and redo."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from enfilade.core.encounter import Encounter
from enfilade.core.records import Record
from enfilade.core.rolls.dice import Request
from enfilade.core.state import State
from enfilade.play.log import Told

EntryKind = Literal["start", "action", "roll", "edit"]


class Moment(Record, frozen=True):
    """All that is needed to go on from here."""

    state: State
    rolls: tuple[tuple[str, int], ...] = ()
    """How many seeded rolls each roller has made: the state of the dice."""
    waiting: Request | None = None
    entered: tuple[tuple[int, ...], ...] = ()
    """While `waiting`, the faces that the suspended step already has."""
    told: int = 0
    """While `waiting`, how many of that step's events are already logged."""


class Deed(Struct, frozen=True):
    """What someone did, and the events that followed."""

    kind: EntryKind
    text: str
    actor: str | None
    """Who took a turn; None for everything else, reactions included."""
    by_policy: bool
    told: tuple[Told, ...]


class Entry(NamedTuple):
    deed: Deed
    encounter: Encounter
    moment: Moment


class History:
    """A history in memory. Entries after the cursor are the ones that were undone."""

    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self.cursor = -1

    def __len__(self) -> int:
        return len(self._entries)

    def entry(self, index: int) -> Entry:
        return self._entries[index]

    def deed(self, index: int) -> Deed:
        return self._entries[index].deed

    def deeds(self) -> Iterator[Deed]:
        """The present fight up to the cursor. One history can hold several fights in a row."""
        deeds = []
        for index in range(self.cursor, -1, -1):
            deeds.append(self.deed(index))
            if deeds[-1].kind == "start":
                break
        return reversed(deeds)

    def append(self, entry: Entry) -> None:
        """Add an entry at the cursor, dropping what was undone."""
        self._entries[self.cursor + 1 :] = [entry]
        self.cursor += 1

    def seek(self, index: int) -> None:
        self.cursor = index

    def close(self) -> None:
        """Let go of whatever the history is kept in."""
