"""The order of exchanges, and what begins and ends with one."""

from itertools import chain, zip_longest

from msgspec.structs import replace

from enfilade.kit import Action, memoised
from enfilade.kit.ties import in_tie_order
from enfilade.rulesets.bands.attack.defence import Hazard
from enfilade.rulesets.bands.exchange import Exchange
from enfilade.rulesets.bands.model import conditions
from enfilade.rulesets.bands.model.roll import DicelessStep
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.perception import observing
from enfilade.rulesets.bands.perception.targeting import make_known


@memoised
def turn_order(fight: Fight) -> tuple[str, ...]:
    """Sides alternate, from the one with momentum. An owned drone has no exchange of its own."""
    teams, momentum = conditions.teams(fight), fight.scene.momentum
    sides = sorted(in_tie_order(fight, list(teams)), key=lambda side: side != momentum)
    files = ([n for n in teams[side] if not (fight[n].down or fight[n].owner)] for side in sides)
    return tuple(name for name in chain.from_iterable(zip_longest(*files)) if name)


def _with_drones(fight: Fight, fighter: Fighter) -> list[Fighter]:
    return [fighter, *(fight[name] for name in fighter.drones)]


def begin(fight: Fight, action: Action) -> None:
    scene, actor = fight.scene, fight[action.actor]
    if isinstance(action, Exchange) and action.is_incidental(fight):
        conditions.note(fight, actor, "free", "resource")
        if not scene.alone:
            scene.to_act = (actor.name, *scene.to_act)
        return
    acting = _with_drones(fight, actor)
    for fighter in acting:
        _begin_exchange(fight, fighter, action.role == "attack")
    if scene.zones:
        names = [fighter.name for fighter in acting]
        scene.zones = tuple(replace(zone, fresh=zone.owner not in names) for zone in scene.zones)
    scene.agenda += (EndExchange(actor.name),)


@memoised
def _begin_exchange(fight: Fight, fighter: Fighter, attacking: bool) -> None:
    fighter.fading = fighter.marks
    if attacking:
        make_known(fighter)
    if fighter.steps and not conditions.draws_fire(fight, fighter) and not fight.scene.zones:
        fighter.steps = 0


@memoised
def _fade(fight: Fight, fighter: Fighter) -> None:
    fighter.marks, fighter.fading = fighter.marks - fighter.fading, frozenset()


class EndExchange(DicelessStep, frozen=True):
    actor: str

    def apply(self, fight: Fight) -> None:
        scene = fight.scene
        for zone in scene.zones:
            if not zone.fresh:
                scene.zones = tuple(other for other in scene.zones if other != zone)
                conditions.note(fight, fight[zone.owner], "zone-ended", "trigger-suppression")
        for fighter in _with_drones(fight, fight[self.actor]):
            _fade(fight, fighter)
            observing.age(fight, fighter)
            for zone in conditions.zones_on(fight, fighter):
                if zone.intent == "saturate" and zone.owner != fighter.name:
                    fight.then(Hazard(zone.owner or None, fighter.name, zone.harm, "area"))
