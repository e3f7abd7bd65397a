"""The one roll: d100 under Score × Ease Factor, read as a quality rating."""

from enfilade.kit import Dice, Modifier, Modifiers, Pool, Roll, d, total
from enfilade.rulesets.ease.model import numbers
from enfilade.rulesets.ease.model.state import Fighter

WORST_SUCCESS, FAILURE, BOTCH = 4, 7, 10
QUALITIES = (1, 2, 3, WORST_SUCCESS, FAILURE, BOTCH)


class EaseRoll(Roll[int], frozen=True):
    rule: numbers.RollRule
    chance: int
    """The Success Chance."""

    def pool(self) -> Pool:
        return d(1, 100)

    def read(self, total: int) -> int:
        chance = self.chance
        if total > chance:
            return FAILURE if total % self.rule.botch_every else BOTCH
        if total >= 99:
            return WORST_SUCCESS if total == 99 else FAILURE
        for quality, divisor in enumerate(self.rule.divisors, start=1):
            if total * divisor <= chance:
                return quality
        return WORST_SUCCESS

    def describe(self, total: int) -> str:
        quality = self.read(total)
        failure = ", a failure" * (quality > WORST_SUCCESS)
        return f"{total} against {self.chance} is QR{quality}{failure}"


def ease_roll(rules: numbers.Rules, score: int, modifiers: Modifiers) -> EaseRoll:
    factor, ease = rules.factor, total(modifiers)
    score = min(score, factor.highest_score)
    if ease > 0:
        return EaseRoll(rules.roll, score * min(ease, factor.highest))
    halvings = 1 - ease
    if halvings > factor.halvings:
        return EaseRoll(rules.roll, 0)
    parts = 1 << halvings
    return EaseRoll(rules.roll, (score + parts // 2) // parts)


def succeeds(
    dice: Dice,
    rules: numbers.Rules,
    score: int,
    lines: Modifiers,
    rule: str,
    by: str | None,
    label: str,
    against: str | None,
) -> bool:
    """A roll whose quality makes no difference."""
    quality = dice.roll(ease_roll(rules, score, lines), rule, by, label, lines, against)
    return quality <= WORST_SUCCESS


def base_lines(
    rules: numbers.Rules, fighter: Fighter, stat: str, rule: str, base: int
) -> tuple[int, Modifiers]:
    """A fighter's Score in a stat, and the lines that every roll of it starts with."""
    score: int = getattr(fighter.stats, stat)
    label = f"base Ease Factor, {stat.replace('_', ' ')} {score}"
    lines: Modifiers = (Modifier(rule, base, label),)
    factor = rules.factor
    if (bonus := (score - factor.highest_score) // factor.score_per_bonus) > 0:
        lines += (Modifier("ease.factor", bonus, f"a Score over {factor.highest_score}"),)
    if fighter.wounds:
        lines += (Modifier("ease.wounds", fighter.wounds * rules.wounds.ease, "wounds"),)
    return score, lines
