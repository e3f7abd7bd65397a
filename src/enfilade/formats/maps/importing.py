"""Turning another tool's map into an encounter document and its picture."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from enfilade.core.errors import InputError
from enfilade.core.reading import limits, names
from enfilade.formats import reading
from enfilade.formats.maps import foundry, pictures, uvtt
from enfilade.formats.maps.drawn import DrawnMap
from enfilade.formats.maps.placing import Placing
from enfilade.formats.summary import Summary, counted, sides_phrase, tally
from enfilade.geometry.layout import Layout
from enfilade.geometry.lengths import Length, show

_USUAL_CELL = show(Layout().cell)
_EXPECTED = (
    "expected a Universal VTT map (.dd2vtt, .uvtt, .df2vtt) "
    "or one Foundry VTT scene, saved with Export Data"
)
FindPicture = Callable[[str], bytes | None]


@dataclass(frozen=True)
class ConvertedMap:
    """An encounter document, the picture that its `map.image` names, and how it went."""

    document: dict[str, Any]
    picture: bytes | None
    summary: Summary


def convert_map(
    data: bytes,
    source: str,
    *,
    ruleset: str,
    cell: str | None = None,
    level: str | float | None = None,
    keep_outside: bool = False,
    picture: bytes | None = None,
    find_picture: FindPicture | None = None,
    picture_stem: str = "map",
) -> ConvertedMap:
    """Convert the content of a Universal VTT file or a Foundry scene. Touches no file.

    `picture` replaces the map's own. A Foundry scene only names its picture: `find_picture` is
    given that name.
    """
    reading.check_size(len(data), limits.IMPORT_BYTES, source)
    drawn, embedded = _read(data, source, None if level is None else str(level))
    if keep_outside or (not drawn.cropped and drawn.is_mostly_outside()):
        drawn = drawn.grown()
    cell_text, guess = (cell, None) if cell is not None else _cell(drawn)
    try:
        placing = Placing(drawn, Length.parse(cell_text), source)
    except ValueError as error:
        raise InputError(f"--cell: {error}") from None
    walls, fighters = placing.walls(), placing.fighters()

    table: dict[str, Any] = {"grid": drawn.grid, "cell": cell_text}
    if drawn.grid == "hex":
        table["hex_tops"] = drawn.hex_tops
    table |= placing.frame()
    taken = [_extent(drawn, table), *(counted(n, kind) for kind, n in placing.taken.items())]
    left_out = [*tally(placing.left_out), *drawn.notes]
    if not keep_outside and any("outside the picture" in what for what in placing.left_out):
        left_out.append(
            "--keep-outside makes the map large enough for what lies outside the picture"
        )
    try:
        picture = picture or _own_picture(drawn, embedded, find_picture)
        suffix, (width, height) = pictures.describe(picture)
        table["image"] = picture_stem + suffix
        taken.append(f"the picture, {width} × {height} pixels")
    except InputError as error:
        picture = None
        left_out.insert(0, str(error))

    if sides := Counter(fighter["side"] for fighter in fighters):
        taken.append(sides_phrase(sides))
    document = {
        "format": 1,
        "name": names.printable(drawn.name.strip() or PurePath(source).stem)[:200],
        "ruleset": ruleset,
        "map": {**table, "walls": walls},
        # Bystanders, where there is a fight for them to stand by.
        **({"sides": {"neutral": {"neutral": True}}} if len(sides) == 3 else {}),
        **({"fighters": fighters} if fighters else {}),
    }
    approximated = [*([guess] if guess else []), *tally(placing.approximated)]
    if drawn.far_corner:
        approximated.append("the map is larger than its picture, to hold what lies outside that")
    summary = Summary(
        format=drawn.format, taken=taken, approximated=approximated, left_out=left_out
    )
    return ConvertedMap(document, picture, summary)


def _read(data: bytes, source: str, level: str | None) -> tuple[DrawnMap, bytes | memoryview]:
    """The map, and the base64 of its picture if it embeds one."""
    rest, embedded = uvtt.split_picture(data)
    try:
        content = reading.decode(rest, source)
        if not content[:1000].lstrip().startswith(("{", "[")):
            raise InputError(f"{source}: this is not a map; {_EXPECTED}")
        document = reading.parse_json(content, source)
    except MemoryError:
        raise InputError(f"{source}: there is not enough memory to read this map") from None
    if isinstance(document, list) and len(document) == 1:
        document = document[0]
    if isinstance(document, dict) and uvtt.is_uvtt(document):
        if level is not None:
            raise InputError(f"{source}: a {uvtt.FORMAT} has no levels; leave out --level")
        drawn, still_inside = uvtt.read_uvtt(document, source)
        return drawn, still_inside or embedded or b""
    if isinstance(document, dict) and foundry.is_foundry(document):
        return foundry.read_foundry(document, source, level), b""
    raise InputError(f"{source}: this is JSON, but not a map; {_EXPECTED}")


def _cell(drawn: DrawnMap) -> tuple[str, str | None]:
    """The size of a cell, and a warning if it is a guess."""
    try:
        Length.parse(drawn.cell)
    except ValueError:
        given = f"gives a cell as {names.quote(drawn.cell)}" if drawn.cell else "has no scale"
        return (
            _USUAL_CELL,
            f"the file {given}, so a cell is {_USUAL_CELL}; --cell '5 ft' changes that",
        )
    return drawn.cell, None


def _extent(drawn: DrawnMap, table: dict[str, Any]) -> str:
    size = "{:g} × {:g}".format(*table["size"])
    if drawn.grid == "none":
        return f"{size} m with no grid"
    return f"{size} {'hexes' if drawn.grid == 'hex' else 'squares'} of {table['cell']}"


def _own_picture(drawn: DrawnMap, embedded: bytes | memoryview, find: FindPicture | None) -> bytes:
    if embedded:
        return uvtt.decode_picture(embedded)
    if not drawn.picture_path:
        raise InputError("the file has no picture; --image adds one")
    picture = find(drawn.picture_path) if find else None
    if picture is None:
        name = names.quote(drawn.picture_path.rpartition("/")[2])
        raise InputError(
            f"the picture {name}, which a scene only names; put it beside the scene or give --image"
        )
    return picture
