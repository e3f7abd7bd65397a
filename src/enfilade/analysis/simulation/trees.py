"""Writing the trees that the kernel walks. Their layout is described in `kernel`."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from enfilade.analysis.simulation.kernel import DRAW

Test = tuple[int, int]
"""(TEST, a cell) or (ASK, a root)."""
Path = dict[Any, int]
"""The way to one leaf: each test with its value, and each draw with its branch.

A draw is (DRAW, its place among the draws, its thresholds).
"""

_EMPTY = (-1, 0)


class Trees:
    """One array of nodes, and the root of each tree. Nothing is freed until all of it is."""

    def __init__(self) -> None:
        self.code = np.zeros(1 << 16, np.int32)
        self.roots = np.zeros(1 << 10, np.int32)
        self._code, self._roots = self.code.data, self.roots.data
        self.size = 1

    def make_room_for(self, root: int) -> None:
        if root >= len(self.roots):
            self.roots = np.concatenate([self.roots, np.zeros_like(self.roots)])
            self._roots = self.roots.data

    def clear(self, root: int) -> None:
        self._roots[root] = 0

    def graft(
        self, root: int, path: Path, leaf: Sequence[int], value_of: Callable[[Test], int]
    ) -> None:
        """Add the branch that a tree lacks. `value_of` serves tests that the path does not have."""
        code = self._code
        holder, node, value = -1, self._roots[root], 0
        draws = [step for step in path if step[0] == DRAW]
        while node:
            if code[node] == DRAW:
                value = path.pop(draws.pop(0))
                place = node + 2 + code[node + 1] + value
                child = code[place]
            else:
                test = (code[node], code[node + 1])
                value = path.pop(test) if test in path else value_of(test)
                place = node + 4 + 2 * (value & code[node + 2])
                child = code[place] if code[place - 1] == value else 0
            if not child:
                break
            holder, node = place, child
        branch = self._append(self._chain(path, leaf))
        code = self._code
        if not node:
            self._roots[root] = branch
        elif code[node] == DRAW:
            code[place] = branch
        elif not code[place]:
            code[place - 1], code[place] = value, branch
        elif holder < 0:
            self._roots[root] = self._widened(node, value, branch)
        else:
            wider = self._widened(node, value, branch)
            self._code[holder] = wider

    def _chain(self, path: Path, leaf: Sequence[int]) -> list[int]:
        words: list[int] = []
        for step, value in path.items():
            if step[0] == DRAW:
                thresholds = step[2]
                children = [0] * (len(thresholds) + 1)
                children[value] = self.size + len(words) + 3 + 2 * len(thresholds)
                words += (DRAW, len(thresholds), *thresholds, *children)
            else:
                words += (*step, 0, value, self.size + len(words) + 5)
        return [*words, *leaf]

    def _widened(self, node: int, value: int, child: int) -> int:
        """A copy of a test with one more pair, and a mask under which no two values meet."""
        kind, source, mask = self._code[node : node + 3]
        old = self._code[node + 3 : node + 5 + 2 * mask].tolist()
        clash = old[2 * (value & mask)] ^ value
        mask = 2 * (clash & -clash) - 1
        pairs = [*_EMPTY] * (mask + 1)
        for key, below in [*zip(old[::2], old[1::2], strict=True), (value, child)]:
            if below:
                pairs[2 * (key & mask) : 2 * (key & mask) + 2] = key, below
        return self._append([kind, source, mask, *pairs])

    def _append(self, words: list[int]) -> int:
        start, self.size = self.size, self.size + len(words)
        if self.size > len(self.code):
            self.code = np.concatenate([self.code, np.zeros(self.size, np.int32)])
            self._code = self.code.data
        self._code[start : self.size] = array("i", words)
        return start
