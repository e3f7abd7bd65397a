"""`enfilade show`."""

from typing import Annotated

import typer

from enfilade.app.asking import as_game, position
from enfilade.app.game import Game
from enfilade.app.opening import open_subject
from enfilade.cli import output
from enfilade.cli.map_view import draw_map
from enfilade.cli.options import FileOrGame, Json, Settings, Side, command_app
from enfilade.cli.telling import show_situation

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
    situation = game.show(side)
    drawing = draw_map(*position(game, side))
    if drawing is not None:
        output.show(drawing)
    show_situation(situation)
