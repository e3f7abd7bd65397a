"""Ammunition, charge and heat: five states, and the triggers that move a weapon between them."""

from enfilade.kit import Refused
from enfilade.kit.verbs import require_weapon
from enfilade.rulesets.bands.model.conditions import strain
from enfilade.rulesets.bands.model.events import ResourceChanged
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import Resource

RULE = "bands.resource"


def is_counted(fight: Fight, fighter: Fighter) -> bool:
    asked = fight.options.count_shots or "counted" in traits_of(fight, fighter).weapon
    return asked and fighter.weapon is not None and fighter.weapon.capacity > 0


def is_empty(fight: Fight, fighter: Fighter) -> bool:
    if fighter.weapon is None or fighter.weapon.melee:
        return False
    return fighter.resource == "empty" or (is_counted(fight, fighter) and not fighter.loaded)


def can_shoot(fight: Fight, fighter: Fighter) -> bool:
    return bool(fighter.weapon) and not fighter.weapon.melee and not is_empty(fight, fighter)


def require_ready(fight: Fight, fighter: Fighter) -> None:
    require_weapon(fight, fighter)
    if is_empty(fight, fighter):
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


def use(fight: Fight, fighter: Fighter, rounds: int = 1) -> None:
    """What any use of the weapon in hand triggers."""
    tags = traits_of(fight, fighter).weapon
    if "draining" in tags:
        strain(fight, fighter, "trigger-ritual")
    if fighter.weapon.melee:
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


def worsening(fight: Fight, fighter: Fighter) -> str | None:
    """The row by which a cost would worsen the weapon in hand, if one would."""
    if not can_shoot(fight, fighter):
        return None
    tags = traits_of(fight, fighter).weapon
    if fighter.resource == "overheated":
        return "resource-overheated"
    if "limited" in tags:
        return "trigger-limited"
    if fighter.resource == "low" or fighter.short:
        return "resource-low"
    return "trigger-volatile" if "volatile" in tags else None


def worsen(fight: Fight, fighter: Fighter, row: str) -> None:
    if row == "trigger-volatile":
        become(fight, fighter, "overheated", row)
    else:
        run_down(fight, fighter, row)
