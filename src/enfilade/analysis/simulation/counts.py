"""What is counted of each fight, and the sums over many."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight, Tally
from enfilade.core.presence import has_fallen
from enfilade.core.state import ROUND, Ending, Fighter, Scene, State
from enfilade.geometry.layout import Point
from enfilade.outcomes.memory import counter_entries
from enfilade.scenario.model import scenario_of

Result = tuple[str, str]
"""("win", SIDE), ("objective", INDEX) or one of these. A fight counts under all that fit it."""
DRAW: Result = ("draw", "")
OUT_OF_TIME: Result = ("draw", "time")
Course = tuple[int, int]
"""The code of a fight's ending, and how many rounds it lasted."""
_HOW_ENDED = Scene.__struct_fields__.index("how_ended")
_STANDING = [Fighter.__struct_fields__.index(name) for name in ("down", "out_of_fight", "at")]


@dataclass
class Counts:
    """Whole numbers only, so that they add up the same in any order."""

    fights: int = 0
    tabled: int = 0
    """How many of them the kernel played."""
    with_friendly_hits: int = 0
    endings: Counter[Result] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    losses: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The fights that a side ended with so many down."""
    columns: Counter[int] = field(default_factory=Counter)
    """The sum of each column of the ledger that is a count."""
    first: dict[Result, int] = field(default_factory=dict)
    """The number of the first fight with each ending."""
    courses: Counter[Course] = field(default_factory=Counter)
    first_of_course: dict[Course, int] = field(default_factory=dict)
    falls: Counter[tuple[str, Point]] = field(default_factory=Counter)
    """How many of a side's fighters fell at a place."""

    def add(self, other: "Counts") -> Self:
        self.fights += other.fights
        self.tabled += other.tabled
        self.with_friendly_hits += other.with_friendly_hits
        self.endings.update(other.endings)
        self.rounds.update(other.rounds)
        self.losses.update(other.losses)
        self.columns.update(other.columns)
        self.courses.update(other.courses)
        self.falls.update(other.falls)
        _keep_least(self.first, other.first)
        _keep_least(self.first_of_course, other.first_of_course)
        return self


class Ledger:
    """A fight is one line of integers. Each attribute is where a block of columns begins.

    All but `round` and `ending` have a column for each fighter. Those before `round` are added to
    as the fight goes; the rest are the `code` of each of `slots` at its end.
    """

    def __init__(self, encounter: Encounter, start: State, last_round: int) -> None:
        size = len(encounter.names)
        self.fired, self.struck, self.friendly, self.round = range(0, 4 * size, size)
        self.ending, self.down = self.round + 1, self.round + 2
        self.spared = self.down + size
        """Whether a fighter who is `down` to the rules is only out of the fight."""
        self.at = self.spared + size
        self.width = self.at + size
        self._spots: dict[Point, int] = {}
        rows = encounter.rows.values()
        self.slots = [(0, ROUND), (0, _HOW_ENDED), *((r, f) for f in _STANDING for r in rows)]
        objectives = scenario_of(encounter).objectives
        self._endings = [
            None,
            *map(Ending, (None, *encounter.sides)),
            *(Ending(objective.side, index) for index, objective in enumerate(objectives)),
        ]
        self._encounter = encounter
        fight: AnyFight = Fight(encounter, start)
        self._place = {name: place for place, name in enumerate(encounter.names)}
        self._side = {fighter.name: fighter.side for fighter in fight.everyone}
        self._sides = encounter.sides
        self._can_fall = [
            one.name
            for one in fight.everyone
            if encounter.placed and (not one.down or one.out_of_fight == "waiting")
        ]
        self._first_round, self._last_round = start[0][ROUND], last_round

    def line_of(self, fight: AnyFight, tally: Iterable[Tally]) -> list[int]:
        """The line of a fight that has ended, and in which these events were counted."""
        line = [0] * self.round
        for column, amount in counter_entries(self._encounter, tally):
            line[column] += amount
        state = fight.freeze()
        return [*line, *[self.code(state[row][field]) for row, field in self.slots]]

    def code(self, value: Any) -> int:
        """The value of one of `slots`, as a number."""
        if type(value) is Ending:
            return self._endings.index(value)
        if type(value) is tuple:
            # To half a metre, so that a map with no grid has few of them too.
            spot = (round(2 * value[0]) / 2, round(2 * value[1]) / 2)
            return self._spots.setdefault(spot, len(self._spots))
        return int(value) if isinstance(value, int) else not has_fallen(value)

    def count(self, lines: Any, first_number: int) -> Counts:
        """The sums of consecutive fights, given as rows of an array or as lists."""
        import numpy as np

        lines = np.array(lines)
        lines[:, self.down : self.spared] &= 1 - lines[:, self.spared : self.at]
        counts = Counts(len(lines))
        counts.columns.update(
            dict(enumerate(lines[:, : self.spared].sum(axis=0, dtype=np.int64).tolist()))
        )
        counts.with_friendly_hits = int(lines[:, self.friendly : self.round].any(axis=1).sum())
        lengths = np.minimum(lines[:, self.round], self._last_round) - self._first_round
        counts.rounds.update(_occurrences(np.bincount(lengths)))
        for side in self._sides:
            own = [self.down + self._place[n] for n, its in self._side.items() if its == side]
            lost = lines[:, own].sum(axis=1)
            counts.losses.update({(side, k): n for k, n in _occurrences(np.bincount(lost)).items()})
        endings = np.where(lines[:, self.round] > self._last_round, 0, lines[:, self.ending])
        span = self._last_round + 1
        courses = np.unique(endings * span + lengths, return_index=True, return_counts=True)
        for key, first, fights in zip(*(column.tolist() for column in courses), strict=True):
            course = divmod(key, span)
            counts.courses[course], counts.first_of_course[course] = fights, first_number + first
            results = self._results(self._endings[course[0]])
            counts.endings.update(dict.fromkeys(results, fights))
            _keep_least(counts.first, dict.fromkeys(results, first_number + first))
        spots = list(self._spots)
        for name in self._can_fall:
            place = self._place[name]
            fallen = lines[:, self.at + place][lines[:, self.down + place] == 1]
            for spot, times in _occurrences(np.bincount(fallen)).items():
                counts.falls[self._side[name], spots[spot]] += times
        return counts

    def _results(self, ending: Ending | None) -> list[Result]:
        if ending is None:
            return [DRAW, OUT_OF_TIME]
        results = [("win", side) for side in self._encounter.winners(ending.winner)] or [DRAW]
        return results + [("objective", str(ending.objective))] * (ending.objective is not None)


def _occurrences(histogram: Any) -> dict[int, int]:
    return {value: times for value, times in enumerate(histogram.tolist()) if times}


def _keep_least(numbers: dict[Any, int], more: dict[Any, int]) -> None:
    for key, number in more.items():
        numbers[key] = min(number, numbers.get(key, number))
