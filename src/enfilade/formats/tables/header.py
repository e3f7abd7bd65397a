"""Finding the sheet, the separator and the row that hold a table's headings."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from enfilade.core.errors import InputError
from enfilade.core.reading.names import match, quote, suggest
from enfilade.formats.tables.columns import Column, Columns, spellings_of
from enfilade.formats.tables.sheet import Cell, Row, Sheet, cell_name, column_index, column_letters

_ROWS_SEARCHED = 50
_NUMBER = re.compile(r"[-+−]?\d[\d\s.,/–-]{0,40}(d\d*|m|ft|yd)?", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    """A row of headings, and the column that each known one stands for, by position."""

    sheet: Sheet
    row: Row
    columns: dict[int, Column]
    is_entry: bool = False
    """True if the table has no headings, so that no row may be skipped for being one."""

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
    """The row with the most known headings, or else the columns that are named by position."""
    candidates = _candidates(sheets, columns, source)
    best = max(candidates, key=lambda header: _merit(header, kind))
    spelt = {spelling for heading in best.headings.values() for spelling in spellings_of(heading)}
    unmatched = [theirs for theirs in columns.renamed if not spellings_of(theirs) & spelt]
    positions = {theirs: column_index(theirs) for theirs in columns.renamed}
    known = any(map(columns.knows, best.headings.values()))
    numeric = not known and any(map(_is_number, best.row.cells))
    by_position = bool(positions) and None not in positions.values()
    if by_position and (numeric or (unmatched and not _is_headings(best, columns))):
        best, unmatched = _lettered(candidates, kind), list(positions)
    elif numeric:
        best = replace(best, is_entry=True)
    for theirs in unmatched:
        at = positions[theirs]
        if at is None or at >= max(len(one.row.cells) for one in candidates):
            hint = suggest(theirs, best.headings.values())
            raise InputError(f"{source}: --column: no column is headed {quote(theirs)}; {hint}")
        ours = columns.renamed[theirs]
        best = _with_column(best, at, columns.named(ours, "--column") if ours.strip() else None)
    if best.name_at is None:
        found = ", ".join(map(quote, islice(best.headings.values(), 12)))
        has = f"row {best.row.number} has {found}" if best.row.number else "none is named so"
        raise InputError(
            f'{source}: no column is headed "name"; {has}. If those are headings, say which is '
            "the name with --column THEIRS=name. If the table has no headings, name its columns "
            "by position, as in --column A=name --column B=OURS"
        )
    return _without_rivals(best, columns, source)


def _is_headings(header: Header, columns: Columns) -> bool:
    """One word that happens to be a key, or some that are only like keys, may be an entry's."""
    known = list(filter(columns.knows, header.headings.values()))
    keys = [heading for heading in known if spellings_of(heading) & set(columns.names)]
    return bool(match("name", keys) or (keys and known[1:]))


def _is_number(cell: Cell) -> bool:
    return isinstance(cell, int | float) or bool(_NUMBER.fullmatch(str(cell)))


def _lettered(candidates: list[Header], kind: str) -> Header:
    """A row of letters above a table that has no headings, split as its rows best bear out."""
    widths: dict[Sheet, list[int]] = {}
    for header in candidates:
        widths.setdefault(header.sheet, []).append(len(header.row.cells))

    def merit(sheet: Sheet) -> tuple[bool, bool, int, int]:
        width, rows = Counter(sorted(widths[sheet], reverse=True)).most_common(1)[0]
        return bool(match(sheet.name, [kind])), width > 1 and sheet.separator != " ", rows, width

    sheet = max(widths, key=merit)
    letters: list[Cell] = list(map(column_letters, range(max(widths[sheet]))))
    return Header(sheet, Row(0, letters), {}, is_entry=True)


def _with_column(header: Header, at: int, column: Column | None) -> Header:
    """The user's word on a position beats any heading."""
    cells = [header.row.cell(i) for i in range(max(at + 1, len(header.row.cells)))]
    cells[at] = header.headings.get(at) or column_letters(at)
    kept = {
        i: other
        for i, other in header.columns.items()
        if i != at and not (column and _overlap(column, other) and not header.is_entry)
    }
    placed = {at: column} if column else {}
    return replace(header, row=Row(header.row.number, cells), columns=kept | placed)


def _candidates(sheets: list[Sheet], columns: Columns, source: str) -> list[Header]:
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
    if not candidates:
        raise failure or InputError(f"{source}: the table is empty")
    return candidates


def _merit(header: Header, kind: str) -> tuple[bool, bool, int, int]:
    named = header.name_at is not None
    known = len({column.name for column in header.columns.values()})
    # Any sentence splits at its spaces, so that is the separator of last resort.
    width = 0 if header.sheet.separator == " " else len(header.headings)
    return named, named and bool(match(header.sheet.name, [kind])), known, width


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
                f"{cell_name(header.row.number or 1, j)} ({quote(headings[j])})" for j in (rival, i)
            )
            raise InputError(
                f"{source}: cells {first} and {second} both head the column "
                f"{'.'.join(column.path)}; rename one"
            )
    return replace(header, columns=dict(sorted(kept.items())))


def _overlap(one: Column, other: Column) -> bool:
    return one.path == other.path and (one.part == other.part or None in (one.part, other.part))
