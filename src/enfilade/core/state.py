"""The state of a fight: mutable drafts for a step to work on, and their frozen form."""

from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, TypeAlias, TypeVar

from msgspec import Struct

from enfilade.core.gear import Stowed
from enfilade.core.records import Record
from enfilade.core.rolls.dice import Dice
from enfilade.geometry.bodies import Body, Posture, shared_body
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Elevation, Length

OwnFight: TypeAlias = Any
"""A ruleset's own `Fight`, which its overrides name. A fight is built on these classes."""

Row = tuple[Any, ...]
State = tuple[Row, ...]
"""A frozen fight: the scene's fields, then each fighter's in file order."""

OutOfFight = Literal["waiting", "left", "dragged", "surrendered", "removed"]
"""Why a fighter takes no part. One who has left while down was `dragged`."""

_Value = TypeVar("_Value")
IN_STATUS = "stated in status"
ON_FIGHTER = "stated on the fighter"
Status = Annotated[_Value, IN_STATUS]
"""Marks a fighter's field that an encounter may state in `status`."""
Key = Annotated[_Value, ON_FIGHTER]
"""Marks a fighter's field that an encounter may state beside `name` and `side`."""


class Step(Record, frozen=True):
    """A piece of work on the agenda. Keep one to at most one shot: states merge between steps."""

    rests_on: ClassVar[tuple[str, ...] | None] = None
    """Set on a roll that carries all its numbers: the fields that its harm still depends on. The
    default policy then weighs it by itself, once for all the places and states that give it."""

    def run(self, fight: OwnFight, dice: Dice) -> None:
        raise NotImplementedError


class Choice(Record, frozen=True):
    """One answer to a question: an action, and the steps that follow it."""

    action: Any
    then: tuple[Step, ...] = ()


class Decision(Record, frozen=True):
    """Someone must choose.

    A turn takes any legal action. A reaction, or a ruling for the GM about `who`, takes one of
    `choices`; the first is the default.
    """

    who: str
    kind: Literal["turn", "reaction", "ruling"] = "turn"
    prompt: str = ""
    rule: str = ""
    choices: tuple[Choice, ...] = ()


class PlanStep(Record, frozen=True):
    verb: str
    text: str
    to: Point | None = None
    """Where a move goes. The plan stays on this step until the fighter is there."""


class Ending(Record, frozen=True):
    """How a fight ended. The winner's allies win with it."""

    winner: str | None
    objective: int | None = None
    """The index of the objective that ended it."""


class Frame(Record, frozen=True):
    """A fighter's size and height above the ground."""

    elevation: Elevation
    base: Length
    size: int


class Trace(Record, frozen=True):
    """What a side that cannot see a fighter believes. With no place, it knows of no such fighter.

    A `fooled` side takes the place for what it sees now.
    """

    side: str
    at: Point | None = None
    down: bool = False
    fooled: bool = False
    since: int = 0
    """The round in which sight was lost."""
    out_of_fight: OutOfFight | None = None


class Fighter(Struct, gc=False):
    """The draft of one fighter. A ruleset's subclass adds fields, with hashable defaults."""

    name: str
    side: str
    stats: Any
    weapon: Any
    armour: Any
    frame: Frame
    at: Point = (0, 0)
    loaded: int = 0
    spare: int = 0
    stowed: tuple[Stowed, ...] = ()
    plan: tuple[PlanStep, ...] = ()
    plan_step: int = 0
    posture: Status[Posture] = "standing"
    hidden: Status[bool] = False
    down: bool = False
    """Whether the fighter takes no part: put down, out of the fight, or unknown in a view."""
    out_of_fight: OutOfFight | None = None
    has_broken: bool = False
    just_moved: bool = False
    """Whether the fighter has moved on a turn since it last attacked on one."""
    traces: tuple[Trace, ...] = ()
    presence: Literal["here", "remembered", "unknown"] = "here"
    """Always "here", except in a side's view."""

    def body(self, at: Point | None = None, posture: Posture | None = None) -> Body:
        """The fighter as geometry sees it: as it stands, or at another place or posture."""
        return _body(at or self.at, posture or self.posture, self.frame)

    def trace_for(self, side: str) -> Trace | None:
        """What `side` believes of this fighter, or None while it can see."""
        for trace in self.traces:
            if trace.side == side:
                return trace
        return None


@lru_cache(1 << 15)
def _body(at: Point, posture: Posture, frame: Frame) -> Body:
    return shared_body(at, posture, frame.elevation, frame.base, frame.size)


class Scene(Struct, gc=False):
    """The draft of all that belongs to no one fighter. A ruleset's subclass adds fields."""

    agenda: tuple[Step, ...] = ()
    pending: Decision | None = None
    over: bool = False
    alone: bool = False
    """True while actions are taken out of turn, with no one else acting, to find their odds."""
    round: int = 0
    changes: Changes = Changes()
    believed: tuple[tuple[str, Changes], ...] = ()
    """The doors and breaches that each side has seen, once there are any."""
    how_ended: Ending | None = None
    """Set with `over`."""
    off_map: frozenset[str] = frozenset()
    """Those who are nowhere, so that finding who is somewhere takes one reading."""
    between_rounds: Literal["ended", "begun"] | None = None
    """While a scenario is judged between rounds, or if it ended there: what `round` just has."""
    triggers_fired: frozenset[int] = frozenset()
    places_held: tuple[tuple[str, str, int], ...] = ()
    """Each a side, a place, and at the end of how many rounds running it has held it."""
    seen_by: str | None = None
    """In a view of a scenario that has secrets, whose view it is."""
    enemy_unfound: bool = False
    """In a view that is played on: there is an enemy, though the side knows of none."""


AGENDA, PENDING, OVER, ALONE, ROUND = range(5)
"""Where those fields stand in a frozen scene, which is `state[0]`."""
