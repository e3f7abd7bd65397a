"""`enfilade solve`."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from enfilade.analysis.solver.budget import Progress
from enfilade.app import solving
from enfilade.app.opening import open_subject
from enfilade.app.solving import Solution
from enfilade.cli.options import FileOrGame, Force, Json, Settings, command_app
from enfilade.cli.terminal.output import (
    bar,
    console,
    note,
    percent,
    print_json,
    say,
    show,
    table,
    text,
)
from enfilade.core.actions import quoted
from enfilade.core.events import counted
from enfilade.formats.writing import write_new
from enfilade.reports import plots

app = command_app()
_MOST_CHOICES = 12
_LONGEST_FRACTION = 24
_SMALLEST_SHOWN = 1e-6
_SECONDS_BETWEEN_NOTES = 10


@app.command()
def solve(
    file: FileOrGame,
    by: Annotated[str, typer.Option(metavar="NAME", help="The fighter who chooses.")],
    goal: Annotated[
        str,
        typer.Option(
            "--goal", metavar="GOAL", help='"hit NAME", "down NAME", survive, win or advantage.'
        ),
    ],
    within: Annotated[
        int,
        typer.Option(
            metavar="N", help=f"The fighter's next N actions: 1 to {solving.MOST_WITHIN}."
        ),
    ],
    against: Annotated[
        str,
        typer.Option(
            metavar="idle|plan|best",
            help="No one else acts; the others follow their plans; or enemies play their best.",
        ),
    ] = "idle",
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="VERB,...", help="Limit the verbs of all who choose freely."),
    ] = None,
    moves: Annotated[
        bool | None,
        typer.Option(help="Whether they may move to a few useful places. Default: on a map."),
    ] = None,
    budget: Annotated[
        int, typer.Option(metavar="STATES", help="Past this many states, answer with bounds.")
    ] = solving.BUDGET,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw value against horizon: a .png, .svg or .pdf."),
    ] = None,
    force: Force = False,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Find the best play for a goal, and its exact chance.

    Ctrl-C gives the deepest horizon finished.

    \b
      enfilade solve crossroads --by Ada --goal "down Bo" --within 3
      enfilade solve crossroads --by Ada --goal "hit Bo" --within 2 --against plan
    """
    image_format = plots.plot_format(plot, force) if plot else ""
    subject = open_subject(file, settings)
    verbs = None if only is None else ",".join(only)
    with _watching(within, budget) as progress:
        solution = solving.solve(
            subject,
            by,
            goal,
            within,
            against=against,
            only=verbs,
            moves=moves,
            budget=budget,
            progress=progress,
        )
    if plot:
        write_new(plot, plots.render(_chart(solution), image_format), force=force)
    print_json(solution) if as_json else show_solution(solution)
    if plot and not as_json:
        say(f"Wrote {plot}")


def _chart(solution: Solution) -> plots.Chart:
    return plots.lines(
        f"{solution.by}: {solution.goal}, against {solution.against}",
        "Actions allowed",
        "Advantage" if solution.goal == "advantage" else "Chance",
        [step.within for step in solution.horizons],
        {"best play": plots.Series([float(step.value) for step in solution.horizons])},
    )


@contextmanager
def _watching(within: int, budget: int) -> Iterator[Progress]:
    """Show progress on standard error. The first Ctrl-C asks the search to stop."""
    interrupted, screen = threading.Event(), console(stderr=True)
    last_note = time.monotonic()

    def interrupt(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        status = stack.enter_context(screen.status("Solving")) if screen.is_terminal else None

        def report(horizon: int, states: int) -> bool:
            nonlocal last_note
            words = f"Horizon {horizon} of {within}: {states:,} of {budget:,} states"
            if status is not None:
                status.update(text(words))
            elif time.monotonic() - last_note > _SECONDS_BETWEEN_NOTES:
                note(words)
                last_note = time.monotonic()
            return interrupted.is_set()

        yield report


def show_solution(solution: Solution) -> None:
    _show_value(solution)
    if solution.reason:
        say(solution.reason)
    elif solution.choices:
        _show_choices(solution)
    if len(solution.plan) > 1 or (solution.plan and solution.horizon > 1):
        _show_plan(solution)
    say()
    for assumption in solution.assumptions:
        say(assumption, "dim")


def _show_value(solution: Solution) -> None:
    def question(within: int) -> str:
        return f"{solution.by}, {solution.goal} within {counted(within, 'action')}"

    if solution.method == "sampled":
        interval = f"{percent(solution.lower)} to {percent(solution.upper)}"
        say(
            f"{solution.by}, advantage: about {percent(solution.value)} (sampled: {interval})",
            "bold",
        )
        return
    if solution.method == "truncated":
        bounds = f"between {_chance(solution.lower)} and {_chance(solution.upper)}"
        say(f"{question(solution.within)}: {bounds} (truncated)", "bold")
        say(
            f"Stopped after {solution.states:,} states. To finish, lower --within, name fewer "
            "verbs with --only, or raise --budget. The deepest horizon finished:"
        )
        say()
    fraction = str(solution.value)
    exactly = 1 < len(fraction) <= _LONGEST_FRACTION and solution.goal != "advantage"
    value = _chance(solution.value) + f" ({fraction})" * exactly
    say(f"{question(solution.horizon)}: {value}", "bold")


def _show_choices(solution: Solution) -> None:
    say()
    if solution.situation:
        say(f"The likeliest first turn: {solution.situation}")
    if solution.choices[1:] and solution.choices[0].value == solution.choices[-1].value:
        say(f"All {len(solution.choices)} first actions are worth the same.")
        return
    top, shown = solution.choices[0].value, solution.choices[:_MOST_CHOICES]
    rows = (
        (
            _without_actor(solution, choice.action),
            percent(choice.value) if solution.method == "sampled" else _chance(choice.value),
            bar(choice.value / (top or 1)),
            "best" * (choice.value == top),
        )
        for choice in shown
    )
    show(table(["First action", ">Value", "", ""], rows))
    if rest := solution.choices[_MOST_CHOICES:]:
        say(f"and {len(rest)} more, none over {_chance(rest[0].value)}; --json lists all", "dim")


def _show_plan(solution: Solution) -> None:
    say()
    only = len(solution.plan) == 1
    rows = (
        (
            " and ".join(line.when) or ("always" if only else "otherwise"),
            _without_actor(solution, line.action),
        )
        for line in solution.plan
    )
    show(table(["Plan" if only else "Plan (the first line that fits)", "Action"], rows))
    if solution.plan_covers < 1:
        say(f"This is best play in {percent(solution.plan_covers)} of the decisions that matter.")


def _chance(value: Fraction) -> str:
    """With more digits than elsewhere, because the best actions are often close."""
    if value in (0, 1):
        return percent(value)
    if value < _SMALLEST_SHOWN:
        return f"<{_SMALLEST_SHOWN:.4%}"
    if value < 0.01:
        return f"{float(value):.4%}"
    return ">99.99%" if value > 0.9999 else f"{float(value):.2%}"


def _without_actor(solution: Solution, action: str) -> str:
    return action.removeprefix(f"{quoted(solution.by)}: ")
