"""Reading Foundry VTT scenes."""

import math
from dataclasses import replace
from typing import Any, Literal
from urllib.parse import unquote

from enfilade.core.reading import names
from enfilade.formats.maps import foundry_scene
from enfilade.formats.maps.drawn import DARKNESS, DrawnMap, Segment, Token, checked
from enfilade.formats.maps.foundry_canvas import Canvas
from enfilade.formats.maps.foundry_levels import Floor, choose_floor, other_floors, wall_span
from enfilade.formats.maps.foundry_scene import Scene

FORMAT = "Foundry VTT scene"
_NO_BAR, _LIMITED, _NORMAL, _PROXIMITY, _DISTANCE = 0, 10, 20, 30, 40
_OLD_SENSES = {0: _NO_BAR, 1: _NORMAL, 2: _LIMITED}
_SECRET_DOOR = 2
_OPEN, _LOCKED = 1, 2
_SIDES = {1: "friendly", 0: "neutral"}
_UNUSED = ("lights", "tiles", "drawings", "notes", "sounds", "regions", "templates")
_LARGEST = 100
_BELOW = "walls below this floor (--level takes another elevation)"
_RAISED = "walls above this floor; no floor or roof under them stops a shot (see --level)"
_FULL_HEIGHT = "walls and doors that state no height, taken as full height"


def is_foundry(document: dict[str, Any]) -> bool:
    has_size = "width" in document and "height" in document
    return (
        ("walls" in document and (has_size or "grid" in document or "tokens" in document))
        or "gridType" in document
        or (has_size and "grid" in document)
    )


def read_foundry(document: dict[str, Any], source: str, level: str | None) -> DrawnMap:
    """One floor of a scene: see `choose_floor`."""
    scene = checked(document, Scene, source, FORMAT)
    canvas, grid = Canvas(scene), scene.whole_grid
    floor = choose_floor(scene, level, source)
    background = floor.level.background or scene.background
    drawn = DrawnMap(
        FORMAT,
        picture_box=canvas.picture_box,
        name=scene.name or "",
        grid=canvas.grid,
        hex_tops="flat" if canvas.columns else "pointy",
        cell=f"{grid.distance:g} {grid.units or 'units'}" if grid.distance else "",
        picture_path=unquote((background.src if background else None) or scene.img or ""),
    )
    _add_walls(drawn, scene, canvas, floor)
    _add_tokens(drawn, scene, canvas, floor)
    if others := other_floors(scene, floor):
        drawn.left_out[f"other levels (--level takes one: {', '.join(others[:20])})"] = len(others)
    if None in (document.get("width"), document.get("height")):
        size = f"{scene.width:g} × {scene.height:g} pixels"
        drawn.notes.append(f"the scene's size, which it does not give: {size} stands in")
    if scene.is_dim:
        drawn.notes.append(DARKNESS)
    if scene.weather:
        drawn.notes.append(f"the weather, {names.quote(str(scene.weather))}; see `visibility`")
    drawn.left_out.update(
        {key: len(document[key]) for key in _UNUSED if isinstance(document.get(key), list)}
    )
    return drawn


def _add_walls(drawn: DrawnMap, scene: Scene, canvas: Canvas, floor: Floor) -> None:
    level, units = floor.level.id, _units_in_a_cell(scene)
    for wall in scene.walls or ():
        bottom, top = wall_span(wall, floor)
        if level and wall.levels and level not in wall.levels:
            drawn.left_out["walls on other levels"] += 1
        elif top <= bottom:
            drawn.left_out["walls of no height"] += 1
        elif top <= 0:
            drawn.left_out[_BELOW] += 1
        elif isinstance(segment := _segment(wall, canvas), str):
            drawn.left_out[segment] += 1
        else:
            more = (_RAISED,) if bottom > 0 else (_FULL_HEIGHT,) if top == math.inf else ()
            span = max(bottom, 0) / units, top / units
            drawn.segments.append(
                replace(segment, bottom=span[0], top=span[1], caveats=segment.caveats + more)
            )


def _add_tokens(drawn: DrawnMap, scene: Scene, canvas: Canvas, floor: Floor) -> None:
    level, units = floor.level.id, _units_in_a_cell(scene)
    # With no floor below, a token that stands lower is in a pit or under water.
    has_floor_below = floor.elevation > 0 or drawn.left_out[_BELOW]
    for token in scene.tokens or ():
        on_it = bool(level) and token.level == level
        elevation = (token.elevation or 0) - floor.elevation
        if level and token.level and not on_it:
            drawn.left_out["tokens on other levels"] += 1
        elif elevation < 0 and has_floor_below and not on_it:
            drawn.left_out["tokens below this floor"] += 1
        else:
            drawn.tokens.append(_token(token, canvas, elevation / units if token.elevation else 0))
            drawn.left_out["conditions on tokens, such as prone or dead"] += token.has_conditions


def _units_in_a_cell(scene: Scene) -> float:
    return max(abs(scene.whole_grid.distance or 5), 1e-6)


def _segment(wall: foundry_scene.Wall, canvas: Canvas) -> Segment | str:
    """The wall, or else the words for why it is left out."""
    sight = wall.sight
    if sight is None:
        sight = _NORMAL if wall.sense is None else _OLD_SENSES.get(wall.sense, wall.sense)
    material: str | None
    kind: Literal["wall", "door", "window"] = "door" if wall.door else "wall"
    secret, clear = wall.door == _SECRET_DOOR, sight in (_NO_BAR, _PROXIMITY)
    if wall.move == 0 and sight == _NO_BAR:
        return "walls that stop neither sight nor movement"
    if secret:
        material = None
    elif clear and wall.move == 0:
        return "proximity walls that can be walked through, and hide only from afar"
    elif clear:
        material, kind = "glass", "door" if wall.door else "window"
    elif wall.move == 0:
        material = "foliage" if sight == _LIMITED else "curtain"
    else:
        material = "wood" if wall.door else None
    caveats = {
        "terrain walls, which hide what is inside them as well as behind": sight == _LIMITED,
        "proximity walls, taken as clear from any distance": sight == _PROXIMITY and not secret,
        "distance walls, taken as hiding from any distance": sight == _DISTANCE,
        "one-way walls, which block both ways": bool(wall.dir),
        "secret doors, taken as ordinary doors": secret,
        "secret doors that let sight or walkers through, taken as solid": (
            secret and (clear or wall.move == 0)
        ),
        "locked doors, taken as closed": bool(wall.door) and wall.ds == _LOCKED,
    }
    return Segment(
        canvas.to_cells(*wall.c[:2]),
        canvas.to_cells(*wall.c[2:]),
        kind,
        material,
        door=None if not wall.door else "open" if wall.ds == _OPEN else "closed",
        caveats=tuple(caveat for caveat, applies in caveats.items() if applies),
    )


def _token(token: foundry_scene.Token, canvas: Canvas, elevation: float) -> Token:
    width, height = token.width or 1, token.height or 1
    across = max(1, round(min(width, height)))
    # On hexes a token's width counts hexes across, and a fighter's size counts rings of them.
    size = min({"hex": (across + 1) // 2, "square": across, "none": 1}[canvas.grid], _LARGEST)
    fits = width == height == (2 * size - 1 if canvas.grid == "hex" else size)
    return Token(
        name=token.name or "",
        side=_SIDES.get(-1 if token.disposition is None else token.disposition, "hostile"),
        centre=canvas.token_centre(token.x, token.y, width, height),
        size=size,
        elevation=elevation,
        hidden=bool(token.hidden),
        caveats=() if fits else ("tokens of a size or shape that a fighter cannot have here",),
    )
