"""First aid, and dragging the fallen."""

from enfilade.kit import Dice, Refused, rescue
from enfilade.kit.space import Path
from enfilade.rulesets.ease.beats import Split, charge_lines, take_charge
from enfilade.rulesets.ease.model.roll import base_lines, succeeds
from enfilade.rulesets.ease.model.state import Fight, Fighter
from enfilade.rulesets.ease.movement import set_off

AID = "ease.aid"


class Aid(rescue.Aid, frozen=True):
    split: Split = 1

    def check(self, fight: Fight) -> None:
        super().check(fight)
        if fight[self.target].wounds >= fight.rules.wounds.dead:
            raise Refused(AID, f"{self.target} is dead")

    def succeeds(self, fight: Fight, dice: Dice) -> bool:
        medic, rules = fight[self.actor], fight.rules
        score, lines = base_lines(rules, medic, "first_aid", AID, rules.aid.base)
        lines += charge_lines(take_charge(medic)) + self.gm_modifier(fight)
        return dice.part(succeeds, rules, score, lines, AID, self.actor, "first aid", self.target)

    def mend(self, fight: Fight, treated: Fighter) -> bool:
        if treated.senseless:
            treated.senseless = False
        else:
            treated.wounds -= 1
        return treated.wounds >= fight.rules.wounds.down


class Drag(rescue.Drag, frozen=True):
    split: Split = 1

    def go(self, fight: Fight, path: Path) -> None:
        set_off(fight, fight[self.actor], path, "moving", "standing")
