"""Playing a trial's fights with either engine. Both give the same fights; only speed differs."""

import gc
import sys
from functools import cache

from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.plain import play_plain
from enfilade.analysis.simulation.trial import Trial
from enfilade.geometry import compiling
from enfilade.outcomes import kernel

MOST_OBJECTS = 2_200_000
"""About 400 MB in all. Each cache has a bound of its own, but among walls their sum is too much."""
_CELLS_AT_ONCE = 1 << 20


@cache
def _objects_at_rest() -> int:
    """What the process held when it was first asked, which is not the simulator's to free."""
    return sys.getallocatedblocks()


def compile_kernels(trial: Trial) -> None:
    """This takes some seconds once for an installation, and a moment once for a process."""
    if compiling.has_numba():
        kernel.compile()
        if not trial.encounter.terrain.open:
            compiling.load()


class Runner:
    """Plays any fights of one trial. What it learns is kept with the encounter."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self._plain = trial.is_plain
        compile_kernels(trial)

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
            self.trial.encounter.memos.clear()
            self.trial.encounter.terrain.forget()
            gc.collect()
            _objects_at_rest.cache_clear()
            _objects_at_rest()

    def _play_tabled(self, numbers: range) -> Counts:
        from enfilade.analysis.simulation.tables import tabled_lines

        counts = self.trial.ledger.count(tabled_lines(self.trial, numbers), numbers[0])
        counts.tabled = counts.fights
        return counts
