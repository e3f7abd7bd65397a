"""`enfilade play`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from enfilade.app.game import PERSON, ROUNDS, DiceKind, Game, referee_of, take_over_policies
from enfilade.app.opening import open_subject
from enfilade.app.policies import DEFAULT, player_of
from enfilade.app.queries import position
from enfilade.app.rendering import played
from enfilade.cli.game.session import Session
from enfilade.cli.options import (
    POLICY_NAMES,
    FileOrGame,
    Json,
    Settings,
    command_app,
    read_policies,
)
from enfilade.cli.terminal.output import console, note, print_json, say
from enfilade.core.encounter import Encounter
from enfilade.core.errors import EnfiladeError, InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import fold
from enfilade.formats.encounter.loading import load, locate
from enfilade.formats.reading import is_save, read_text
from enfilade.formats.saves.history import SavedHistory
from enfilade.formats.saves.recovery import recovery_path
from enfilade.play.players import Player, Players
from enfilade.play.situation import find_side
from enfilade.reports.terminal.situation import print_situation

app = command_app()


@app.command()
def play(
    file: FileOrGame,
    script: Annotated[
        Path | None, typer.Option(help="Play this file's lines in place of the prompt.")
    ] = None,
    auto: Annotated[
        bool, typer.Option("--auto", help="Let plans and the default policy finish the fight.")
    ] = False,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIDE[=POLICY]",
            help=f"Leave a side to {POLICY_NAMES}. red alone is red=default, "
            "and red=person takes it back. May be repeated.",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same dice.")] = None,
    dice: Annotated[
        DiceKind | None, typer.Option(help="With ask, you roll real dice and enter the faces.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="GAME", help="Keep the game in this new file.")
    ] = None,
    rounds: Annotated[int, typer.Option(min=1, help="--auto stops after this round.")] = ROUNDS,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Play a fight, or go on with a saved one.

    At the prompt, type an action such as "precise Bo", or "help". Tab completes.

    \b
      enfilade play crossroads --auto
      enfilade play crossroads --policy red --dice ask --save tonight.game
      enfilade play tonight.game
    """
    lines = read_text(script, limits.ENCOUNTER_BYTES).split("\n") if script else []
    if is_save(locate(file)):
        # Try everything on a copy first, so that a mistake leaves the save as it was.
        with redirect_stdout(sys.stderr):
            _read_players(position(open_subject(file, settings))[0], policy or [])
        opened = _resumed(Path(file), seed, dice, save, settings or [])
    else:
        at_prompt = script is None and (not auto or dice == "ask")
        opened = _begun(file, seed, dice or "seeded", save, settings or [], at_prompt)
    with opened as game:
        with redirect_stdout(sys.stderr):  # A user's agent may print as it is imported.
            session = Session(game, _players(game, policy or []), rounds, quiet=as_json)
        if not as_json:
            _introduce(session)
        session.run_policies()
        _run_script(session, script, lines)
        session.finishing = auto
        if auto:
            session.run_policies()
        if script is None and (not auto or referee_of(game).moment.waiting):
            from enfilade.cli.game.prompt import converse

            converse(session, menus=not as_json)
        _conclude(session, as_json)


@contextmanager
def _begun(
    file: str,
    seed: int | None,
    dice: DiceKind,
    save: Path | None,
    settings: list[str],
    recover: bool,
) -> Iterator[Game]:
    encounter = load(file, settings)
    game = None
    if save is None and recover:
        try:
            game = Game(encounter, seed=seed, dice=dice, save=recovery_path(encounter.name))
        except InputError as error:
            note(f"No recovery save can be kept: {error}")
    game = game or Game(encounter, seed=seed, dice=dice, save=save)
    history = referee_of(game).history
    if isinstance(history, SavedHistory) and save is None:
        note(f"Keeping a recovery save. To go on later: enfilade play {history.path}")
    worth_keeping = save is not None
    try:
        with game:
            yield game
    except EnfiladeError:
        worth_keeping = False
        raise
    finally:
        if isinstance(history, SavedHistory) and len(history) == 1 and not worth_keeping:
            history.path.unlink(missing_ok=True)


@contextmanager
def _resumed(
    path: Path, seed: int | None, dice: DiceKind | None, save: Path | None, settings: list[str]
) -> Iterator[Game]:
    if save is not None and save.resolve() != path.resolve():
        raise InputError(
            f"{path} is a saved game, which goes on in its own file; copy it to branch"
        )
    with Game.open(path) as game:
        take_over_policies(game)
        referee = referee_of(game)
        if seed not in (None, game.seed):
            raise InputError(f"{path} keeps its own seed, {game.seed}; leave out --seed")
        if dice is not None and isinstance(referee.history, SavedHistory):
            referee.real_dice = dice == "ask"
            referee.history.set_real_dice(referee.real_dice)
        for setting in settings:
            game.set(setting)
        yield game


def _players(game: Game, given: list[str]) -> Players:
    """The sides left to a policy: those that a saved game already had, and those given now."""
    automatic = take_over_policies(game)
    automatic.assign(_read_players(game.encounter, given))
    for side, name in automatic.names.items():
        if side not in automatic.players:
            note(f"{side} was left to {name}. A save runs no code: give --policy again.")
    return automatic.players


def _read_players(encounter: Encounter, given: list[str]) -> dict[str, Player | None]:
    return {
        find_side(encounter, side) or side: None if fold(name) == PERSON else player_of(name)
        for side, name in read_policies(given).items()
    }


def _introduce(session: Session) -> None:
    game = session.game
    print_situation(console(), game.show())
    if not referee_of(game).real_dice:
        say(f"Seed {game.seed}")
    if referee_of(game).history.cursor == 0:
        session.tell(game.events())


def _run_script(session: Session, script: Path | None, lines: list[str]) -> None:
    for number, line in enumerate(lines, start=1):
        try:
            if not session.obey(line, scripted=True):
                return
        except EnfiladeError as error:
            raise InputError(f"{script}, line {number}: {error}") from None


def _conclude(session: Session, as_json: bool) -> None:
    game = session.game
    if as_json:
        print_json(played(game, DEFAULT.name if session.finishing else PERSON))
    else:
        say()
        print_situation(console(), game.show())
