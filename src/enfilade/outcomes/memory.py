"""Work on a fight, done once for all the states that agree on what it read.

The first time, the rules run on a tracked fight, and what they read, ask, draw and write becomes a
branch of that work's tree. After that the kernel walks the branch. Work that calls other work
depends on its reply and not on what it read, so small pieces serve many fights.

Most fields never change. A long job has the trees take that for granted, and if it proves wrong
they are built again from the trails of all the lessons.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple

from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused
from enfilade.core.events import Fired, Hit
from enfilade.core.fight import Tally
from enfilade.core.rolls.enumeration import Chances, ForkingDice
from enfilade.core.running import deadline
from enfilade.core.state import Fighter, State
from enfilade.geometry import compiling
from enfilade.outcomes import draws, kernel, trees
from enfilade.outcomes.kernel import BEGIN, DEPTH, STREAM, TOP
from enfilade.outcomes.tracking import Row, TrackedFight
from enfilade.outcomes.trees import ADD, ASK, DO, DRAW, NOTES, REPLY, SET, TEST, VARIES

MOST_LESSONS = 400_000
"""About 250 MB. Past this a memory is begun again."""
_WORTH_COMPILING = _FEWEST_ROOTS = 4096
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


class Numbering(dict[Hashable, int]):
    """Numbers values as they appear."""

    __slots__ = ("by_number", "cell")

    def __init__(self, first: Hashable, cell: int = 0) -> None:
        super().__init__({first: 0})
        self.by_number: list[Any] = [first]
        self.cell = cell
        """Where the number of a field's value is kept."""

    def __missing__(self, value: Hashable) -> int:
        number = self[value] = len(self.by_number)
        self.by_number.append(value)
        return number


def _accessor(name: str) -> property:
    def read(row: Any) -> Any:
        memory = row._fight
        field = row._fields.get(name) or memory.field(row, name)
        number = memory.cells[field.cell]
        memory.trail += (TEST, field.cell, number)
        return field.by_number[number]

    def write(row: Any, value: Any) -> None:
        memory = row._fight
        field = row._fields.get(name) or memory.field(row, name)
        cell, number = field.cell, field[value]
        memory.trail += (SET, cell, number)
        if memory.cells[cell] != number:
            if name not in memory.varying:
                memory.let_vary(name)
            memory.put(cell, number)

    return property(read, write)


def _calling(kind: int) -> Callable[..., Any]:
    def call(memory: "Memory", *call: Any) -> Any:
        root, replies = memory.roots.get(call) or memory.root_of(call)
        walk, code, trail = kernel.fastest.walk, memory.code, memory.trail
        number = walk(code, memory.cells, memory.stack, memory.streams, root, kind, BEGIN)
        while number < 0:
            number = memory.learn(-number)
            number = walk(code, memory.cells, memory.stack, memory.streams, root, kind, number)
            memory.trail = trail
        trail += (kind, root, number)
        reply = replies[number]
        if type(reply) is _Refusal:
            raise reply.kind(reply.rule, reply.reason)
        return reply

    return call


