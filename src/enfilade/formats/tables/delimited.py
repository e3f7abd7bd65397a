"""CSV, TSV and their kin."""

import csv
import re
from collections.abc import Iterator
from functools import partial

from enfilade.core.errors import InputError
from enfilade.formats.reading import decode
from enfilade.formats.tables.sheet import Cell, Row, Sheet, tidy

_SEPARATORS = ",;\t|: "
_LONGEST_ROW = 1_000_000
_MOST_COLUMNS = 16_384
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_LINE = re.compile(r"\n+|[^\n]+\n?")
_KEPT_AS_TEXT = re.compile(r'="(.*)"|\'([=+\-@].*)')


def read_delimited(data: bytes, source: str) -> list[Sheet]:
    """One reading for each possible separator. The header will tell which is right."""
    text = decode(data, source)
    hint = _EXCEL_HINT.match(text)
    start = hint.end() if hint else 0
    separators = hint[1] if hint and hint[1] != '"' else _SEPARATORS
    return [Sheet(partial(_rows, text, start, each, source), separator=each) for each in separators]


def _rows(text: str, start: int, separator: str, source: str) -> Iterator[Row]:
    number = 1
    row_length = 0
    ran_out = False

    def lines() -> Iterator[str]:
        nonlocal number, row_length, ran_out
        for found in _LINE.finditer(text, start):
            length = found.end() - found.start()
            if not row_length and text[found.start()] == "\n":
                number += length
                continue
            row_length += length
            if row_length > _LONGEST_ROW:
                raise csv.Error
            yield found[0]
        ran_out = True

    try:
        for fields in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            # Only an open quote makes the reader look past the last line before it gives a row.
            if ran_out:
                raise InputError(f'{source}, row {number}: a quote (") is opened and never closed')
            if len(fields) > _MOST_COLUMNS:
                raise csv.Error
            if any(fields) and any(cells := [_cell(field) for field in fields]):
                yield Row(number, cells)
            number += 1
            row_length = 0
    except csv.Error:
        raise InputError(
            f'{source}, row {number}: the row is too long; is a quote (") left open?'
        ) from None


def _cell(field: str) -> Cell:
    text = tidy(field)
    guarded = _KEPT_AS_TEXT.fullmatch(text)
    return (guarded[1] or guarded[2] or "") if guarded else text
