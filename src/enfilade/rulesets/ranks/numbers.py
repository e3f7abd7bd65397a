"""The types of the numbers in rules.toml: one class for each rule that has any."""

from typing import Annotated, Literal

from msgspec import Meta

from enfilade.kit import Count, Length, Numbers, Positive
from enfilade.kit.blows import ReachRule
from enfilade.kit.grenades import ThrowRule
from enfilade.kit.rescue import DragRule
from enfilade.kit.space import Posture, Visibility
from enfilade.rulesets.ranks.ladder import Rank

BodyPart = Literal["torso", "arm", "leg", "head", "hand", "foot", "eye", "digit"]
Part = Literal[BodyPart, "gun"]
Location = Literal[
    Part,
    "left-arm",
    "right-arm",
    "left-leg",
    "right-leg",
    "left-hand",
    "right-hand",
    "left-foot",
    "right-foot",
    "left-eye",
    "right-eye",
    "left-digit",
    "right-digit",
]
CoverLevel = Literal["none", "half", "nearly-full"]
Motion = Literal["still", "moving", "running"]
Sights = Literal["none", "scope", "laser"]
Style = Literal["hip", "wild"]
Parry = Literal["block", "catch", "dodge"]
Band = Literal["point-blank", "quarter", "half", "full"]
Level = Literal["scratch", "hurt", "very-hurt", "incapacitated", "near-death"]
Share = Annotated[float, Meta(ge=0, le=1)]


class RollRule(Numbers, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=20)]


class Shift(Numbers, frozen=True):
    ranks: int


class LocationRule(Numbers, frozen=True):
    ranks: dict[Part, int]


class RangeRule(Numbers, frozen=True):
    point_blank: Length
    share: dict[Literal["quarter", "half"], Share]
    ranks: dict[Band, int]


class CoverRule(Numbers, frozen=True):
    ranks: dict[CoverLevel, int]
    posture: dict[Posture, int]


class MapCoverRule(Numbers, frozen=True):
    half: Share
    nearly_full: Share


class TakeCoverRule(Numbers, frozen=True):
    cover: CoverLevel


class MotionRule(Numbers, frozen=True):
    ranks: dict[Motion, int]


class SightRule(Numbers, frozen=True):
    ranks: dict[Sights, int]


class StyleRule(Numbers, frozen=True):
    ranks: dict[Style, int]


class VisibilityRule(Numbers, frozen=True):
    ranks: dict[Visibility, int]


class BlockedRule(Numbers, frozen=True):
    half: tuple[Location, ...]
    nearly_full: tuple[Location, ...]


class DeviationRule(Numbers, frozen=True):
    within: Count
    neighbour: dict[Part, BodyPart]


class ThrownRule(Numbers, frozen=True):
    ranks: dict[Parry, int]


class DamageRule(Numbers, frozen=True):
    location: dict[BodyPart, int]


class WoundRule(Numbers, frozen=True):
    damage: dict[Level, Positive]
    """The least damage that makes a wound of each level."""
    boxes: dict[Level, Annotated[int, Meta(ge=1, le=100)]]
    ranks: dict[Level, int]
    down: Level


class MoveRule(Numbers, frozen=True):
    move: Length
    run: Length
    keeps_cover: Length


class StrikeRule(ReachRule, frozen=True):
    fist: int
    unaware: Rank


class GrenadeRule(ThrowRule, frozen=True):
    ranks: int


class BlastRule(Numbers, frozen=True):
    inner: Rank
    outer: Rank
    unaware: Rank


class AidRule(ReachRule, frozen=True):
    needs: Rank


class Rules(Numbers, frozen=True):
    roll: RollRule
    location: LocationRule
    range: RangeRule
    cover: CoverRule
    map_cover: MapCoverRule
    take_cover: TakeCoverRule
    target_motion: MotionRule
    shooter_motion: MotionRule
    vehicle: Shift
    steady: Shift
    sight: SightRule
    style: StyleRule
    visibility: VisibilityRule
    aim: Shift
    blocked: BlockedRule
    deviation: DeviationRule
    thrown: ThrownRule
    damage: DamageRule
    wounds: WoundRule
    move: MoveRule
    strike: StrikeRule
    throw: GrenadeRule
    blast: BlastRule
    aid: AidRule
    drag: DragRule
