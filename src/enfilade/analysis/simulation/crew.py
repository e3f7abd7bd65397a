"""Playing fights on every core, or on a cluster."""

import os
from collections.abc import Callable, Sequence
from math import inf
from threading import Lock, Thread
from time import monotonic
from typing import Self

from enfilade.analysis.simulation.cluster import Cluster
from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.players import Player
from enfilade.analysis.simulation.rota import Rota
from enfilade.analysis.simulation.trial import Trial
from enfilade.analysis.simulation.worker import Lost, WorkerProcess

Progress = Callable[[int, int], None]
"""Told the fights played so far, and how many there will be as far as is known."""

CHUNK_SECONDS = 0.25
HIRE_AFTER = 1.0
"""Unless a number of workers is asked for, a run this short never pays for starting any."""


class CutShort(KeyboardInterrupt):
    """Ctrl-C, with what had been counted of each order."""

    def __init__(self, counts: list[Counts]) -> None:
        super().__init__()
        self.counts = counts


class _Hand:
    """One worker's share: chunks that grow or shrink to take about `CHUNK_SECONDS`."""

    def __init__(self, play: Callable[[Trial, range], Counts]) -> None:
        self._play = play
        self._known: Trial | None = None
        self._size = 1
        self._busy = Lock()

    def work_once(self, rota: Rota, *, impatient: bool = False) -> bool:
        chunk = rota.take(self._size, self._known)
        if chunk is None and impatient:
            chunk = rota.take_over(self._known)  # Its worker may still be starting up.
        if chunk is None:
            return False
        started = monotonic()
        try:
            counts = self._play(chunk.trial, chunk.numbers)
        except Lost:
            rota.give_back(chunk)
            raise
        fitting = len(chunk.numbers) * CHUNK_SECONDS / max(monotonic() - started, 1e-6)
        self._known, self._size = chunk.trial, max(1, min(int(fitting), 4 * self._size))
        rota.hand_in(chunk, counts)
        return True

    def work(self, rota: Rota) -> None:
        """In a thread of its own, for a worker that is elsewhere."""
        with self._busy:
            try:
                while self.work_once(rota):
                    pass
            except Lost:
                pass
            except Exception as error:
                rota.fail(error)


class Crew:
    """This process and its workers. They keep their tables from one `play` to the next."""

    def __init__(
        self, workers: int | None, scheduler: str | None, progress: Progress | None
    ) -> None:
        self._progress = progress or (lambda played, total: None)
        self._played = 0
        self._player: Player | None = None
        self._hired: list[WorkerProcess | Cluster] = []
        self._others: list[_Hand] = []
        self._own: _Hand | None = None
        self._vacancies = 0
        self._hire_at = monotonic() + (0 if workers else HIRE_AFTER)
        if scheduler is None:
            self._own = _Hand(self._play_here)
            self._vacancies = (workers or _cores()) - 1
        else:
            cluster = Cluster(scheduler)
            self._hired.append(cluster)
            # Two chunks to a thread, so that none stands idle while a result travels.
            self._others = [_Hand(cluster.play) for _ in range(workers or 2 * cluster.threads)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for hired in self._hired:
            hired.close()

    def play(self, orders: Sequence[tuple[Trial, range]], deadline: float = inf) -> list[Counts]:
        """The counts of each order: past the deadline, on the monotonic clock, of fewer fights."""
        rota = Rota(orders)
        try:
            for hand in self._others:
                Thread(target=hand.work, args=(rota,), daemon=True).start()
            wait = 0.0
            while rota.unfinished(wait):
                self._progress(self._played + rota.played, self._played + rota.total)
                if monotonic() > deadline and all(done.fights for done in rota.counts):
                    rota.fail(TimeoutError())
                    break
                if self._vacancies and monotonic() >= self._hire_at:
                    self._hire(rota)
                worked = self._own and self._own.work_once(rota, impatient=True)
                wait = 0 if worked else CHUNK_SECONDS
        except BaseException as error:
            rota.fail(error)
            if isinstance(error, KeyboardInterrupt):
                raise CutShort(list(rota.counts)) from None
            raise
        self._played += rota.total
        self._progress(self._played, self._played)
        return list(rota.counts)

    def _hire(self, rota: Rota) -> None:
        for _ in range(self._vacancies):
            process = WorkerProcess()
            self._hired.append(process)
            self._others.append(hand := _Hand(process.play))
            Thread(target=hand.work, args=(rota,), daemon=True).start()
        self._vacancies = 0

    def _play_here(self, trial: Trial, numbers: range) -> Counts:
        if self._player is None or self._player.trial is not trial:
            if self._player is not None:
                self._player.trial.encounter.memos.clear()  # A sweep has many encounters.
            self._player = Player(trial)
        return self._player.play(numbers)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
