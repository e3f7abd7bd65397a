"""Work on a fight, done once for all the states that agree on what it read.

The first time, the rules run on a tracked fight, and what they read, ask, draw and write becomes a
branch of that work's tree. After that the kernel walks the branch. Work that calls other work
depends on its reply and not on what it read, so small pieces serve many fights.

Two things are taken for granted, and not tested: a field that has never changed in any fighter, and
that work which has never written anything will not. When one proves wrong, the trees that took it
for granted are cleared and learnt again.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from threading import RLock
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused
from enfilade.core.events import Fired, Hit
from enfilade.core.fight import Tally
from enfilade.core.running import deadline
from enfilade.core.state import Fighter, State
from enfilade.geometry import compiling
from enfilade.outcomes import kernel
from enfilade.outcomes.draws import DrawnDice
from enfilade.outcomes.kernel import BEGIN, DEPTH, STREAM, TOP
from enfilade.outcomes.tracking import UNKNOWN, Field, Row, TrackedFight
from enfilade.outcomes.trees import ADD, ASK, DO, DRAW, EMPTY, REPLY, SET, SIZE, TEST

Reply = TypeVar("Reply")
Arguments = TypeVarTuple("Arguments")

MOST_LESSONS = 400_000
"""About 250 MB. Past this a memory is begun again."""
_WORTH_COMPILING = 4096
_SIDE = Fighter.__struct_fields__.index("side")


def counter_entries(encounter: Encounter, tally: Iterable[Tally]) -> Iterator[tuple[int, int]]:
    """The counters that events add to, with the amounts.

    There are three blocks, with one for each fighter: rounds fired, hits taken, hits on friends.
    """
    rows, size = encounter.rows, len(encounter.names)
    for event in tally:
        if type(event) is Fired:
            yield rows[event.by] - 1, event.rounds
        elif type(event) is Hit:
            yield size + rows[event.target] - 1, 1
            friends = encounter.friends[encounter.start[rows[event.target]][_SIDE]]
            if event.by and encounter.start[rows[event.by]][_SIDE] in friends:
                yield 2 * size + rows[event.by] - 1, 1


class _Refusal(NamedTuple):
    kind: type[Refused]
    rule: str
    reason: str


class _Function(dict[Hashable, int]):
    """Numbers the replies of one function. None comes first, to tell the kernel to go on."""

    __slots__ = ("never_writes", "replies")

    def __init__(self, never_writes: int) -> None:
        super().__init__({None: 0})
        self.replies: list[Any] = [None]
        self.never_writes = never_writes
        """The bit of that assumption, or 0 once it has written."""

    def __missing__(self, reply: Hashable) -> int:
        number = self[reply] = len(self.replies)
        self.replies.append(reply)
        return number


class _FirstRead:
    """Is asked only while the row's own dict lacks the field."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, row: Row, owner: type) -> Any:
        name, memory = self.name, row._fight
        field = row._fields.get(name) or memory.add_field(row, name)
        if field.mask:
            memory._assumed |= field.mask
            value = field.values[0]
        else:
            number = memory.cells[field.place]
            memory.trail += (TEST, field.place, number)
            value = field.values[number]
        row.__dict__[name] = row._known[name] = value
        return value


class _NotingDice(DrawnDice):
    __slots__ = ("_memory",)

    def __init__(self, memory: "Memory") -> None:
        self._memory = memory

    def branch(self, thresholds: tuple[int, ...]) -> int:
        memory = self._memory
        self.stream = memory.streams[STREAM]
        branch = super().branch(thresholds)
        memory.streams[STREAM] = self.stream
        memory.trail += (DRAW, len(thresholds), *thresholds, branch)
        return branch


