"""How each observer stands towards each target.

A lock comes first, then a contact that play has made, then the target's status, then plain sight.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from enfilade.kit import Point, memoised
from enfilade.rulesets.bands.attack.cover import outlook_of
from enfilade.rulesets.bands.model.conditions import all_foes, foes, in_smoke, is_jammed, note, stir
from enfilade.rulesets.bands.model.events import TargetingChanged
from enfilade.rulesets.bands.model.state import Contact, Fight, Fighter
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import Targeting

LADDER: tuple[Targeting, ...] = ("hidden", "concealed", "obscured", "clear")
"""The states that hiding and revealing step through. A state's place is its confidence."""
UNSEEN: frozenset[Targeting] = frozenset(LADDER[:2])
SURE = len(LADDER) - 1


def stated_targeting(target: Fighter) -> Targeting | None:
    if target.hidden:
        return "hidden"
    return target.targeting or ("concealed" if target.cover == "concealed" else None)


@memoised
def contact_of(fight: Fight, observer: Fighter, target: Fighter) -> Contact:
    """With what allies can tell: a target that the side has placed is at worst Concealed."""
    contact = lock_on(fight, observer, target) or own_contact(fight, observer, target)
    if contact.state == "hidden" and not target.hidden:
        trace = target.trace_for(observer.side)
        if trace is None or trace.at is not None:
            return _contact(target, "concealed", "an ally", at=trace.at if trace else target.at)
    return contact


@memoised
def targeting_of(fight: Fight, observer: Fighter, target: Fighter) -> Targeting:
    return contact_of(fight, observer, target).state


@memoised
def lock_on(fight: Fight, observer: Fighter, target: Fighter) -> Contact | None:
    """The observer's own lock, or one that the network shares."""
    for lock in sorted(target.locks, key=lambda lock: lock.holder != observer.name):
        if lock.holder == observer.name:
            return Contact(target.name, "locked", lock.source, lock.confidence, lock.rounds)
        if lock.holder and _linked(fight, observer, fight[lock.holder]):
            return Contact(target.name, "locked", "the network", lock.confidence, lock.rounds)
    return None


def _linked(fight: Fight, one: Fighter, other: Fighter) -> bool:
    return one.side == other.side and all(
        ("networked" in traits_of(fight, end).all or end.drones) and not is_jammed(fight, end)
        for end in (one, other)
    )


@memoised
def own_contact(fight: Fight, observer: Fighter, target: Fighter) -> Contact:
    """Locks aside."""
    stated = None if fight.are_friends(observer, target) else stated_targeting(target)
    kept = kept_contact(fight, observer, target)
    if kept is not None and kept.source != "memory" and kept.state in (*UNSEEN, "spoofed"):
        return kept
    if stated and kept is None:
        place = {"concealed": target.at, "spoofed": target.decoy}.get(stated)
        return _contact(target, stated, "the GM's word", at=place)
    seen = by_sight(fight, observer, target)
    if seen == "hidden":
        return kept if kept and kept.source == "memory" else _contact(target, seen, "sight")
    return kept if kept and kept.source != "memory" else _contact(target, seen, "sight")


@memoised
def kept_contact(fight: Fight, observer: Fighter, target: Fighter) -> Contact | None:
    for contact in observer.contacts:
        if contact.target == target.name and contact.over == stated_targeting(target):
            return contact
    return None


@memoised
def by_sight(fight: Fight, observer: Fighter, target: Fighter) -> Targeting:
    outlook = outlook_of(fight, observer, target)
    if not outlook.line:
        return "hidden"
    return "obscured" if outlook.partly or is_murky(fight, observer, target) else "clear"


def is_murky(fight: Fight, observer: Fighter, target: Fighter) -> bool:
    """Whether smoke, darkness or weather lies between them."""
    murky = outlook_of(fight, observer, target).murky
    return murky or in_smoke(fight, target) or in_smoke(fight, observer)


def _contact(
    target: Fighter,
    state: Targeting,
    source: str,
    rounds: int | None = None,
    at: Point | None = None,
) -> Contact:
    confidence = LADDER.index(state) if state in LADDER else SURE
    return Contact(target.name, state, source, confidence, rounds, at)


@memoised
def keep(
    fight: Fight,
    observer: Fighter,
    target: Fighter,
    state: Targeting,
    source: str,
    rounds: int | None = None,
    at: Point | None = None,
) -> None:
    """Put a contact in the place of any that the observer had."""
    place = (at or target.at) if state in ("concealed", "spoofed") else None
    contact = replace(_contact(target, state, source, rounds, place), over=stated_targeting(target))
    others = (kept for kept in observer.contacts if kept.target != target.name)
    observer.contacts = tuple(sorted((*others, contact), key=lambda kept: kept.target))
    stir(fight, target)


@memoised
def forget(fight: Fight, observer: Fighter, target: Fighter) -> None:
    others = tuple(kept for kept in observer.contacts if kept.target != target.name)
    if len(others) < len(observer.contacts):
        observer.contacts = others
        stir(fight, target)


def shift(
    fight: Fight, observers: Iterable[Fighter], target: Fighter, steps: int, source: str, rule: str
) -> None:
    """Move observers up the ladder, or down it for negative steps."""
    if steps > 0:
        make_known(target)
    for observer in observers:
        now = own_contact(fight, observer, target).state
        if now not in LADDER:
            continue
        rung = min(max(LADDER.index(now) + steps, 0), SURE)
        rounds = None
        if steps > 0 and by_sight(fight, observer, target) == "hidden":
            rung, rounds = LADDER.index("concealed"), fight.rules.targeting.memory + 1
        if LADDER[rung] != now or rounds:
            by = "memory" if rounds and not stated_targeting(target) else source
            keep(fight, observer, target, LADDER[rung], by, rounds)
            fight.tell(TargetingChanged(observer.name, target.name, LADDER[rung], fight.rule(rule)))


def make_known(fighter: Fighter) -> None:
    """Turn the core's `hidden`, which only an attack ends, into the game's own Hidden."""
    if fighter.hidden:
        fighter.hidden, fighter.targeting = False, "hidden"


@memoised
def is_lurking(fight: Fight, fighter: Fighter) -> bool:
    """Whether stealth or the GM's word keeps some enemy from seeing the fighter."""
    return stated_targeting(fighter) in UNSEEN or any(
        kept.state in UNSEEN and kept.source != "memory"
        for enemy in all_foes(fight, fighter)
        if (kept := kept_contact(fight, enemy, fighter)) and not enemy.down
    )


@memoised
def unmask(fight: Fight, fighter: Fighter) -> None:
    """End all hiding and spoofing, so that plain sight decides."""
    fighter.hidden, fighter.decoy = False, None
    if fighter.targeting in (*UNSEEN, "spoofed"):
        fighter.targeting = None
    if fighter.cover == "concealed":
        fighter.cover = None
    # Whether each is up goes unread, so that the odds of a blast can take people one by one.
    for enemy in all_foes(fight, fighter):
        forget(fight, enemy, fighter)
    stir(fight, fighter)


@memoised
def give_away(fight: Fight, fighter: Fighter, rule: str) -> None:
    """Reveal a fighter: to sight where there is a line, and as a place where there is none."""
    unmask(fight, fighter)
    for enemy in foes(fight, fighter):
        if by_sight(fight, enemy, fighter) == "hidden":
            keep(fight, enemy, fighter, "concealed", "memory", fight.rules.targeting.memory)
    note(fight, fighter, "revealed", rule)
