"""A game's history in its save file. Each change is one transaction, made before it counts."""

import os
import sqlite3
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import msgspec

from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.formats.encounter.building import build
from enfilade.formats.reading import check_nesting
from enfilade.formats.saves import database
from enfilade.formats.saves.codec import Codec
from enfilade.formats.saves.database import WriterLock, damaged, pack, reported, unpack
from enfilade.formats.saves.migrations import TooNew
from enfilade.formats.writing import write_new
from enfilade.play.history import Deed, Entry, History

_DATA = Path("the data")
"""What messages call a save that has no file."""


class SavedHistory(History):
    """Reads an entry only when it is wanted, so a long game opens as fast as a short one."""

    def __init__(self, path: Path, connection: sqlite3.Connection, lock: WriterLock | None) -> None:
        self.path = path
        self._database = connection
        self._lock = lock
        self._writable = lock is not None or path is _DATA
        self._riders: dict[str, str] = {}
        self._present: tuple[int, Entry] | None = None
        self._encounter: tuple[int, Encounter, Codec] | None = None
        self._read_place()
        self.entry(self.cursor)

    def _read_place(self) -> None:
        seed, real_dice, self.cursor, self._length, self._revision = self._row("SELECT * FROM game")
        try:
            self.seed, self.real_dice = int(seed), bool(real_dice)
            counts = (self.cursor, self._length, self._revision)
            if {type(count) for count in counts} != {int} or not 0 <= self.cursor < self._length:
                raise ValueError("its place in the game is lost")
        except (TypeError, ValueError) as error:
            raise damaged(self.path, error) from None

    @classmethod
    def open(cls, path: Path, *, writable: bool) -> Self:
        connection = database.connect(path)
        lock = None
        try:
            lock = WriterLock(path) if writable else None
            return cls(path, connection, lock)
        except BaseException:
            connection.close()
            if lock:
                lock.release()
            raise

    def save_as(self, path: Path) -> Self:
        """Go on in a file, which is made whole or not at all, and never over another."""
        if os.path.lexists(path):
            hint = "play it to go on with it, or choose another name"
            raise InputError(f"{path} exists, and a new game never overwrites a file; {hint}")
        write_new(path, self._database.serialize())
        return self.open(path, writable=True)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """A save that lives in memory, and need not be closed."""
        return cls._in_memory(database.from_bytes(data, _DATA))

    @classmethod
    def copy_of(cls, history: History, seed: int, real_dice: bool) -> Self:
        """A save in memory, of a history that has none."""
        connection = database.blank()
        _fill(connection, history, seed, real_dice)
        return cls._in_memory(connection)

    @classmethod
    def _in_memory(cls, connection: sqlite3.Connection) -> Self:
        saved = cls.__new__(cls)
        weakref.finalize(saved, connection.close)
        cls.__init__(saved, _DATA, connection, None)
        return saved

    def to_bytes(self) -> bytes:
        return database.to_bytes(self._database, self.path)

    def close(self) -> None:
        self._database.close()
        self._writable = False
        if self._lock:
            self._lock.release()
            self._lock = None

    def __len__(self) -> int:
        length: int = self._length
        return length

    # Reading

    def _row(self, query: str, *arguments: object) -> Any:
        with reported(self.path):
            rows = self._database.execute(f"{query} LIMIT 1", arguments).fetchall()
        if not rows:
            raise damaged(self.path, "a record is missing")
        return rows[0]

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except TooNew as whose:
            raise InputError(f"{self.path}: a newer {whose} saved this game") from None
        except (ValueError, msgspec.MsgspecError, RecursionError) as error:
            raise damaged(self.path, error) from None

    def deed(self, index: int) -> Deed:
        if self._present and self._present[0] == index:
            return self._present[1].deed
        (blob,) = self._row("SELECT deed FROM entries WHERE number = ?", index)
        with self._decoding():
            deed = msgspec.json.decode(unpack(blob), type=Deed)
            if any(
                type(t.event.get(key)) is not str for t in deed.told for key in ("type", "text")
            ):
                raise ValueError("an event has no sentence")
        return deed

    def entry(self, index: int) -> Entry:
        if self._present and self._present[0] == index:
            return self._present[1]
        _, encounter, codec = self._encounter_at(index)
        (blob,) = self._row("SELECT moment FROM entries WHERE number = ?", index)
        with self._decoding():
            moment = codec.decode_moment(unpack(blob))
            if tuple(row[0] for row in moment.state[1:]) != encounter.names:
                raise ValueError("its fighters are not its encounter's")
        entry = Entry(self.deed(index), encounter, moment)
        self._present = index, entry
        return entry

    def _encounter_at(self, index: int) -> tuple[int, Encounter, Codec]:
        (since,) = self._row("SELECT max(since) FROM encounters WHERE since <= ?", index)
        if self._encounter is None or self._encounter[0] != since:
            (blob,) = self._row("SELECT document FROM encounters WHERE since = ?", since)
            with self._decoding():
                document = msgspec.json.decode(unpack(blob), type=dict[str, Any])
            check_nesting(document, str(self.path))
            like = self._encounter[1] if self._encounter else None
            picture = self._picture(since)
            encounter = build(document, str(self.path), picture=picture, like=like)
            self._encounter = since, encounter, Codec(encounter.ruleset)
        return self._encounter

    def _picture(self, index: int) -> bytes | None:
        (image,) = self._row(
            "SELECT image FROM pictures WHERE since <= ? ORDER BY since DESC", index
        )
        return image if isinstance(image, bytes) else None

    def memo(self, key: str) -> str | None:
        """Something that a front end keeps with the game, outside its history."""
        (value,) = self._row("SELECT (SELECT value FROM memos WHERE key = ?)", key)
        return value if isinstance(value, str) else None

    # Writing

    @contextmanager
    def _uninterrupted(self) -> Iterator[None]:
        """After a Ctrl-C, the file may have changed where this object has not: believe the file."""
        try:
            yield
        except KeyboardInterrupt:
            self._database.rollback()
            self._present = self._encounter = None
            self._read_place()
            raise

    @contextmanager
    def _transaction(self, cursor: int, length: int) -> Iterator[None]:
        if not self._writable:
            raise InputError(f"{self.path} is not open for playing")
        with self._uninterrupted():
            with reported(self.path), self._database as connection:
                connection.execute("BEGIN IMMEDIATE")
                moved = connection.execute(
                    "UPDATE game SET cursor = ?, length = ?, revision = ? WHERE revision = ?",
                    (cursor, length, self._revision + 1, self._revision),
                )
                if moved.rowcount != 1:
                    raise InputError(
                        f"{self.path}: the game is in use, and has changed; open it again"
                    )
                connection.executemany("REPLACE INTO memos VALUES (?, ?)", self._riders.items())
                yield
            self.cursor, self._length, self._revision = cursor, length, self._revision + 1
            self._riders = {}

    def append(self, entry: Entry) -> None:
        number = self.cursor + 1
        since, previous, codec = self._encounter_at(self.cursor)
        edited = entry.encounter is not previous
        if edited:
            codec = Codec(entry.encounter.ruleset)
        self._present = self._encounter = None
        with self._transaction(number, number + 1):
            self._database.execute(f"PRAGMA user_version = {database.FORMAT}")
            self._database.execute("DELETE FROM entries WHERE number >= ?", (number,))
            self._database.execute("DELETE FROM encounters WHERE since >= ?", (number,))
            self._database.execute("DELETE FROM pictures WHERE since >= ?", (number,))
            _insert(self._database, number, entry, codec, previous)
        self._present = number, entry
        self._encounter = (number if edited else since), entry.encounter, codec

    def seek(self, index: int) -> None:
        self.entry(index)  # A damaged entry must not become the place where the game opens.
        with self._transaction(index, self._length):
            pass

    def set_memo(self, key: str, value: str) -> None:
        with self.also({key: value}), self._transaction(self.cursor, self._length):
            pass

    def set_real_dice(self, real_dice: bool) -> None:
        with self._transaction(self.cursor, self._length):
            self._database.execute("UPDATE game SET real_dice = ?", (real_dice,))
        self.real_dice = real_dice

    @contextmanager
    def also(self, memos: Mapping[str, str]) -> Iterator[None]:
        """Write these memos in the same transaction as the next change inside the block."""
        before = self._riders
        self._riders = before | dict(memos)
        try:
            yield
        finally:
            self._riders = before if self._riders else {}


