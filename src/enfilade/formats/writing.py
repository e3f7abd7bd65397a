"""Writing files whole or not at all, and the text that goes in them."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import tomli_w

from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.formats.reading import is_save

_LINE_WIDTH = 100
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?%?")


def check_writable(path: Path, force: bool = False) -> None:
    """Raise now what `write_new` would raise later, so that no long work is wasted."""
    with _reported(path):
        if path.is_dir():
            raise InputError(f"{path}: this is a folder; name a file to write")
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is not an ordinary file; name a file to write")
        if os.path.lexists(path) and not force:
            raise _exists(path)
        if is_save(path):
            raise InputError(f"{path}: this is a saved game, which nothing overwrites")
        if not path.parent.is_dir():
            raise InputError(f"{path}: there is no folder {path.parent}")
        if not os.access(path.parent, os.W_OK | os.X_OK):
            raise InputError(f"{path}: cannot be written: its folder is read-only")


def write_new(path: Path, data: bytes | str, *, force: bool = False) -> None:
    """Write a file that appears whole or not at all. Text is written as UTF-8."""
    write_all({path: data}, force=force)


def write_all(files: Mapping[Path, bytes | str], *, force: bool = False) -> None:
    """Write several files, or on any failure none: what was there before stays."""
    for path in files:
        check_writable(path, force)
    with ExitStack() as scratch:
        drafts = {path: _draft(path, data, scratch) for path, data in files.items()}
        with ExitStack() as undo:
            for path, draft in drafts.items():
                with _reported(path):
                    if force and os.path.lexists(path):
                        undo.callback(_backup(path, scratch).replace, path)
                        draft.replace(path)
                    else:
                        _publish(draft, path)
                        undo.callback(path.unlink)
            undo.pop_all()


def _draft(path: Path, data: bytes | str, scratch: ExitStack) -> Path:
    draft = _scratch_name(path, scratch)
    with _reported(path), draft.open("xb") as file:
        file.write(data.encode("utf-8", "replace") if isinstance(data, str) else data)
        file.flush()
        os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
    return draft


def _backup(path: Path, scratch: ExitStack) -> Path:
    backup = _scratch_name(path, scratch)
    try:
        os.link(path, backup, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(path, backup, follow_symlinks=False)
    return backup


def _publish(draft: Path, path: Path) -> None:
    """Give the draft its name. Unlike a rename, a link fails if someone else got there first."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise _exists(path) from None
    except OSError:
        # FAT and some network drives have no links.
        if os.path.lexists(path):
            raise _exists(path) from None
        draft.replace(path)


def _scratch_name(path: Path, scratch: ExitStack) -> Path:
    name = path.with_name(f".enfilade-{secrets.token_hex(8)}.tmp")

    def remove() -> None:
        with suppress(OSError):
            name.unlink()

    scratch.callback(remove)
    return name


def _exists(path: Path) -> InputError:
    return InputError(f"{path}: already exists; choose another name, or add --force to replace it")


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be written: {reason}") from None


def encounter_text(document: Mapping[str, Any], source: str) -> str:
    """The TOML of an encounter made from `source`, unless it is too large to be read back."""
    text = to_toml(document)
    if len(text.encode("utf-8", "replace")) > limits.ENCOUNTER_BYTES:
        raise InputError(
            f"{source}: this would make an encounter file larger than the limit of "
            f"{limits.ENCOUNTER_BYTES / 1e6:g} MB"
        )
    return text


def to_toml(document: Mapping[str, Any]) -> str:
    """TOML laid out as a person would: one wall a line, `[[fighters]]` tables, short arrays inline.

    TOML has no null, so a key whose value is None is left out.
    """
    return "\n".join(_table_lines(document, ())).lstrip("\n") + "\n"


def _table_lines(table: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    below = {key: value for key, value in table.items() if _gets_a_header(value, path)}
    for key, value in table.items():
        if key not in below and value is not None:
            yield _assignment(key, value)
    for key, value in below.items():
        name = ".".join(map(_key, (*path, key)))
        if isinstance(value, Mapping):
            lines = list(_table_lines(value, (*path, key)))
            # A table that holds only tables needs no header of its own.
            if not lines or not lines[0].startswith("\n"):
                yield f"\n[{name}]"
            yield from lines
        else:
            for row in value:
                yield f"\n[[{name}]]"
                yield from (_assignment(*pair) for pair in row.items() if pair[1] is not None)


def _gets_a_header(value: Any, path: tuple[str, ...]) -> bool:
    if isinstance(value, Mapping):
        return len(path) < 2 or len(_inline(value)) > _LINE_WIDTH
    is_rows = isinstance(value, list | tuple) and all(isinstance(row, Mapping) for row in value)
    return is_rows and bool(value) and not path


def _assignment(key: str, value: Any) -> str:
    line = f"{_key(key)} = {_inline(value)}"
    if not isinstance(value, list | tuple) or not value:
        return line
    if len(line) <= _LINE_WIDTH and not isinstance(value[0], Mapping):
        return line
    return f"{_key(key)} = [\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]"


def _inline(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = [
            f"{_key(key)} = {_inline(item)}" for key, item in value.items() if item is not None
        ]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if type(value) in (int, float):
        return repr(value)
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _inline(key)


def spreadsheet_safe(text: str) -> str:
    """A CSV cell that no spreadsheet will run as a formula. Plain numbers stay numbers."""
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{text}" if risky and not _PLAIN_NUMBER.fullmatch(text) else text
