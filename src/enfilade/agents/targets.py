"""Whom the default policy thinks about, and which of them it attacks."""

from operator import itemgetter
from typing import Any

from enfilade.agents.missions import mission_of
from enfilade.agents.scoring import QUARRY_WEIGHT
from enfilade.agents.worth import NOTHING, Weighed, best_attack_on
from enfilade.core.actions import Action
from enfilade.core.gear import Stowed
from enfilade.outcomes.memory import Memory

MOST_ENEMIES, IN_A_CROWD = 4, 2
"""Of more than the one number, only the other are weighed: the nearest that there is a line to."""
URGENCY_STEPS = 4
"""Each whole quarter of the way that a target is to going down adds a quarter to harming it."""
WORTH_DRAWING = 2.0
"""How many times better than the weapon in hand another must be."""


def in_sight(fight: Memory, actor: Any) -> tuple[Any, ...]:
    """A few of the enemies whom the side can see."""
    seen = [enemy for enemy in fight.enemies(actor) if enemy.presence == "here"]
    return _few(fight, actor, seen)


def threats(fight: Memory, actor: Any) -> tuple[Any, ...]:
    """Those in sight, or else those remembered. A neutral fears all who fight."""
    encounter = fight.encounter
    if actor.side not in encounter.neutral:
        return fight.recall(in_sight, actor) or _few(fight, actor, fight.enemies(actor))
    known = [o for o in fight.fighters if o.side not in encounter.neutral and not o.down]
    return _few(fight, actor, [one for one in known if one.presence == "here"])


def _few(fight: Memory, actor: Any, enemies: list[Any]) -> tuple[Any, ...]:
    """In file order while they are few, which reads no place and has a side pick on one."""
    if len(enemies) > MOST_ENEMIES:
        quarry, separation = (
            fight.recall(mission_of, actor).quarry,
            fight.encounter.ruleset.separation,
        )
        enemies.sort(key=lambda one: (one.name not in quarry, separation(fight, actor, one)[0]))
        near = enemies[: 3 * MOST_ENEMIES]
        if fight.encounter.terrain.hides and fight.encounter.placed:
            near.sort(key=lambda enemy: not fight.terrain.line(actor.body(), enemy.body()))
        enemies = sorted(near[:IN_A_CROWD], key=lambda enemy: fight.encounter.rows[enemy.name])
    return tuple(enemies)


def urgency(fight: Memory, actor: Any, target: Any) -> float:
    """What harm to this enemy counts for: more if it is nearly down, or matters to an objective."""
    ruleset = fight.encounter.ruleset
    harm = ruleset.harm(fight, target) if ruleset.wound_fields else 0
    weight = QUARRY_WEIGHT if target.name in fight.recall(mission_of, actor).quarry else 1
    return weight * (1 + int(harm * URGENCY_STEPS) / URGENCY_STEPS)


def attack_on(fight: Memory, actor: Any, target: Any) -> Weighed:
    value, attack = fight.recall(best_attack_on, actor, target)
    return (value * fight.recall(urgency, actor, target), attack) if attack else NOTHING


def best_attack(fight: Memory, actor: Any) -> Action | None:
    each = (fight.recall(attack_on, actor, target) for target in fight.recall(in_sight, actor))
    return max(each, key=itemgetter(0), default=NOTHING)[1]


def can_attack(fight: Memory, actor: Any) -> bool:
    """Whether some attack from here would do good, once loaded and when its time comes."""
    seen = fight.recall(in_sight, actor)
    if fight.recall(fight.encounter.ruleset.is_armed, actor):
        actor.loaded = actor.weapon.capacity
    return not seen or any(fight.recall(_is_worth_attacking, actor, enemy) for enemy in seen)


def _is_worth_attacking(fight: Memory, actor: Any, enemy: Any) -> bool:
    return fight.recall(best_attack_on, actor, enemy, True)[1] is not None


def better_weapon(fight: Memory, actor: Any) -> str | None:
    """A carried weapon that would do far more harm from here than the one in hand."""
    if not actor.stowed:
        return None
    best, name = WORTH_DRAWING * fight.recall(_harm_with, actor, None), None
    for stowed in actor.stowed:
        if (harm := fight.recall(_harm_with, actor, stowed)) > best:
            best, name = harm, stowed.weapon.name
    return name


def _harm_with(fight: Memory, actor: Any, other: Stowed | None) -> float:
    if other:
        actor.weapon, actor.loaded, actor.spare = other.weapon, other.loaded, other.spare
    elif not actor.loaded and actor.spare:  # Merely to be empty is no reason to put it away.
        actor.loaded = 1
    seen = fight.recall(in_sight, actor)
    return max((fight.recall(best_attack_on, actor, one, True)[0] for one in seen), default=0.0)
