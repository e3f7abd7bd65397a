"""What comes before any fighting: countdowns, kill zones and the weapon."""

from collections.abc import Iterator

from enfilade.kit import Action, Advisor, Point, memoised
from enfilade.rulesets.bands.attack import area, threats, throwing
from enfilade.rulesets.bands.attack.cover import OPEN, cover_of
from enfilade.rulesets.bands.attack.defence import countermeasures, firer_of
from enfilade.rulesets.bands.candidates import is_armed
from enfilade.rulesets.bands.model import conditions
from enfilade.rulesets.bands.model.areas import catches, exposure
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.movement.crossing import Cross
from enfilade.rulesets.bands.support import upkeep
from enfilade.rulesets.bands.support.countermeasures import Shield, Smoke, Ward
from enfilade.rulesets.bands.support.resources import can_shoot


def escape_countdowns(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action]:
    for threat in fight.scene.threats:
        yield threats.Disrupt(actor.name, threat.name)
        if threat.rounds == 1 and threats.aims_at(fight, threat, actor):
            ways = fight.rules.scale.threats[threat.kind].ways_out
            if actor.sheltered or not threats.is_clear_of(fight, threat, actor):
                yield threats.Shelter(actor.name) if "shelter" in ways else Ward(actor.name)


@memoised
def is_shelled(fight: Fight, actor: Fighter, place: Point) -> bool:
    """Whether the actor would walk into a strike that is about to fall, by going to this place."""
    areas = (threats.area_of(fight, one) for one in fight.scene.threats if one.area and one.at)
    return any(exposure(fight, actor, a, place) and not catches(fight, a, actor) for a in areas)


@memoised
def _is_helped(fight: Fight, fighter: Fighter) -> bool:
    return bool(countermeasures(fight, fighter, firer_of(fight, fighter)))


@memoised
def _is_stranded(fight: Fight, fighter: Fighter) -> bool:
    """In a kill zone with nothing to get behind."""
    return (
        conditions.in_kill_zone(fight, fighter)
        and cover_of(fight, firer_of(fight, fighter), fighter).state in OPEN
    )


def leave_kill_zone(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action]:
    if not _is_stranded(fight, actor):
        return
    helped = _is_helped(fight, actor)
    if not helped:
        yield from _screens(fight, actor, actor)
    if helped or not can_shoot(fight, actor):
        yield Cross(actor.name)


def _screens(fight: Fight, actor: Fighter, helped: Fighter) -> Iterator[Action]:
    whom = None if helped is actor else helped.name
    yield from (verb(actor.name, whom) for verb in (Smoke, Shield, Ward))
    for grenade in throwing.grenades_of(fight, actor):
        if grenade.smoke:
            yield throwing.Throw(actor.name, helped.name, weapon=grenade.name)


def see_to_weapon(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action | None]:
    if actor.stowed and not (actor.weapon and actor.weapon.melee):
        yield from blades(actor) if conditions.melee_threats(fight, actor) else ()
    yield chore(fight, actor)
    if actor.resource == "low" and upkeep.is_safe(fight, actor):
        yield upkeep.Resupply(actor.name)


def blades(actor: Fighter) -> Iterator[Action]:
    blades = (one.weapon for one in actor.stowed if getattr(one.weapon, "melee", False))
    return (upkeep.Draw(actor.name, blade.name) for blade in blades)


@memoised
def chore(fight: Fight, actor: Fighter) -> Action | None:
    remedy = upkeep.remedy_for(fight, actor)
    if remedy or is_armed(fight, actor):
        return remedy
    empty = [name for name, resource, _ in actor.put_away if resource == "empty"]
    arms = (one.weapon for one in actor.stowed if not getattr(one.weapon, "smoke", 0))
    return next((upkeep.Draw(actor.name, arm.name) for arm in arms if arm.name not in empty), None)


def help_friends(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action]:
    """Give a friend in a kill zone a countermeasure."""
    for ally in conditions.spared(fight, actor):
        if not (fight.are_friends(actor, ally) and _is_stranded(fight, ally)):
            continue
        keeping_up = any(zone.owner == actor.name for zone in fight.scene.zones)
        if keeping_up or not _is_helped(fight, ally):
            firer = firer_of(fight, ally)
            if firer and firer.presence == "here":
                yield area.Suppress(actor.name, firer.name)
            yield from _screens(fight, actor, ally)
