"""A side's view as a vector of numbers, and its actions as indices."""

from math import tanh
from typing import Any

from enfilade.agents.choices import choices
from enfilade.core.actions import Action, Answer
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.leaving import verbs_of
from enfilade.core.records import mentions
from enfilade.core.state import State

SCENE_FEATURES, FIGHTER_FEATURES = 3, 14
VARIANTS = 4
WAIT = 0
"""The one index that is open to a side with nothing to decide."""
_METRES = 50
"""Lengths are squashed to −1 to 1 on this scale."""


class ActionIndex:
    """An index for each verb, each fighter or no one as its target, and each of a few variants.

    The variants are a verb's legal arguments in the order listed: bursts, places, answers.
    """

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        verbs = dict.fromkeys([Answer.verb, *(verb.verb for verb in verbs_of(encounter.ruleset))])
        self._verbs = {verb: number for number, verb in enumerate(verbs)}
        self.size = 1 + len(verbs) * (len(encounter.names) + 1) * VARIANTS

    def legal(self, view: State) -> dict[int, Action]:
        """An action with more variants than there is room for takes the next free index."""
        found: dict[int, Action] = {}
        for action in choices(self._encounter, view)[: self.size - 1]:
            index = self._first_for(action)
            while index in found:
                index = index % (self.size - 1) + 1
            found[index] = action
        return found

    def _first_for(self, action: Action) -> int:
        rows = self._encounter.rows
        target = next((rows[name] for name in mentions(action)[1:]), 0)
        return 1 + (self._verbs.get(action.verb, 0) * (len(rows) + 1) + target) * VARIANTS


def observation(encounter: Encounter, view: State, side: str, rounds: int) -> list[float]:
    """The scene's features, then each fighter's in file order. All lie between −1 and 1."""
    fight: AnyFight = Fight(encounter, view)
    decision = fight.scene.pending
    own = decision is not None and fight[decision.who].side == side
    actor = fight[decision.who] if own else None
    numbers = [min(fight.scene.round / rounds, 1), own, own and decision.kind == "reaction"]
    for name in encounter.names:
        numbers += _fighter(fight, fight[name], side, actor)
    return numbers


def _fighter(fight: AnyFight, one: Any, side: str, actor: Any) -> list[float]:
    if one.presence == "unknown" or one.name in fight.scene.off_map:
        return [0.0] * FIGHTER_FEATURES
    encounter = fight.encounter
    x, y = encounter.terrain.layout.place_to_metres(one.at)
    facing = actor is not None and actor is not one and encounter.placed and not one.down
    return [
        1 if one.presence == "here" else -1,
        (one.side in encounter.friends[side]) - (one.side in encounter.foes[side]),
        one is actor,
        not one.down,
        min(max(encounter.ruleset.harm(fight, one), 0), 1),
        min(one.loaded / one.weapon.capacity, 1) if one.weapon and one.weapon.capacity else 0,
        one.spare > 0,
        one.posture == "kneeling",
        one.posture == "prone",
        tanh(x / _METRES),
        tanh(y / _METRES),
        tanh(fight.distance(actor, one).metres / _METRES) if facing else 0,
        float(fight.sight(actor, one).exposed) if facing else 0,
        float(fight.sight(one, actor).exposed) if facing else 0,
    ]
