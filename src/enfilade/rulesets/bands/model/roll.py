"""The one roll, from our dice or the table's, and the choices that are left to the GM."""

from collections.abc import Mapping
from typing import ClassVar

from enfilade.kit import (
    GM,
    Answer,
    Choice,
    Dice,
    Modifiers,
    Pool,
    Record,
    Roll,
    Step,
    Who,
    d,
    memoised,
    total,
)
from enfilade.kit.words import signed
from enfilade.rulesets.bands.model.events import Called, Pressed, Resolved
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import OUTCOMES, Outcome, title

_MIDDLE_FIRST: tuple[Outcome, ...] = ("costly", "trouble", "unstable", "clean", "breakthrough")


class Graded(Roll[Outcome], frozen=True):
    dice: Pool
    least: tuple[int, ...]
    bonus: int

    def pool(self) -> Pool:
        return self.dice

    def read(self, total: int) -> Outcome:
        return OUTCOMES[sum(total + self.bonus >= least for least in self.least)]

    def describe(self, total: int) -> str:
        sum_ = f"{total} {signed(self.bonus)} = {total + self.bonus}" if self.bonus else total
        return f"{sum_}, {title(self.read(total))}"


class DicelessStep(Step, frozen=True):
    """A step that needs no dice."""

    def apply(self, fight: Fight) -> None:
        raise NotImplementedError

    def run(self, fight: Fight, dice: Dice) -> None:
        self.apply(fight)


class Stakes(Record, frozen=True):
    """What hangs on a roll."""

    def patient_of(self) -> str | None:
        """Whose wounds the roll is to mend."""
        return None

    def settle(self, fight: Fight, outcome: Outcome) -> None:
        raise NotImplementedError


class Attempt(Step, frozen=True):
    rests_on: ClassVar[tuple[str, ...]] = ()

    roller: str
    against: str | None
    label: str
    rule: str
    modifiers: Modifiers
    stakes: Stakes

    def run(self, fight: Fight, dice: Dice) -> None:
        numbers = fight.rules.roll
        least = tuple([numbers.least[outcome] for outcome in OUTCOMES[1:]])
        roll = Graded(d(numbers.dice, numbers.sides), least, total(self.modifiers))
        outcome = dice.roll(roll, self.rule, self.roller, self.label, self.modifiers, self.against)
        self.conclude(fight, outcome)

    def conclude(self, fight: Fight, outcome: Outcome) -> None:
        fight.tell(Resolved(self.roller, outcome))
        _settle(fight, self.stakes, outcome)


@memoised
def _settle(fight: Fight, stakes: Stakes, outcome: Outcome) -> None:
    stakes.settle(fight, outcome)


class Treatment(Attempt, frozen=True):
    rests_on = ("wounds", "minor", "aided")

    patient: Who


class TableRolled(DicelessStep, frozen=True):
    attempt: Attempt
    outcome: Outcome

    def apply(self, fight: Fight) -> None:
        attempt = self.attempt
        fight.tell(Called(attempt.roller, attempt.label, self.outcome, attempt.modifiers))
        attempt.conclude(fight, self.outcome)


class Ruling(DicelessStep, frozen=True):
    about: str
    rule: str
    prompt: str
    options: tuple[tuple[str, DicelessStep], ...]

    def apply(self, fight: Fight) -> None:
        choices = [Choice(Answer(GM, word), (effect,)) for word, effect in self.options]
        fight.ask("ruling", self.about, self.rule, self.prompt, choices)


def attempt(
    fight: Fight,
    roller: Fighter,
    label: str,
    rule: str,
    modifiers: Modifiers,
    stakes: Stakes,
    outcome: Outcome | None = None,
    against: Fighter | None = None,
) -> None:
    """Report the pressure, spend what was carried, and have the roll made."""
    if fight.log is not None:
        causes = tuple((line.label, line.value) for line in modifiers if line.rule != "bands.roll")
        fight.tell(Pressed(roller.name, causes, total(modifiers)))
    roller.pressure = 0
    # A side is told of no roll that names someone it cannot see.
    named = against.name if against and not fight.recall(_is_unseen, against, roller.side) else None
    terms = roller.name, named, label, fight.rule(rule), fight.itemised(modifiers), stakes
    roll = Treatment(*terms, patient) if (patient := stakes.patient_of()) else Attempt(*terms)
    if outcome is not None:
        fight.then(TableRolled(roll, outcome))
    elif fight.options.dice == "own" and not fight.scene.alone:
        prompt = f"{roller.name} rolls {label} at {signed(total(modifiers))}. What is the outcome?"
        options = tuple((word, TableRolled(roll, word)) for word in _MIDDLE_FIRST)
        fight.then(Ruling(roller.name, "bands.roll", prompt, options))
    else:
        fight.then(roll)


def _is_unseen(fight: Fight, fighter: Fighter, side: str) -> bool:
    return fighter.trace_for(side) is not None


def rule_on(
    fight: Fight, about: Fighter, rule: str, prompt: str, options: Mapping[str, DicelessStep]
) -> None:
    """Apply the first option, or let the GM choose where the encounter asks for that."""
    if fight.options.rulings == "ask" and len(options) > 1:
        fight.then(Ruling(about.name, fight.rule(rule), prompt, tuple(options.items())))
    else:
        next(iter(options.values())).apply(fight)
