"""`enfilade import map` and `enfilade import table`."""

from pathlib import Path
from typing import Annotated, Any, cast

import typer

from enfilade.cli.options import Force, Json, Output, command_app
from enfilade.cli.terminal import output
from enfilade.core.errors import InputError
from enfilade.core.reading.names import quote
from enfilade.formats.maps.files import DEFAULT_RULESET, import_map
from enfilade.formats.summary import Summary
from enfilade.formats.tables.files import import_table

app = command_app()
Source = Annotated[Path, typer.Argument(metavar="FILE", help="The file to read.")]
RulesetName = Annotated[str, typer.Option(metavar="NAME", help="The ruleset to write for.")]


def _text_option(name: str, metavar: str, help_text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help_text, show_default=False)


@app.callback()
def importing() -> None:
    """Make an encounter file from a battle map or a spreadsheet."""


@app.command("map")
def map_command(
    file: Source,
    out: Output,
    ruleset: RulesetName = DEFAULT_RULESET,
    cell: Annotated[
        str | None, _text_option("--cell", "LENGTH", "A cell's size: the file's own, or 1.5 m.")
    ] = None,
    level: Annotated[
        str | None,
        _text_option("--level", "NAME|ELEVATION", "Which floor of a Foundry scene to take."),
    ] = None,
    keep_outside: Annotated[
        bool, typer.Option("--keep-outside", help="Keep walls and tokens outside the picture.")
    ] = False,
    image: Annotated[
        Path | None, _text_option("--image", "PICTURE", "A picture to use for the map.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Import a Universal VTT map or a Foundry VTT scene.

    FILE is a .dd2vtt, .uvtt or .df2vtt file, or the .json of Foundry's Export Data.
    """
    summary = import_map(
        file,
        out,
        ruleset=ruleset,
        cell=cell,
        level=level,
        keep_outside=keep_outside,
        image=image,
        force=force,
    )
    print_summary(summary, as_json)


@app.command("table")
def table_command(
    file: Source,
    out: Output,
    kind: Annotated[str, _text_option("--as", "weapons|fighters", "What the rows are.")],
    ruleset: RulesetName,
    column: Annotated[
        list[str] | None,
        _text_option(
            "--column",
            "THEIRS=OURS",
            "What a heading, or a position such as A or 1, means. May be repeated.",
        ),
    ] = None,
    default: Annotated[
        list[str] | None,
        _text_option("--default", "KEY=VALUE", "A value for rows that give none. May be repeated."),
    ] = None,
    sheet: Annotated[
        str | None, _text_option("--sheet", "NAME", "Which sheet of a workbook to read.")
    ] = None,
    decimal: Annotated[
        str | None, _text_option("--decimal", "point|comma", "The decimal mark, if it is in doubt.")
    ] = None,
    unit: Annotated[
        str | None, _text_option("--unit", "m|ft|yd", "The unit of lengths that name none.")
    ] = None,
    include: Annotated[
        str | None, _text_option("--include", "FILE", "An encounter whose gear and map to use.")
    ] = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Leave out, and list, rows that cannot be read.")
    ] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Import weapons or fighters from a CSV, TSV or XLSX file."""
    summary = import_table(
        file,
        out,
        kind=cast(Any, kind),
        ruleset=ruleset,
        columns=_pairs(column, "--column THEIRS=OURS"),
        defaults=_pairs(default, "--default KEY=VALUE"),
        sheet=sheet,
        decimal=cast(Any, decimal),
        unit=unit,
        include=include,
        skip_bad=skip_bad,
        force=force,
    )
    print_summary(summary, as_json)


def _pairs(given: list[str] | None, usage: str) -> dict[str, str]:
    pairs = {}
    for pair in given or ():
        key, _, value = pair.partition("=")
        if "=" not in pair or not key.strip():
            raise InputError(f"expected {usage}, found {quote(pair)}")
        pairs[key] = value
    return pairs


def print_summary(summary: Summary, as_json: bool) -> None:
    if as_json:
        output.print_json(summary)
        return
    output.say(f"Wrote {' and '.join(summary.written)}")
    for heading, phrases in (
        ("Taken", summary.taken),
        ("Approximated", summary.approximated),
        ("Left out", summary.left_out),
    ):
        if phrases:
            output.say()
            output.say(heading, "bold")
            for phrase in phrases:
                output.say(f"  {phrase}")
