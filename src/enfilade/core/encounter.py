"""An encounter once it has been read and checked: all that does not change in play."""

from dataclasses import dataclass, field
from typing import Any

from enfilade.core.gear import Armour, Weapon
from enfilade.core.ruleset import Ruleset
from enfilade.core.state import State
from enfilade.geometry.terrain import Terrain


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
    rows: dict[str, int] = field(init=False)
    memos: dict[Any, Any] = field(init=False, default_factory=dict)
    """Caches that hold for this encounter only, each under a key of its owner's."""

    def __post_init__(self) -> None:
        self.rows = {name: row for row, name in enumerate(self.names, start=1)}

    def __repr__(self) -> str:
        return f"<Encounter {self.name!r}: {self.ruleset.name}, {len(self.names)} fighters>"
