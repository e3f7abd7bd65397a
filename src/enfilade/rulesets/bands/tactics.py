"""The actions worth listing, and what the default policy does with them."""

from collections.abc import Iterator, Sequence

from enfilade.kit import Action, Advisor, nearest_first
from enfilade.kit.rescue import drags
from enfilade.kit.verbs import Open, Shut
from enfilade.rulesets.bands.attack import area, attacks, threats, throwing
from enfilade.rulesets.bands.attack.cover import OPEN, PROTECTING, cover_of
from enfilade.rulesets.bands.attack.defence import countermeasures, firer_of
from enfilade.rulesets.bands.attack.groups import group_round
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import BANDS, RANK
from enfilade.rulesets.bands.movement import moves
from enfilade.rulesets.bands.movement.closing import Close, Flank, Retreat
from enfilade.rulesets.bands.movement.crossing import Cross, TakeCover
from enfilade.rulesets.bands.perception.detection import Confirm, GainLock, Reveal
from enfilade.rulesets.bands.perception.guidance import is_guided
from enfilade.rulesets.bands.perception.stealth import BreakLock, Hide, Spoof
from enfilade.rulesets.bands.perception.targeting import contact_of
from enfilade.rulesets.bands.support import rescue, upkeep
from enfilade.rulesets.bands.support.countermeasures import Jam, SetUp, Shield, Smoke, Ward
from enfilade.rulesets.bands.support.resources import can_shoot, is_empty

_TARGETS_WEIGHED = 3
_OPENING_ROUNDS = 2
"""Cover is taken only in these, or two fighters could drive each other from it for ever."""
_FEEBLE = 0.05
"""An attack worth less than this share of a fighter waits until the cover has been seen to."""


def candidates(fight: Fight, actor: Fighter, targets: Sequence[Fighter]) -> Iterator[Action]:
    name = actor.name
    for target in targets:
        yield from _against(fight, actor, target)
    for verb in (SetUp, TakeCover, Hide, BreakLock, Spoof, Smoke, Shield, Ward):
        yield verb(name)
    yield from (verb(name) for verb in (upkeep.Reload, upkeep.Cool, upkeep.Resupply, Reveal))
    if conditions.draws_fire(fight, actor):
        yield Cross(name)
    for ally in conditions.friends(fight, actor):
        if conditions.draws_fire(fight, ally):
            yield from (verb(name, ally.name) for verb in (Smoke, Shield, Ward))
    for threat in fight.scene.threats:
        yield threats.Shelter(name)
        yield threats.Disrupt(name, threat.name)
    yield from (upkeep.Draw(name, stowed.weapon.name) for stowed in actor.stowed)
    yield from (rescue.Aid(name, o.name) for o in fight.fighters if fight.are_friends(actor, o))
    yield from drags(fight, rescue.Drag, actor)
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
    if target.presence != "unknown" and contact_of(fight, actor, target).state != "hidden":
        verbs = (area.Suppress, area.Sweep, area.Breach, area.Saturate, area.Flush)
        yield from (verb(name, whom, accept_risk=risky) for verb in verbs)
    yield from (verb(name, whom) for verb in (Close, Flank, GainLock, Confirm, Jam, threats.Call))
    band = distance.band_between(fight, actor, target)
    if band is not None and (RANK[band] <= RANK["near"] or not fight.encounter.placed):
        yield Retreat(name, whom)
    if band is not None and RANK[band] >= RANK["long"] and not fight.encounter.placed:
        yield moves.Sprint(name, whom, to=BANDS[RANK[band] - 1])


