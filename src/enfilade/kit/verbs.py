"""Verbs that mean the same in any game. A ruleset lists those that it wants."""

from collections.abc import Iterator
from math import dist
from typing import ClassVar

from enfilade.core.actions import Action
from enfilade.core.errors import Refused
from enfilade.core.events import DoorMoved, Drew
from enfilade.core.fight import AnyFight
from enfilade.core.gear import Stowed
from enfilade.core.reading.names import match, quote, suggest
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import Fighter
from enfilade.geometry.bodies import Posture
from enfilade.geometry.layout import Point

__all__ = [
    "Draw",
    "Drew",
    "Kneel",
    "Open",
    "Prone",
    "Shut",
    "Stand",
    "common_candidates",
    "require_weapon",
    "take_out",
]


class TakePosture(Action, frozen=True):
    posture: ClassVar[Posture]

    def check(self, fight: AnyFight) -> None:
        if fight[self.actor].posture == self.posture:
            raise Refused(fight.rule("move"), f"{self.actor} is already {self.posture}")

    def run(self, fight: AnyFight, dice: Dice) -> None:
        fight[self.actor].posture = self.posture


class Prone(TakePosture, frozen=True):
    """Lie down."""

    verb = "prone"
    posture = "prone"


class Kneel(TakePosture, frozen=True):
    """Kneel, to show less over a low wall."""

    verb = "kneel"
    posture = "kneeling"


class Stand(TakePosture, frozen=True):
    """Stand up."""

    verb = "stand"
    posture = "standing"


class Draw(Action, frozen=True):
    """Put the weapon in hand away and take out a carried one."""

    verb = "draw"
    positional = ("weapon",)
    weapon: str

    def check(self, fight: AnyFight) -> None:
        _carried(fight, fight[self.actor], self.weapon)

    def run(self, fight: AnyFight, dice: Dice) -> None:
        take_out(fight, fight[self.actor], self.weapon)


def _carried(fight: AnyFight, fighter: Fighter, weapon: str) -> int:
    names = [stowed.weapon.name for stowed in fighter.stowed]
    name = match(weapon, names)
    if name is None:
        reason = f"{fighter.name} has no {quote(weapon)} put away; {suggest(weapon, names)}"
        raise Refused(fight.rule("weapon"), reason)
    return names.index(name)


def take_out(fight: AnyFight, fighter: Fighter, weapon: str) -> None:
    """Swap the weapon in hand for a carried one."""
    stowed = list(fighter.stowed)
    taken = stowed.pop(_carried(fight, fighter, weapon))
    if fighter.weapon is not None:
        stowed.append(Stowed(fighter.weapon, fighter.loaded, fighter.spare))
    fighter.stowed = tuple(stowed)
    fighter.weapon, fighter.loaded, fighter.spare = taken.weapon, taken.loaded, taken.spare
    fight.tell(Drew(fighter.name, taken.weapon.name))


def require_weapon(fight: AnyFight, fighter: Fighter) -> None:
    if fighter.weapon is None:
        raise Refused(fight.rule("weapon"), f"{fighter.name} holds no weapon")


class _WorkDoor(Action, frozen=True):
    positional = ("at",)
    opens: ClassVar[bool]
    at: Point | None = None

    def _door(self, fight: AnyFight) -> int:
        terrain, actor = fight.terrain, fight[self.actor]
        doors = [d for d in terrain.doors_near(actor.body()) if terrain.is_open(d) != self.opens]
        if not doors:
            state = "shut" if self.opens else "open"
            raise Refused(fight.rule("door"), f"no {state} door is within {actor.name}'s reach")
        near = self.at or terrain.layout.place_to_point(actor.at)
        return min(doors, key=lambda door: dist(door_middle(fight, door), near))

    def check(self, fight: AnyFight) -> None:
        self._door(fight)

    def run(self, fight: AnyFight, dice: Dice) -> None:
        fight.scene.changes = fight.scene.changes.toggle_door(self._door(fight))
        fight.tell(DoorMoved(self.actor, self.opens))


class Open(_WorkDoor, frozen=True):
    """Open a door within reach: the nearest, or the one nearest to a point."""

    verb = "open"
    opens = True


class Shut(_WorkDoor, frozen=True):
    """Shut a door within reach: the nearest, or the one nearest to a point."""

    verb = "shut"
    opens = False


def door_middle(fight: AnyFight, door: int) -> Point:
    wall = fight.encounter.terrain.layout.walls[door]
    return (wall.start[0] + wall.end[0]) / 2, (wall.start[1] + wall.end[1]) / 2


def common_candidates(fight: AnyFight, actor: Fighter) -> Iterator[Action]:
    """The weapons that could be drawn and the doors that could be worked."""
    for stowed in actor.stowed:
        yield Draw(actor.name, stowed.weapon.name)
    if not fight.encounter.terrain.open:
        yield Open(actor.name)
        yield Shut(actor.name)
