"""Walks a memory's trees. It knows no rule: only cells, tests, calls, draws and writes.

These functions, and those of `trees`, run as they are or compiled by Numba.
"""

from array import array
from collections.abc import Callable
from functools import cache
from typing import Any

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
    TEST,
    Words,
    graft,
    place_of,
)

ENDLESS, FULL = 1, 2
"""These stand in for a root: the walk has taken too many steps, or an array is too short."""

DEPTH, TOP, STEPS, MOST_STEPS, FIGHT, FRAMES = range(6)
"""The first words of `stack`. Three for each call under way follow, and then the writes to undo."""
UNDO = FRAMES + 3 * 1000
STREAM, KEY = range(2)

_UNUSED_BITS = 64 - DRAW_BITS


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
    then as that tree found them, and the next walk with this stack goes on from there.
    """
    depth, top, stream = stack[DEPTH], stack[TOP], streams[STREAM]
    if depth > FRAMES:
        node = code[code[stack[depth] + 1]]
    else:
        node, depth, top = code[root], FRAMES, UNDO
        stack[FRAMES + 1], streams[FRAMES] = top, stream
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
                    node, top, streams[FRAMES] = code[root], UNDO, stream
                    continue
                if kind_of_call == ASK:
                    undo(cells, stack, top, UNDO)
                stack[DEPTH], streams[STREAM] = 0, stream
                return value
            node = stack[depth] & 0xFFFFFFFF
            if code[node] == ASK and top > stack[depth + 1]:
                top = undo(cells, stack, top, stack[depth + 1])
            depth -= 3
        elif kind in (DO, ASK):
            depth += 3
            stack[depth], stack[depth + 1], streams[depth] = node, top, stream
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
            stack[DEPTH], stack[TOP] = depth, undo(cells, stack, top, stack[depth + 1])
            streams[STREAM] = streams[depth]
            if depth > FRAMES:
                root = code[stack[depth] + 1]
            return -root if kind == MISSING else -FULL
        place = place_of(code, node, value)
        node = code[place + 1] if code[place] == value else 0


def undo(cells: "Words[int]", stack: "Words[int]", top: int, mark: int) -> int:
    while top > mark:
        top -= 2
        cells[stack[top]] = stack[top + 1]
    return mark


def go_back(cells: "Words[int]", stack: "Words[int]", streams: "Words[int]") -> None:
    """Return a walk that has stopped to where it began."""
    undo(cells, stack, stack[TOP], UNDO)
    stack[DEPTH], streams[STREAM] = 0, streams[FRAMES]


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
    """The entry points: as written until `compile` has been called."""

    walk: Callable[..., int] = walk
    play: Callable[..., int] = play
    graft: Callable[..., bool] = graft


@cache
def compile(*, or_compile_in_memory: bool = True) -> None:
    """Turn them into machine code, which Numba keeps on disk. For long jobs: it takes a while."""
    import numba
    from numba.extending import register_jitable

    options: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
    for function in (mix, undo, walk, *trees.HELPERS):
        register_jitable(**options)(function)
    words, stack, streams = (numba.typeof(array(letter)) for letter in "IqQ")
    common = (words, words, stack, streams, numba.int64)
    signatures: dict[Any, tuple[Any, ...]] = {
        walk: (*common, numba.int64, numba.boolean),
        play: (*common, words, words, words),
        graft: (words, numba.int64, words),
    }
    try:
        twins = {entry: numba.njit(cache=True, **options)(entry) for entry in signatures}
    except RuntimeError:  # no folder can hold the cache
        if not or_compile_in_memory:
            raise
        twins = {entry: numba.njit(**options)(entry) for entry in signatures}
    for entry, twin in twins.items() if not numba.config.DISABLE_JIT else ():
        setattr(fastest, entry.__name__, twin.compile(signatures[entry]))
