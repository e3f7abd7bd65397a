"""Is this fight fair? Many fights from one situation, and any one of them read in full."""

import math
import re
from collections.abc import Generator, Iterator
from contextlib import closing
from time import monotonic
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.replay import replay_fight
from enfilade.analysis.simulation.results import Simulation, Z, summarise
from enfilade.analysis.simulation.runner import compile_kernels
from enfilade.analysis.simulation.trial import Trial
from enfilade.analysis.simulation.worker_pool import TimeLimits
from enfilade.app.keywords import keywords_of
from enfilade.app.policies import Policies
from enfilade.app.queries import Subject
from enfilade.app.studies.first_turn import file_order_notes
from enfilade.app.studies.study import (
    FIGHTS,
    MOST_FIGHTS,
    ROUNDS,
    Interrupted,
    Playing,
    Sampling,
    Study,
    whole,
)
from enfilade.core.errors import InputError
from enfilade.core.events import Event
from enfilade.core.reading.names import quote
from enfilade.core.state import State
from enfilade.play.log import LoggedEvent, seen_by, tell

FINEST = 0.00001
_FIRST_LOOK = 500
_FIRST_FIGHT_SECONDS = 1.0
"""However short the time, the first fight is given this long."""


class Replay(Struct, frozen=True):
    name: str
    seed: int
    fight: int
    winner: str | None
    rounds: int
    down: tuple[str, ...]
    events: tuple[LoggedEvent, ...]
    players: dict[str, str]


@keywords_of(Study)
def simulate(
    subject: Subject,
    fights: int | None = None,
    *,
    until: float | None = None,
    seconds: float | None = None,
    **playing: Unpack[Playing],
) -> Simulation:
    """Play many fights by the plans and the `policies`; a game goes on from where it stands.

    With `until`, play until half of every side's 95% interval is at most that (0.005 is half a
    point), but no more than `fights`. With `seconds`, stop after that long, even if no fight has
    finished. The same seed and number of fights give the same counts with any engine, workers or
    scheduler. Ctrl-C raises `Interrupted`, a KeyboardInterrupt.
    """
    if until is not None and not FINEST <= until < 1:
        raise InputError(f"until: expected a precision from 0.001% to 99%, found {until * 100:g}%")
    study = Study((MOST_FIGHTS if until else FIGHTS) if fights is None else fights, **playing)
    (trial,), counts = study.trials(subject), Counts()
    notes = file_order_notes(trial.encounter, trial.start)
    try:
        with closing(_counting(study, trial, until, seconds)) as growing:
            for latest in growing:
                counts = latest
    except KeyboardInterrupt:
        if counts.fights:
            raise Interrupted(
                replace(summarise(trial, counts, interrupted=True), notes=notes)
            ) from None
        raise
    return replace(summarise(trial, counts), notes=notes)


def running(
    subject: Subject, *, seconds: float | None = None, **sampling: Unpack[Sampling]
) -> Iterator[Simulation]:
    """As `simulate`, but the result so far: at once, and then after each chunk of fights."""
    study = Study(**sampling)
    (trial,) = study.trials(subject)
    notes = file_order_notes(trial.encounter, trial.start)
    with closing(_counting(study, trial, None, seconds)) as growing:
        yield from (replace(summarise(trial, counts), notes=notes) for counts in growing)


def _counting(
    study: Study, trial: Trial, until: float | None, seconds: float | None
) -> Generator[Counts, None, None]:
    if seconds is not None and not seconds > 0:
        raise InputError(f"seconds: expected more than 0, found {seconds:g}")
    deadline = monotonic() + (seconds or math.inf)
    if seconds:  # The first run after installing must not spend all its time on this.
        compile_kernels(trial)
        deadline = max(deadline, monotonic() + seconds / 2)
    first_deadline = max(deadline, monotonic() + _FIRST_FIGHT_SECONDS)
    counts, goal = Counts(), min(study.fights, _FIRST_LOOK) if until else study.fights
    with study.pool(trial) as pool:
        while counts.fights < goal:
            before, numbers = counts, range(counts.fights + 1, goal + 1)
            limits = TimeLimits(deadline, deadline if before.fights else first_deadline)
            for (more,) in pool.counting([(trial, numbers)], limits):
                counts = Counts().add(before).add(more)
                yield counts
            if monotonic() > deadline:
                return
            if until:
                goal = min(study.fights, _fights_needed(summarise(trial, counts), until))


def _fights_needed(so_far: Simulation, precision: float) -> int:
    chances = so_far.chances.values()
    if all(chance.high - chance.low <= 2 * precision for chance in chances):
        return so_far.fights
    variance = max(chance.value * (1 - chance.value) for chance in chances)
    return max(math.ceil(variance * (Z / precision) ** 2), so_far.fights + so_far.fights // 20)


def replay(
    subject: Subject,
    fight: int,
    *,
    seed: int,
    rounds: int = ROUNDS,
    policies: Policies | None = None,
) -> Replay:
    """Fight number `fight`, from 1, of the run with this seed, with every roll and event."""
    (trial,) = Study(seed=seed, rounds=rounds, policies=policies, engine="plain").trials(subject)
    shown, line = replay_fight(trial, whole("replay", fight, 1, MOST_FIGHTS))
    result = summarise(trial, trial.ledger.count([line], fight))
    down = tuple(name for name, fate in result.fighters.items() if fate.down.value)
    winner = next(iter(result.first_wins), None)
    told = tuple(_told(trial, shown[-1][0], [event for _, events in shown for event in events]))
    return Replay(
        result.name, seed, fight, winner, result.rounds.median, down, told, result.players
    )


def frames(
    subject: Subject,
    fight: int,
    *,
    seed: int,
    rounds: int = ROUNDS,
    policies: Policies | None = None,
) -> list[tuple[State, list[LoggedEvent]]]:
    """The same fight as `replay`: the state at each decision and at the end, and what led to it."""
    (trial,) = Study(seed=seed, rounds=rounds, policies=policies).trials(subject)
    shown = replay_fight(trial, whole("replay", fight, 1, MOST_FIGHTS))[0]
    return [(state, _told(trial, state, events)) for state, events in shown]


def _told(trial: Trial, after: State, events: list[Event]) -> list[LoggedEvent]:
    return seen_by(tell(trial.encounter, trial.start, after, events), None)


def read_share(text: str, what: str) -> float:
    """A share as people type it: 60% or 0.6."""
    found = re.fullmatch(r"\s*±?([0-9]{1,9}(?:[.,][0-9]{0,12})?|\.[0-9]{1,12})\s*(%?)\s*", text)
    share = float(found[1].replace(",", ".")) / (100 if found[2] else 1) if found else -1
    if not 0 <= share <= 1:
        raise InputError(f"{what}: expected a share such as 0.5% or 60%, found {quote(text)}")
    return share
