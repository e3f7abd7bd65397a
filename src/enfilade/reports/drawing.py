"""The map as a picture, with or without a heatmap over it."""

import io
import textwrap
import threading
import warnings
from typing import TYPE_CHECKING, Any, Literal

from enfilade.analysis.heatmap import MARGIN, Heatmap
from enfilade.core.encounter import Encounter
from enfilade.core.events import place_text
from enfilade.core.fight import AnyFight
from enfilade.core.knowledge import known_names
from enfilade.core.presence import state_of
from enfilade.core.reading.names import fold, printable
from enfilade.formats.maps.pictures import upright
from enfilade.geometry.layout import Box, Layout, Point, Wall
from enfilade.geometry.shapes import Circle, shape_of
from enfilade.geometry.terrain import Terrain
from enfilade.geometry.walls import CLIMBABLE
from enfilade.scenario.model import scenario_of
from enfilade.scenario.places import Place

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PictureFormat = Literal["png", "svg", "pdf"]
WallKind = Literal["wall", "low wall", "thin wall", "window", "screen", "shut door", "open door"]

_SIDE_COLOURS = {
    "blue": "#2f7fe0",
    "red": "#e0453a",
    "green": "#2e9e55",
    "yellow": "#c9a400",
    "purple": "#a05bd6",
    "orange": "#e8842a",
}
# Colour, width and dashes
_STROKES: dict[WallKind, tuple[str, float, str]] = {
    "wall": ("#111111", 3.0, "-"),
    "thin wall": ("#6b6b6b", 2.2, "-"),
    "low wall": ("#111111", 2.0, "--"),
    "window": ("#12a5e0", 2.2, "-"),
    "screen": ("#1d7a32", 2.2, ":"),
    "shut door": ("#d9730d", 3.0, "-"),
    "open door": ("#d9730d", 1.6, ":"),
}
_HATCHES = {"smoke": "..", "dark": "xx", "difficult": "//"}
_PICTURE_PIXELS = 2000
_MOST_CELLS, _MOST_NUMBERED = 15_000, 800
_WIDEST, _TALLEST = 10.0, 8.0
_ONE_AT_A_TIME = threading.Lock()  # Matplotlib's settings are the whole program's.


def side_colours(encounter: Encounter) -> dict[str, str]:
    """A side that is named for a colour gets it, and the others get what is left."""
    named = {side: _SIDE_COLOURS.get(fold(side)) for side in encounter.sides}
    spare = [one for one in _SIDE_COLOURS.values() if one not in named.values()]
    spare = (spare or ["#888888"]) * len(named)
    return {side: colour or spare.pop(0) for side, colour in named.items()}


def walls_by_kind(terrain: Terrain) -> list[tuple[WallKind, Point, Point]]:
    """The walls and doors that are left, on the plane, doors last."""
    layout = terrain.layout
    walls = [
        (
            "open door" if terrain.is_open(index) else _kind(layout, wall),
            layout.point_to_metres(wall.start),
            layout.point_to_metres(wall.end),
        )
        for index, wall in enumerate(layout.walls)
        if index not in terrain.changes.removed
    ]
    return sorted(walls, key=lambda wall: wall[0].endswith("door"))


def _kind(layout: Layout, wall: Wall) -> WallKind:
    material = layout.material_of(wall)
    if wall.door:
        return "shut door"
    if material.sight == "passes":
        return "window"
    if material.walking == "passes":
        return "screen"
    if wall.height is not None and wall.height <= CLIMBABLE:
        return "low wall"
    return "wall" if material.shots == "stopped" else "thin wall"


def fighters_shown(fight: AnyFight) -> list[Any]:
    """Those whom a map shows. A reserve is shown where it will arrive, to those who know of it."""
    return [fight[name] for name in known_names(fight) if state_of(fight[name]) != "left"]


def spots_shown(fight: AnyFight) -> list[Point]:
    """The places that a map with no size must take in."""
    layout, places = fight.terrain.layout, scenario_of(fight.encounter).places.values()
    corners = (corner for place in places for corner in (place.shape.box[:2], place.shape.box[2:]))
    return [*(one.at for one in fighters_shown(fight)), *map(layout.metres_to_place, corners)]


def place_label(place: Place) -> str:
    return place.name + " (exit)" * place.exit


def title_of(chances: Heatmap) -> str:
    if chances.moving == chances.target:
        return f"{chances.shooter}'s chance to hit {chances.target} at each place"
    return f"{chances.target}'s chance of being hit by {chances.shooter} from each place"


