"""Moving, keeping down, and going into and out of a melee."""

from itertools import count

from enfilade.kit import Action, Dice, Point, Refused, Who, walk, way
from enfilade.kit.blows import require_reach
from enfilade.kit.moving import Waypoints
from enfilade.kit.space import Body, Path
from enfilade.rulesets.victory.events import Disengaged, Ducked, Engaged
from enfilade.rulesets.victory.melee import others_in_melee
from enfilade.rulesets.victory.state import Fight, Fighter

RULE = "victory.move"


def require_no_melee(fight: Fight, fighter: Fighter) -> None:
    if others_in_melee(fight, fighter):
        raise Refused(RULE, f"{fighter.name} is in a melee, and must disengage first")


def move(fight: Fight, fighter: Fighter, path: Path) -> None:
    if path.cost > 0:
        fighter.crossing = 1 if path.cost <= fight.rules.crossing.gap else 2
    walk(fight, fighter, path)
    fighter.posture = "standing"


def short_way(fight: Fight, fighter: Fighter, to: Point | None, through: Waypoints) -> Path | None:
    """The move that may come with another action."""
    if to is None:
        if through:
            raise Refused(RULE, "`through` needs a place to end at, as in to=4,7")
        return None
    return way(fight, fighter, to, fight.rules.move.with_action, RULE, through)


def body_after(fight: Fight, fighter: Fighter, to: Point | None, through: Waypoints) -> Body:
    """Check the short move before an action, and give the fighter as it would then stand."""
    if to is not None:
        require_no_melee(fight, fighter)
    if short_way(fight, fighter, to, through) is None:
        return fighter.body()
    return fighter.body(to)._replace(posture="standing")


def gets_there(fight: Fight, fighter: Fighter, to: Point | None, through: Waypoints) -> bool:
    """Make the short move, if there is one. Someone unseen in the way spoils what was to follow."""
    if path := short_way(fight, fighter, to, through):
        move(fight, fighter, path)
    return to is None or fighter.at == to


class Move(Action, frozen=True):
    """Move and do nothing else."""

    verb = "move"
    role = "move"
    to: Point
    through: Waypoints = ()

    def _way(self, fight: Fight) -> Path:
        return way(fight, fight[self.actor], self.to, fight.rules.move.alone, RULE, self.through)

    def check(self, fight: Fight) -> None:
        require_no_melee(fight, fight[self.actor])
        self._way(fight)

    def run(self, fight: Fight, dice: Dice) -> None:
        move(fight, fight[self.actor], self._way(fight))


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
    through: Waypoints = ()

    def check(self, fight: Fight) -> None:
        actor = fight[self.actor]
        target = fight.target(actor, self.target)
        if others_in_melee(fight, actor):
            raise Refused(RULE, f"{self.actor} is already in a melee")
        body = body_after(fight, actor, self.to, self.through)
        require_reach(fight, actor, target, fight.rules.move.reach, RULE, body)

    def run(self, fight: Fight, dice: Dice) -> None:
        actor = fight[self.actor]
        if gets_there(fight, actor, self.to, self.through):
            engage(fight, actor, fight[self.target])
            actor.hidden = False


def engage(fight: Fight, actor: Fighter, target: Fighter) -> None:
    """Put two in one melee, with everyone whom the actor is fighting already."""
    if target.melee and target.melee == actor.melee:
        return
    if not target.melee:
        taken = {fighter.melee for fighter in fight.fighters}
        target.melee = next(label for n in count(1) if (label := f"melee-{n}") not in taken)
    for name in (*others_in_melee(fight, actor), actor.name):
        fight[name].melee = target.melee
    fight.tell(Engaged(actor.name, target.name))


class Disengage(Action, frozen=True):
    """Leave a melee, with an optional short move."""

    verb = "disengage"
    to: Point | None = None
    through: Waypoints = ()

    def check(self, fight: Fight) -> None:
        actor = fight[self.actor]
        if not others_in_melee(fight, actor):
            raise Refused(RULE, f"{self.actor} is in no melee")
        short_way(fight, actor, self.to, self.through)

    def run(self, fight: Fight, dice: Dice) -> None:
        actor = fight[self.actor]
        actor.melee = None
        fight.tell(Disengaged(self.actor))
        gets_there(fight, actor, self.to, self.through)
