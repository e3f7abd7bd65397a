"""How the default policy spends a chance to fire and an ordinary turn."""

from collections.abc import Sequence
from math import sqrt

from enfilade.kit import Action, Advisor, Pass, ammunition, memoised
from enfilade.rulesets.ranks.grenades import Throw
from enfilade.rulesets.ranks.movement import Move, Steady, TakeCover
from enfilade.rulesets.ranks.order import begin_turn
from enfilade.rulesets.ranks.shooting import Aim, Fire, Reload
from enfilade.rulesets.ranks.state import Fight, Fighter

_PATIENCE = 0.8
"""What is left of a shot's worth after a turn's wait, in which a wound may spoil the aim."""
_HASTE = 0.4
"""Times the root of the harm that the target is ready to do: a light wound spoils an aim too."""
_MOST_TURNS_OF_AIM = 4


@memoised
def chore(fight: Fight, actor: Fighter) -> Action | None:
    needed = ammunition.chore(actor, Reload)
    return needed if needed and actor.reloading is None else None


def vital_first(attacks: Sequence[Action]) -> Sequence[Action]:
    """Blows, and shots at other parts, count only if the torso and the head cannot be shot."""
    vital = [one for one in attacks if isinstance(one, Fire) and one.location in (None, "head")]
    return [*vital, *(one for one in attacks if isinstance(one, Throw))] if vital else attacks


def at_a_chance(fight: Fight, actor: Fighter, advisor: Advisor) -> Action:
    """Fire, unless one more turn of aiming does more harm for the time that it takes."""
    best = advisor.best_attack()
    if not isinstance(best, Fire):
        return best or advisor.consider(_with_no_good_shot)
    choice = advisor.consider(_fire_or_aim, best)
    if isinstance(choice, Aim) and _may_fire_and_go(fight, actor):
        return best if advisor.consider(_would_lose_aim) else choice
    return choice


@memoised
def _may_fire_and_go(fight: Fight, actor: Fighter) -> bool:
    """Whether the actor's own turn is next. The last round is kept for a better shot."""
    return fight.encounter.names[fight.scene.seat] == actor.name and actor.loaded > 1


def _would_lose_aim(fight: Fight, actor: Fighter, advisor: Advisor) -> bool:
    """Whether the actor means to move, or to change weapon, on the turn that is about to come."""
    _on_to_own_turn(fight, actor)
    if change := advisor.better_place():
        return isinstance(change, Move)
    return advisor.better_weapon() is not None


def _would_draw(fight: Fight, actor: Fighter, advisor: Advisor) -> bool:
    _on_to_own_turn(fight, actor)
    return advisor.better_weapon() is not None


def _on_to_own_turn(fight: Fight, actor: Fighter) -> None:
    fight.scene.firing = False
    begin_turn(fight, actor)


def _fire_or_aim(fight: Fight, actor: Fighter, advisor: Advisor, shot: Fire) -> Action:
    aim = Aim(actor.name, shot.target)
    if not aim.gains(fight):
        return shot
    cycle = _turns_between_chances(fight, actor) + aim.turns_so_far(fight)
    patience = _PATIENCE - _HASTE * sqrt(advisor.consider(_danger, fight[shot.target]))
    pays = patience * advisor.worth(aim, shot) / (cycle + 1) > advisor.worth(shot) / cycle
    return aim if pays else shot


def _with_no_good_shot(fight: Fight, actor: Fighter, advisor: Advisor) -> Action:
    """Reload; or aim, if a few turns of it would make a shot worth taking."""
    name = actor.name
    if isinstance(chore(fight, actor), Reload):
        return Pass(name) if advisor.consider(_would_draw) else Reload(name)
    for target in sorted(advisor.targets(), key=lambda one: not _aims_at(actor, one)):
        aim = Aim(name, target.name)
        if advisor.allows(aim) and aim.gains(fight):
            aims = [aim] * (_MOST_TURNS_OF_AIM - aim.turns_so_far(fight))
            if advisor.worth(*aims, Fire(name, target.name)) > 0:
                return aim
    return Pass(name)


def _aims_at(shooter: Fighter, target: Fighter) -> bool:
    return shooter.aim is not None and shooter.aim.target == target.name


def _danger(fight: Fight, actor: Fighter, advisor: Advisor, enemy: Fighter) -> float:
    return advisor.worth(Fire(enemy.name, actor.name)) if _aims_at(enemy, actor) else 0.0


def on_a_turn(fight: Fight, actor: Fighter, advisor: Advisor) -> Action:
    """See to the weapon, then to the place. With both as they should be, settle in."""
    if needed := chore(fight, actor):
        return advisor.better_weapon() or needed
    shoots = _can_shoot(fight, actor)
    if not shoots and (attack := advisor.best_attack()):
        return attack
    if change := advisor.better_place() or advisor.better_weapon():
        return change
    if not shoots:
        return Pass(actor.name)
    if not (actor.steadied or actor.posture == "prone"):
        return Steady(actor.name)
    return TakeCover(actor.name) if not actor.took_cover and advisor.targets() else Pass(actor.name)


@memoised
def _can_shoot(fight: Fight, actor: Fighter) -> bool:
    return bool(actor.weapon and actor.weapon.shoots and (actor.loaded or actor.spare))


def _turns_between_chances(fight: Fight, actor: Fighter) -> int:
    rate = actor.weapon.rate if actor.weapon else 1
    if fight.options.rate_counts == "turns":
        return rate
    return rate * sum(not fighter.down for fighter in fight.fighters)
