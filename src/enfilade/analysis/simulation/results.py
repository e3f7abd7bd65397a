"""What a simulation found, with the uncertainty of each chance."""

import math
from collections.abc import Container, Mapping
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from enfilade.analysis.simulation.counts import DRAW, OUT_OF_TIME, Counts
from enfilade.analysis.simulation.trial import Engine, Trial
from enfilade.core.fight import AnyFight, Fight
from enfilade.geometry.layout import Point
from enfilade.scenario.model import scenario_of

Z = 1.959964
"""The standard errors on each side of a 95% interval."""
CLOSE = 0.2
"""A lead up to this, as in 60% against 40%, is only an edge."""
_PLACES = 6
_MOST_FALLS = 200

Verdict = Literal["too few fights to tell", "no winner", "even", "ahead", "edge", "favourite"]
"""With "ahead", the lead is real but its size is not yet known."""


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


class Fall(Struct, frozen=True):
    """How many of a side's fighters, over all the fights, were left down at a place."""

    side: str
    at: Point
    count: int


class Lead(Struct, frozen=True):
    """What the wins so far support. `side` has the most, and `over` is its strongest rival."""

    verdict: Verdict
    side: str
    over: str


class Simulation(Struct, frozen=True):
    method: Literal["sampled"]
    name: str
    fights: int
    seed: int
    engine: Engine
    """The engine that played most of the fights or, if none finished, that was playing."""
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
    players: dict[str, str]
    """The policy that played each side."""
    lead: Lead
    typical: int | None
    """The number of a fight with the commonest ending, and the median length of those."""
    falls: tuple[Fall, ...]
    """The commonest places, to half a metre or a cell."""
    interrupted: bool = False
    notes: tuple[str, ...] = ()
    """Causes of a lead that are easily overlooked, in sentences."""
    objectives: tuple[ObjectiveCount, ...] = ()


def wilson(count: int, fights: int) -> Estimate:
    """Wilson's score interval, which stays honest for chances near 0 and 1."""
    if not fights:
        return Estimate(0.0, 0.0, 1.0)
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

    falls = sorted(counts.falls.items(), key=lambda entry: (-entry[1], entry[0]))

    def fate(place: int, side: str) -> Fate:
        blocks = (ledger.fired, ledger.struck, ledger.friendly)
        means = (round(counts.columns[block + place] / (fights or 1), _PLACES) for block in blocks)
        return Fate(side, wilson(counts.columns[ledger.down + place], fights), *means)

    def losses(side: str) -> tuple[int, ...]:
        size = sum(fighter.side == side for fighter in cast.values())
        return tuple(counts.losses[side, down] for down in range(size + 1))

    tabled = 2 * counts.tabled > fights if fights else not trial.is_plain
    return Simulation(
        method="sampled",
        name=encounter.name,
        fights=fights,
        seed=trial.seed,
        engine="auto" if tabled else "plain",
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
        players=trial.player_names,
        lead=lead_of(wins, fights, encounter.friends),
        typical=_typical(counts),
        falls=tuple(Fall(*where, count) for where, count in falls[:_MOST_FALLS]),
        interrupted=interrupted,
        objectives=tuple(
            ObjectiveCount(one.name, one.side, counts.endings["objective", str(index)])
            for index, one in enumerate(scenario_of(encounter).objectives)
        ),
    )


def lead_of(wins: Mapping[str, int], fights: int, friends: Mapping[str, Container[str]]) -> Lead:
    leader, *others = sorted(wins, key=lambda side: -wins[side])
    rival = next((side for side in others if side not in friends[leader]), others[0])
    best, second = wins[leader], wins[rival]
    # What one side gains the other loses, so their wins are not independent: McNemar's test.
    real = best - second - 1 > Z * math.sqrt(best + second)
    # Agresti and Min's interval for such a difference, which does not shrink to nothing at 0%.
    lead = (best - second) / (fights + 2)
    error = Z * math.sqrt(((best + second + 1) / (fights + 2) - lead**2) / (fights + 2))
    verdict: Verdict
    if real and error > CLOSE:
        verdict = "ahead"
    elif real:
        verdict = "edge" if best - second <= CLOSE * fights else "favourite"
    elif max(lead + error, 0 if best else wilson(0, fights).high) <= CLOSE:
        verdict = "even" if best else "no winner"
    else:
        verdict = "too few fights to tell"
    return Lead(verdict, leader, rival)


def _typical(counts: Counts) -> int | None:
    by_ending: dict[int, dict[int, int]] = {}
    for (ending, rounds), fights in sorted(counts.courses.items()):
        by_ending.setdefault(ending, {})[rounds] = fights
    if not by_ending:
        return None
    ending = max(by_ending, key=lambda ending: sum(by_ending[ending].values()))
    return counts.first_of_course[ending, _quantile(by_ending[ending], 50)]


def _quantile(ordered: dict[int, int], percent: int) -> int:
    reached, total = zip(ordered, accumulate(ordered.values()), strict=True), sum(ordered.values())
    return next((rounds for rounds, fights in reached if 100 * fights >= percent * total), 0)


def _lengths(counts: Counts) -> Lengths:
    ordered = dict(sorted(counts.rounds.items()))
    mean = sum(rounds * fights for rounds, fights in ordered.items()) / (counts.fights or 1)
    median, low, high = (_quantile(ordered, percent) for percent in (50, 5, 95))
    return Lengths(round(mean, _PLACES), median, low, high, ordered)
