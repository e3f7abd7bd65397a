"""`PATH=VALUE`: changing one value of an encounter's data."""

import re
from collections.abc import Iterable
from typing import Any

from enfilade.core.errors import InputError
from enfilade.core.names import fold, match, quote, straighten, suggest, well_formed
from enfilade.formats.reading import check_nesting, parse_toml

Document = dict[str, Any]
_KEY = re.compile(r'\s*(?:"((?:[^"\\]|\\.|"(?!\s*[.=\[]))*)"|\[(\d{1,9})\]|([^.=\[]+))\s*\.?')
_DEEPEST = 10


def parse_setting(setting: str) -> tuple[list[str], Any]:
    """A setting's keys and its value. An empty value is None, which removes the key."""
    setting = well_formed(setting)
    line, position = straighten(setting), 0
    keys: list[str] = []
    while len(keys) <= _DEEPEST and (found := _KEY.match(line, position)):
        quoted, index, bare = found.groups()
        keys.append(re.sub(r"\\(.)", r"\1", quoted) if quoted else (index or bare or "").strip())
        position = found.end()
    if not keys or not all(keys) or line[position : position + 1] != "=":
        example = "fighters.Bo.status.cover=heavy"
        raise InputError(f"expected PATH=VALUE, as in {example}; found {quote(setting)}")
    return keys, parse_value(setting[position + 1 :])


def parse_value(text: str) -> Any:
    """A TOML value, or else the bare text."""
    text = text.strip()
    if not text:
        return None
    if re.fullmatch(r"-?[\d.]+\s*,\s*-?[\d.]+", text):
        text = f"[{text}]"
    try:
        parsed = parse_toml(f"value = {text}", f"the value {quote(text)}")
    except InputError:
        if text[0] in "[{":
            raise
        return text
    return parsed["value"] if len(parsed) == 1 else text


def apply_settings(document: Document, settings: Iterable[str]) -> Document:
    """A document with the settings made. The one given is left as it is."""
    for setting in settings:
        keys, value = parse_setting(setting)
        try:
            document = with_value(document, keys, value)
        except InputError as error:
            raise InputError(f"cannot set {quote(setting)}: {error}") from None
        check_nesting(value, quote(setting))
    return document


def with_value(holder: Any, keys: list[str], value: Any) -> Any:
    """A copy of a table or list with a value put at the end of `keys`."""
    if not keys:
        return value
    if isinstance(holder, list):
        index, rest = find_item(holder, keys)
        items = [*holder[:index], with_value(holder[index], rest, value), *holder[index + 1 :]]
        return [item for item in items if item is not None]
    if holder is not None and not isinstance(holder, dict):
        raise InputError(f"there is no {quote(keys[0])} inside a single value")
    table = dict(holder or {})
    key = match(keys[0], table) or keys[0]
    if value is None and key not in table:
        raise InputError(f"there is no {quote(key)} to remove; {suggest(key, table)}")
    table[key] = with_value(table.get(key), keys[1:], value)
    return {key: item for key, item in table.items() if item is not None}


def find_item(items: list[Any], keys: list[str]) -> tuple[int, list[str]]:
    """The item that the first keys name, by its `name` or its index from 0; and the other keys."""
    names = [name_of(item) for item in items]
    for count in range(1, len(keys) + 1):  # A name may hold dots, as "Sgt. Rock" does.
        wanted = _undotted(".".join(keys[:count]))
        for index, name in enumerate(names):
            if name and _undotted(name) == wanted:
                return index, keys[count:]
    if keys[0].isdecimal() and len(keys[0]) < 10 and int(keys[0]) < len(items):
        return int(keys[0]), keys[1:]
    if any(names):
        raise InputError(
            f"no one is named {quote(keys[0])}; {suggest(keys[0], filter(None, names))}"
        )
    raise InputError(f"expected an index under {len(items)}, found {quote(keys[0])}")


def name_of(item: Any) -> str | None:
    name = item.get(match("name", item)) if isinstance(item, dict) else None
    return name if isinstance(name, str) else None


def _undotted(name: str) -> str:
    return re.sub(r"-?\.-?", ".", fold(name))


def merged(base: Any, over: Any) -> Any:
    """`over` laid on `base`: tables are merged key by key, and anything else is replaced."""
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    table = dict(base)
    by_fold = {fold(key): key for key in base}
    for given, value in over.items():
        key = by_fold.pop(fold(given), given)
        table[key] = merged(base.get(key), value)
    return table
