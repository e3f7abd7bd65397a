"""Reading an encounter's fighters."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from enfilade.core.actions import Action
from enfilade.core.errors import InputError
from enfilade.core.gear import SPARE_LOADS, Count, Stowed
from enfilade.core.parsing import bind_planned
from enfilade.core.reading import limits
from enfilade.core.reading.dice_notation import is_dice
from enfilade.core.reading.names import fold, quote
from enfilade.core.reading.schema import FAILED, Reader, shown, struct_keys
from enfilade.core.records import field_types, marked_fields
from enfilade.core.registry import belongs_elsewhere
from enfilade.core.ruleset import Ruleset
from enfilade.core.state import IN_STATUS, ON_FIGHTER, Fighter, Frame, PlanStep
from enfilade.formats.encounter.groups import Member, groups_of, members_of, name_of, value_of
from enfilade.formats.encounter.scenario import ROLE_KEYS
from enfilade.formats.encounter.sides import near_misses
from enfilade.formats.encounter.spreading import Spreader
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Elevation, Length
from enfilade.geometry.terrain import Terrain

_Name = Annotated[str, Meta(min_length=1, max_length=200)]
_Words = Annotated[tuple[str, ...], Meta(max_length=200)]


class Carried(Struct):
    """A weapon in `carries` that states its rounds."""

    weapon: str
    loaded: Count | None = None
    spare: Count | None = None


_COMMON_KEYS: dict[str, Any] = {
    "name": _Name,
    "side": _Name,
    "at": Point,
    "elevation": Elevation,
    "base": Length,
    "size": Annotated[int, Meta(ge=1, le=100)],
    "weapon": str,
    "carries": Annotated[tuple[str | Carried, ...], Meta(max_length=200)],
    "armour": Any,
    "loaded": Count,
    "spare": Count,
    "stats": Any,
    "status": Any,
    "carried_over": Any,
    "plan": _Words,
}
_GROUP_KEYS: dict[str, Any] = {
    "count": Annotated[int, Meta(ge=1, le=limits.FIGHTERS)],
    "members": dict[Annotated[int, Meta(ge=1)], dict[str, Any] | Literal[""]],
    "group": _Name | Annotated[tuple[_Name, ...], Meta(max_length=limits.GROUPS_OF_A_FIGHTER)],
}
_PLACE_FROM_ROSTER = " (a fighter from a roster gets it from an entry of the same name)"
_GROUND, _BASE = Elevation.parse(0), Length.parse(0.5)


@cache
def fighter_keys(ruleset: Ruleset) -> dict[str, Any]:
    """The keys of a `[[fighters]]` table, with their types."""
    fields = ruleset.fighter.__struct_fields__  # A plug-in's own `count` or `orders` wins.
    added = {key: kind for key, kind in (_GROUP_KEYS | ROLE_KEYS).items() if key not in fields}
    return _COMMON_KEYS | added | _marked(ruleset, ON_FIGHTER)


@cache
def status_keys(ruleset: Ruleset) -> dict[str, Any]:
    """The keys of a fighter's `status`, with their types."""
    return _marked(ruleset, IN_STATUS)


@cache
def lasting_keys(ruleset: Ruleset) -> dict[str, Any]:
    """The keys of `carried_over`: what may outlast a fight, but cannot be stated otherwise."""
    types = field_types(ruleset.fighter)
    own = [field for field in types if field not in Fighter.__struct_fields__]
    fields = [*(ruleset.wound_fields or own), *ruleset.lasting_fields, "down"]
    stated = status_keys(ruleset) | fighter_keys(ruleset)
    return {field: types[field] for field in fields if field not in stated}


def _marked(ruleset: Ruleset, mark: str) -> dict[str, Any]:
    types = field_types(ruleset.fighter)
    return {field: types[field] for field in marked_fields(ruleset.fighter, mark)}


