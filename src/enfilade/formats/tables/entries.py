"""Turning the rows under a header into weapons' or fighters' tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, get_origin

from enfilade.core.errors import InputError
from enfilade.core.reading.names import fold, quote
from enfilade.core.reading.schema import Reader
from enfilade.formats.tables.columns import Column
from enfilade.formats.tables.header import Header
from enfilade.formats.tables.numbers import Mark, evident_marks
from enfilade.formats.tables.sheet import Cell, Row, Unreadable, cell_name
from enfilade.formats.tables.values import CellReader, alternatives, is_blank, number_part

_TOTALS = frozenset(("total", "totals", "grand-total", "subtotal", "sum", "average"))
_RULE = re.compile(r"[-:=_ ]*")
_MOST_ROWS_LEFT_OUT = 10_000
_UNHEADED = "only the cells under no heading; --column C=OURS takes a column by its position"


@dataclass
class Entry:
    """One weapon or fighter. Each problem is a place in the table and a cause."""

    row: int
    table: dict[str, Any] = field(default_factory=dict)
    problems: list[tuple[str, str]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.table.get("name", ""))


def body_rows(header: Header, most: int, source: str) -> tuple[list[Row], dict[str, list[int]]]:
    """The rows that hold an entry, with only their known columns; and the others, by reason."""
    rows: list[Row] = []
    skipped: dict[str, list[int]] = {}
    headings = header.headings
    last_known, width = max(header.columns), len(header.row.cells)
    for row in header.sheet.rows():
        if row.number <= header.row.number and not header.is_entry:
            continue
        if reason := _why_not_an_entry(row, header):
            skipped.setdefault(reason, []).append(row.number)
        else:
            cells = [row.cell(i) if i in header.columns else "" for i in range(last_known + 1)]
            if header.sheet.separator and any(row.cells[width:]):
                cells[header.name_at or 0] = Unreadable(
                    "the row has more cells than there are headings; "
                    f"put quotes round any value that holds {quote(header.sheet.separator)}"
                )
            elif any(cell != "" and i not in headings for i, cell in enumerate(row.cells)):
                skipped.setdefault(_UNHEADED, []).append(row.number)
            rows.append(Row(row.number, cells))
        if len(rows) > most or sum(map(len, skipped.values())) > most + _MOST_ROWS_LEFT_OUT:
            raise InputError(f"{source}: more rows than the limit of {most:,}")
    return rows, skipped


def _why_not_an_entry(row: Row, header: Header) -> str | None:
    name_at = header.name_at or 0
    name = row.cell(name_at)
    if is_blank(name) or _RULE.fullmatch(str(name)):
        return "no name"
    alike = (fold(str(row.cell(i))) == fold(str(header.row.cell(i))) for i in header.columns)
    if not header.is_entry and all(alike):
        return "the headings again"
    if fold(str(name)).rstrip(":") in _TOTALS:
        return "a total"
    others = (cell for i, cell in enumerate(row.cells) if i != name_at)
    if len(header.columns) > 1 and all(cell == "" for cell in others):
        return "a heading or a note, with nothing beside it"
    return None


def decimal_mark(header: Header, rows: list[Row]) -> Mark | None:
    """The mark that the table's own numbers show, if they show just one."""
    numbers = list(_written_numbers(header, rows))
    marks = evident_marks(numbers)
    if len(marks) == 1:
        return marks.pop()
    # Semicolons are the sign of a country where a point may group thousands.
    plain = not marks and header.sheet.separator != ";" and not any("," in n for n in numbers)
    return "." if plain else None


def _written_numbers(header: Header, rows: list[Row]) -> Iterator[str]:
    for i, column in header.columns.items():
        kinds = alternatives(column.annotation)
        is_list = any(get_origin(kind) is tuple for kind in kinds)
        for cell in (row.cell(i) for row in rows if kinds != [str]):
            if isinstance(cell, str):
                parts = re.split("[/;|]", cell)
                # Alone in a list's cell, a comma may part two numbers.
                if len(parts) > 1 or not is_list:
                    yield from (number_part(part.strip()) for part in parts)


def read_entry(row: Row, header: Header, mark: Mark | None, defaults: dict[Column, Any]) -> Entry:
    entry = Entry(row.number)
    values: dict[Column, Any] = {}
    for i, column in header.columns.items():
        if not is_blank(cell := row.cell(i)):
            try:
                values[column] = read_cell(cell, column, mark)
            except ValueError as error:
                place = f"cell {cell_name(row.number, i)} ({header.headings[i]})"
                entry.problems.append((place, str(error)))
    # A row's own value is put in last, over any default.
    for column, value in (defaults | values).items():
        _put(entry.table, column, value)
    for column in defaults | values:
        pair = _holder(entry.table, column)[column.path[-1]]
        if column.part is not None and None in pair and not entry.problems:
            entry.problems.append((f"row {row.number}", f"only part of {column.path[-1]} is given"))
    return entry


def read_cell(cell: Cell, column: Column, mark: Mark | None) -> Any:
    """Raises ValueError with what was found and what would do."""
    try:
        value = CellReader(mark, column.unit).read(cell, column.annotation)
    except ValueError as error:
        found = "" if isinstance(cell, Unreadable) else f"found {quote(str(cell))}; "
        raise ValueError(f"{found}{error}") from None
    reader = Reader()
    reader.read(value, column.annotation, "")
    if reader.problems:
        raise ValueError(reader.problems[0])
    return value


def _holder(table: dict[str, Any], column: Column) -> dict[str, Any]:
    for key in column.path[:-1]:
        table = table.setdefault(key, {})
    return table


def _put(table: dict[str, Any], column: Column, value: Any) -> None:
    holder, key = _holder(table, column), column.path[-1]
    if column.part is None:
        holder[key] = value
    else:
        so_far = holder.get(key)
        holder[key] = list(so_far) if isinstance(so_far, list) else [None] * column.parts
        holder[key][column.part] = value
