"""Text and tables in which nothing is read as markup, and control codes are only shown."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from enfilade.core.reading.names import printable


def text(words: object, style: str = "") -> Text:
    """Any value as text that is safe to print, on one line."""
    return Text(printable(str(words)).replace("\n", "\\n"), style=style)


def say_on(console: Console, words: object = "", style: str = "") -> None:
    """Print a line, which is wrapped only in a terminal."""
    line = words if isinstance(words, Text) else text(words, style)
    console.print(line, soft_wrap=not console.file.isatty())


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """A plain table. A heading that begins with ">" aligns its column to the right."""
    grid = Table(
        box=None,
        pad_edge=False,
        header_style="bold",
        show_header=any(h.strip(">") for h in headings),
    )
    for heading in headings:
        right = heading.startswith(">")
        grid.add_column(
            text(heading.lstrip(">")), justify="right" if right else "left", overflow="fold"
        )
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in row))
    return grid