def draw_fight(fight: AnyFight, format: PictureFormat, chances: Heatmap | None = None) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure

    left, top, right, bottom = fight.terrain.extent(spots_shown(fight), MARGIN)
    inches = min(_WIDEST / (right - left), _TALLEST / (bottom - top))
    size = max((right - left) * inches, 6) + 1.8, max((bottom - top) * inches, 2) + 1.6
    # Names are text, whatever they hold; a letter that the font lacks is no cause for a warning.
    with (
        _ONE_AT_A_TIME,
        matplotlib.rc_context({"text.parse_math": False}),
        warnings.catch_warnings(action="ignore"),
    ):
        figure = Figure(figsize=size, dpi=130, layout="compressed")
        axes = figure.add_subplot(facecolor="#e9e7e2")
        _draw_picture(axes, fight.encounter, in_grey=chances is not None)
        if chances is None:
            _draw_grid(axes, fight.terrain.layout, (left, top, right, bottom))
            heading = [
                fight.encounter.name + f", round {fight.scene.round}" * (fight.scene.round > 0)
            ]
        else:
            _draw_chances(axes, fight.encounter, chances)
            heading = [title_of(chances), "; ".join(chances.actions)]
        _draw_zones(axes, fight)
        _draw_places(axes, fight.encounter)
        _draw_walls(axes, fight.terrain)
        _draw_fighters(axes, fight, chances.moving if chances else None, 72 * inches)
        axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
        _label_axes(axes, fight.terrain.layout)
        axes.set_title("\n".join(textwrap.fill(printable(line), 80) for line in heading))
        if axes.get_legend_handles_labels()[0]:
            figure.legend(loc="outside lower center", ncols=6, frameon=False, fontsize=9)
        file = io.BytesIO()
        figure.savefig(file, format=format, bbox_inches="tight")
    return file.getvalue()


