"""What a game adds to its fighter and its ruleset to have `strike`, `throw`, `aid` and `drag`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from enfilade.core.actions import Action
from enfilade.core.fight import AnyFight
from enfilade.core.state import Fighter, OwnFight
from enfilade.core.watching import veil_zones
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length
from enfilade.kit.blows import Strike
from enfilade.kit.conditions import UntilMoved, UntilNextTurn
from enfilade.kit.grenades import Blast, Throw, carried_grenades, throws
from enfilade.kit.moving import Mover
from enfilade.kit.rescue import Aid, Drag, dragged_by, drags
from enfilade.kit.ruleset import Ruleset

__all__ = ["CloseFighter", "CloseRuleset", "close_candidates"]


class CloseFighter(Mover):
    aided: bool = False
    dragging: UntilMoved[str | None] = None
    held_by: str | None = None
    """Who last dragged this fighter. Only that one can still have hold."""
    last_blast: UntilNextTurn[Blast | None] = None


class CloseRuleset(Ruleset):
    """Mix in, and call `super()` from any of these hooks that the game has too."""

    def goes_along(self, fight: OwnFight, fighter: Any) -> Sequence[str]:
        dragged = dragged_by(fight, fighter)
        return (dragged,) if dragged else ()

    def veil(self, fight: OwnFight, side: str) -> None:
        veil_zones(fight, side)
        for fighter in fight.everyone:
            if fighter.dragging and fight[fighter.dragging].presence != "here":
                fighter.dragging = None
            if fighter.held_by and fight[fighter.held_by].presence != "here":
                fighter.held_by = None

    def notes(self, fight: OwnFight, fighter: Any) -> Iterable[str]:
        if dragged := dragged_by(fight, fighter):
            yield f"dragging {dragged}"
        yield from carried_grenades(fighter)
        if fighter.aided:
            yield "has had first aid"

    def markers(self, fight: OwnFight) -> Iterable[tuple[str, Point, Length]]:
        for fighter in fight.fighters:
            if blast := fighter.last_blast:
                yield "blast", blast.at, blast.radius
            if dragged := dragged_by(fight, fighter):
                yield f"dragging {dragged}", fight[dragged].at, fighter.frame.base


def close_candidates(
    fight: AnyFight, actor: Fighter, targets: Sequence[Fighter]
) -> Iterator[Action]:
    """The sensible uses of whichever of the four verbs the ruleset has."""
    name = actor.name
    for kind, verb in _close_verbs(fight.encounter.ruleset):
        if kind is Strike:
            yield from (verb(name, target.name) for target in targets)
        elif kind is Throw:
            yield from throws(fight, verb, actor, targets)
        elif kind is Aid:
            yield from (verb(name, o.name) for o in fight.fighters if fight.are_friends(actor, o))
        else:
            yield from drags(fight, verb, actor)


@cache
def _close_verbs(ruleset: Any) -> list[tuple[type[Action], Any]]:
    kinds = (Strike, Throw, Aid, Drag)
    return [(kind, verb) for verb in ruleset.actions for kind in kinds if issubclass(verb, kind)]
