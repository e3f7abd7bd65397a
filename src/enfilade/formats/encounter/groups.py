"""Who the entries of `[[fighters]]` stand for: one fighter each, or `count` of them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from enfilade.core.reading import limits
from enfilade.core.reading.names import fold, match
from enfilade.core.ruleset import Ruleset

TAKEN_AWAY = ""
"""Under `members`, this stands for no value: TOML has no null."""


class Member(NamedTuple):
    """One fighter, as the file gives it. Nothing here has been checked."""

    entry: int
    number: int | None
    """From 1, in a counted entry."""
    table: Any
    """The fighter's keys, as if it had an entry to itself."""
    groups: tuple[str, ...]
    own: Any = None
    """What `members` says of this one alone."""

    @property
    def name(self) -> str:
        return (name_of(self.table) or "").strip()

    @property
    def removed(self) -> bool:
        return bool(self.own == TAKEN_AWAY)


def value_of(table: Any, key: str) -> Any:
    """The value under any spelling of a key; None if there is none, or no table."""
    return table.get(match(key, table)) if isinstance(table, dict) else None


def name_of(item: Any) -> str | None:
    name = value_of(item, "name")
    return name if isinstance(name, str) else None


def members_of(entries: Sequence[Any], ruleset: Ruleset | None) -> list[Member]:
    """Everyone in file order, those removed under `members` too. It stops just past the limit."""
    return list(islice(_members(entries, ruleset), limits.FIGHTERS + 1))


def _members(entries: Sequence[Any], ruleset: Ruleset | None) -> Iterator[Member]:
    own_fields = ruleset.fighter.__struct_fields__ if ruleset else ()

    def stated(table: Any, key: str) -> Any:
        return None if key in own_fields else value_of(table, key)

    def labels(table: Any) -> list[str]:
        given = stated(table, "group")
        listed = given if isinstance(given, list) else [given]
        return [label.strip() for label in listed if isinstance(label, str)]

    for index, entry in enumerate(entries):
        name, count = (name_of(entry) or "").strip(), stated(entry, "count")
        if not (name and type(count) in (int, float) and count in range(1, limits.FIGHTERS + 1)):
            yield Member(index, None, entry, tuple(labels(entry)))
            continue
        for number in range(1, int(count) + 1):
            own = value_of(stated(entry, "members"), str(number))
            table = _laid_over(entry, {"name": f"{name} {number}"})
            table = _laid_over(table, own) if isinstance(own, dict) else table
            yield Member(index, number, table, (name, *labels(table)), own)


def _laid_over(base: Any, over: Any) -> Any:
    if not isinstance(over, dict):
        return over
    table = dict(base) if isinstance(base, dict) else {}
    for given, value in over.items():
        key = match(given, table) or given
        table[key] = _laid_over(table.get(key), value)
        if value == TAKEN_AWAY:
            del table[key]
    return table


def groups_of(members: Sequence[Member]) -> dict[str, tuple[str, ...]]:
    """Each group, as it is first spelt, with its fighters' names in file order."""
    spelt: dict[str, str] = {}
    groups: dict[str, dict[str, None]] = {}
    for member in members:
        for label in member.groups:
            names = groups.setdefault(spelt.setdefault(fold(label), label), {})
            if not member.removed:
                names[member.name] = None
    return {label: tuple(names) for label, names in groups.items()}
