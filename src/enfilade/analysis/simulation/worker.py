"""What runs in a worker: a process on this machine, or a thread of a Dask worker."""

import atexit
import gc
import os
import pickle
import sys
import threading
from contextlib import suppress

from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.runner import Runner
from enfilade.analysis.simulation.trial import Trial
from enfilade.core.errors import EnfiladeError
from enfilade.core.running.processes import start_python

_held = threading.local()


def play_parcel(key: str, parcel: bytes, numbers: range) -> Counts:
    """Play fights of a pickled trial, with the tables of the last call if it is the same one."""
    runner: Runner | None = getattr(_held, "runner", None)
    if runner is None or runner.trial.key != key:
        runner = Runner(pickle.loads(parcel))
    _held.runner = None  # Tables that an error cut short must not be used again.
    counts = runner.play(numbers)
    _held.runner = runner
    return counts


def collect_garbage_seldom() -> None:
    """For a process that only simulates: its tables are many objects, and none is garbage."""
    gc.set_threshold(1_000_000, 50, 100)
    atexit.register(gc.freeze)  # Freeing them one by one would hold up the exit.


class Lost(Exception):
    """A worker is gone. Its chunk can be played by another."""


class WorkerProcess:
    """A child interpreter.

    `multiprocessing` would either fork, which is unsafe beside threads, or import the caller's
    script again, which would make every user of the library guard it.
    """

    def __init__(self) -> None:
        program = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
        self._process = start_python("-c", program, *sys.path)

    def play(self, trial: Trial, numbers: range) -> Counts:
        asks, answers = self._process.stdin, self._process.stdout
        assert asks and answers
        try:
            pickle.dump((trial.key, pickle.dumps(trial), numbers), asks)
            asks.flush()
            answer: Counts | EnfiladeError = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise Lost from None
        if isinstance(answer, EnfiladeError):
            raise answer
        return answer

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass  # Leaving the block closes the pipes and waits.


def serve() -> None:
    """Answer the parent until it closes the pipe."""
    collect_garbage_seldom()
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A ruleset may print.
    with suppress(EOFError, BrokenPipeError):
        while True:
            answer: Counts | EnfiladeError
            try:
                answer = play_parcel(*pickle.load(sys.stdin.buffer))
            except EnfiladeError as error:
                answer = error
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)
