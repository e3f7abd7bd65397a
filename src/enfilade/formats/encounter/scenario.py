"""Reading what a fight is about: places, sides, objectives, triggers and each fighter's part."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct

from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import fold, match, quote, suggest
from enfilade.core.reading.schema import FAILED, Reader, shown, struct_keys
from enfilade.core.records import field_infos, field_types, marked_fields
from enfilade.core.ruleset import Ruleset
from enfilade.core.state import IN_STATUS
from enfilade.formats.encounter.settings import parse_setting, select
from enfilade.geometry.layout import Point, Zone, show_point
from enfilade.geometry.lengths import Length
from enfilade.geometry.shapes import shape_of
from enfilade.geometry.terrain import Terrain
from enfilade.scenario.conditions import Conditions, wording
from enfilade.scenario.model import Objective, Role, Scenario, Temper, Trigger
from enfilade.scenario.parsing import Vocabulary
from enfilade.scenario.places import Place

_Name = Annotated[str, Meta(min_length=1, max_length=200)]
_When = str | Annotated[tuple[str, ...], Meta(min_length=1, max_length=limits.CONDITIONS)]
_Found = TypeVar("_Found")


class PlaceEntry(Struct, frozen=True):
    """A circle (`centre` and `radius`) or a polygon (`points`) that has a name."""

    centre: Point | None = None
    radius: Length | None = None
    points: tuple[Point, ...] = ()
    exit: bool = False


class SideEntry(Struct, frozen=True):
    """How a side stands to the others, and how its automatic players behave."""

    neutral: bool = False
    allies: str | Annotated[tuple[str, ...], Meta(max_length=limits.FIGHTERS)] = ()
    temper: Temper = "steady"


class ObjectiveEntry(Struct, frozen=True):
    """The first that is met ends the fight. With no `side`, it is a draw."""

    when: _When
    side: str | None = None
    name: _Name | None = None
    secret: bool = False


class TriggerEntry(Struct, frozen=True):
    """What happens, once, when its conditions hold."""

    when: _When
    say: Annotated[str, Meta(max_length=limits.SAID)] = ""
    set: str | Annotated[tuple[str, ...], Meta(max_length=limits.SETTINGS)] = ()


KEYS: dict[str, Any] = {
    "places": Annotated[dict[_Name, PlaceEntry], Meta(max_length=limits.PLACES)],
    "sides": Annotated[dict[_Name, SideEntry], Meta(max_length=limits.FIGHTERS)],
    "objectives": Annotated[tuple[ObjectiveEntry, ...], Meta(max_length=limits.OBJECTIVES)],
    "triggers": Annotated[tuple[TriggerEntry, ...], Meta(max_length=limits.TRIGGERS)],
}
ROLE_KEYS: dict[str, Any] = {
    "arrives": _When,
    "breaks": _When,
    "orders": str,
    "temper": Temper,
    "player": _Name,
}


@cache
def scenario_keys(ruleset: Ruleset) -> dict[str, Any]:
    """The top-level keys, with their types. A ruleset's own key of the same name wins."""
    return {key: kind for key, kind in KEYS.items() if not match(key, struct_keys(ruleset.extras))}


def read_entries(reader: Reader, ruleset: Ruleset, data: Mapping[str, Any]) -> dict[str, Any]:
    """The scenario's tables, checked for all that does not depend on the fighters."""
    keys = scenario_keys(ruleset)
    return {key: reader.read(data[key], keys[key], key) for key in keys if key in data}


