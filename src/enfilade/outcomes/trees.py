"""Writing the trees that the kernel walks. Their layout is described in `kernel`."""

from array import array
from typing import Any

from enfilade.outcomes.kernel import ADD, DRAW, REPLY, SET

Trail = list[tuple[int, Any, int]]
"""What some work did, in order: (TEST, cell, value), (DO or ASK, root, reply), (SET or ADD, pairs,
0) and (DRAW, thresholds, branch)."""


class Trees:
    """One array of nodes. Nothing is freed until all of it is."""

    def __init__(self) -> None:
        self.code = array("I", [0, 0, 0])  # Node 0 is MISSING, and neither 1 nor 2 is a root.

    def plant(self) -> int:
        """The root of a new tree."""
        self.code.append(0)
        return len(self.code) - 1

    def graft(self, root: int, trail: Trail, reply: int) -> None:
        """Add the branch that a tree lacks. The trail follows the tree as far as that goes."""
        code, holder = self.code, root
        for index, (kind, source, value) in enumerate(trail):
            node = code[holder]
            if not node:
                break
            if code[node] != kind or (kind < SET and code[node + 1] != source):
                # Work that keeps a cache of its own reads less the second time.
                holder, index = root, 0
                break
            if kind == DRAW:
                holder = node + 2 + len(source) + value
            elif kind >= SET:
                holder = node + 1
            elif code[node + 2] == 0 and code[node + 4] == value:
                holder = node + 5
            else:
                holder = self._holder_for(value, holder)
        else:
            index = len(trail)
        code[holder] = size = len(code)
        words: list[int] = []
        for kind, source, value in trail[index:]:
            if kind < SET:
                words += (kind, source, 0, 1, value, size + len(words) + 6)
            elif kind in (SET, ADD):
                words += (kind, size + len(words) + 3 + len(source), 3 + len(source), *source)
            else:
                children = [0] * (len(source) + 1)
                children[value] = size + len(words) + 3 + 2 * len(source)
                words += (DRAW, len(source), *source, *children)
        words += (REPLY, reply)
        code.fromlist(words)

    def _holder_for(self, value: int, holder: int) -> int:
        """The word for this value's child, in the node that `holder` holds. It is made if new."""
        code = self.code
        node = code[holder]
        mask, count = code[node + 2], code[node + 3]
        place = value & mask
        while mask and code[node + 5 + 2 * place]:
            if code[node + 4 + 2 * place] == value:
                return node + 5 + 2 * place
            place = (place + 1) & mask
        if 2 * count <= mask:
            code[node + 3], code[node + 4 + 2 * place] = count + 1, value
            return node + 5 + 2 * place
        old = code[node + 4 : node + 6 + 2 * mask]
        code[holder] = len(code)
        code.fromlist([code[node], code[node + 1], 4 * mask + 3, 0, *[0] * (8 * mask + 8)])
        for key, child in zip(old[::2], old[1::2], strict=True):
            if child:
                code[self._holder_for(key, holder)] = child
        return self._holder_for(value, holder)
