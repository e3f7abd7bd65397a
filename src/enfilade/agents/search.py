"""Choosing by playing on from each of a few choices, with the default policy on every side."""

import math
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, stdev

from enfilade.agents.guessing import guess
from enfilade.agents.playouts import play_on
from enfilade.agents.policy import promising
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.leaving import departures
from enfilade.core.running import deadline
from enfilade.core.state import PENDING, ROUND, State
from enfilade.geometry import compiling
from enfilade.outcomes import kernel
from enfilade.outcomes.memory import remembering
from enfilade.play.players import own_seed
from enfilade.scenario.model import scenario_of

DECISIONS = 7200
"""With no budget given, there are as many playouts as take about this many decisions in all."""
LEAST_PLAYOUTS, MOST_PLAYOUTS = 8, 400
ROUNDS = 2
"""A playout ends this many rounds after the present one, and is judged by who is left."""
ROUNDS_FOR_OBJECTIVES = 12
"""No count of the wounded tells who will meet an objective, so then it goes on for longer."""
HEAD_START = 0.3
"""Added to the total of the default policy's own choice, so that luck alone seldom overrules it."""
_MOST_CHOICES = 8
_PLAYOUTS_FOR_A_CHOICE = 8
_WOUND_SHARE = 2 / 3
"""How much of a fighter's strength wounds can take before it goes down."""


@dataclass
class Tried:
    """A choice, and how each playout from it ended: from 0, lost, to 1, won."""

    action: Action
    scores: list[float] = field(default_factory=list)

    @property
    def value(self) -> float:
        return fmean(self.scores)

    def interval(self, errors: float) -> tuple[float, float]:
        """One win and one loss are added, or a few playouts that agree would claim certainty."""
        padded = [*self.scores, 0.0, 1.0]
        middle, half = fmean(padded), errors * stdev(padded) / math.sqrt(len(padded))
        return min(max(middle - half, 0), self.value), max(min(middle + half, 1), self.value)


class Search:
    """The playouts for the decision that is pending in a view."""

    def __init__(self, encounter: Encounter, view: State, seed: int) -> None:
        self._encounter, self._view, self._seed = encounter, view, seed
        fight: AnyFight = Fight(encounter, view)
        actor = fight[view[0][PENDING].who]
        self._side: str = actor.side
        objectives = list(scenario_of(encounter).objectives_for(self._side))
        self.last_round: int = view[0][ROUND] + (ROUNDS_FOR_OBJECTIVES if objectives else ROUNDS)
        self.is_blind = not (objectives or fight.enemies(actor))
        """Whether there is nothing known to play for."""
        self.tried = [Tried(action) for action in _candidates(encounter, view)]
        """The default policy's choice comes first."""

    def usual_budget(self) -> int:
        """Judged by the length of one playout, which is the same on any machine."""
        world = guess(self._encounter, self._view, Random(self._seed))
        _, decisions = self._play_on(world, self.tried[0].action, self._seed)
        return min(max(DECISIONS // decisions, LEAST_PLAYOUTS), MOST_PLAYOUTS)

    def best(self, playouts: int | None) -> Action:
        """By successive halving: the worse half of the choices is dropped after each batch."""
        usual = self.tried[0]
        if self.is_blind or len(self.tried) == 1 or playouts == 1:
            return usual.action
        playouts = playouts or self.usual_budget()
        left = self.tried[: max(playouts // _PLAYOUTS_FOR_A_CHOICE, 2)]
        batches = math.ceil(math.log2(len(left)))
        for _ in range(batches):
            self.play(left, playouts // batches)
            left.sort(key=lambda one: -sum(one.scores) - HEAD_START * (one is usual))
            del left[(len(left) + 1) // 2 :]
        return left[0].action

    def play(self, tried: list[Tried], playouts: int) -> None:
        """Share out playouts evenly. Each choice meets the same guesses and the same dice."""
        compiling.fetch(kernel.compile)
        played = len(tried[0].scores)
        for number in range(played, played + max(1, playouts // len(tried))):
            shared = own_seed(self._seed, number)
            world = guess(self._encounter, self._view, Random(shared))
            for one in tried:
                one.scores.append(self._play_on(world, one.action, shared)[0])

    def _play_on(self, world: State, action: Action, seed: int) -> tuple[float, int]:
        """The score at the end of a playout, and how many decisions that took."""
        deadline.check()
        with remembering(self._encounter, world) as memory:
            return play_on(
                memory, action, seed, self.last_round, lambda end: _score(end, self._side)
            )


def search_policy(
    encounter: Encounter, view: State, seed: int, playouts: int | None = None
) -> Action:
    return Search(encounter, view, seed).best(playouts)


def _candidates(encounter: Encounter, view: State) -> list[Action]:
    """The default's own, then the best of each role in turn, so that a short list is varied."""
    fight: AnyFight = Fight(encounter, view)
    usual, *others = promising(encounter, view)
    if fight.scene.pending.kind == "turn":
        actor = fight[fight.scene.pending.who]
        others += [*departures(fight, actor), encounter.ruleset.idle(fight, actor)]
    ahead, ranks = Counter([usual.role]), {}
    for action in others:
        if action != usual and action not in ranks and flow.allows(fight, action):
            ranks[action] = ahead[action.role]
            ahead[action.role] += 1
    return [usual, *sorted(ranks, key=ranks.__getitem__)][:_MOST_CHOICES]


def _score(fight: AnyFight, side: str) -> float:
    """A stand-in for the chance of winning: the outcome, or else the side's share of strength."""
    encounter, ending = fight.encounter, fight.scene.how_ended
    friends, foes = encounter.friends[side], encounter.foes[side]
    if ending is not None:
        winners = encounter.winners(ending.winner)
        return 1.0 if side in winners else 0.5 if foes.isdisjoint(winners) else 0.0

    def strength(sides: frozenset[str]) -> float:
        up = (one for one in fight.fighters if one.side in sides and not one.down)
        return sum(1 - encounter.ruleset.harm(fight, one) * _WOUND_SHARE for one in up)

    ours = strength(friends)
    theirs = strength(foes) or ours  # An enemy who has not been found is taken to be an equal.
    return ours / (ours + theirs) if ours else 0.0
