"""What a simulation found, with the uncertainty of each chance."""

import math
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from enfilade.analysis.simulation.counts import DRAW, OUT_OF_TIME, Counts
from enfilade.analysis.simulation.trial import Engine, Trial
from enfilade.core.fight import AnyFight, Fight
from enfilade.scenario.model import scenario_of

Z = 1.959964
"""The standard errors on each side of a 95% interval."""
_PLACES = 6


class Estimate(Struct, frozen=True):
    """A sampled value with its 95% interval."""

    value: float
    low: float
    high: float


class Lengths(Struct, frozen=True):
    """How many rounds the fights lasted. Nine in ten lasted from `low` to `high`."""

    mean: float
    median: int
    low: int
    high: int
    counts: dict[int, int]


class Fate(Struct, frozen=True):
    """One fighter's chance of ending down, and their means for a fight."""

    side: str
    down: Estimate
    fired: float
    struck: float
    friendly_hits: float
    """The hits that this fighter made on their own side."""


class ObjectiveCount(Struct, frozen=True):
    """How many fights an objective ended."""

    name: str
    side: str | None
    fights: int


class Simulation(Struct, frozen=True):
    method: Literal["sampled"]
    name: str
    fights: int
    seed: int
    engine: Engine
    """The engine that played most of the fights."""
    wins: dict[str, int]
    """Allies win together, so a fight may count for several sides."""
    draws: int
    out_of_time: int
    """Those of the draws that reached `round_limit`. The others had no winner."""
    round_limit: int
    chances: dict[str, Estimate]
    draw_chance: Estimate
    rounds: Lengths
    fighters: dict[str, Fate]
    losses: dict[str, tuple[int, ...]]
    """For each side, the fights that it ended with 0, 1, 2… down."""
    friendly_fire: Estimate
    """The chance of at least one friendly hit in a fight."""
    first_wins: dict[str, int]
    """The number of the first fight that each side won, to replay."""
    first_draw: int | None
    overridden: tuple[str, ...]
    interrupted: bool = False
    objectives: tuple[ObjectiveCount, ...] = ()


def wilson(count: int, fights: int) -> Estimate:
    """Wilson's score interval, which stays honest for chances near 0 and 1."""
    share, pull = count / fights, Z * Z / fights
    middle = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
    low, high = max(0.0, middle - half), min(1.0, middle + half)
    return Estimate(share, min(share, round(low, 12)), max(share, round(high, 12)))


def difference(before: Estimate, after: Estimate) -> Estimate:
    """`after` less `before`, with Newcombe's interval."""
    change = after.value - before.value
    below = math.hypot(after.value - after.low, before.high - before.value)
    above = math.hypot(after.high - after.value, before.value - before.low)
    return Estimate(*(round(end, 12) for end in (change, change - below, change + above)))


def summarise(trial: Trial, counts: Counts, *, interrupted: bool = False) -> Simulation:
    encounter, ledger, fights = trial.encounter, trial.ledger, counts.fights
    fight: AnyFight = Fight(encounter, trial.start)
    wins = {side: counts.endings["win", side] for side in encounter.sides}
    draws = counts.endings[DRAW]
    cast = {i: one for i, one in enumerate(fight.everyone) if one.out_of_fight != "removed"}

    def fate(place: int, side: str) -> Fate:
        blocks = (ledger.fired, ledger.struck, ledger.friendly)
        means = (round(counts.columns[block + place] / fights, _PLACES) for block in blocks)
        return Fate(side, wilson(counts.columns[ledger.down + place], fights), *means)

    def losses(side: str) -> tuple[int, ...]:
        size = sum(fighter.side == side for fighter in cast.values())
        return tuple(counts.losses[side, down] for down in range(size + 1))

    return Simulation(
        method="sampled",
        name=encounter.name,
        fights=fights,
        seed=trial.seed,
        engine="auto" if 2 * counts.tabled > fights else "plain",
        wins=wins,
        draws=draws,
        out_of_time=counts.endings[OUT_OF_TIME],
        round_limit=trial.rounds,
        chances={side: wilson(count, fights) for side, count in wins.items()},
        draw_chance=wilson(draws, fights),
        rounds=_lengths(counts),
        fighters={one.name: fate(place, one.side) for place, one in cast.items()},
        losses={side: losses(side) for side in encounter.sides},
        friendly_fire=wilson(counts.with_friendly_hits, fights),
        first_wins={side: counts.first["win", side] for side in wins if wins[side]},
        first_draw=counts.first.get(DRAW),
        overridden=tuple(sorted(encounter.overridden)),
        interrupted=interrupted,
        objectives=tuple(
            ObjectiveCount(one.name, one.side, counts.endings["objective", str(index)])
            for index, one in enumerate(scenario_of(encounter).objectives)
        ),
    )


def _lengths(counts: Counts) -> Lengths:
    ordered = dict(sorted(counts.rounds.items()))

    def quantile(percent: int) -> int:
        reached = zip(ordered, accumulate(ordered.values()), strict=True)
        return next(rounds for rounds, fights in reached if 100 * fights >= percent * counts.fights)

    mean = sum(rounds * fights for rounds, fights in ordered.items()) / counts.fights
    return Lengths(round(mean, _PLACES), quantile(50), quantile(5), quantile(95), ordered)
