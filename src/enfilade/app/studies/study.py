"""What every question about many fights is asked with: how many, how, where and by whom."""

import pickle
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypedDict, get_args

from enfilade.analysis.simulation.results import Simulation, summarise
from enfilade.analysis.simulation.trial import Engine, Trial
from enfilade.analysis.simulation.worker_pool import CutShort, Progress, WorkerPool
from enfilade.app.policies import DEFAULT, Policies, players_of
from enfilade.app.queries import Subject, position
from enfilade.core import flow
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading.names import quote
from enfilade.core.state import OVER
from enfilade.formats.encounter.building import build
from enfilade.play.players import Players

FIGHTS = 2000
ROUNDS = 50
MOST_FIGHTS = 10**10
MOST_ROUNDS = 10_000
MOST_WORKERS = 256


class Interrupted(KeyboardInterrupt):
    """Ctrl-C in a long run. `partial` is the result of what was done by then."""

    def __init__(self, partial: Any) -> None:
        super().__init__()
        self.partial = partial


class Playing(TypedDict, total=False):
    """The fields of `Study` but for `fights`, as a type checker needs them for `**keywords`."""

    seed: int | None
    rounds: int
    policies: Policies | None
    workers: int | None
    engine: Engine
    scheduler: str | None
    progress: Progress | None


class Sampling(Playing, total=False):
    fights: int


@dataclass
class Study:
    fights: int = FIGHTS
    seed: int | None = None
    rounds: int = ROUNDS
    policies: Policies | None = None
    workers: int | None = None
    engine: Engine = "auto"
    scheduler: str | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        whole("fights", self.fights, 1, MOST_FIGHTS)
        if self.workers is not None:
            whole("workers", self.workers, 1, MOST_WORKERS)

    def trials(self, *subjects: Subject) -> list[Trial]:
        """One for each, all with one seed. A policy's side need only be in one of them."""
        seed = self.seed
        seed = secrets.randbelow(10**6) if seed is None else whole("seed", seed, -(2**63), 2**64)
        sides = dict.fromkeys(side for one in subjects for side in position(one)[0].sides)
        given = players_of(sides, self.policies)
        players = {side: player for side, player in given.items() if player is not DEFAULT}
        return [trial_of(one, seed, self.rounds, self.engine, players) for one in subjects]

    def pool(self, trial: Trial) -> WorkerPool:
        """An agent that cannot be sent to workers plays here, unless they were asked for."""
        workers = self.workers
        try:
            if workers != 1 or self.scheduler is not None:
                pickle.dumps(trial.players)
        except Exception as error:
            if workers or self.scheduler is not None:
                raise InputError(f"an agent cannot be sent to workers: {error}") from error
            workers = 1
        return WorkerPool(workers, self.scheduler, self.progress)

    def simulate_each(
        self, trials: Sequence[Trial], pool: WorkerPool
    ) -> tuple[list[Simulation | None], bool]:
        """A result for each trial, and whether Ctrl-C came; those not begun by then have None."""
        try:
            counts, cut = pool.play([(trial, range(1, self.fights + 1)) for trial in trials]), False
        except CutShort as interruption:
            counts, cut = interruption.counts, True
        pairs = zip(trials, counts, strict=True)
        return [summarise(trial, done) if done.fights else None for trial, done in pairs], cut


def trial_of(
    subject: Subject, seed: int, rounds: int, engine: Engine, players: Players | None = None
) -> Trial:
    encounter, state = position(subject)
    if engine not in get_args(Engine):
        raise InputError(f"engine: expected auto or plain, found {quote(str(engine))}")
    if state[0][OVER] or not _may_be_fought(Fight(encounter, state)):
        cause = (
            "it is over" if state[0][OVER] and encounter.scenario else "fewer than two sides are up"
        )
        raise InputError(f"{encounter.source}: there is no fight, as {cause}")
    rounds = whole("rounds", rounds, 1, MOST_ROUNDS)
    return Trial(encounter, state, seed, rounds, engine, build, players or {})


def _may_be_fought(fight: AnyFight) -> bool:
    return flow.is_contested(fight) or any(one.out_of_fight == "waiting" for one in fight.everyone)


def whole(what: str, number: int, least: int, most: int) -> int:
    if type(number) is not int or not least <= number <= most:
        found = str(number)[:30]
        raise InputError(f"{what}: expected a whole number, {least:,} to {most:,}; found {found}")
    return number
