"""The page's plots: panels of chances, side by side."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from enfilade.reports import plots

SHADES = ("#d9d9d9", "#c6dbef", "#6baed6", "#2171b5", "#08306b")


class Plot(NamedTuple):
    name: str
    title: str
    x_label: str
    y_label: str
    xs: Sequence[int]
    panels: Mapping[str, Mapping[str, Sequence]]
    """For each panel's title, the chances of each series."""
    stacked: bool = False


def draw(plot: Plot) -> bytes:
    return plots.render(partial(_chart, plot), "png")


def _chart(plot: Plot, figure) -> None:
    panels = figure.subplots(1, len(plot.panels), sharey=True, squeeze=False)[0]
    for axes, (title, series) in zip(panels, plot.panels.items(), strict=True):
        below, colours = [0.0] * len(plot.xs), plots.colours_of(list(series))
        for index, (label, chances) in enumerate(series.items()):
            heights = [float(chance) for chance in chances]
            if plot.stacked:
                axes.bar(plot.xs, heights, bottom=below, label=label, color=SHADES[index])
                below = [base + height for base, height in zip(below, heights, strict=True)]
            else:
                # Series that coincide must both show.
                style = ("o-", "x--", "s-", "^--", "D-")[index]
                axes.plot(plot.xs, heights, style, ms=4, label=label, color=colours[label])
        axes.set_title(title, weight="normal")
        axes.set_xlabel(plot.x_label)
        axes.xaxis.get_major_locator().set_params(integer=True)
        axes.grid(axis="y")
    panels[0].set(ylabel=plot.y_label, ylim=(0, None))
    panels[0].yaxis.set_major_formatter(lambda value, _: f"{value:.0%}")
    figure.suptitle(plot.title, x=0.01, ha="left", weight="bold", size=11)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
