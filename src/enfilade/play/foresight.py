"""Every way that a row of actions can turn out, with no one else acting."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import lcm

from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.dice import Dice
from enfilade.core.encounter import Encounter
from enfilade.core.enumeration import EnumeratingDice
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.events import Hit
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import AGENDA, PENDING, Decision, State

STATE_BUDGET = 100_000

Outcome = tuple[State, frozenset[str]]
"""A state, and who has been struck on the way to it."""
_Branch = tuple[Outcome, int, int]
"""An outcome with the numerator and denominator of its weight."""
Opener = Callable[[Encounter, State], AnyFight]


@dataclass
class Foresight:
    """Outcomes with integer weights that sum to `total`. Equal states are merged at each step."""

    encounter: Encounter
    weights: dict[Outcome, int]
    open: Opener = Fight
    total: int = 1
    skipped: dict[tuple[Action, str], Refused] = field(default_factory=dict)
    """Later actions that were refused on some branch, by the rule that refused."""
    defaults: dict[Decision, None] = field(default_factory=dict)
    """The reactions and rulings that were given their default answers."""

    def play(self, action: Action, *, first: bool) -> None:
        """Take one more action on every branch."""
        self._merge(list(self._begun(action, first)))
        while any(state[0][AGENDA] or state[0][PENDING] for state, _ in self.weights):
            self._merge(list(self._stepped()))

    def _begun(self, action: Action, first: bool) -> Iterator[_Branch]:
        def begin(fight: AnyFight, dice: Dice) -> None:
            flow.act_alone(fight, action)

        for outcome, weight in self.weights.items():
            try:
                yield from self._branches(outcome, weight, begin)
            except Refused as refusal:
                if first:
                    raise
                self.skipped.setdefault((action, refusal.rule), refusal)
                yield outcome, weight, 1

    def _stepped(self) -> Iterator[_Branch]:
        branches = 0
        for outcome, weight in self.weights.items():
            scene = outcome[0][0]
            if scene[PENDING]:
                self.defaults[scene[PENDING]] = None
                found = self._branches(outcome, weight, answer_by_default)
            elif scene[AGENDA]:
                found = self._branches(outcome, weight, flow.step)
            else:
                found = [(outcome, weight, 1)]
            branches += len(found)
            if branches > STATE_BUDGET:
                raise TooLarge(
                    f"these odds need more than {STATE_BUDGET:,} states at once; "
                    "ask about fewer actions, targets or bystanders"
                )
            yield from found

    def _branches(
        self, outcome: Outcome, weight: int, work: Callable[[AnyFight, Dice], None]
    ) -> list[_Branch]:
        """Do `work` and then the steps that need no dice, for every way that the dice fall."""
        state, struck = outcome
        dice = EnumeratingDice()
        branches = []
        while True:
            fight = self.open(self.encounter, state)
            work(fight, dice)
            scene = fight.scene
            # After a roll, equal states are merged before any more work is done on them.
            while dice.total == 1 and scene.agenda and not (scene.pending or scene.agenda[0].rolls):
                flow.step(fight, dice)
            hits = [event.target for event in fight.tally if type(event) is Hit]
            after = (fight.freeze(), struck.union(hits) if hits else struck)
            branches.append((after, weight * dice.weight, dice.total))
            if not dice.advance():
                return branches

    def _merge(self, branches: list[_Branch]) -> None:
        common = lcm(*{total for _, _, total in branches})
        merged: dict[Outcome, int] = {}
        for outcome, weight, total in branches:
            merged[outcome] = merged.get(outcome, 0) + weight * (common // total)
        self.weights = merged
        self.total *= common


def answer_by_default(fight: AnyFight, dice: Dice) -> None:
    flow.begin(fight, fight.scene.pending.choices[0].action)


def foresee(
    encounter: Encounter, state: State, actions: Sequence[Action], opener: Opener = Fight
) -> Foresight:
    """Raises `Refused` for the first action; later ones are skipped where they are refused."""
    foresight = Foresight(encounter, {(state, frozenset()): 1}, opener)
    for index, action in enumerate(actions):
        foresight.play(action, first=index == 0)
    return foresight
