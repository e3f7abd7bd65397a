"""`enfilade simulate`."""

import sys
from contextlib import redirect_stdout
from time import monotonic
from typing import Annotated, Any

import typer

from enfilade.analysis.simulation.results import Simulation
from enfilade.app.opening import open_subject
from enfilade.app.queries import Subject, position
from enfilade.app.studies import simulating
from enfilade.app.studies.study import FIGHTS
from enfilade.cli.options import FileOrGame, Force, Json, Settings, command_app
from enfilade.cli.studies import sampling
from enfilade.cli.studies.sampling import interval
from enfilade.cli.terminal.event_text import tell_events
from enfilade.cli.terminal.output import bar, note, percent, print_json, say, show, table, text
from enfilade.core.errors import InputError
from enfilade.core.events import counted
from enfilade.formats.writing import check_writable, write_new
from enfilade.reports.report import causes_of, simulation_report
from enfilade.reports.verdicts import played_by, verdicts

app = command_app()
QUICK_LOOK = 15


@app.command()
@sampling.with_options
def simulate(
    context: typer.Context,
    file: FileOrGame,
    until: Annotated[
        str | None,
        typer.Option(
            metavar="0.5%", help="Play until the wins are this precise; -n is then a cap."
        ),
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(
            metavar="T",
            help=f"Stop after this long. With no -n, --until or --seed: {QUICK_LOOK}.",
        ),
    ] = None,
    replay: Annotated[
        int | None, typer.Option(metavar="K", help="Tell fight number K of the run with --seed.")
    ] = None,
    report: sampling.Report = None,
    settings: Settings = None,
    force: Force = False,
    as_json: Json = False,
    **options: Any,
) -> None:
    """Play many fights, to learn whether this one is fair.

    Fighters follow their plans, or else the default policy, unless --policy says otherwise.
    Ctrl-C reports what is done.

    \b
      enfilade simulate crossroads -n 10000 --seed 1
      enfilade simulate crossroads --until 0.5% --report crossroads.html
      enfilade simulate crossroads --seed 1 --replay 7
    """
    subject = open_subject(file, settings)
    fights, seed = options["fights"], options["seed"]
    if replay is not None:
        if seed is None or report:
            raise InputError("--replay needs the --seed of the run, and writes no --report")
        policies = sampling.keywords(options)["policies"]
        with redirect_stdout(sys.stderr):
            told = simulating.replay(
                subject, replay, seed=seed, rounds=options["rounds"], policies=policies
            )
        _tell(subject, told, as_json)
        return
    if report:
        check_writable(report, force)
    quick_look = all(option is None for option in (fights, until, seed, seconds))
    result, interrupted = sampling.watched(
        simulating.simulate,
        options,
        subject,
        until=None if until is None else simulating.read_share(until, "--until"),
        seconds=_left_of(QUICK_LOOK if quick_look else seconds, began=context.obj),
    )
    print_json(result) if as_json else _show(result)
    if not result.fights:
        note("Give it more --seconds, or ask for a number of fights with -n.")
    elif quick_look and not interrupted and result.fights < FIGHTS:
        note(f"Stopped after {QUICK_LOOK} seconds. For narrower intervals, give -n or --until.")
    if report:
        write_new(report, simulation_report(result), force=force)
        note(f"Wrote {report}")
    if interrupted:
        raise typer.Exit(sampling.INTERRUPTED)


def _left_of(seconds: float | None, began: float) -> float | None:
    """What starting up has left of a time limit, and at least half of it."""
    if seconds is None or not seconds > 0:
        return seconds
    return max(seconds - (monotonic() - began), seconds / 2)


def _tell(subject: Subject, fight: simulating.Replay, as_json: bool) -> None:
    if as_json:
        print_json(fight)
        return
    say(f"{fight.name}: fight {fight.fight:,} of seed {fight.seed}", "bold")
    say(played_by(fight.players), "dim")
    tell_events(position(subject)[0], fight.events)
    if fight.winner is None:
        say(f"A draw after {counted(fight.rounds, 'round')}.")


def _show(result: Simulation) -> None:
    fights = f"{result.fights:,} fight{'s' * (result.fights != 1)}"
    say(f"{result.name}: {fights}, seed {result.seed}, {result.engine} engine", "bold")
    say()
    if result.fights:
        _show_tables(result)
    for sentence in verdicts(result):
        say(sentence)
    if result.typical:
        say(
            f"Read a typical fight, or any other: --seed {result.seed} --replay {result.typical}",
            "dim",
        )


def _show_tables(result: Simulation) -> None:
    endings = [
        (f"{side} wins", result.wins[side], chance, result.first_wins.get(side))
        for side, chance in result.chances.items()
    ]
    endings.append(("draw", result.draws, result.draw_chance, result.first_draw))
    rows = (
        (words, f"{count:,}", percent(c.value), text(interval(c), "dim"), first or "", bar(c.value))
        for words, count, c, first in endings
    )
    show(table(["", ">Fights", ">Chance", ">95% interval", ">First", ""], rows))
    say()
    if result.objectives:
        causes = (
            (
                cause,
                winner,
                f"{count:,}",
                percent(count / result.fights),
                bar(count / result.fights),
            )
            for cause, winner, count in causes_of(result)
        )
        show(table(["Ended by", "Winner", ">Fights", ">Chance", ""], causes))
        say()
    fates = (
        (
            name,
            fate.side,
            percent(fate.down.value),
            f"{fate.fired:.1f}",
            f"{fate.struck:.1f}",
            f"{fate.friendly_hits:.2f}",
            bar(fate.down.value, 12),
        )
        for name, fate in result.fighters.items()
    )
    show(table(["Name", "Side", ">Down", ">Fired", ">Struck", ">Hit friends", ""], fates))
    say()
