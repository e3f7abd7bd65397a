"""The types of the numbers in rules.toml: one class for each rule that has any."""

from typing import Annotated, Literal

from msgspec import Meta

from enfilade.kit import Count, Length, Numbers, Positive
from enfilade.kit.blows import ReachRule
from enfilade.kit.grenades import ThrowRule
from enfilade.kit.rescue import DragRule
from enfilade.kit.space import Shots, Visibility

Motion = Literal["still", "moving", "running", "zigzag"]
Gait = Literal["walk", "run", "zigzag"]
Part = Literal["head", "chest", "abdomen", "right-arm", "left-arm", "right-leg", "left-leg"]
Location = Literal[Part, "arm", "arms", "leg", "legs"]
"""A part, or a pair of limbs."""
Few = Annotated[int, Meta(ge=0, le=20)]
_DIE = Meta(min_length=2, max_length=100)


class Factor(Numbers, frozen=True):
    highest: Positive
    halvings: Few
    highest_score: Positive
    score_per_bonus: Positive


class RollRule(Numbers, frozen=True):
    divisors: tuple[Positive, Positive, Positive]
    botch_every: Positive


class Base(Numbers, frozen=True):
    base: int


class Flat(Numbers, frozen=True):
    ease: int


class Band(Numbers, frozen=True):
    ease: int
    dc: int


class Range(Numbers, frozen=True):
    medium: Band
    long: Band


class TargetMotion(Numbers, frozen=True):
    ease: dict[Motion, int]


class Size(Numbers, frozen=True):
    ease: int
    sliver_seen: Annotated[float, Meta(ge=0, le=1)]


class Murk(Numbers, frozen=True):
    ease: dict[Visibility, int]


class Concealed(Numbers, frozen=True):
    ease: int
    guess_within: Length


class Cover(Numbers, frozen=True):
    protection: dict[str, Count]
    unlisted: dict[Shots, Count]


class Balance(Numbers, frozen=True):
    braced: int
    off_balance: int


class Handling(Numbers, frozen=True):
    unfamiliar: int


class AimRule(Numbers, frozen=True):
    bead_from: int


class Beats(Numbers, frozen=True):
    per_turn: Annotated[int, Meta(ge=1, le=20)]
    coordination_per_beat: Positive


class IntenseAction(Numbers, frozen=True):
    two: tuple[int, int]
    three: tuple[int, int, int]


class ReloadRule(Numbers, frozen=True):
    grades_worse: Few


class AreaFire(Numbers, frozen=True):
    radius: Length
    quality: Annotated[tuple[Annotated[int, Meta(ge=1, le=4)], ...], _DIE]


class PreEmpt(Numbers, frozen=True):
    against_aim: int
    hidden: int
    dive: Length
    beats: Few


class HitLocation(Numbers, frozen=True):
    faces: Annotated[tuple[Part, ...], _DIE]


class Damage(Numbers, frozen=True):
    yields: tuple[Count, Count, Count, Count]
    divisor: Positive


class Wounds(Numbers, frozen=True):
    ease: int
    down: Positive
    dying: Positive
    dead: Positive


class MoveRule(Numbers, frozen=True):
    metres: dict[Gait, Length]


class StrikeRule(ReachRule, frozen=True):
    base: int
    parry: int
    fist: Count


class ThrowBase(ThrowRule, frozen=True):
    base: int


class BlastRule(Numbers, frozen=True):
    inner: Annotated[int, Meta(ge=1, le=100)]
    outer: Annotated[int, Meta(ge=1, le=100)]


class AidRule(ReachRule, frozen=True):
    base: int


class Rules(Numbers, frozen=True, rename="kebab"):
    factor: Factor
    roll: RollRule
    fire: Base
    range: Range
    target_motion: TargetMotion
    size: Size
    visibility: Murk
    concealed: Concealed
    cover: Cover
    balance: Balance
    handling: Handling
    fall_of_shot: Flat
    aim: AimRule
    beats: Beats
    intense_action: IntenseAction
    reload: ReloadRule
    area_fire: AreaFire
    initiative: Base
    pre_empt: PreEmpt
    location: HitLocation
    damage: Damage
    wounds: Wounds
    stun: Base
    move: MoveRule
    strike: StrikeRule
    throw: ThrowBase
    blast: BlastRule
    aid: AidRule
    drag: DragRule
