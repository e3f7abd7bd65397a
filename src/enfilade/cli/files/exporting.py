"""`enfilade export map` and `enfilade export fighters`."""

from typing import Annotated

import typer

from enfilade.app.exporting import export_fighters
from enfilade.app.opening import open_subject
from enfilade.cli.files.importing import print_summary
from enfilade.cli.options import File, FileOrGame, Force, Json, Output, Settings, command_app
from enfilade.formats.encounter.loading import load
from enfilade.formats.maps.files import export_map

app = command_app()


@app.callback()
def exporting() -> None:
    """Write an encounter's map for other tools, or its fighters for the next fight."""


@app.command("fighters")
def fighters_command(
    file: FileOrGame,
    out: Output,
    side: Annotated[str | None, typer.Option("--side", help="Only this side's fighters.")] = None,
    settings: Settings = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write the fighters as they now are, with their wounds and rounds.

    The next encounter takes them in with roster = ["FILE"].
    """
    subject = open_subject(file, settings)
    print_summary(export_fighters(subject, out, side=side, force=force), as_json)


@app.command("map")
def map_command(
    file: File, out: Output, settings: Settings = None, force: Force = False, as_json: Json = False
) -> None:
    """Export the map as Universal VTT.

    Name the file .dd2vtt: every importer knows that ending.
    """
    print_summary(export_map(load(file, settings or ()), out, force=force), as_json)
