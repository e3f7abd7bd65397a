"""The next fight: some of this one's fighters, as it has left them, in a new draft."""

from collections.abc import Sequence
from typing import Literal

from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.parsing import find_fighter
from enfilade.core.reading.names import fold, quote
from enfilade.core.state import State
from enfilade.formats.encounter.exporting import roster_of
from enfilade.formats.encounter.groups import name_of, value_of
from enfilade.formats.encounter.settings import Document, merged
from enfilade.web.drafting import ground
from enfilade.web.drafting.changing import empty_ground, new_document

Onto = Literal["an empty map", "this map", "the draft"]
_PART_IN_A_FIGHT = (
    "at",
    "elevation",
    "side",
    "group",
    "plan",
    "orders",
    "arrives",
    "breaks",
    "temper",
)


def next_fight(
    played: Encounter, state: State, names: Sequence[str], onto: Onto, draft: Encounter
) -> Document:
    """A fighter of the draft gives its place and its part to a survivor of the same name."""
    roster = roster_of(played, state)
    known = [entry["name"] for entry in roster["fighters"]]
    chosen = {find_fighter(name, known) for name in names}
    entries = [entry for entry in roster["fighters"] if entry["name"] in chosen]
    if onto == "the draft":
        return _joined(draft, ground.without(roster, "fighters"), entries)
    # Gear, house rules and options are the campaign's. Lists set one scene.
    tables = {key: one for key, one in played.document.items() if isinstance(one, dict)}
    document: Document = merged(
        new_document(played.ruleset), ground.without(tables, "map", "places", "sides")
    )
    sides = {fold(entry["side"]) for entry in entries}
    document["name"] = f"After {played.name}"[:200]
    if stated := {k: v for k, v in tables.get("sides", {}).items() if fold(k) in sides}:
        document["sides"] = {side: _among(table, sides) for side, table in stated.items()}
    if not played.placed:
        return document | {"fighters": entries}
    if onto == "an empty map":
        document["map"] |= empty_ground()["map"]
        return document | {"fighters": ground.stood(document, entries)}
    fight: AnyFight = Fight(played, state)
    placed = [entry | {"at": list(fight[entry["name"]].at)} for entry in entries]
    same = {key: tables[key] for key in ("map", "places") if key in tables}
    return document | same | {"fighters": placed}


def _among(side: Document, sides: set[str]) -> Document:
    given = value_of(side, "allies") or []
    allies = [one for one in ([given] if isinstance(given, str) else given) if fold(one) in sides]
    return ground.without(side, "allies") | ({"allies": allies} if allies else {})


def _joined(draft: Encounter, gear: Document, entries: list[Document]) -> Document:
    if gear["ruleset"] != draft.ruleset.name:
        raise InputError(
            f"the draft is for {quote(draft.ruleset.name)}, and this fight for "
            f"{quote(gear['ruleset'])}; stats and wounds do not carry from one game to another"
        )
    new = {fold(entry["name"]): entry for entry in entries}
    fighters = []
    for entry in draft.document.get("fighters", []):
        survivor = new.pop(fold(name_of(entry) or ""), None)
        part = {fold(key): one for key, one in entry.items() if fold(key) in _PART_IN_A_FIGHT}
        fighters.append(survivor | part if survivor else entry)
    others = ground.with_fighters(draft, list(new.values()))["fighters"][len(fighters) :]
    document: Document = merged(gear, draft.document)
    return document | {"fighters": [*fighters, *others]}
