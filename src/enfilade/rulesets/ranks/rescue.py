"""First aid, and dragging the fallen."""

from enfilade.kit import Dice, Length, rescue
from enfilade.kit.space import Path
from enfilade.rulesets.ranks.difficulty import skill_lines
from enfilade.rulesets.ranks.movement import move
from enfilade.rulesets.ranks.shooting import require_free_hands
from enfilade.rulesets.ranks.shot import lose_aim, rank_roll
from enfilade.rulesets.ranks.state import Fight, Fighter
from enfilade.rulesets.ranks.wounds import eased


class Aid(rescue.Aid, frozen=True):
    def check(self, fight: Fight) -> None:
        super().check(fight)
        require_free_hands(fight[self.actor])

    def succeeds(self, fight: Fight, dice: Dice) -> bool:
        medic = fight[self.actor]
        lose_aim(fight, medic)
        lines = (*skill_lines(fight, medic, "first_aid"), *self.gm_modifier(fight))
        roll = rank_roll(fight.rules, lines)
        result = dice.roll(roll, "ranks.aid", self.actor, "first aid", lines, self.target)
        return result >= fight.rules.aid.needs

    def mend(self, fight: Fight, treated: Fighter) -> bool:
        treated.wounds, treated.penalty, down = eased(fight.rules.wounds, treated.wounds)
        return down


class Drag(rescue.Drag, frozen=True):
    def pace(self, fight: Fight) -> Length:
        return max(fight.rules.move.move, fight.rules.move.run)

    def check(self, fight: Fight) -> None:
        super().check(fight)
        require_free_hands(fight[self.actor])

    def go(self, fight: Fight, path: Path) -> None:
        move(fight, fight[self.actor], path, "moving")
