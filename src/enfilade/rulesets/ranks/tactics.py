"""How the default policy spends a chance to fire and an ordinary turn."""

from enfilade.kit import Action, Advisor, Pass, ammunition, nearest_first
from enfilade.kit.space import Posture
from enfilade.kit.verbs import Stand
from enfilade.rulesets.ranks.exposure import PARTS, exposure_of
from enfilade.rulesets.ranks.movement import POSTURES, Steady
from enfilade.rulesets.ranks.shooting import Aim, Fire, Reload
from enfilade.rulesets.ranks.state import Fight, Fighter

_NEAREST_TARGETS = 3
_PATIENCE = 0.9
"""What is left of a shot's worth after a turn's wait, in which a wound may spoil the aim."""
_HASTE = 0.5
"""How much less is left, for each unit of harm that the target stands ready to do in return."""


def chore(actor: Fighter) -> Action | None:
    needed = ammunition.chore(actor, Reload)
    return needed if needed and actor.reloading is None else None


def at_a_chance(fight: Fight, actor: Fighter, advisor: Advisor) -> Action:
    """Fire, unless one more turn of aiming does more harm for the time that it takes."""
    if actor.weapon and not actor.weapon.shoots:
        return advisor.best_attack() or Pass(actor.name)
    if not actor.loaded:
        return Reload(actor.name) if actor.spare else Pass(actor.name)
    targets = _in_reach(fight, actor, actor.posture)
    shots = [shot for target in targets for shot in _shots_at(fight, actor, target)]
    if not shots:
        return Pass(actor.name)
    aimed = actor.aim.target if actor.aim else None
    best = max(shots, key=lambda shot: (advisor.worth(shot), shot.target == aimed))
    aim, now = Aim(actor.name, best.target), advisor.worth(best)
    if aim.gains(fight):
        cycle = _turns_between_chances(fight, actor) + aim.turns_so_far(fight)
        patience = _PATIENCE - _HASTE * _danger(fight[best.target], actor, advisor)
        if not now or patience * advisor.worth(aim, best) / (cycle + 1) > now / cycle:
            return aim
    return best if now else Pass(actor.name)


def _danger(enemy: Fighter, actor: Fighter, advisor: Advisor) -> float:
    if enemy.aim is None or enemy.aim.target != actor.name:
        return 0.0
    return advisor.worth(Fire(enemy.name, actor.name))


def on_a_turn(fight: Fight, actor: Fighter, advisor: Advisor) -> Action:
    """See to the weapon; else get as low as still leaves a shot; else go and find one."""
    if needed := chore(actor):
        return needed
    if not (actor.weapon and actor.weapon.shoots and (actor.loaded or actor.spare)):
        return advisor.best_attack() or advisor.better_place() or Pass(actor.name)
    for verb in POSTURES:
        if _in_reach(fight, actor, verb.posture):
            if verb.posture != actor.posture:
                return verb(actor.name)
            steady = actor.steadied or actor.posture == "prone"
            return Pass(actor.name) if steady else Steady(actor.name)
    if actor.posture != "standing" and fight.encounter.terrain.hides:
        return Stand(actor.name)  # A look over the wall may be all that it takes.
    return advisor.better_place() or Pass(actor.name)


def _in_reach(fight: Fight, actor: Fighter, posture: Posture) -> list[Fighter]:
    """The nearest few enemies who are in range, and in sight from this posture."""
    if actor.weapon is None:
        return []
    terrain, body, longest = (
        fight.terrain,
        actor.body()._replace(posture=posture),
        actor.weapon.range,
    )
    found = (
        enemy
        for enemy in fight.enemies(actor)
        if enemy.presence == "here"
        and fight.distance(actor, enemy) <= longest
        and (not terrain.hides or terrain.line(body, enemy.body()))
    )
    return nearest_first(fight, actor, found)[:_NEAREST_TARGETS]


def _shots_at(fight: Fight, actor: Fighter, target: Fighter) -> list[Fire]:
    """At the torso and the head; at the other parts only if neither can be reached."""
    blocked = exposure_of(fight, actor, target).blocked
    parts = [part for part in PARTS if part not in blocked]
    vital = [part for part in parts if part in ("torso", "head")]
    return [Fire(actor.name, target.name, None if p == "torso" else p) for p in vital or parts]


def _turns_between_chances(fight: Fight, actor: Fighter) -> int:
    rate = actor.weapon.rate if actor.weapon else 1
    if fight.options.rate_counts == "turns":
        return rate
    return rate * sum(not fighter.down for fighter in fight.fighters)
