"""What the commands that sample fights share: their options, the progress bar and Ctrl-C."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from rich import progress as bars

from enfilade.analysis.simulation.results import Estimate
from enfilade.analysis.simulation.trial import Engine
from enfilade.analysis.simulation.worker import collect_garbage_seldom
from enfilade.analysis.simulation.worker_pool import Progress
from enfilade.app.keywords import keywords_of
from enfilade.app.studies.study import FIGHTS, ROUNDS, Interrupted
from enfilade.cli.options import POLICY_NAMES, read_policies
from enfilade.cli.terminal.output import console, note, percent

Result = TypeVar("Result")
INTERRUPTED = 130

Report = Annotated[
    Path | None,
    typer.Option("--report", metavar="OUT.html", help="Write one page of findings and plots."),
]
OddsOf = Annotated[
    list[str] | None,
    typer.Option(
        "--odds", metavar="ACTION", help="The exact odds of this action. Repeat it for a row."
    ),
]


def _options(
    fights: Annotated[
        int | None,
        typer.Option("--fights", "-n", metavar="N", help=f"How many fights. Default: {FIGHTS:,}."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed gives the same fights.")
    ] = None,
    rounds: Annotated[
        int, typer.Option(metavar="R", help="A fight is a draw after this many rounds.")
    ] = ROUNDS,
    policy: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE=NAME", help=f"Have a side played by {POLICY_NAMES}."),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="W", help="Processes. Default: one for each core.")
    ] = None,
    engine: Annotated[
        Engine, typer.Option(help="auto learns tables from the rules; plain runs them every time.")
    ] = "auto",
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play the fights on this Dask cluster.")
    ] = None,
) -> None:
    """The options that `with_options` gives a command, as its `**options`."""


with_options = keywords_of(_options)


def keywords(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, as the library takes them."""
    given = {name: value for name, value in options.items() if value is not None}
    given["policies"] = read_policies(given.pop("policy", ()))
    return given


def watched(
    study: Callable[..., Result], options: dict[str, Any], *given: Any, **named: Any
) -> tuple[Result, bool]:
    """The result of a long run, and whether Ctrl-C cut it short."""
    collect_garbage_seldom()
    try:
        # What a user's agent prints must not spoil --json.
        with redirect_stdout(sys.stderr), _progress_bar() as progress:
            return study(*given, **named, **keywords(options), progress=progress), False
    except Interrupted as interruption:
        note("Interrupted: this is what was done.")
        return interruption.partial, True


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    screen = console(stderr=True)
    columns = (
        bars.BarColumn(),
        bars.TextColumn("{task.completed:,} {task.description}", markup=False),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(
        *columns, console=screen, transient=True, disable=not screen.is_terminal
    ) as bar:
        task = bar.add_task("", total=None)

        def show(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total, description=f"of {total:,}")

        yield show


def interval(estimate: Estimate) -> str:
    return f"{percent(estimate.low)} to {percent(estimate.high)}"
