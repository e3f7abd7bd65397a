"""Plays fights over learnt tables. It knows no rule: only cells, tests, draws and writes.

A fight is a row of cells, each the number of a value. `code` holds trees of these nodes:

    TEST   cell, mask, (value, child)…      go on by the value of a cell
    ASK    root, mask, (value, child)…      go on by the answer of another tree
    DRAW   count, thresholds…, children…    go on by a draw from the fight's stream
    REPLY  value                            the answer of a tree
    LEAF   next root, where the adds begin and end, (cell, value)…, (cell, amount)…

A pair's place is its value masked, so a test is one look-up. Node 0 stands for what is not learnt.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from enfilade.analysis.simulation.draws import DRAW_BITS, GAMMA, MIX_1, MIX_2

MISSING, TEST, ASK, DRAW, REPLY, LEAF, LEAF_AFTER_SAVING, LEAF_AFTER_RESTORING = range(8)
END = 0
"""The root that a leaf names when the fight is over."""
DONE, ENDLESS = -1, -2
FIGHT, ROOT, STEPS, TOTAL_STEPS = range(4)
"""The places in `progress`, from which a call goes on. A ROOT of END begins a new fight."""

Ints = NDArray[np.int32]
_GAMMA, _MIX_1, _MIX_2 = np.uint64(GAMMA), np.uint64(MIX_1), np.uint64(MIX_2)
_U = np.uint32
"""An unsigned index spares Numba its test for a negative one."""


def _compiled(function: Callable[..., Any]) -> Any:
    options = {"_nrt": False, "nogil": True, "error_model": "numpy"}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # no folder can hold the cache
        return numba.njit(**options)(function)


@_compiled
def _mix(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * _MIX_1
    word = (word ^ (word >> np.uint64(27))) * _MIX_2
    return word ^ (word >> np.uint64(31))


@_compiled
def advance(  # noqa: C901 (one loop, so that its state stays in registers)
    code: Ints,
    roots: Ints,
    cells: Ints,
    saved: Ints,
    stack: Ints,
    lines: Ints,
    progress: NDArray[np.int64],
    streams: NDArray[np.uint64],
    first_root: int,
    most_steps: int,
) -> int:
    """Fill `lines` with the leading cells of one fight each, and return DONE.

    Or stop before a step that is not learnt, and return the root of the tree that lacks a branch.
    `streams` holds the stream of the fight under way, and the key of the first fight.
    """
    fight, root, steps = progress[FIGHT], progress[ROOT], progress[STEPS]
    stream = streams[0]
    status = DONE
    while fight < lines.shape[0] and status == DONE:
        if root == END:
            for cell in range(len(cells)):
                cells[cell] = 0
            stream = _mix(streams[1] + np.uint64(fight) * _GAMMA)
            root, steps = first_root, 0
        before, depth = stream, 0
        node = roots[_U(root)]
        while True:
            kind = code[_U(node)]
            if kind == TEST:
                value = cells[_U(code[_U(node + 1)])]
                pair = node + 3 + 2 * (value & code[_U(node + 2)])
                node = code[_U(pair + 1)] if code[_U(pair)] == value else 0
            elif kind >= LEAF:
                if kind == LEAF_AFTER_SAVING:
                    for cell in range(len(cells)):
                        saved[cell] = cells[cell]
                elif kind == LEAF_AFTER_RESTORING:
                    for cell in range(len(cells)):
                        cells[cell] = saved[cell]
                at, adds, end = node + 4, node + code[_U(node + 2)], node + code[_U(node + 3)]
                while at < adds:
                    cells[_U(code[_U(at)])] = code[_U(at + 1)]
                    at += 2
                while at < end:
                    cells[_U(code[_U(at)])] += code[_U(at + 1)]
                    at += 2
                root = code[_U(node + 1)]
                steps += 1
                if root == END:
                    break
                if steps > most_steps:
                    status = ENDLESS
                    break
                before, node = stream, roots[_U(root)]
            elif kind == ASK:
                stack[_U(depth)] = node
                depth += 1
                node = roots[_U(code[_U(node + 1)])]
            elif kind == REPLY:
                value = code[_U(node + 1)]
                depth -= 1
                node = stack[_U(depth)]
                pair = node + 3 + 2 * (value & code[_U(node + 2)])
                node = code[_U(pair + 1)] if code[_U(pair)] == value else 0
            elif kind == DRAW:
                stream += _GAMMA
                draw = np.int32(_mix(stream) >> np.uint64(64 - DRAW_BITS))
                count, branch = code[_U(node + 1)], 0
                for threshold in range(count):
                    branch += code[_U(node + 2 + threshold)] <= draw
                node = code[_U(node + 2 + count + branch)]
            else:
                stream = before
                status = code[_U(stack[_U(depth - 1)] + 1)] if depth else root
                break
        if status == DONE:
            for cell in range(lines.shape[1]):
                lines[fight, cell] = cells[cell]
            progress[TOTAL_STEPS] += steps
            fight += 1
    progress[FIGHT], progress[ROOT], progress[STEPS] = fight, root, steps
    streams[0] = stream
    return status
