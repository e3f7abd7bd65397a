"""Playing fights on every core, or on a cluster."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf
from threading import Lock, Thread
from time import monotonic
from typing import NamedTuple, Self

from enfilade.analysis.simulation.chunk_schedule import ChunkSchedule
from enfilade.analysis.simulation.cluster import Cluster
from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.runner import Runner
from enfilade.analysis.simulation.trial import Trial
from enfilade.analysis.simulation.worker import Lost, WorkerProcess
from enfilade.core.running import deadline

Progress = Callable[[int, int], None]
"""Told the fights played so far, and how many there will be as far as is known."""

CHUNK_SECONDS = 0.25
START_AFTER = 1.0
"""Unless a number of workers is asked for, a run this short never pays for starting any."""


class TimeLimits(NamedTuple):
    """When to stop, on the monotonic clock: as a rule, and while no fight has finished."""

    run: float
    first_fight: float


_UNLIMITED = TimeLimits(inf, inf)


class CutShort(KeyboardInterrupt):
    """Ctrl-C, with what had been counted of each order."""

    def __init__(self, counts: list[Counts]) -> None:
        super().__init__()
        self.counts = counts


class _Slot:
    """One worker's share: chunks that grow or shrink to take about `CHUNK_SECONDS`."""

    def __init__(self, play: Callable[[Trial, range], Counts]) -> None:
        self._play = play
        self._known: Trial | None = None
        self._size = 1
        self._busy = Lock()

    def work_once(self, schedule: ChunkSchedule, *, impatient: bool = False) -> bool:
        chunk = schedule.take(self._size, self._known)
        if chunk is None and impatient:
            chunk = schedule.take_over(self._known)  # Its worker may still be starting up.
        if chunk is None:
            return False
        started = monotonic()
        try:
            counts = self._play(chunk.trial, chunk.numbers)
        except Lost:
            schedule.give_back(chunk)
            raise
        fitting = len(chunk.numbers) * CHUNK_SECONDS / max(monotonic() - started, 1e-6)
        self._known, self._size = chunk.trial, max(1, min(int(fitting), 4 * self._size))
        schedule.hand_in(chunk, counts)
        return True

    def work(self, schedule: ChunkSchedule) -> None:
        """In a thread of its own, for a worker that is elsewhere."""
        with self._busy:
            try:
                while self.work_once(schedule):
                    pass
            except Lost:
                pass
            except Exception as error:
                schedule.fail(error)


class WorkerPool:
    """Plays fights in this process and in workers, each with a `Runner` that it keeps."""

    def __init__(
        self, workers: int | None, scheduler: str | None, progress: Progress | None
    ) -> None:
        self._progress = progress or (lambda played, total: None)
        self._played = 0
        self._runner: Runner | None = None
        self._started: list[WorkerProcess | Cluster] = []
        self._others: list[_Slot] = []
        self._own: _Slot | None = None
        self._unstarted = 0
        self._start_at = monotonic() + (0 if workers else START_AFTER)
        if scheduler is None:
            self._own = _Slot(self._play_here)
            self._unstarted = (workers or _cores()) - 1
        else:
            cluster = Cluster(scheduler)
            self._started.append(cluster)
            # Two chunks to a thread, so that none stands idle while a result travels.
            self._others = [_Slot(cluster.play) for _ in range(workers or 2 * cluster.threads)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for worker in self._started:
            worker.close()

    def play(self, orders: Sequence[tuple[Trial, range]]) -> list[Counts]:
        """The counts of each order."""
        counts = [Counts() for _ in orders]
        try:
            for latest in self.counting(orders):
                counts = latest
        except KeyboardInterrupt:
            raise CutShort(counts) from None
        return counts

    def counting(
        self, orders: Sequence[tuple[Trial, range]], limits: TimeLimits = _UNLIMITED
    ) -> Iterator[list[Counts]]:
        """The counts of each order so far, chunk by chunk, until all is played or time is up."""
        schedule, wait = ChunkSchedule(orders), 0.0
        try:
            for slot in self._others:
                Thread(target=slot.work, args=(schedule,), daemon=True).start()
            with suppress(deadline.OutOfTime):
                while schedule.unfinished(wait):
                    yield list(schedule.counts)
                    self._progress(self._played + schedule.played, self._played + schedule.total)
                    wait = 0 if self._work_once(schedule, limits) else CHUNK_SECONDS
        finally:
            schedule.close()
        yield list(schedule.counts)
        self._played += schedule.played
        self._progress(self._played, self._played)

    def _work_once(self, schedule: ChunkSchedule, limits: TimeLimits) -> bool:
        counted = any(done.fights for done in schedule.counts)
        with deadline.until(limits.run if counted else limits.first_fight):
            deadline.check()
            if self._unstarted and monotonic() >= self._start_at:
                self._start_workers(schedule)
            return self._own is not None and self._own.work_once(schedule, impatient=True)

    def _start_workers(self, schedule: ChunkSchedule) -> None:
        for _ in range(self._unstarted):
            process = WorkerProcess()
            self._started.append(process)
            self._others.append(slot := _Slot(process.play))
            Thread(target=slot.work, args=(schedule,), daemon=True).start()
        self._unstarted = 0

    def _play_here(self, trial: Trial, numbers: range) -> Counts:
        if self._runner is None or self._runner.trial is not trial:
            if self._runner is not None:
                self._runner.trial.encounter.memos.clear()  # A sweep has many encounters.
            self._runner = Runner(trial)
        return self._runner.play(numbers)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
