"""Where the default policy moves."""

from typing import TYPE_CHECKING

from enfilade.core.actions import Action

if TYPE_CHECKING:
    from enfilade.play.advisor import Advisor


def better_place(advisor: "Advisor") -> Action | None:
    """A move towards the nearest enemy, when no attack is worth making from here."""
    fight, actor, ruleset = advisor.fight, advisor.actor, advisor.encounter.ruleset
    if advisor.best_attack() or not advisor.targets or not advisor.encounter.placed:
        return None
    enemy = advisor.targets[0]
    if fight.distance(actor, enemy) <= ruleset.useful_range(fight, actor):
        return None
    to = fight.terrain.toward(actor.body(), enemy.at, ruleset.stride(fight, actor))
    move = ruleset.move(fight, actor, to)
    return move if move and advisor.allows(move) and not ruleset.shuns(fight, actor, to) else None
