"""Finding the value that gives a side the chance that its designer wants."""

from itertools import pairwise
from typing import Any, Literal, Unpack

from msgspec import Struct

from enfilade.analysis.simulation.results import Estimate
from enfilade.analysis.sweep import SampledRow
from enfilade.app.keywords import keywords_of
from enfilade.app.studies.grids import points_of, read_axis
from enfilade.app.studies.study import Interrupted, Sampling, Study
from enfilade.app.studies.sweeping import sampled_row
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.reading.names import quote
from enfilade.play.situation import find_side

TRIED_AT_ONCE = 9


class Balance(Struct, frozen=True):
    method: Literal["sampled"]
    name: str
    path: str
    side: str
    target: float
    value: Any
    """The value tried whose chance is nearest to the target."""
    setting: str
    """That value as `--set` takes it."""
    chance: Estimate
    reached: bool
    """Whether the target is within the interval of that chance."""
    rows: tuple[SampledRow, ...]
    """Every value that was tried."""
    seed: int
    round_limit: int
    interrupted: bool = False
    players: dict[str, str] = {}


@keywords_of(Study)
def balance(
    encounter: Encounter,
    vary: str,
    side: str,
    target: float,
    **sampling: Unpack[Sampling],
) -> Balance:
    """The value of `vary` at which `side` wins most nearly `target` of the fights.

    A list or a short range is tried whole. A longer range is tried at nine places, and then more
    finely where the chance crosses the target or comes nearest to it.
    """
    if not 0 <= target <= 1:
        raise InputError(f"target: expected a chance from 0 to 1, found {target}")
    axis, side = read_axis(vary, encounter), find_side(encounter, side) or side
    points = points_of(encounter, [axis])
    if any(side not in point.encounter.sides for point in points):
        raise InputError(f"--vary {quote(vary)} leaves no one on the side {quote(side)}")
    study = Study(**sampling)
    trials = study.trials(*(point.encounter for point in points))
    rows: dict[int, SampledRow] = {}
    gaps: dict[int, float] = {}
    wanted = spread_over(0, len(points) - 1) if axis.ordered else list(range(len(points)))
    cut = False
    with study.pool(trials[0]) as pool:
        while wanted and not cut:
            results, cut = study.simulate_each([trials[i] for i in wanted], pool)
            for index, result in zip(wanted, results, strict=True):
                if result and result.fights == study.fights:
                    rows[index] = sampled_row(points[index], result)
                    gaps[index] = result.chances[side].value - target
            wanted = [] if cut else closer_to_target(gaps)
    if not rows:
        raise KeyboardInterrupt
    best = nearest_to_target(gaps)
    chance = rows[best].chances[side]
    found = Balance(
        method="sampled",
        name=encounter.name,
        path=axis.path,
        side=side,
        target=target,
        value=points[best].values[axis.path],
        setting=f"{axis.path}={axis.texts[best]}",
        chance=chance,
        reached=chance.low <= target <= chance.high,
        rows=tuple(rows[index] for index in sorted(rows)),
        seed=trials[0].seed,
        round_limit=study.rounds,
        players=trials[0].player_names,
        interrupted=cut,
    )
    if cut:
        raise Interrupted(found)
    return found


def spread_over(low: int, high: int) -> list[int]:
    steps = TRIED_AT_ONCE - 1
    return sorted({low + round((high - low) * step / steps) for step in range(TRIED_AT_ONCE)})


def nearest_to_target(gaps: dict[int, float]) -> int:
    return min(sorted(gaps), key=lambda index: abs(gaps[index]))


def closer_to_target(gaps: dict[int, float]) -> list[int]:
    """The values to try next: halfway across each crossing, and to each side of the nearest."""
    best = nearest_to_target(gaps)
    return [
        (low + high) // 2
        for low, high in pairwise(sorted(gaps))
        if high - low > 1 and (gaps[low] * gaps[high] < 0 or best in (low, high))
    ]
