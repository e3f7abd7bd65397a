"""Whole fights under the default policy, played by the kernel over an encounter's memory."""

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from enfilade.agents.policy import decide
from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import TooLarge
from enfilade.core.state import Decision, State
from enfilade.outcomes import kernel
from enfilade.outcomes.draws import GAMMA, WORD, run_key
from enfilade.outcomes.memory import Memory, remembering
from enfilade.outcomes.tracking import Field
from enfilade.play.deciding import as_things_are, default_answer

Slot = tuple[int, int]
"""A row of the state and a field of that row."""

_STEPS_IN_A_ROUND = 2000
"""For each fighter. Only a ruleset whose rounds never end comes near it."""


class Lines(NamedTuple):
    """A line of `numbers` for each fight: its counters, and then each slot's numbered value."""

    numbers: "array[int]"
    values: list[list[Any]]
    """For each slot, by their numbers."""


def most_steps(encounter: Encounter, rounds: int) -> int:
    return _STEPS_IN_A_ROUND * len(encounter.names) * (rounds + 1)


def endless(steps: int) -> TooLarge:
    return TooLarge(f"a round of a fight has not ended in {steps:,} steps")


def play(
    encounter: Encounter,
    start: State,
    seed: int,
    fights: range,
    last_round: int,
    slots: Sequence[Slot],
) -> Lines:
    """These fights of a seed, each to its end or to that of `last_round`."""
    with remembering(encounter, start) as memory:
        rows = (memory.scene, *memory.everyone)
        fields = [memory.field(rows[row], rows[row].__struct_fields__[at]) for row, at in slots]
        columns = array("I", [*range(memory.counters), *(field.place for field in fields)])
        lines = array("I", bytes(4 * len(columns) * len(fights)))
        cells, stack, streams = memory.cells, memory.stack, memory.streams
        first, limit = cells[:], most_steps(encounter, last_round - memory.scene.round)
        stack[kernel.FIGHT], stack[kernel.STEPS], stack[kernel.MOST_STEPS] = 0, -1, limit
        streams[kernel.KEY] = run_key(seed) + fights[0] * GAMMA & WORD
        memory.drop_drafts()
        clock = memory.field(memory.scene, "over"), memory.field(memory.scene, "round")
        root, _ = memory.root_of((_advance, last_round, clock))
        arguments = (memory.code, cells, stack, streams, root, first, columns, lines)
        reply = kernel.BEGIN
        while stopped := kernel.fastest.play(*arguments, reply):
            if stopped == -kernel.ENDLESS:
                raise endless(limit)
            reply = memory.learn(-stopped)
        cells[:] = first
        return Lines(lines, [field.values for field in fields])


def _advance(fight: Memory, last_round: int, clock: tuple[Field, Field]) -> bool | None:
    """One step of the turn loop, after any decision that is due. None until the fight ends."""
    scene, before = fight.scene, fight.peek(*clock)
    if scene.pending:
        _decide(fight, scene.pending)
    in_mid_action = bool(scene.agenda)
    flow.step(fight, fight.dice)
    if in_mid_action and fight.peek(*clock) == before:
        return None
    return fight.recall(_has_ended, last_round) or None


def _has_ended(fight: Memory, last_round: int) -> bool:
    return bool(fight.scene.over or fight.scene.round > last_round)


def _decide(fight: Memory, decision: Decision) -> None:
    if decision.kind == "ruling":
        flow.begin(fight, default_answer(fight))
    else:
        action, veiled = fight.recall(_decide_in_view, fight[decision.who].side)
        flow.begin(fight, as_things_are(fight, action) if veiled else action)


def _decide_in_view(fight: Memory, side: str) -> tuple[Action, bool]:
    veiled = fight.perform(knowledge.veil, side)
    return fight.recall(decide), veiled
