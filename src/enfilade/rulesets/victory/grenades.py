"""Throwing a grenade, and its blast: a shot at everyone near, with VP of its own."""

from enfilade.kit import Dice, Length, Modifier, Modifiers, Step, grenades, total
from enfilade.rulesets.victory.cover import cover_of
from enfilade.rulesets.victory.damage import Blow, Injury, blow_at, injure, wound
from enfilade.rulesets.victory.events import Blasted
from enfilade.rulesets.victory.get_down import get_down_goal
from enfilade.rulesets.victory.numbers import Rules
from enfilade.rulesets.victory.ranges import range_modifiers
from enfilade.rulesets.victory.roll import VP, goal_lines, roll_vp
from enfilade.rulesets.victory.state import Fight, Fighter, Weapon

THROW, BLAST = "victory.throw", "victory.blast"


class Throw(grenades.Throw, frozen=True):
    def longest(self, fight: Fight, grenade: Weapon) -> Length:
        return fight.rules.throw.longest if grenade.max_range is None else grenade.max_range

    def lands_true(self, fight: Fight, dice: Dice, grenade: Weapon) -> bool:
        thrower, rules = fight[self.actor], fight.rules
        thrower.aware = True
        lines = (
            *goal_lines(THROW, thrower.stats, "throwing", grenade, thrower.penalty),
            Modifier(THROW, rules.throw.goal, "at a place"),
            *self.gm_modifier(fight),
            *range_modifiers(rules, grenade, self.distance(fight), self.visibility(fight)),
        )
        return dice.part(_lands_true, rules, lines, self.actor)

    def harm(self, fight: Fight, grenade: Weapon, victim: grenades.Caught[Fighter]) -> Step:
        target, rule = victim.fighter, fight.rules.blast
        near = grenades.is_inner(grenade, victim)
        force = Modifier(
            BLAST, rule.inner if near else rule.outer, f"{victim.distance} from the blast", VP
        )
        return Shrapnel(
            blow_at(self.actor, target, grenade.dice),
            (force, *cover_of(fight, target, victim.sight, crowd=False).modifiers),
            get_down_goal(fight, target, grenade.kind),
        )


def _lands_true(dice: Dice, rules: Rules, lines: Modifiers, by: str) -> bool:
    vp = roll_vp(dice, rules, lines, by, "to throw")
    return vp > 0 and vp + total(lines, VP) >= 0


class Shrapnel(Step, frozen=True):
    """What a blast does to one person."""

    blow: Blow
    force: Modifiers
    get_down: Modifiers

    def run(self, fight: Fight, dice: Dice) -> None:
        target = fight[self.blow.target]
        if not target.aware:
            target.shot_at = True
        if injury := dice.part(_resolve, fight.rules, self):
            fight.hit(self.blow.by, target.name, BLAST)
            wound(fight, target, injury)


def _resolve(dice: Dice, rules: Rules, shrapnel: Shrapnel) -> Injury | None:
    target, goal, force = shrapnel.blow.target, shrapnel.get_down, total(shrapnel.force, VP)
    evaded = roll_vp(dice, rules, goal, target, "Get Down") if goal and force >= 0 else 0
    net = force - evaded
    dice.tell(Blasted(target, shrapnel.force, evaded, net))
    return dice.part(injure, rules, shrapnel.blow, net, False) if net >= 0 else None
