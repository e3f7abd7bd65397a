"""Stats, gear, options and the state of a fight."""

from typing import Literal, cast

from enfilade import kit
from enfilade.kit import Count, Length, Modifiers, Positive, Record, Status, Who
from enfilade.kit.arms import Arm
from enfilade.kit.close_quarters import CloseFighter
from enfilade.kit.conditions import UntilMoved, UntilNextTurn
from enfilade.kit.grenades import Smoke
from enfilade.kit.ties import TieOptions, TieScene
from enfilade.rulesets.ranks.ladder import Rank
from enfilade.rulesets.ranks.numbers import (
    CoverLevel,
    Level,
    Location,
    Motion,
    Rules,
    Sights,
)

FAIR = cast(Rank, 0)


class Stats(Record, frozen=True):
    shoot: Rank = FAIR
    throw: Rank = FAIR
    block: Rank = FAIR
    catch: Rank = FAIR
    dodge: Rank = FAIR
    toughness: Rank = FAIR
    fight: Rank = FAIR
    first_aid: Rank = FAIR


class Weapon(Arm, frozen=True, kw_only=True):
    rate: Positive
    range: Length
    damage: int
    capacity: Count
    sight: Sights = "none"
    thrown: bool = False


class Options(TieOptions, frozen=True):
    to_hit: Rank = FAIR
    rate_counts: Literal["turns", "rounds"] = "turns"
    aim_cap: Count | None = None
    deviation: bool = True


class Aiming(Record, frozen=True):
    target: Who
    turns: int


class Shot(Record, frozen=True):
    """A shot or a throw as declared: all that its dice need to know."""

    by: Who
    target: Who
    weapon: Weapon
    location: Location
    neighbour: Location | None
    """Where a near miss lands."""
    modifiers: Modifiers
    """The skill comes first."""
    needs: int
    armour: int
    toughness: int


class Fighter(CloseFighter):
    stats: Stats
    weapon: Weapon | None
    armour: kit.Armour
    cover: Status[CoverLevel | None] = None
    motion: Status[UntilNextTurn[Motion]] = "still"
    vehicle: Status[bool] = False
    steadied: Status[UntilMoved[bool]] = False
    aware: Status[bool] = True
    blocked: Status[UntilMoved[tuple[Location, ...]]] = ()
    profile: Status[UntilMoved[Literal["left", "right"] | None]] = None
    wounds: Status[tuple[Level, ...]] = ()
    """The ticked boxes, worst first."""
    penalty: int = 0
    took_cover: UntilMoved[bool] = False
    startled: bool = False
    aim: Aiming | None = None
    wait: int | None = None
    """The turns or rounds that must begin before the next chance to fire; None until counted."""
    reloading: int | None = None
    """The seat whose turn ends the reload."""


class Scene(TieScene):
    seat: int = -1
    """The place in file order of the fighter whose ordinary turn has come, or comes next."""
    firing: bool = False
    """True during the chances to fire that come before that turn."""
    throw: Shot | None = None
    """The throw whose target is choosing a defence."""
    smoke: tuple[Smoke, ...] = ()


Fight = kit.Fight[Fighter, Scene, Rules, Options]
