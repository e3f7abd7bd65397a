"""The trees in which a memory keeps its lessons, and how a branch is added to one.

A fight is a row of cells, each the number of a value. `code` holds trees of these nodes:

    TEST   cell, mask, count, (value, child)…   go on by the value of a cell
    DO     root, mask, count, (value, child)…   walk another tree, and go on by its reply
    ASK    as DO, but what that tree writes is taken back
    SET    child, end, (cell, value)…
    ADD    child, end, (cell, amount)…
    DRAW   count, thresholds…, children…        go on by a draw from the fight's stream
    REPLY  value

A root is the word that holds its tree's first node. Node 0 stands for what is not learnt. Pairs
are hashed by their masked value.
"""

from enfilade.outcomes.trails import DRAW, MISSING, REPLY, SET, Words, length_of

SIZE = 1
"""The word of `code` that says how many are in use. The rest are zeros."""
SPARE_REPLY = 3
"""A node that is in no tree."""
FIRST_ROOT = 5


def empty(roots: int) -> "Words[int]":
    """Code with room for so many trees."""
    return Words("I", [MISSING, FIRST_ROOT + roots, 0, REPLY, 0]) + Words("I", bytes(4 * roots))


def place_of(code: "Words[int]", node: int, value: int) -> int:
    """Where a node has, or would put, its pair for this value."""
    mask = code[node + 2] + 0  # Signed, or Numba would take a sum with it for a float.
    place = value & mask
    while code[node + 4 + 2 * place] != value and mask and code[node + 5 + 2 * place]:
        place = (place + 1) & mask
    return node + 4 + 2 * place


def graft(code: "Words[int]", root: int, trail: "Words[int]") -> bool:
    """Add the branch that a tree lacks. False, with nothing changed, if `code` has no room."""
    holder, at, forking = root, 0, 0
    while code[holder] and not forking:
        node, kind, source = code[holder] + 0, trail[at], trail[at + 1] + 0
        if code[node] != kind or kind == REPLY or (kind < SET and code[node + 1] != source):
            holder, at = root, 0  # Work that keeps a cache of its own reads less a second time.
            break
        if kind == DRAW:
            holder = node + 2 + source + trail[at + 2 + source]
        elif kind >= SET:
            holder = node + 1
        else:
            place = place_of(code, node, trail[at + 2])
            if code[place] == trail[at + 2] and code[place + 1]:
                holder = place + 1
            else:
                forking = node
        at += length_of(trail, at)
    if len(code) - code[SIZE] < 2 * len(trail) + 8 * code[forking + 2] + 12:
        return False
    _append(code, _add_pair(code, holder, trail[at - 1]) if forking else holder, trail, at)
    return True


def _add_pair(code: "Words[int]", holder: int, value: int) -> int:
    """The word for a new value's child. A node that is half full moves to a larger place."""
    node = code[holder] + 0
    mask, count = code[node + 2] + 0, code[node + 3]
    if 2 * count > mask:
        old, node = node, code[SIZE] + 0
        code[holder], code[SIZE] = node, node + 12 + 8 * mask
        code[node], code[node + 1], code[node + 2] = code[old], code[old + 1], 4 * mask + 3
        for pair in range(old + 4, old + 6 + 2 * mask, 2):
            if code[pair + 1]:
                place = place_of(code, node, code[pair])
                code[place], code[place + 1] = code[pair], code[pair + 1]
    place = place_of(code, node, value)
    code[node + 3], code[place] = count + 1, value
    return place + 1


def _append(code: "Words[int]", holder: int, trail: "Words[int]", at: int) -> None:
    """Write the rest of a trail at the end of `code`."""
    while True:
        node = code[holder] = code[SIZE]
        kind, source = trail[at], trail[at + 1] + 0
        code[node], code[node + 1] = kind, source
        if kind == REPLY:
            code[SIZE] = node + 2
            return
        if kind == DRAW:
            for word in range(2, 2 + source):
                code[node + word] = trail[at + word]
            holder, code[SIZE] = node + 2 + source + trail[at + 2 + source], node + 3 + 2 * source
        elif kind >= SET:
            for word in range(2, 2 + source):
                code[node + 1 + word] = trail[at + word]
            holder, code[node + 2], code[SIZE] = node + 1, 3 + source, node + 3 + source
        else:
            holder, code[node + 3], code[node + 4], code[SIZE] = (
                node + 5,
                1,
                trail[at + 2],
                node + 6,
            )
        at += length_of(trail, at)


HELPERS = (place_of, _add_pair, _append)
