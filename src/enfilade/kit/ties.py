"""Who goes first between equals: the file's order, or a draw made once a fight."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Literal

from enfilade.core import state
from enfilade.core.records import Record
from enfilade.core.rolls.dice import Dice, Pool, Roll, d
from enfilade.core.state import OwnFight, Step

__all__ = ["TieOptions", "TieScene", "draw_ties", "equals", "in_tie_order"]


class TieOptions(Record, frozen=True, kw_only=True):
    order: Literal["file", "rolled"] = "file"


class TieScene(state.Scene):
    drawn: tuple[str, ...] = ()
    """How the ties fell: of two equals, the one who stands earlier here goes first."""


def in_tie_order(fight: OwnFight, names: Sequence[str]) -> Sequence[str]:
    """Fighters or sides, as drawn or else as given. Whoever joined after the draw comes last."""
    if not _is_rolled(fight):
        return names
    places = {name: place for place, name in enumerate(fight.scene.drawn)}
    return sorted(names, key=lambda name: places.get(name, len(places)))


def equals(fight: OwnFight, key: Callable[[Any], Hashable]) -> list[list[str]]:
    """The fighters' names, in sets that have the same `key`."""
    sets: dict[Hashable, list[str]] = {}
    for fighter in fight.fighters:
        sets.setdefault(key(fighter), []).append(fighter.name)
    return list(sets.values())


def draw_ties(fight: OwnFight, ties: Callable[[OwnFight], Iterable[Sequence[str]]]) -> bool:
    """Queue the draw for each set of equals, if it is due. Then it must run before any turn."""
    if not _is_rolled(fight) or fight.scene.drawn:
        return False
    steps = [step for names in ties(fight) for step in _draws(fight, names)]
    fight.then(*steps)
    return bool(steps)


def _is_rolled(fight: OwnFight) -> bool:
    return isinstance(fight.options, TieOptions) and fight.options.order == "rolled"


def _draws(fight: OwnFight, names: Sequence[str]) -> Iterable["DrawPlace"]:
    """Those unknown to some side draw last, so that no die that it sees is larger for them."""
    fighters = {name: fight[name] for name in names if name in fight.encounter.rows}
    unknown = [n for n, one in fighters.items() if any(trace.at is None for trace in one.traces)]
    known = [name for name in names if name not in unknown]
    for rivals, name in enumerate(known):
        yield DrawPlace(name, rivals)
    for count, name in enumerate(unknown):
        others = (other for other in unknown[:count] if fighters[other].side != fighters[name].side)
        yield DrawPlace(name, len(known) + count, next(others, None))


class PlaceRoll(Roll[int], frozen=True):
    rivals: int

    def pool(self) -> Pool:
        return d(1, self.rivals + 1)

    def read(self, total: int) -> int:
        return total - 1

    def describe(self, total: int) -> str:
        return f"place {total} among {self.rivals + 1} equals"


class DrawPlace(Step, frozen=True):
    """Each takes a place among the equals who have drawn already: an even shuffle."""

    name: str
    rivals: int
    unknown_rival: str | None = None
    """The roll is kept from any side that does not know of this one."""

    def run(self, fight: OwnFight, dice: Dice) -> None:
        drawn, place = fight.scene.drawn, 0
        by = self.name if self.name in fight.encounter.rows else None
        if self.rivals:
            label = "for order" if by else f"for the order of {self.name}"
            roll = PlaceRoll(self.rivals)
            place = dice.roll(roll, fight.rule("turn"), by, label, against=self.unknown_rival)
        at = len(drawn) - self.rivals + place
        fight.scene.drawn = (*drawn[:at], self.name, *drawn[at:])