def _draw_picture(axes: "Axes", encounter: Encounter, *, in_grey: bool) -> None:
    box = encounter.terrain.layout.image_box
    if encounter.picture is None or box is None:
        return
    image = upright(encounter.picture, _PICTURE_PIXELS)
    if in_grey:  # So that every colour on the page means a chance or a wall
        image = image.convert("L").point(lambda level: 70 + level * 185 // 255)
    left, top, right, bottom = box
    axes.imshow(image, cmap="gray", vmin=0, vmax=255, extent=(left, right, bottom, top))


def _draw_grid(axes: "Axes", layout: Layout, box: Box) -> None:
    from matplotlib.collections import PolyCollection

    step = layout.scale / 2
    across, down = int((box[2] - box[0]) / step) + 1, int((box[3] - box[1]) / step) + 1
    if layout.grid == "none" or across * down > 4 * _MOST_CELLS:
        return
    spots = ((box[0] + i * step, box[1] + j * step) for i in range(across) for j in range(down))
    cells = sorted(filter(layout.contains, set(map(layout.metres_to_place, spots))))
    outlines = [layout.cell_outline(cell) for cell in cells]
    axes.add_collection(
        PolyCollection(outlines, facecolors="none", edgecolors="#00000018", linewidths=0.5)
    )
    # No axis can number hexes, and a move must name one.
    for cell in cells if layout.grid == "hex" and len(cells) <= _MOST_NUMBERED else ():
        x, y = layout.place_to_metres(cell)
        style: dict[str, Any] = {"fontsize": 5.5, "alpha": 0.55, "ha": "center", "clip_on": True}
        axes.text(x, y + 0.36 * layout.scale, place_text(cell), **style)


def _draw_chances(axes: "Axes", encounter: Encounter, chances: Heatmap) -> None:
    from matplotlib.collections import PolyCollection
    from matplotlib.ticker import PercentFormatter

    layout = encounter.terrain.layout
    grow = chances.step_m / layout.scale
    x0, y0 = layout.place_to_metres((0, 0))
    outline = [((x - x0) * grow, (y - y0) * grow) for x, y in layout.cell_outline((0, 0))]
    shots = {
        layout.place_to_metres(c.at): float(c.hit) for c in chances.places if c.hit is not None
    }
    tiles = PolyCollection(
        [[(x + i, y + j) for i, j in outline] for x, y in shots],
        array=list(shots.values()),
        cmap="viridis",
        clim=(0, max(shots.values(), default=0) or 1),
        alpha=0.6 if encounter.picture else 0.9,
        edgecolors="none" if layout.grid == "none" else "#ffffff30",
        linewidths=0.3,
        antialiased=layout.grid != "none",
    )
    axes.add_collection(tiles)
    label = "chance of a hit" + " (uncoloured: no shot)" * (len(shots) < len(chances.places))
    axes.figure.colorbar(tiles, ax=axes, format=PercentFormatter(1), label=label)


def _draw_zones(axes: "Axes", fight: AnyFight) -> None:
    from matplotlib import patches

    layout, labelled = fight.terrain.layout, set()
    for zone in fight.terrain.zones:
        shape = shape_of(layout, zone)
        style: dict[str, Any] = {"fill": False, "color": "#77777799", "hatch": _HATCHES[zone.kind]}
        style["label"] = None if zone.kind in labelled else zone.kind
        labelled.add(zone.kind)
        if isinstance(shape, Circle):
            axes.add_patch(patches.Circle(shape.centre, shape.radius, **style))
        else:
            axes.add_patch(patches.Polygon(shape.corners, **style))
    for label, place, radius in fight.encounter.ruleset.markers(fight):
        x, y = layout.place_to_metres(place)
        axes.add_patch(patches.Circle((x, y), float(radius), fill=False, color="#c2189a", ls="--"))
        axes.annotate(printable(label), (x, y - float(radius)), color="#c2189a", ha="center")


def _draw_places(axes: "Axes", encounter: Encounter) -> None:
    from matplotlib import patches

    for place in scenario_of(encounter).places.values():
        shape, colour = place.shape, "#15803d" if place.exit else "#0e7490"
        style: dict[str, Any] = {"facecolor": colour + "22", "edgecolor": colour, "lw": 1.5}
        if isinstance(shape, Circle):
            axes.add_patch(patches.Circle(shape.centre, shape.radius, **style))
        else:
            axes.add_patch(patches.Polygon(shape.corners, **style))
        axes.annotate(
            printable(place_label(place)),
            encounter.terrain.layout.place_to_metres(place.middle),
            xytext=(0, -16),  # Clear of a fighter who stands in the middle
            textcoords="offset points",
            color=colour,
            ha="center",
            fontsize=8,
            annotation_clip=False,
        )


def _draw_walls(axes: "Axes", terrain: Terrain) -> None:
    from matplotlib.collections import LineCollection

    walls = walls_by_kind(terrain)
    weight = 1.0 if len(walls) < 300 else 0.55
    for kind, (colour, width, dashes) in _STROKES.items():
        if lines := [(start, end) for own, start, end in walls if own == kind]:
            halo = LineCollection(lines, colors="white", linewidths=width * weight + 1.4)
            stroke = LineCollection(
                lines, colors=colour, linewidths=width * weight, linestyles=dashes, label=kind
            )
            stroke.set_zorder(halo.get_zorder() + 0.1)
            axes.add_collection(halo)
            axes.add_collection(stroke)


def _draw_fighters(axes: "Axes", fight: AnyFight, moving: str | None, points: float) -> None:
    """`points` is how many of the page's make a metre."""
    colours = side_colours(fight.encounter)
    written: list[tuple[float, float, float]] = []
    for fighter in fighters_shown(fight):
        spot = fight.terrain.layout.place_to_metres(fighter.at, fighter.frame.size)
        state = state_of(fighter)
        aside = f" ({state})" * (state in ("waiting", "surrendered"))
        faint = fighter.name == moving or fighter.presence != "here" or aside
        axes.plot(
            *spot,
            marker="X" if state == "down" else "o",
            markersize=11,
            color=colours[fighter.side],
            markeredgecolor="white",
            alpha=0.5 if faint else 1,
            zorder=5,
        )
        label = printable(fighter.name) + "?" * (fighter.presence != "here") + aside
        axes.annotate(
            label,
            spot,
            xytext=(0, _label_height(label, (spot[0] * points, -spot[1] * points), written)),
            textcoords="offset points",
            ha="center",
            fontsize=9,
            bbox={"boxstyle": "round,pad=0.15", "color": "white", "alpha": 0.8},
            zorder=6,
        )


def _label_height(label: str, at: Point, written: list[tuple[float, float, float]]) -> int:
    """The nearest line above or below a fighter that no other name is on. All is in points."""
    half = 2.8 * len(label) + 2

    def is_free(height: int) -> bool:
        x, y = at[0], at[1] + height
        return all(abs(x - x2) > half + other or abs(y - y2) > 11 for x2, y2, other in written)

    height = next(filter(is_free, (9, -16, 21, -28, 33, -40)), 9)
    written.append((at[0], at[1] + height, half))
    return height


def _label_axes(axes: "Axes", layout: Layout) -> None:
    """Square maps are numbered by cell, as `at` is, and the others in metres."""
    from matplotlib.ticker import MaxNLocator

    axes.set_xlabel("cells" if layout.grid == "square" else "metres")
    if layout.grid == "square":
        for axis in (axes.xaxis, axes.yaxis):
            low, high = sorted(end / layout.scale - 0.5 for end in axis.get_view_interval())
            cells = MaxNLocator(20, steps=[1, 2, 5, 10], integer=True).tick_values(low, high)
            shown = [cell for cell in cells if low <= cell <= high]
            axis.set_ticks([(c + 0.5) * layout.scale for c in shown], [f"{c:.0f}" for c in shown])
