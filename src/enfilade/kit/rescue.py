"""`aid` and `drag`: helping someone who is hurt or down."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta

from enfilade.core.actions import Action, Rolling
from enfilade.core.errors import Refused
from enfilade.core.events import Event, place_text
from enfilade.core.fight import AnyFight, memoised, why_not_up
from enfilade.core.presence import find_room
from enfilade.core.records import Who
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import Fighter, OwnFight, Step
from enfilade.geometry.bodies import Body
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length, decimal
from enfilade.geometry.paths import Path
from enfilade.kit.blows import ReachRule, apart, in_reach, is_near, require_reach
from enfilade.kit.enemies import nearest_first
from enfilade.kit.moving import Waypoints, places, put, walk, way

__all__ = ["Aid", "BringAlong", "Drag", "DragRule", "conclude_aid", "drags", "fallen", "patient"]


class DragRule(ReachRule, frozen=True):
    speed: Annotated[float, Meta(gt=0, le=1)]


class Treated(Event, frozen=True):
    by: Who
    target: Who
    helped: bool
    wounds: str

    def say(self) -> str:
        if not self.helped:
            return f"{self.by}'s first aid does {self.target} no good."
        return f"{self.by}'s first aid helps {self.target}, who is now: {self.wounds}."


class CameRound(Event, frozen=True):
    fighter: Who

    def say(self) -> str:
        return f"{self.fighter} is back in the fight."


class Dragged(Event, frozen=True):
    by: Who
    target: Who
    to: Point | None

    def say(self) -> str:
        if self.to is None:
            return f"{self.by} takes hold of {self.target}."
        return f"{self.by} drags {self.target} to {place_text(self.to)}."


def _known(fight: AnyFight, actor: Fighter, name: str) -> Any:
    other = fight[name]
    if other.presence == "unknown" or (other.hidden and not fight.are_friends(actor, other)):
        raise Refused(fight.rule("knowledge"), f"{actor.name} does not know of {name}")
    if other.out_of_fight:
        raise Refused(fight.rule("target"), why_not_up(other))
    return other


def patient(fight: AnyFight, actor: Fighter, name: str) -> Any:
    """The fighter `name`, if hurt and not yet treated. It may be the actor."""
    other = _known(fight, actor, name)
    if other.presence != "here":
        raise Refused(fight.rule("knowledge"), f"{name}'s wounds are not known")
    if not fight.encounter.ruleset.harm(fight, other):
        raise Refused(fight.rule("aid"), f"{name} is unhurt")
    if other.aided:
        raise Refused(fight.rule("aid"), f"{name} has had first aid in this fight")
    return other


def fallen(fight: AnyFight, actor: Fighter, name: str) -> Any:
    """The fighter `name`, if down."""
    other = _known(fight, actor, name)
    if not other.down:
        raise Refused(fight.rule("drag"), f"{name} is not down")
    return other


def conclude_aid(fight: AnyFight, by: str, treated: Any, *, helped: bool, down: bool) -> None:
    """Note a patient's one try, and bring it round, prone, if it is no longer to be `down`."""
    comes_round = treated.down and not down
    treated.aided, treated.down = True, down
    if fight.log is not None:
        fight.tell(
            Treated(by, treated.name, helped, fight.encounter.ruleset.wounds(fight, treated))
        )
    if comes_round:
        treated.posture = "prone"
        find_room(fight, treated)
        fight.tell(CameRound(treated.name))


class Aid(Rolling, frozen=True):
    """Give first aid to someone within reach, or to oneself. A patient gets one try in a fight."""

    verb = "aid"
    positional = ("target",)
    target: Who

    def succeeds(self, fight: OwnFight, dice: Dice) -> bool:
        """The game's roll."""
        raise NotImplementedError

    def mend(self, fight: OwnFight, treated: Any) -> bool:
        """Undo the lightest step of harm, and say whether what is left keeps the patient down."""
        raise NotImplementedError

    def check(self, fight: OwnFight) -> None:
        actor, reach = fight[self.actor], fight.rules.aid.reach
        require_reach(fight, actor, patient(fight, actor, self.target), reach, fight.rule("aid"))

    def run(self, fight: OwnFight, dice: Dice) -> None:
        treated, helped = fight[self.target], self.succeeds(fight, dice)
        down = self.mend(fight, treated) if helped else treated.down
        conclude_aid(fight, self.actor, treated, helped=helped, down=down)


