"""The goal roll."""

from functools import lru_cache
from typing import NamedTuple

from enfilade.kit import Dice, Modifier, Modifiers, Pool, Roll, d, total
from enfilade.rulesets.victory import numbers
from enfilade.rulesets.victory.state import Stats, Weapon

VP = "VP"
"""The unit of the modifiers that come off the victory points, and not off the goal."""


class Success(NamedTuple):
    vp: int
    critical: bool


class GoalRoll(Roll[Success | None], frozen=True):
    rule: numbers.RollRule
    goal: int

    def pool(self) -> Pool:
        return d(self.rule.dice, self.rule.sides)

    def read(self, total: int) -> Success | None:
        if total > self.goal:
            return None
        return Success(1 + (self.goal - total) // self.rule.per_vp, total <= self.rule.critical)

    def describe(self, total: int) -> str:
        success = self.read(total)
        result = f"{success.vp} VP{', critical' * success.critical}" if success else "a failure"
        return f"{total} against a goal of {self.goal} is {result}"


@lru_cache(maxsize=4096)
def goal_lines(
    rule: str, stats: Stats, skill: str, weapon: Weapon | None, penalty: int
) -> Modifiers:
    """Dexterity and a skill, with the weapon's modifier and the wound penalty."""
    lines = [
        Modifier(rule, stats.dexterity, "dexterity"),
        Modifier(rule, getattr(stats, skill), skill),
    ]
    if weapon and weapon.goal:
        lines.append(Modifier(rule, weapon.goal, weapon.name))
    return (*lines, *wound_lines(penalty))


def wound_lines(penalty: int) -> Modifiers:
    return (Modifier("victory.wounds", -penalty, "wounds"),) if penalty else ()


def roll_vp(
    dice: Dice,
    rules: numbers.Rules,
    goal: Modifiers,
    by: str,
    label: str,
    against: str | None = None,
) -> int:
    """The VP of a roll under the rule of its goal's first line; 0 is a failure."""
    success = dice.roll(GoalRoll(rules.roll, total(goal)), goal[0].rule, by, label, goal, against)
    return success.vp if success else 0
