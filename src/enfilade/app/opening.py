"""Opening whatever a command's FILE names."""

from collections.abc import Iterable
from contextlib import closing

from enfilade.app.game import Game, game_of
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.formats.encounter.loading import Source, load, load_quietly, locate
from enfilade.formats.reading import is_save
from enfilade.formats.saves.history import SavedHistory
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
        game = game_of(Referee(present, saved.seed, saved.real_dice))
    for setting in settings or ():
        game.set(setting)
    return game


def open_whole(source: Source, settings: Iterable[str] | None = None) -> Encounter | Game:
    """As `open_subject`, but every entry of a saved game is read, to find any damage."""
    if not is_save(locate(source)):
        return load_quietly(source, settings or ())
    subject = open_subject(source, settings)
    with closing(SavedHistory.open(locate(source), writable=False)) as saved:
        for index in range(len(saved)):
            saved.entry(index)
    return subject


def check(source: Source, settings: Iterable[str] = ()) -> list[str]:
    """Every problem of an encounter or a saved game; none if it is sound, warnings or not."""
    try:
        open_whole(source, settings)
    except InputError as error:
        return list(error.problems)
    return []
