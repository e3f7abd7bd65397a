"""Choosing by playing on from each of a few choices, with the default policy on every side."""

import math
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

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

PLAYOUTS = 48
ROUNDS = 2
_MOST_CHOICES = 8


@dataclass
class Tried:
    """A choice, and how each playout from it ended: from 0, lost, to 1, won."""

    action: Action
    scores: list[float] = field(default_factory=list)


def search_policy(encounter: Encounter, view: State, seed: int, playouts: int = PLAYOUTS) -> Action:
    return search(encounter, view, seed, playouts)[0].action


def search(encounter: Encounter, view: State, seed: int, playouts: int = PLAYOUTS) -> list[Tried]:
    """The choices that were tried, best first. The worse half is dropped after each batch."""
    usual = default_policy(encounter, view)
    actions = list(dict.fromkeys([usual, *reversed(choices(encounter, view))]))[:_MOST_CHOICES]
    left, dropped = [Tried(action) for action in actions], list[Tried]()
    batches = math.ceil(math.log2(len(left)))
    for _ in range(batches):
        played = len(left[0].scores)
        for number in range(played, played + max(1, playouts // batches // len(left))):
            # Every choice meets the same guess and the same dice, so that less is left to luck.
            shared = own_seed(seed, number)
            world = guess(encounter, view, Random(shared))
            for one in left:
                one.scores.append(_play_on(encounter, world, one.action, shared))
        left.sort(key=lambda one: -fmean(one.scores))
        kept = (len(left) + 1) // 2
        left, dropped = left[:kept], left[kept:] + dropped
    return left + dropped


def _play_on(encounter: Encounter, world: State, action: Action, seed: int) -> float:
    fight: AnyFight = Fight(encounter, world)
    scene, dice = fight.scene, SeededDice(seed, {})
    side, last_round = fight[world[0][PENDING].who].side, world[0][ROUND] + ROUNDS
    flow.begin(fight, as_things_are(fight, action))
    while not scene.over and scene.round <= last_round:
        if scene.pending:
            deadline.check()
            flow.begin(fight, choose(encounter, fight.freeze(), default_policy))
        else:
            flow.step(fight, dice)
    strength = [0.0, 0.0]
    for one in fight.fighters:
        if not one.down:
            strength[one.side == side] += 1 - encounter.ruleset.harm(fight, one) / 2
    return strength[True] / sum(strength) if any(strength) else 0.5
