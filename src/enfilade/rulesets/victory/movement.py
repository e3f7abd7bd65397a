"""Moving, keeping down, and going into and out of a melee."""

from itertools import count

from enfilade.kit import Action, Dice, Length, Point, Refused, Who, walk, way
from enfilade.kit.words import show
from enfilade.rulesets.victory.events import Disengaged, Ducked, Engaged
from enfilade.rulesets.victory.melee import others_in_melee
from enfilade.rulesets.victory.state import Fight, Fighter

RULE = "victory.move"


def check_move(fight: Fight, fighter: Fighter, to: Point, limit: Length) -> None:
    if others_in_melee(fight, fighter):
        raise Refused(RULE, f"{fighter.name} is in a melee, and must disengage first")
    way(fight, fighter, to, limit, RULE)


def move(fight: Fight, fighter: Fighter, to: Point, limit: Length) -> None:
    path = way(fight, fighter, to, limit, RULE)
    if to != fighter.at:
        fighter.crossing = 1 if path.cost <= fight.rules.crossing.gap else 2
    walk(fight, fighter, path)
    fighter.posture = "standing"
    fighter.melee = None


class Move(Action, frozen=True):
    """Move and do nothing else."""

    verb = "move"
    role = "move"
    to: Point

    def check(self, fight: Fight) -> None:
        check_move(fight, fight[self.actor], self.to, fight.rules.move.alone)

    def run(self, fight: Fight, dice: Dice) -> None:
        move(fight, fight[self.actor], self.to, fight.rules.move.alone)


class HeadDown(Action, frozen=True):
    """Do nothing but keep down: one level more cover until the next turn."""

    verb = "head-down"

    def run(self, fight: Fight, dice: Dice) -> None:
        fight[self.actor].head_down = True
        fight.tell(Ducked(self.actor))


class Engage(Action, frozen=True):
    """Join or start a melee with someone within reach, after an optional short move."""

    verb = "engage"
    positional = ("target",)
    target: Who
    to: Point | None = None

    def check(self, fight: Fight) -> None:
        actor, numbers = fight[self.actor], fight.rules.move
        target = fight.target(actor, self.target)
        if others_in_melee(fight, actor):
            raise Refused(RULE, f"{self.actor} is already in a melee")
        if self.to is not None:
            check_move(fight, actor, self.to, numbers.with_action)
        body, terrain = actor.body(self.to), fight.terrain
        distance = terrain.distance(body, target.body())
        if distance > numbers.reach:
            reason = f"{self.target} is {distance} away, and reach is {show(numbers.reach)}"
            raise Refused(RULE, reason)
        if not terrain.line(body, target.body()):
            raise Refused(RULE, f"a wall stands between {self.actor} and {self.target}")

    def run(self, fight: Fight, dice: Dice) -> None:
        actor, target = fight[self.actor], fight[self.target]
        if self.to is not None:
            move(fight, actor, self.to, fight.rules.move.with_action)
        if not target.melee:
            taken = {fighter.melee for fighter in fight.fighters}
            target.melee = next(label for n in count(1) if (label := f"melee-{n}") not in taken)
        actor.melee = target.melee
        actor.hidden = False
        fight.tell(Engaged(self.actor, self.target))


class Disengage(Action, frozen=True):
    """Leave a melee, with an optional short move."""

    verb = "disengage"
    to: Point | None = None

    def check(self, fight: Fight) -> None:
        actor = fight[self.actor]
        if not others_in_melee(fight, actor):
            raise Refused(RULE, f"{self.actor} is in no melee")
        if self.to is not None:
            way(fight, actor, self.to, fight.rules.move.with_action, RULE)

    def run(self, fight: Fight, dice: Dice) -> None:
        actor = fight[self.actor]
        actor.melee = None
        fight.tell(Disengaged(self.actor))
        if self.to is not None:
            move(fight, actor, self.to, fight.rules.move.with_action)
