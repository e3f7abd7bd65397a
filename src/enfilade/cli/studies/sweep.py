"""`enfilade sweep`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from enfilade.analysis.sweep import ExactRow, SampledRow, Sweep
from enfilade.app.studies import sweeping
from enfilade.cli.options import File, Force, Json, Settings, command_app
from enfilade.cli.studies import sampling
from enfilade.cli.terminal.output import bar, note, percent, print_json, say, show, table
from enfilade.core.errors import InputError
from enfilade.formats.encounter.loading import load
from enfilade.formats.writing import check_writable, write_all
from enfilade.reports import plots, sweep_output
from enfilade.reports.verdicts import played_by

app = command_app()

Csv = Annotated[
    Path | None, typer.Option("--csv", metavar="OUT.csv", help="Write the rows for a spreadsheet.")
]
Plot = Annotated[
    Path | None,
    typer.Option("--plot", metavar="OUT.png", help="Draw lines or a heatmap: PNG, SVG or PDF."),
]


@app.command()
@sampling.with_options
def sweep(
    file: File,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="PATH=A..B[:STEP]|a,b,c", help="A --set path and its values. Once or twice."
        ),
    ],
    odds: sampling.OddsOf = None,
    csv: Csv = None,
    plot: Plot = None,
    report: sampling.Report = None,
    settings: Settings = None,
    force: Force = False,
    as_json: Json = False,
    **options: Any,
) -> None:
    """Try a grid of values: the wins at each or, with --odds, the exact odds.

    \b
      enfilade sweep crossroads --vary fighters.Ada.stats.shoot=3..9 --plot shoot.png
      enfilade sweep crossroads --vary fighters.Bo.at.0=10..60:5 --odds "Ada: precise Bo" \\
          --vary fighters.Bo.status.cover=none,light,medium,heavy --csv cover.csv
    """
    encounter = load(file, settings or ())
    if odds and (options["fights"] is not None or options["scheduler"] or options["policy"]):
        raise InputError(
            "--odds is exact, and plays no fights: leave out -n, --policy and --scheduler"
        )
    outputs = Outputs(csv, plot, report, force)
    result, interrupted = sampling.watched(
        sweeping.sweep, options, encounter, vary, odds=odds or ()
    )
    print_json(result) if as_json else show_sweep(result)
    outputs.write(result)
    if interrupted:
        raise typer.Exit(sampling.INTERRUPTED)


class Outputs:
    """The files that were asked for. They are checked before the work, and written all or none."""

    def __init__(self, csv: Path | None, plot: Path | None, report: Path | None, force: bool):
        self._csv, self._plot, self._report, self._force = csv, plot, report, force
        self._format = plots.plot_format(plot, force) if plot else ""
        paths = [path for path in (csv, plot, report) if path]
        for path in paths:
            check_writable(path, force)
        if len({path.resolve() for path in paths}) < len(paths):
            raise InputError("--csv, --plot and --report each need a file of their own")

    def write(self, result: Sweep, findings: tuple[str, ...] = ()) -> None:
        files: dict[Path, bytes | str] = {}
        if self._csv:
            files[self._csv] = sweep_output.as_csv(result)
        if self._plot:
            files[self._plot] = plots.render(sweep_output.chart(result), self._format)
        if self._report:
            files[self._report] = sweep_output.sweep_report(result, findings)
        write_all(files, force=self._force)
        for path in files:
            note(f"Wrote {path}")


def show_sweep(result: Sweep) -> None:
    say(f"{result.name}: {sweep_output.method_of(result)}", "bold")
    columns = sweep_output.chances(result)
    sampled = [row for row in result.rows if isinstance(row, SampledRow)]
    rows = (
        [
            *(sweep_output.spelled(row.values[path]) for path in result.paths),
            *("refused" if chance is None else percent(chance) for chance in cells),
            *([f"{row.mean_rounds:.1f}"] if isinstance(row, SampledRow) else []),
            bar(cells[0] or 0, 16) if cells else "",
        ]
        for row, *cells in zip(result.rows, *columns.values(), strict=True)
    )
    headings = [*result.paths, *columns, *["rounds"] * bool(sampled)]
    show(table([*(f">{heading}" for heading in headings), ""], rows))
    for reason in dict.fromkeys(r.refused for r in result.rows if isinstance(r, ExactRow)):
        if reason:
            say(f"Refused: {reason}", "dim")
    if sampled:
        widest = max(c.high - c.low for row in sampled for c in row.chances.values())
        say(f"Each chance is within ±{widest * 50:.1f} points, 19 times in 20.", "dim")
        say(played_by(result.players), "dim")
