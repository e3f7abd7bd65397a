"""`enfilade balance`."""

import shlex
from typing import Annotated, Any

import typer

from enfilade.analysis.simulation.results import CLOSE
from enfilade.analysis.sweep import Sweep
from enfilade.app.studies import balancing, simulating
from enfilade.app.studies.balancing import Balance
from enfilade.cli.options import File, Force, Json, Settings, command_app
from enfilade.cli.studies import sampling
from enfilade.cli.studies.sweep import Csv, Outputs, Plot, show_sweep
from enfilade.cli.terminal.output import percent, print_json, say
from enfilade.core.errors import InputError
from enfilade.core.reading.names import quote
from enfilade.formats.encounter.loading import load

app = command_app()


@app.command()
@sampling.with_options
def balance(
    file: File,
    vary: Annotated[
        list[str],
        typer.Option(metavar="PATH=A..B[:STEP]|a,b,c", help="A --set path and its values."),
    ],
    target: Annotated[str, typer.Option(metavar="SIDE=60%", help="The wins that you want.")],
    csv: Csv = None,
    plot: Plot = None,
    report: sampling.Report = None,
    settings: Settings = None,
    force: Force = False,
    as_json: Json = False,
    **options: Any,
) -> None:
    """Find the value that brings a side's wins nearest to a target.

    \b
      enfilade balance crossroads --vary fighters.Bo.stats.shoot=1..10 --target blue=60%
    """
    encounter = load(file, settings or ())
    side, _, wanted = target.rpartition("=")
    if not side.strip():
        raise InputError(f"--target: expected SIDE=SHARE, as in blue=60%; found {quote(target)}")
    if len(vary) > 1:
        raise InputError("balance takes one --vary; `enfilade sweep` takes two")
    outputs = Outputs(csv, plot, report, force)
    result, interrupted = sampling.watched(
        balancing.balance,
        options,
        encounter,
        vary[0],
        side.strip(),
        simulating.read_share(wanted, "--target"),
    )
    tried = Sweep(
        "sampled",
        result.name,
        (result.path,),
        result.rows,
        seed=result.seed,
        round_limit=result.round_limit,
        players=result.players,
    )
    findings = _findings(result)
    if as_json:
        print_json(result)
    else:
        show_sweep(tried)
        say()
        for finding in findings:
            say(finding, "bold")
    outputs.write(tried, findings)
    if interrupted:
        raise typer.Exit(sampling.INTERRUPTED)


def _findings(result: Balance) -> tuple[str, ...]:
    wanted = f"{result.target * 100:g}%"
    wins = f"{result.side} wins {percent(result.chance.value)} ({sampling.interval(result.chance)})"
    nearest = f"Nearest to {wanted}: --set {shlex.quote(result.setting)}, where {wins}."
    if result.chance.high - result.chance.low > CLOSE:
        return nearest, "There are too few fights to tell these values apart: raise -n."
    if result.reached:
        return (nearest,)
    chances = [row.chances[result.side].value for row in result.rows]
    if min(chances) < result.target < max(chances):
        return nearest, f"The chance steps over {wanted} between two of these values."
    return nearest, f"No value that was tried reaches {wanted}: widen the range, or vary another."
