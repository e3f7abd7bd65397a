"""The types of the numbers in rules.toml: one class for each rule that has any."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, field

from enfilade.kit import Count, Length, Numbers, Positive
from enfilade.rulesets.bands.model import vocabulary as words
from enfilade.rulesets.bands.model.vocabulary import Band, Means, Outcome

Cells = Annotated[int, Meta(ge=0, le=1000)]
Share = Annotated[float, Meta(gt=0, le=1)]


class BandRule(Numbers, frozen=True):
    cells: dict[Band, Positive]
    unit: dict[words.Measure, Length]
    high_ground: Length

    def __post_init__(self) -> None:
        if "beyond" in self.cells:
            raise ValueError("Beyond Scene has no far edge")
        limits = [self.cells[band] for band in words.BANDS[:-1]]
        if any(near >= far for near, far in pairwise(limits)) or not all(self.unit.values()):
            raise ValueError("each band must reach further than the one before it")


class Profile(Numbers, frozen=True):
    comfortable: tuple[Band, ...] = ()
    pressured: dict[Band, Count] = field(default_factory=dict)
    conditional: dict[Band, tuple[Means, ...]] = field(default_factory=dict)
    needs: tuple[Means, ...] = ()
    """One of these, at any band."""


class PermissionRule(Numbers, frozen=True):
    conditional: Count
    profiles: dict[words.Profile, Profile]


class Pressure(Numbers, frozen=True):
    most: Count
    causes: dict[str, Count]


class Edge(Numbers, frozen=True):
    most: Count
    causes: dict[str, Count]


class RollRule(Numbers, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=10)]
    sides: Annotated[int, Meta(ge=2, le=100)]
    least: dict[Outcome, int]

    def __post_init__(self) -> None:
        if "trouble" in self.least:
            raise ValueError("Trouble is whatever falls short of `unstable`")
        if any(self.least[a] > self.least[b] for a, b in pairwise(words.OUTCOMES[1:])):
            raise ValueError("a better outcome cannot need a lower total")


class Harm(Numbers, frozen=True):
    harm: dict[Outcome, int]
    """What each outcome that lets harm through adds to the weapon's."""


class KillZone(Numbers, frozen=True):
    steps: Annotated[int, Meta(ge=1, le=10)]
    countermeasures: tuple[Means, ...]
    answer_the_angle: tuple[Means, ...]
    harm: Count
    smoke_cells: Cells
    smoke_rounds: Positive


class CoverRule(Numbers, frozen=True):
    partial: Count
    hard_share: Share
    partial_share: Share


class Wounds(Numbers, frozen=True):
    points: dict[words.Severity, Positive]
    piercing: Count


class Cost(Numbers, frozen=True):
    graze: Count
    pressure: Count


class Source(Numbers, frozen=True):
    needs: tuple[Means, ...]
    breaks: tuple[words.LockBreak, ...]
    reach: Band
    magical: bool = False
    rounds: Positive | None = None


class Targeting(Numbers, frozen=True):
    memory: Positive
    confidence: dict[Outcome, Count]
    sources: dict[words.LockSource, Source]


class Detection(Numbers, frozen=True):
    steps: dict[Outcome, Count]
    spoof_rounds: Positive
    earshot: Band
    sensor_reach: Band
    needs: dict[str, tuple[Means, ...]]


class Movement(Numbers, frozen=True):
    cells: dict[words.Category, Cells]
    past_sprint: Cells
    heavy_armour: Positive
    crossing: dict[Band, Cells]
    slips_away: tuple[Means, ...]
    closes_freely: tuple[Means, ...]


class Groups(Numbers, frozen=True):
    blast: Cells


class BlastRule(Numbers, frozen=True):
    others: int


class Throw(Numbers, frozen=True):
    scatter: Cells


class Drag(Numbers, frozen=True):
    speed: Share


class Area(Numbers, frozen=True):
    cells: dict[words.Intent, Cells]
    sweep: dict[Outcome, int]
    flush: dict[Outcome, int]
    rounds: Positive


class Resource(Numbers, frozen=True):
    backlash: Count


class Thrown(Numbers, frozen=True):
    harm: Count


class Guidance(Numbers, frozen=True):
    bands: Count
    no_lock: Count
    eases: Count


class Countdown(Numbers, frozen=True):
    rounds: Positive
    harm: Count
    cells: Cells
    ways_out: tuple[words.WayOut, ...]


class Scale(Numbers, frozen=True):
    least_harm: Count
    against_vehicles: tuple[Means, ...]
    threats: dict[words.ThreatKind, Countdown]


class Era(Numbers, frozen=True):
    weapon: str
    tags: tuple[str, ...]


class Eras(Numbers, frozen=True):
    eras: dict[words.Era, Era]


class Trait(Numbers, frozen=True):
    """What a tag or a talent does."""

    like: tuple[str, ...] = ()
    """The tags that it also counts as."""
    supplies: tuple[Means, ...] = ()
    signal: tuple[Means, ...] = ()
    """Supplied until jammed."""
    comfortable: tuple[Band, ...] = ()
    refused: tuple[Band, ...] = ()
    pace: Annotated[int, Meta(ge=-1, le=1)] = 0


class Traits(Numbers, frozen=True):
    tags: dict[str, Trait]
    talents: dict[str, Trait]


class Rules(Numbers, frozen=True):
    band: BandRule
    permission: PermissionRule
    pressure: Pressure
    edge: Edge
    roll: RollRule
    attack: Harm
    defence: Harm
    under_fire: Harm
    kill_zone: KillZone
    cover: CoverRule
    wounds: Wounds
    cost: Cost
    targeting: Targeting
    detection: Detection
    movement: Movement
    groups: Groups
    blast: BlastRule
    throw: Throw
    drag: Drag
    area: Area
    resource: Resource
    thrown: Thrown
    guidance: Guidance
    scale: Scale
    era: Eras
    tag: Traits
