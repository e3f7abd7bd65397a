"""Preparing, moving and attacking; and searching for an enemy who is out of sight."""

from collections.abc import Iterator

from msgspec.structs import replace

from enfilade.kit import Action, Advisor, Point, memoised
from enfilade.rulesets.bands.attack import area, attacks, threats, throwing
from enfilade.rulesets.bands.attack.blast import players_roll
from enfilade.rulesets.bands.attack.cover import OPEN, PROTECTING, cover_of, standing_cover
from enfilade.rulesets.bands.attack.groups import group_round, things_round
from enfilade.rulesets.bands.attack.pressure import pressure_on
from enfilade.rulesets.bands.candidates import is_armed
from enfilade.rulesets.bands.exchange import Exchange
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import BANDS, RANK
from enfilade.rulesets.bands.movement import moves, travel
from enfilade.rulesets.bands.movement.closing import Close, Flank
from enfilade.rulesets.bands.movement.crossing import Cross, TakeCover
from enfilade.rulesets.bands.movement.goals import cover_from
from enfilade.rulesets.bands.perception.detection import Confirm, GainLock, Reveal
from enfilade.rulesets.bands.perception.guidance import is_guided
from enfilade.rulesets.bands.perception.stealth import Hide, Spoof
from enfilade.rulesets.bands.perception.targeting import (
    by_sight,
    is_murky,
    kept_contact,
    targeting_of,
)
from enfilade.rulesets.bands.support.countermeasures import Jam, SetUp
from enfilade.rulesets.bands.support.resources import can_shoot, worsening
from enfilade.rulesets.bands.tactics.precautions import blades, is_shelled
from enfilade.rulesets.bands.tactics.wishes import first

_FEEBLE = 0.1
"""An attack worth less than this share of a fighter waits until the cover has been seen to."""


def engage(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action | None]:
    if not advisor.targets():
        return
    if conditions.is_marked(fight, actor, "set-up"):  # It lasts for one exchange.
        yield advisor.consider(_best_attack)
    yield first(advisor, _prepare)
    if not advisor.consider(_can_attack):
        yield first(advisor, _reposition)
    elif _is_walled(fight) and can_shoot(fight, actor):
        enemy = advisor.consider(_nearest)
        if _is_open_to(fight, actor, enemy):
            yield first(advisor, _duck_behind_cover, enemy)
    yield first(advisor, _attack)
    yield first(advisor, _make_an_opening)


def _make_an_opening(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action | None]:
    """No attack from here would wound."""
    enemies = advisor.consider(_nearest_first)
    if not all(things_round(fight, enemy) for enemy in enemies):
        yield advisor.better_weapon()
    for wishes in (_open_up, _approach):
        yield from (first(advisor, wishes, enemy) for enemy in enemies)


def _nearest_first(fight: Fight, actor: Fighter, advisor: Advisor) -> tuple[Fighter, ...]:
    """By band alone, which reads less than the distance would."""

    def rank(enemy: Fighter) -> int:
        return RANK[distance.band_between(fight, actor, enemy) or "beyond"]

    return tuple(sorted(advisor.targets(), key=rank))


def _nearest(fight: Fight, actor: Fighter, advisor: Advisor) -> Fighter:
    return advisor.consider(_nearest_first)[0]


def _prepare(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action | None]:
    """What is worth an exchange before shooting at the nearest enemy."""
    enemy = advisor.consider(_nearest)
    if can_shoot(fight, actor) and not distance.within(fight, actor, enemy, "near"):
        yield from (first(advisor, wishes, enemy) for wishes in (_outwit, _hide, _lock_on))


def _outwit(fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter) -> Iterator[Action]:
    name, shot_at = actor.name, conditions.is_marked(fight, actor, "shot-at")
    state = targeting_of(fight, actor, enemy)
    if state == "spoofed":
        yield Confirm(name, enemy.name)
    elif state == "concealed" and by_sight(fight, actor, enemy) != "hidden":
        yield Reveal(name, enemy.name)
    if conditions.is_tracked(fight, actor) and not shot_at:
        yield from (Jam(name, lock.holder) for lock in actor.locks if lock.holder)
    # A decoy only buys time, so there must be a friend to use it.
    hard_pressed = shot_at and conditions.is_seriously_hurt(fight, actor) and not actor.decoy
    if hard_pressed and advisor.allows(Spoof(name)) and conditions.friends(fight, actor):
        yield Spoof(name)


