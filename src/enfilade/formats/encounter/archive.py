"""An encounter and its picture in one zip file. It is read in memory, and never unpacked."""

import io
import posixpath
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import match, printable, quote
from enfilade.formats import reading
from enfilade.formats.encounter.settings import Document

SIGNATURE = b"PK\x03\x04"
_MOST_FILES = 1000
_DIRECTORY_ENTRY = b"PK\x01\x02"
_KEYS_THAT_NAME_FILES = ("include", "roster")


def is_archive(path: Path) -> bool:
    return reading.begins_with(path, SIGNATURE)


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


class Archive:
    """A zip that holds one TOML file, at any depth."""

    def __init__(self, content: bytes, source: str) -> None:
        self._source = source
        # Counted before zipfile makes an object of each.
        if content.count(_DIRECTORY_ENTRY) > _MOST_FILES:
            raise InputError(f"{source}: the zip holds more than {_MOST_FILES:,} files")
        with self._reported():
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        self._files = {_normal(file.filename): file for file in self._zip.infolist()}
        # macOS adds a "._" twin of each file.
        found = [n for n in self._files if n.endswith(".toml") and "/._" not in f"/{n}"]
        if len(found) != 1:
            raise InputError(
                f"{source}: expected a zip of one encounter (.toml) and its picture, found "
                f"{len(found) or 'no'} .toml files" + "; unpack it, and open one" * bool(found)
            )
        self._encounter = found[0]

    @classmethod
    def open(cls, path: Path) -> "Archive":
        return cls(reading.read_bytes(path, limits.IMPORT_BYTES), str(path))

    def document(self) -> Document:
        label = self._label(self._encounter)
        text = reading.decode(self._read(self._encounter, limits.ENCOUNTER_BYTES), label)
        document = reading.parse_toml(text, label)
        for key in _KEYS_THAT_NAME_FILES:
            if match(key, document):
                raise InputError(
                    f"{label}: {key}: an encounter in a zip reads no other file but its picture; "
                    "unpack it first"
                )
        return document

    def picture(self, relative: str) -> bytes | None:
        """The file at a path from the encounter's folder, or None if the zip has none there."""
        name = _normal(posixpath.join(posixpath.dirname(self._encounter), relative))
        if PureWindowsPath(relative).anchor or name.split("/")[0] == "..":
            raise InputError(f"{printable(quote(relative))} is not inside {self._source}")
        return self._read(name, limits.IMPORT_BYTES) if name in self._files else None

    def _label(self, name: str) -> str:
        return f"{self._source} ({printable(self._files[name].filename[-100:])})"

    def _read(self, name: str, limit: int) -> bytes:
        file = self._files[name]
        reading.check_size(file.file_size, limit, self._label(name))
        # zipfile inflates the other methods with no bound, whatever size the file claims.
        if file.flag_bits & 1 or file.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise InputError(
                f"{self._label(name)}: this has a password, or is packed by an unusual method; "
                "unpack it first"
            )
        with self._reported(), self._zip.open(file) as content:
            return content.read(file.file_size + 1)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
            raise InputError(f"{self._source}: the zip is damaged or cut short") from None


def _normal(name: str) -> str:
    """A path as Windows and macOS match it."""
    return posixpath.normpath(unicodedata.normalize("NFC", name).replace("\\", "/")).lower()
