"""Walks a memory's trees. It knows no rule: only cells, tests, calls, draws and writes.

A fight is a row of cells, each the number of a value. `code` holds trees of these nodes:

    TEST   cell, mask, count, (value, child)…   go on by the value of a cell
    DO     root, mask, count, (value, child)…   walk another tree, and go on by its reply
    ASK    as DO, but what that tree writes is taken back
    SET    child, end, (cell, value)…
    ADD    child, end, (cell, amount)…
    DRAW   count, thresholds…, children…        go on by a draw from the fight's stream
    REPLY  value

A root is the word that holds its tree's first node. Node 0 stands for what is not learnt. Pairs
are hashed by their masked value. These functions run as they are, or compiled by Numba.
"""

from array import array
from collections.abc import Callable
from functools import cache
from typing import Any

from enfilade.outcomes.draws import DRAW_BITS, GAMMA, WORD, mix

MISSING, TEST, REPLY, DO, ASK, SET, ADD, DRAW = range(8)
STEPS, MOST_STEPS, FIGHT, WRITTEN, FRAMES = range(5)
"""The first words of `stack`. Three for each call under way follow, and then the writes to undo."""
UNDO = FRAMES + 3 * 1000
STREAM, STREAM_BEFORE, KEY = range(3)
ENDLESS, FULL = 1, 2
"""These stand in for a root: the walk has taken too many steps, or `stack` is too short."""

_UNUSED_BITS = 64 - DRAW_BITS

Words = array  # of "I"; `stack` is of "q" and `streams` of "Q"


def walk(  # noqa: C901 (one loop, so that its state stays in registers)
    code: "Words[int]",
    cells: "Words[int]",
    stack: "Words[int]",
    streams: "Words[int]",
    root: int,
    kind_of_call: int,
    repeat: bool,
) -> int:
    """The number of a tree's reply. With `repeat`, walk it until that is not 0.

    Where a branch is not learnt, return minus the root of its tree. The cells and the stream are
    then as that tree found them. `undo` from WRITTEN, and STREAM_BEFORE, lead back to the start.
    """
    node, depth, top = code[root], FRAMES, UNDO
    stream = streams[STREAM_BEFORE] = streams[STREAM]
    while True:
        kind = code[node]
        if kind == TEST:
            value = cells[code[node + 1]]
        elif kind == REPLY:
            value = code[node + 1]
            if depth == FRAMES:
                if repeat and not value:
                    stack[STEPS] += 1
                    if stack[STEPS] > stack[MOST_STEPS]:
                        return -ENDLESS
                    node, top, streams[STREAM_BEFORE] = code[root], UNDO, stream
                    continue
                if kind_of_call == ASK:
                    undo(cells, stack, top, UNDO)
                streams[STREAM] = stream
                return value
            depth -= 3
            node = stack[depth] & 0xFFFFFFFF
            if code[node] == ASK and top > stack[depth + 1]:
                top = undo(cells, stack, top, stack[depth + 1])
        elif kind in (DO, ASK):
            stack[depth], stack[depth + 1], streams[depth] = node, top, stream
            depth += 3
            node = code[code[node + 1]]
            continue
        elif kind in (SET, ADD) and top + code[node + 2] < len(stack):
            for pair in range(node + 3, node + code[node + 2], 2):
                cell = code[pair]
                stack[top], stack[top + 1] = cell, cells[cell]
                top += 2
                cells[cell] = code[pair + 1] + (cells[cell] if kind == ADD else 0)
            node = code[node + 1]
            continue
        elif kind == DRAW:
            stream = stream + GAMMA & WORD
            draw, count, branch = mix(stream) >> _UNUSED_BITS, code[node + 1], 0
            for threshold in range(count):
                branch += code[node + 2 + threshold] <= draw
            node = code[node + 2 + count + branch]
            continue
        else:
            mark, streams[STREAM] = UNDO, streams[STREAM_BEFORE]
            if depth > FRAMES:
                root, mark = code[stack[depth - 3] + 1], stack[depth - 2]
                streams[STREAM] = streams[depth - 3]
            stack[WRITTEN] = undo(cells, stack, top, mark)
            return -root if kind == MISSING else -FULL
        mask = code[node + 2] + 0  # Signed, or Numba would take a sum with it for a float.
        place = value & mask
        while code[node + 4 + 2 * place] != value and mask and code[node + 5 + 2 * place]:
            place = (place + 1) & mask
        node = code[node + 5 + 2 * place] if code[node + 4 + 2 * place] == value else 0


def undo(cells: "Words[int]", stack: "Words[int]", top: int, mark: int) -> int:
    while top > mark:
        top -= 2
        cells[stack[top]] = stack[top + 1]
    return mark


def play(
    code: "Words[int]",
    cells: "Words[int]",
    stack: "Words[int]",
    streams: "Words[int]",
    root: int,
    start: "Words[int]",
    columns: "Words[int]",
    lines: "Words[int]",
) -> int:
    """Play fights from `start`, each until the tree's reply is not 0, and note these cells of each.

    Returns 0 when `lines` is full, or what stopped `walk`. Called again, it goes on from there.
    """
    width = len(columns)
    while stack[FIGHT] * width < len(lines):
        if stack[STEPS] < 0:
            for cell in range(len(cells)):
                cells[cell] = start[cell]
            stack[STEPS], streams[STREAM] = 0, mix(streams[KEY])
            streams[KEY] = streams[KEY] + GAMMA & WORD
        reply = walk(code, cells, stack, streams, root, DO, True)
        if reply < 0:
            return reply
        for column in range(width):
            lines[stack[FIGHT] * width + column] = cells[columns[column]]
        stack[FIGHT] += 1
        stack[STEPS] = -1
    return 0


class fastest:
    """The two entry points: as written until `compile` has been called."""

    walk: Callable[..., int] = walk
    play: Callable[..., int] = play


@cache
def compile(*, or_compile_in_memory: bool = True) -> None:
    """Turn them into machine code, which Numba keeps on disk. For long jobs: it takes a while."""
    import numba
    from numba.extending import register_jitable

    options: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
    for function in (mix, undo, walk):
        register_jitable(**options)(function)
    words, stack, streams = (numba.typeof(array(letter)) for letter in "IqQ")
    common = (words, words, stack, streams, numba.int64)
    signatures = {walk: (*common, numba.int64, numba.boolean), play: (*common, words, words, words)}
    try:
        twins = [numba.njit(cache=True, **options)(entry) for entry in signatures]
    except RuntimeError:  # no folder can hold the cache
        if not or_compile_in_memory:
            raise
        twins = [numba.njit(**options)(entry) for entry in signatures]
    if not numba.config.DISABLE_JIT:
        fastest.walk = twins[0].compile(signatures[walk])
        fastest.play = twins[1].compile(signatures[play])
