"""Turning a table of weapons or fighters into an encounter document."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import fold, quote
from enfilade.core.ruleset import Ruleset
from enfilade.formats.encounter.settings import Document, merged
from enfilade.formats.encounter.sides import near_misses
from enfilade.formats.summary import Summary, counted, sides_phrase, tally
from enfilade.formats.tables import checking
from enfilade.formats.tables.columns import Column, Columns, Kind
from enfilade.formats.tables.delimited import read_delimited
from enfilade.formats.tables.entries import Entry, body_rows, decimal_mark, read_cell, read_entry
from enfilade.formats.tables.header import Header, choose_sheets, find_header
from enfilade.formats.tables.numbers import Mark
from enfilade.formats.tables.workbook import is_workbook, read_workbook

MOST_WEAPONS = 10_000
_MOST_PROBLEMS = 50
_MOST_LISTED = 8


@dataclass(frozen=True)
class Reading:
    """What the user has said about a table."""

    kind: Kind
    ruleset: Ruleset
    columns: Mapping[str, str] = field(default_factory=dict)
    defaults: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    mark: Mark | None = None
    skip_bad: bool = False
    base: Document = field(default_factory=dict)
    """The document that the result will include, and whose gear it may name."""
    unit: str = ""
    """Of the lengths that name none."""


def convert_table(data: bytes, source: str, reading: Reading) -> tuple[Any, Summary]:
    """The `weapons` or `fighters` of an encounter from the content of a CSV, TSV or XLSX file."""
    kind, columns = reading.kind, Columns(reading.ruleset, reading.kind, reading.columns)
    defaults = _defaults(reading, columns)
    sheets = read_workbook(data, source) if is_workbook(data) else read_delimited(data, source)
    header = find_header(choose_sheets(sheets, reading.sheet, source), columns, kind, source)
    measured = {i: column.in_unit(reading.unit) for i, column in header.columns.items()}
    header = replace(header, columns=measured)
    if header.sheet.name:
        source = f"{source}, sheet {quote(header.sheet.name)}"
    most = limits.FIGHTERS if kind == "fighters" else MOST_WEAPONS
    rows, skipped = body_rows(header, most, source)
    mark = reading.mark or decimal_mark(header, rows)
    entries = [read_entry(row, header, mark, defaults) for row in rows]
    if not entries:
        where = "" if header.is_entry else f" under the headings in row {header.row.number}"
        why = "".join(f"; {_rows(numbers)}: {reason}" for reason, numbers in skipped.items())
        raise InputError(f"{source}: there are no {kind}{where}{why}")

    checking.mark_twins(entries)
    base = merged(reading.base, {"ruleset": reading.ruleset.name})
    sound = [entry for entry in entries if not entry.problems]
    filled = checking.fill_in_fighters(sound, reading.ruleset, base) if kind == "fighters" else None
    # Leaving one entry out can break another that refers to it.
    while checking.mark_refused(entries, kind, base, source) and reading.skip_bad:
        pass
    for entry in entries:
        entry.table = columns.in_order(entry.table)
    section, problems = checking.section(entries, kind), _problems(entries)
    if problems and not (reading.skip_bad and section):
        advice = ["--skip-bad imports the other rows"] if section else []
        raise InputError(*(f"{source}, {problem}" for problem in problems), *advice)

    other_sheets = [quote(sheet.name) for sheet in sheets if sheet.name != header.sheet.name]
    used = (f"{header.headings[i]} as {column.name}" for i, column in header.columns.items())
    taken = [counted(len(section), kind.removesuffix("s")), f"columns: {', '.join(used)}"]
    approximated = [*tally(filled or Counter()), *_bare_lengths(header, entries)]
    replaced = []
    if kind == "fighters":
        spelt: dict[str, str] = {}
        sides = Counter(spelt.setdefault(fold(one["side"]), one["side"]) for one in section)
        taken.append(sides_phrase(sides))
        approximated += near_misses(list(sides))
        if reading.base.get("fighters"):
            replaced = ["the included file's own fighters, which these replace; see `roster`"]
    return section, Summary(
        format="workbook" if header.sheet.name else "table",
        taken=taken,
        approximated=approximated,
        left_out=[
            *_unused_columns(header, columns),
            *([f"sheets {_some(other_sheets)}; --sheet takes one"] if other_sheets else []),
            *(f"{_rows(numbers)}: {reason}" for reason, numbers in skipped.items()),
            *replaced,
            *problems,
        ],
    )


def _defaults(reading: Reading, columns: Columns) -> dict[Column, Any]:
    defaults = {}
    for key, text in reading.defaults.items():
        column = columns.named(key, "--default").in_unit(reading.unit)
        try:
            defaults[column] = read_cell(text.strip(), column, reading.mark or ".")
        except ValueError as error:
            raise InputError(f"--default {key}: {error}") from None
    return defaults


def _bare_lengths(header: Header, entries: list[Entry]) -> list[str]:
    """A remark on the columns in which some length has no unit."""

    def is_bare(entry: Entry, column: Column) -> bool:
        value: Any = entry.table
        for key in column.path:
            value = value.get(key, {})
        parts = value if isinstance(value, list) else [value]
        own = parts if column.part is None else parts[column.part : column.part + 1]
        return any(part and isinstance(part, int | float) for part in own)

    bare = [
        quote(header.headings[i])
        for i, column in header.columns.items()
        if column.holds_lengths and any(is_bare(entry, column) for entry in entries)
    ]
    advice = "--unit ft or --unit yd names another"
    return [f"lengths with no unit under {_some(bare)}, taken as metres; {advice}"] * bool(bare)


def _unused_columns(header: Header, columns: Columns) -> list[str]:
    unused = [heading for i, heading in header.headings.items() if i not in header.columns]
    if not unused:
        return []
    return [
        f"columns {_some(list(map(quote, unused)), 40)}; "
        f"--column THEIRS=OURS takes one as any of: {', '.join(columns.names)}"
    ]


def _problems(entries: list[Entry]) -> list[str]:
    """Every problem, in the order of the rows. One that whole rows share is given once."""
    places: dict[tuple[str, str], list[int]] = {}
    for entry in entries:
        for place, cause in dict.fromkeys(entry.problems):
            places.setdefault(("" if place.startswith("row") else place, cause), []).append(
                entry.row
            )
    problems = [f"{place or _rows(rows)}: {cause}" for (place, cause), rows in places.items()]
    if len(problems) > _MOST_PROBLEMS:
        problems[_MOST_PROBLEMS:] = [f"and {len(problems) - _MOST_PROBLEMS:,} more problems"]
    return problems


def _rows(numbers: list[int]) -> str:
    return f"row{'s' * (len(numbers) > 1)} {_some(list(map(str, numbers)))}"


def _some(items: list[str], most: int = _MOST_LISTED) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
