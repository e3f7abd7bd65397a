"""Runs the ray tests interpreted, and compiled by Numba once that is worth it and ready.

Both give the same answers, because they are the same functions. Numba is never needed, and only
a job that says `may_wait` is ever held up by it.
"""

import atexit
import inspect
import subprocess
import sys
import threading
import time
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from enfilade.geometry import rays

Kernel = Callable[[rays.World, rays.Ints, rays.Floats, rays.Ints, bool], None]

PATIENCE = 0.3
"""Seconds of interpreted work in one process, after which the compiled kernels are fetched."""
_cpu_time = getattr(time, "thread_time", time.process_time)  # some platforms lack the first
_CHUNK = 64
_ZERO = array("q", [0])
_ENTRIES: tuple[Kernel, ...] = (rays.look_each, rays.walk_each, rays.throw_each)

_compiled: dict[Kernel, Kernel] = {}
_interpreted_seconds = 0.0
_may_wait = ContextVar("may_wait", default=False)
LOADING = threading.Lock()
"""Held while kernels are fetched: none may be replaced under a thread that is calling it."""


@cache
def has_numba() -> bool:
    """Whether Numba can be imported. Asking imports it."""
    try:
        import_module("numba")
    except (ImportError, OSError):  # absent, or built for another NumPy or system
        return False
    return True


@contextmanager
def may_wait() -> Iterator[None]:
    """For a long job, which ends sooner if it waits for the compiled kernels."""
    token = _may_wait.set(True)
    try:
        yield
    finally:
        _may_wait.reset(token)


def compiled_twins(
    signatures: dict[Any, Any], helpers: Iterable[Any], or_compile_in_memory: bool
) -> dict[Any, Any]:
    """Functions as machine code, from Numba's disk cache, which is filled first if need be."""
    import numba
    from numba.extending import register_jitable

    if numba.config.DISABLE_JIT:
        return {}
    # The kernels allocate nothing, so counting references to the arrays would only cost time.
    options = {"_nrt": False, "error_model": "numpy"}
    for helper in helpers:
        register_jitable(**options)(helper)
    try:
        twins = {entry: numba.njit(cache=True, **options)(entry) for entry in signatures}
    except RuntimeError:  # no folder can hold the cache
        if not or_compile_in_memory:
            raise
        twins = {entry: numba.njit(**options)(entry) for entry in signatures}
    # `compile` gives the bare entry point, which does not work out the types at every call.
    return {entry: twin.compile(signatures[entry]) for entry, twin in twins.items()}


def load(*, or_compile_in_memory: bool = True) -> None:
    """Fetch the compiled ray tests."""
    with LOADING:
        if _compiled or not has_numba():
            return
        import numba

        functions = (function for _, function in inspect.getmembers(rays, inspect.isfunction))
        helpers = [f for f in functions if f.__module__ == rays.__name__ and f not in _ENTRIES]
        floats, ints = numba.typeof(array("d")), numba.typeof(array("q"))
        kinds = inspect.get_annotations(rays.World).values()
        fields = [floats if kind is rays.Floats else ints for kind in kinds]
        signature = (numba.types.NamedTuple(fields, rays.World), ints, floats, ints, numba.boolean)
        signatures = dict.fromkeys(_ENTRIES, signature)
        _compiled.update(compiled_twins(signatures, helpers, or_compile_in_memory))


@cache
def _load_in_background(loader: Callable[..., None]) -> None:
    with suppress(ImportError, RuntimeError):  # a platform may have no threads
        if find_spec("numba"):
            threading.Thread(
                target=_compile_elsewhere_then_load, args=(loader,), daemon=True
            ).start()


def _compile_elsewhere_then_load(loader: Callable[..., None]) -> None:
    """Compiling holds the interpreter's lock for seconds, so a child process fills the cache."""
    program = f"import sys; sys.path[:] = sys.argv[1:]; import {loader.__module__} as module; "
    program += f"module.{loader.__name__}(or_compile_in_memory=False)"
    command = [sys.executable, "-c", program, *sys.path]
    quiet = subprocess.DEVNULL
    with suppress(OSError, RuntimeError):
        child = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
        atexit.register(child.kill)
        if child.wait() == 0:
            # Not a daemon: the interpreter must not shut down under LLVM.
            threading.Thread(target=loader, daemon=False).start()


def fetch(loader: Callable[..., None]) -> None:
    """Call `load`, or another function like it: at once in a job that may wait, else unnoticed."""
    if not _may_wait.get():
        _load_in_background(loader)
    elif has_numba():
        loader()


def _prepare(to_come: float) -> None:
    """Fetch the compiled kernels if they are due. This may wait, so hold no lock."""
    if not _compiled and _interpreted_seconds + to_come >= PATIENCE:
        fetch(load)


def run(
    kernel: Kernel,
    world: rays.World,
    kinds: "array[int]",
    rows: "array[float]",
    out: "array[int]",
    record: bool = False,
) -> None:
    """Fill `out`. The world holds working space, so calls on one world must not overlap."""
    global _interpreted_seconds
    if twin := _compiled.get(kernel):
        twin(world, kinds, rows, out, record)
    else:
        started = _cpu_time()
        kernel(world, kinds, rows, out, record)
        _interpreted_seconds += _cpu_time() - started


def run_each(
    kernel: Kernel,
    world: rays.World,
    lock: "threading.Lock",
    kinds: "array[int]",
    rows: "array[float]",
    count: int,
) -> "array[int]":
    """One answer for each of the `count` queries that are laid end to end in `rows`."""
    if twin := _compiled.get(kernel):
        answers = _ZERO * count
        with lock:
            twin(world, kinds, rows, answers, False)
        return answers
    answers, began = array("q"), _interpreted_seconds
    while left := count - len(answers):
        _prepare((_interpreted_seconds - began) * left / max(len(answers), 1))
        out = _ZERO * (left if _compiled else min(left, _CHUNK))
        first, width = len(answers), len(rows) // count
        with lock:
            run(kernel, world, kinds, rows[first * width : (first + len(out)) * width], out)
        answers += out
    return answers
