"""A sweep as a table, a CSV file, a chart and a report."""

import csv
import io
import json
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from enfilade.analysis.sweep import ExactRow, SampledRow, Sweep
from enfilade.formats.writing import spreadsheet_safe
from enfilade.reports import plots, report
from enfilade.reports.verdicts import played_by, share

Column = list[Fraction | float | None]
_MOST_PANELS = 3


def spelled(value: Any) -> str:
    """A value of an encounter, as it would be typed."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def chances(sweep: Sweep) -> dict[str, Column]:
    """Each chance that the sweep measured, row by row; None where an action is refused."""
    by_row = [dict(_chances(row)) for row in sweep.rows]
    labels = dict.fromkeys(label for found in by_row for label in found)
    return {label: [found.get(label, 0) if found else None for found in by_row] for label in labels}


def _chances(row: ExactRow | SampledRow) -> Iterator[tuple[str, Fraction | float]]:
    if isinstance(row, SampledRow):
        yield from ((f"{side} wins", chance.value) for side, chance in row.chances.items())
        yield "draw", row.draws / row.fights
    else:
        for name, risk in row.targets.items():
            yield from ((f"{name} hit", risk.hit), (f"{name} down", risk.down))


def _bounds(sweep: Sweep) -> dict[str, tuple[list[float], list[float]]]:
    rows = [row for row in sweep.rows if isinstance(row, SampledRow)]
    sides = [side for row in rows[:1] for side in row.chances]
    return {
        f"{side} wins": ([r.chances[side].low for r in rows], [r.chances[side].high for r in rows])
        for side in sides
        if all(side in row.chances for row in rows)
    }


def as_csv(sweep: Sweep) -> str:
    """Chances are decimals, for a spreadsheet. It begins with the mark that tells Excel UTF-8."""
    columns: dict[str, list[Any]] = {
        path: [spelled(row.values[path]) for row in sweep.rows] for path in sweep.paths
    }
    bounds = _bounds(sweep)
    for label, column in chances(sweep).items():
        columns[label] = ["" if chance is None else f"{float(chance):.10g}" for chance in column]
        for end, values in zip(("low", "high"), bounds.get(label, ()), strict=False):
            columns[f"{label} {end}"] = [f"{value:.6f}" for value in values]
    if sampled := [row for row in sweep.rows if isinstance(row, SampledRow)]:
        columns["mean rounds"] = [row.mean_rounds for row in sampled]
        columns["fights"] = [row.fights for row in sampled]
    text = io.StringIO()
    lines = [list(columns), *zip(*columns.values(), strict=True)]
    csv.writer(text).writerows([spreadsheet_safe(str(cell)) for cell in line] for line in lines)
    return "\ufeff" + text.getvalue()


def chart(sweep: Sweep) -> plots.Chart:
    title = "; ".join(sweep.actions) or sweep.name
    columns = {
        label: [math.nan if chance is None else float(chance) for chance in column]
        for label, column in chances(sweep).items()
    }
    if len(sweep.paths) == 1:
        path, bounds = sweep.paths[0], _bounds(sweep)
        values = [row.values[path] for row in sweep.rows]
        xs = [value if type(value) in (int, float) else spelled(value) for value in values]
        series = {name: plots.Series(ys, *bounds.get(name, ())) for name, ys in columns.items()}
        return plots.lines(title, path, "Chance", xs, series)
    places = [tuple(spelled(row.values[path]) for path in sweep.paths) for row in sweep.rows]
    across, up = (list(dict.fromkeys(axis)) for axis in zip(*places, strict=True))
    panels = {}
    for label in [label for label in columns if label != "draw"][:_MOST_PANELS]:
        at = dict(zip(places, columns[label], strict=True))
        panels[label] = [[at.get((x, y), math.nan) for x in across] for y in up]
    return plots.heatmaps(title, (sweep.paths[0], across), (sweep.paths[1], up), panels)


def method_of(sweep: Sweep) -> str:
    if sweep.method == "exact":
        return f"exact odds of {'; '.join(sweep.actions)}"
    fights = [row.fights for row in sweep.rows if isinstance(row, SampledRow)]
    up_to = "up to " * (min(fights) < max(fights))
    return f"{up_to}{max(fights):,} fights at each point, seed {sweep.seed}"


def sweep_report(sweep: Sweep, findings: tuple[str, ...] = ()) -> str:
    columns = chances(sweep)
    rows = (
        [spelled(row.values[path]) for path in sweep.paths]
        + ["refused" if c is None else f"{float(c):.1%}" for c in cells]
        for row, *cells in zip(sweep.rows, *columns.values(), strict=True)
    )
    sections = [
        report.picture(f"Chances by {' and '.join(sweep.paths)}", chart(sweep)),
        report.table([*sweep.paths, *columns], rows),
    ]
    aside = f"By Enfilade: {method_of(sweep)}."
    if sweep.players:
        aside += f" {played_by(sweep.players)}"
    return report.page(sweep.name, aside, [*findings, *_extremes(sweep, columns)], sections)


def _extremes(sweep: Sweep, columns: dict[str, Column]) -> Iterator[str]:
    for label, column in columns.items():
        known = [(float(c), place) for place, c in enumerate(column) if c is not None]
        ends = [min(known), max(known, key=lambda entry: entry[0])]
        least, most = (
            f"{share(chance)} (at {', '.join(map(spelled, sweep.rows[place].values.values()))})"
            for chance, place in ends
        )
        same = share(ends[0][0]) == share(ends[1][0])
        yield (
            f"{label}: {share(ends[0][0])} throughout." if same else f"{label}: {least} to {most}."
        )
