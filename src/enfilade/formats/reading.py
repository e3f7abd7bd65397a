"""Reading files as people save them: any usual encoding, TOML and JSON, all within limits."""

import codecs
import json
import re
import stat
import tomllib
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import printable, quote

# A few bytes of input can ask for a whole table, so a limit on size alone does not bound memory.
_MOST_TOML_TABLES = 250_000
_MOST_JSON_VALUES = 3_000_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_BINARY_SIGNATURES = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected office document",
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF87a": "a GIF picture",
    b"GIF89a": "a GIF picture",
    b"%PDF-": "a PDF document",
    b"\x1f\x8b": "a gzip archive",
    b"SQLite format 3\0": "a database or a saved game",
    b"{\\rtf": "a rich-text document (save it as plain text)",
}

# Every branch matches to the end of its line or file when it is left open, so scanning is linear.
_TOML_TEXT = (
    r"#[^\n]*"
    r'|"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*"{0,5}'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)"
    r'|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
    r"|'[^'\n]*'?"
)
_AFTER_A_STRING = r"(?=[ \t]*(?:[,\]}#=.\n]|\Z))"
_TOML_STRING_OR_COMMENT = re.compile(_TOML_TEXT)
_TOML_TYPOGRAPHY = re.compile(
    _TOML_TEXT
    + rf'|[“”„](?:(?P<double>[^\n]*?)(?<!\\)[“”"]{_AFTER_A_STRING}|[^\n]*)'
    + rf"|[‘’‚](?:(?P<single>[^\n]*?)[‘’']{_AFTER_A_STRING}|[^\n]*)"
    + "|(?P<space>[\u00a0\u202f\ufeff\u200b])|(?P<minus>[−–])"
)
_TOO_MANY_DOTS = re.compile(rf"\.(?:[\w \t-]*\.){{{limits.NESTING}}}")
_TOML_FLOAT = re.compile(r"\.\d+[ \t]*[,\]}\n]")
_TOML_HEADER = re.compile(r"^[ \t]*\[", re.MULTILINE)
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
SQLITE_HEADER = b"SQLite format 3\0"


def is_save(path: Path) -> bool:
    """Whether a file is a database, and so no encounter file."""
    return begins_with(path, SQLITE_HEADER)


def begins_with(path: Path, signature: bytes) -> bool:
    """Whether this is an ordinary file with these first bytes. A pipe is left unread."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(signature)) == signature
    except (OSError, ValueError):
        return False


def read_bytes(path: Path, limit: int) -> bytes:
    """The content of a file or a pipe, which may hold at most `limit` bytes."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(f"{path}: this is a folder; expected a file")
        check_size(status.st_size, limit, str(path))
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except ValueError:
        raise InputError(f"{printable(str(path))}: this is not a possible file name") from None
    check_size(len(data), limit, str(path))
    return data


def check_size(size: int, limit: int, source: str) -> None:
    """Refuse content of more than `limit` bytes."""
    if size > limit:
        raise InputError(f"{source}: the file is larger than the limit of {limit / 1e6:g} MB")


def read_text(path: Path, limit: int) -> str:
    """The text of a file, whatever its encoding and line ends."""
    return decode(read_bytes(path, limit), str(path))


def decode(data: bytes, source: str) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with no byte-order mark and with LF line ends."""
    for signature, kind in _BINARY_SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"{source}: this is {kind}; expected a text file")
    encoding = _evident_encoding(data)
    try:
        text = data.decode(encoding) if encoding else _decode_unmarked(data, source)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{source}: byte {error.start + 1} is not {encoding or 'UTF-8 or Windows-1252'} text; "
            "the file may be damaged, or need saving as UTF-8"
        ) from None
    if "\0" in text:
        raise InputError(f"{source}: this is binary data; expected a text file")
    # DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows in its ASCII characters, every one of which has a zero byte.
    start = data[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 8 + 4 * min(even, odd):
        return "UTF-16-LE" if odd > even else "UTF-16-BE"
    return None


def _decode_unmarked(data: bytes, source: str) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        first_bad = error.start
    sample = data[max(0, first_bad - 50_000) : first_bad + 50_000].decode("utf-8", "replace")
    bad = sample.count("\ufffd")
    good = len(sample) - len(sample.encode("ascii", "ignore")) - bad
    if good >= bad and b"\0" not in data:
        line = data.count(b"\n", 0, first_bad) + 1
        raise InputError(
            f"{source}, line {line}: this line is not UTF-8, though the rest of the file is; "
            "type its accented letters again and save the file as UTF-8"
        )
    return data.decode("cp1252")


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """A TOML document. A word processor's quotes, spaces and minus signs are read as plain ones."""
    if not text.isascii():
        text = _TOML_TYPOGRAPHY.sub(_plain_typography, text)
    _check_toml_keys(text, source)
    document: dict[str, Any] = _parsed(tomllib.loads, text, source)
    return document


