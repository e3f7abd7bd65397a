"""The trees in which a memory keeps its lessons, and how a trail becomes a branch of one.

A fight is a row of cells, each the number of a value. A trail says what some work did, in entries
of three words. `code` holds a tree of the same entries for each piece of work:

    TEST   cell, value      go on by the value of a cell
    DO     root, reply      walk another tree, and go on by its reply
    ASK    root, reply      the same, but what that tree writes is taken back
    DRAW   fork, branch     go on by a draw from the fight's stream
    SET    cell, value
    ADD    cell, amount
    REPLY  value, root      the end

In a tree the first four have a fourth word. The child for the value that was met first comes
straight after, which lets a processor run ahead. The fourth word leads to the others: a table of
mask, count, (value, child)…, hashed by the mask. A root is the word that holds a tree's first node.
Node 0 stands for what is not learnt.
"""

from array import array

MISSING, TEST, DO, ASK, DRAW, SET, ADD, REPLY = range(8)
SIZE, SPARE_REPLY, _NO_TABLE, FIRST_ROOT = 1, 2, 4, 8
"""Places in `code`. SIZE says how many words are in use; the rest are zeros."""
NOTES = 5
"""The words of `notes` for each cell, after as many for a count of the stretches between DOs."""
VARIES, _SEEN_IN, _VALUE, _IS_WAITING, _QUEUE = range(NOTES, 2 * NOTES)

Words = array  # of "I"; a walk's `stack` is of "q" and its `streams` of "Q"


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


def prune(trail: "Words[int]", notes: "Words[int]", code: "Words[int]", assume: bool) -> int:
    """Shorten a trail in place, and give its new length.

    It keeps no test of a value that is known, and its writes wait for the next call. To `assume`
    that only what has varied ever changes also drops other cells, and calls that cannot vary.
    """
    at = end = waiting = 0
    notes[0] += 1
    while True:
        kind, source, value = trail[at], trail[at + 1] + 0, trail[at + 2]
        at, note = at + 3, NOTES * source
        if kind == SET:
            if not assume or notes[note + VARIES]:
                waiting = _hold_back(notes, waiting, source, value)
        elif kind == TEST:
            if notes[note + _SEEN_IN] != notes[0] and (not assume or notes[note + VARIES]):
                notes[note + _SEEN_IN], notes[note + _VALUE] = notes[0], value
                end = _put(trail, end, kind, source, value)
        elif kind in (ADD, DRAW):
            end = _put(trail, end, kind, source, value)
        elif kind == REPLY or not (assume and code[code[source]] == REPLY):
            end = _put(trail, _put_writes(trail, end, notes, waiting), kind, source, value)
            if kind == REPLY:
                return end
            waiting = 0
            notes[0] += kind == DO


def _hold_back(notes: "Words[int]", waiting: int, cell: int, value: int) -> int:
    note = NOTES * cell
    if notes[note + _SEEN_IN] == notes[0] and notes[note + _VALUE] == value:
        return waiting
    notes[note + _SEEN_IN], notes[note + _VALUE] = notes[0], value
    if notes[note + _IS_WAITING]:
        return waiting
    notes[note + _IS_WAITING], notes[NOTES * waiting + _QUEUE] = 1, cell
    return waiting + 1


def _put_writes(trail: "Words[int]", end: int, notes: "Words[int]", waiting: int) -> int:
    for index in range(waiting):
        cell = notes[NOTES * index + _QUEUE] + 0
        end = _put(trail, end, SET, cell, notes[NOTES * cell + _VALUE])
        notes[NOTES * cell + _IS_WAITING] = 0
    return end


def _put(words: "Words[int]", end: int, kind: int, source: int, value: int) -> int:
    words[end], words[end + 1], words[end + 2] = kind, source, value
    return end + 3


def graft(code: "Words[int]", trail: "Words[int]") -> bool:
    """Add the branch that a tree lacks. False, with nothing changed, if `code` has no room."""
    at, root = 0, trail[len(trail) - 1] + 0
    node, fork = code[root] + 0, 0
    while node:
        kind, value = trail[at], trail[at + 2] + 0
        if code[node] != kind or kind == REPLY or code[node + 1] != trail[at + 1]:
            at = fork = 0  # Work with a cache of its own reads less a second time.
            break
        at += 3
        if kind >= SET:
            node += 3
        elif code[node + 2] == value:
            node += 4
        else:
            fork, node = node, code[holder_of(code, code[node + 3] + 0, value)] + 0
    if len(code) - code[SIZE] < 2 * len(trail) + (8 * code[code[fork + 3]] + 10 if fork else 0):
        return False
    holder = _add_value(code, fork, trail[at - 1] + 0) if fork else root
    code[holder] = size = code[SIZE] + 0
    while at < len(trail):
        size = _put(code, size, trail[at], trail[at + 1], trail[at + 2])
        if trail[at] < SET:
            code[size], size = _NO_TABLE, size + 1
        at += 3
    code[SIZE] = size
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


HELPERS = (holder_of, _hold_back, _put_writes, _put, _add_value)
