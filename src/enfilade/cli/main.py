"""The `enfilade` command."""

import sys
from importlib import import_module
from time import monotonic
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from enfilade.cli.terminal.streams import set_encodings
from enfilade.core.errors import EnfiladeError
from enfilade.core.reading.names import printable, quote, suggest

# Each module has a Typer `app`, and is imported only when its command is wanted.
COMMANDS = {
    "play": "game.play",
    "serve": "game.serve",
    "odds": "questions.odds",
    "solve": "questions.solve",
    "simulate": "studies.simulate",
    "sweep": "studies.sweep",
    "balance": "studies.balance",
    "compare": "studies.compare",
    "show": "game.show",
    "log": "game.log",
    "measure": "questions.measure",
    "heatmap": "questions.heatmap",
    "new": "files.new",
    "check": "files.check",
    "examples": "files.examples",
    "rules": "files.rules",
    "import": "files.importing",
    "export": "files.exporting",
    "schema": "files.schema",
}


class LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            ctx.fail(f"unknown command {quote(printable(cmd_name))}; {suggest(cmd_name, COMMANDS)}")
        command = typer.main.get_command(import_module(f"enfilade.cli.{COMMANDS[cmd_name]}").app)
        command.name = cmd_name
        return command


app = typer.Typer(cls=LazyCommands, add_completion=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Ranged combat for tabletop games: play it, and ask what the chances are.

    Start with: enfilade play crossroads --auto
    """
    if version:
        print(import_module("importlib.metadata").version("enfilade"))
    elif context.invoked_subcommand is None:
        print(context.get_help())


def main(arguments: list[str] | None = None) -> None:
    """Run a command and exit: 0 on success, 2 on bad input or a refused action."""
    began = monotonic()  # For a command with a time limit, which covers its imports too.
    set_encodings()
    try:
        try:
            typer.main.get_command(app).main(arguments, prog_name="enfilade", obj=began)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except EnfiladeError as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        where = f"{printable(str(error.filename))}: " if error.filename else ""
        print(f"error: {where}{error.strerror or error}", file=sys.stderr)
        sys.stdout = None  # Or Python would try once more to flush what could not be written.
        sys.exit(2)
