"""The actions that a player can pick from a list, and the player that picks any."""

from random import Random

from enfilade.agents.useful_places import useful_places
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import State


def choices(encounter: Encounter, view: State) -> list[Action]:
    """The legal answers to the pending decision. Of all the moves, only a few useful ones."""
    fight: AnyFight = Fight(encounter, view)
    actions, decision = flow.legal_actions(fight), fight.scene.pending
    if decision is not None and decision.kind == "turn":
        actor, ruleset = fight[decision.who], encounter.ruleset
        moves = (ruleset.move(fight, actor, place) for place in useful_places(fight, actor))
        actions += [move for move in moves if move and flow.allows(fight, move)]
        actions.append(ruleset.idle(fight, actor))
    return list(dict.fromkeys(actions))


def pick_any(encounter: Encounter, view: State, seed: int) -> Action:
    actions = choices(encounter, view)
    return actions[int(Random(seed).random() * len(actions))]
