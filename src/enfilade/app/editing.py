"""A GM's edit in the middle of a fight."""

from typing import Any

from msgspec.structs import replace

from enfilade.app.loading import with_settings
from enfilade.app.settings import find_item, parse_setting
from enfilade.core import flow
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.gear import Stowed
from enfilade.core.names import fold, match
from enfilade.core.state import State

_ARMS = ("weapon", "loaded", "spare", "stowed")
_DERIVED = ("down", "traces")


def edited(encounter: Encounter, state: State, setting: str) -> tuple[Encounter, State]:
    """Make a setting in the encounter, and carry what it changes into the present state.

    A field takes its new starting value if the setting names it or changes that value. All else
    that has happened stays.
    """
    changed = with_settings(encounter, [setting])
    if changed.ruleset is not encounter.ruleset or changed.names != encounter.names:
        raise InputError("the ruleset and the fighters' names cannot change in play")
    keys, _ = parse_setting(setting)
    old: AnyFight = Fight(encounter, encounter.start)
    new: AnyFight = Fight(changed, changed.start)
    fight: AnyFight = Fight(changed, state)
    named, field = _named_field(changed, keys)
    for name in changed.names:
        _carry_over(changed, old[name], new[name], fight[name], field if name == named else None)
    _forget_changed_walls(fight, encounter, keys)
    changed.ruleset.prepare(fight)
    flow.look_round(fight)
    scene = fight.scene
    scene.over = False
    turn = scene.pending if scene.pending and scene.pending.kind == "turn" else None
    if turn and (fight[turn.who].down or len(flow.sides_up(fight)) < 2):
        scene.pending = None
    return changed, fight.freeze()


def _named_field(encounter: Encounter, keys: list[str]) -> tuple[str | None, str | None]:
    if fold(keys[0]) != "fighters" or len(keys) < 3:
        return None, None
    index, rest = find_item(encounter.document["fighters"], keys[1:])
    path = rest[1:] if rest and fold(rest[0]) == "status" else rest
    fields = encounter.ruleset.fighter.__struct_fields__
    return encounter.names[index], match(path[0], fields) if path else None


def _carry_over(encounter: Encounter, old: Any, new: Any, now: Any, named: str | None) -> None:
    for field in now.__struct_fields__:
        differs = getattr(old, field) != getattr(new, field) and field not in (*_ARMS, *_DERIVED)
        if differs or field == named:
            setattr(now, field, getattr(new, field))
    if now.plan != old.plan or named == "plan":
        now.plan_step %= len(now.plan) or 1
    if named == "weapon" or _name(old.weapon) != _name(new.weapon):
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
