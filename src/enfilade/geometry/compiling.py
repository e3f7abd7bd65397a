"""Runs the ray tests interpreted until they have cost more than loading Numba would.

A short command on a small map therefore starts at once, and a long job gets compiled code.
Both give the same answers, because they are the same functions.
"""

import inspect
import time
from array import array
from collections.abc import Callable
from functools import cache
from typing import Any

from enfilade.geometry import rays

Kernel = Callable[[rays.World, rays.Ints, rays.Floats, rays.Ints, bool], None]

PATIENCE = 0.75
"""Seconds of interpreted work in one process, after which the compiled kernels are loaded."""
_CHUNK = 64
_interpreted_seconds = 0.0


@cache
def compiled() -> dict[Kernel, Kernel]:
    """Each entry point's compiled twin. It is built at first use and kept in Numba's disk cache."""
    import numba
    from numba.extending import register_jitable

    entries = (rays.look_each, rays.walk_each)
    # The kernels allocate nothing, so counting references to the arrays would only cost time.
    options = {"_nrt": False, "error_model": "numpy"}
    for _, function in inspect.getmembers(rays, inspect.isfunction):
        if function.__module__ == rays.__name__ and function not in entries:
            register_jitable(**options)(function)
    try:
        return {entry: numba.njit(cache=True, **options)(entry) for entry in entries}
    except RuntimeError:  # no folder can hold the cache
        return {entry: numba.njit(**options)(entry) for entry in entries}


def use_compiled() -> None:
    """Skip the wait, for a job that is known to be large."""
    global _interpreted_seconds
    _interpreted_seconds = PATIENCE


class Runner:
    """Runs kernels over one world. The world holds working space, so calls must not overlap."""

    def __init__(self, world: rays.World) -> None:
        self._world = world
        self._views: Any = None

    def run(
        self, kernel: Kernel, kinds: "array[int]", rows: "array[float]", count: int, record: bool
    ) -> "array[int]":
        """One answer for each of the `count` queries that are laid end to end in `rows`."""
        global _interpreted_seconds
        answers = array("q")
        width = len(rows) // count if count else 0
        while (done := len(answers)) < count:
            if _interpreted_seconds >= PATIENCE:
                return answers + self._run_compiled(
                    kernel, kinds, rows[done * width :], count - done, record
                )
            out = array("q", bytes(8 * min(_CHUNK, count - done)))
            started = time.thread_time()
            kernel(self._world, kinds, rows[done * width : (done + _CHUNK) * width], out, record)
            _interpreted_seconds += time.thread_time() - started
            answers += out
        return answers

    def _run_compiled(
        self, kernel: Kernel, kinds: "array[int]", rows: "array[float]", count: int, record: bool
    ) -> "array[int]":
        import numpy as np

        view: Any = np.frombuffer
        if self._views is None:
            self._views = rays.World(*map(np.asarray, self._world))  # type: ignore[arg-type]
        out = array("q", bytes(8 * count))
        compiled()[kernel](self._views, view(kinds, "i8"), view(rows), view(out, "i8"), record)
        return out
