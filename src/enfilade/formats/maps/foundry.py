"""Reading Foundry VTT scenes."""

from typing import Any, Literal
from urllib.parse import unquote

from enfilade.core import names
from enfilade.core.errors import InputError
from enfilade.formats.maps import foundry_scene
from enfilade.formats.maps.drawn import DrawnMap, Segment, Token, checked
from enfilade.formats.maps.foundry_canvas import Canvas
from enfilade.formats.maps.foundry_scene import Level, Scene

FORMAT = "Foundry VTT scene"
_NO_BAR, _LIMITED, _NORMAL, _PROXIMITY, _DISTANCE = 0, 10, 20, 30, 40
_OLD_SENSES = {0: _NO_BAR, 1: _NORMAL, 2: _LIMITED}
_SECRET_DOOR = 2
_OPEN, _LOCKED = 1, 2
_SIDES = {1: "friendly", 0: "neutral"}
_UNUSED = ("lights", "tiles", "drawings", "notes", "sounds", "regions", "templates")


def is_foundry(document: dict[str, Any]) -> bool:
    has_size = "width" in document and "height" in document
    return (
        ("walls" in document and has_size)
        or "gridType" in document
        or (has_size and "grid" in document)
    )


def read_foundry(document: dict[str, Any], source: str, level_name: str | None) -> DrawnMap:
    """One level of a scene: the one named, or else the one that the scene opens on."""
    scene = checked(document, Scene, source, FORMAT)
    canvas, grid = Canvas(scene), scene.whole_grid
    level = _chosen_level(scene, level_name, source)
    background = level.background or scene.background
    drawn = DrawnMap(
        FORMAT,
        picture_box=canvas.picture_box,
        name=scene.name or "",
        grid=canvas.grid,
        hex_tops="flat" if canvas.columns else "pointy",
        cell=f"{grid.distance:g} {grid.units or 'units'}" if grid.distance else "",
        picture_path=unquote((background.src if background else None) or scene.img or ""),
    )
    for wall in scene.walls or ():
        if level.id and wall.levels and level.id not in wall.levels:
            drawn.left_out["walls on other levels"] += 1
        elif segment := _segment(wall, canvas):
            drawn.segments.append(segment)
        else:
            drawn.left_out["walls that stop neither sight nor movement"] += 1
    for token in scene.tokens or ():
        if level.id and token.level and token.level != level.id:
            drawn.left_out["tokens on other levels"] += 1
        else:
            drawn.tokens.append(_token(token, canvas, grid.distance or 5))
    if others := [names.quote(each.name) for each in scene.levels or () if each is not level]:
        drawn.left_out[f"other levels (--level takes one: {', '.join(others[:20])})"] = len(others)
    drawn.left_out.update(
        {key: len(document[key]) for key in _UNUSED if isinstance(document.get(key), list)}
    )
    return drawn


def _chosen_level(scene: Scene, name: str | None, source: str) -> Level:
    levels = scene.levels or []
    if name is None:
        initial = (level for level in levels if level.id == scene.initial_level)
        return next(initial, levels[0] if levels else Level())
    by_name = {level.name: level for level in levels}
    found = names.match(name, by_name)
    if found is None:
        raise InputError(f"{source}: no level {names.quote(name)}; {names.suggest(name, by_name)}")
    return by_name[found]


def _segment(wall: foundry_scene.Wall, canvas: Canvas) -> Segment | None:
    sight = wall.sight
    if sight is None:
        sight = _NORMAL if wall.sense is None else _OLD_SENSES.get(wall.sense, wall.sense)
    material: str | None
    kind: Literal["wall", "door", "window"] = "door" if wall.door else "wall"
    if sight in (_NO_BAR, _PROXIMITY):
        if wall.move == 0:
            return None
        material, kind = "glass", "door" if wall.door else "window"
    elif wall.move == 0:
        material = "foliage" if sight == _LIMITED else "curtain"
    else:
        material = "wood" if wall.door and wall.door != _SECRET_DOOR else None
    caveats = {
        "terrain walls, which hide what is inside them as well as behind": sight == _LIMITED,
        "proximity walls, taken as clear from any distance": sight == _PROXIMITY,
        "distance walls, taken as hiding from any distance": sight == _DISTANCE,
        "one-way walls, which block both ways": bool(wall.dir),
        "secret doors, taken as ordinary doors": wall.door == _SECRET_DOOR,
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


def _token(token: foundry_scene.Token, canvas: Canvas, units_in_a_cell: float) -> Token:
    width, height = token.width or 1, token.height or 1
    return Token(
        name=token.name or "",
        side=_SIDES.get(-1 if token.disposition is None else token.disposition, "hostile"),
        centre=canvas.token_centre(token.x, token.y, width, height),
        size=max(1, round(min(width, height))),
        elevation=(token.elevation or 0) / units_in_a_cell,
        hidden=bool(token.hidden),
    )
