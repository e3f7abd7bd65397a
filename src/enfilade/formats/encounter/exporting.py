"""Making a roster: the fighters as a fight has left them, less what lasts only a fight."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import msgspec

from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.presence import is_down
from enfilade.core.reading.names import match
from enfilade.core.reading.schema import struct_keys
from enfilade.core.records import marked_fields
from enfilade.core.state import ON_FIGHTER, Fighter, State
from enfilade.formats.encounter.building import FORMAT, build
from enfilade.formats.encounter.fighters import lasting_keys, status_keys
from enfilade.formats.encounter.groups import Member, members_of, value_of
from enfilade.formats.encounter.settings import Document

_AS_WRITTEN = ("player", "base", "size", "stats")
_ENCODER = msgspec.json.Encoder(
    enc_hook=lambda number: int(number) if isinstance(number, int) else float(number),
    order="deterministic",
)


def roster_of(encounter: Encounter, state: State, side: str | None = None) -> Document:
    """The fighters as they now are, with the gear that the encounter made for them."""
    fight: AnyFight = Fight(encounter, state)
    document, ruleset = encounter.document, encounter.ruleset
    members = {one.name: one for one in members_of(document.get("fighters", []), ruleset)}
    fighters = [one for one in fight.everyone if side in (None, one.side)]
    fighters = [one for one in fighters if one.out_of_fight != "removed"]
    for fighter in fighters:  # Leaving or giving up is no wound.
        fighter.down = is_down(fighter)
    entries = [_entry(fight, fighter, members[fighter.name]) for fighter in fighters]
    arms = [arm for one in fighters for arm in (one.weapon, *(s.weapon for s in one.stowed)) if arm]
    tables: dict[str, Any] = {
        "weapons": _own_gear(document.get("weapons", {}), [arm.name for arm in arms]),
        "armour": _own_gear(document.get("armour", {}), [one.armour.name for one in fighters]),
    }
    # A ruleset's own tables define things, as `tags` does in bands; its lists set the scene.
    tables |= {key: document.get(key) for key in struct_keys(ruleset.extras)}
    roster = {
        "format": FORMAT,
        "ruleset": ruleset.name,
        **{key: table for key, table in tables.items() if table and isinstance(table, dict)},
        "fighters": entries,
    }
    _add_what_status_cannot_say(roster, fight, fighters)
    return roster


def _entry(fight: AnyFight, fighter: Any, member: Member) -> dict[str, Any]:
    ruleset, blank = fight.encounter.ruleset, _blank(fighter)
    entry: dict[str, Any] = {"name": fighter.name, "side": fighter.side}
    if member.groups:
        entry["group"] = list(member.groups) if member.groups[1:] else member.groups[0]
    entry |= {key: value_of(member.table, key) for key in _AS_WRITTEN}
    if fighter.weapon is not None:
        entry |= _arm(fighter)
    carried = [arm.weapon.name if _is_unused(arm) else _arm(arm) for arm in fighter.stowed]
    entry["carries"] = carried or None
    entry["armour"] = fighter.armour.name or fighter.armour.value or None
    keys, stated = marked_fields(ruleset.fighter, ON_FIGHTER), status_keys(ruleset)
    entry |= _changed(blank, fighter, [key for key in _own_fields(fighter) if key in keys])
    entry["status"] = _changed(blank, fighter, [f for f in _lasting(fight, fighter) if f in stated])
    return {key: value for key, value in entry.items() if value not in (None, {})}


def _arm(arm: Any) -> dict[str, Any]:
    counts = arm.weapon.capacity or arm.spare
    return {"weapon": arm.weapon.name} | (
        {"loaded": arm.loaded, "spare": arm.spare} if counts else {}
    )


def _is_unused(arm: Any) -> bool:
    return (arm.loaded, arm.spare) == (arm.weapon.capacity, arm.weapon.spare_when_carried())


def _own_fields(fighter: Any) -> list[str]:
    return [field for field in fighter.__struct_fields__ if field not in Fighter.__struct_fields__]


def _blank(one: Any) -> Any:
    return type(one)(one.name, one.side, one.stats, one.weapon, one.armour, one.frame)


def _changed(old: Any, new: Any, fields: Sequence[str]) -> dict[str, Any]:
    return {
        field: msgspec.json.decode(_ENCODER.encode(getattr(new, field)))
        for field in fields
        if getattr(new, field) not in (None, getattr(old, field))
    }


def _lasting(fight: AnyFight, fighter: Any) -> list[str]:
    """The fields that outlast the fight. Where a ruleset does not say, those that bear on harm."""
    ruleset, blank = fight.encounter.ruleset, _blank(fighter)

    def matters(field: str, one: Any, other: Any) -> bool:
        trial = copy(one)
        setattr(trial, field, getattr(other, field))
        return any(
            tell(fight, trial) != tell(fight, one) for tell in (ruleset.harm, ruleset.wounds)
        )

    wounds = ruleset.wound_fields or [
        field
        for field in _own_fields(fighter)
        if matters(field, blank, fighter) or matters(field, fighter, blank)
    ]
    return [*wounds, *ruleset.lasting_fields]


def _add_what_status_cannot_say(roster: Document, fight: AnyFight, fighters: list[Any]) -> None:
    """Put under `carried_over` whatever lasts, and would not follow from the rest of an entry."""
    ruleset = fight.encounter.ruleset

    def read_back() -> AnyFight:
        given = fight.encounter.document
        needed = [key for key, (*_, required) in struct_keys(ruleset.extras).items() if required]
        placed = [entry | {"at": [x, 0]} for x, entry in enumerate(roster["fighters"])]
        trial = {key: given[key] for key in ("rules", *needed) if key in given} | roster
        again = build(trial | {"fighters": placed}, "the roster")
        return Fight(again, again.start)

    before, allowed = read_back(), lasting_keys(ruleset)
    for entry, fighter in zip(roster["fighters"], fighters, strict=True):
        fields = [field for field in _lasting(fight, fighter) if field in allowed]
        fields += ["down"] * (fighter.down and ruleset.harm(fight, fighter) >= 1)
        if missing := _changed(before[fighter.name], fighter, fields):
            entry["carried_over"] = missing
    after = read_back()
    for entry in roster["fighters"]:  # The ruleset may work a field out anew, whatever is stated.
        name = entry["name"]
        if kept := _changed(before[name], after[name], list(entry.pop("carried_over", ()))):
            entry["carried_over"] = kept


def _own_gear(own: dict[str, Any], used: list[str]) -> dict[str, Any]:
    """The encounter's items of these names, and those that they are `like`."""
    wanted: set[str] = set()
    while used:
        key = match(str(used.pop() or ""), own)
        if key is not None and key not in wanted:
            wanted.add(key)
            used.append(value_of(own[key], "like"))
    return {key: item for key, item in own.items() if key in wanted}