def _parsed(loads: Callable[[str], Any], text: str, source: str) -> Any:
    try:
        document = loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _toml_error(str(error), text, source) from None
    except json.JSONDecodeError as error:
        raise _json_error(error, source) from None
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError:
        raise InputError(f"{source}: a number has too many digits") from None
    check_nesting(document, source)
    return document


def _plain_typography(found: re.Match[str]) -> str:
    if found.lastgroup == "space":
        return " "
    if found.lastgroup == "minus":
        return "-"
    if found.lastgroup == "double":
        return '"' + re.sub(r"\\[“”]", r'\\"', found["double"]) + '"'
    if found.lastgroup == "single":
        return json.dumps(found["single"], ensure_ascii=False)
    return found[0]


def _check_toml_keys(text: str, source: str) -> None:
    """Refuse, before parsing, the dotted keys on which tomllib takes quadratic time and memory."""
    bare = _TOML_STRING_OR_COMMENT.sub("s", text)
    if _TOO_MANY_DOTS.search(bare):
        raise _too_deep(source)
    key_dots = bare.count(".") - _TOML_FLOAT.subn("", bare)[1]
    if key_dots + _TOML_HEADER.subn("", bare)[1] > _MOST_TOML_TABLES:
        raise InputError(f"{source}: more than the limit of {_MOST_TOML_TABLES:,} tables")


def _toml_error(message: str, text: str, source: str) -> InputError:
    place = _TOML_PLACE.search(message)
    problem = message[: place.start()] if place else message
    lines = text.rstrip("\n").split("\n")
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    line = lines[number - 1]
    column = int(place[2]) if place and place[2] else len(line) + 1
    return _syntax_error(source, number, line, column, problem[:200] + _toml_hint(problem, line))


def _toml_hint(problem: str, line: str) -> str:
    bare = _TOML_STRING_OR_COMMENT.sub('""', line[:1000])
    if re.search("[“”„‘’]", bare) or (problem.startswith("Illegal") and "”" in line):
        return '; put text between two straight quotes (")'
    if problem.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return "; this key or table is given twice"
    if problem.startswith(("Unescaped", "Invalid hex")):
        return "; write a backslash twice, or use / in a path"
    if re.search(r"=\s*-?\d+,\d+\s*$", bare):
        return "; write decimals with a point, as in 1.5"
    if re.search(r"=\s*(?:True|False|TRUE|FALSE)\b", bare):
        return "; write true and false in lower case"
    if re.search(r"=\s*(?:-?[\d.]+ ?)?(?!true|false)[^\W\d]", bare):
        return '; text, and a length with a unit, go in quotes: "Ada", "45 ft"'
    return ""


def parse_json(text: str, source: str) -> Any:
    """A JSON document."""
    if sum(map(text.count, ",[{")) > _MOST_JSON_VALUES:
        raise InputError(f"{source}: more than the limit of {_MOST_JSON_VALUES:,} JSON values")
    return _parsed(json.loads, text, source)


def _json_error(error: json.JSONDecodeError, source: str) -> InputError:
    if not error.doc or error.doc.isspace():
        return InputError(f"{source}: the file is empty; expected JSON")
    problem = error.msg.removesuffix(" at").removesuffix(" starting")
    if problem.startswith("Unterminated") or error.pos >= len(error.doc.rstrip()):
        problem = "the JSON stops short: the file seems to be cut off"
    before = min(error.colno - 1, 100)
    line = error.doc[error.pos - before : error.pos + 100].partition("\n")[0]
    return _syntax_error(source, error.lineno, line, before + 1, problem)


def _syntax_error(source: str, number: int, line: str, column: int, problem: str) -> InputError:
    start = max(0, column - 60)
    shown = ("…" if start else "") + line[start : start + 100].strip()
    if len(line) > start + 100:
        shown += "…"
    problem = problem[0].lower() + problem[1:]
    return InputError(printable(f"{source}, line {number}: {problem}\n    {shown}".rstrip()))


def check_nesting(document: object, source: str) -> None:
    """Refuse tables and arrays nested past the limit. The document itself is not a level."""
    level: list[Any] = [document] if isinstance(document, dict | list) else []
    for _ in range(limits.NESTING + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
    if level:
        raise _too_deep(source)


def _too_deep(source: str) -> InputError:
    return InputError(f"{source}: nested deeper than the limit of {limits.NESTING} levels")


def inside(folder: Path, relative: str) -> Path:
    """The file that `relative` names in `folder`. No spelling or link may lead out of it."""
    refusal = InputError(
        f"{printable(quote(relative))} is not inside {folder}; "
        "keep the file in that folder, or below it, and give a relative path"
    )
    if PureWindowsPath(relative).anchor:
        raise refusal
    try:
        root = folder.resolve()
        path = (root / relative.replace("\\", "/")).resolve()
    except (OSError, RuntimeError, ValueError):
        raise refusal from None
    if root not in path.parents:
        raise refusal
    return path
