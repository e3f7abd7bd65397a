"""The goal roll."""

from typing import NamedTuple

from enfilade.kit import Pool, Roll, d
from enfilade.rulesets.victory import numbers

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
