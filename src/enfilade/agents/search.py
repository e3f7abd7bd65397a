"""Choosing by playing on from each of a few choices, with the default policy on every side."""

import math
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, stdev

from enfilade.agents.choices import choices
from enfilade.agents.guessing import guess
from enfilade.agents.policy import default_policy
from enfilade.core import deadline, flow
from enfilade.core.actions import Action
from enfilade.core.dice import SeededDice
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import PENDING, ROUND, State
from enfilade.play.deciding import as_things_are, choose
from enfilade.play.players import own_seed
from enfilade.scenario.model import scenario_of

PLAYOUTS = 48
ROUNDS = 2
"""A playout ends this many rounds after the present one, and is judged by who is left."""
ROUNDS_FOR_OBJECTIVES = 20
"""No count of the wounded tells who will meet an objective, so then it goes on for longer."""
_MOST_CHOICES = 8


@dataclass
class Tried:
    """A choice, and how each playout from it ended: from 0, lost, to 1, won."""

    action: Action
    scores: list[float] = field(default_factory=list)

    @property
    def value(self) -> float:
        return fmean(self.scores)

    @property
    def error(self) -> float:
        """The standard error of `value`."""
        return stdev(self.scores) / math.sqrt(len(self.scores)) if self.scores[1:] else 0.5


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
        usual = default_policy(encounter, view)
        actions = dict.fromkeys([usual, *reversed(choices(encounter, view))])
        self.tried = [Tried(action) for action in list(actions)[:_MOST_CHOICES]]
        """The default policy's choice comes first."""

    def best(self, playouts: int) -> Action:
        """By successive halving: the worse half of the choices is dropped after each batch."""
        left = self.tried[: 1 if self.is_blind else max(playouts // 3, min(playouts, 2))]
        batches = math.ceil(math.log2(len(left)))
        for _ in range(batches):
            self.play(left, playouts // batches)
            left = sorted(left, key=lambda one: -one.value)[: (len(left) + 1) // 2]
        return left[0].action

    def play(self, tried: list[Tried], playouts: int) -> None:
        """Share out playouts evenly. Each choice meets the same guesses and the same dice."""
        encounter, played = self._encounter, len(tried[0].scores)
        for number in range(played, played + max(1, playouts // len(tried))):
            shared = own_seed(self._seed, number)
            world = guess(encounter, self._view, Random(shared))
            for one in tried:
                fight: AnyFight = Fight(encounter, world)
                flow.begin(fight, as_things_are(fight, one.action))
                end = _play_on(encounter, fight.freeze(), shared, self.last_round)
                one.scores.append(_score(Fight(encounter, end), self._side))


def search_policy(encounter: Encounter, view: State, seed: int, playouts: int = PLAYOUTS) -> Action:
    return Search(encounter, view, seed).best(playouts)


def _play_on(encounter: Encounter, state: State, stream: int, last_round: int) -> State:
    fight: AnyFight = Fight(encounter, state)
    scene, dice = fight.scene, SeededDice(stream, {})
    while not scene.over and scene.round <= last_round:
        if scene.pending:
            deadline.check()
            flow.begin(fight, choose(encounter, fight.freeze(), default_policy))
        else:
            flow.step(fight, dice)
    return fight.freeze()


def _score(fight: AnyFight, side: str) -> float:
    """A stand-in for the chance of winning: the outcome, or else the side's share of strength."""
    encounter, ending = fight.encounter, fight.scene.how_ended
    friends, foes = encounter.friends[side], encounter.foes[side]
    if ending is not None:
        winners = encounter.winners(ending.winner)
        return 1.0 if side in winners else 0.5 if foes.isdisjoint(winners) else 0.0

    def strength(sides: frozenset[str]) -> float:
        up = (one for one in fight.fighters if one.side in sides and not one.down)
        return sum(1 - encounter.ruleset.harm(fight, one) / 2 for one in up)

    ours = strength(friends)
    theirs = strength(foes) or ours  # An enemy who has not been found is taken to be an equal.
    return ours / (ours + theirs) if ours else 0.0
