"""The actions worth listing, and those of them that are worth weighing."""

from collections.abc import Callable, Iterator, Sequence

from enfilade.kit import Action, memoised
from enfilade.kit.rescue import drags
from enfilade.kit.verbs import Open, Shut
from enfilade.rulesets.bands.attack import area, attacks, threats, throwing
from enfilade.rulesets.bands.attack.groups import group_round
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import BANDS, RANK
from enfilade.rulesets.bands.movement import moves
from enfilade.rulesets.bands.movement.closing import Close, Flank, Retreat
from enfilade.rulesets.bands.movement.crossing import Cross, TakeCover
from enfilade.rulesets.bands.perception.detection import Confirm, GainLock, Reveal
from enfilade.rulesets.bands.perception.stealth import BreakLock, Hide, Spoof
from enfilade.rulesets.bands.perception.targeting import targeting_of
from enfilade.rulesets.bands.support import rescue, upkeep
from enfilade.rulesets.bands.support.countermeasures import Jam, SetUp, Shield, Smoke, Ward
from enfilade.rulesets.bands.support.resources import can_shoot, is_empty


def candidates(fight: Fight, actor: Fighter, targets: Sequence[Fighter]) -> Iterator[Action]:
    for target in targets:
        yield from fight.recall(_listed, _against, actor, target)
    yield from fight.recall(_listed, _by_oneself, actor)
    yield from fight.recall(_listed, _for_friends, actor)


def _listed(
    fight: Fight, kind: Callable[..., Iterator[Action]], *who: Fighter
) -> tuple[Action, ...]:
    return tuple(kind(fight, *who))


def _for_friends(fight: Fight, actor: Fighter) -> Iterator[Action]:
    name = actor.name
    for ally in conditions.friends(fight, actor):
        if conditions.draws_fire(fight, ally):
            yield from (verb(name, ally.name) for verb in (Smoke, Shield, Ward))
    yield from (rescue.Aid(name, o.name) for o in fight.fighters if fight.are_friends(actor, o))
    yield from drags(fight, rescue.Drag, actor)


def _by_oneself(fight: Fight, actor: Fighter) -> Iterator[Action]:
    name = actor.name
    for verb in (SetUp, TakeCover, Hide, BreakLock, Spoof, Smoke, Shield, Ward):
        yield verb(name)
    yield from (verb(name) for verb in (upkeep.Reload, upkeep.Cool, upkeep.Resupply, Reveal))
    if conditions.draws_fire(fight, actor):
        yield Cross(name)
    for threat in fight.scene.threats:
        yield threats.Shelter(name)
        yield threats.Disrupt(name, threat.name)
    yield from (upkeep.Draw(name, stowed.weapon.name) for stowed in actor.stowed)
    for grenade in throwing.grenades_of(fight, actor):
        if grenade.smoke:
            yield throwing.Throw(name, name, weapon=grenade.name)
    if fight.encounter.terrain.layout.walls:
        yield from (Open(name), Shut(name))


def _against(fight: Fight, actor: Fighter, target: Fighter) -> Iterator[Action]:
    name, whom = actor.name, target.name
    risky = bool(actor.weapon) and group_round(fight, actor, actor.weapon, target).blast
    yield attacks.Attack(name, whom, risky)
    yield from (attacks.Attack(name, whom, via=drone) for drone in actor.drones)
    for index, grenade in enumerate(throwing.grenades_of(fight, actor)):
        near = not grenade.smoke and group_round(fight, actor, grenade, target).blast
        yield throwing.Throw(name, whom, weapon=grenade.name if index else "", accept_risk=near)
    if not can_shoot(fight, actor):
        yield attacks.Hurl(name, whom)
    if actor.weapon is None or not actor.weapon.melee:
        yield attacks.Strike(name, whom)
    if is_empty(fight, actor):
        yield from (attacks.Bluff(name, whom), attacks.Overload(name, whom, risky))
    if target.presence != "unknown" and targeting_of(fight, actor, target) != "hidden":
        verbs = (area.Suppress, area.Sweep, area.Breach, area.Saturate, area.Flush)
        yield from (verb(name, whom, accept_risk=risky) for verb in verbs)
    yield from (verb(name, whom) for verb in (Close, Flank, GainLock, Confirm, Jam, threats.Call))
    band = distance.band_between(fight, actor, target)
    if band is not None and (RANK[band] <= RANK["near"] or not fight.encounter.placed):
        yield Retreat(name, whom)
    if band is not None and RANK[band] >= RANK["long"] and not fight.encounter.placed:
        yield moves.Sprint(name, whom, to=BANDS[RANK[band] - 1])


def shortlist(fight: Fight, listed: Sequence[Action]) -> Sequence[Action]:
    """The weapon in hand or, if that is of no use, a blow or a hurled object."""
    proper = [one for one in listed if isinstance(one, attacks.Attack) and not one.accept_risk]
    if proper and is_armed(fight, fight[proper[0].actor]):
        return proper
    return [one for one in listed if isinstance(one, attacks.Strike | attacks.Hurl)]


@memoised
def is_armed(fight: Fight, fighter: Fighter) -> bool:
    weapon = fighter.weapon
    usable = weapon and (weapon.melee or can_shoot(fight, fighter))
    return bool(usable or upkeep.remedy_for(fight, fighter))
