"""A GM's edit in the middle of a fight."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from enfilade.core import flow, presence
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.gear import Stowed
from enfilade.core.reading.names import fold, match
from enfilade.core.reading.schema import LARGEST_NUMBER, Reader
from enfilade.core.state import State
from enfilade.formats.encounter import casting
from enfilade.formats.encounter.groups import members_of, value_of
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
_DERIVED = ("down", "out_of_fight", "traces")


def edited(encounter: Encounter, state: State, *settings: str) -> tuple[Encounter, State]:
    """Make settings in the encounter, and carry what they change into the present state.

    They are checked together, as one edit. A field takes its new starting value if a setting names
    it or changes that value. All else that has happened stays.
    """
    document = encounter.document
    named: dict[str, set[str]] = {}
    rounds: list[tuple[list[str], str, Any]] = []
    before: AnyFight = Fight(encounter, state)
    removed: list[str] = []
    restated: list[str] = []
    for setting in settings:
        keys, value = parse_setting(setting)
        whole = _named_whole(document, keys)
        if value is None and whole:
            casting.require_present(before, whole)
            removed += whole
            continue
        restated += whole
        names, fields = _named_fields(encounter, document, keys, value)
        casting.require_present(before, names)
        if names and fields in ({"loaded"}, {"spare"}):
            rounds.append((names, fields.pop(), value))
            continue
        document = _with_setting(document, setting, fields)
        for name in names:
            named.setdefault(name, set()).update(fields)
    changed = encounter if document is encounter.document else _rebuilt(encounter, document)
    old: AnyFight = Fight(encounter, encounter.start)
    new: AnyFight = Fight(changed, changed.start)
    back = [n for n in restated if n in encounter.rows and before[n].out_of_fight == "removed"]
    added = [*back, *changed.names[len(encounter.names) :]]
    fight: AnyFight = Fight(changed, casting.with_newcomers(encounter, changed, state, added))
    counted = set(counted_names(changed.document))
    for name in encounter.names:
        if name in counted:
            # Others' comings and goings shift where these would have started, not where they are.
            old[name].at = new[name].at
        _carry_over(changed, old[name], new[name], fight[name], named.get(name, set()))
        if "stowed" in named.get(name, ()):
            _take_stated_rounds(encounter, changed, new[name], fight[name])
    for names, field, value in rounds:
        _set_rounds(fight, names, field, value)
    _forget_changed_walls(fight, encounter, settings)
    added += casting.follow_scenario(fight, encounter)
    if removed:
        casting.remove(fight, removed)
    return changed, _settled(fight, added)


def _rebuilt(encounter: Encounter, document: Document) -> Encounter:
    changed = with_document(encounter, document)
    if changed.ruleset is not encounter.ruleset:
        raise InputError("the ruleset cannot change in play")
    casting.check_names(encounter, changed)
    # A side is known by its spelling to the log, to its links and to what it has seen.
    respelt = document
    start: AnyFight = Fight(changed, changed.start)
    for fighter in start.everyone:
        if (side := match(fighter.side, encounter.sides)) not in (None, fighter.side):
            respelt = with_setting(respelt, ["fighters", fighter.name, "side"], side)
    return changed if respelt is document else with_document(encounter, respelt)


def _named_whole(document: Document, keys: list[str]) -> list[str]:
    """The fighters that a setting removes or states afresh, rather than changing one key."""
    if fold(keys[0]) == "fighters" and keys[1:]:
        with suppress(InputError):  # It may name a newcomer.
            *_, names, rest = select(document, keys[1:])
            return [] if rest else names
    return []


def _named_fields(
    encounter: Encounter, document: Document, keys: list[str], value: Any
) -> tuple[list[str], set[str]]:
    """The fighters that a setting is about, and those of their fields that it names."""
    if fold(keys[0]) != "fighters" or len(keys) < 3:
        return [], set()
    try:
        *_, names, rest = select(document, keys[1:])
    except InputError:
        if isinstance(value, dict):  # A newcomer's name may hold a dot.
            return [], set()
        raise
    words = rest[:1]
    if words and fold(words[0]) == "status":
        words = rest[1:2] or (list(value) if isinstance(value, dict) else [])
    elif words and fold(words[0]) == "carries":
        words = ["stowed"]
    fields = encounter.ruleset.fighter.__struct_fields__
    return names, {field for word in words if (field := match(word, fields))}


def _with_setting(document: Document, setting: str, fields: set[str]) -> Document:
    keys, value = parse_setting(setting)
    if fields == {"weapon"} and fold(keys[-1]) == "weapon":
        for key in ("loaded", "spare"):  # The file's rounds were for the weapon that it named.
            document = _without(document, [*keys[:-1], key])
    if fields and value is None and (fold(keys[-2]) == "status" or fields <= set(_ARMS)):
        # Play may have set what the file never stated, so there may be no key to remove.
        return _without(document, keys)
    return apply_settings(document, [setting])


def _without(document: Document, keys: list[str]) -> Document:
    with suppress(InputError):
        document = with_setting(document, keys, None)
    return document


def _set_rounds(fight: AnyFight, names: list[str], field: str, value: Any) -> None:
    """Rounds belong to the weapon now in hand, which may not be the encounter's."""
    for name in names:
        fighter, reader = fight[name], Reader()
        room = fighter.weapon.capacity if fighter.weapon else 0
        most = room if field == "loaded" else LARGEST_NUMBER
        rounds = reader.read(value, Annotated[int, Meta(ge=0, le=most)], f"fighters.{name}.{field}")
        if reader.problems:
            raise InputError(*reader.problems)
        setattr(fighter, field, rounds)


