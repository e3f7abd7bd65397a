"""Odds or wins over a grid of values."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Unpack

from enfilade.analysis.odds import exact_odds
from enfilade.analysis.simulation.results import Simulation
from enfilade.analysis.simulation.worker_pool import Progress
from enfilade.analysis.sweep import ExactRow, Risk, SampledRow, Sweep
from enfilade.app.keywords import keywords_of
from enfilade.app.queries import MOST_ACTIONS
from enfilade.app.studies.grids import Point, points_of, read_axes
from enfilade.app.studies.study import Interrupted, Sampling, Study
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError, Refused
from enfilade.core.parsing import parse_action


@keywords_of(Study)
def sweep(
    encounter: Encounter,
    vary: Sequence[str] | str,
    *,
    odds: Sequence[str] | str = (),
    **sampling: Unpack[Sampling],
) -> Sweep:
    """Try each value of one or two `PATH=A..B[:STEP]`, `PATH=a,b,c` or `fighters.NAME.weapon=*`.

    With `odds`, each row is the exact outcome of those actions. Otherwise it is a simulation; all
    have the same seed. Ctrl-C raises `Interrupted`, a KeyboardInterrupt.
    """
    axes = read_axes(vary, encounter)
    points, paths = points_of(encounter, axes), tuple(axis.path for axis in axes)
    if odds:
        actions = (odds,) if isinstance(odds, str) else tuple(odds)
        exact = _exact_rows(points, actions, sampling.get("progress"))
        cut = len(exact) < len(points)
        return _unless_cut(Sweep("exact", encounter.name, paths, exact, actions, interrupted=cut))
    study = Study(**sampling)
    trials = study.trials(*(point.encounter for point in points))
    with study.pool(trials[0]) as pool:
        results, cut = study.simulate_each(trials, pool)
    rows = tuple(sampled_row(p, r) for p, r in zip(points, results, strict=True) if r)
    how = (trials[0].seed, study.rounds, cut, trials[0].player_names)
    return _unless_cut(Sweep("sampled", encounter.name, paths, rows, (), *how))


def _unless_cut(result: Sweep) -> Sweep:
    if result.interrupted:
        raise Interrupted(result) if result.rows else KeyboardInterrupt
    return result


def sampled_row(point: Point, run: Simulation) -> SampledRow:
    return SampledRow(
        point.values, run.fights, run.wins, run.draws, run.chances, run.rounds.mean, run.engine
    )


def risks(encounter: Encounter, actions: Sequence[str]) -> dict[str, Risk]:
    """The exact chances of everyone whom these actions put at risk."""
    if len(actions) > MOST_ACTIONS:
        raise InputError(f"expected 1 to {MOST_ACTIONS} actions, found {len(actions)}")
    parsed = [parse_action(text, encounter.ruleset, encounter.names) for text in actions]
    targets = exact_odds(encounter, encounter.start, parsed, claims=False).targets
    return {name: Risk(target.hit, target.down) for name, target in targets.items()}


def _exact_rows(
    points: Sequence[Point], actions: Sequence[str], progress: Progress | None
) -> tuple[ExactRow, ...]:
    rows, refusals = [], []
    with suppress(KeyboardInterrupt):
        for point in points:
            try:
                rows.append(ExactRow(point.values, risks(point.encounter, actions)))
            except Refused as refusal:
                refusals.append(refusal)
                rows.append(ExactRow(point.values, {}, str(refusal)))
            if progress:
                progress(len(rows), len(points))
    if len(refusals) == len(points):
        raise refusals[0]
    return tuple(rows)
