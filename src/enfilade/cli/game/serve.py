"""`enfilade serve`."""

import json
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from enfilade.app.game import DiceKind
from enfilade.cli.options import Json, Settings, command_app
from enfilade.cli.terminal.output import note, say, text
from enfilade.play.log import plain
from enfilade.web import hosting

app = command_app()


@app.command()
def serve(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help="An encounter file, an example's name or a saved game. "
            "With none, prepare a fight in the browser.",
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="0 picks a free one. By default 8347, if it is free."),
    ] = None,
    host: Annotated[
        str,
        typer.Option(help="The address to listen on. 0.0.0.0 opens the table to your network."),
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Answer to this name too, as a proxy's. May be repeated."
        ),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="GAME", help="Keep the game in this file, or go on with the one in it."
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same dice.")] = None,
    dice: Annotated[
        DiceKind | None, typer.Option(help="With ask, you roll real dice and enter the faces.")
    ] = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Open the browser table and the HTTP API.

    It prints a secret link for the GM and one for each side.

    \b
      enfilade serve warehouse
      enfilade serve warehouse --save tonight.game --host 0.0.0.0
      enfilade serve tonight.game
    """
    from enfilade.web import guards

    def ready(hosted: hosting.Hosted) -> None:
        if as_json:
            print(json.dumps(plain(hosted)))
        else:
            _introduce(hosted.url, hosted.tokens, hosted.save)
        if not guards.is_loopback(host):
            note(
                f"Listening on {host}: anyone who can reach this machine can reach the table, "
                "and the links travel unencrypted. Whoever has a link plays as its holder."
            )
        elif not as_json:
            say("Only this machine can connect. --host 0.0.0.0 lets your network in.", "dim")
        sys.stdout.flush()

    hosting.serve(
        file,
        settings or [],
        ready=ready,
        port=port,
        host=host,
        allow_hosts=allow_host or [],
        save=save,
        seed=seed,
        dice=dice,
    )


def _introduce(url: str, tokens: dict[str, str], save: str) -> None:
    say("The table is open. Keep the first link, and give each side or player its own.", "bold")
    say()
    width = min(max(map(len, tokens)), 20)
    for name, token in tokens.items():
        _print_whole(f"  {'GM' if name == 'gm' else name:{width}}  {url}/#{token}")
    say()
    _print_whole(f"Ctrl-C stops it. To go on later: enfilade serve {shlex.quote(save)}")


def _print_whole(line: str) -> None:
    """With no line breaks put in, so that it can be copied."""
    print(text(line).plain)
