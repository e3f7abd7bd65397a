"""Writing to the terminal. Nothing is read as markup, and control codes are only shown."""

import json
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from enfilade.core.names import printable
from enfilade.play.log import plain

_WIDTH_IN_A_PIPE = 120
_EIGHTHS = " ▏▎▍▌▋▊▉"


def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else _WIDTH_IN_A_PIPE
    return Console(stderr=stderr, width=width, markup=False, highlight=False, emoji=False)


def text(words: object, style: str = "") -> Text:
    """Any value as text that is safe to print, on one line."""
    return Text(printable(str(words)).replace("\n", "\\n"), style=style)


def say(words: object = "", style: str = "") -> None:
    line = words if isinstance(words, Text) else text(words, style)
    console().print(line, soft_wrap=not sys.stdout.isatty())


def show(renderable: RenderableType) -> None:
    console().print(renderable)


def note(words: object) -> None:
    """A remark on standard error, where it cannot spoil `--json`."""
    console(stderr=True).print(Text(printable(str(words))), soft_wrap=True)


def print_json(value: object) -> None:
    print(json.dumps(plain(value), indent=2))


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


def percent(chance: Fraction | float) -> str:
    """A chance to one decimal. Only what is impossible or certain reads as 0% or 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{float(chance):.1%}"


def bar(share: Fraction | float, width: int = 24) -> Text:
    full, rest = divmod(round(float(share) * width * 8), 8)
    return Text("█" * full + _EIGHTHS[rest].strip(), style="cyan")
