"""Playing a trial's fights with either engine. Both give the same fights; only speed differs."""

import gc
import sys
from functools import cache
from typing import TYPE_CHECKING

from enfilade.agents.vantage import forget_surveys
from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.plain import play_plain
from enfilade.analysis.simulation.trial import Trial
from enfilade.geometry import compiling

if TYPE_CHECKING:
    from enfilade.analysis.simulation.tables import Tables

MOST_WORDS = 16_000_000
MOST_SUBJECTS = 200_000
"""Past either of these, the tables are thrown away and begun again."""
MOST_OBJECTS = 5_000_000
"""About 500 MB. Each cache has a bound of its own, but among walls their sum is too much."""
LESSON_IN_STEPS = 6
"""Learning a branch costs about as much as this many stages of the plain engine."""
PATIENCE = 20_000
"""The lessons between two looks at whether the tables are paying their way."""
IMPROVING = 1.1
"""Tables that do not pay yet are kept while the steps to a lesson grow by this much a look."""
_CELLS_AT_ONCE = 1 << 20


@cache
def _objects_at_rest() -> int:
    """What the process held when it was first asked, which is not the simulator's to free."""
    return sys.getallocatedblocks()


class Runner:
    """Plays any fights of one trial, and keeps what it learns for the next."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self._plain = trial.engine == "plain" or bool(trial.players) or not compiling.has_numba()
        self._tables: Tables | None = None
        self._looked = (0, 0)
        self._steps_before = 0.0

    @compiling.may_wait()
    def play(self, numbers: range) -> Counts:
        counts = Counts()
        batch = max(1, _CELLS_AT_ONCE // self.trial.ledger.width)
        while left := numbers[counts.fights :][:batch]:
            counts.add(play_plain(self.trial, left) if self._plain else self._play_tabled(left))
            self._keep_memory_bounded()
        return counts

    def _keep_memory_bounded(self) -> None:
        if sys.getallocatedblocks() - _objects_at_rest() > MOST_OBJECTS:
            self._tables = None
            self.trial.encounter.memos.clear()
            self.trial.encounter.terrain.forget()
            forget_surveys()
            gc.collect()
            _objects_at_rest.cache_clear()
            _objects_at_rest()

    def _play_tabled(self, numbers: range) -> Counts:
        from enfilade.analysis.simulation.tables import Tables

        if self._tables is None:
            self._tables, self._looked = Tables(self.trial), (0, 0)
        tables = self._tables
        counts = self.trial.ledger.count(tables.play(numbers, PATIENCE), numbers[0])
        counts.tabled = counts.fights
        lessons, steps = tables.lessons - self._looked[0], tables.steps - self._looked[1]
        if lessons >= PATIENCE:
            self._looked = (tables.lessons, tables.steps)
            improving = steps / lessons > IMPROVING * self._steps_before
            self._plain = lessons * LESSON_IN_STEPS > steps and not improving
            self._steps_before = steps / lessons
        if self._plain or tables.words > MOST_WORDS or tables.subjects > MOST_SUBJECTS:
            self._tables = None
        return counts
