"""Writing to the terminal. Nothing is read as markup, and control codes are only shown."""

import sys
from fractions import Fraction

from rich.console import Console, RenderableType
from rich.text import Text

from enfilade.core.reading.names import printable
from enfilade.reports.terminal.safe_text import say_on
from enfilade.reports.terminal.safe_text import table as table
from enfilade.reports.terminal.safe_text import text as text

_WIDTH_IN_A_PIPE = 120
_EIGHTHS = " ▏▎▍▌▋▊▉"


def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else _WIDTH_IN_A_PIPE
    return Console(stderr=stderr, width=width, markup=False, highlight=False, emoji=False)


def say(words: object = "", style: str = "") -> None:
    say_on(console(), words, style)


def show(renderable: RenderableType) -> None:
    console().print(renderable)


def note(words: object) -> None:
    """A remark on standard error, where it cannot spoil `--json`."""
    console(stderr=True).print(Text(printable(str(words))), soft_wrap=True)


def print_json(value: object) -> None:
    from enfilade.app.rendering import to_json

    print(to_json(value))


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
