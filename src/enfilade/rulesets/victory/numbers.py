"""The types of the numbers in rules.toml: one class for each rule that has any."""

from typing import Annotated, Literal

from msgspec import Meta

from enfilade.kit import Count, DiceCount, DiceOf, Length, Numbers, Positive, grenades
from enfilade.kit.blows import ReachRule
from enfilade.kit.rescue import DragRule
from enfilade.kit.space import Visibility

D6s = Annotated[DiceCount, DiceOf(6)]
Level = Literal["none", "light", "medium", "heavy"]
WeaponClass = Literal["bullet", "energy", "muscle", "thrown"]
Sides = Annotated[int, Meta(ge=2, le=100)]
Share = Annotated[float, Meta(ge=0, le=1)]


class RollRule(Numbers, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=10)]
    sides: Sides
    per_vp: Positive
    critical: int


class PreciseRule(Numbers, frozen=True):
    goal: int


class CautiousRule(Numbers, frozen=True):
    get_down: int


class Reload(Numbers, frozen=True):
    shells: Positive


class Burst(Numbers, frozen=True):
    goal: int
    damage: int
    rounds: tuple[Positive, Positive]


class SpreadRule(Numbers, frozen=True):
    goal: int
    targets: tuple[Positive, Positive]
    apart: Length
    rounds: Positive


class Range(Numbers, frozen=True):
    vp: tuple[int, int, int]
    point_blank: Length


class Dimming(Numbers, frozen=True):
    divisor: dict[Visibility, Positive]


class CoverRule(Numbers, frozen=True):
    vp: dict[Level, int]
    prone: Level


class MapCover(Numbers, frozen=True):
    heavy_stopped: Share
    medium_stopped: Share
    medium_slowed_or_stopped: Share
    light_hidden_or_slowed: Share


class Crossing(Numbers, frozen=True):
    gap: Length


class HeadDownRule(Numbers, frozen=True):
    levels: Count


class GetDown(Numbers, frozen=True):
    goal: dict[WeaponClass, int]


class MeleeCover(Numbers, frozen=True):
    people: dict[Level, Count]


class BurstStray(Numbers, frozen=True):
    short_net: int
    long_net: int


class BlowThrough(Numbers, frozen=True):
    divisor: Positive


class Damage(Numbers, frozen=True):
    sides: Sides
    scores_up_to: Count


class Wounds(Numbers, frozen=True):
    damage_per_serious: Positive
    serious_penalty: Count
    flesh_per_penalty: Positive


class MoveRule(Numbers, frozen=True):
    alone: Length
    with_action: Length
    reach: Length
    keeps_cover: Length


class StrikeRule(ReachRule, frozen=True):
    fist: D6s


class ThrowRule(grenades.ThrowRule, frozen=True):
    goal: int


class BlastRule(Numbers, frozen=True):
    inner: int
    outer: int


class AidRule(ReachRule, frozen=True):
    goal: int


class Rules(Numbers, frozen=True):
    roll: RollRule
    precise: PreciseRule
    cautious: CautiousRule
    reload_shoot: Reload
    full_reload: Reload
    short_burst: Burst
    long_burst: Burst
    wide_burst: Burst
    spread: SpreadRule
    range: Range
    visibility: Dimming
    cover: CoverRule
    map_cover: MapCover
    crossing: Crossing
    head_down: HeadDownRule
    get_down: GetDown
    melee_cover: MeleeCover
    burst_stray: BurstStray
    blow_through: BlowThrough
    damage: Damage
    wounds: Wounds
    move: MoveRule
    strike: StrikeRule
    throw: ThrowRule
    blast: BlastRule
    aid: AidRule
    drag: DragRule
