"""`enfilade examples`."""

from typing import Annotated

import typer

from enfilade.cli.options import Json, command_app
from enfilade.cli.terminal.output import print_json, show, table
from enfilade.core.errors import InputError
from enfilade.core.reading.names import match, quote, suggest
from enfilade.formats.encounter.examples import example_paths
from enfilade.formats.encounter.examples import examples as bundled

app = command_app()


@app.command()
def examples(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Print this one's file, to copy.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the bundled encounters. Any command takes one's name in place of a file."""
    if name is None:
        listed = bundled()
        rows = (list(example.values()) for example in listed)
        headings = ["Name", "Ruleset", "What it shows"]
        print_json({"examples": listed}) if as_json else show(table(headings, rows))
        return
    paths = example_paths()
    found = match(name, paths)
    if found is None:
        raise InputError(f"unknown example {quote(name)}; {suggest(name, paths)}")
    source = paths[found].read_text(encoding="utf-8")
    print_json({"name": found, "text": source}) if as_json else print(source, end="")
