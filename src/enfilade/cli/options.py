"""The arguments and options that commands share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer


def command_app() -> typer.Typer:
    """The Typer app that a command's module defines as `app`."""
    return typer.Typer(add_completion=False, rich_markup_mode=None, no_args_is_help=False)


File = Annotated[
    str, typer.Argument(metavar="FILE", help="An encounter file, or the name of an example.")
]
FileOrGame = Annotated[
    str,
    typer.Argument(metavar="FILE", help="An encounter file, an example's name or a saved game."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="PATH=VALUE",
        help="Change one value, as in fighters.Bo.status.cover=heavy. May be repeated.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Side = Annotated[
    str | None, typer.Option("--as", metavar="SIDE", help="Use only what this side knows.")
]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite a file that exists.")]
POLICY_NAMES = "default, search, solver, random or your own module:function"


def read_policies(given: Iterable[str]) -> dict[str, str]:
    """Each `--policy SIDE[=NAME]`. A user's module may be in the working folder."""
    policies = {side: name or "default" for side, _, name in (one.partition("=") for one in given)}
    if any(":" in name for name in policies.values()) and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # Last, so that a stray random.py shadows nothing.
    return policies
