"""Putting a new map or picture under a draft, whose cast and story stay."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading.names import fold
from enfilade.core.reading.schema import Reader
from enfilade.formats.encounter.groups import name_of, value_of
from enfilade.formats.encounter.settings import Document, merged
from enfilade.formats.maps import pictures
from enfilade.formats.summary import counted
from enfilade.geometry.layout import Layout, Point
from enfilade.web.drafting.changing import UNNAMED

_PICTURE_METRES = 45.0
_SAME_SHAPE = 0.02
_MOST_RINGS = 30
_BETWEEN_SIDES = 10
_FROM_THE_EDGE = 3
_PICTURE_KEYS = ("image", "image-at", "image-size")
_RULES_OF_A_MAP = ("bodies", "diagonals", "measure", "visibility", "materials")


def without(table: Any, *keys: str) -> dict[str, Any]:
    return {key: value for key, value in (table or {}).items() if fold(key) not in keys}


def with_picture(encounter: Encounter, picture: bytes, keep_walls: bool) -> Document:
    """The picture is never stretched. It fits walls that are kept; else the map grows to it."""
    suffix, (width, height) = pictures.describe(picture)
    layout, table = encounter.terrain.layout, without(encounter.document.get("map"), "image")
    if not keep_walls:
        table = without(table, "walls", "zones", *_PICTURE_KEYS)
    box = layout.image_box if keep_walls else layout.bounds
    left, top, right, bottom = box or (0, 0, _PICTURE_METRES, _PICTURE_METRES * height / width)
    scales = (right - left) / width, (bottom - top) / height
    if box is None or not math.isclose(*scales, rel_tol=_SAME_SHAPE):
        drawn_on = keep_walls and (layout.walls or layout.zones)
        scale = min(scales) if drawn_on else max(scales)
        size = [max(round(pixels * scale / layout.scale, 3), 0.001) for pixels in (width, height)]
        table = without(table, "image-size") | {"image_size": size}
        if layout.size and not drawn_on:
            grown = zip(layout.size, scales, strict=True)
            table = without(table, "size")
            table["size"] = [math.ceil(cells * scale / own - 1e-6) for cells, own in grown]
    document: Document = encounter.document | {"map": table | {"image": f"map{suffix}"}}
    if not encounter.placed:
        document["fighters"] = stood(document, encounter.document["fighters"])
    return document


def stood(document: Document, entries: list[Document]) -> list[Document]:
    """Fighters who have no places, side by side on a document's map."""
    layout = Reader().struct(document["map"], Layout, "map")
    return list(map(_Move(layout, layout).fighter, entries))


def with_map(encounter: Encounter, imported: Document) -> tuple[Document, list[str]]:
    """The draft on another map, and what had to be moved. A token takes its namesake's place."""
    old = encounter.document
    rules = {
        key: value for key, value in old.get("map", {}).items() if fold(key) in _RULES_OF_A_MAP
    }
    table = {"bodies": True} | rules | imported["map"]
    tokens = {fold(token["name"]): token for token in imported.get("fighters", [])}
    move = _Move(encounter.terrain.layout, Reader().struct(table, Layout, "map"))
    move.taken |= {tuple(token["at"]) for token in tokens.values()}
    fighters = []
    for entry in old.get("fighters", []):
        token = tokens.pop(fold(name_of(entry) or ""), None)
        fighters.append(
            without(entry, "at") | {"at": token["at"]} if token else move.fighter(entry)
        )
    document = old | {"map": table, "fighters": [*fighters, *tokens.values()]}
    if encounter.name == UNNAMED:
        document["name"] = imported["name"]
    if "sides" in imported:
        document["sides"] = merged(imported["sides"], old.get("sides", {}))
    if "places" in old:
        document["places"] = {name: move.place(one) for name, one in old["places"].items()}
    for key in encounter.extras.__struct_fields__:
        if isinstance(old.get(key), list):
            document[key] = [move.marked(item) for item in old[key]]
    notes = [f"{counted(len(fighters), 'fighter')} of the draft: see where they stand"]
    return document, notes * bool(fighters)


class _Move:
    """From one map to another. Things keep their spot on the ground, or the nearest to it."""

    def __init__(self, old: Layout, new: Layout, sides: Sequence[str] = ()) -> None:
        self._old, self._new = old, new
        self._sides = {fold(side): column for column, side in enumerate(sides)}
        self.taken: set[Point] = set()

    def fighter(self, entry: Document) -> Document:
        at = value_of(entry, "at")
        if at is None:
            column = self._sides.setdefault(fold(value_of(entry, "side")), len(self._sides))
            at = (_FROM_THE_EDGE + _BETWEEN_SIDES * column, _FROM_THE_EDGE)
        moved = without(entry, "at") | {"at": self._free(at)}
        if isinstance(members := value_of(entry, "members"), dict):
            moved = without(moved, "members")
            moved["members"] = {number: self.marked(own) for number, own in members.items()}
        return moved

    def marked(self, table: Any) -> Any:
        at = value_of(table, "at")
        return without(table, "at") | {"at": self._free(at)} if isinstance(at, list) else table

    def place(self, table: Document) -> Document:
        centre = value_of(table, "centre")
        spots = [self._old.point_to_metres(one) for one in value_of(table, "points") or [centre]]
        middle = sum(x for x, _ in spots) / len(spots), sum(y for _, y in spots) / len(spots)
        inside = self._within(middle)
        shifted = ((x + inside[0] - middle[0], y + inside[1] - middle[1]) for x, y in spots)
        points = [[round(n, 3) for n in self._new.metres_to_point(spot)] for spot in shifted]
        shape = {"points": points} if centre is None else {"centre": points[0]}
        return without(table, "points", "centre") | shape

    def _within(self, spot: Point) -> Point:
        left, top, right, bottom = self._new.bounds or (*spot, *spot)
        edge = self._new.scale / 2 if self._new.bounds else 0
        x = max(left + edge, min(spot[0], right - edge))
        return x, max(top + edge, min(spot[1], bottom - edge))

    def _free(self, at: Any) -> list[float]:
        wanted = self._new.metres_to_place(self._within(self._old.place_to_metres(tuple(at))))
        free = (one for one in _rings(wanted) if self._new.contains(one) and one not in self.taken)
        place = next(free, wanted)
        self.taken.add(place)
        return [int(number) if number % 1 == 0 else number for number in place]


def _rings(middle: Point) -> Iterator[Point]:
    for radius in range(_MOST_RINGS):
        span = range(-radius, radius + 1)
        ring = ((dx, dy) for dx in span for dy in span if radius in (abs(dx), abs(dy)))
        for dx, dy in sorted(ring, key=lambda step: math.hypot(*step)):
            yield middle[0] + dx, middle[1] + dy


def with_fighters(encounter: Encounter, entries: list[Document]) -> Document:
    """The draft with more fighters, each on a free place. One of a known name is laid over it."""
    new = {fold(name_of(entry) or ""): entry for entry in entries}
    fighters = []
    for entry in encounter.document.get("fighters", []):
        over = without(new.pop(fold(name_of(entry) or ""), {}), "at")
        stale = ("loaded", "spare") if "weapon" in over else ()
        fighters.append(without(entry, *stale, *map(fold, over)) | over)
    fight: AnyFight = Fight(encounter, encounter.start)
    move = _Move(encounter.terrain.layout, encounter.terrain.layout, encounter.sides)
    move.taken |= {one.at for one in fight.everyone}
    stand = move.fighter if encounter.placed else lambda entry: without(entry, "at")
    return encounter.document | {"fighters": [*fighters, *map(stand, new.values())]}