def _hide(fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter) -> Iterator[Action]:
    """Take what cover the scene has while no one is shooting, and then vanish into it."""
    if not (can_shoot(fight, enemy) and distance.within(fight, actor, enemy, "long")):
        return
    if not _is_walled(fight) and cover_of(fight, enemy, actor).state == "exposed":
        yield TakeCover(actor.name)
    # One step from Obscured is Concealed. Someone who has been found once does not try it again.
    if (
        (_is_walled(fight) or "stealth" in traits_of(fight, actor).supplies)
        and actor.stats.stealth
        and targeting_of(fight, enemy, actor) == "obscured"
        and not pressure_on(fight, actor)
        and not any(kept_contact(fight, one, actor) for one in advisor.targets())
        and not advisor.quarry()
    ):
        yield Hide(actor.name)


def _is_walled(fight: Fight) -> bool:
    return fight.encounter.placed and bool(fight.encounter.terrain.layout.walls)


def _lock_on(fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter) -> Iterator[Action]:
    guided = not actor.npc and is_guided(fight, actor, actor.weapon)
    if guided and targeting_of(fight, actor, enemy) != "locked":
        yield GainLock(actor.name, enemy.name)


def _can_attack(fight: Fight, actor: Fighter, advisor: Advisor) -> bool:
    return any(advisor.consider(_can_reach, enemy) for enemy in advisor.targets())


def _can_reach(fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter) -> bool:
    """Even if it must hold its fire for the sake of a friend in the blast."""
    if any(advisor.allows(way) for way in advisor.consider(_ways_to_harm, enemy)):
        return True
    return _is_holding_fire(fight, actor, advisor, enemy)


def _is_holding_fire(fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter) -> bool:
    if not (can_shoot(fight, actor) and group_round(fight, actor, actor.weapon, enemy).blast):
        return False
    return advisor.allows(attacks.Attack(actor.name, enemy.name, accept_risk=True))


@memoised
def _is_open_to(fight: Fight, actor: Fighter, enemy: Fighter) -> bool:
    return can_shoot(fight, enemy) and standing_cover(fight, enemy, actor).state in OPEN


def _duck_behind_cover(
    fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter
) -> Iterator[Action | None]:
    """Cover within a Move costs nothing, if an attack can ride on the way to it."""
    goal = cover_from(fight, actor, enemy, "move")
    if not (goal and goal.place and advisor.may_stand(goal.place)):
        return
    if goal.posture == actor.posture or goal.posture == "standing":
        attack = advisor.consider(_attack_from, goal.place)
        yield attack and replace(attack, to=goal.place)


def _reposition(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action | None]:
    """Go to a better place, with an attack riding on the move if it is short enough."""
    if actor.weapon and actor.weapon.melee:
        yield first(advisor, _lunge, advisor.consider(_nearest))
    move = advisor.better_place()
    if isinstance(move, moves.Move) and isinstance(move.to, tuple):
        attack = advisor.consider(_attack_from, move.to)
        yield attack and replace(attack, to=move.to)
    yield move


def _lunge(fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter) -> Iterator[Action]:
    if _is_a_move_off(fight, actor, enemy):
        yield attacks.Attack(actor.name, enemy.name, to="engaged")


@memoised
def _is_a_move_off(fight: Fight, actor: Fighter, enemy: Fighter) -> bool:
    cells = travel.cells_for(fight, actor, "move") + fight.rules.band.cells["engaged"]
    near = distance.within_cells(fight, actor, enemy, cells)
    return near and not (fight.scene.threats and is_shelled(fight, actor, enemy.at))


def _attack_from(fight: Fight, actor: Fighter, advisor: Advisor, place: Point) -> Exchange | None:
    actor.at, actor.cover = place, None
    return advisor.consider(_best_attack)


def _attack(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action | None]:
    best = advisor.consider(_best_attack)
    if best is None:
        return
    if enemy := best.other(fight):
        feeble = advisor.consider(_is_feeble, best)
        if _endangers_others(fight, actor, enemy):
            yield first(advisor, _spare_others, enemy, feeble)
        if feeble:
            yield first(advisor, _dislodge, enemy)
    yield best


def _spare_others(
    fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter, feeble: bool
) -> Iterator[Action | None]:
    """Turn to another enemy, or to a blade, which risks no one. Failing that, shoot with care."""
    for other in advisor.targets():
        if not _endangers_others(fight, actor, other):
            yield first(advisor, _dislodge, other)
    if distance.within(fight, actor, enemy, "long" if feeble else "short"):
        yield from blades(actor)
    if not conditions.is_marked(fight, actor, "set-up"):
        yield SetUp(actor.name)


def _is_feeble(fight: Fight, actor: Fighter, advisor: Advisor, attack: Action) -> bool:
    return advisor.worth(attack) < _FEEBLE


@memoised
def _endangers_others(fight: Fight, actor: Fighter, enemy: Fighter) -> bool:
    """Whether the cost of a shot would fall on a bystander, or on something fragile."""
    costly = can_shoot(fight, actor) and not players_roll(actor, enemy)
    return bool(costly and things_round(fight, enemy) and not worsening(fight, actor))