def _settled(fight: AnyFight, added: list[str]) -> State:
    """Derive what follows from the edit, and drop a question that it has made void."""
    presence.prepare(fight)
    flow.look_round(fight)
    scene = fight.scene
    scene.over, scene.how_ended, decision = False, None, scene.pending
    turn = decision if decision and decision.kind == "turn" else None
    arrived = tuple(name for name in added if not fight[name].out_of_fight)
    if turn or arrived:
        fight.then(flow.AfterEdit(turn, arrived))
    if turn:
        scene.pending = None
    elif decision:
        choices = tuple(one for one in decision.choices if flow.allows(fight, one.action))
        scene.pending = replace(decision, choices=choices) if choices else None
    return fight.freeze()


def _carry_over(encounter: Encounter, old: Any, new: Any, now: Any, named: set[str]) -> None:
    for field in now.__struct_fields__:
        differs = getattr(old, field) != getattr(new, field) and field not in _DERIVED
        if field not in _ARMS and (differs or field in named):
            setattr(now, field, getattr(new, field))
    now.plan_step %= len(now.plan) or 1
    _rearm(old, new, now, named)
    if now.weapon is not None:
        held = _refitted(encounter, Stowed(now.weapon, now.loaded, now.spare))
        now.weapon, now.loaded, now.spare = held.weapon, held.loaded, held.spare
    now.stowed = tuple(_refitted(encounter, stowed) for stowed in now.stowed)


def _rearm(old: Any, new: Any, now: Any, named: set[str]) -> None:
    """A weapon that goes between the hand and the pack keeps its rounds. A new one comes full."""
    owned = list(now.stowed)

    def take(weapon: Any) -> Stowed | None:
        names = [arm.weapon.name for arm in owned]
        return owned.pop(names.index(weapon.name)) if _name(weapon) in names else None

    put_down = []
    if "weapon" in named or _name(old.weapon) != _name(new.weapon):
        put_down = [Stowed(now.weapon, now.loaded, now.spare)] if now.weapon else []
        arm = take(new.weapon) or new
        now.weapon, now.loaded, now.spare = arm.weapon, arm.loaded, arm.spare
        if arm is not new:
            now.stowed = (*owned, *put_down)
    if "stowed" in named or _carried(old) != _carried(new):
        owned += put_down
        now.stowed = tuple(take(arm.weapon) or arm for arm in new.stowed)


def _take_stated_rounds(before: Encounter, after: Encounter, new: Any, now: Any) -> None:
    """An item of `carries` that newly states its rounds has them, whatever it had in play."""

    def items(encounter: Encounter) -> list[Any]:
        members = members_of(encounter.document["fighters"], encounter.ruleset)
        return next(value_of(m.table, "carries") or [] for m in members if m.name == now.name)

    known = items(before)
    now.stowed = tuple(
        stated if isinstance(item, dict) and item not in known else kept
        for item, stated, kept in zip(items(after), new.stowed, now.stowed, strict=True)
    )


def _carried(fighter: Any) -> list[str]:
    return [arm.weapon.name for arm in fighter.stowed]


def _name(weapon: Any) -> str | None:
    return weapon.name if weapon else None


def _refitted(encounter: Encounter, arm: Stowed) -> Stowed:
    """A weapon as the encounter now defines it. Rounds that no longer fit become spares."""
    weapon = encounter.weapons.get(arm.weapon.name, arm.weapon)
    loaded = min(arm.loaded, weapon.capacity)
    return Stowed(weapon, loaded, arm.spare + arm.loaded - loaded)


def _forget_changed_walls(fight: AnyFight, before: Encounter, settings: Sequence[str]) -> None:
    """A wall that the GM sets anew is as set, whatever play had done to it."""
    old, new = before.terrain.layout.walls, fight.encounter.terrain.layout.walls
    paths = ([fold(key) for key in parse_setting(setting)[0]] for setting in settings)
    named = {keys[2] for keys in paths if keys[:2] == ["map", "walls"] and keys[2:]}

    def kept(walls: tuple[int, ...]) -> tuple[int, ...]:
        standing = (old[wall] for wall in walls if str(wall) not in named)
        return tuple(sorted(new.index(wall) for wall in standing if wall in new))

    changes = fight.scene.changes
    if new != old:
        fight.scene.believed = ()
    fight.scene.changes = replace(
        changes, toggled=kept(changes.toggled), removed=kept(changes.removed)
    )
