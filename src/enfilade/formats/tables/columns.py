"""The columns that a ruleset's weapons and fighters can have, and which heading means which."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct

from enfilade.core.errors import InputError
from enfilade.core.reading.names import fold, quote, suggest
from enfilade.core.reading.schema import struct_keys
from enfilade.core.records import field_types
from enfilade.core.ruleset import Ruleset
from enfilade.formats.encounter.fighters import fighter_keys, status_keys
from enfilade.formats.tables.sheet import half_width
from enfilade.formats.tables.values import alternatives, is_length

Kind = Literal["weapons", "fighters"]

_OTHER_WORDS = {
    "name": ("weapon", "weapon name", "fighter", "character"),
    "side": ("team", "faction"),
    "armour": ("armor",),
    "defence": ("defense",),
    "at": ("position",),
}
_PUNCTUATION = re.compile(r"[\s_\-.:*()\[\]]+")
_UNIT = re.compile(
    r"(.+?) ?(?:[(\[](?:in )?([^()\[\]]*)[)\]]|[ _/,](?:in )?(m|ft|yd|metres|meters|feet|yards))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Column:
    """Where a column's values go. With `part`, it holds one of the `parts` of a pair."""

    path: tuple[str, ...]
    annotation: Any
    part: int | None = None
    parts: int = 0
    unit: str = ""

    @property
    def name(self) -> str:
        return ".".join(self.path) + ("" if self.part is None else f".{self.part + 1}")

    @property
    def holds_lengths(self) -> bool:
        kinds = alternatives(self.annotation)
        parts = (part for kind in kinds for one in get_args(kind) for part in alternatives(one))
        return any(map(is_length, (*kinds, *parts)))

    def in_unit(self, unit: str) -> "Column":
        """The column with `unit` for its lengths, unless its heading names one."""
        return replace(self, unit=unit) if self.holds_lengths and not self.unit else self


class Columns:
    """Looks up headings. `renamed` gives our name for each heading of theirs, or "" to skip it."""

    def __init__(self, ruleset: Ruleset, kind: Kind, renamed: Mapping[str, str]) -> None:
        self._what = f"{ruleset.name} {kind}"
        self._all = list(_columns(_keys(ruleset, kind), ()))
        spelt = [(rank, word, each) for each in self._all for rank, word in _spellings(each)]
        # Where two columns share a spelling, the one with the better claim is written last.
        spelt.sort(key=lambda entry: -entry[0])
        self._by_spelling = {_plain(word): column for _, word, column in spelt}
        self._renamed = {
            _plain(theirs): self.named(ours, "--column") if ours.strip() else None
            for theirs, ours in renamed.items()
        }
        self.renamed = renamed

    @property
    def names(self) -> list[str]:
        return [column.path[-1] for column in self._all if column.part is None]

    def in_order(self, table: dict[str, Any]) -> dict[str, Any]:
        """The table with its keys in the schema's order, whatever the order of the columns."""
        keys = (column.path[0] for column in self._all)
        return {key: table[key] for key in keys if key in table}

    def named(self, ours: str, option: str) -> Column:
        column = _look_up(ours, self._by_spelling)
        if column is None:
            raise InputError(
                f"{option}: {self._what} have no {quote(ours)}; {suggest(ours, self.names)}"
            )
        return column

    def find(self, heading: str) -> Column | None:
        """The column that a heading stands for, if any."""
        if len(heading) > 200:
            return None
        if self.is_renamed(heading):
            stem, unit = _split_unit(heading)
            column = self._renamed.get(_plain(heading), self._renamed.get(_plain(stem)))
            return column and replace(column, unit=column.unit or unit)
        return _look_up(heading, self._by_spelling)

    def knows(self, heading: str) -> bool:
        """Whether a heading means a column with no help from the user."""
        return len(heading) <= 200 and _look_up(heading, self._by_spelling) is not None

    def is_renamed(self, heading: str) -> bool:
        return any(spelling in self._renamed for spelling in spellings_of(heading))

    def claim(self, heading: str) -> int:
        """How surely a heading means its column: the user's word, our own name, or another."""
        column = self.find(heading)
        if self.is_renamed(heading):
            return 2
        other_words = _OTHER_WORDS.get(column.path[-1], ()) if column else ()
        return 0 if spellings_of(heading) & set(map(_plain, other_words)) else 1


def spellings_of(heading: str) -> set[str]:
    """The heading with its unit and without."""
    return {_plain(heading), _plain(_split_unit(heading)[0])}


def _plain(heading: str) -> str:
    return _PUNCTUATION.sub("", fold(half_width(heading)))


def _split_unit(heading: str) -> tuple[str, str]:
    found = _UNIT.fullmatch(half_width(heading[:200]))
    return (found[1], (found[2] or found[3] or "").strip()) if found else (heading, "")


def _look_up(heading: str, by_spelling: Mapping[str, Column]) -> Column | None:
    if column := by_spelling.get(_plain(heading)):
        return column
    stem, unit = _split_unit(heading)
    column = by_spelling.get(_plain(stem))
    return column and replace(column, unit=unit)


def _keys(ruleset: Ruleset, kind: Kind) -> dict[str, Any]:
    if kind == "weapons":
        return {"name": str, "like": str} | _struct_types(ruleset.weapon)
    return fighter_keys(ruleset) | {
        "armour": field_types(ruleset.armour)["value"] | str,
        "stats": ruleset.stats,
        "status": status_keys(ruleset),
    }


def _struct_types(struct: type) -> dict[str, Any]:
    return {key: annotation for key, (_, annotation, _) in struct_keys(struct).items()}


def _columns(keys: Mapping[str, Any], above: tuple[str, ...]) -> Iterator[Column]:
    for key, annotation in keys.items():
        path = (*above, key)
        kind = annotation if isinstance(annotation, dict) else alternatives(annotation)[0]
        if isinstance(kind, dict):
            yield from _columns(kind, path)
        elif isinstance(kind, type) and issubclass(kind, Struct):
            yield from _columns(_struct_types(kind), path)
        elif get_origin(kind) is not dict and kind is not Any:
            yield Column(path, annotation)
            parts = get_args(kind) if get_origin(kind) is tuple else ()
            if Ellipsis not in parts:
                yield from (Column(path, part, i, len(parts)) for i, part in enumerate(parts))


def _spellings(column: Column) -> Iterator[tuple[int, str]]:
    """What a heading may say for this column. A lower number is a better claim."""
    key = column.path[-1]
    yield 0, column.name
    if column.part is None:
        yield 1, key
        yield from ((2, word) for word in _OTHER_WORDS.get(key, ()))
    elif column.parts == 2:
        is_range = any(map(is_length, alternatives(column.annotation)))
        word = (("short", "long") if is_range else ("x", "y"))[column.part]
        yield from ((2, spelling) for spelling in (f"{key} {word}", f"{word} {key}", word))
