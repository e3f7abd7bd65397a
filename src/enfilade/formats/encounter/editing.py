"""A GM's edit in the middle of a fight."""

from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from enfilade.core import flow
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.gear import Stowed
from enfilade.core.names import fold, match
from enfilade.core.schema import LARGEST_NUMBER, Reader
from enfilade.core.state import State
from enfilade.formats.encounter.loading import with_document
from enfilade.formats.encounter.settings import (
    Document,
    apply_settings,
    counted_names,
    parse_setting,
    select,
    with_setting,
)

_ARMS = ("weapon", "loaded", "spare", "stowed")
_DERIVED = ("down", "traces")


def edited(encounter: Encounter, state: State, setting: str) -> tuple[Encounter, State]:
    """Make a setting in the encounter, and carry what it changes into the present state.

    A field takes its new starting value if the setting names it or changes that value. All else
    that has happened stays.
    """
    keys, value = parse_setting(setting)
    named, fields = _named_fields(encounter, keys, value)
    if named and fields in ({"loaded"}, {"spare"}):
        return encounter, _with_rounds(Fight(encounter, state), named, fields.pop(), value)
    changed = _with_setting(encounter, setting, named, fields)
    if changed.ruleset is not encounter.ruleset or changed.names != encounter.names:
        raise InputError("the ruleset and the fighters' names cannot change in play")
    old: AnyFight = Fight(encounter, encounter.start)
    new: AnyFight = Fight(changed, changed.start)
    fight: AnyFight = Fight(changed, state)
    for name in counted_names(changed.document):
        # Others' comings and goings shift where these would have started, not where they are.
        old[name].at = new[name].at
    for name in changed.names:
        _carry_over(changed, old[name], new[name], fight[name], fields if name in named else set())
    _forget_changed_walls(fight, encounter, keys)
    return changed, _settled(fight)


def _named_fields(encounter: Encounter, keys: list[str], value: Any) -> tuple[list[str], set[str]]:
    """The fighters that a setting is about, and those of their fields that it names."""
    if fold(keys[0]) != "fighters" or len(keys) < 3:
        return [], set()
    *_, names, rest = select(encounter.document, keys[1:])
    words = rest[:1]
    if words and fold(words[0]) == "status":
        words = rest[1:2] or (list(value) if isinstance(value, dict) else [])
    fields = encounter.ruleset.fighter.__struct_fields__
    return names, {field for word in words if (field := match(word, fields))}


def _with_setting(
    encounter: Encounter, setting: str, named: list[str], fields: set[str]
) -> Encounter:
    keys, value = parse_setting(setting)
    document = encounter.document
    if fields == {"weapon"} and fold(keys[-1]) == "weapon":
        for key in ("loaded", "spare"):  # The file's rounds were for the weapon that it named.
            document = _without(document, [*keys[:-1], key])
    if fields and value is None and fold(keys[-2]) == "status":
        # Play may have set what the file never stated, so there may be no key to remove.
        return with_document(encounter, _without(document, keys))
    return with_document(encounter, apply_settings(document, [setting]))


def _without(document: Document, keys: list[str]) -> Document:
    with suppress(InputError):
        document = with_setting(document, keys, None)
    return document


def _with_rounds(fight: AnyFight, names: list[str], field: str, value: Any) -> State:
    """Rounds belong to the weapon now in hand, which may not be the encounter's."""
    for name in names:
        fighter, reader = fight[name], Reader()
        room = fighter.weapon.capacity if fighter.weapon else 0
        most = room if field == "loaded" else LARGEST_NUMBER
        rounds = reader.read(value, Annotated[int, Meta(ge=0, le=most)], f"fighters.{name}.{field}")
        if reader.problems:
            raise InputError(*reader.problems)
        setattr(fighter, field, rounds)
    return _settled(fight)


def _settled(fight: AnyFight) -> State:
    """Derive what follows from the edit, and drop a question that it has made void."""
    fight.encounter.ruleset.prepare(fight)
    flow.look_round(fight)
    scene = fight.scene
    scene.over, decision = False, scene.pending
    if decision and decision.kind == "turn":
        if fight[decision.who].down or len(flow.sides_up(fight)) < 2:
            scene.pending = None
    elif decision:
        choices = tuple(one for one in decision.choices if flow.allows(fight, one.action))
        scene.pending = replace(decision, choices=choices) if choices else None
    return fight.freeze()


def _carry_over(encounter: Encounter, old: Any, new: Any, now: Any, named: set[str]) -> None:
    for field in now.__struct_fields__:
        differs = getattr(old, field) != getattr(new, field) and field not in (*_ARMS, *_DERIVED)
        if differs or field in named:
            setattr(now, field, getattr(new, field))
    now.plan_step %= len(now.plan) or 1
    if "weapon" in named or _name(old.weapon) != _name(new.weapon):
        now.weapon, now.loaded, now.spare = new.weapon, new.loaded, new.spare
    if [one.weapon.name for one in old.stowed] != [one.weapon.name for one in new.stowed]:
        now.stowed = new.stowed
    if now.weapon is not None:
        held = _refitted(encounter, Stowed(now.weapon, now.loaded, now.spare))
        now.weapon, now.loaded, now.spare = held.weapon, held.loaded, held.spare
    now.stowed = tuple(_refitted(encounter, stowed) for stowed in now.stowed)


def _name(weapon: Any) -> str | None:
    return weapon.name if weapon else None


def _refitted(encounter: Encounter, arm: Stowed) -> Stowed:
    """A weapon as the encounter now defines it. Rounds that no longer fit become spares."""
    weapon = encounter.weapons.get(arm.weapon.name, arm.weapon)
    loaded = min(arm.loaded, weapon.capacity)
    return Stowed(weapon, loaded, arm.spare + arm.loaded - loaded)


def _forget_changed_walls(fight: AnyFight, before: Encounter, keys: list[str]) -> None:
    """A wall that the GM sets anew is as set, whatever play had done to it."""
    old, new = before.terrain.layout.walls, fight.encounter.terrain.layout.walls
    named = keys[2] if [fold(key) for key in keys[:2]] == ["map", "walls"] and keys[2:] else None

    def kept(walls: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(new.index(old[w]) for w in walls if old[w] in new and str(w) != named))

    changes = fight.scene.changes
    if new != old:
        fight.scene.believed = ()
    fight.scene.changes = replace(
        changes, toggled=kept(changes.toggled), removed=kept(changes.removed)
    )
