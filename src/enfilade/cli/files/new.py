"""`enfilade new`."""

from pathlib import Path
from typing import Annotated

import typer

from enfilade.app.starter import starter
from enfilade.cli.options import Force, Json, Settings, command_app
from enfilade.cli.terminal.output import print_json, say
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.settings import apply_settings
from enfilade.formats.reading import parse_toml
from enfilade.formats.writing import to_toml, write_new

app = command_app()


@app.command()
def new(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Where to write it; else it is printed.")
    ] = None,
    ruleset: Annotated[str, typer.Option(help="The game to play.")] = "victory",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The same as FILE.")] = None,
    force: Force = False,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Write a commented starter encounter, ready to play and to change."""
    source, path = starter(ruleset), file or output
    if settings:
        document = apply_settings(parse_toml(source, "the starter"), settings)
        build(document, "the starter")
        comments = [line for line in source.splitlines() if line.startswith("#")]
        source = "\n".join([*comments, "", to_toml(document)])
    if path is not None:
        write_new(path, source, force=force)
    if as_json:
        print_json({"file": path and str(path), "text": source})
    elif path is None:
        print(source, end="")
    else:
        say(f"Wrote {path}. Try: enfilade play {path}")
