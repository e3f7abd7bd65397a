"""How the default policy spends a beat, and answers an aim.

Where to stand and whom to attack are asked for the fighter as it is once set, so the answers hold
for a whole turn. Whether it is set yet goes by the Ease Factor.
"""

from typing import Any

from msgspec.structs import replace

from enfilade.kit import Action, Advisor, memoised, nearest_first, total
from enfilade.rulesets.ease import factors, handling
from enfilade.rulesets.ease.ambush import is_possible
from enfilade.rulesets.ease.area import Area
from enfilade.rulesets.ease.beats import End, beats_in_turn, has_task_left, next_charge
from enfilade.rulesets.ease.choosing.choices import crosses_fire, shortlist, weak_spot
from enfilade.rulesets.ease.cover import guards_from, has_line, sees
from enfilade.rulesets.ease.model.state import BeatenZone, Fight, Fighter
from enfilade.rulesets.ease.movement import Dive
from enfilade.rulesets.ease.rescue import Aid
from enfilade.rulesets.ease.shooting import Aim, Fire, Wait
from enfilade.rulesets.ease.strike import Strike
from enfilade.rulesets.ease.zones import caught_in

_FAIR = 2
"""The Ease Factor at which a shot with no bead is worth its recoil."""
_EASY = 4
_GOOD_BEAD = 3
_WORTH_STAYING = 0.05
_WORTH_A_BURST = 4
"""The rounds of a burst that must be bound for parts which they can wound."""
_WOUNDING = 4
"""The Damage Class, after Protection, that wounds at most qualities."""


@memoised
def get_set(fight: Fight, actor: Fighter) -> None:
    """Make a draft of the fighter as it usually is when it fires: braced, with a rough bead."""
    fight.give_turn(actor.name)
    actor.beats, actor.split, actor.tasks = beats_in_turn(fight, actor), 0, 0
    actor.bead, actor.bead_on, actor.bead_carried = 1, None, False
    actor.braced, actor.recoiling, actor.last_shot, actor.watch = True, False, None, None
    actor.wounds = 0  # They spoil all its shots alike, from any place.
    if actor.weapon and actor.weapon.shoots and actor.loaded:
        actor.loaded = actor.weapon.capacity


def take_beat(fight: Fight, actor: Fighter, advisor: Advisor) -> Action:
    if chore := handling.chore(fight, actor):
        return chore
    if actor.bead > 0 and (shot := advisor.consider(_shot_with_bead)):
        return advisor.consider(_shoot_or_prepare, shot)
    wish: Action | None = advisor.consider(_once_set, _wish, actor.braced)
    if isinstance(wish, Fire):
        return advisor.consider(_shoot_or_prepare, wish)
    if wish is None:
        return advisor.consider(_with_no_shot)
    if wish.role == "move" and actor.bead > 0 and (wait := _wait_for_mark(fight, actor, advisor)):
        return wait
    return advisor.consider(_in_this_turn, wish)


def _once_set(fight: Fight, actor: Fighter, advisor: Advisor, question: Any, *more: Any) -> Any:
    get_set(fight, actor)
    return question(fight, actor, advisor, *more)


def _wish(fight: Fight, actor: Fighter, advisor: Advisor, settled: bool) -> Action | None:
    """Whoever has braced stays while there is a fair shot: to move and get set takes a turn."""
    if settled and (attack := advisor.consider(_fair_attack)):
        return attack
    return advisor.better_place() or advisor.better_weapon() or advisor.best_attack()


