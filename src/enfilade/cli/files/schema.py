"""`enfilade schema`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from enfilade.cli.options import Force, Json, command_app
from enfilade.cli.terminal import output
from enfilade.formats.encounter.json_schema import encounter_schema
from enfilade.formats.writing import write_new

app = command_app()


@app.command()
def schema(
    ruleset: Annotated[
        str | None, typer.Argument(metavar="[RULESET]", help="One ruleset, instead of all.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to a file instead.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Print the JSON Schema of encounter files, for an editor to complete and check them."""
    text = json.dumps(encounter_schema(ruleset), indent=2)
    if out is None:
        print(text)
        return
    write_new(out, text + "\n", force=force)
    if as_json:
        output.print_json({"written": [str(out)]})
    else:
        output.say(f"Wrote {out}. Begin an encounter beside it with the line:")
        output.say(f"#:schema ./{out.name}")
