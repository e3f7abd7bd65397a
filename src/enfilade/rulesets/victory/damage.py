"""Damage and wounds."""

from typing import NamedTuple

from enfilade.kit import Dice, Pool, Record, Roll, d, memoised
from enfilade.rulesets.victory.events import Damaged, Wounded
from enfilade.rulesets.victory.numbers import Rules
from enfilade.rulesets.victory.state import Fight, Fighter


class Scoring(Roll[int], frozen=True):
    dice: Pool

    def pool(self) -> Pool:
        return self.dice

    def read(self, total: int) -> int:
        return total

    def describe(self, total: int) -> str:
        return f"{total} scoring"


class Blow(Record, frozen=True):
    """All that decides the wounds of one hit."""

    by: str
    target: str
    dice: int
    armour: int
    strength: int


class Injury(NamedTuple):
    flesh: int
    serious: int
    passes_on: int | None
    """The damage that blows through to someone else, if the shot does."""


def blow_at(by: str, target: Fighter, dice: int) -> Blow:
    return Blow(by, target.name, dice, target.armour.value, target.stats.strength)


class _Margin(int):
    """The dice that score, less those that armour stops. Odds merge equal margins."""

    scored: int


def _margin(dice: Dice, rules: Rules, blow: Blow) -> _Margin:
    sides, scoring = rules.damage.sides, rules.damage.scores_up_to
    scored = dice.roll(Scoring(d(blow.dice, sides, scoring)), "victory.damage", blow.by, "damage")
    armour = Scoring(d(blow.armour, sides, scoring))
    margin = _Margin(scored - dice.roll(armour, "victory.damage", blow.target, "armour"))
    margin.scored = scored
    return margin


def injure(dice: Dice, rules: Rules, blow: Blow, bonus: int, blows_through: bool) -> Injury:
    # Apart from the log, only what blows through depends on more than the margin.
    margin = _margin(dice, rules, blow) if blows_through else dice.part(_margin, rules, blow)
    scored, stopped = margin.scored, margin.scored - margin
    damage = max(0, scored + bonus - stopped)
    dice.tell(Damaged(blow.target, scored, bonus, stopped, damage))
    passes_on = max(0, scored + bonus) // rules.blow_through.divisor if blows_through else None
    if damage < blow.strength:
        return Injury(1 if damage else 0, 0, passes_on)
    return Injury(0, 1 + (damage - blow.strength) // rules.wounds.damage_per_serious, passes_on)


@memoised
def wound(fight: Fight, target: Fighter, injury: Injury) -> None:
    if injury.flesh or injury.serious:
        target.flesh = flesh = target.flesh + injury.flesh
        target.serious = serious = target.serious + injury.serious
        target.penalty = penalty = penalty_of(fight.rules, flesh, serious)
        fight.tell(Wounded(target.name, injury.flesh, injury.serious, penalty))
        if is_overcome(target):
            fight.put_down(target)


def penalty_of(rules: Rules, flesh: int, serious: int) -> int:
    return rules.wounds.serious_penalty * serious + flesh // rules.wounds.flesh_per_penalty


def is_overcome(fighter: Fighter) -> bool:
    return fighter.penalty >= fighter.stats.resolve
