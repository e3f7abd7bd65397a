"""Reading one fight of a run: the same draws, with faces found to fit each of them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from random import Random
from typing import Any

from msgspec.structs import replace

from enfilade.analysis.simulation.plain import play_out
from enfilade.analysis.simulation.trial import Trial
from enfilade.core.events import Event, RoundBegan
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.modifiers import Modifiers
from enfilade.core.rolls.dice import Arguments, Dice, EnteredDice, Grade, Pool, Roll, Sum
from enfilade.core.rolls.enumeration import EnumeratingDice, roll_chances
from enfilade.core.state import State
from enfilade.outcomes.draws import DrawnDice, stream_of

Frame = tuple[State, list[Event]]
"""A state, and the events since the one before."""


def replay_fight(trial: Trial, number: int) -> tuple[list[Frame], list[int]]:
    """A fight's frame at each decision and at its end, and its line of the ledger."""
    log: list[Event] = []
    frames: list[Frame] = []
    too_late = RoundBegan(trial.last_round + 1)

    def note(state: State) -> None:
        frames.append((state, list(takewhile(lambda event: event != too_late, log))))
        log.clear()

    stream = stream_of(trial.seed, number)
    fight: AnyFight = Fight(trial.encounter, trial.start, log)
    line = play_out(fight, _Shown(DrawnDice(stream), Random(stream), log), trial, number, note)
    note(fight.freeze())
    return frames, line


class _Shown(Dice):
    """Takes each outcome from other dice, and logs one way that it could have come about.

    That way is picked by its chance, so the faces are as fair as if they had been rolled first.
    """

    def __init__(self, source: Dice, random: Random, log: list[Event]) -> None:
        self._source, self._random, self._log = source, random, log

    def roll(
        self,
        roll: Roll[Grade],
        rule: str,
        by: str | None,
        label: str,
        modifiers: Modifiers = (),
        against: str | None = None,
    ) -> Grade:
        grade, pool = self._source.roll(roll, rule, by, label), roll.pool()
        totals = {total: ways for total, ways in _ways(pool).items() if roll.read(total) == grade}
        faces = self._faces(pool, self._pick(totals))
        return EnteredDice([faces], self._log).roll(roll, rule, by, label, modifiers, against)

    def part(self, rule: Callable[[Dice, *Arguments], Grade], *arguments: *Arguments) -> Grade:
        result = self._source.part(rule, *arguments)
        paths, dice = {}, EnumeratingDice()
        while True:
            if rule(dice, *arguments) == result:
                paths[tuple(dice.path)] = dice.weight / dice.total
            if not dice.advance():
                break
        return rule(_Shown(_Given(self._pick(paths)), self._random, self._log), *arguments)

    def tell(self, event: Event) -> None:
        self._log.append(event)

    def _faces(self, pool: Pool, total: int) -> Sequence[int]:
        faces = []
        for left in reversed(range(pool.count)):
            rest = _ways(replace(pool, count=left))
            pairs = zip(pool.faces, pool.scores, strict=True)
            face, score = self._pick({pair: rest.get(total - pair[1], 0) for pair in pairs})
            faces.append(face)
            total -= score
        return faces

    def _pick(self, weights: dict[Any, Any]) -> Any:
        return self._random.choices(list(weights), list(weights.values()))[0]


def _ways(pool: Pool) -> dict[int, int]:
    totals, weights, _ = roll_chances(Sum(pool))
    return dict(zip(totals, weights, strict=True))


class _Given(Dice):
    """Gives these outcomes in turn, to rolls and parts alike."""

    def __init__(self, outcomes: Iterable[Any]) -> None:
        self._outcomes = iter(outcomes)

    def roll(self, *asked: Any, **named: Any) -> Any:
        return next(self._outcomes)

    def part(self, rule: Callable[[Dice, *Arguments], Grade], *arguments: *Arguments) -> Grade:
        result: Grade = next(self._outcomes)
        return result
