"""First aid, and dragging the fallen."""

from enfilade.kit import Dice, Length, Modifier, rescue
from enfilade.kit.space import Path
from enfilade.rulesets.victory.damage import is_overcome, penalty_of
from enfilade.rulesets.victory.movement import move, require_no_melee
from enfilade.rulesets.victory.roll import roll_vp, wound_lines
from enfilade.rulesets.victory.state import Fight, Fighter

AID = "victory.aid"


class Aid(rescue.Aid, frozen=True):
    def check(self, fight: Fight) -> None:
        super().check(fight)
        require_no_melee(fight, fight[self.actor])

    def succeeds(self, fight: Fight, dice: Dice) -> bool:
        medic = fight[self.actor]
        goal = (
            Modifier(AID, medic.stats.wits, "wits"),
            Modifier(AID, medic.stats.first_aid, "first aid"),
            Modifier(AID, fight.rules.aid.goal, "a simple task"),
            *wound_lines(medic.penalty),
            *self.gm_modifier(fight),
        )
        return roll_vp(dice, fight.rules, goal, self.actor, "first aid", self.target) > 0

    def mend(self, fight: Fight, treated: Fighter) -> bool:
        if treated.flesh:
            treated.flesh -= 1
        else:
            treated.serious -= 1
        treated.penalty = penalty_of(fight.rules, treated.flesh, treated.serious)
        return is_overcome(treated)


class Drag(rescue.Drag, frozen=True):
    def pace(self, fight: Fight) -> Length:
        return fight.rules.move.alone

    def check(self, fight: Fight) -> None:
        require_no_melee(fight, fight[self.actor])
        super().check(fight)

    def go(self, fight: Fight, path: Path) -> None:
        move(fight, fight[self.actor], path)