class ScenarioReader:
    """Looks up every name in a scenario's tables, noting each problem with the reader."""

    def __init__(self, reader: Reader, encounter: Encounter, entries: Mapping[str, Any]) -> None:
        self._reader, self._encounter, self._entries = reader, encounter, entries
        self._places: dict[str, Place] = {}
        for name, entry in entries.get("places", {}).items():
            self._add_place(name.strip(), entry)
        self._words = Vocabulary(encounter, self._places)

    def read(self, roles: Mapping[str, tuple[str, Mapping[str, Any]]]) -> None:
        """Give the encounter its scenario. `roles` has each fighter's path and its ROLE_KEYS."""
        if self._reader.problems:  # Every use of a bad place would be reported too.
            return
        entries, parts = self._entries, {}
        tempers = self._read_sides()
        for name in self._encounter.names:
            path, given = roles.get(name, ("", {}))
            if (role := self._role(path, given, tempers.get(name, "steady"))) != Role():
                parts[name] = role
        objectives, triggers = (enumerate(entries.get(k, ())) for k in ("objectives", "triggers"))
        self._encounter.scenario = Scenario(
            self._places,
            tuple(self._objective(f"objectives[{i}]", entry) for i, entry in objectives),
            tuple(self._trigger(f"triggers[{i}]", entry) for i, entry in triggers),
            parts,
        )

    def _found(self, path: str, find: Callable[[str], _Found], text: str) -> _Found | None:
        try:
            return find(text)
        except InputError as error:
            self._reader.fail(path, str(error))
            return None

    def _add_place(self, name: str, entry: PlaceEntry) -> None:
        try:
            if not name or match(name, self._places):
                raise ValueError("each place needs a name of its own")
            if not self._encounter.placed:
                raise ValueError("no fighter has an `at`, so no one could be in a place")
            self._places[name] = _place(self._encounter.terrain, name, entry)
        except ValueError as error:
            self._reader.fail(f"places.{name}", str(error))

    def _read_sides(self) -> dict[str, Temper]:
        """Tell the encounter who is whose enemy, and return the temper that each fighter gets."""
        neutral, alliances, seen = [], [], set()
        tempers: dict[str, Temper] = {}
        for word, entry in self._entries.get("sides", {}).items():
            side = self._found("sides", self._words.side, word)
            if side is None:
                continue
            if side in seen:
                self._reader.fail("sides", f"the side {quote(side)} is given twice")
            seen.add(side)
            neutral += [side] * entry.neutral
            for other in _listed(entry.allies):
                if ally := self._found(f"sides.{word}.allies", self._words.side, other):
                    alliances.append((side, ally))
            tempers |= dict.fromkeys(self._words.team(side), entry.temper)
        self._encounter.align(neutral, alliances)
        return tempers

    def _conditions(self, path: str, given: Any) -> Conditions:
        found = (self._found(path, self._words.condition, text) for text in _listed(given))
        return tuple(condition for condition in found if condition)

    def _role(self, path: str, given: Mapping[str, Any], temper: Temper) -> Role:
        orders = given.get("orders")
        return Role(
            self._conditions(f"{path}.arrives", given.get("arrives", ())),
            self._conditions(f"{path}.breaks", given.get("breaks", ())),
            None if orders is None else self._found(f"{path}.orders", self._words.orders, orders),
            given.get("temper", temper),
            given.get("player", "").strip() or None,
        )

    def _objective(self, path: str, entry: ObjectiveEntry) -> Objective:
        when, side = self._conditions(f"{path}.when", entry.when), entry.side
        if side is not None:
            side = self._found(f"{path}.side", self._words.side, side)
        return Objective((entry.name or "").strip() or wording(when), when, side, entry.secret)

    def _trigger(self, path: str, entry: TriggerEntry) -> Trigger:
        doors: list[tuple[int, bool]] = []
        statuses: list[tuple[str, str, Any]] = []
        for text in _listed(entry.set):
            try:
                keys, value = parse_setting(text)
                if [fold(key) for key in (*keys[:2], *keys[3:])] == ["map", "walls", "door"]:
                    doors.append(self._door(keys[2], value, f"{path}.set"))
                else:
                    statuses += self._statuses(keys, value, f"{path}.set")
            except InputError as error:
                self._reader.fail(f"{path}.set", f"cannot set {quote(text)}: {error}")
        when = self._conditions(f"{path}.when", entry.when)
        return Trigger(when, entry.say, tuple(doors), tuple(statuses))

    def _door(self, index: str, value: Any, path: str) -> tuple[int, bool]:
        walls = self._encounter.terrain.layout.walls
        doors = [str(number) for number, wall in enumerate(walls) if wall.door]
        if index not in doors:
            known = f"the doors are walls {', '.join(doors[:24])}" if doors else "the map has none"
            raise InputError(f"wall {quote(index)} is not a door; {known}")
        return int(index), self._reader.read(value, Literal["open", "closed"], path) == "open"

    def _statuses(self, keys: list[str], value: Any, path: str) -> list[tuple[str, str, Any]]:
        names: list[str] = []
        rest: list[str] = []
        if fold(keys[0]) == "fighters" and len(keys) > 2:
            *_, names, rest = select(self._encounter.document, keys[1:])
        if not rest or fold(rest[0]) != "status":
            raise InputError(
                "a trigger sets only a door, as map.walls.0.door=open, "
                "or a status, as fighters.NAME.status.posture=prone"
            )
        for key in reversed(rest[1:]):
            value = {key: value}
        if not isinstance(value, dict):
            raise InputError(f"expected a table of statuses, found {shown(value)}")
        schema = self._encounter.ruleset.fighter
        fields, defaults = marked_fields(schema, IN_STATUS), field_infos(schema)
        found = []
        for word, given in value.items():
            field = match(word, fields)
            if field is None:
                raise InputError(f"unknown status {quote(word)}; {suggest(word, fields)}")
            if given is None:
                new = next(info.default for info in defaults if info.name == field)
            else:
                new = self._reader.read(given, field_types(schema)[field], f"{path}: {field}")
            found += [(name, field, new) for name in names if new is not FAILED]
        return found


def _listed(given: str | tuple[str, ...]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else given


def _place(terrain: Terrain, name: str, entry: PlaceEntry) -> Place:
    layout = terrain.layout
    try:
        shape = shape_of(layout, Zone("dark", entry.centre, entry.radius, entry.points))
    except ValueError as error:
        raise ValueError(str(error).replace("zone", "place")) from None
    if layout.bounds and layout.size:
        left, top, right, bottom = layout.bounds
        box = (*layout.point_to_metres(entry.centre),) * 2 if entry.centre else shape.box
        if box[2] < left or box[0] > right or box[3] < top or box[1] > bottom:
            unit = "m" if layout.grid == "none" else "cells"
            raise ValueError(
                f"{show_point(entry.centre or entry.points[0])} is off the map, which is "
                f"{layout.size[0]:g} × {layout.size[1]:g} {unit}, counted from 0,0"
            )
    place = Place(name, shape, entry.exit, terrain)
    if not place.spots:
        raise ValueError("there is nowhere to stand in it; make it larger")
    return place
