"""Excel workbooks (.xlsx)."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import quote
from enfilade.formats.tables.sheet import Cell, Row, Sheet, Unreadable, tidy

_LAST_ROW = 1_048_576
# openpyxl makes an object of every XML element, at some fifty times its size in the file.
_MOST_XML_BYTES = 15_000_000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".emf", ".wmf", ".bmp", ".tiff", ".bin")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_UNIT_IN_FORMAT = re.compile(r'[0#](?:\\? )*(?:"\s*([A-Za-z]+\.?)\s*"|((?:\\[A-Za-z])+))$')


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes, source: str) -> list[Sheet]:
    """The workbook's sheets. A formula gives the value that was saved with it; none is run."""
    import openpyxl

    with _reported(source):
        archive = zipfile.ZipFile(io.BytesIO(data))
        _check_archive(archive, source)
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only_values)
            for only_values in (True, False)
        )
        return [
            Sheet(
                partial(_rows, sheet, twin, archive, source),
                name=sheet.title,
                hidden=sheet.sheet_state != "visible",
            )
            for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True)
        ]


def _check_archive(archive: zipfile.ZipFile, source: str) -> None:
    parts = archive.infolist()
    if "[Content_Types].xml" not in archive.namelist():
        raise InputError(f"{source}: this is not an Excel workbook; save it as .xlsx or .csv")
    xml_bytes = sum(p.file_size for p in parts if not p.filename.lower().endswith(_PICTURES))
    if sum(part.file_size for part in parts) > limits.IMPORT_BYTES:
        raise InputError(
            f"{source}: unpacks to more than the limit of {limits.IMPORT_BYTES / 1e6:g} MB"
        )
    if xml_bytes > _MOST_XML_BYTES:
        raise InputError(
            f"{source}: its cells unpack to more than the limit of {_MOST_XML_BYTES / 1e6:g} MB; "
            "save the one sheet as .csv"
        )


def _rows(sheet: Any, twin: Any, archive: zipfile.ZipFile, source: str) -> Iterator[Row]:
    with _reported(source):
        merged = _merged_downwards(archive.read(sheet._worksheet_path))
        # The size that a sheet claims is often wrong.
        sheet.reset_dimensions()
        twin.reset_dimensions()
        pairs = zip(sheet.iter_rows(), twin.iter_rows(values_only=True), strict=True)
    carried: dict[int, tuple[Cell, int]] = {}
    for number in range(1, _LAST_ROW + 1):
        with _reported(source):
            pair = next(pairs, None)
            if pair is None:
                return
            cells = [_cell(cell, written) for cell, written in zip(*pair, strict=True)]
        if any(cell != "" for cell in cells):
            _fill_merged(cells, number, merged.get(number, []), carried)
            yield Row(number, cells)


def _merged_downwards(xml: bytes) -> dict[int, list[tuple[int, int]]]:
    """The column and last row of each merged range, by its first row."""
    from openpyxl.utils import column_index_from_string

    merged: dict[int, list[tuple[int, int]]] = {}
    for letters, first, last in _MERGED.findall(xml):
        column = column_index_from_string(letters.decode()) - 1
        merged.setdefault(int(first), []).append((column, int(last)))
    return merged


def _fill_merged(
    cells: list[Cell],
    number: int,
    starting: list[tuple[int, int]],
    carried: dict[int, tuple[Cell, int]],
) -> None:
    """A cell merged over several rows speaks for each of them."""
    carried.update(
        {column: (cells[column], last) for column, last in starting if column < len(cells)}
    )
    for column, (value, last) in carried.items():
        if number <= last:
            cells.extend([""] * (column + 1 - len(cells)))
            cells[column] = value


def _cell(cell: Any, written: object) -> Cell:
    value = cell.value
    if value is None:
        # A formula whose result is empty text is saved with the type "str".
        if written is None or cell.data_type == "str":
            return ""
        return Unreadable("a formula with no saved result; open the workbook and save it again")
    if cell.data_type == "e":
        return Unreadable(f"the spreadsheet shows the error {quote(str(value))}")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable(
            f"the spreadsheet has made a date or time of this ({value}); "
            "format the cell as text and type it again"
        )
    if isinstance(value, bool) or not isinstance(value, int | float):
        return tidy(str(value))
    # Excel shows 15 digits, which hides the noise of binary arithmetic.
    number = value if isinstance(value, int) else float(f"{value:.15g}")
    unit = _UNIT_IN_FORMAT.search(cell.number_format or "")
    return f"{number} " + (unit[1] or unit[2].replace("\\", "")) if unit else number


@contextmanager
def _reported(source: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        # On a damaged file openpyxl lets through whatever its zip and XML readers raise.
        raise InputError(
            f"{source}: the workbook is damaged or cut off; save it again as .xlsx or .csv"
        ) from error
