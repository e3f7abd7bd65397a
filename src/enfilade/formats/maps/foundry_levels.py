"""The floors of a Foundry scene, and how high its walls stand above the chosen one."""

import math
from contextlib import suppress
from typing import Any, NamedTuple

from enfilade.core.errors import InputError
from enfilade.core.reading import names
from enfilade.formats.maps.foundry_scene import Level, Scene, Wall
from enfilade.geometry.lengths import Elevation, Length


class Floor(NamedTuple):
    """What becomes the ground. Its elevation is in the scene's own units."""

    level: Level
    elevation: float


def choose_floor(scene: Scene, wanted: str | None, source: str) -> Floor:
    """The floor of that name or at that elevation; with neither, the one the scene opens on."""
    levels = scene.levels or []
    opening = (level for level in levels if level.id == scene.initial_level)
    first = next(opening, levels[0] if levels else Level())
    if wanted is None:
        return Floor(first, _span(first)[0] or 0)
    floors = {name: Floor(first, bottom) for name, bottom in _module_floors(scene).items()}
    floors |= {level.name: Floor(level, _span(level)[0] or 0) for level in levels}
    if (name := names.match(wanted, floors)) is not None:
        return floors[name]
    elevation = _elevation(wanted, scene)
    if elevation is not None:
        holding = [level for level in levels if _holds(level, elevation)]
        if holding or len(levels) < 2:
            return Floor(first if first in holding or not holding else holding[0], elevation)
    hint = f"{names.suggest(wanted, floors).rstrip('?')}, or " if floors else "expected "
    raise InputError(
        f"{source}: no level {names.quote(wanted)}; {hint}an elevation in the scene's units"
    )


def other_floors(scene: Scene, floor: Floor) -> list[str]:
    """The names of the levels that were not chosen, for a message."""
    others = [level.name for level in scene.levels or () if level is not floor.level]
    return list(map(names.quote, others))


def wall_span(wall: Wall, floor: Floor) -> tuple[float, float]:
    """A wall's bottom and top above the floor, as the Wall Height module gives them."""
    flags, old = (_inside(wall.flags, key) for key in ("wall-height", "wallHeight"))
    bottom = _number(_inside(flags, "bottom") if flags else _inside(old, "wallHeightBottom"))
    top = _number(_inside(flags, "top") if flags else _inside(old, "wallHeightTop"))
    return (
        -math.inf if bottom is None else bottom - floor.elevation,
        math.inf if top is None else top - floor.elevation,
    )


def _module_floors(scene: Scene) -> dict[str, float]:
    """The Levels module lists each floor as its bottom, its top and its name."""
    rows = _inside(_inside(scene.flags, "levels"), "sceneLevels")
    return {
        str(row[2]): bottom
        for row in (rows if isinstance(rows, list) else ())
        if isinstance(row, list) and row[2:] and (bottom := _number(row[0])) is not None
    }


def _span(level: Level) -> tuple[float | None, float | None]:
    return _number(_inside(level.elevation, "bottom")), _number(_inside(level.elevation, "top"))


def _holds(level: Level, elevation: float) -> bool:
    bottom, top = _span(level)
    return (bottom is None or bottom <= elevation) and (top is None or elevation < top)


def _elevation(text: str, scene: Scene) -> float | None:
    """A bare number is in the scene's units already."""
    if (number := _number(text.replace("−", "-"))) is not None:
        return number
    with suppress(ValueError, ZeroDivisionError):
        unit = Length.parse(f"1 {scene.whole_grid.units or '?'}")
        return float(Elevation.parse(text) / unit)
    return None


def _inside(table: Any, key: str) -> Any:
    return table.get(key) if isinstance(table, dict) else None


def _number(value: Any) -> float | None:
    """Modules write "no bound" as null, as empty text or as an infinity."""
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(number := float(value)):
            return number
    return None