class FighterReader:
    """Turns `[[fighters]]` into drafts, noting every problem with the reader."""

    def __init__(
        self,
        reader: Reader,
        ruleset: Ruleset,
        weapons: dict[str, Any],
        armour: dict[str, Any],
        terrain: Terrain | None,
    ) -> None:
        self.placed = True
        self.groups: dict[str, tuple[str, ...]] = {}
        self.roles: dict[str, tuple[str, dict[str, Any]]] = {}
        """For each fighter who has any of a scenario's keys: its path, and their values."""
        self._reader = reader
        self._ruleset = ruleset
        self._gear = {"weapons": weapons, "armour": armour}
        self._gear_names = {key: {fold(n): n for n in gear} for key, gear in self._gear.items()}
        self._terrain = terrain
        self._names: list[str] = []
        self._sides: dict[str, str] = {}

    def read(self, tables: object) -> list[Fighter]:
        reader = self._reader
        if not isinstance(tables, list):
            reader.fail("fighters", f"expected tables headed [[fighters]], found {shown(tables)}")
            return []
        if len(tables) > limits.FIGHTERS:
            reader.fail("fighters", f"{len(tables):,} is over the limit of {limits.FIGHTERS}")
            return []
        members = members_of(tables, self._ruleset)
        if len(members) > limits.FIGHTERS:
            reader.fail("fighters", f"the counts come to more than the limit of {limits.FIGHTERS}")
            return []
        present = [member for member in members if not member.removed]
        self._names = [member.name for member in present if member.name]
        self.groups = groups_of(members)
        self._check_names(tables, members)
        has_place = (value_of(member.table, "at") is not None for member in present)
        self.placed = self._ruleset.needs_places or not present or any(has_place)
        drafts = [self._member(member, tables[member.entry]) for member in members]
        if self.placed and self._terrain is not None and not reader.problems:
            self._spread(self._terrain, tables, members, drafts)
        for remark in near_misses(list(self._sides.values())):
            reader.warn("fighters", remark)
        return [draft for draft in drafts if draft is not None]

    def _check_names(self, tables: list[Any], members: list[Member]) -> None:
        counted = [(name_of(tables[one.entry]) or "") for one in members if one.number == 1]
        taken: set[str] = set()
        for name in [*self._names, *counted]:
            if fold(name) in taken:
                self._reader.fail("fighters", f"two fighters are named {quote(name)}")
            taken.add(fold(name))

    def _member(self, member: Member, entry: Any) -> Fighter | None:
        # What all of a counted entry have wrong is told once, under the entry's name.
        name = member.name if member.own else (name_of(entry) or "").strip()
        path = f"fighters.{name}" if name else f"fighters[{member.entry}]"
        listed = value_of(entry, "members")
        if listed and "members" not in self._ruleset.fighter.__struct_fields__:
            count = value_of(entry, "count")
            if count is None:
                self._reader.fail(f"{path}.members", "only a fighter with a `count` has members")
            elif member.number == count and isinstance(listed, dict):
                for number in sorted(listed.keys() - map(str, range(1, int(count) + 1))):
                    self._reader.warn(f"{path}.members.{number}", f"unused, as `count` is {count}")
        return None if member.removed else self._fighter(member.table, path)

    def _spread(
        self, terrain: Terrain, tables: list[Any], members: list[Member], drafts: list[Any]
    ) -> None:
        """One who is removed or put elsewhere leaves a gap, so that the others stay as they are."""
        pairs = list(zip(members, drafts, strict=True))
        loose = [
            (member, draft)
            for member, draft in pairs
            if member.number and value_of(member.own, "at") is None
        ]
        if not loose:
            return
        moving = {id(draft) for _, draft in loose}
        spreader = Spreader(
            terrain, (one.body() for one in drafts if one and id(one) not in moving)
        )
        for entry, alike in groupby(pairs, lambda pair: pair[0].entry):
            row = [draft for _, draft in alike]
            model = next((draft for draft in row if draft and id(draft) in moving), None)
            if model is None:
                continue
            places = spreader.places_for(model.body())
            for done, draft in enumerate(row):
                place = next(places, None)
                if place is None:
                    cause = f"found {len(row)}, but there is room for only {done} round `at`"
                    self._reader.fail(f"fighters.{name_of(tables[entry])}.count", cause)
                    break
                if draft and id(draft) in moving:
                    draft.at = place

    def _fighter(self, table: object, path: str) -> Fighter | None:
        reader, ruleset = self._reader, self._ruleset
        before = len(reader.problems)
        given = self._values(table, fighter_keys, path, "key")
        for key in ("name", "side", *["at"] * self.placed):
            if key not in given and isinstance(table, dict):
                hint = _PLACE_FROM_ROSTER if key == "at" else ""
                reader.fail(path, f"the key {quote(key)} is missing{hint}")
            elif isinstance(given.get(key), str) and not given[key].strip():
                reader.fail(f"{path}.{key}", "expected a name, found only spaces")

        def elsewhere(key: str) -> str:
            return belongs_elsewhere(key, ruleset, lambda other: struct_keys(other.stats))

        stats = reader.struct(
            given.get("stats", {}), ruleset.stats, f"{path}.stats", "stat", elsewhere
        )
        status = self._values(given.get("status", {}), status_keys, f"{path}.status", "status")
        kept = given.get("carried_over", {})
        status |= self._values(kept, lasting_keys, f"{path}.carried_over", "key")
        arms = self._arms(given, path)
        armour = self._armour(given.get("armour", 0), f"{path}.armour")
        plan = self._plan(given.get("plan", ()), f"{path}.plan")
        self._check_place(given.get("at"), f"{path}.at", reader.fail)
        if len(reader.problems) > before or arms is None or armour is FAILED:
            return None
        side, own = given["side"].strip(), ruleset.fighter.__struct_fields__
        if role := {key: given[key] for key in ROLE_KEYS if key in given and key not in own}:
            self.roles[given["name"].strip()] = path, role
        return ruleset.fighter(
            name=given["name"].strip(),
            side=self._sides.setdefault(fold(side), side),
            stats=stats,
            armour=armour,
            frame=Frame(
                given.get("elevation", _GROUND), given.get("base", _BASE), given.get("size", 1)
            ),
            at=given.get("at", (0, 0)),
            plan=plan,
            **arms,
            **status,
            **{
                key: given[key]
                for key in marked_fields(ruleset.fighter, ON_FIGHTER)
                if key in given
            },
        )

    def _values(self, table: object, keys_of: Any, path: str, noun: str) -> dict[str, Any]:
        def elsewhere(key: str) -> str:
            return belongs_elsewhere(key, self._ruleset, keys_of)

        keys = keys_of(self._ruleset)
        entries = self._reader.table(table, keys, path, noun, elsewhere)
        return {k: self._reader.read(value, keys[k], f"{path}.{k}") for k, value in entries.items()}

    def _named_gear(self, section: str, word: Any, path: str) -> Any:
        if word is FAILED:
            return FAILED
        gear = self._gear[section]
        name = self._gear_names[section].get(fold(word))
        if name is None:
            aside = belongs_elsewhere(
                word, self._ruleset, lambda other: other.gear.get(section, {})
            )
            noun = section.removesuffix("s")
            return self._reader.fail(
                path, f"unknown {noun} {quote(word)}{aside}; {self._reader.suggest(word, gear)}"
            )
        return gear[name]

    def _arms(self, given: dict[str, Any], path: str) -> dict[str, Any] | None:
        """The fields for the weapon in hand and those put away; None after a problem."""
        carries, rounds = given.get("carries", ()), (given.get("loaded"), given.get("spare"))
        held = self._arm(given.get("weapon"), *rounds, path, in_hand=True)
        if carries is FAILED:
            return None
        tables = (Carried(one) if isinstance(one, str) else one for one in carries)
        stowed = tuple(
            self._arm(one.weapon, one.loaded, one.spare, f"{path}.carries[{i}]", in_hand=False)
            for i, one in enumerate(tables)
        )
        if held is None or None in stowed:
            return None
        return {"weapon": held.weapon, "loaded": held.loaded, "spare": held.spare, "stowed": stowed}

    def _arm(
        self, name: Any, loaded: Any, spare: Any, path: str, *, in_hand: bool
    ) -> Stowed | None:
        name_path = f"{path}.weapon" if in_hand else path
        weapon: Any = None if name is None else self._named_gear("weapons", name, name_path)
        if weapon is FAILED or loaded is FAILED:
            return None
        capacity = weapon.capacity if weapon else 0
        if loaded is not None and loaded > capacity:
            holder = f"the {weapon.name} holds {capacity}" if weapon else "there is no weapon"
            self._reader.fail(f"{path}.loaded", f"found {loaded}, but {holder}")
        if spare is None:
            spare = SPARE_LOADS * capacity if in_hand else weapon.spare_when_carried()
        return Stowed(weapon, capacity if loaded is None else loaded, spare)

    def _armour(self, given: object, path: str) -> Any:
        if isinstance(given, str) and (
            fold(given) in self._gear_names["armour"] or not is_dice(given)
        ):
            return self._named_gear("armour", given, path)
        schema = self._ruleset.armour
        value = self._reader.read(given, field_types(schema)["value"], path)
        return FAILED if value is FAILED else schema(value=value)

    def _plan(self, texts: Any, path: str) -> tuple[PlanStep, ...]:
        steps: list[PlanStep] = []
        for index, text in enumerate(() if texts is FAILED or not self._names else texts):
            anyone = self._names[0]
            try:
                action = bind_planned(text, self._ruleset, anyone, anyone, self._names)
            except InputError as error:
                self._reader.fail(f"{path}[{index}]", str(error))
                continue
            stops = _stops_of(action)
            if not stops:
                steps.append(PlanStep(action.verb, text))
            for stop in stops:
                steps.append(PlanStep(action.verb, text, stop))
                self._check_place(stop, f"{path}[{index}]", self._reader.warn)
        return tuple(steps)

    def _check_place(self, at: Any, path: str, note: Callable[[str, str], Any]) -> None:
        if self._terrain is not None and at is not None and at is not FAILED:
            try:
                self._terrain.check_place(at)
            except ValueError as error:
                note(path, str(error))


def _stops_of(action: Action) -> list[Point]:
    """The places that a planned move goes to, one after another."""
    to: Any = getattr(action, "to", None)
    if action.role != "move" or not isinstance(to, tuple):
        return []
    return [*getattr(action, "through", ()), to]