def _best_attack(fight: Fight, actor: Fighter, advisor: Advisor) -> Exchange | None:
    """An enemy among bystanders is left until there is no other."""
    seen = advisor.targets()
    for enemies in ([one for one in seen if not _endangers_others(fight, actor, one)], seen):
        options = [one for enemy in enemies for one in advisor.consider(_ways_to_harm, enemy)]
        if best := advisor.best(*options):
            return next(option for option in options if option == best)
    return None


def _ways_to_harm(
    fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter
) -> tuple[Exchange, ...]:
    name, whom = actor.name, enemy.name
    ways: list[Exchange] = [attacks.Attack(name, whom, via=via) for via in (None, *actor.drones)]
    if not is_armed(fight, actor):
        ways += (verb(name, whom) for verb in (attacks.Strike, attacks.Hurl))
    elif distance.within(fight, actor, enemy, "engaged"):
        ways.append(attacks.Strike(name, whom))
    if "automatic" in traits_of(fight, actor).weapon and _is_bunched(fight, actor, enemy):
        ways.append(area.Sweep(name, whom))
    if actor.stowed and distance.within(fight, actor, enemy, "short"):
        grenades = (one for one in throwing.grenades_of(fight, actor) if not one.smoke)
        ways += (
            throwing.Throw(name, whom, weapon=one.name) for one in grenades if one != actor.weapon
        )
    return tuple(ways)


@memoised
def _is_bunched(fight: Fight, actor: Fighter, enemy: Fighter) -> bool:
    others = (one for one in conditions.foes(fight, actor) if one is not enemy)
    return any(o.presence == "here" and distance.within(fight, o, enemy, "near") for o in others)


def _dislodge(
    fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter
) -> Iterator[Action | None]:
    name, whom = actor.name, enemy.name
    covered = cover_of(fight, actor, enemy).state in PROTECTING
    if covered and advisor.allows(attacks.Attack(name, whom)):
        if distance.within(fight, actor, enemy, "engaged"):  # Too near to flush with any hope.
            yield advisor.better_place()
        if _endangers_others(fight, actor, enemy):
            yield Flank(name, whom)
        if "breach" in conditions.means_of(fight, actor):
            yield area.Breach(name, whom)
        yield from (area.Flush(name, whom), Flank(name, whom))


def _open_up(
    fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter
) -> Iterator[Action | None]:
    """No attack would wound: take the cover away, or find the permission."""
    call = threats.Call(actor.name, enemy.name)
    if advisor.allows(call) and not advisor.consider(_is_screened, call):
        yield call
    yield first(advisor, _dislodge, enemy)
    set_up, attack = SetUp(actor.name), attacks.Attack(actor.name, enemy.name)
    waiting = can_shoot(fight, actor) and not conditions.is_marked(fight, actor, "set-up")
    if waiting and advisor.worth(set_up, attack) > 0:
        yield set_up


def _is_screened(fight: Fight, actor: Fighter, advisor: Advisor, call: threats.Call) -> bool:
    """Whether the strike needs a clear line, and poor sight already denies it one."""
    call.perform(fight)
    strike = next(one for one in fight.scene.threats if one.spotter == actor.name)
    needs_line = "line" in fight.rules.scale.threats[strike.kind].ways_out
    return needs_line and is_murky(fight, actor, fight[call.target])


def _approach(
    fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter
) -> Iterator[Action | None]:
    name, whom = actor.name, enemy.name
    band = distance.band_between(fight, actor, enemy)
    if band is None or any(t.area and whom in t.targets for t in fight.scene.threats):
        return
    if _is_holding_fire(fight, actor, advisor, enemy):
        return
    if can_shoot(fight, actor):
        yield advisor.better_place()
        shot = attacks.Attack(name, whom)
        if group_round(fight, actor, actor.weapon, enemy).allies and advisor.worth(shot) < 0:
            return  # A friend has the enemy in hand, and would come off worse.
        yield shot  # It may still pin.
    yield Close(name, whom)
    if band != "engaged":
        yield from (
            verb(name, whom, to=BANDS[RANK[band] - 1]) for verb in (moves.Move, moves.Sprint)
        )
    if conditions.in_kill_zone(fight, actor):
        yield Cross(name)


def search(fight: Fight, actor: Fighter, advisor: Advisor) -> Iterator[Action | None]:
    """Look for whoever may be lying low in plain view, and otherwise go where they might be."""
    if advisor.targets():
        return
    if not _suspects_anyone(fight, actor):
        move = advisor.better_place()
        yield Reveal(actor.name, to=move.to) if isinstance(move, moves.Move) else None
        yield move
    yield Reveal(actor.name)


@memoised
def _suspects_anyone(fight: Fight, actor: Fighter) -> bool:
    return any(fight.line(actor, enemy) for enemy in conditions.foes(fight, actor))
