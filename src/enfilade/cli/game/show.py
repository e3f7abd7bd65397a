"""`enfilade show`."""

from typing import Annotated

import typer

from enfilade.app.game import Game
from enfilade.app.opening import open_subject
from enfilade.app.queries import as_game, position
from enfilade.cli.options import FileOrGame, Json, Settings, Side, command_app
from enfilade.cli.terminal import output
from enfilade.reports.terminal.situation import print_fight

app = command_app()


@app.command()
def show(
    file: FileOrGame,
    side: Side = None,
    seed: Annotated[int, typer.Option(help="For an encounter that rolls to see who is first.")] = 0,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Show who is where, in what state, and who must decide next."""
    game = as_game(open_subject(file, settings), seed)
    output.print_json(game.show(side)) if as_json else show_game(game, side)


def show_game(game: Game, side: str | None) -> None:
    print_fight(output.console(), *position(game, side), game.show(side))