def _fill(connection: sqlite3.Connection, history: History, seed: int, real_dice: bool) -> None:
    place = (str(seed), real_dice, history.cursor, len(history))
    connection.execute("INSERT INTO game VALUES (?, ?, ?, ?, 0)", place)
    codec, previous = Codec(history.entry(0).encounter.ruleset), None
    for number in range(len(history)):
        entry = history.entry(number)
        if previous and entry.encounter.ruleset is not previous.ruleset:
            codec = Codec(entry.encounter.ruleset)
        _insert(connection, number, entry, codec, previous)
        previous = entry.encounter


def _insert(
    connection: sqlite3.Connection,
    number: int,
    entry: Entry,
    codec: Codec,
    previous: Encounter | None,
) -> None:
    """An encounter and a picture are stored only at the entry where they change."""
    deed, moment = msgspec.json.encode(entry.deed), codec.encode_moment(entry.moment)
    connection.execute("INSERT INTO entries VALUES (?, ?, ?)", (number, pack(deed), pack(moment)))
    if previous is None or entry.encounter.picture != previous.picture:
        connection.execute("INSERT INTO pictures VALUES (?, ?)", (number, entry.encounter.picture))
    if entry.encounter is not previous:
        document = pack(msgspec.json.encode(entry.encounter.document))
        connection.execute("INSERT INTO encounters VALUES (?, ?)", (number, document))
