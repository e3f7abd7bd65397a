"""Turning a side's view into a whole fight that agrees with it, to play on from."""

from random import Random
from typing import Any

from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import PENDING, State, Trace
from enfilade.geometry.layout import Point
from enfilade.geometry.walking import TooFar

_STAYED = 0.5
"""The chance that someone who was lost from sight is where they were last seen."""
_PLACES_TRIED = 12


def guess(encounter: Encounter, view: State, random: Random) -> State:
    """The deciding side's view, with each enemy that it remembers put somewhere out of its sight.

    An enemy of whom it knows nothing stays out of the fight: any guess at one would draw on the
    encounter's secrets.
    """
    fight: AnyFight = Fight(encounter, view)
    lost = [one for one in fight.fighters if one.presence == "remembered"]
    actor = fight[view[0][PENDING].who]
    take_as_true(fight, actor.side)
    for one in lost:
        if not one.down and random.random() > _STAYED:
            one.at = _hiding_place(fight, one, [actor, *fight.allies(actor)], random)
    return fight.freeze()


def take_as_true(fight: AnyFight, side: str) -> None:
    """Make a view fit to play on: those whom `side` remembers are where it saw them last."""
    foes, scene = fight.encounter.foes[side], fight.scene
    for one in fight.fighters:
        # The view has none of the wounds of the fallen, so they stay a memory.
        if one.presence == "remembered" and not one.down:
            one.presence = "here"
            one.traces = (Trace(side, one.at, since=scene.round),)
    # The fight is not over, so there is an enemy somewhere.
    scene.enemy_unfound = not any(one.side in foes and not one.down for one in fight.fighters)


def _hiding_place(fight: AnyFight, lost: Any, watchers: list[Any], random: Random) -> Point:
    encounter, terrain = fight.encounter, fight.terrain
    stride = encounter.ruleset.stride(fight, lost) if encounter.placed else 0
    try:
        places = list(terrain.places(lost.body(), stride)) if stride else []
    except TooFar:
        places = []
    taken = {one.at for one in fight.fighters if one.presence != "unknown"}
    for _ in range(_PLACES_TRIED if places else 0):
        place = places[int(random.random() * len(places))]
        seen = (terrain.line(watcher.body(), lost.body(place)) for watcher in watchers)
        if place not in taken and not any(seen):
            return place
    here: Point = lost.at
    return here
