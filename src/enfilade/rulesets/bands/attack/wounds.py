"""Harm, through cover and armour, to wounds."""

from enfilade.kit import Record, memoised
from enfilade.rulesets.bands.attack.cover import PROTECTING, destroy_cover
from enfilade.rulesets.bands.model.conditions import note
from enfilade.rulesets.bands.model.events import CountedDown, Wounded
from enfilade.rulesets.bands.model.state import Fight, Fighter, Weapon
from enfilade.rulesets.bands.model.tags import is_vehicle, traits_of
from enfilade.rulesets.bands.model.vocabulary import CoverState, Severity, WayOut
from enfilade.rulesets.bands.perception.targeting import unmask


class Blow(Record, frozen=True):
    """Harm on its way to someone, with the cover that they had as it set out."""

    by: str | None
    target: str
    harm: int
    rule: str
    cover: CoverState = "exposed"
    heavy: bool = False
    piercing: bool = False


def blow_of(
    fight: Fight, by: Fighter, weapon: Weapon, target: Fighter, rule: str, cover: CoverState
) -> Blow:
    piercing = "piercing" in traits_of(fight, by, weapon).weapon
    return Blow(by.name, target.name, weapon.harm, rule, cover, weapon.heavy, piercing)


@memoised
def land(fight: Fight, blow: Blow, change: int = 0, /) -> bool:
    """Hit, with `change` added to the harm. True if it wounds."""
    target, harm = fight[blow.target], blow.harm + change
    fight.hit(blow.by, blow.target, fight.rule(blow.rule))
    if blow.heavy and not is_vehicle(fight, target):
        harm = max(harm, fight.rules.scale.least_harm)
        if blow.cover in PROTECTING:
            destroy_cover(fight, fight[blow.by] if blow.by else None, target, "scale-vehicle")
    elif blow.cover == "hard":
        harm = 0
    elif blow.cover == "partial":
        harm -= fight.rules.cover.partial
    harm -= max(target.armour.value - blow.piercing * fight.rules.wounds.piercing, 0)
    if harm <= 0:
        note(fight, target, "absorbed", "wounds")
        return False
    _wound(fight, target, "minor" if harm == 1 else "serious" if harm == 2 else "severe")
    return True


def _wound(fight: Fight, target: Fighter, severity: Severity) -> None:
    points = fight.rules.wounds.points[severity]
    target.wounds += points
    if severity == "minor":
        target.minor += points
    fight.tell(Wounded(target.name, severity, target.wounds, target.stats.grit))
    if target.wounds >= target.stats.grit and not target.down:
        _fall(fight, target)


@memoised
def _fall(fight: Fight, fighter: Fighter) -> None:
    fight.put_down(fighter)
    let_go(fight, fighter)
    for name in fighter.drones:
        if not fight[name].down:
            _fall(fight, fight[name])


@memoised
def let_go(fight: Fight, fighter: Fighter) -> None:
    """End all that a fighter who is down was keeping up, or was under."""
    unmask(fight, fighter)
    fighter.marks = fighter.fading = frozenset()
    fighter.locks, fighter.pressure, fighter.steps = (), 0, 0
    scene = fight.scene
    scene.zones = tuple(zone for zone in scene.zones if zone.owner != fighter.name)
    stop_threats(fight, fighter, "spotter")


@memoised
def stop_threats(fight: Fight, spotter: Fighter, way: WayOut) -> None:
    """End the countdowns that this fighter guides, where they have that way out."""
    scene = fight.scene
    for threat in scene.threats:
        if (
            threat.spotter == spotter.name
            and way in fight.rules.scale.threats[threat.kind].ways_out
        ):
            scene.threats = tuple(other for other in scene.threats if other != threat)
            fight.tell(CountedDown(threat.name, None, threat.concerned))
