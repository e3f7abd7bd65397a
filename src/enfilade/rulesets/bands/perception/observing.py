"""Keeping targeting, and what each side knows, up to date: only where something has changed."""

from collections.abc import Iterator

from msgspec.structs import replace

from enfilade.kit import Trace, memoised
from enfilade.rulesets.bands.attack.cover import PROTECTING, standing_cover
from enfilade.rulesets.bands.model.conditions import foes, is_tracked, means_of, stir, teams
from enfilade.rulesets.bands.model.state import Contact, Fight, Fighter, Lock
from enfilade.rulesets.bands.perception.guidance import drop_locks, what_breaks
from enfilade.rulesets.bands.perception.targeting import (
    by_sight,
    forget,
    keep,
    kept_contact,
    own_contact,
    stated_targeting,
)


def observe(fight: Fight) -> None:
    scene = fight.scene
    if scene.changes != scene.looked:
        scene.looked = scene.changes
        for fighter in fight.fighters:
            stir(fight, fighter)
    stirred = {fighter.name: fighter for fighter in fight.fighters if fighter.stirred}
    for fighter in stirred.values():
        for enemy in _others(fight, fighter):
            if enemy.name not in stirred or enemy.name > fighter.name:
                _look(fight, fighter, enemy)
            if fighter.down:
                stir(fight, enemy)
    if stirred:
        _settle(fight)


def _settle(fight: Fight) -> None:
    """Bring locks, and then each side's beliefs, into line with the pairs."""
    for fighter in fight.fighters:
        if is_tracked(fight, fighter):
            _check_locks(fight, fighter)
    for fighter in fight.fighters:
        if fighter.stirred:
            _update_traces(fight, fighter)
    scene = fight.scene
    if scene.unaware:
        scene.unaware = tuple(one for one in scene.unaware if fight[one.by].trace_for(one.side))


@memoised
def _update_traces(fight: Fight, fighter: Fighter) -> None:
    fighter.left, fighter.stirred = None, False
    sides = fight.encounter.strangers[fighter.side]
    fighter.traces = tuple(filter(None, (_trace(fight, fighter, side) for side in sides)))


def _others(fight: Fight, fighter: Fighter) -> Iterator[Fighter]:
    for side in fight.encounter.strangers[fighter.side]:
        yield from _on_map(fight, side)


def _on_map(fight: Fight, side: str) -> list[Fighter]:
    off_map = fight.scene.off_map
    return [fight[name] for name in teams(fight)[side] if name not in off_map]


@memoised
def _look(fight: Fight, one: Fighter, other: Fighter) -> None:
    """Bring one pair up to date, both ways."""
    walled = fight.encounter.placed and fight.encounter.terrain.hides
    line = not walled or fight.line(one, other)
    for observer, target in ((one, other), (other, one)):
        if walled and _sight_changes(fight, observer, target, line):
            stir(fight, target)
            if not (line or target.down or observer.down or _stays_unseen(fight, observer, target)):
                memory = fight.rules.targeting.memory
                keep(fight, observer, target, "concealed", "memory", memory, target.left)
        kept = kept_contact(fight, observer, target)
        if kept and _is_outdated(fight, observer, target, kept, line):
            forget(fight, observer, target)


@memoised
def _sight_changes(fight: Fight, observer: Fighter, target: Fighter, line: bool) -> bool:
    """Note whether there is a line, and say if there was not the same at the last look."""
    changes = line != (target.name in observer.seen)
    if changes:
        observer.seen ^= {target.name}
    return changes


def _stays_unseen(fight: Fight, observer: Fighter, target: Fighter) -> bool:
    """Whether the observer was not really watching, and so has nothing to remember."""
    kept = kept_contact(fight, observer, target)
    if kept is not None:
        return kept.state not in ("clear", "obscured")
    return stated_targeting(target) is not None


def _is_outdated(
    fight: Fight, observer: Fighter, target: Fighter, kept: Contact, line: bool
) -> bool:
    if kept.source == "memory":
        return line
    if observer.left is None and target.left is None:
        return False
    if kept.source == "stealth":
        return not can_hide(fight, target, observer)
    return kept.over is None and kept.state in ("clear", "obscured")


@memoised
def can_hide(fight: Fight, fighter: Fighter, observer: Fighter) -> bool:
    """Whether anything at hand would hide the fighter from this observer."""
    return (
        fighter.crowd
        or stated_targeting(fighter) in ("obscured", "concealed", "hidden")
        or standing_cover(fight, observer, fighter, people=False).state in PROTECTING
        or by_sight(fight, observer, fighter) != "clear"
        # Smoke that is still in its canister hides no one.
        or bool((means_of(fight, fighter) - {"smoke"}) & {*fight.rules.detection.needs["hide"]})
    )


@memoised
def _check_locks(fight: Fight, target: Fighter) -> None:
    def cause(lock: Lock) -> str | None:
        return what_breaks(fight, fight[lock.holder], target, lock.source) if lock.holder else None

    drop_locks(fight, target, cause)


@memoised
def _trace(fight: Fight, fighter: Fighter, side: str) -> Trace | None:
    """What a side believes: the best of what its fighters do."""
    if any(lock.holder and fight[lock.holder].side == side for lock in fighter.locks):
        return None
    team = _on_map(fight, side)
    trace = Trace(side)
    # A side with no one up still learns how the fight ended.
    for watcher in [member for member in team if not member.down] or team:
        if _out_of_mind(fight, watcher, fighter):
            continue
        contact = own_contact(fight, watcher, fighter)
        if contact.state == "spoofed":
            trace = Trace(side, contact.at or fighter.at, fooled=True)
        elif contact.state == "concealed":
            trace = trace if trace.at else Trace(side, contact.at)
        elif contact.state != "hidden":
            return None
    return trace


@memoised
def _out_of_mind(fight: Fight, watcher: Fighter, fighter: Fighter) -> bool:
    """A short cut past the geometry, for a pair with no line and no history."""
    return (
        fight.encounter.terrain.hides
        and fight.encounter.placed
        and fighter.name not in watcher.seen
        and not stated_targeting(fighter)
        and not kept_contact(fight, watcher, fighter)
    )


@memoised
def age(fight: Fight, fighter: Fighter) -> None:
    """A round has passed for this fighter's contacts, and for the locks on them."""
    contacts = []
    for contact in fighter.contacts:
        if contact.rounds == 1:
            stir(fight, fight[contact.target])
        else:
            contacts.append(replace(contact, rounds=contact.rounds and contact.rounds - 1))
    fighter.contacts = tuple(contacts)
    drop_locks(fight, fighter, lambda lock: "it has run out" if lock.rounds == 1 else None)
    fighter.locks = tuple(
        replace(lock, rounds=lock.rounds and lock.rounds - 1) for lock in fighter.locks
    )
    if fighter.decoy and fighter.targeting != "spoofed" and not _fools_anyone(fight, fighter):
        fighter.decoy = None


def _fools_anyone(fight: Fight, fighter: Fighter) -> bool:
    contacts = (kept_contact(fight, enemy, fighter) for enemy in foes(fight, fighter))
    return any(contact and contact.state == "spoofed" for contact in contacts)
