"""Work on a fight, done once for all the states that agree on what it read.

The first time, the rules run on a tracked fight, and what they read, ask, draw and write becomes a
branch of that work's tree. After that the kernel walks the branch. Work that calls other work
depends on its reply and not on what it read, so small pieces serve many fights.

A field that has never changed is not tested. When it first does, the trees that took it for
granted are cleared and learnt again.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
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
from enfilade.outcomes.kernel import ADD, ASK, DO, DRAW, REPLY, SET, STREAM, STREAM_BEFORE, TEST
from enfilade.outcomes.tracking import Field, Row, TrackedFight
from enfilade.outcomes.trees import Trail, Trees

Reply = TypeVar("Reply")
Arguments = TypeVarTuple("Arguments")

MOST_LESSONS = 400_000
"""About 250 MB. Past this a memory is begun again."""
_WORTH_COMPILING = 5000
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


class _Replies(dict[Hashable, int]):
    """The replies of one function, numbered. False comes first, to tell the kernel to go on."""

    def __init__(self) -> None:
        super().__init__({False: 0})
        self.by_number: list[Any] = [False]

    def __missing__(self, reply: Hashable) -> int:
        self[reply] = len(self.by_number)
        self.by_number.append(reply)
        return self[reply]


class _NotingDice(DrawnDice):
    __slots__ = ("_memory",)

    def __init__(self, memory: "Memory") -> None:
        self._memory = memory

    def branch(self, thresholds: tuple[int, ...]) -> int:
        memory = self._memory
        self.stream = memory.streams[STREAM]
        branch = super().branch(thresholds)
        memory.streams[STREAM] = self.stream
        memory.trail.append((DRAW, thresholds, branch))
        return branch


class Memory(TrackedFight):
    """One encounter's fight, whose every `recall` and `perform` is remembered."""

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.dice = _NotingDice(self)
        self.counters = 3 * len(encounter.names)
        """The cells that come before the fields', and that a tally adds to."""
        self.lessons = 0
        self.trees = Trees()
        self._size = self.counters
        size = self._size + sum(map(len, encounter.start))
        self.cells = array("I", bytes(4 * size))
        self.stack = array("q", bytes(8 * (kernel.UNDO + 4 * size)))
        self.streams = array("Q", bytes(8 * kernel.UNDO))
        self.trail: list[Any] = []
        """As `Trail`, with a bare `Field` for each read of one that had never changed."""
        self._root = 0
        """The tree that is being learnt."""
        self._tested: set[Field] = set()
        self._assumed: dict[int, list[Field]] = {}
        """For a tree that is a bare reply: the fields that it takes for granted."""
        self._roots: dict[tuple[Any, ...], tuple[int, _Replies]] = {}
        self._work: dict[int, tuple[Any, ...]] = {}
        self._replies: dict[Callable[..., Any], _Replies] = {}
        self._state = encounter.start

    # Asking

    def recall(self, work: Callable[[Any, *Arguments], Reply], *arguments: *Arguments) -> Reply:
        """`work(fight, *arguments)`, with all that it writes taken back."""
        reply: Reply = self._call(ASK, (work, *arguments))
        return reply

    def perform(self, work: Callable[[Any, *Arguments], Reply], *arguments: *Arguments) -> Reply:
        reply: Reply = self._call(DO, (work, *arguments))
        return reply

    def root_of(self, call: tuple[Any, ...]) -> tuple[int, _Replies]:
        known = self._roots.get(call)
        if known is None:
            replies = self._replies.get(call[0]) or self._replies.setdefault(call[0], _Replies())
            known = self._roots[call] = self.trees.plant(), replies
            self._work[known[0]] = call, replies
        return known

    def _call(self, kind: int, call: tuple[Any, ...]) -> Any:
        root, replies = self._roots.get(call) or self.root_of(call)
        self._note_writes()
        cells, code = self.cells, self.trees.code
        while True:
            if not code[root]:
                number = self._learn(root, take_back=kind == ASK)
                break
            if code[code[root]] == REPLY:
                number = code[code[root] + 1]
                break
            number = kernel.fastest.walk(code, cells, self.stack, self.streams, root, kind, False)
            if number == -root:
                number = self._learn(root, take_back=kind == ASK)
            if number >= 0:
                break
            self.learn_and_go_back(-number)
        if code[code[root]] == REPLY:  # The caller need not ask, while the same can be assumed.
            self.trail += self._assumed[root]
        else:
            self.trail.append((kind, root, number))
            if kind == DO:
                self.drop_drafts()
                self._tested = set()
        reply = replies.by_number[number]
        if type(reply) is _Refusal:
            raise reply.kind(reply.rule, reply.reason)
        return reply

    # Learning

    def learn_and_go_back(self, root: int) -> None:
        """Learn the branch at which the kernel stopped, and return to where its walk began."""
        cells, stream = self.cells[:], self.streams[STREAM_BEFORE]
        kernel.undo(cells, self.stack, self.stack[kernel.WRITTEN], kernel.UNDO)
        if root == kernel.FULL:
            self.stack *= 2
        else:
            self._learn(root, take_back=False)
        self.cells[:], self.streams[STREAM] = cells, stream

    def _learn(self, root: int, *, take_back: bool) -> int:
        self.lessons += 1
        deadline.check()
        if self.lessons == _WORTH_COMPILING:
            compiling.fetch(kernel.compile)
        (work, *arguments), replies = self._work[root]
        outer = self._root, self.trail, self._tested
        self._root, self.trail, self._tested = root, [], set()
        cells = self.cells[:] if take_back else None
        self.drop_drafts()
        try:
            reply = work(self, *arguments)
        except Refused as refusal:
            reply = _Refusal(type(refusal), refusal.rule, refusal.reason)
        self._note_writes()
        self.drop_drafts()
        number: int = replies[reply]
        if not (trail := self._tests_only(self.trail)):
            self._assumed[root] = list(dict.fromkeys(self.trail))
        self.trees.graft(root, trail, number)
        self._root, self.trail, self._tested = outer
        if cells:
            self.cells[:] = cells
        return number

    def _tests_only(self, trail: list[Any]) -> Trail:
        """The trail without its reads of fields that have never changed."""
        kept = []
        for entry in trail:
            if type(entry) is not Field:
                kept.append(entry)
            elif entry.users is None:
                kept.append((TEST, entry.place, 0))
            else:
                entry.users.add(self._root)
        return kept

    def add_field(self, row: Row, name: str) -> Field:
        field = row._fields[name] = Field(row, name, self._size, row.at_start(name))
        field.users = set()
        self._size += 1
        return field

    def read(self, field: Field) -> Any:
        number = self.cells[field.place]
        if field not in self._tested:
            self._tested.add(field)
            self.trail.append((TEST, field.place, number) if field.users is None else field)
        return field.values[number]

    def _note_writes(self) -> None:
        words: list[int] = []
        for row in self.rows:
            if row.__dict__ != row._known:
                for field, value in self.written(row):
                    was = self.cells[field.place] if field in self._tested else None
                    if self._set(field, value) != was:
                        words += (field.place, self.cells[field.place])
                        self._tested.add(field)
                row._known = row.__dict__.copy()
        if words:
            self.trail.append((SET, words, 0))
        if self.tally:
            words = [
                word for entry in counter_entries(self.encounter, self.tally) for word in entry
            ]
            for cell, amount in zip(words[::2], words[1::2], strict=True):
                self.cells[cell] += amount
            self.trail.append((ADD, words, 0))
            self.tally = ()

    def _set(self, field: Field, value: Any) -> int:
        number = field.codes.get(value)
        if number is None:
            number = field.codes[value] = len(field.values)
            field.values.append(value)
            for root in field.users or ():
                self.trees.code[root] = 0
            field.users = None
        self.cells[field.place] = number
        return number

    def peek(self, row: Row, *names: str) -> list[int]:
        """The numbers of some values, unnoted: only to learn whether this work changes them."""
        self._note_writes()
        return [self.cells[self.field(row, name).place] for name in names]

    # Whole states

    def field(self, row: Row, name: str) -> Field:
        return row._fields.get(name) or self.add_field(row, name)

    def enter(self, state: State) -> None:
        """Become this state, from the one that was last entered."""
        rows = (self.scene, *self.everyone)
        for row, values, last in zip(rows, state, self._state, strict=True):
            if values != last:
                for name, value, was in zip(row.__struct_fields__, values, last, strict=True):
                    if value is not was and value != was:
                        self._set(self.field(row, name), value)
        self._state, self.trail = state, []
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