def tactic(fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
    """The first legal action, of those that the situation calls for in order of urgency."""
    if fight.scene.pending is None or fight.scene.pending.kind != "turn":
        return None
    wishes = _wishes(fight, actor, advisor)
    return next((action for action in wishes if action and advisor.allows(action)), None)


def _wishes(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action | None]:
    yield from _escape_countdowns(fight, actor)
    yield from _leave_kill_zone(fight, actor)
    yield from _see_to_weapon(fight, actor)
    yield from _help_friends(fight, actor)
    enemies = nearest_first(fight, actor, conditions.foes(fight, actor))
    seen = [enemy for enemy in enemies if enemy.presence == "here"][:_TARGETS_WEIGHED]
    if seen:
        yield from _prepare(fight, actor, seen[0])
    best = _best_attack(fight, actor, seen, advisor)
    if best and advisor.worth(best) < _FEEBLE:
        yield from _dislodge(fight, actor, fight[best.target], advisor)
    yield best
    for enemy in seen:
        yield from _open_up(fight, actor, enemy, advisor)
    if fight.encounter.terrain.hides and fight.encounter.placed and fight.scene.round % 3:
        yield advisor.better_place()
    if not seen:
        yield Reveal(actor.name)
    for enemy in seen:
        yield from _approach(fight, actor, enemy, advisor)


def _escape_countdowns(fight: Fight, actor: Fighter) -> Iterator[Action]:
    for threat in fight.scene.threats:
        yield threats.Disrupt(actor.name, threat.name)
        if threat.rounds == 1 and threats.aims_at(fight, threat, actor):
            ways = fight.rules.scale.threats[threat.kind].ways_out
            if actor.sheltered or not threats.is_clear_of(fight, threat, actor):
                yield threats.Shelter(actor.name) if "shelter" in ways else Ward(actor.name)


def _is_helped(fight: Fight, fighter: Fighter, firer: Fighter | None) -> bool:
    return bool(countermeasures(fight, fighter, firer))


def _is_stranded(fight: Fight, fighter: Fighter) -> bool:
    """In a kill zone with nothing to get behind."""
    return (
        conditions.in_kill_zone(fight, fighter)
        and cover_of(fight, firer_of(fight, fighter), fighter).state in OPEN
    )


def _leave_kill_zone(fight: Fight, actor: Fighter) -> Iterator[Action]:
    if not _is_stranded(fight, actor):
        return
    helped = _is_helped(fight, actor, firer_of(fight, actor))
    if not helped:
        yield from (Smoke(actor.name), Shield(actor.name))
    if helped or not can_shoot(fight, actor):
        yield Cross(actor.name)


def _see_to_weapon(fight: Fight, actor: Fighter) -> Iterator[Action | None]:
    if conditions.melee_threats(fight, actor) and not (actor.weapon and actor.weapon.melee):
        blades = (one.weapon for one in actor.stowed if getattr(one.weapon, "melee", False))
        yield from (upkeep.Draw(actor.name, blade.name) for blade in blades)
    yield chore(fight, actor)


def chore(fight: Fight, actor: Fighter) -> Action | None:
    remedy = upkeep.remedy_for(fight, actor)
    if remedy or (actor.weapon and not is_empty(fight, actor)):
        return remedy
    empty = [name for name, resource, _ in actor.put_away if resource == "empty"]
    usable = (stowed.weapon.name for stowed in actor.stowed if stowed.weapon.name not in empty)
    return next((upkeep.Draw(actor.name, name) for name in usable), None)


def _help_friends(fight: Fight, actor: Fighter) -> Iterator[Action]:
    """Give a friend in a kill zone a countermeasure."""
    for ally in conditions.friends(fight, actor):
        if not _is_stranded(fight, ally):
            continue
        firer = firer_of(fight, ally)
        keeping_up = any(zone.owner == actor.name for zone in fight.scene.zones)
        if keeping_up or not _is_helped(fight, ally, firer):
            if firer and firer.presence == "here":
                yield area.Suppress(actor.name, firer.name)
            yield from (verb(actor.name, ally.name) for verb in (Smoke, Shield, Ward))


def _prepare(fight: Fight, actor: Fighter, enemy: Fighter) -> Iterator[Action]:
    """What is worth an exchange before shooting at the nearest enemy."""
    if not can_shoot(fight, actor) or distance.within(fight, actor, enemy, "near"):
        return
    state = contact_of(fight, actor, enemy).state
    if state == "spoofed":
        yield Confirm(actor.name, enemy.name)
    if conditions.is_tracked(actor) and not actor.marks:
        yield from (Jam(actor.name, lock.holder) for lock in actor.locks if lock.holder)
    if (
        can_shoot(fight, enemy)
        and distance.within(fight, actor, enemy, "long")
        and cover_of(fight, enemy, actor).state == "exposed"
        and fight.scene.round <= _OPENING_ROUNDS
    ):
        yield TakeCover(actor.name)
    if state != "locked" and not actor.npc and is_guided(fight, actor, actor.weapon):
        yield GainLock(actor.name, enemy.name)


def _best_attack(
    fight: Fight, actor: Fighter, enemies: list[Fighter], advisor: Advisor
) -> attacks.Aimed | None:
    options: list[attacks.Aimed] = [
        attacks.Attack(actor.name, enemy.name, via=via)
        for enemy in enemies
        for via in (None, *actor.drones)
    ]
    if enemies and not can_shoot(fight, actor) and not (actor.weapon and actor.weapon.melee):
        options += (verb(actor.name, enemies[0].name) for verb in (attacks.Strike, attacks.Hurl))
    best = advisor.best(*options)
    return next((option for option in options if option == best), None)


def _dislodge(fight: Fight, actor: Fighter, enemy: Fighter, advisor: Advisor) -> Iterator[Action]:
    name, whom = actor.name, enemy.name
    if cover_of(fight, actor, enemy).state in PROTECTING and advisor.allows(
        attacks.Attack(name, whom)
    ):
        if "breach" in conditions.means_of(fight, actor):
            yield area.Breach(name, whom)
        yield from (area.Flush(name, whom), Flank(name, whom))


def _open_up(fight: Fight, actor: Fighter, enemy: Fighter, advisor: Advisor) -> Iterator[Action]:
    """No attack would wound: take the cover away, or find the permission."""
    yield threats.Call(actor.name, enemy.name)
    yield from _dislodge(fight, actor, enemy, advisor)
    set_up = SetUp(actor.name)
    if (
        "set-up" not in actor.marks
        and advisor.worth(set_up, attacks.Attack(actor.name, enemy.name)) > 0
    ):
        yield set_up


def _approach(
    fight: Fight, actor: Fighter, enemy: Fighter, advisor: Advisor
) -> Iterator[Action | None]:
    name, whom = actor.name, enemy.name
    band = distance.band_between(fight, actor, enemy)
    if band is None:
        return
    if can_shoot(fight, actor) and actor.weapon.form == "artillery":
        # Too near for it: take out something else, or go in with bare hands.
        others = (one.weapon for one in actor.stowed if one.weapon != actor.weapon)
        handy = (one for one in others if getattr(one, "form", "") != "artillery")
        yield from (upkeep.Draw(name, weapon.name) for weapon in handy)
        yield attacks.Strike(name, whom)
    elif can_shoot(fight, actor):
        yield advisor.better_place()
    yield Close(name, whom)
    if band != "engaged":
        yield from (
            verb(name, whom, to=BANDS[RANK[band] - 1]) for verb in (moves.Move, moves.Sprint)
        )
    if conditions.in_kill_zone(fight, actor):
        yield Cross(name)
