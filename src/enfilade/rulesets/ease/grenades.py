"""Throwing a grenade, and its fragments."""

from enfilade.kit import Dice, Length, Step, grenades
from enfilade.rulesets.ease import factors
from enfilade.rulesets.ease.beats import Split, charge_lines, take_charge
from enfilade.rulesets.ease.cover import protections, visibility_lines
from enfilade.rulesets.ease.damage import Blow, Stray
from enfilade.rulesets.ease.model.roll import base_lines, succeeds
from enfilade.rulesets.ease.model.state import Fight, Fighter, Weapon
from enfilade.rulesets.ease.zones import Ones

THROW, BLAST = "ease.throw", "ease.blast"


class Throw(grenades.Throw, frozen=True):
    split: Split = 1

    def longest(self, fight: Fight, grenade: Weapon) -> Length:
        return min(grenade.range[1], fight.rules.throw.longest)

    def lands_true(self, fight: Fight, dice: Dice, grenade: Weapon) -> bool:
        thrower, rules = fight[self.actor], fight.rules
        score, lines = base_lines(rules, thrower, "throwing", THROW, rules.throw.base)
        lines += factors.handling_lines(rules, thrower, grenade)
        lines += factors.at_range(rules.range, grenade, self.distance(fight))[0]
        lines += visibility_lines(fight, self.visibility(fight))
        lines += charge_lines(take_charge(thrower)) + self.gm_modifier(fight)
        return dice.part(succeeds, rules, score, lines, THROW, self.actor, "to throw", None)

    def harm(self, fight: Fight, grenade: Weapon, victim: grenades.Caught[Fighter]) -> Step:
        target, rule = victim.fighter, fight.rules.blast
        guards = protections(fight, target, victim.sight, fight.rules.location.faces)
        blow = Blow(target.name, target.name, grenade.dc, guards)
        one_in = rule.inner if grenades.is_inner(grenade, victim) else rule.outer
        return Fragments(self.actor, blow, one_in)


class Fragments(Step, frozen=True):
    """What a blast does to one person."""

    by: str
    blow: Blow
    one_in: int

    def run(self, fight: Fight, dice: Dice) -> None:
        if self.one_in == 1 or dice.roll(
            Ones(1, self.one_in), BLAST, self.blow.target, "the blast"
        ):
            Stray(self.by, self.blow, BLAST).land(fight, dice)
