"""The map in the terminal."""

import math
from collections.abc import Iterator, Mapping
from itertools import cycle
from string import ascii_uppercase, digits
from typing import Any

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.presence import state_of
from enfilade.core.state import State
from enfilade.geometry.layout import Box, Point
from enfilade.geometry.lengths import show
from enfilade.geometry.shapes import Circle, box_round, shape_of
from enfilade.reports.drawing import (
    WallKind,
    fighters_shown,
    place_label,
    side_colours,
    spots_shown,
    walls_by_kind,
)
from enfilade.reports.terminal.canvas import Canvas, Glyph
from enfilade.reports.terminal.safe_text import text
from enfilade.scenario.model import scenario_of

# Along a row, down a column, and the style
_WALLS: dict[WallKind, tuple[str, str, str]] = {
    "wall": ("━", "┃", ""),
    "thin wall": ("─", "│", ""),
    "low wall": ("╌", "╎", "yellow"),
    "window": ("═", "║", "cyan"),
    "screen": ("~", "≀", "green"),
    "shut door": ("+", "+", "bold yellow"),
    "open door": ("'", "'", "yellow"),
}
_ZONES = {"smoke": Glyph("░", "dim"), "dark": Glyph("▒", "dim"), "difficult": Glyph(",", "yellow")}
_MARKER = Glyph("*", "magenta")
_PLACES = ":=%^o#"
_MARKS = {"down": "†", "surrendered": "!", "waiting": "…"}
_HEX = math.sqrt(3) / 2
# The width and height of a character, in cells, that put every cell's middle on a character
_CHARACTER_SIZES = {
    "square": ((1 / 4, 1 / 2), (1 / 3, 1 / 2), (1 / 2, 1 / 2)),
    "pointy": ((1 / 4, _HEX / 2), (1 / 2, _HEX)),
    "flat": ((_HEX / 4, 1 / 2), (_HEX / 3, 1 / 2), (_HEX / 2, 1 / 2)),
}
_GUTTER = 4
_MOST_COLUMNS = 140
_MOST_ROWS = 61
_ROWS_IN_THE_OPEN = 15


def draw_map(
    encounter: Encounter, state: State, floor: Mapping[Point, Glyph] | None = None
) -> RenderableType | None:
    """The map with the fighters that this state knows of. `floor` puts glyphs on places."""
    return MapView(Fight(encounter, state), floor or {}) if encounter.placed else None


