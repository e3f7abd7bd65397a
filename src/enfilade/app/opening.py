"""Opening whatever a command's FILE names."""

from collections.abc import Iterable
from contextlib import closing

from enfilade.app.game import Game
from enfilade.app.loading import Source, load, locate
from enfilade.app.saves.database import is_save
from enfilade.app.saves.history import SavedHistory
from enfilade.core.encounter import Encounter
from enfilade.play.history import History
from enfilade.play.referee import Referee


def open_subject(source: Source, settings: Iterable[str] | None = None) -> Encounter | Game:
    """An encounter, or a saved game without its past. Settings never change the file."""
    path = locate(source)
    if not is_save(path):
        return load(source, settings or ())
    with closing(SavedHistory.open(path, writable=False)) as saved:
        present = History()
        present.append(saved.entry(saved.cursor))
        game = Game._of(Referee(present, saved.seed, saved.real_dice))
    for setting in settings or ():
        game.set(setting)
    return game
