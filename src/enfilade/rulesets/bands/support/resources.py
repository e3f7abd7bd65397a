"""Ammunition, charge and heat: five states, and the triggers that move a weapon between them."""

from collections import Counter

from enfilade.kit import Refused, memoised
from enfilade.kit.grenades import use_up
from enfilade.kit.verbs import require_weapon
from enfilade.rulesets.bands.model.conditions import strain
from enfilade.rulesets.bands.model.events import ResourceChanged
from enfilade.rulesets.bands.model.state import Fight, Fighter, Weapon
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import BURSTING, Resource

RULE = "bands.resource"


def is_grenade(fight: Fight, fighter: Fighter, weapon: Weapon | None) -> bool:
    if weapon is None or weapon.form != "thrown" or not weapon.capacity:
        return False
    return bool(weapon.smoke) or not BURSTING.isdisjoint(traits_of(fight, fighter, weapon).weapon)


def carried_grenades(fight: Fight, fighter: Fighter) -> Counter[str]:
    counts: Counter[str] = Counter()
    for arm in fighter.stowed:
        if isinstance(arm.weapon, Weapon) and is_grenade(fight, fighter, arm.weapon):
            counts[arm.weapon.name] += arm.loaded + arm.spare
    return +counts


def is_counted(fight: Fight, fighter: Fighter) -> bool:
    if fighter.weapon is None or not fighter.weapon.capacity:
        return False
    asked = fight.options.count_shots or "counted" in traits_of(fight, fighter).weapon
    return asked or is_grenade(fight, fighter, fighter.weapon)


@memoised
def is_empty(fight: Fight, fighter: Fighter) -> bool:
    if fighter.weapon is None or fighter.weapon.melee:
        return False
    return fighter.resource == "empty" or (is_counted(fight, fighter) and not fighter.loaded)


@memoised
def can_shoot(fight: Fight, fighter: Fighter) -> bool:
    weapon = fighter.weapon
    return bool(weapon) and not (weapon.melee or weapon.smoke or is_empty(fight, fighter))


@memoised
def require_ready(fight: Fight, fighter: Fighter) -> None:
    require_weapon(fight, fighter)
    if fighter.weapon.smoke:
        raise Refused("bands.throw", f"the {fighter.weapon.name} does no harm: throw it")
    if is_empty(fight, fighter):
        if is_grenade(fight, fighter, fighter.weapon) and not (fighter.loaded or fighter.spare):
            raise Refused("bands.blast", f"{fighter.name} has no {fighter.weapon.name} left")
        remedy = "reload" if fighter.resource != "empty" and fighter.spare else "resupply"
        raise Refused(
            RULE,
            f"{fighter.name}'s {fighter.weapon.name} is Empty: {remedy}, "
            "or else bluff, strike or overload",
        )


def become(fight: Fight, fighter: Fighter, resource: Resource, rule: str) -> None:
    if resource != fighter.resource:
        fighter.short = resource == "spent" and fighter.resource == "low"
        fighter.resource = resource
        fight.tell(ResourceChanged(fighter.name, fighter.weapon.name, resource, fight.rule(rule)))


def use_grenade(fight: Fight, fighter: Fighter, grenade: Weapon) -> None:
    use_up(fight, fighter, grenade)
    if fighter.weapon == grenade and not (fighter.loaded or fighter.spare):
        become(fight, fighter, "empty", "blast")


@memoised
def use(fight: Fight, fighter: Fighter, rounds: int = 1, /) -> None:
    """What any use of the weapon in hand triggers."""
    tags = traits_of(fight, fighter).weapon
    if "draining" in tags:
        strain(fight, fighter, "trigger-ritual")
    if fighter.weapon.melee:
        return
    if is_grenade(fight, fighter, fighter.weapon):
        use_grenade(fight, fighter, fighter.weapon)
        return
    if is_counted(fight, fighter):
        fight.spend(fighter, min(rounds, fighter.loaded))
        if not fighter.loaded:
            become(fight, fighter, "spent" if fighter.spare else "empty", "resource")
    if fighter.resource in ("ready", "low"):
        if "reload" in tags:
            become(fight, fighter, "spent", "trigger-reload")
        elif not tags.isdisjoint(("ritual", "bound")):
            become(fight, fighter, "spent", "trigger-ritual")


def run_down(fight: Fight, fighter: Fighter, rule: str) -> None:
    """Ready, Low, Empty. A Spent weapon runs down behind its next reload."""
    if fighter.resource == "spent" and not fighter.short:
        fighter.short = True
        fight.tell(ResourceChanged(fighter.name, fighter.weapon.name, "low", fight.rule(rule)))
    else:
        become(fight, fighter, "low" if fighter.resource == "ready" else "empty", rule)


def wears_down(fight: Fight, fighter: Fighter) -> bool:
    """Whether the weapon in hand has a state to worsen. Grenades have only their count."""
    return can_shoot(fight, fighter) and not is_grenade(fight, fighter, fighter.weapon)


@memoised
def worsening(fight: Fight, fighter: Fighter) -> str | None:
    """The row by which a cost would worsen the weapon in hand, if one would."""
    if not wears_down(fight, fighter):
        return None
    tags = traits_of(fight, fighter).weapon
    if fighter.resource == "overheated":
        return "resource-overheated"
    if "limited" in tags:
        return "trigger-limited"
    if fighter.resource == "low" or fighter.short:
        return "resource-low"
    return "trigger-volatile" if "volatile" in tags else None


@memoised
def worsen(fight: Fight, fighter: Fighter, row: str) -> None:
    if row == "trigger-volatile":
        become(fight, fighter, "overheated", row)
    else:
        run_down(fight, fighter, row)