class MapView:
    def __init__(self, fight: AnyFight, floor: Mapping[Point, Glyph]) -> None:
        self._fight, self._floor = fight, floor
        self._terrain, self._layout = fight.terrain, fight.terrain.layout
        self._fighters = fighters_shown(fight)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        canvas = self._canvas(min(options.max_width, _MOST_COLUMNS) - _GUTTER)
        key = [*self._draw_ground(canvas), *self._draw_walls(canvas)]
        fighters = list(self._draw_fighters(canvas))
        yield from self._with_rulers(canvas)
        for entries in (fighters, [*key, self._scale()]):
            yield from _packed(entries, options.max_width)

    def _box(self) -> Box:
        layout = self._layout
        places = [*spots_shown(self._fight), *self._floor]
        box = self._terrain.extent(places, float(layout.cell))
        if layout.grid != "square":
            return box
        cell = layout.scale
        left, top, right, bottom = (round(edge / cell, 6) for edge in box)
        corners = (math.floor(left), math.floor(top)), (math.ceil(right), math.ceil(bottom))
        return box_round(map(layout.point_to_metres, corners))

    def _canvas(self, room: int) -> Canvas:
        """Whole characters to a cell where they fit; else the map is shrunk to fit."""
        box, cell, room = self._box(), float(self._layout.cell), max(room, 10) - 1
        width, height = box[2] - box[0], box[3] - box[1]
        rows = _ROWS_IN_THE_OPEN if self._terrain.open and not self._floor else _MOST_ROWS
        layout = self._layout
        grid = layout.hex_tops if layout.grid == "hex" else layout.grid
        for across, down in _CHARACTER_SIZES.get(grid, ()):
            if round(width / cell / across) <= room and height / cell / down < rows:
                return Canvas(box, cell * across, cell * down)
        column = max(width / room, height / (rows - 1) / 2, cell / 4)
        return Canvas(box, column, 2 * column)

    def _draw_ground(self, canvas: Canvas) -> Iterator[Text]:
        layout = self._layout
        if layout.grid != "none" and canvas.column_metres <= layout.scale / 2:
            for place in {layout.metres_to_place(spot) for spot in canvas.spots(canvas.box)}:
                if layout.contains(place):
                    canvas.put(layout.place_to_metres(place), Glyph("·", "dim"))
        for zone in self._terrain.zones:
            canvas.fill(shape_of(layout, zone), _ZONES[zone.kind])
        for kind in dict.fromkeys(zone.kind for zone in self._terrain.zones):
            yield _entry(_ZONES[kind], kind)
        for named, symbol in zip(
            scenario_of(self._fight.encounter).places.values(), cycle(_PLACES)
        ):
            shown = Glyph(symbol, "green" if named.exit else "cyan")
            canvas.fill(named.shape, shown)
            canvas.put(layout.place_to_metres(named.middle), shown)
            yield _entry(shown, place_label(named))
        for label, place, radius in self._fight.encounter.ruleset.markers(self._fight):
            circle = Circle(layout.place_to_metres(place), float(radius))
            canvas.fill(circle, _MARKER)
            canvas.put(circle.centre, _MARKER)
            yield _entry(_MARKER, label)
        for place, glyph in self._floor.items():
            canvas.put(layout.place_to_metres(place), glyph)

    def _draw_walls(self, canvas: Canvas) -> Iterator[Text]:
        walls = walls_by_kind(self._terrain)
        for kind, start, end in walls:
            canvas.line(start, end, *_WALLS[kind])
        canvas.join_corners()
        kinds = {kind for kind, _, _ in walls}
        for kind, (along, down, style) in _WALLS.items():
            if kind in kinds:
                yield _entry(Glyph(along if along == down else along + down, style), kind)

    def _draw_fighters(self, canvas: Canvas) -> Iterator[Text]:
        colours = side_colours(self._fight.encounter)
        for fighter, letter in zip(self._fighters, _letters(self._fighters), strict=True):
            mark, note = "", ""
            if (state := state_of(fighter)) in _MARKS:
                mark, note = _MARKS[state], f" ({state})"
            elif fighter.presence == "remembered":
                mark, note = "?", " (last seen)"
            glyph = Glyph(letter + mark, f"{'dim' if mark else 'bold'} {colours[fighter.side]}")
            canvas.pin(self._layout.place_to_metres(fighter.at, fighter.frame.size), glyph)
            yield _entry(glyph, fighter.name + note)

    def _scale(self) -> Text:
        if self._layout.grid == "none":
            return text("numbers are metres", "dim")
        numbers = "hexes" if self._layout.grid == "hex" else "cells"
        rulers = ", numbers are metres" * (self._layout.grid == "hex")
        return text(f"{numbers} of {show(self._layout.cell)}{rulers}", "dim")

    def _with_rulers(self, canvas: Canvas) -> Iterator[Text]:
        square = self._layout.grid == "square"
        unit, offset = (self._layout.scale, 0.5) if square else (1.0, 0.0)
        left, top, right, bottom = canvas.box
        heading = ""
        for number in _marks(left / unit, right / unit, offset, canvas.column_metres / unit * 4):
            column = canvas.locate(((number + offset) * unit, top))[0] + _GUTTER
            if column > len(heading) and column + len(str(number)) <= canvas.columns + _GUTTER:
                heading = heading.ljust(column) + str(number)
        yield Text(heading, "dim")
        numbers = {
            canvas.locate((left, (number + offset) * unit))[1]: str(number)
            for number in _marks(top / unit, bottom / unit, offset, canvas.row_metres / unit * 2)
            if len(str(number)) < _GUTTER
        }
        for row, line in enumerate(canvas.lines()):
            numbered = Text.assemble((numbers.get(row, "").rjust(_GUTTER - 1) + " ", "dim"), line)
            numbered.rstrip()
            yield numbered


def _marks(low: float, high: float, offset: float, least_gap: float) -> range:
    """Round numbers between two ends, at least so far apart."""
    gaps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    gap: int = next(gap for gap in gaps if gap >= least_gap - 1e-9)
    return range(math.ceil((low - offset) / gap) * gap, math.floor(high - offset) + 1, gap)


def _letters(fighters: list[Any]) -> list[str]:
    """A character for each fighter: its initial where that is free."""
    letters: list[str] = []
    for fighter in fighters:
        own = [one for one in fighter.name.upper() if one.isalnum() and cell_len(one) == 1]
        choices = [
            *own[:1],
            *(one for one in own if one.isdigit()),
            *own,
            *ascii_uppercase,
            *digits,
        ]
        letters.append(next((one for one in choices if one not in letters), "@"))
    return letters


def _entry(glyph: Glyph, meaning: str) -> Text:
    return Text.assemble((glyph.characters, glyph.style), " ", text(meaning))


def _packed(entries: list[Text], width: int) -> Iterator[Text]:
    """The entries of a key, as many to a line as fit whole."""
    line: list[Text] = []
    for entry in entries:
        if line and sum(one.cell_len + 3 for one in line) + entry.cell_len > width:
            yield Text("   ").join(line)
            line = []
        line.append(entry)
    yield Text("   ").join(line)
