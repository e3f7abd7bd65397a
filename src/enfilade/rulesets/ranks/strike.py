"""A blow, and the opposed roll that it shares with a blast."""

from enfilade.kit import Dice, Length, Modifier, Modifiers, Record, Step, blows, total
from enfilade.kit.arms import blade_of
from enfilade.rulesets.ranks.difficulty import skill_lines
from enfilade.rulesets.ranks.events import Opposed
from enfilade.rulesets.ranks.numbers import Level, Rules
from enfilade.rulesets.ranks.shooting import require_free_hands
from enfilade.rulesets.ranks.shot import Blow, damage, lose_aim, rank_roll, wound
from enfilade.rulesets.ranks.state import Fight, Fighter

RULE = "ranks.strike"


class Strike(blows.Strike, frozen=True):
    def reach(self, fight: Fight) -> Length:
        blade = blade_of(fight[self.actor])
        return blade.range if blade else fight.rules.strike.reach

    def check(self, fight: Fight) -> None:
        super().check(fight)
        require_free_hands(fight[self.actor])

    def run(self, fight: Fight, dice: Dice) -> None:
        actor, target, rule = fight[self.actor], fight[self.target], fight.rules.strike
        actor.aware, blade = True, blade_of(actor)
        lose_aim(fight, actor)
        attack = Effort(
            (*skill_lines(fight, actor, "fight"), *self.gm_modifier(fight)), "to strike"
        )
        if target.aware:
            defence = Effort(tuple(skill_lines(fight, target, "fight")), "to fend off")
        else:
            defence = Effort((Modifier(RULE, rule.unaware, "unaware"),))
        blow = blow_at(target, blade.damage if blade else rule.fist)
        fight.then(Contest(RULE, self.actor, attack, defence, blow))


def blow_at(target: Fighter, weapon: int) -> Blow:
    return Blow(target.name, weapon, target.armour.value, target.stats.toughness)


class Effort(Record, frozen=True):
    """One side of a contest. With no `label` it rolls nothing, and is the sum of its lines."""

    modifiers: Modifiers
    label: str = ""

    def result(self, dice: Dice, rules: Rules, rule: str, by: str, against: str | None) -> int:
        if not self.label:
            return total(self.modifiers)
        roll = rank_roll(rules, self.modifiers)
        return dice.roll(roll, rule, by, self.label, self.modifiers, against)


class Contest(Step, frozen=True):
    """An attack that must beat a defence, and wounds the torso by the margin."""

    rests_on = ()
    rule: str
    by: str
    attack: Effort
    defence: Effort
    blow: Blow

    def run(self, fight: Fight, dice: Dice) -> None:
        target = fight[self.blow.target]
        if not target.aware:
            target.startled = True
        hit, level = dice.part(_outcome, fight.rules, self)
        if hit:
            fight.hit(self.by, target.name, self.rule)
        if level:
            wound(fight, target, level)


def _outcome(dice: Dice, rules: Rules, contest: Contest) -> tuple[bool, Level | None]:
    target = contest.blow.target
    attack = contest.attack.result(dice, rules, contest.rule, contest.by, target)
    defence = contest.defence.result(dice, rules, contest.rule, target, None)
    dice.tell(Opposed(target, attack, defence))
    if attack <= defence:
        return False, None
    return True, damage(dice, rules, contest.blow, "torso", attack - defence)