class Memory(TrackedFight):
    """One encounter's fight, whose every `recall` and `perform` is remembered."""

    accessor = _FirstRead

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.dice = _NotingDice(self)
        self.counters = self._size = 3 * len(encounter.names)
        """The cells that come before the fields', and that a tally adds to."""
        self.lessons = 0
        self.code = array("I", EMPTY)
        self.cells = array("I", bytes(4 * (self._size + sum(map(len, encounter.start)))))
        self.stack = array("q", bytes(8 * (kernel.UNDO + 4 * len(self.cells))))
        self.streams = array("Q", bytes(8 * kernel.UNDO))
        self.trail: list[int] = []
        """What the work in hand has done so far. See `trees.graft`."""
        self._wrote = False
        self._assumed = self._wrong = 0
        """The bits of what the work in hand takes for granted, and of all that has proved wrong."""
        self._bits = count()
        self._never_changes: dict[str, int] = defaultdict(lambda: 1 << next(self._bits))
        self._assumed_by: dict[int, int] = defaultdict(int)
        self._roots: dict[tuple[Any, ...], tuple[int, _Function]] = {}
        self._work: dict[int, tuple[Any, ...]] = {}
        self._functions: dict[Callable[..., Any], _Function] = {}
        self._state = encounter.start
        self._all = (self.scene, *self.everyone)
        self._drafts_now = [row.__dict__ for row in self._all]
        self._drafts_read = [row._known for row in self._all]
        self._dicts = self._drafts_now + self._drafts_read

    # Asking

    def recall(self, work: Callable[[Any, *Arguments], Reply], *arguments: *Arguments) -> Reply:
        """`work(fight, *arguments)`, with all that it writes taken back."""
        reply: Reply = self._call(ASK, (work, *arguments))
        return reply

    def perform(self, work: Callable[[Any, *Arguments], Reply], *arguments: *Arguments) -> Reply:
        reply: Reply = self._call(DO, (work, *arguments))
        return reply

    def root_of(self, call: tuple[Any, ...]) -> tuple[int, _Function]:
        known = self._roots.get(call)
        if known is None:
            work, code = call[0], self.code
            if work not in self._functions:
                self._functions[work] = _Function(1 << next(self._bits))
            if code[SIZE] == len(code):
                self._make_room()
            known = self._roots[call] = code[SIZE], self._functions[work]
            self._work[code[SIZE]] = work, (self, *call[1:]), known[1]
            code[SIZE] += 1
        return known

    def _call(self, kind: int, call: tuple[Any, ...]) -> Any:
        root, function = self._roots.get(call) or self.root_of(call)
        if self._drafts_now != self._drafts_read or self.tally:
            self._note_writes()
        code = self.code
        number = kernel.fastest.walk(code, self.cells, self.stack, self.streams, root, kind, BEGIN)
        if number < 0:
            number = self._learn_on_the_way(number, root, kind)
        if code[code[root]] == REPLY:  # The caller need not ask, while the same can be assumed.
            self._assumed |= self._assumed_by[root]
        elif kind == ASK:
            self.trail += (ASK, root, number)
        else:
            self.trail += (DO, root, number)
            if function.never_writes:
                self._assumed |= function.never_writes
            else:
                self._wrote = True
                self.drop_drafts()
        reply = function.replies[number]
        if type(reply) is _Refusal:
            raise reply.kind(reply.rule, reply.reason)
        return reply

    # Learning

    def _learn_on_the_way(self, number: int, root: int, kind: int) -> int:
        """Finish a call whose walk has stopped, and leave the caller's work as it was."""
        outer = self.trail, self._assumed, self._wrote
        drafts = [(held, held.copy()) for held in self._dicts if held]
        self.drop_drafts()
        arguments = (self.code, self.cells, self.stack, self.streams, root, kind)
        while number < 0:
            number = kernel.fastest.walk(*arguments, self.learn(-number))
        self.trail, self._assumed, self._wrote = outer
        for held, copy in drafts:
            held |= copy
        return number

    def learn(self, root: int) -> int:
        """Do the work at which the kernel has stopped. Gives what to resume its walk with."""
        if root == kernel.FULL:
            self.stack *= 2
            return self._begin_again()
        self.lessons += 1
        if not self.lessons % 16:
            deadline.check()
            if self.lessons == _WORTH_COMPILING:
                compiling.fetch(kernel.compile)
        work, arguments, function = self._work[root]
        trail = self.trail = []
        self._assumed, self._wrote, wrong = 0, False, self._wrong
        try:
            number = function[work(*arguments)]
        except Refused as refusal:
            number = function[_Refusal(type(refusal), refusal.rule, refusal.reason)]
        if self._drafts_now != self._drafts_read or self.tally:
            self._note_writes()
        self.drop_drafts()
        if self._wrote and function.never_writes:
            self._proves_wrong(function.never_writes)
            function.never_writes = 0
        if not self._assumed & self._wrong:
            self._assumed_by[root] |= self._assumed
            trail += (REPLY, number)
            while not kernel.fastest.graft(self.code, root, array("I", trail)):
                self._make_room()
        # The calls under way may be in trees that have just been cleared.
        return number if self._wrong is wrong else self._begin_again()

    def _begin_again(self) -> int:
        kernel.go_back(self.cells, self.stack, self.streams)
        return BEGIN

    def _make_room(self) -> None:
        self.code.frombytes(bytes(4096 + len(self.code) // 4 * 4))

    def _proves_wrong(self, assumption: int) -> None:
        self._wrong |= assumption
        for root, assumed in self._assumed_by.items():
            if assumed & assumption:
                self.code[root] = self._assumed_by[root] = 0

    def add_field(self, row: Row, name: str) -> Field:
        field = row._fields[name] = Field(row, name, self._size, row.at_start(name))
        field.mask = self._never_changes[name]
        self._size += 1
        return field

    def drop_drafts(self) -> None:
        for held in filter(None, self._dicts):
            held.clear()

    def _note_writes(self) -> None:
        pairs: list[int] = []
        for row, draft, known in zip(self._all, self._drafts_now, self._drafts_read, strict=True):
            if draft != known:
                for name, value in draft.items():
                    was = known.get(name, UNKNOWN)
                    if was is not value and was != value:
                        field = row._fields.get(name) or self.add_field(row, name)
                        number = field.codes.get(value) or self._number(field, value)
                        if field.mask:
                            self._assumed |= field.mask
                        else:
                            pairs += (field.place, number)
                known |= draft
        if pairs:
            self._write(SET, pairs)
        if self.tally:
            self._write(ADD, [*chain(*counter_entries(self.encounter, self.tally))])
            self.tally = ()

    def _write(self, kind: int, pairs: list[int]) -> None:
        self.trail += (kind, len(pairs), *pairs)
        self._wrote, cells, stack = True, self.cells, self.stack
        top = stack[TOP]
        while top + len(pairs) > len(stack):
            stack *= 2
        for cell, number in zip(pairs[::2], pairs[1::2], strict=True):
            stack[top], stack[top + 1] = cell, cells[cell]
            cells[cell] = number if kind == SET else cells[cell] + number
            top += 2
        stack[TOP] = top

    def _number(self, field: Field, value: Any) -> int:
        number = field.codes.setdefault(value, len(field.values))
        if number == len(field.values):
            field.values.append(value)
            if field.mask:
                self._proves_wrong(field.mask)
                self._never_changes[field.name] = 0
                for alike in filter(None, [row._fields.get(field.name) for row in self._all]):
                    alike.mask = 0
        return number

    def peek(self, one: Field, other: Field) -> tuple[int, int]:
        """The numbers of two values, unnoted: only to learn whether this work changes them."""
        if self._drafts_now != self._drafts_read:
            self._note_writes()
        return self.cells[one.place], self.cells[other.place]

    # Whole states

    def field(self, row: Row, name: str) -> Field:
        return row._fields.get(name) or self.add_field(row, name)

    def enter(self, state: State) -> None:
        """Become this state, from the one that was last entered."""
        for row, values, last in zip(self._all, state, self._state, strict=True):
            if values != last:
                for name, value, was in zip(row.__struct_fields__, values, last, strict=True):
                    if value is not was and value != was:
                        field = self.field(row, name)
                        self.cells[field.place] = self._number(field, value)
        self._state, self.trail = state, []
        self.stack[DEPTH], self.stack[TOP] = kernel.FRAMES, kernel.UNDO
        self.drop_drafts()


@contextmanager
def remembering(encounter: Encounter, state: State) -> Iterator[Memory]:
    """The encounter's memory, in this state and for this thread alone. Leave its cells as found."""
    with encounter.memos.setdefault(RLock, RLock()):
        memory: Memory | None = encounter.memos.pop(Memory, None)
        if memory is None or memory.lessons > MOST_LESSONS:
            memory = Memory(encounter)
        memory.enter(state)
        yield memory
        encounter.memos[Memory] = memory  # Not after an error, which may have cut a lesson short.
