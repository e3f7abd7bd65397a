"""Conditions that end by themselves. Mark a fighter's field, and it goes back to its default."""

from functools import cache
from typing import Annotated, Any, TypeVar

from enfilade.core.fight import AnyFight
from enfilade.core.records import field_infos, marked_fields
from enfilade.core.state import Fighter

__all__ = ["UntilMoved", "UntilNextTurn", "expire_at_turn"]

_Value = TypeVar("_Value")
_AT_TURN, _ON_MOVE = "ends at the next turn", "ends with a move"
UntilNextTurn = Annotated[_Value, _AT_TURN]
"""Ends when the fighter's next turn begins."""
UntilMoved = Annotated[_Value, _ON_MOVE]
"""Ends when the fighter walks anywhere."""


def expire_at_turn(fight: AnyFight, fighter: Fighter) -> None:
    """End what lasts `UntilNextTurn`. Only a game with no turn queue has to call this."""
    reset(fight, fighter, marked_fields(fight.encounter.ruleset.fighter, _AT_TURN))


def expire_on_move(fight: AnyFight, fighter: Fighter) -> None:
    reset(fight, fighter, marked_fields(fight.encounter.ruleset.fighter, _ON_MOVE))


def reset(fight: AnyFight, fighter: Fighter, fields: tuple[str, ...]) -> None:
    """Put back to their defaults those of the fields that the game's fighters have."""
    for field, default in _defaults(fight.encounter.ruleset.fighter, fields):
        setattr(fighter, field, default)


@cache
def _defaults(draft: type[Fighter], fields: tuple[str, ...]) -> tuple[tuple[str, Any], ...]:
    infos = (info for info in field_infos(draft) if info.name in fields and not info.required)
    return tuple((info.name, info.default) for info in infos)
