"""The trees in which a memory keeps its lessons, and how a branch is added to one.

A fight is a row of cells, each the number of a value. `code` holds trees of these nodes:

    TEST   cell, value, table                 go on by the value of a cell
    DO     root, value, table                 walk another tree, and go on by its reply
    ASK    as DO, but what that tree writes is taken back
    SET    length, (cell, value)…
    ADD    length, (cell, amount)…
    DRAW   count, thresholds…, children…      go on by a draw from the fight's stream
    REPLY  value

The child of a node comes straight after it, which lets a processor run ahead. Those for other
values than the first that was met are in a table: mask, count, (value, child)…, hashed by the mask.
A root is the word that holds its tree's first node. Node 0 stands for what is not learnt.
"""

from enfilade.outcomes.trails import DRAW, MISSING, REPLY, SET, Words, length_of

SIZE, SPARE_REPLY, _NO_TABLE, FIRST_ROOT = 1, 2, 4, 8
"""Places in `code`. SIZE says how many words are in use; the rest are zeros."""


def empty(roots: int) -> "Words[int]":
    """Code with room for so many trees."""
    return Words("I", [MISSING, FIRST_ROOT + roots, REPLY]) + Words("I", bytes(4 * (5 + roots)))


def holder_of(code: "Words[int]", table: int, value: int) -> int:
    """The word in which a table has, or would put, the child for a value."""
    mask = code[table] + 0  # Signed, or Numba would take a sum with it for a float.
    place = value & mask
    while code[table + 2 + 2 * place] != value and code[table + 3 + 2 * place]:
        place = (place + 1) & mask
    return table + 3 + 2 * place


def graft(code: "Words[int]", root: int, trail: "Words[int]") -> bool:
    """Add the branch that a tree lacks. False, with nothing changed, if `code` has no room."""
    node, holder, at, fork = code[root] + 0, root, 0, 0
    while node:
        kind, source = trail[at], trail[at + 1] + 0
        if code[node] != kind or kind == REPLY or code[node + 1] != source:
            holder, at, fork = root, 0, 0  # Work with a cache of its own reads less a second time.
            break
        at += length_of(trail, at)
        value = trail[at - 1] + 0
        if kind == DRAW:
            holder, fork = node + 2 + source + value, 0
            node = code[holder] + 0
        elif kind >= SET:
            node += 2 + source
        elif code[node + 2] == value:
            node += 4
        else:
            fork, node = node, code[holder_of(code, code[node + 3] + 0, value)] + 0
    if len(code) - code[SIZE] < 2 * len(trail) + (8 * code[code[fork + 3]] + 10 if fork else 0):
        return False
    if fork:
        holder = _add_value(code, fork, trail[at - 1] + 0)
    code[holder] = code[SIZE]
    _append(code, trail, at)
    return True


def _add_value(code: "Words[int]", node: int, value: int) -> int:
    """The word for a new value's child. A table that is half full moves to a larger place."""
    table = code[node + 3] + 0
    mask, count = code[table] + 0, code[table + 1]
    if 2 * count >= mask:
        old, table = table, code[SIZE] + 0
        code[node + 3], code[table], code[SIZE] = table, 4 * mask + 3, table + 10 + 8 * mask
        for pair in range(old + 2, old + 4 + 2 * mask, 2):
            if code[pair + 1]:
                holder = holder_of(code, table, code[pair] + 0)
                code[holder - 1], code[holder] = code[pair], code[pair + 1]
    holder = holder_of(code, table, value)
    code[table + 1], code[holder - 1] = count + 1, value
    return holder


def _append(code: "Words[int]", trail: "Words[int]", at: int) -> None:
    """Write the rest of a trail at the end of `code`."""
    end, kind = code[SIZE] + 0, MISSING
    while kind != REPLY:
        kind, length = trail[at] + 0, length_of(trail, at)
        for word in range(length):
            code[end + word] = trail[at + word]
        end += length
        if kind == DRAW:
            first, branch = end - 1, trail[at + length - 1]
            end += trail[at + 1]
            code[first] = 0
            code[first + branch] = end
        elif kind < SET and kind != REPLY:
            code[end] = _NO_TABLE
            end += 1
        at += length
    code[SIZE] = end


HELPERS = (holder_of, _add_value, _append)
