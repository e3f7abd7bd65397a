"""Finding the sheet, the separator and the row that hold a table's headings."""

from dataclasses import dataclass
from itertools import islice

from enfilade.core.errors import InputError
from enfilade.core.names import match, quote, suggest
from enfilade.formats.tables.columns import Column, Columns
from enfilade.formats.tables.sheet import Row, Sheet, cell_name

_ROWS_SEARCHED = 50


@dataclass(frozen=True)
class Header:
    """A row of headings, and the column that each known one stands for, by position."""

    sheet: Sheet
    row: Row
    columns: dict[int, Column]

    @property
    def headings(self) -> dict[int, str]:
        return {i: cell for i, cell in enumerate(self.row.cells) if isinstance(cell, str) and cell}

    @property
    def name_at(self) -> int | None:
        return next((i for i, column in self.columns.items() if column.path == ("name",)), None)


def choose_sheets(sheets: list[Sheet], name: str | None, source: str) -> list[Sheet]:
    """The sheet of that name, or else those that are not hidden."""
    if name is None:
        return [sheet for sheet in sheets if not sheet.hidden]
    by_name = {sheet.name: sheet for sheet in sheets if sheet.name}
    found = match(name, by_name)
    if found is None:
        raise InputError(f"{source}: no sheet {quote(name)}; {suggest(name, by_name)}")
    return [by_name[found]]


def find_header(sheets: list[Sheet], columns: Columns, kind: str, source: str) -> Header:
    """The row with the most known headings, one of which must be the name."""
    candidates: list[Header] = []
    failure = None
    for sheet in sheets:
        try:
            candidates += (
                _header(sheet, row, columns) for row in islice(sheet.rows(), _ROWS_SEARCHED)
            )
        except InputError as error:
            # The wrong separator can make nonsense of a sound file.
            failure = failure or error

    def merit(header: Header) -> tuple[bool, bool, int, int]:
        named = header.name_at is not None
        known = len({column.name for column in header.columns.values()})
        # Any sentence splits at its spaces, so that is the separator of last resort.
        width = 0 if header.sheet.separator == " " else len(header.headings)
        return named, named and bool(match(header.sheet.name, [kind])), known, width

    if not candidates:
        raise failure or InputError(f"{source}: the table is empty")
    best = max(candidates, key=merit)
    if best.name_at is None:
        found = ", ".join(map(quote, islice(best.headings.values(), 12)))
        raise InputError(
            f'{source}: no column is headed "name"; row {best.row.number} has {found}. '
            "Add a row of headings, or say which is the name with --column THEIRS=name"
        )
    return _without_rivals(best, columns, source)


def _header(sheet: Sheet, row: Row, columns: Columns) -> Header:
    headings = Header(sheet, row, {}).headings
    found = {i: columns.find(heading) for i, heading in headings.items()}
    return Header(sheet, row, {i: column for i, column in found.items() if column})


def _without_rivals(header: Header, columns: Columns, source: str) -> Header:
    """Of two headings for one value, the surer is kept. Equals are an error."""
    headings = header.headings
    kept: dict[int, Column] = {}
    for i in sorted(header.columns, key=lambda i: -columns.claim(headings[i])):
        column = header.columns[i]
        rival = next((j for j, other in kept.items() if _overlap(column, other)), None)
        if rival is None:
            kept[i] = column
        elif columns.claim(headings[i]) == columns.claim(headings[rival]):
            first, second = (
                f"{cell_name(header.row.number, j)} ({quote(headings[j])})" for j in (rival, i)
            )
            raise InputError(
                f"{source}: cells {first} and {second} both head the column "
                f"{'.'.join(column.path)}; rename one"
            )
    return Header(header.sheet, header.row, dict(sorted(kept.items())))


def _overlap(one: Column, other: Column) -> bool:
    return one.path == other.path and (one.part == other.part or None in (one.part, other.part))
