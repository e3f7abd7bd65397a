"""Making an encounter of a table's entries, and tracing the loader's complaints back to rows."""

import re
from collections import Counter
from itertools import count
from typing import Any

from enfilade.core.errors import InputError
from enfilade.core.reading.names import fold, quote
from enfilade.core.reading.schema import Reader
from enfilade.core.registry import find_ruleset
from enfilade.core.ruleset import Ruleset
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.gear import read_weapons
from enfilade.formats.encounter.settings import Document, merged
from enfilade.formats.tables.columns import Kind
from enfilade.formats.tables.entries import Entry

_SIDE = "blue"
_BETWEEN_SIDES = 10
_HINTS = {
    "is missing": "; name its column with --column THEIRS=OURS, or give --default KEY=VALUE",
    "unknown weapon": " (--include adds the weapons of another file)",
}


def mark_twins(entries: list[Entry]) -> None:
    first: dict[str, Entry] = {}
    for entry in entries:
        other = first.setdefault(fold(entry.name), entry)
        if other is not entry and entry.name:
            cause = f"the name {quote(entry.name)} is in row {other.row} too"
            entry.problems.append((f"row {entry.row}", cause))


def fill_in_fighters(entries: list[Entry], ruleset: Ruleset, base: Document) -> Counter[str]:
    """Give fighters the side and place that an encounter needs, and count those who got one."""
    filled: Counter[str] = Counter()
    needs_places = ruleset.needs_places or any("at" in entry.table for entry in entries)
    sides = list(dict.fromkeys(fold(entry.table.get("side", _SIDE)) for entry in entries))
    taken = {tuple(entry.table["at"]) for entry in entries if "at" in entry.table}
    last_column = int((base.get("map", {}).get("size") or [1e6])[0]) - 1
    for table in (entry.table for entry in entries):
        if "side" not in table:
            table["side"] = _SIDE
            filled[f"fighters with no side, put on {_SIDE}"] += 1
        if needs_places and "at" not in table:
            x = min(_BETWEEN_SIDES * sides.index(fold(table["side"])), max(0, last_column))
            table["at"] = next([x, y] for y in count() if (x, y) not in taken)
            taken.add(tuple(table["at"]))
            filled["fighters with no place, stood in a line for each side"] += 1
    return filled


def section(entries: list[Entry], kind: Kind) -> Any:
    """The `weapons` or `fighters` of a document, from the entries that are sound."""
    sound = [entry for entry in entries if not entry.problems]
    if kind == "fighters":
        return [entry.table for entry in sound]
    return {e.name: {key: value for key, value in e.table.items() if key != "name"} for e in sound}


def mark_refused(entries: list[Entry], kind: Kind, base: Document, source: str) -> bool:
    """Load the sound entries as an encounter, and mark those that it refuses. True if any were."""
    problems = _refusals(merged(base, {kind: section(entries, kind)}), source)
    by_path = {fold(f"{kind}.{entry.name}"): entry for entry in entries if not entry.problems}
    traced = [_trace(problem, by_path) for problem in problems]
    if problems and not any(traced):
        raise InputError(*(f"{source}: {problem}" for problem in problems))
    return bool(problems)


def _refusals(document: Document, source: str) -> list[str]:
    # `build` cuts its list short, and there can be thousands of weapons.
    reader = Reader()
    read_weapons(reader, find_ruleset(document["ruleset"]), document.get("weapons", {}))
    if not reader.problems:
        try:
            build(document, source)
        except InputError as error:
            return [problem.removeprefix(f"{source}: ") for problem in error.problems]
    return reader.problems


def _trace(problem: str, by_path: dict[str, Entry]) -> bool:
    # A name may itself hold dots and colons, so the longest that fits is the one meant.
    for cut in reversed([found.start() for found in re.finditer("[.:]", problem[:300])]):
        if entry := by_path.get(fold(problem[:cut])):
            cause = problem[cut + 1 :].strip()
            cause += next((hint for sign, hint in _HINTS.items() if sign in cause), "")
            entry.problems.append((f"row {entry.row}", cause))
            return True
    return False
