"""Walks a memory's trees. It knows no rule: only cells, tests, calls, draws and writes.

These functions, and those of `trees`, run as they are or compiled by Numba.
"""

from array import array
from types import SimpleNamespace

from enfilade.geometry import compiling
from enfilade.outcomes import trees
from enfilade.outcomes.draws import DRAW_BITS, GAMMA, WORD, mix
from enfilade.outcomes.trees import (
    ADD,
    ASK,
    DO,
    DRAW,
    MISSING,
    REPLY,
    SET,
    SPARE_REPLY,
    TEST,
    Words,
    graft,
    holder_of,
    prune,
)

ENDLESS, FULL = 1, 2
"""These stand in for a root: the walk has taken too many steps, or `stack` is too short."""
BEGIN = -1
"""Stands in for a reply, when a walk is not being resumed."""
REPEAT = 0
"""A kind of call beside DO and ASK: do it again until the reply is not 0."""

DEPTH, TOP, STEPS, MOST_STEPS, FIGHT, FRAMES = range(6)
"""The first words of `stack`. Two for each call under way follow: the calling node, or 0 for a
caller outside, and where its writes begin. Then come the writes to undo."""
UNDO = FRAMES + 2 * 1000
STREAM, KEY = range(2)
"""The first words of `streams`. Then comes the stream as each call under way found it, and from
UNDO on each fork: a count of thresholds, and the thresholds."""

_UNUSED_BITS = 64 - DRAW_BITS
_INDEX = 0xFFFFFFFF
"""Numba need not allow for an index from the end when it has been masked with this."""


def walk(  # noqa: C901 (one loop, so that its state stays in registers)
    code: "Words[int]",
    cells: "Words[int]",
    stack: "Words[int]",
    streams: "Words[int]",
    root: int,
    kind_of_call: int,
    reply: int,
) -> int:
    """The number of a tree's reply; or, where a branch is not learnt, minus the root of its tree.

    The cells and the stream are then as that tree found them, and its call is still under way. Do
    its work, which may take walks of its own, and resume this one with the `reply`.
    """
    depth, top, stream = stack[DEPTH], stack[TOP], streams[STREAM]
    if reply == BEGIN:
        depth += 2
        node, stack[depth], stack[depth + 1], streams[depth] = code[root], 0, top, stream
    else:
        node, code[SPARE_REPLY + 1] = SPARE_REPLY, reply
    while True:
        node, depth, top = node & _INDEX, depth & _INDEX, top & _INDEX
        kind, source = code[node], code[node + 1]
        if kind == TEST:
            value = cells[source]
        elif kind == REPLY:
            value, node, mark = source, stack[depth] & _INDEX, stack[depth + 1]
            if not node and kind_of_call == REPEAT and not value:
                stack[STEPS] += 1
                if stack[STEPS] > stack[MOST_STEPS]:
                    return -ENDLESS
                node, top, streams[depth] = code[root], mark, stream
                continue
            if top > mark and (code[node] if node else kind_of_call) == ASK:
                top = undo(cells, stack, top, mark)
            depth -= 2
            if not node:
                stack[DEPTH], stack[TOP], streams[STREAM] = depth, top, stream
                return value
        elif kind in (DO, ASK):
            depth += 2
            stack[depth], stack[depth + 1], streams[depth] = node, top, stream
            node = code[source]
            continue
        elif kind in (SET, ADD) and top + 2 <= len(stack):
            stack[top], stack[top + 1] = source, (was := cells[source])
            cells[source] = code[node + 2] + (was if kind == ADD else 0)
            node, top = node + 3, top + 2
            continue
        elif kind == DRAW:
            stream = stream + GAMMA & WORD
            draw, value = mix(stream) >> _UNUSED_BITS, 0
            for threshold in range(streams[source] & _INDEX):
                value += streams[source + 1 + threshold] <= draw
        else:
            stack[DEPTH], stack[TOP] = depth, undo(cells, stack, top, stack[depth + 1])
            streams[STREAM] = streams[depth]
            if stack[depth]:
                root = code[stack[depth] + 1]
            return -root if kind == MISSING else -FULL
        if code[node + 2] == value:
            node += 4
        else:
            node = code[holder_of(code, code[node + 3], value)]


def undo(cells: "Words[int]", stack: "Words[int]", top: int, mark: int) -> int:
    while top > mark:
        top = top - 2 & _INDEX
        cells[stack[top] & _INDEX] = stack[top + 1]
    return mark


def go_back(cells: "Words[int]", stack: "Words[int]", streams: "Words[int]") -> None:
    """Take back all of a walk that has stopped, so that it can begin again."""
    depth = stack[DEPTH]
    while stack[depth]:
        depth -= 2
    stack[TOP] = undo(cells, stack, stack[TOP], stack[depth + 1])
    stack[DEPTH], streams[STREAM] = depth - 2, streams[depth]


def play(
    code: "Words[int]",
    cells: "Words[int]",
    stack: "Words[int]",
    streams: "Words[int]",
    root: int,
    start: "Words[int]",
    columns: "Words[int]",
    lines: "Words[int]",
    reply: int,
) -> int:
    """Play fights from `start`, each until the tree's reply is not 0, and note these cells of each.

    Returns 0 when `lines` is full, or what stopped `walk`. Resume it in the same way.
    """
    width = len(columns)
    while stack[FIGHT] * width < len(lines):
        if stack[STEPS] < 0:
            for cell in range(len(cells)):
                cells[cell] = start[cell]
            stack[STEPS], stack[TOP], streams[STREAM] = 0, UNDO, mix(streams[KEY])
            streams[KEY] = streams[KEY] + GAMMA & WORD
        reply = walk(code, cells, stack, streams, root, REPEAT, reply)
        if reply < 0:
            return reply
        for column in range(width):
            lines[stack[FIGHT] * width + column] = cells[columns[column]]
        stack[FIGHT] += 1
        stack[STEPS], reply = -1, BEGIN
    return 0


fastest = SimpleNamespace(walk=walk, play=play, prune=prune, graft=graft)
"""The entry points: as written until `compile` has been called."""


def compile(*, or_compile_in_memory: bool = True) -> None:
    """Turn them into machine code, which Numba keeps on disk. For long jobs: it takes a while."""
    with compiling.LOADING:
        if fastest.walk is not walk:
            return
        from numba import boolean, int64, typeof

        words, stack, streams = (typeof(array(letter)) for letter in "IqQ")
        common = (words, words, stack, streams, int64)
        signatures = {
            walk: (*common, int64, int64),
            play: (*common, words, words, words, int64),
            prune: (words, words, words, boolean),
            graft: (words, words),
        }
        helpers = (mix, undo, walk, *trees.HELPERS)
        twins = compiling.compiled_twins(signatures, helpers, or_compile_in_memory)
        vars(fastest).update({entry.__name__: twin for entry, twin in twins.items()})
