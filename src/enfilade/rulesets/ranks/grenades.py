"""Throwing a grenade, and dodging its blast."""

from enfilade.kit import Dice, Length, Modifier, Modifiers, Step, grenades
from enfilade.rulesets.ranks import difficulty
from enfilade.rulesets.ranks.exposure import exposure_to
from enfilade.rulesets.ranks.numbers import Rules
from enfilade.rulesets.ranks.shooting import require_free_hands
from enfilade.rulesets.ranks.shot import lose_aim, rank_roll
from enfilade.rulesets.ranks.state import Fight, Fighter, Weapon
from enfilade.rulesets.ranks.strike import Contest, Effort, blow_at

THROW, BLAST = "ranks.throw", "ranks.blast"


class Throw(grenades.Throw, frozen=True):
    def longest(self, fight: Fight, grenade: Weapon) -> Length:
        return min(grenade.range, fight.rules.throw.longest)

    def check(self, fight: Fight) -> None:
        super().check(fight)
        require_free_hands(fight[self.actor])

    def lands_true(self, fight: Fight, dice: Dice, grenade: Weapon) -> bool:
        thrower, rules = fight[self.actor], fight.rules
        thrower.aware = True
        lose_aim(fight, thrower)
        lines = (
            *difficulty.skill_lines(fight, thrower, "throw"),
            Modifier(THROW, rules.throw.ranks, "at a place"),
            difficulty.band_line(rules.range, grenade.range, self.distance(fight)),
            *difficulty.motion_lines(fight, thrower),
            *difficulty.riding_lines(fight, thrower),
            *difficulty.visibility_lines(fight, self.visibility(fight)),
            *self.gm_modifier(fight),
        )
        return dice.part(_reaches, rules, lines, self.actor, int(fight.options.to_hit))

    def harm(self, fight: Fight, grenade: Weapon, victim: grenades.Caught[Fighter]) -> Step:
        target, rule = victim.fighter, fight.rules.blast
        force = rule.inner if grenades.is_inner(grenade, victim) else rule.outer
        attack = Effort((Modifier(BLAST, force, f"{victim.distance} from the blast"),))
        cover = difficulty.cover_lines(fight, target, exposure_to(fight, target, victim.sight))
        shelter = tuple(Modifier(line.rule, -line.value, line.label) for line in cover)
        if target.aware:
            defence = Effort(
                (*difficulty.skill_lines(fight, target, "dodge"), *shelter), "to dodge"
            )
        else:
            defence = Effort((Modifier(BLAST, rule.unaware, "unaware"), *shelter))
        return Contest(BLAST, self.actor, attack, defence, blow_at(target, grenade.damage))


def _reaches(dice: Dice, rules: Rules, lines: Modifiers, by: str, needs: int) -> bool:
    return dice.roll(rank_roll(rules, lines), THROW, by, "a throw", lines) >= needs
