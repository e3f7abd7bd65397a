"""Every way that a row of actions can turn out, with no one else acting."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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

_BUDGET = 20_000_000
"""Rows of state held at once, which comes to a few hundred megabytes."""
_ROWS_OF_OVERHEAD = 80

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
        done: list[_Branch] = []
        going = self._sort(self._begun(action, first), done, self.total)
        while going:
            weights, total = _merged(going)
            going = self._sort(self._stepped(weights), done, total)
        self.weights, self.total = _merged(done)

    def _sort(self, branches: Iterable[_Branch], done: list[_Branch], total: int) -> list[_Branch]:
        """Add the branches that have come to rest to `done`, and return the others."""
        going: list[_Branch] = []
        for outcome, weight, share in branches:
            scene = outcome[0][0]
            (going if scene[AGENDA] or scene[PENDING] else done).append(
                (outcome, weight, share * total)
            )
            if (len(going) + len(done)) * (_ROWS_OF_OVERHEAD + len(outcome[0])) > _BUDGET:
                raise TooLarge(
                    f"these odds need more than {len(going) + len(done):,} states at once; "
                    "ask about fewer actions, targets or bystanders"
                )
        return going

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

    def _stepped(self, weights: dict[Outcome, int]) -> Iterator[_Branch]:
        for outcome, weight in weights.items():
            decision = outcome[0][0][PENDING]
            if decision:
                self.defaults[decision] = None
            yield from self._branches(outcome, weight, answer_by_default if decision else flow.step)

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
            hits = struck
            for event in fight.tally:
                if type(event) is Hit and event.target not in hits:
                    hits |= {event.target}
            branches.append(((fight.freeze(), hits), weight * dice.weight, dice.total))
            if not dice.advance():
                return branches


def _merged(branches: list[_Branch]) -> tuple[dict[Outcome, int], int]:
    """Equal outcomes summed, over one denominator."""
    common = lcm(*{total for _, _, total in branches})
    # A state is slow to hash, so each is looked up once.
    sums: dict[Outcome, list[int]] = {}
    for outcome, weight, total in branches:
        sums.setdefault(outcome, []).append(weight * (common // total))
    return {outcome: sum(parts) for outcome, parts in sums.items()}, common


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
