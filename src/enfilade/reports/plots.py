"""Charts, in one style. Names in them are drawn as typed, never read as mathematics."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from enfilade.core.errors import InputError
from enfilade.core.reading.names import fold, printable
from enfilade.formats.writing import check_writable

Chart = Callable[[Any], None]
"""Draws on a Matplotlib figure."""

FORMATS = ("png", "svg", "pdf")
# The Okabe-Ito palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#444444")
_NAMED = {"blue": "#0072B2", "red": "#D55E00", "green": "#009E73", "draw": "#999999"}
_STYLE: Any = {
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11,
    "axes.axisbelow": True,
    "grid.alpha": 0.3,
    "legend.frameon": False,
    "svg.hashsalt": "enfilade",
}
_LONGEST_LABEL = 70
_MOST_TICKS = 13


class Series(NamedTuple):
    """Chances, with a band or error bars if they were sampled."""

    values: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()


def plot_format(path: Path, force: bool) -> str:
    """The format that a plot's file name asks for, once it is known that it can be written."""
    suffix = path.suffix.lower().lstrip(".")
    if suffix not in FORMATS:
        raise InputError(f"{path}: expected a name that ends in .png, .svg or .pdf")
    check_writable(path, force)
    return suffix


def render(chart: Chart, image_format: str) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure

    image = io.BytesIO()
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(image_format)
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(7.5, 4.2), layout="constrained")
        chart(figure)
        figure.savefig(image, format=image_format, dpi=130, metadata=undated)
    return image.getvalue()


def colours_of(names: Sequence[str]) -> dict[str, str]:
    """A side called red is drawn red."""
    named = {name: _NAMED.get(fold(name.removesuffix(" wins"))) for name in names}
    free = [colour for colour in _COLOURS if colour not in named.values()]
    unnamed = [name for name, colour in named.items() if not colour]
    others = {name: free[index % len(free)] for index, name in enumerate(unnamed)}
    return {name: named[name] or others[name] for name in names}


def lines(
    title: str, across: str, up: str, xs: Sequence[Any], series: Mapping[str, Series]
) -> Chart:
    """Chances against numbers or, as unjoined points, against words."""
    numeric = all(type(x) in (int, float) for x in xs)
    order = sorted(range(len(xs)), key=xs.__getitem__) if numeric else range(len(xs))
    places = [xs[index] for index in order] if numeric else list(order)

    def draw(figure: Any) -> None:
        axes, handles = figure.subplots(), []
        for name, colour in colours_of(list(series)).items():
            values, low, high = ([part[i] for i in order] if part else () for part in series[name])
            style = ("o-" if len(xs) <= 30 else "-") if numeric else "o"
            handles += axes.plot(places, values, style, color=colour, markersize=4, clip_on=False)
            if low and numeric:
                axes.fill_between(places, low, high, color=colour, alpha=0.2, linewidth=0)
            elif low:
                axes.vlines(places, low, high, color=colour)
        if not numeric:
            _label_ticks(axes.xaxis, xs)
            axes.margins(x=0.15)
        elif all(type(x) is int for x in xs):
            axes.xaxis.get_major_locator().set_params(integer=True)
        axes.set(title=_label(title), xlabel=_label(across), ylabel=_label(up), ylim=(0, None))
        _as_percent(axes.yaxis)
        figure.legend(handles, [_label(name) for name in series], loc="outside right upper")

    return draw


def heatmaps(
    title: str,
    across: tuple[str, Sequence[Any]],
    up: tuple[str, Sequence[Any]],
    panels: Mapping[str, Sequence[Sequence[float]]],
) -> Chart:
    """One grid of chances for each panel, each a row for every value of `up`."""

    def draw(figure: Any) -> None:
        figure.set_size_inches(1.5 + 4.5 * len(panels), 4.4)
        figure.suptitle(_label(title), x=0.01, ha="left", weight="bold", size=11)
        (row,) = figure.subplots(1, len(panels), squeeze=False, sharey=True)
        for axes, (name, grid) in zip(row, panels.items(), strict=True):
            image = axes.imshow(grid, origin="lower", aspect="auto", vmin=0, vmax=1, cmap="cividis")
            axes.set_title(_label(name), weight="normal")
            axes.set_xlabel(_label(across[0]))
            _label_ticks(axes.xaxis, across[1])
            _label_ticks(axes.yaxis, up[1])
            if max(len(across[1]), len(up[1])) <= _MOST_TICKS:
                _write_in_cells(axes, grid)
        row[0].set_ylabel(_label(up[0]))
        figure.colorbar(image, ax=row, format=lambda value, _: f"{value:.0%}")

    return draw


def _write_in_cells(axes: Any, grid: Sequence[Sequence[float]]) -> None:
    for y, values in enumerate(grid):
        for x, value in enumerate(values):
            if value == value:  # Not a number where a cell has no result.
                ink = "black" if value > 0.55 else "white"
                axes.text(x, y, f"{value * 100:.0f}", ha="center", va="center", size=8, color=ink)


def bars(title: str, labels: Sequence[str], colours: Sequence[str], chances: Series) -> Chart:
    """One chance to a row, with its interval."""

    def draw(figure: Any) -> None:
        figure.set_size_inches(7.5, 1 + 0.32 * len(labels))
        axes, rows = figure.subplots(), range(len(labels))
        axes.barh(rows, chances.values, color=colours, height=0.7)
        axes.hlines(rows, chances.low, chances.high, color="black")
        for row, value, high in zip(rows, chances.values, chances.high, strict=True):
            axes.text(high + 0.01, row, f"{value:.1%}", va="center", size=9)
        axes.set_yticks(rows, [_label(label, 30) for label in labels])
        axes.set(title=_label(title), xlim=(0, 1.1), ylim=(len(labels) - 0.4, -0.6))
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1])
        _as_percent(axes.xaxis)

    return draw


def histogram(title: str, across: str, shares: Mapping[str, Mapping[int, float]]) -> Chart:
    """Shares of the fights by a whole number, side by side for each series."""

    def draw(figure: Any) -> None:
        figure.set_size_inches(7.5, 3)
        axes, width, handles = figure.subplots(), 0.85 / len(shares), []
        for index, (name, colour) in enumerate(colours_of(list(shares)).items()):
            places = [x + (index - (len(shares) - 1) / 2) * width for x in shares[name]]
            ink = colour if len(shares) > 1 else "#607080"
            handles.append(axes.bar(places, list(shares[name].values()), width, color=ink))
        axes.xaxis.get_major_locator().set_params(integer=True, min_n_ticks=1)
        axes.set(title=_label(title), xlabel=_label(across), ylabel="Share of fights")
        _as_percent(axes.yaxis)
        if len(shares) > 1:
            figure.legend(handles, [_label(name) for name in shares], loc="outside right upper")

    return draw


def _as_percent(axis: Any) -> None:
    axis.set_major_formatter(lambda value, _: f"{value * 100:.4g}%")
    axis.grid(True)


def _label_ticks(axis: Any, values: Sequence[Any]) -> None:
    places = range(0, len(values), -(-len(values) // _MOST_TICKS))
    axis.set_ticks(places, [_label(values[place], 20) for place in places])


def _label(value: object, longest: int = _LONGEST_LABEL) -> str:
    words = " ".join(printable(str(value)).split())
    return words if len(words) <= longest else words[: longest - 1] + "…"
