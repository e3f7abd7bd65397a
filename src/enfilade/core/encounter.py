"""An encounter once it has been read and checked: all that does not change in play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from enfilade.core.gear import Armour, Weapon
from enfilade.core.ruleset import Ruleset
from enfilade.core.state import OwnFight, State
from enfilade.geometry.terrain import Terrain


class ScenarioRules(Protocol):
    """What the turn loop asks of a scenario. `enfilade.scenario` has the rest."""

    @property
    def exits(self) -> Sequence[Any]:
        """The places that `leave` works from."""

    @property
    def has_secrets(self) -> bool: ...

    def look(self, fight: OwnFight) -> tuple[int, str | None] | None:
        """Fire triggers, bring in reserves and note who breaks. Then, if an objective is met,
        return its index and its side."""

    def end_round(self, fight: OwnFight) -> None: ...

    def is_due(self, name: str) -> bool:
        """Whether a fighter's arrival is only a matter of time."""

    def gives_point(self, fight: OwnFight, name: str, verb: str) -> bool:
        """Whether `leave` or `surrender` is worth listing for a fighter."""

    def objective_name(self, index: int, side: str | None) -> str | None:
        """None if it is a secret from that side."""

    def conceal(self, fight: OwnFight, side: str) -> None:
        """In a side's view, clear what tells of others' secret objectives."""


@dataclass(eq=False, repr=False)
class Encounter:
    """Made by `enfilade.load`. Only `name`, `names`, `sides` and `warnings` are public."""

    name: str
    description: str
    source: str
    """What it was read from, for messages."""
    names: tuple[str, ...]
    """The fighters, in file order."""
    sides: tuple[str, ...]
    ruleset: Ruleset
    terrain: Terrain
    rules: Any
    options: Any
    extras: Any
    weapons: dict[str, Weapon]
    armour: dict[str, Armour]
    overridden: frozenset[str]
    """The ids of the rules whose numbers this encounter changes."""
    placed: bool
    """False when the fighters have no positions."""
    document: dict[str, Any]
    """The file's data, with its includes and edits applied."""
    picture: bytes | None
    start: State
    groups: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The fighters under each `group` label, and under the name of each counted entry."""
    warnings: tuple[str, ...] = ()
    """What is allowed but looks like a mistake, worded as problems are."""
    scenario: ScenarioRules | None = None
    """None if the file has none of a scenario's keys."""
    neutral: tuple[str, ...] = field(init=False)
    friends: dict[str, frozenset[str]] = field(init=False)
    """For each side: itself and its allies."""
    foes: dict[str, frozenset[str]] = field(init=False)
    strangers: dict[str, tuple[str, ...]] = field(init=False)
    """For each side: those who know of its fighters only by seeing them, as neutrals do."""
    rows: dict[str, int] = field(init=False)
    memos: dict[Any, Any] = field(init=False, default_factory=dict)
    """Caches that hold for this encounter only, each under a key of its owner's."""

    def __post_init__(self) -> None:
        self.rows = {name: row for row, name in enumerate(self.names, start=1)}
        self.align((), ())

    def align(self, neutral: Iterable[str], alliances: Iterable[tuple[str, str]]) -> None:
        """Settle who is whose enemy, as the encounter is read."""
        self.neutral = tuple(dict.fromkeys(neutral))
        friends = {side: {side} for side in self.sides}
        for one, other in alliances:
            friends[one].add(other)
            friends[other].add(one)
        fighting = frozenset(self.sides).difference(self.neutral)
        self.friends = {side: frozenset(sides) for side, sides in friends.items()}
        self.foes = {s: fighting - friends[s] if s in fighting else frozenset() for s in self.sides}
        self.strangers = {
            s: tuple(o for o in self.sides if o not in friends[s]) for s in self.sides
        }

    def winners(self, winner: str | None) -> tuple[str, ...]:
        """A side and those who win with it."""
        return tuple(s for s in self.sides if winner is not None and s in self.friends[winner])

    def __repr__(self) -> str:
        return f"<Encounter {self.name!r}: {self.ruleset.name}, {len(self.names)} fighters>"
