"""Stats, gear, options and the state of a fight."""

from typing import Annotated, Literal

from msgspec import Meta

from enfilade import kit
from enfilade.kit import Action, Count, Length, Point, Record, Status
from enfilade.kit.arms import Arm
from enfilade.kit.close_quarters import CloseFighter
from enfilade.kit.conditions import UntilNextTurn
from enfilade.kit.grenades import Smoke
from enfilade.kit.ties import TieOptions
from enfilade.kit.turns import QueueScene
from enfilade.rulesets.ease.model.numbers import Few, Location, Motion, Rules

Score = Annotated[int, Meta(ge=1, le=100)]
Mark = str | Point
"""What a weapon is pointed at: a fighter's name, or a place."""


class Stats(Record, frozen=True):
    firearms: Score = 10
    archery: Score = 10
    heavy: Score = 10
    initiative: Score = 10
    coordination: Score = 10
    endurance: Score = 10
    melee: Score = 10
    throwing: Score = 10
    first_aid: Score = 10


class Weapon(Arm, frozen=True, kw_only=True):
    dc: Count
    range: tuple[Length, Length]
    capacity: Count
    pm: int = 0
    recoil: Count = 0
    skill: Literal["firearms", "archery", "heavy"] = "firearms"
    burst: Count = 0
    reload: Few = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.range[0] > self.range[1]:
            raise ValueError("short range must not be longer than long range")


class Armour(kit.Armour, frozen=True, kw_only=True):
    covers: tuple[Location, ...] | None = None
    """Left out, it covers the whole body."""


class Options(TieOptions, frozen=True):
    failed_aim: Literal["none", "penalty"] = "none"
    beats: Literal["fixed", "score"] = "fixed"
    area: Literal["per-person", "per-round"] = "per-round"
    initiative: Literal["rolled", "fixed"] = "rolled"
    stun: bool = False


class Watch(Record, frozen=True):
    """A beat held for a shot, and what the turn's split charges for that shot."""

    target: str
    shot: Action
    charge: int


class BeatenZone(Record, frozen=True):
    """Ground that is beaten by area fire."""

    saved_as = "ease.Zone"
    shooter: str
    centre: Point
    radius: Length
    rounds: int
    dc: int
    quality: int = 0
    number: int = 0
    """Tells apart the zones of one shooter."""
    spent: int = 0
    """The rounds that have found someone."""

    @property
    def left(self) -> int:
        return self.rounds - self.spent


class Fighter(CloseFighter):
    stats: Stats
    weapon: Weapon
    armour: Armour

    # As a target. None leaves the matter to the map.
    motion: Status[Motion] = "still"
    concealed: Status[bool | None] = None
    presents: Status[Literal["full", "sliver"] | None] = None
    protection: Status[Count | None] = None
    aware: Status[bool] = True
    wounds: Status[Count] = 0
    stunned: Status[bool] = False
    senseless: Status[bool] = False
    moved: bool = False
    """Whether `motion` comes from a move, and so ends at the next turn. A stated one stays."""

    # As a shooter
    braced: Status[bool] = False
    off_balance: Status[bool] = False
    spotting: Status[bool] = False
    unfamiliar: Status[bool] = False
    drawn: Status[bool] = True
    jammed: Status[bool] = False
    stowed_jammed: frozenset[str] = frozenset()
    bead: Status[Annotated[int, Meta(ge=-5, le=4)]] = 0
    bead_on: Mark | None = None
    """None for a stated bead, which is on whatever comes next."""
    bead_carried: bool = False
    """Whether any bead is from an earlier turn."""
    recoiling: bool = False
    last_shot: Mark | None = None
    spots_for: UntilNextTurn[tuple[str, ...]] = ()

    # Time
    beats: int = 0
    split: int = 0
    tasks: int = 0
    charge: int = 0
    """What the split costs the task that has just been begun."""
    owed: int = 0
    """Beats taken from the next turn."""
    reloading: int = 0
    slowed: bool = False
    grade: int = 0
    """The grade of an Initiative roll, 0 the best, until the round's order is fixed."""
    alerted: bool = False
    """Whether this round's roll to pre-empt has been made."""
    watch: Watch | None = None


class Scene(QueueScene):
    turn: str | None = None
    zones: tuple[BeatenZone, ...] = ()
    hits_to_share: int = 0
    """While a zone's hits are shared among those in it, how many are left."""
    smoke: tuple[Smoke, ...] = ()


Fight = kit.Fight[Fighter, Scene, Rules, Options]
