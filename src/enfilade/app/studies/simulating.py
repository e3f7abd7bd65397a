"""Is this fight fair? Many fights from one situation, and any one of them read in full."""

import math
import re
import secrets
from collections.abc import Sequence
from time import monotonic
from typing import Any, get_args

from msgspec import Struct

from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.replay import replay_fight
from enfilade.analysis.simulation.results import Simulation, Z, summarise
from enfilade.analysis.simulation.trial import Engine, Trial
from enfilade.analysis.simulation.worker_pool import CutShort, Progress, WorkerPool
from enfilade.app.queries import Subject, position
from enfilade.core import flow
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.names import quote
from enfilade.core.state import OVER
from enfilade.formats.encounter.building import build
from enfilade.play.log import LoggedEvent, seen_by, tell

FIGHTS = 2000
ROUNDS = 50
MOST_FIGHTS = 10**10
MOST_ROUNDS = 10_000
MOST_WORKERS = 256
FINEST = 0.00001
_FIRST_LOOK = 500


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in a long run. `partial` is the result of what was done by then."""

    def __init__(self, partial: Any) -> None:
        super().__init__()
        self.partial = partial


class Replay(Struct, frozen=True):
    name: str
    seed: int
    fight: int
    winner: str | None
    rounds: int
    down: tuple[str, ...]
    events: tuple[LoggedEvent, ...]


def simulate(
    subject: Subject,
    fights: int | None = None,
    *,
    seed: int | None = None,
    rounds: int = ROUNDS,
    until: float | None = None,
    seconds: float | None = None,
    workers: int | None = None,
    engine: Engine = "auto",
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play many fights by the plans and the default policy; a game goes on from where it stands.

    With `until`, play until half of every side's 95% interval is at most that (0.005 is half a
    point), but no more than `fights`. With `seconds`, stop after that long. The same seed and
    number of fights give the same counts with any engine, workers or scheduler.
    Ctrl-C raises `Interrupted`, a KeyboardInterrupt.
    """
    if until is not None and not FINEST <= until < 1:
        raise InputError(f"until: expected a precision from 0.001% to 99%, found {until * 100:g}%")
    if seconds is not None and not seconds > 0:
        raise InputError(f"seconds: expected more than 0, found {seconds:g}")
    deadline = monotonic() + (seconds or math.inf)
    most = check_fights((MOST_FIGHTS if until else FIGHTS) if fights is None else fights)
    trial = trial_of(subject, pick_seed(seed), rounds, engine)
    counts, goal = Counts(), min(most, _FIRST_LOOK) if until else most
    with pool_of(workers, scheduler, progress) as pool:
        while counts.fights < goal:
            try:
                counts.add(*pool.play([(trial, range(counts.fights + 1, goal + 1))], deadline))
            except CutShort as cut:
                if counts.add(*cut.counts).fights:
                    raise Interrupted(summarise(trial, counts, interrupted=True)) from None
                raise KeyboardInterrupt from None
            if monotonic() > deadline:
                break
            if until:
                goal = min(most, _fights_needed(summarise(trial, counts), until))
    return summarise(trial, counts)


def _fights_needed(so_far: Simulation, precision: float) -> int:
    chances = so_far.chances.values()
    if all(chance.high - chance.low <= 2 * precision for chance in chances):
        return so_far.fights
    variance = max(chance.value * (1 - chance.value) for chance in chances)
    return max(math.ceil(variance * (Z / precision) ** 2), so_far.fights + so_far.fights // 20)


def replay(subject: Subject, fight: int, *, seed: int, rounds: int = ROUNDS) -> Replay:
    """Fight number `fight`, from 1, of the run with this seed, with every roll and event."""
    trial = trial_of(subject, pick_seed(seed), rounds, "plain")
    events, line = replay_fight(trial, _whole("replay", fight, 1, MOST_FIGHTS))
    result = summarise(trial, trial.ledger.count([line], fight))
    down = tuple(name for name, fate in result.fighters.items() if fate.down.value)
    winner = next(iter(result.first_wins), None)
    told = tuple(seen_by(tell(trial.encounter, trial.start, trial.start, events), None))
    return Replay(result.name, seed, fight, winner, result.rounds.median, down, told)


def simulate_each(
    trials: Sequence[Trial], fights: int, pool: WorkerPool
) -> tuple[list[Simulation | None], bool]:
    """A result for each trial, and whether Ctrl-C came; those not begun by then have None."""
    try:
        counts, interrupted = pool.play([(trial, range(1, fights + 1)) for trial in trials]), False
    except CutShort as cut:
        counts, interrupted = cut.counts, True
    pairs = zip(trials, counts, strict=True)
    return [summarise(trial, done) if done.fights else None for trial, done in pairs], interrupted


def trial_of(subject: Subject, seed: int, rounds: int, engine: Engine) -> Trial:
    encounter, state = position(subject)
    if engine not in get_args(Engine):
        raise InputError(f"engine: expected auto or plain, found {quote(str(engine))}")
    if state[0][OVER] or not _may_be_fought(Fight(encounter, state)):
        cause = (
            "it is over" if state[0][OVER] and encounter.scenario else "fewer than two sides are up"
        )
        raise InputError(f"{encounter.source}: there is no fight, as {cause}")
    return Trial(encounter, state, seed, _whole("rounds", rounds, 1, MOST_ROUNDS), engine, build)


def _may_be_fought(fight: AnyFight) -> bool:
    return flow.is_contested(fight) or any(one.out_of_fight == "waiting" for one in fight.everyone)


def pool_of(workers: int | None, scheduler: str | None, progress: Progress | None) -> WorkerPool:
    if workers is not None:
        _whole("workers", workers, 1, MOST_WORKERS)
    return WorkerPool(workers, scheduler, progress)


def check_fights(fights: int) -> int:
    return _whole("fights", fights, 1, MOST_FIGHTS)


def pick_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000) if seed is None else _whole("seed", seed, -(2**63), 2**64)


def read_share(text: str, what: str) -> float:
    """A share as people type it: 60% or 0.6."""
    found = re.fullmatch(r"\s*±?([0-9]{1,9}(?:[.,][0-9]{0,12})?|\.[0-9]{1,12})\s*(%?)\s*", text)
    share = float(found[1].replace(",", ".")) / (100 if found[2] else 1) if found else -1
    if not 0 <= share <= 1:
        raise InputError(f"{what}: expected a share such as 0.5% or 60%, found {quote(text)}")
    return share


def _whole(what: str, number: int, least: int, most: int) -> int:
    if type(number) is not int or not least <= number <= most:
        found = str(number)[:30]
        raise InputError(f"{what}: expected a whole number, {least:,} to {most:,}; found {found}")
    return number
