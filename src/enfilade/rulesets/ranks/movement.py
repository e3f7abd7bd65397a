"""What an ordinary turn is for: moving, posture, steadying and taking cover."""

from typing import ClassVar

from enfilade.kit import Action, Dice, Point, Role, walk, way
from enfilade.kit.moving import Waypoints
from enfilade.kit.space import Path
from enfilade.kit.verbs import Kneel, Prone, Stand
from enfilade.rulesets.ranks.numbers import Motion
from enfilade.rulesets.ranks.shot import lose_aim
from enfilade.rulesets.ranks.state import Fight, Fighter


def move(fight: Fight, fighter: Fighter, path: Path, motion: Motion) -> None:
    walk(fight, fighter, path)
    fighter.motion, fighter.posture = motion, "standing"
    lose_aim(fight, fighter)


class Move(Action, frozen=True):
    """Move, and be a moving target until your next turn."""

    verb = "move"
    role = "move"
    motion: ClassVar[Motion] = "moving"
    to: Point
    through: Waypoints = ()

    def _path(self, fight: Fight) -> Path:
        rule = fight.rules.move
        limit = rule.run if self.motion == "running" else rule.move
        return way(fight, fight[self.actor], self.to, limit, "ranks.move", self.through)

    def check(self, fight: Fight) -> None:
        self._path(fight)

    def run(self, fight: Fight, dice: Dice) -> None:
        move(fight, fight[self.actor], self._path(fight), self.motion)


class Run(Move, frozen=True):
    """Run, and be a running target until your next turn."""

    verb = "run"
    motion = "running"


POSTURES = (Prone, Kneel, Stand)


class Steady(Action, frozen=True):
    """Rest the weapon on a tripod or a sill, until you move."""

    verb = "steady"
    role: ClassVar[Role] = "prepare"

    def run(self, fight: Fight, dice: Dice) -> None:
        fight[self.actor].steadied = True


class TakeCover(Action, frozen=True):
    """Get behind whatever is at hand, until you move."""

    verb = "take-cover"

    def run(self, fight: Fight, dice: Dice) -> None:
        fight[self.actor].took_cover = True
