"""The solver's answer."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct


class ValuedAction(Struct, frozen=True):
    action: str
    value: Fraction
    """What the goal is worth after this action, with best play from then on."""


class PlanLine(Struct, frozen=True):
    """At each decision, follow the first line whose conditions all hold."""

    when: tuple[str, ...]
    action: str


class HorizonValue(Struct, frozen=True):
    within: int
    value: Fraction
    best: str | None


class Solution(Struct, frozen=True):
    method: Literal["exact", "truncated", "sampled"]
    """Only advice is ever sampled."""
    by: str
    goal: str
    against: str
    within: int
    horizon: int
    """The deepest horizon that was finished. `value`, `best`, `choices` and `plan` are for it."""
    value: Fraction
    lower: Fraction
    upper: Fraction
    """Bounds on the value for `within`. Both are `value` if exact; if sampled, its 95% interval."""
    best: str | None
    """None if the goal is settled before the fighter has anything to decide."""
    choices: tuple[ValuedAction, ...]
    """Every first action, best first."""
    situation: str | None
    """How things most probably stand when the fighter first acts, if that is not certain."""
    plan: tuple[PlanLine, ...]
    plan_covers: float
    """The share of the decisions that matter, weighted by chance, that `plan` gets right."""
    horizons: tuple[HorizonValue, ...]
    reason: str | None
    """Why the value is 0."""
    assumptions: tuple[str, ...]
    states: int
    """How much of the budget was used."""
    playouts: int = 0
    seed: int | None = None
