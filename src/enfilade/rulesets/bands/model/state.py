"""Stats, gear, options, an encounter's own keys, and the state of a fight."""

from typing import Annotated, Literal

from msgspec import Meta, field

from enfilade import kit
from enfilade.kit import Count, Key, Numbers, Point, Positive, Record, Status
from enfilade.kit.close_quarters import CloseFighter
from enfilade.kit.space import Changes, Zone
from enfilade.kit.ties import TieOptions
from enfilade.kit.turns import QueueScene
from enfilade.kit.words import fold
from enfilade.rulesets.bands.model import vocabulary as words
from enfilade.rulesets.bands.model.numbers import Cells, Rules, Trait

Stat = Annotated[int, Meta(ge=0, le=4)]


class Stats(Record, frozen=True):
    attack: Stat = 1
    defence: Stat = 1
    stealth: Stat = 1
    notice: Stat = 1
    grit: Positive = 4


class Weapon(kit.Weapon, frozen=True, kw_only=True):
    profile: words.Profile
    base: words.Profile | None = None
    harm: Count = 2
    tags: tuple[str, ...] | None = None
    """None takes the tags of the era."""
    era: words.Era | None = None
    scale: words.Scale = "personal"
    smoke: Cells = 0
    """The radius of the cloud that a thrown weapon makes in place of doing harm."""

    def __post_init__(self) -> None:
        if self.profile == "sensor-guided" and self.base in (None, "sensor-guided"):
            raise ValueError('a sensor-guided weapon needs a `base`, such as "field-ranged"')
        if self.smoke and not (self.form == "thrown" and self.capacity):
            raise ValueError("only a thrown weapon with a `capacity` makes `smoke`")

    def spare_when_carried(self) -> int:
        """Grenades in `carries` come as one load."""
        bursts = self.smoke or not words.BURSTING.isdisjoint(map(fold, self.tags or ()))
        return 0 if bursts and self.form == "thrown" else super().spare_when_carried()

    @property
    def form(self) -> words.Profile:
        """The profile whose bands it uses."""
        return self.base if self.base and self.profile == "sensor-guided" else self.profile

    @property
    def melee(self) -> bool:
        return self.form in words.MELEE

    @property
    def heavy(self) -> bool:
        """Whether it is of vehicle scale or more."""
        return self.scale != "personal" or self.form == "vehicle"


class Options(TieOptions, frozen=True):
    era: words.Era | None = None
    measure: words.Measure = "metres"
    band: words.BandWord | None = None
    """With no map, the band between enemies who have no pair of their own."""
    momentum: str | None = None
    dice: Literal["ours", "own"] = "ours"
    rulings: Literal["default", "ask"] = "default"
    count_shots: bool = False
    confined: bool | None = None


class Pair(Record, frozen=True):
    between: tuple[str, str]
    band: words.BandWord


class Threat(Record, frozen=True):
    """A countdown. With no `targets` it falls on all who are not of its `side`."""

    name: Annotated[str, Meta(min_length=1, max_length=200)]
    kind: words.ThreatKind
    rounds: Positive | None = None
    harm: Count | None = None
    side: str | None = None
    spotter: str | None = None
    targets: tuple[str, ...] = ()
    at: Point | None = None
    area: bool = False
    """Whether it falls on whoever is there as it lands: round `at`, or else its first target."""

    @property
    def concerned(self) -> tuple[str, ...]:
        """Those of whom a side must see one to know of it. One with no targets is known to all."""
        return (*self.targets, self.spotter) if self.targets and self.spotter else self.targets


class Extras(Numbers, frozen=True):
    pairs: tuple[Pair, ...] = ()
    threats: tuple[Threat, ...] = ()
    tags: dict[str, Trait] = field(default_factory=dict)
    talents: dict[str, Trait] = field(default_factory=dict)


class Contact(Record, frozen=True):
    """How an observer stands towards a target. Confidence runs from 0 to 3."""

    target: str
    state: words.Targeting
    source: str
    confidence: int
    rounds: int | None = None
    at: Point | None = None
    """Where the target is thought to be, if it cannot be seen."""
    over: words.Targeting | None = None
    """The target's stated targeting at the time: a GM who restates it voids the contact."""


class Lock(Record, frozen=True):
    holder: str
    source: words.LockSource
    confidence: int
    rounds: int | None = None


class FireZone(Record, frozen=True):
    """Ground that a fighter keeps under fire: round a place, or with no map round some fighters."""

    owner: str
    side: str
    intent: words.Intent
    harm: int
    at: Point | None
    names: tuple[str, ...] = ()
    fresh: bool = True
    """Whether it was laid in the exchange that is now being played."""


class Cloud(Record, frozen=True):
    """Smoke: a zone of the map, or with no map round one fighter."""

    rounds: int
    zone: Zone | None = None
    fighter: str | None = None


class Unaware(Record, frozen=True):
    """A side that did not see `by` move the momentum, and whom it still takes to have it."""

    side: str
    holder: str | None
    by: str


class Stated(Record, frozen=True):
    """What the encounter last said of the scene, so that a GM's edit changes only what it names."""

    momentum: str | None = None
    pairs: tuple[Pair, ...] = ()
    threats: tuple[Threat, ...] = ()


class Fighter(CloseFighter):
    stats: Stats
    weapon: Weapon
    npc: Key[bool] = False
    talents: Key[tuple[str, ...]] = ()
    tags: Key[tuple[str, ...]] = ()
    scale: Key[words.Scale] = "personal"
    owner: Key[str | None] = None
    cover: Status[words.CoverState | None] = None
    targeting: Status[words.Targeting | None] = None
    suppressed: Status[bool] = False
    pressure: Status[Count] = 0
    resource: Status[words.Resource] = "ready"
    wounds: Status[Count] = 0
    jammed: Status[bool] = False
    crowd: Status[bool] = False
    fragile: Status[str | None] = None
    footing: Status[words.Footing | None] = None
    supplies: Status[Count | None] = None
    sheltered: Status[bool] = False
    steps: Status[Count] = 0
    crossed: Status[bool] = False
    minor: int = 0
    """How many of the points in `wounds` came from Minor wounds."""
    short: bool = False
    """Whether a Spent weapon is Low once it is reloaded."""
    put_away: tuple[tuple[str, words.Resource, bool], ...] = ()
    marks: frozenset[words.Mark] = frozenset()
    fading: frozenset[words.Mark] = frozenset()
    """The marks that end with the exchange now being played."""
    flanked_by: frozenset[str] = frozenset()
    drones: tuple[str, ...] = ()
    seen: frozenset[str] = frozenset()
    """The enemies to whom there was a line at the last look. Kept only where walls can hide."""
    contacts: tuple[Contact, ...] = ()
    """Only those that differ from what sight and the target's status would say."""
    locks: tuple[Lock, ...] = ()
    """The locks that enemies hold on this fighter."""
    decoy: Point | None = None
    left: Point | None = None
    """Where the fighter stood at the last look, if it has moved since."""
    stirred: bool = False
    """Whether the targeting that involves this fighter must be looked at again."""


class Scene(QueueScene):
    momentum: str | None = None
    pairs: tuple[Pair, ...] = ()
    zones: tuple[FireZone, ...] = ()
    clouds: tuple[Cloud, ...] = ()
    threats: tuple[Threat, ...] = ()
    broken: tuple[str, ...] = ()
    looked: Changes = Changes()
    """The map's changes at the last look."""
    stated: Stated = Stated()
    unaware: tuple[Unaware, ...] = ()


Fight = kit.Fight[Fighter, Scene, Rules, Options]
