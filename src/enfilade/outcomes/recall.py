"""Questions about a fight, each answered once for all the states that agree on what it read.

A question may ask smaller ones, and then depends on their answers and not on what they read. So a
choice that only needs to know "is this shot legal?" is not made afresh for every count of rounds.
"""

from collections.abc import Callable, Hashable, Mapping
from itertools import compress, count
from operator import itemgetter, ne
from threading import RLock
from typing import Any, TypeVar, TypeVarTuple

from enfilade.core.encounter import Encounter
from enfilade.core.state import Row, State
from enfilade.outcomes.tracking import ReadMemo, Reads, Slot, TrackedFight, slots_of, with_values

Reply = TypeVar("Reply", bound=Hashable)
Arguments = TypeVarTuple("Arguments")
Trail = dict[Any, Any]
"""What a piece of work depended on, in order: slots, and questions with their answers.

A question is a function and a tuple of its arguments.
"""

MOST_NODES = 250_000
_ANSWER, _ASK = -1, -2
_Node = tuple[Any, int, Any]
"""(row, field, branches), (question, _ASK, branches) or (answer, _ANSWER, None)."""


class _Question:
    """A function of a fight with its arguments, and a tree of what it has answered so far."""

    __slots__ = ("arguments", "assumed", "tree", "work")

    def __init__(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.work = work
        self.arguments = arguments
        self.tree: dict[Any, _Node] = {}
        self.assumed = 0
        """A bit for each slot that the tree does not test because it has never changed."""


class Inquiry(TrackedFight):
    """A tracked fight of which questions can be asked. They are about the state as it was given."""

    __slots__ = ("_memory", "trail")

    def __init__(self, encounter: Encounter, state: State) -> None:
        self.trail: Trail = {}
        super().__init__(encounter, state, self.trail)
        self._memory = memory_of(encounter)

    def recall(
        self, work: "Callable[[Inquiry, *Arguments], Reply]", *arguments: *Arguments
    ) -> Reply:
        """`work(fight, *arguments)`, which must depend on the fight and its arguments alone."""
        question = (work, arguments)
        if question not in self.trail:
            self.trail[question] = self._memory.answer(self._state, work, *arguments)
        reply: Reply = self.trail[question]
        return reply

    def suppose(
        self,
        changes: Mapping[Slot, Any],
        work: Callable[[Encounter, State, Reads, *Arguments], Reply],
        *arguments: *Arguments,
    ) -> Reply:
        """The result of tracked work on a changed state. It cannot depend on what was replaced."""
        encounter, state = self.encounter, with_values(self._state, changes)
        reads: Reads = {}
        reply: Reply = self._memory.supposed.get(
            (work, arguments), state, lambda own: work(encounter, state, own, *arguments), reads
        )
        self.trail.update({slot: None for slot in reads if slot not in changes})
        return reply

    def freeze(self) -> State:
        """The state. There is no telling what is read from it, so all of it counts as read."""
        for row, values in enumerate(self._state):
            self.trail.update(dict.fromkeys(slots_of(row, len(values))))
        return super().freeze()


class Memory:
    """The answers for one encounter. Most slots never change, and no time is spent on those."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.supposed = ReadMemo[Any]()
        self._questions: dict[tuple[Any, ...], _Question] = {}
        self._room = MOST_NODES
        self._lock = RLock()
        self._latest = encounter.start
        self._steady = steady_bits(encounter.start)
        self._guards = [self._guard(row) for row in range(len(encounter.start))]

    def answer(self, state: State, work: Callable[..., Any], *arguments: Any) -> Any:
        with self._lock:
            if state is not self._latest:
                self._admit(state)
            question = self._questions.get((work, arguments)) or self._new_question(work, arguments)
            return self._look_up(question, state)

    def _new_question(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> _Question:
        self._room -= 1
        return self._questions.setdefault((work, arguments), _Question(work, arguments))

    def _look_up(self, question: _Question, state: State) -> Any:
        node = question.tree.get(None)
        while node is not None:
            source, field, branches = node
            if field >= 0:
                node = branches.get(state[source][field])
            elif field == _ASK:
                node = branches.get(self._look_up(source, state))
            else:
                return source
        return self._learn(question, state)

    def _learn(self, question: _Question, state: State) -> Any:
        fight = Inquiry(self.encounter, state)
        answer = question.work(fight, *question.arguments)
        untested = fight.trail
        branches, key = question.tree, None
        while (node := branches.get(key)) is not None:
            source, field, branches = node
            key = state[source][field] if field >= 0 else self._look_up(source, state)
            untested.pop((source, field) if field >= 0 else (source.work, source.arguments), None)
        steady = self._steady
        for read, reply in untested.items():
            if read in steady:
                question.assumed |= steady[read]
                continue
            self._room -= 1
            below: dict[Any, _Node] = {}
            if callable(read[0]):
                asked = self._questions.get(read) or self._new_question(*read)
                branches[key], key = (asked, _ASK, below), reply
            else:
                branches[key], key = (read[0], read[1], below), state[read[0]][read[1]]
            branches = below
        branches[key] = (answer, _ANSWER, None)
        self._room -= 1
        return answer

    def _admit(self, state: State) -> None:
        """Forget the answers that took for granted a slot that has changed in this state."""
        if self._room < 0:
            for question in self._questions.values():
                question.tree = {}
            self._questions, self._room = {}, MOST_NODES
        for row in compress(count(), map(ne, state, self._latest)):
            pick, expected = self._guards[row]
            if pick(state[row]) != expected:
                self._unsteady(row, state[row])
        self._latest = state

    def _unsteady(self, row: int, values: Row) -> None:
        changed = 0
        for field, first in enumerate(self.encounter.start[row]):
            if values[field] != first:
                changed |= self._steady.pop((row, field), 0)
        self._guards[row] = self._guard(row)
        for question in self._questions.values():
            if question.assumed & changed:
                question.tree, question.assumed = {}, 0

    def _guard(self, row: int) -> tuple[Callable[[Row], Any], Any]:
        first = self.encounter.start[row]
        fields = [field for field in range(len(first)) if (row, field) in self._steady]
        pick: Callable[[Row], Any] = itemgetter(*fields) if fields else len
        return pick, pick(first)


def steady_bits(state: State) -> dict[Slot, int]:
    """A bit for each slot. In a large fight some share one, and a little too much is forgotten."""
    slots = [slot for row, values in enumerate(state) for slot in slots_of(row, len(values))]
    return {slot: 1 << (index % 2039) for index, slot in enumerate(slots)}


def memory_of(encounter: Encounter) -> Memory:
    memory: Memory | None = encounter.memos.get(Memory)
    return memory or encounter.memos.setdefault(Memory, Memory(encounter))
