"""A sheet of cells, whichever kind of file it came from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from string import ascii_uppercase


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
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters = ascii_uppercase[letter] + letters
        column -= 1
    return f"{letters}{row}"


def tidy(text: str) -> str:
    """Text without the stray spaces that copying and pasting leave."""
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())
