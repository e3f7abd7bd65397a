"""The save file itself: its format, its lock, and what its failures mean."""

import gzip
import io
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from enfilade.core.errors import InputError
from enfilade.formats.reading import SQLITE_HEADER, is_save

FORMAT = 2
"""Format 1 has the same tables. Its moments note no versions, and `migrations` reads them."""
_APPLICATION_ID = int.from_bytes(b"Enfl")
_LARGEST_BLOB = 100_000_000
_LARGEST_IN_MEMORY = 300_000_000
_TABLES = (
    "CREATE TABLE game (seed TEXT NOT NULL, real_dice INTEGER NOT NULL, cursor INTEGER NOT NULL,"
    " length INTEGER NOT NULL, revision INTEGER NOT NULL)",
    "CREATE TABLE pictures (since INTEGER PRIMARY KEY, image BLOB)",
    "CREATE TABLE encounters (since INTEGER PRIMARY KEY, document BLOB NOT NULL)",
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, deed BLOB NOT NULL, moment BLOB NOT NULL)",
    "CREATE TABLE memos (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only or cannot be opened",
    sqlite3.SQLITE_PERM: "the file or its folder is read-only",
    sqlite3.SQLITE_IOERR: "the disk failed or is full",
    sqlite3.SQLITE_BUSY: "the game is in use by another program",
}


def damaged(path: Path, cause: object) -> InputError:
    return InputError(f"{path}: the saved game is damaged ({cause}); it has been left as it is")


@contextmanager
def reported(path: Path) -> Iterator[None]:
    """Turn the database's failures into messages."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise InputError(f"{path}: the game has been closed") from None
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise damaged(path, error) from None
        raise InputError(f"{path}: {cause}; what was saved before is kept") from None
    except UnicodeDecodeError as error:
        raise damaged(path, error) from None


def pack(data: bytes) -> bytes:
    """Compressed, and so also checksummed."""
    return zlib.compress(data, 3)


def unpack(blob: object) -> bytes:
    """Raises ValueError unless `pack` made this."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(blob, _LARGEST_BLOB) if isinstance(blob, bytes) else b""
    except zlib.error as error:
        raise ValueError(str(error)) from None
    if not inflater.eof:
        raise ValueError("a record is cut short")
    return data


def _in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


def blank() -> sqlite3.Connection:
    """An empty save in memory."""
    database = _in_memory()
    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT}")
    for table in _TABLES:
        database.execute(table)
    return database


def file_uri(path: PurePath) -> str:
    """SQLite allows no host in a URI, so a network drive's goes in the path: file:////nas/share."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def connect(path: Path) -> sqlite3.Connection:
    """Open a save, once it has proved to be one that this release reads."""
    if not is_save(path):
        if os.path.isfile(path) and not path.stat().st_size:  # noqa: PTH113 (it never raises)
            raise InputError(f"{path}: the file is empty")
        found = "is not a saved game" if os.path.lexists(path) else "does not exist"
        raise InputError(f"{path} {found}")
    with reported(path):
        # Writable where it can be: a reader too must roll back what a killed writer left half done.
        address = f"{file_uri(path.resolve())}?mode=rw"
        database = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    return _checked(database, path)


def to_bytes(database: sqlite3.Connection, name: Path) -> bytes:
    """The file's content in gzip, whose checksum covers all of it."""
    with reported(name):
        content = database.serialize()
    if len(content) > _LARGEST_IN_MEMORY:
        raise _too_large(name)
    return gzip.compress(content, 1, mtime=0)


def from_bytes(data: bytes, name: Path) -> sqlite3.Connection:
    """A save in memory, from `to_bytes` or from a file's content."""
    if not data:
        raise InputError(f"{name} is empty")
    if data.startswith(b"\x1f\x8b"):
        try:
            with gzip.open(io.BytesIO(data)) as content:
                data = content.read(_LARGEST_IN_MEMORY + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise damaged(name, error) from None
    if len(data) > _LARGEST_IN_MEMORY:
        raise _too_large(name)
    if not data.startswith(SQLITE_HEADER):
        raise InputError(f"{name} is not a saved game, or is damaged")
    return _checked(_in_memory(), name, data)


def _too_large(name: Path) -> InputError:
    return InputError(f"{name}: more than the limit of {_LARGEST_IN_MEMORY / 1e6:g} MB; use a file")


def _checked(database: sqlite3.Connection, path: Path, content: bytes = b"") -> sqlite3.Connection:
    with reported(path):
        try:
            if content:
                database.deserialize(content)
            database.execute("PRAGMA trusted_schema = OFF")
            database.execute("PRAGMA cell_size_check = ON")
            database.execute("PRAGMA synchronous = FULL")
            _check_format(database, path)
        except BaseException:
            database.close()
            raise
    return database


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise InputError(f"{path} is a database, but not a saved game")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise InputError(
            f"{path}: a newer Enfilade saved this game, in format {version}; this one reads up to "
            f"format {FORMAT}"
        )
    # Exactly our tables, so that no view or trigger of someone else's can run.
    if sorted(str(sql) for (sql,) in database.execute("SELECT sql FROM sqlite_master")) != sorted(
        _TABLES
    ):
        raise damaged(path, "its tables are not a saved game's")


class WriterLock:
    """Held by the one program that may write a save. The system frees it if that program dies.

    It is a lock on a file beside the save, so that others can still read the save itself.
    """

    def __init__(self, save: Path) -> None:
        real = save.resolve()
        self._path = real.with_name(f".{real.name[:100]}.lock")
        with reported(save):
            self._holder = sqlite3.connect(
                self._path, timeout=0, isolation_level=None, check_same_thread=False
            )
            try:
                self._holder.execute("PRAGMA journal_mode = OFF")
                self._holder.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error:
                self._holder.close()
                raise

    def release(self) -> None:
        with closing(self._holder), suppress(OSError):
            self._path.unlink()
