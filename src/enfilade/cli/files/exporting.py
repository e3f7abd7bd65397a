"""`enfilade export map`."""

from enfilade.cli.files.importing import print_summary
from enfilade.cli.options import File, Force, Json, Output, Settings, command_app
from enfilade.formats.encounter.loading import load
from enfilade.formats.maps.files import export_map

app = command_app()


@app.callback()
def exporting() -> None:
    """Write an encounter's map for other tools."""


@app.command("map")
def map_command(
    file: File, out: Output, settings: Settings = None, force: Force = False, as_json: Json = False
) -> None:
    """Export the map as Universal VTT.

    Name the file .dd2vtt: every importer knows that ending.
    """
    print_summary(export_map(load(file, settings or ()), out, force=force), as_json)
