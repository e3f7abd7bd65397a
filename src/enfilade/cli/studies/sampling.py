"""What the commands that sample fights share: their options, the progress bar and Ctrl-C."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich import progress as bars

from enfilade.analysis.simulation.results import Estimate
from enfilade.analysis.simulation.trial import Engine
from enfilade.analysis.simulation.worker import collect_garbage_seldom
from enfilade.analysis.simulation.worker_pool import Progress
from enfilade.app.studies.simulating import FIGHTS, Interrupted
from enfilade.cli.terminal.output import console, note, percent

Result = TypeVar("Result")
INTERRUPTED = 130

Fights = Annotated[
    int | None,
    typer.Option("--fights", "-n", metavar="N", help=f"How many fights. Default: {FIGHTS:,}."),
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="S", help="The same seed gives the same fights.")
]
Rounds = Annotated[
    int, typer.Option("--rounds", metavar="R", help="A fight is a draw after this many rounds.")
]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="W", help="Processes. Default: one for each core."),
]
EngineName = Annotated[
    Engine,
    typer.Option("--engine", help="auto learns tables from the rules; plain runs them every time."),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play the fights on this Dask cluster."),
]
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


def watched(run: Callable[[Progress], Result]) -> tuple[Result, bool]:
    """The result of a long run, and whether Ctrl-C cut it short."""
    collect_garbage_seldom()
    try:
        with _progress_bar() as progress:
            return run(progress), False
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