class Drag(Action, frozen=True):
    """Take hold of someone who is down and within reach, and drag them along at half speed."""

    verb = "drag"
    positional = ("target",)
    role = "move"
    target: Who
    to: Point | None = None
    through: Waypoints = ()

    def pace(self, fight: OwnFight) -> Length:
        """How far the actor could go alone."""
        stride: Length = fight.encounter.ruleset.stride(fight, fight[self.actor])
        return stride

    def reach(self, fight: OwnFight) -> Length:
        reach: Length = fight.rules.drag.reach
        return reach

    def limit(self, fight: AnyFight) -> Length:
        return Length(self.pace(fight) * decimal(fight.rules.drag.speed))

    def go(self, fight: OwnFight, path: Path) -> None:
        """Move the actor as the game's own moves do."""
        walk(fight, fight[self.actor], path)

    def _way(self, fight: AnyFight, to: Point) -> Path:
        return way(
            fight, fight[self.actor], to, self.limit(fight), fight.rule("drag"), self.through
        )

    def check(self, fight: OwnFight) -> None:
        actor, rule = fight[self.actor], fight.rule("drag")
        require_reach(fight, actor, fallen(fight, actor, self.target), self.reach(fight), rule)
        if self.to is not None:
            self._way(fight, self.to)
        elif self.through:
            raise Refused(rule, "`through` needs a place to end at, as in to=4,7")

    def run(self, fight: OwnFight, dice: Dice) -> None:
        fight.then(BringAlong(self.actor, self.target, fight[self.actor].at))
        if self.to is not None:
            self.go(fight, self._way(fight, self.to))


class BringAlong(Step, frozen=True):
    """After a move from `start`, however it ended: put whoever was dragged where the mover is."""

    mover: str
    dragged: str
    start: Point

    def run(self, fight: AnyFight, dice: Dice) -> None:
        mover, dragged = fight[self.mover], fight[self.dragged]
        moved = mover.at != self.start
        if moved:
            put(fight, dragged, mover.at, dragged.at)
        dragged.held_by, dragged.posture = self.mover, "prone"
        mover.dragging = self.dragged
        fight.tell(Dragged(self.mover, self.dragged, mover.at if moved else None))


def dragged_by(fight: AnyFight, fighter: Any) -> str | None:
    """Whom a fighter still has hold of."""
    if fighter.dragging is None or fighter.down:
        return None
    other = fight[fighter.dragging]
    held = other.held_by == fighter.name and other.down and not other.out_of_fight
    return other.name if held and other.presence != "unknown" else None


def drags(fight: AnyFight, verb: type[Drag], actor: Fighter) -> Iterator[Drag]:
    """For each fallen friend within reach: taking hold, and the best place to drag them to."""
    for other in fight.fighters:
        if fight.are_friends(actor, other) and other.down:
            yield from _drags_of(fight, verb(actor.name, other.name))


@memoised
def _drags_of(fight: AnyFight, hold: Drag) -> tuple[Drag, ...]:
    actor, other, found = fight[hold.actor], fight[hold.target], []
    reach = hold.reach(fight)
    near = is_near(apart(fight, actor, other), reach)
    if near and in_reach(fight, actor.body(), other.body(), reach):
        if (to := _safest(fight, actor, hold.limit(fight))) != actor.at:
            found.append(type(hold)(actor.name, other.name, to))
        if dragged_by(fight, actor) != other.name:
            found.append(hold)
    return tuple(found)


def _safest(fight: AnyFight, actor: Fighter, limit: Length) -> Point:
    """The place within a limit nearest to an exit or, with none, furthest from the enemy."""
    if not fight.encounter.placed:
        return actor.at
    distance, scenario = fight.encounter.terrain.distance, fight.encounter.scenario
    options = places(fight, actor, limit)
    if scenario and scenario.exits:
        goals = [Body(place.nearest(actor.at)) for place in scenario.exits]
        return min(options, key=lambda at: min(distance(Body(at), goal).metres for goal in goals))
    seen = [e for e in fight.enemies(actor) if e.presence == "here" and not e.trace_for(actor.side)]
    if not seen:
        return actor.at
    threat = nearest_first(fight, actor, seen)[0].body()
    return max(options, key=lambda at: distance(Body(at), threat).metres)
