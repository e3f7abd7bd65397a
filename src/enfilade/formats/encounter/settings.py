"""`PATH=VALUE`: changing one value of an encounter's data."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from enfilade.core.errors import InputError
from enfilade.core.reading.names import fold, match, quote, straighten, suggest, well_formed
from enfilade.core.registry import find_ruleset
from enfilade.formats.encounter.groups import TAKEN_AWAY, Member, members_of, name_of, value_of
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
            document = with_setting(document, keys, value)
        except InputError as error:
            raise InputError(f"cannot set {quote(setting)}: {error}") from None
        check_nesting(value, quote(setting))
    return document


def with_setting(document: Document, keys: list[str], value: Any) -> Document:
    """A copy of a document with one value set, in every fighter that the keys name."""
    entries = value_of(document, "fighters") or []
    if fold(keys[0]) == "fighters" and keys[1:] and isinstance(entries, list):
        keys, value = keys[:1], _with_fighters_set(document, entries, keys[1:], value)
    changed: Document = with_value(document, keys, value)
    return changed


class Selection(NamedTuple):
    """Whom a path names, and the keys that are left."""

    entries: list[int]
    """Entries that are meant as a whole."""
    members: list[Member]
    """Counted fighters who are meant without the rest of their entry."""
    names: list[str]
    rest: list[str]


def select(document: Document, keys: list[str]) -> Selection:
    """Read the keys after `fighters`: a name, or else an index, or else a group or a side."""
    entries, everyone = value_of(document, "fighters") or [], _everyone(document)
    present = [one for one in everyone if not one.removed]

    def chosen(members: list[Member], rest: list[str]) -> Selection:
        ids = {id(one) for one in members}
        partial = {one.entry for one in present if id(one) not in ids}
        whole = dict.fromkeys(one.entry for one in members if one.entry not in partial)
        singly = [one for one in members if one.entry in partial]
        return Selection(list(whole), singly, [one.name for one in members], rest)

    def entry(index: int, rest: list[str]) -> Selection:
        return Selection([index], [], [one.name for one in present if one.entry == index], rest)

    if found := _named([one.name for one in present], keys):
        one, rest = present[found[0][0]], found[1]
        return Selection([], [one], [one.name], rest) if one.number else entry(one.entry, rest)
    own_entry = _named([name_of(one) for one in entries], keys)
    if own_entry and fold("".join(own_entry[1][:1])) in ("", "name", "count", "members"):
        return entry(own_entry[0][0], own_entry[1])
    if not own_entry and (index := _index(keys[0], entries)) is not None:
        return entry(index, keys[1:])
    labelled = [(label, one) for one in present for label in one.groups]
    sided = [(value_of(one.table, "side"), one) for one in present]
    readings = [
        chosen(list({id(pairs[i][1]): pairs[i][1] for i in found[0]}.values()), found[1])
        for pairs in (labelled, sided)
        if (found := _named([label for label, _ in pairs], keys))
    ]
    if readings and (own_entry or readings[0] == readings[-1]):
        return readings[0]
    if readings:
        raise InputError(f"{quote(keys[0])} is both a group and a side; rename the group")
    known = [one.name for one in present] + [label for label, _ in (*labelled, *sided)]
    hint = suggest(keys[0], (word for word in known if word and isinstance(word, str)))
    raise _NoOne(f"no one is named {quote(keys[0])}; {hint}")


def counted_names(document: Document) -> list[str]:
    return [one.name for one in _everyone(document) if one.number and not one.removed]


class _NoOne(InputError):
    pass


def _everyone(document: Document) -> list[Member]:
    ruleset = None
    with suppress(InputError):
        ruleset = find_ruleset(str(value_of(document, "ruleset")))
    return members_of(value_of(document, "fighters") or [], ruleset)


def _with_fighters_set(
    document: Document, entries: list[Any], keys: list[str], value: Any
) -> list[Any]:
    try:
        chosen = select(document, keys)
    except _NoOne as error:
        # A table that has no side is a misspelt name's stats or status, not a new fighter.
        if value_of(value, "side") is None:
            raise InputError(*error.problems) from None
        return [*entries, merged({"name": ".".join(keys)}, value)]
    rest, changed = chosen.rest, list(entries)
    if not rest and isinstance(value, dict):
        if len(chosen.entries) + len(chosen.members) > 1:
            raise InputError(f"{quote(keys[0])} is several fighters: set one key at a time")
        name = name_of(entries[chosen.entries[0]]) if chosen.entries else chosen.names[0]
        value = merged({"name": name}, value)
    failures: list[InputError] = []
    for index in chosen.entries:
        try:
            changed[index] = with_value(_without_exceptions(entries[index], rest), rest, value)
        except InputError as error:
            changed[index] = _without_exceptions(entries[index], rest)
            failures += [error] * (value is not None or changed[index] == entries[index])
    for member in chosen.members:
        try:
            own = _differences(member, entries[member.entry], with_value(member.table, rest, value))
            where = ["members", str(member.number)]
            changed[member.entry] = with_value(changed[member.entry], where, own)
        except InputError as error:
            failures.append(error)
    # To remove a key from a group, it is enough that one of them has it.
    if failures and (value is not None or changed == entries):
        raise failures[0]
    return [entry for entry in changed if entry is not None]


def _without_exceptions(entry: Any, keys: list[str]) -> Any:
    """A counted entry in which no member has a value of its own at `keys`."""
    listed = value_of(entry, "members")
    for number in listed if keys and isinstance(listed, dict) else ():
        if fold(keys[0]) != "name":
            with suppress(InputError):
                entry = with_value(entry, ["members", number, *keys], None)
    return entry


def _differences(member: Member, entry: dict[str, Any], table: Any) -> Any:
    """What `members` must hold for this member to have this table."""

    def between(base: Any, new: Any) -> Any:
        if not (isinstance(base, dict) and isinstance(new, dict)):
            return new
        gone = {key: TAKEN_AWAY for key in base if key not in new}
        return gone | {k: between(base.get(k), v) for k, v in new.items() if base.get(k) != v}

    if table is None:
        return TAKEN_AWAY
    own = between(merged(entry, {"name": f"{name_of(entry)} {member.number}"}), table)
    if not isinstance(own, dict):
        raise InputError("a fighter is a table, as in { side = ..., at = ... }")
    return {key: item for key, item in own.items() if fold(key) not in ("count", "members")}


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
    if found := _named(names, keys):
        return found[0][0], found[1]
    if (index := _index(keys[0], items)) is not None:
        return index, keys[1:]
    if any(names):
        raise InputError(
            f"no one is named {quote(keys[0])}; {suggest(keys[0], filter(None, names))}"
        )
    raise InputError(f"expected an index under {len(items)}, found {quote(keys[0])}")


def _named(names: list[Any], keys: list[str]) -> tuple[list[int], list[str]] | None:
    """Where the name that the first keys spell stands among `names`; and the other keys."""
    plain = [_undotted(name) if name and isinstance(name, str) else None for name in names]
    for count in range(1, len(keys) + 1):  # A name may hold dots, as "Sgt. Rock" does.
        wanted = _undotted(".".join(keys[:count]))
        if wanted in plain:
            return [index for index, name in enumerate(plain) if name == wanted], keys[count:]
    return None


def _index(key: str, items: list[Any]) -> int | None:
    return int(key) if key.isdecimal() and len(key) < 10 and int(key) < len(items) else None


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