def _fair_attack(fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
    attack = advisor.best_attack()
    actor.recoiling = True  # As places are weighed.
    return attack if attack and advisor.worth(attack) >= _WORTH_STAYING else None


def _shot_with_bead(fight: Fight, actor: Fighter, advisor: Advisor) -> Fire | None:
    mark = actor.bead_on
    if not isinstance(mark, str) or fight[mark].down or fight[mark].presence != "here":
        return None
    shot: Fire | None = advisor.consider(_once_set, _shot_at, fight[mark])
    return shot


def _wait_for_mark(fight: Fight, actor: Fighter, advisor: Advisor) -> Wait | None:
    """A target who ducks from a bead is given a turn in which to show itself again."""
    mark = actor.bead_on
    if not isinstance(mark, str) or fight[mark].down or sees(fight, actor, fight[mark]):
        return None
    wait = Wait(actor.name, mark)
    return wait if advisor.allows(wait) else None


def _shot_at(fight: Fight, actor: Fighter, advisor: Advisor, target: Fighter) -> Action | None:
    parts = dict.fromkeys((None, weak_spot(fight, actor, target)))
    shots = [Fire(actor.name, target.name, None, part) for part in parts]
    return advisor.best(*shortlist(fight, shots))


def _in_this_turn(fight: Fight, actor: Fighter, advisor: Advisor, wish: Action) -> Action:
    """A wish with a split that the beats left can fill; or, if it must wait, the turn's end."""
    split = 2 if isinstance(wish, Strike) and not actor.wounds else getattr(wish, "split", None)
    if split is not None:
        wish = replace(wish, split=1 if actor.split else min(split, actor.beats))
    return wish if advisor.allows(wish) else End(actor.name)


def _shoot_or_prepare(fight: Fight, actor: Fighter, advisor: Advisor, shot: Fire) -> Action:
    """Brace, aim until there is a bead, and fire. Beats after the shot prepare the next."""
    name, target = actor.name, fight[str(shot.target)]
    bead, free = factors.bead_on(actor, target.name), has_task_left(actor)
    may_burst = free and bead < _GOOD_BEAD and _rounds_to_spare(fight, actor)
    bursts_now = may_burst and _is_time_for(fight, actor, None, target)
    fires_now = free and _is_time_for(fight, actor, shot, target)
    if may_burst and (bursts_now or fires_now) and (burst := _burst_at(fight, actor, target)):
        if bursts_now:
            return burst
    elif fires_now:
        return shot
    if bead > 0 and not free:
        return End(name)
    if not actor.braced and bead <= 0:
        return handling.Brace(name)
    aim = Aim(name, target.name)
    if _ease(fight, actor, aim, target) + bead >= _FAIR:
        return aim
    return advisor.consider(_remedy, aim) or aim


def _remedy(fight: Fight, actor: Fighter, advisor: Advisor, aim: Aim) -> Action | None:
    """When an aim is a poor bet: a quick reload ends recoil, and first aid may end a wound."""
    turns = actor.weapon.reload
    quick = not turns or (turns <= 2 and actor.beats == beats_in_turn(fight, actor))
    remedies: list[Action] = []
    if actor.recoiling and quick and _ease(fight, actor, aim, fight[str(aim.target)]) < 1:
        remedies.append(handling.Reload(actor.name))
    if actor.wounds and actor.beats == 1:
        remedies.append(Aid(actor.name, actor.name))
    return next(filter(advisor.allows, remedies), None)


@memoised
def _is_time_for(fight: Fight, actor: Fighter, attack: Fire | None, target: Fighter) -> bool:
    """For this shot or, with none, for a burst."""
    ease = _ease(fight, actor, attack, target) + next_charge(fight, actor)
    bead = factors.bead_on(actor, target.name) if attack else 0
    if bead > 0:
        return ease + bead >= 1 or (bead >= _GOOD_BEAD and ease + bead >= 0)
    if actor.beats == 1:
        return ease >= (1 if actor.recoiling and attack else _FAIR)
    if actor.recoiling or not actor.braced or ease < _FAIR:
        return False
    # An aim gains about one step of Ease, and may cost a whole shot in return.
    return attack is None or (ease >= _EASY and _can_retort(fight, target, actor))


@memoised
def _can_retort(fight: Fight, target: Fighter, shooter: Fighter) -> bool:
    ready = (
        target.aware and not target.alerted and is_possible(fight, Aim(target.name, shooter.name))
    )
    return ready and sees(fight, target, shooter)


@memoised
def _ease(fight: Fight, actor: Fighter, action: Aim | Fire | None, target: Fighter) -> int:
    """The Ease Factor of an action, or of a burst, but for a bead and the turn's split."""
    own = total(factors.shooter_lines(fight, actor)[1])
    if action is None:
        return own + total(factors.range_lines(fight, actor, target)[0])
    called = total(factors.called_lines(fight, action.location))
    return own + called + total(factors.lines_on(fight, actor, target, bool(action.location))[0])


@memoised
def _burst_at(fight: Fight, actor: Fighter, target: Fighter) -> Area | None:
    """Area fire, if it is the deadlier and spares friends. The last load is for single shots."""
    rounds = _rounds_to_spare(fight, actor)
    if not rounds:
        return None
    burst = Area(actor.name, target.at)
    caught = caught_in(fight, BeatenZone(actor.name, *burst.area(fight), rounds=0, dc=0))
    if target not in caught or not all(fight.are_enemies(actor, one) for one in caught):
        return None
    open_parts = sum(_share_open(fight, actor, one) for one in caught) / len(caught)
    return burst if rounds * open_parts >= _WORTH_A_BURST else None


@memoised
def _rounds_to_spare(fight: Fight, actor: Fighter) -> int:
    burst = actor.weapon.burst
    return min(burst, actor.loaded) if burst and actor.spare else 0


@memoised
def _share_open(fight: Fight, actor: Fighter, target: Fighter) -> float:
    _, dc = factors.range_lines(fight, actor, target)
    guards = guards_from(fight, actor, target, None)
    return sum(dc - guard >= _WOUNDING for guard in guards) / len(guards)


def _with_no_shot(fight: Fight, actor: Fighter, advisor: Advisor) -> Action:
    """Pin someone who is out of sight, or lie in wait; or spot for a friend who is shooting."""
    name = actor.name
    if not actor.braced and actor.beats > has_task_left(actor) and actor.loaded:
        return handling.Brace(name)
    unseen = [enemy for enemy in fight.enemies(actor) if not sees(fight, actor, enemy)]
    for enemy in nearest_first(fight, actor, unseen)[:1]:
        if any(ally.just_moved for ally in fight.allies(actor)):
            cover = advisor.consider(_covering_fire, enemy)
            if cover and advisor.allows(cover):
                return cover
        if advisor.allows(wait := Wait(name, enemy.name)):
            return wait
    for ally in fight.allies(actor):
        mark, spot = ally.last_shot, handling.Spot(name, ally.name)
        useful = isinstance(mark, str) and not (ally.spotting or fight[mark].down)
        if useful and sees(fight, actor, fight[str(mark)]) and advisor.allows(spot):
            return spot
    return End(name)


def _covering_fire(fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter) -> Area | None:
    """A burst that would catch an enemy who rose to shoot at a friend on the move."""
    enemy.posture = "standing"
    return _burst_at(fight, actor, enemy)


def react(fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
    """Spring an ambush. Against a threat, fire first if that may tell, or dive out of sight."""
    pending = fight.scene.pending
    assert pending is not None
    offers = {type(choice.action): choice.action for choice in pending.choices}
    if (retort := offers.get(Fire)) and (shot := advisor.consider(_retort, fight[retort.target])):
        return shot
    dive = offers.get(Dive)
    return dive if dive and advisor.consider(_is_worth_diving, dive) else None


def _retort(fight: Fight, actor: Fighter, advisor: Advisor, target: Fighter) -> Fire | None:
    shot: Fire | None = advisor.consider(_once_set, _shot_at, target)
    if shot is None or actor.watch:
        return shot
    ease = _ease(fight, actor, shot, target) + factors.bead_on(actor, target.name)
    return shot if ease >= _FAIR else None


def _is_worth_diving(fight: Fight, actor: Fighter, advisor: Advisor, dive: Dive) -> bool:
    """It costs a beat, the brace and the way back, so it must rob a good bead of its line."""
    threats = [one for one in fight.enemies(actor) if one.bead_on == actor.name and one.bead > 1]
    if not threats or crosses_fire(fight, actor, dive.to or actor.at):
        return False
    actor.at, actor.posture = dive.to or actor.at, "prone"
    return not any(has_line(fight, enemy, actor) for enemy in threats)
