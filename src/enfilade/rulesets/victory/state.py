"""Stats, gear, options and the state of a fight."""

from typing import Annotated, Literal

from msgspec import Meta, field

from enfilade import kit
from enfilade.kit import Count, Length, Record, Status
from enfilade.kit.arms import Arm
from enfilade.kit.close_quarters import CloseFighter
from enfilade.kit.conditions import UntilMoved, UntilNextTurn
from enfilade.kit.grenades import Smoke
from enfilade.kit.ties import TieOptions
from enfilade.kit.turns import QueueScene
from enfilade.rulesets.victory.numbers import D6s, Level, Rules, WeaponClass

Stat = Annotated[int, Meta(ge=1, le=10)]
Discretion = Literal["always", "never", "ask"]


class Stats(Record, frozen=True):
    strength: Stat = 5
    dexterity: Stat = 5
    wits: Stat = 5
    intuition: Stat = 5
    resolve: Stat = 5
    shoot: Stat = 3
    archery: Stat = 3
    throwing: Stat = 3
    athletics: Stat = 3
    melee: Stat = 3
    first_aid: Stat = 3


class Weapon(Arm, frozen=True, kw_only=True):
    dice: D6s
    range: tuple[Length, Length]
    capacity: Count
    goal: int = 0
    kind: WeaponClass = field(default="bullet", name="class")
    skill: Literal["shoot", "archery", "throwing"] = "shoot"
    automatic: bool = False
    single_shot: bool = False
    feed: Literal["magazine", "shell", "belt"] = "magazine"
    max_range: Length | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.range[0] > self.range[1]:
            raise ValueError("the first range increment must not be longer than the second")


class Armour(kit.Armour, frozen=True, kw_only=True):
    value: D6s = 0


class Options(TieOptions, frozen=True):
    stray_shots: Discretion = "always"
    blow_through: Discretion = "always"
    wide_strays: Literal["one", "all"] = "one"


class Fighter(CloseFighter):
    stats: Stats
    weapon: Weapon
    armour: Armour
    cover: Status[Level | None] = None
    head_down: Status[UntilNextTurn[bool]] = False
    aware: Status[bool] = True
    crossing: Status[UntilNextTurn[Annotated[int, Meta(ge=0, le=2)]]] = 0
    melee: Status[UntilMoved[str | None]] = None
    flesh: Status[Count] = 0
    serious: Status[Count] = 0
    penalty: int = 0
    cautious: UntilNextTurn[bool] = False
    shot_at: bool = False


class Scene(QueueScene):
    smoke: tuple[Smoke, ...] = ()


Fight = kit.Fight[Fighter, Scene, Rules, Options]
