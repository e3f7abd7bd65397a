"""What the default policy expects a row of actions to achieve.

The odds are exact, but they are those of a simpler fight: the actor has rounds enough, and the
others have only the wounds that they began with. A few such sums then serve a whole simulation.
"""

from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.fight import AnyFight
from enfilade.core.records import mentions
from enfilade.core.state import Fighter, State
from enfilade.outcomes.foresight import foresee
from enfilade.outcomes.recall import Inquiry
from enfilade.outcomes.tracking import Reads, Slot, TrackedFight

FRIEND_WEIGHT = 2.0
"""Harm to a friend counts this many times harm to an enemy."""
DOWN_BONUS = 0.5
"""What putting someone down is worth beyond the harm."""
URGENCY_STEPS = 4
"""Each whole quarter of the way that a target is to going down adds a quarter to harming it."""

_LOADED, _SPARE = map(Fighter.__struct_fields__.index, ("loaded", "spare"))


class _Prospect(NamedTuple):
    gains: tuple[tuple[str, float], ...]
    """The expected gain on each fighter who may be struck."""
    rounds: int
    """The most rounds that the actor may use."""


def worth(fight: Inquiry, actions: tuple[Action, ...]) -> float:
    """The expected harm that these actions do to enemies, less that to the actor's side."""
    prospect = _prospect(fight, actions)
    if prospect is None:
        return 0.0
    named = {name for action in actions for name in mentions(action)[1:]}
    urgent = named if fight.encounter.ruleset.wound_fields else ()
    gains = (
        gain * (fight.recall(_urgency, name) if name in urgent else 1)
        for name, gain in prospect.gains
    )
    return round(sum(gains), 10)  # Rounded, so that equal chances tie.


def _prospect(fight: Inquiry, actions: tuple[Action, ...]) -> _Prospect | None:
    name = actions[0].actor
    healed = _healed(fight.encounter, name)
    if weapon := fight[name].weapon:
        row, capacity = fight.encounter.rows[name], weapon.capacity
        full = healed | {(row, _LOADED): capacity, (row, _SPARE): capacity}
        if prospect := fight.suppose(full, _weigh, actions):
            if fight.recall(_has_loaded, name, prospect.rounds):
                return prospect
        elif fight.recall(_can_load, name):
            prospect = fight.suppose(full | {(row, _LOADED): 0}, _weigh, actions)
            if prospect and fight.recall(_has_spare, name, prospect.rounds):
                return prospect
    return fight.suppose(healed, _weigh, actions)


def _healed(encounter: Encounter, actor: str) -> dict[Slot, Any]:
    ruleset = encounter.ruleset
    fields = _positions(ruleset.fighter, ruleset.wound_fields)
    rows = (row for name, row in encounter.rows.items() if name != actor)
    return {(row, field): encounter.start[row][field] for row in rows for field in fields}


@cache
def _positions(draft: type[Fighter], fields: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(map(draft.__struct_fields__.index, fields))


def _has_loaded(fight: Inquiry, name: str, rounds: int) -> bool:
    return bool(fight[name].loaded >= rounds)


def _has_spare(fight: Inquiry, name: str, rounds: int) -> bool:
    return bool(fight[name].spare >= rounds)


def _can_load(fight: Inquiry, name: str) -> bool:
    return bool(fight[name].loaded < fight[name].weapon.capacity)


def _urgency(fight: Inquiry, name: str) -> float:
    harm = fight.encounter.ruleset.harm(fight, fight[name])
    return 1 + int(harm * URGENCY_STEPS) / URGENCY_STEPS


def _weigh(
    encounter: Encounter, state: State, reads: Reads, actions: tuple[Action, ...]
) -> _Prospect | None:
    try:
        foresight = foresee(encounter, state, actions, reads, reuse=True)
    except (Refused, TooLarge):
        return None
    before = TrackedFight(encounter, state, reads)
    actor = before[actions[0].actor]

    def loss(fight: AnyFight, name: str) -> float:
        fighter = fight[name]
        return float(encounter.ruleset.harm(fight, fighter) + DOWN_BONUS * fighter.down)

    def gain(name: str) -> float:
        # Weights are summed as integers, so that the result does not hang on which states merged.
        weights: dict[float, int] = defaultdict(int)
        for end, struck, weight in foresight.outcomes(about=name):
            if struck:
                weights[loss(TrackedFight(encounter, end, reads), name)] += weight
        was, total = loss(before, name), foresight.total
        lost = sum((now - was) * (weight / total) for now, weight in sorted(weights.items()))
        return -FRIEND_WEIGHT * lost if before[name].side == actor.side else lost

    row = encounter.rows[actor.name]
    ends = (end[row] for end, _, _ in foresight.outcomes(about=actor.name))
    rounds = actor.loaded + actor.spare - min(end[_LOADED] + end[_SPARE] for end in ends)
    return _Prospect(tuple((name, gain(name)) for name in foresight.at_risk()), rounds)
