"""What is to be simulated."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal
from uuid import uuid4

from enfilade.analysis.simulation.counts import Ledger
from enfilade.core.encounter import Encounter
from enfilade.core.state import ROUND, State
from enfilade.geometry import compiling
from enfilade.play.players import Players

Engine = Literal["auto", "plain"]
Builder = Callable[[dict[str, Any], str], Encounter]
"""Makes an encounter from its document, in another process."""


@dataclass(eq=False)
class Trial:
    """Fights from one state. The seed and its number settle all that happens in a fight."""

    encounter: Encounter
    start: State
    seed: int
    rounds: int
    engine: Engine
    build: Builder
    players: Players = field(default_factory=dict)
    """The sides that the default policy does not play."""
    key: str = field(default_factory=lambda: uuid4().hex)
    """Tells a worker whether the tables that it holds are this trial's."""

    @cached_property
    def last_round(self) -> int:
        return int(self.start[0][ROUND]) + self.rounds

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.encounter, self.start, self.last_round)

    @property
    def is_plain(self) -> bool:
        """Whether this process would play it with the `plain` engine."""
        return self.engine == "plain" or bool(self.players) or not compiling.has_numba()

    @property
    def player_names(self) -> dict[str, str]:
        named = {side: player.name for side, player in self.players.items()}
        return {side: named.get(side, "default") for side in self.encounter.sides}

    def __reduce__(self) -> tuple[Any, ...]:
        encounter = self.encounter
        start = None if self.start is encounter.start else self.start
        settings = (self.seed, self.rounds, self.engine, self.build, self.players, self.key)
        return _rebuilt, (self.build, encounter.document, encounter.name, start, settings)


def _rebuilt(
    build: Builder, document: dict[str, Any], name: str, start: State | None, settings: Any
) -> Trial:
    encounter = build(document, name)
    return Trial(encounter, start or encounter.start, *settings)
