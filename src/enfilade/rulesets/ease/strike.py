"""A blow: the one attack that its target can parry."""

from enfilade.kit import Dice, Length, Modifiers, Record, Step, blows
from enfilade.kit.arms import blade_of
from enfilade.rulesets.ease.beats import Split, charge_lines, take_charge
from enfilade.rulesets.ease.cover import armour_on
from enfilade.rulesets.ease.damage import Blow, injure, wound
from enfilade.rulesets.ease.factors import handling_lines
from enfilade.rulesets.ease.model.events import Parried
from enfilade.rulesets.ease.model.numbers import Rules
from enfilade.rulesets.ease.model.roll import WORST_SUCCESS, base_lines, ease_roll
from enfilade.rulesets.ease.model.state import Fight, Fighter, Weapon

RULE = "ease.strike"


def _drawn_blade(fighter: Fighter) -> Weapon | None:
    blade: Weapon | None = blade_of(fighter) if fighter.drawn else None
    return blade


class Effort(Record, frozen=True):
    """One side's roll in a blow."""

    score: int
    modifiers: Modifiers


def _effort(fight: Fight, fighter: Fighter, base: int, more: Modifiers = ()) -> Effort:
    score, lines = base_lines(fight.rules, fighter, "melee", RULE, base)
    lines += handling_lines(fight.rules, fighter, _drawn_blade(fighter))
    return Effort(score, fight.itemised(lines + more))


class Strike(blows.Strike, frozen=True):
    split: Split = 1

    def reach(self, fight: Fight) -> Length:
        blade = _drawn_blade(fight[self.actor])
        return blade.range[1] if blade else fight.rules.strike.reach

    def run(self, fight: Fight, dice: Dice) -> None:
        actor, target, rule = fight[self.actor], fight[self.target], fight.rules.strike
        blade, guards = _drawn_blade(actor), armour_on(target, fight.rules.location.faces)
        blow = Blow(self.target, self.actor, blade.dc if blade else rule.fist, guards)
        lines = charge_lines(take_charge(actor)) + self.gm_modifier(fight)
        parry = _effort(fight, target, rule.parry) if target.aware else None
        fight.then(Swing(blow, _effort(fight, actor, rule.base, lines), parry))


class Swing(Step, frozen=True):
    rests_on = ()

    blow: Blow
    attack: Effort
    parry: Effort | None

    def run(self, fight: Fight, dice: Dice) -> None:
        wounds = dice.part(_resolve, fight.rules, self)
        if wounds is not None:
            fight.hit(self.blow.roller, self.blow.target, RULE)
            wound(fight, fight[self.blow.target], wounds)


def _resolve(dice: Dice, rules: Rules, swing: Swing) -> int | None:
    """The wounds, or None if the blow misses or is parried."""

    def roll(effort: Effort, by: str, label: str, against: str) -> int:
        score, lines = effort.score, effort.modifiers
        return dice.roll(ease_roll(rules, score, lines), RULE, by, label, lines, against)

    by, target = swing.blow.roller, swing.blow.target
    quality = roll(swing.attack, by, "to strike", target)
    if quality > WORST_SUCCESS:
        return None
    if swing.parry and roll(swing.parry, target, "to parry", by) <= quality:
        dice.tell(Parried(target, by))
        return None
    return dice.part(injure, rules, swing.blow, quality)
