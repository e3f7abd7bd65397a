"""`enfilade log`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from enfilade.app.game import Game
from enfilade.cli.options import Force, Json, Side, command_app
from enfilade.core.reading.names import printable
from enfilade.formats.writing import write_new
from enfilade.reports.story import as_markdown, as_text

app = command_app()


@app.command()
def log(
    save: Annotated[Path, typer.Argument(metavar="GAME", help="A saved game.")],
    side: Side = None,
    form: Annotated[
        Literal["text", "markdown", "json"] | None,
        typer.Option("--format", help="By default text, or as the output file's ending says."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this file.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write out the story of a saved game."""
    endings = {".md": "markdown", ".json": "json"}
    chosen = "json" if as_json else form or endings.get(output.suffix.lower() if output else "")
    with Game.open(save, read_only=True) as game:
        events, encounter = game.events(side), game.encounter
    if chosen == "json":
        story = json.dumps({"name": encounter.name, "events": events}, indent=2) + "\n"
    elif chosen == "markdown":
        story = printable(as_markdown(encounter.name, events, encounter.overridden))
    else:
        story = printable(as_text(events, encounter.overridden))
    if output is not None:
        write_new(output, story, force=force)
    if output is None or as_json:
        print(story, end="")
