"""What is counted of each fight, and the sums over many."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from enfilade.core.encounter import Encounter
from enfilade.core.events import Fired, Hit
from enfilade.core.fight import AnyFight, Fight, Tally
from enfilade.core.state import ROUND, State

Ending = tuple[str, str]
"""("win", SIDE), or one of the two draws."""
OUT_OF_TIME: Ending = ("draw", "time")
NO_ONE_UP: Ending = ("draw", "no one up")


@dataclass
class Counts:
    """Whole numbers only, so that they add up the same in any order."""

    fights: int = 0
    tabled: int = 0
    """How many of them the kernel played."""
    with_friendly_hits: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    losses: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The fights that a side ended with so many down."""
    columns: Counter[int] = field(default_factory=Counter)
    """The sum of each column of the ledger."""
    first: dict[Ending, int] = field(default_factory=dict)
    """The number of the first fight with each ending."""

    def add(self, other: "Counts") -> Self:
        self.fights += other.fights
        self.tabled += other.tabled
        self.with_friendly_hits += other.with_friendly_hits
        self.endings.update(other.endings)
        self.rounds.update(other.rounds)
        self.losses.update(other.losses)
        self.columns.update(other.columns)
        for ending, number in other.first.items():
            self.first[ending] = min(number, self.first.get(ending, number))
        return self


class Ledger:
    """A fight is one line of integers. Each attribute is where a block of columns begins.

    All but `round` have a column for each fighter. Those before `round` are added to as the fight
    goes; the rest are how it ended.
    """

    def __init__(self, encounter: Encounter, start: State, last_round: int) -> None:
        size = len(encounter.names)
        self.fired, self.struck, self.friendly, self.round = range(0, 4 * size, size)
        self.down = self.round + 1
        self.width = self.down + size
        fight: AnyFight = Fight(encounter, start)
        self._place = {name: place for place, name in enumerate(encounter.names)}
        self._side = {fighter.name: fighter.side for fighter in fight.fighters}
        self._sides = encounter.sides
        self._first_round, self._last_round = start[0][ROUND], last_round

    def entries(self, tally: Iterable[Tally]) -> Iterator[tuple[int, int]]:
        """The columns that these events add to, with the amounts."""
        for event in tally:
            if type(event) is Fired:
                yield self.fired + self._place[event.by], event.rounds
            elif type(event) is Hit:
                yield self.struck + self._place[event.target], 1
                if event.by and self._side[event.by] == self._side[event.target]:
                    yield self.friendly + self._place[event.by], 1

    def line_of(self, fight: AnyFight, tally: Iterable[Tally]) -> list[int]:
        """The line of a fight that has ended, and in which these events were counted."""
        line = [0] * self.round
        for column, amount in self.entries(tally):
            line[column] += amount
        return [*line, fight.scene.round, *[fighter.down for fighter in fight.fighters]]

    def count(self, lines: Any, first_number: int) -> Counts:
        """The sums of consecutive fights, given as rows of an array or as lists."""
        import numpy as np

        lines = np.asarray(lines)
        counts = Counts(len(lines))
        counts.columns.update(dict(enumerate(lines.sum(axis=0, dtype=np.int64).tolist())))
        counts.with_friendly_hits = int(lines[:, self.friendly : self.round].any(axis=1).sum())
        lengths = np.minimum(lines[:, self.round], self._last_round) - self._first_round
        counts.rounds.update(_occurrences(np.bincount(lengths)))
        standing = {}
        for side in self._sides:
            own = [self.down + self._place[n] for n, its in self._side.items() if its == side]
            lost = lines[:, own].sum(axis=1)
            counts.losses.update({(side, k): n for k, n in _occurrences(np.bincount(lost)).items()})
            standing[side] = lost < len(own)
        sides_up = np.sum(list(standing.values()), axis=0)
        endings = {("win", side): up & (sides_up == 1) for side, up in standing.items()}
        for ending, so in (endings | {OUT_OF_TIME: sides_up > 1, NO_ONE_UP: sides_up == 0}).items():
            if so.any():
                counts.endings[ending] = int(so.sum())
                counts.first[ending] = first_number + int(so.argmax())
        return counts


def _occurrences(histogram: Any) -> dict[int, int]:
    return {value: times for value, times in enumerate(histogram.tolist()) if times}