class Memory(TrackedFight):
    """One encounter's fight, whose every `recall` and `perform` is remembered."""

    accessor = _accessor

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.dice = ForkingDice(self._draw)
        self.counters = self._size = 3 * len(encounter.names)
        """The cells that come before the fields', and that a tally adds to."""
        self.cells = array("I", bytes(4 * (self._size + sum(map(len, encounter.start)))))
        self.code = trees.empty(_FEWEST_ROOTS)
        self.stack = array("q", bytes(8 * (kernel.UNDO + 4 * len(self.cells))))
        self.streams = array("Q", bytes(8 * kernel.UNDO))
        self.trail: list[int] = []
        """That of the work in hand."""
        self._lessons: list[bytes] = []
        """Their trails."""
        self._forks: dict[tuple[int, ...], int] = {}
        self._notes = array("I", bytes(4 * NOTES * (len(self.cells) + 1)))
        self._assumes = False
        self._most_roots, self._builds = _FEWEST_ROOTS, 0
        self.varying: set[str] = set()
        """The fields that have ever changed, in any row."""
        self.roots: dict[tuple[Any, ...], tuple[int, list[Any]]] = {}
        self._work: list[Any] = [None] * trees.FIRST_ROOT
        # The first reply of every function is None, which tells the kernel to go on.
        self._replies: dict[Callable[..., Any], Numbering] = defaultdict(lambda: Numbering(None))
        self._state = encounter.start

    @property
    def lessons(self) -> int:
        return len(self._lessons)

    if not TYPE_CHECKING:  # Typed as in `Fight`. Here a `recall` may write: it is taken back.
        recall, perform = _calling(ASK), _calling(DO)

    def root_of(self, call: tuple[Any, ...]) -> tuple[int, list[Any]]:
        """The root of a call's tree, and its replies."""
        if call not in self.roots:
            if len(self.roots) == self._most_roots:
                self._most_roots *= 8
                self._build_again()
            replies = self._replies[call[0]]
            self.roots[call] = len(self._work), replies.by_number
            self._work.append((call[0], (self, *call[1:]), replies))
        return self.roots[call]

    # Learning

    def learn(self, root: int) -> int:
        """Do the work at which the kernel has stopped. Gives what to resume its walk with."""
        if root == kernel.FULL:
            self.stack *= 2
            return self._begin_again()
        work, arguments, replies = self._work[root]
        builds = self._builds
        steps = self.trail = []
        try:
            number = replies[work(*arguments)]
        except Refused as refusal:
            number = replies[_Refusal(type(refusal), refusal.rule, refusal.reason)]
        steps += (REPLY, number, root)
        trail = array("I", steps)
        del trail[kernel.fastest.prune(trail, self._notes, self.code, False) :]
        self._lessons.append(trail.tobytes())
        self._graft(trail)
        if not len(self._lessons) % 16:
            deadline.check()
            if len(self._lessons) == _WORTH_COMPILING:
                compiling.fetch(kernel.compile)
        return number if builds == self._builds else self._begin_again()

    def _graft(self, trail: "array[int]") -> None:
        code = self.code
        if self._assumes:
            kernel.fastest.prune(trail, self._notes, code, True)
        while not kernel.fastest.graft(code, trail):
            code.frombytes(bytes(4096 + len(code) // 4 * 4))

    def _begin_again(self) -> int:
        kernel.go_back(self.cells, self.stack, self.streams)
        return BEGIN

    def assume(self) -> None:
        """From now on, test no field that has never changed. Walks are then much shorter."""
        if not self._assumes:
            self._assumes = True
            self._build_again()

    def _build_again(self) -> None:
        self._builds += 1
        self.code[:] = trees.empty(self._most_roots)
        for trail in self._lessons:
            self._graft(array("I", trail))

    # Fields

    def field(self, row: Row, name: str) -> Numbering:
        if name not in row._fields:
            row._fields[name] = Numbering(row.at_start(name), self._size)
            self._notes[NOTES * self._size + VARIES] = name in self.varying
            self._size += 1
        field: Numbering = row._fields[name]
        return field

    def let_vary(self, name: str) -> None:
        self.varying.add(name)
        for row in self.rows:
            if name in row._fields:
                self._notes[NOTES * row._fields[name].cell + VARIES] = True
        if self._assumes:
            self._build_again()

    def put(self, cell: int, number: int) -> None:
        """Write to a cell, so that the kernel can take it back."""
        stack, top = self.stack, self.stack[TOP]
        if top + 2 > len(stack):
            stack *= 2
        stack[top], stack[top + 1], stack[TOP] = cell, self.cells[cell], top + 2
        self.cells[cell] = number

    def _draw(self, chances: Chances[Any]) -> int:
        streams, fork = self.streams, self._forks.get(chances.weights)
        if fork is None:
            fork = self._forks[chances.weights] = len(streams)
            streams.extend((len(chances.weights) - 1, *draws.thresholds(chances.weights)))
        branch, streams[STREAM] = draws.draw(chances, streams[STREAM])
        self.trail += (DRAW, fork, branch)
        return branch

    def give_turn(self, name: str, prompt: str = "") -> None:
        """No one reads the prompt here, and without it one lesson serves every such turn."""
        super().give_turn(name)

    def count(self, event: Tally) -> None:
        for cell, amount in counter_entries(self.encounter, [event]):
            self.trail += (ADD, cell, amount)
            self.put(cell, self.cells[cell] + amount)

    def enter(self, state: State) -> None:
        """Become this state, from the one that was last entered."""
        self.stack[DEPTH], self.stack[TOP] = kernel.FRAMES, kernel.UNDO
        rows = (self.scene, *self.everyone)
        for row, values, last in zip(rows, state, self._state, strict=True):
            if values != last:
                for name, value, was in zip(row.__struct_fields__, values, last, strict=True):
                    if value is not was and value != was:
                        setattr(row, name, value)
        self._state, self.trail = state, []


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
