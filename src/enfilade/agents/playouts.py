"""Whole fights under the default policy, played by the kernel over an encounter's memory."""

from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from enfilade.agents.policy import decide
from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import TooLarge
from enfilade.core.state import Decision, State, Step
from enfilade.outcomes import kernel
from enfilade.outcomes.draws import GAMMA, WORD, run_key, stream_of
from enfilade.outcomes.memory import Memory, remembering
from enfilade.play.deciding import as_things_are, default_answer

Verdict = TypeVar("Verdict")
Slot = tuple[int, int]
"""A row of the state and a field of that row."""

_STEPS_IN_A_ROUND = 2000
"""For each fighter. Only a ruleset whose rounds never end comes near it."""
_LONG_AGENDA = 2
"""With more steps than this, the first is learnt by itself, whatever may follow it."""
_SETTLED, _LESSONS_A_FIGHT = 10_000, 20
"""After so many lessons, or for as long a job, most fields that will ever change have done so."""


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
        _settle(memory, len(fights))
        rows = (memory.scene, *memory.everyone)
        fields = [memory.field(rows[row], rows[row].__struct_fields__[at]) for row, at in slots]
        columns = array("I", [*range(memory.counters), *(field.cell for field in fields)])
        lines = array("I", bytes(4 * len(columns) * len(fights)))
        cells, stack, streams = memory.cells, memory.stack, memory.streams
        first, limit = cells[:], most_steps(encounter, last_round - memory.scene.round)
        stack[kernel.FIGHT], stack[kernel.STEPS], stack[kernel.MOST_STEPS] = 0, -1, limit
        streams[kernel.KEY] = run_key(seed) + fights[0] * GAMMA & WORD
        root, _ = memory.root_of(_advancing(memory, last_round))
        arguments = (memory.code, cells, stack, streams, root, first, columns, lines)
        reply = kernel.BEGIN
        while stopped := kernel.fastest.play(*arguments, reply):
            if stopped == -kernel.ENDLESS:
                raise endless(limit)
            reply = memory.learn(-stopped)
        cells[:] = first
        return Lines(lines, [field.by_number for field in fields])


def play_on(
    memory: Memory, action: Action, seed: int, last_round: int, judge: Callable[[Memory], Verdict]
) -> tuple[Verdict, int]:
    """A verdict on one fight that begins with this answer, and how many decisions it took.

    Each fighter's turn has dice of its own, so fights of one seed that part still share their luck.
    """
    _settle(memory, 1)
    scene, rows, first = memory.scene, memory.encounter.rows, memory.cells[:]
    advance, taken = _advancing(memory, last_round), Counter[int]()
    limit = most_steps(memory.encounter, last_round - scene.round)
    memory.streams[kernel.STREAM] = seed & WORD
    flow.begin(memory, as_things_are(memory, action))
    for _ in range(limit):
        if pending := scene.pending:
            turn = scene.round << 32 | rows[pending.who] << 16
            memory.streams[kernel.STREAM] = stream_of(seed, turn + taken[turn])
            taken[turn] += 1
        if memory.perform(*advance):
            verdict = judge(memory)
            memory.cells[:] = first
            return verdict, 1 + taken.total()
    raise endless(limit)


def _settle(memory: Memory, fights: int) -> None:
    if memory.lessons + _LESSONS_A_FIGHT * fights > _SETTLED:
        memory.assume()


def _advancing(memory: Memory, last_round: int) -> Any:
    clock = (memory.field(memory.scene, name).cell for name in ("over", "round"))
    return _advance, last_round, *clock


def _advance(fight: Memory, last_round: int, over_cell: int, round_cell: int) -> bool | None:
    """One step of the turn loop, after any decision that is due. None until the fight ends."""
    scene, cells = fight.scene, fight.cells
    before = cells[over_cell], cells[round_cell]  # Unnoted: only to see if this step changes them.
    if scene.pending:
        _decide(fight, scene.pending)
    if len(agenda := scene.agenda) > _LONG_AGENDA:
        scene.agenda = agenda[1:]
        fight.perform(_run_step, agenda[0])
    else:
        flow.step(fight, fight.dice)
        if agenda and (cells[over_cell], cells[round_cell]) == before:
            return None
    return fight.recall(_has_ended, last_round) or None


def _run_step(fight: Memory, step: Step) -> None:
    flow.run(step.run, fight, fight.dice)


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
