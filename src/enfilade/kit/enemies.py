"""Finding whom to deal with first."""

from collections.abc import Iterable

from enfilade.core.fight import AnyFight, FighterT
from enfilade.core.state import Fighter


def nearest_first(fight: AnyFight, of: Fighter, others: Iterable[FighterT]) -> list[FighterT]:
    """`others` in order of the game's own `separation` from a fighter. Ties keep their order."""
    separation = fight.encounter.ruleset.separation
    return sorted(others, key=lambda other: separation(fight, of, other)[0])
