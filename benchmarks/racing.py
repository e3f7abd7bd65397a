"""Racing Enfilade against a peer in one run, with cold caches on both sides."""

import functools
import gc
import platform
import statistics
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

import enfilade
from enfilade.core import leaving, parsing, records, registry
from enfilade.core.reading import schema
from enfilade.kit import conditions
from enfilade.outcomes import tracking

LAPS = 7
STRUCTURE = (
    conditions._defaults,
    leaving.verbs_of,
    parsing.verbs_by_spelling,
    records.field_infos,
    records.field_types,
    records.marked_fields,
    registry._entry_points,
    registry._load,
    schema.struct_keys,
    tracking._row_class,
)
"""These describe classes and plug-ins, as importing does. Nothing of a fight is kept in them."""


class Case(NamedTuple):
    """Two ways to the same answer. Each is called afresh, and must return equal values."""

    label: str
    ours: Callable[[], object]
    peer: Callable[[], object]


def forget() -> None:
    """Empty every function cache that holds a result, Enfilade's and the peer's alike."""
    for thing in gc.get_objects():
        if isinstance(thing, functools._lru_cache_wrapper) and _holds_results(thing):
            thing.cache_clear()


def _holds_results(cached: Callable[..., object]) -> bool:
    """Whether it is ours or icepool's."""
    wrapped = getattr(cached, "__wrapped__", cached)
    module = getattr(getattr(wrapped, "func", wrapped), "__module__", None) or ""
    return module.startswith(("enfilade", "icepool")) and cached not in STRUCTURE


def cold_seconds(work: Callable[[], object], laps: int = LAPS) -> tuple[float, object]:
    """The median CPU time of `work` with cold caches, and its answer."""
    times = []
    for _ in range(laps):
        forget()
        gc.collect()
        start = time.process_time()
        answer = work()
        times.append(time.process_time() - start)
    return statistics.median(times), answer


def fresh_odds(encounter: enfilade.Encounter, actions: list[str], target: str) -> tuple:
    """The chances to hit and to put down, from an encounter that remembers nothing."""
    encounter.memos.clear()
    odds = enfilade.odds(encounter, actions).targets[target]
    return odds.hit, odds.down


def race(cases: Iterable[Case], peer_name: str = "icepool") -> float:
    """Print a Markdown table of the cases, and return the ratio of the total times."""
    print(f"| Case | Enfilade | {peer_name} | Ratio |\n|---|---|---|---|")
    our_total = peer_total = 0.0
    for case in cases:
        laps = []
        for _ in range(LAPS):  # In turn, so that a change in the machine's speed falls on both.
            ours, our_answer = cold_seconds(case.ours, laps=1)
            peer, peer_answer = cold_seconds(case.peer, laps=1)
            if our_answer != peer_answer:
                raise SystemExit(f"{case.label}: {our_answer} is not {peer_name}'s {peer_answer}")
            laps.append((ours, peer, peer / ours))
        ours, peer, ratio = map(statistics.median, zip(*laps, strict=True))
        our_total, peer_total = our_total + ours, peer_total + peer
        print(f"| {case.label} | {ours * 1e3:.1f} ms | {peer * 1e3:.1f} ms | {ratio:.1f}× |")
    ratio = peer_total / our_total
    print(f"| all | {our_total * 1e3:.1f} ms | {peer_total * 1e3:.1f} ms | {ratio:.1f}× |")
    print(f"\nPython {platform.python_version()} on {platform.machine()}")
    return ratio
