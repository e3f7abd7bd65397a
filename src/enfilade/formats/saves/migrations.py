"""Bringing a moment that an earlier release saved up to date, as it is read.

The engine and each game have a list of migrations, and a moment notes how long each list was when
it was saved. So add to the end of a list, and never change or remove what is in it.
"""

from collections.abc import Sequence

from enfilade.core.ruleset import Ruleset
from enfilade.core.saved import TAG, Data, Migration, Saved

ENGINE = "enfilade"


def _store_the_ending(saved: Saved) -> None:
    """A fight that was over had been won by whoever was up."""
    if saved.scene["over"] and not saved.scene.get("how_ended"):
        winner = next((one["side"] for one in saved.fighters if not one["down"]), None)
        saved.scene["how_ended"] = {TAG: "Ending", "winner": winner}


MIGRATIONS: tuple[Migration, ...] = (_store_the_ending,)
"""For the records and fields of the core, the kit, geometry and scenarios."""


class TooNew(Exception):
    """A moment has had migrations that are not known here. The argument says whose."""


def _lists(ruleset: Ruleset) -> dict[str, Sequence[Migration]]:
    lists: dict[str, Sequence[Migration]] = {ENGINE: MIGRATIONS}
    for game in ruleset.lineage():
        lists[game.name] = (*lists.get(game.name, ()), *vars(game).get("migrations", ()))
    return lists


def versions(ruleset: Ruleset) -> dict[str, int]:
    """What a moment that is saved now notes."""
    return {owner: len(migrations) for owner, migrations in _lists(ruleset).items()}


def migrate(moment: Data, ruleset: Ruleset) -> None:
    """Run what the moment has not had: the engine's first, and a game's before its extension's."""
    saved, had = Saved(moment), moment.pop("versions", None)
    if had is None:
        had = {}
        _name_the_owner(saved, ruleset)
    for owner, migrations in _lists(ruleset).items():
        if had.get(owner, 0) > len(migrations):
            raise TooNew("Enfilade" if owner == ENGINE else f"release of the ruleset {owner}")
        for migration in migrations[had.get(owner, 0) :]:
            migration(saved)


def _name_the_owner(saved: Saved, ruleset: Ruleset) -> None:
    """Format 1 marked a game's own records with a bare dot."""
    for record in saved.records():
        if record[TAG].startswith("."):
            record[TAG] = ruleset.name + record[TAG]
