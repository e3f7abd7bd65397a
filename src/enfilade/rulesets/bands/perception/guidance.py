"""Sensors, traces and guided weapons, and what contests them."""

from collections.abc import Callable

from enfilade.rulesets.bands.attack.cover import standing_cover
from enfilade.rulesets.bands.model.conditions import is_jammed, is_warded, stir
from enfilade.rulesets.bands.model.distance import band_between
from enfilade.rulesets.bands.model.events import LockLost
from enfilade.rulesets.bands.model.state import Contact, Fight, Fighter, Lock, Weapon
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import RANK, LockBreak, LockSource, title
from enfilade.rulesets.bands.perception.targeting import by_sight, is_murky

_BROKEN_BY: dict[LockBreak, str] = {
    "line": "there is no line of sight",
    "smoke": "smoke or darkness is in the way",
    "hard-cover": "Hard Cover is in the way",
    "jam": "the signal is jammed",
    "ward": "the target is warded",
    "drone-down": "the drone is down",
}


def is_guided(fight: Fight, shooter: Fighter, weapon: Weapon) -> bool:
    tags = traits_of(fight, shooter, weapon).weapon
    return weapon.profile == "sensor-guided" or not tags.isdisjoint(("smart", "resonant"))


def is_shut_out(fight: Fight, observer: Fighter, target: Fighter) -> bool:
    """Whether a ward keeps this observer's magic off the target."""
    return is_warded(fight, target) and "nullifying" not in traits_of(fight, observer).all


def is_masked(fight: Fight, observer: Fighter, target: Fighter, *, magical: bool) -> bool:
    """A veil contests any method, and Stealth contests sensors."""
    tags = traits_of(fight, target).own
    veiled = "veiled" in tags and "nullifying" not in traits_of(fight, observer).all
    return veiled or (not magical and "stealth" in tags)


def is_contested(fight: Fight, shooter: Fighter, weapon: Weapon, target: Fighter) -> bool:
    magical = "resonant" in traits_of(fight, shooter, weapon).weapon
    return is_masked(fight, shooter, target, magical=magical)


def guidance_works(
    fight: Fight, shooter: Fighter, weapon: Weapon, target: Fighter, contact: Contact
) -> bool:
    if not is_guided(fight, shooter, weapon) or contact.state == "spoofed":
        return False
    magical = "resonant" in traits_of(fight, shooter, weapon).weapon
    if is_shut_out(fight, shooter, target) if magical else is_jammed(fight, shooter):
        return False
    return contact.state == "locked" or not is_contested(fight, shooter, weapon, target)


def what_breaks(fight: Fight, holder: Fighter, target: Fighter, source: LockSource) -> str | None:
    """Why a lock from this source cannot hold now, if it cannot."""
    numbers = fight.rules.targeting.sources[source]
    if holder.down:
        return "its holder is down"
    band = band_between(fight, holder, target)
    if band is not None and RANK[band] > RANK[numbers.reach]:
        return f"it reaches only {title(numbers.reach)}"
    holds: dict[LockBreak, Callable[[], bool]] = {
        "line": lambda: by_sight(fight, holder, target) == "hidden",
        "smoke": lambda: is_murky(fight, holder, target),
        "hard-cover": lambda: standing_cover(fight, holder, target).state == "hard",
        "jam": lambda: is_jammed(fight, holder),
        "ward": lambda: is_shut_out(fight, holder, target),
        "drone-down": lambda: bool(holder.drones) and all(fight[d].down for d in holder.drones),
    }
    return next((_BROKEN_BY[cause] for cause in numbers.breaks if holds[cause]()), None)


def drop_locks(fight: Fight, target: Fighter, why: Callable[[Lock], str | None]) -> None:
    """End each lock on the target for which `why` has a cause."""
    for lock in target.locks:
        if cause := why(lock):
            target.locks = tuple(other for other in target.locks if other != lock)
            fight.tell(LockLost(target.name, lock.source, cause))
            stir(fight, target)
