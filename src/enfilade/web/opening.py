"""Finding the game that a table is to be laid for: a new one, or one that goes on."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from enfilade.app.game import DiceKind, Game, referee_of, take_over_policies
from enfilade.core.errors import InputError
from enfilade.core.reading.names import quote
from enfilade.formats.encounter.loading import load, locate
from enfilade.formats.reading import is_save
from enfilade.formats.saves.recovery import recovery_path
from enfilade.web.drafting.draft import blank
from enfilade.web.table import Attempt, Table

_BEGUN_WITH = "table settings"


def open_table(
    file: str | None,
    save: Path | None,
    settings: Sequence[str] = (),
    seed: int | None = None,
    dice: DiceKind | None = None,
) -> tuple[Table, Path]:
    """A table and its save. Giving the same arguments again goes on with the same game."""
    if file is not None and is_save(locate(file)):
        if save is not None and save.resolve() != Path(file).resolve():
            raise InputError(f"{file} is a saved game, and is kept where it is; leave out --save")
        save, file = Path(file), None
    if save is not None and is_save(save):
        return _resumed(file, save, settings, seed, dice), save
    if file is None and settings:
        raise InputError("--set changes an encounter; name one")
    encounter = blank() if file is None else load(file, settings)
    save = save or recovery_path(encounter.name)
    table = Table(Game(encounter, seed=seed, dice=dice or "seeded", save=save))
    if settings:
        table.set_memo(_BEGUN_WITH, repr(list(settings)))
    return table, save


def _resumed(
    file: str | None, save: Path, settings: Sequence[str], seed: int | None, dice: DiceKind | None
) -> Table:
    with ExitStack() as on_failure:
        game = on_failure.enter_context(Game.open(save))
        take_over_policies(game)
        if seed not in (None, game.seed):
            raise InputError(f"{save} goes on with its own seed, {game.seed}; leave out --seed")
        begun = referee_of(game).history.entry(0).encounter.name
        if file is not None and load(file, settings).name != begun:
            raise InputError(
                f"{save} holds a game of {quote(begun)}, and a new game never overwrites a file; "
                "choose another name"
            )
        table = Table(game)
        if table.memo(_BEGUN_WITH) != repr(list(settings)):
            for setting in settings:
                table.edit(Attempt(None), setting)
        if dice is not None:
            table.arrange(None, dice)
        on_failure.pop_all()
    return table
