"""`enfilade heatmap`."""

from pathlib import Path
from typing import Annotated, cast, get_args

import typer
from rich.progress import MofNCompleteColumn, Progress

from enfilade.analysis.heatmap import Heatmap
from enfilade.app.heatmap import heatmap, heatmap_picture
from enfilade.app.opening import open_subject
from enfilade.app.queries import Subject, position
from enfilade.cli.options import FileOrGame, Force, Json, Settings, Side, command_app
from enfilade.cli.terminal import output
from enfilade.core.errors import InputError
from enfilade.core.events import place_text
from enfilade.formats.writing import check_writable, write_new
from enfilade.reports.drawing import PictureFormat, title_of
from enfilade.reports.terminal.canvas import Glyph
from enfilade.reports.terminal.map_view import draw_map

app = command_app()
_SHADES = ("blue", "cyan", "green", "yellow", "red")


@app.command()
def command(
    file: FileOrGame,
    shooter: Annotated[
        str | None,
        typer.Option("--from", metavar="NAME", help="This fighter shoots at every place."),
    ] = None,
    target: Annotated[
        str | None,
        typer.Option("--at", metavar="NAME", help="This fighter is shot at from every place."),
    ] = None,
    other: Annotated[
        str | None,
        typer.Option(
            "--with", metavar="NAME", help="Who is tried at every place. Default: nearest enemy."
        ),
    ] = None,
    actions: Annotated[
        list[str] | None,
        typer.Option(
            "--action",
            metavar="TEXT",
            help='The attack, as in a plan: "precise burst=3". Repeat it for several in a row.',
        ),
    ] = None,
    step: Annotated[
        str | None, typer.Option(metavar="LENGTH", help="The length between places.")
    ] = None,
    path: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A .png, .svg or .pdf to write. Default: the terminal."
        ),
    ] = None,
    force: Force = False,
    side: Side = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """The exact chance of a hit at every place on the map.

    Example: enfilade heatmap warehouse --from Di -o di.png
    """
    name = shooter if target is None else target
    if name is None or None not in (shooter, target):
        raise InputError("give either --from NAME or --at NAME; --with names the other fighter")
    if path is not None:
        _format_of(path)
        check_writable(path, force)
    subject = open_subject(file, settings or ())
    with _Progress() as progress:
        chances = heatmap(
            subject,
            name,
            role="shooter" if target is None else "target",
            other=other,
            actions=actions or (),
            step=step,
            side=side,
            progress=progress.report,
        )
    if path is not None:
        picture = heatmap_picture(subject, chances, side=side, format=_format_of(path))
        write_new(path, picture, force=force)
    if as_json:
        output.print_json(chances)
    else:
        _describe(subject, chances, side, path)


class _Progress(Progress):
    """A bar on a terminal; elsewhere, a line at each quarter of a large job."""

    _LARGE = 1000

    def __init__(self) -> None:
        console = output.console(stderr=True)
        columns = (*self.get_default_columns(), MofNCompleteColumn())
        super().__init__(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._places = self.add_task("places", total=None)

    def report(self, done: int, total: int) -> None:
        self.update(self._places, completed=done, total=total)
        if self.disable and total >= self._LARGE and 4 * done // total > 4 * (done - 1) // total:
            output.note(f"{done:,} of {total:,} places")


def _format_of(path: Path) -> PictureFormat:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in get_args(PictureFormat):
        raise InputError(f"{path}: expected a name that ends in .png, .svg or .pdf")
    return cast(PictureFormat, suffix)


def _describe(subject: Subject, chances: Heatmap, side: str | None, path: Path | None) -> None:
    shots = {chance.at: chance.hit for chance in chances.places if chance.hit is not None}
    output.say(f"{title_of(chances)} ({'; '.join(chances.actions)})", "bold")
    if path is None:
        tenths = {place: min(int(hit * 10), 9) for place, hit in shots.items()}
        floor = {place: Glyph(str(n), _SHADES[n // 2]) for place, n in tenths.items()}
        output.show(draw_map(*position(subject, side), floor) or "")
        output.say("Digits are whole tenths: 3 is from 30% to just under 40%.")
    if shots:
        best = max(shots, key=shots.__getitem__)
        output.say(
            f"A shot at {len(shots):,} of {len(chances.places):,} places, "
            f"from {output.percent(min(shots.values()))} "
            f"to {output.percent(shots[best])} (as at {place_text(best)})."
        )
    for assumption in chances.assumptions:
        output.say(assumption, "dim")
    if path is not None:
        output.say(f"Wrote {path}")
