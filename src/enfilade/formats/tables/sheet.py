"""A sheet of cells, whichever kind of file it came from."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from string import ascii_uppercase

_LETTERED = 26 * 27
_HALF_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "【】〔〕、", "[][],"
)


@dataclass(frozen=True)
class Unreadable:
    """A cell whose content cannot be trusted. It is a problem only if its column is used."""

    problem: str


# Numbers come only from workbooks, where they need no guess about the decimal mark.
Cell = str | int | float | Unreadable


@dataclass(frozen=True)
class Row:
    """A row that is not empty, numbered from 1 as a spreadsheet shows it."""

    number: int
    cells: list[Cell]

    def cell(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """A workbook's sheet, which has a name, or a text file as split by one separator."""

    rows: Callable[[], Iterator[Row]]
    name: str = ""
    separator: str = ""
    hidden: bool = False


def cell_name(row: int, column: int) -> str:
    """The address of a cell: C7 for row 7 and column 2."""
    return f"{column_letters(column)}{row}"


def column_letters(column: int) -> str:
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters = ascii_uppercase[letter] + letters
        column -= 1
    return letters


def column_index(position: str) -> int | None:
    """The column that a letter or a number from 1 names: 2 for "C" or "3"."""
    text = position.strip().upper()
    if re.fullmatch("[1-9][0-9]{0,2}", text):
        return int(text) - 1
    return next((index for index in range(_LETTERED) if column_letters(index) == text), None)


def half_width(text: str) -> str:
    """Text with the wide brackets, digits and letters of East Asian keyboards made plain."""
    return text.translate(_HALF_WIDTH)


def tidy(text: str) -> str:
    """Text without the stray spaces that copying and pasting leave."""
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())
