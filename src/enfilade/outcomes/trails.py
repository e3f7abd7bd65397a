"""What some work did, in order, and how that is cut down to what a tree need hold.

A trail holds (TEST, cell, value), (DO or ASK, root, reply), (SET or ADD, length, pairs…) and (DRAW,
count, thresholds…, branch), and ends in (REPLY, value).
"""

from array import array

MISSING, TEST, REPLY, DO, ASK, SET, ADD, DRAW = range(8)
NOTES = 4
"""The words of `notes` for each cell, after as many for a count of the stretches between DOs."""
_SEEN_IN, _VALUE, _IS_WAITING, _QUEUE = range(NOTES, 2 * NOTES)

Words = array  # of "I"; a walk's `stack` is of "q" and its `streams` of "Q"


def length_of(trail: "Words[int]", at: int) -> int:
    kind = trail[at]
    if kind >= SET:
        return 2 + trail[at + 1] + (kind == DRAW)
    return 2 if kind == REPLY else 3


def prune(
    trail: "Words[int]", notes: "Words[int]", code: "Words[int]", varies: "Words[int]", assume: bool
) -> int:
    """Shorten a trail in place, and give its new length. `notes` is working space.

    It keeps no test of a value that is known, and its writes wait for the next call. To `assume`
    that only the cells in `varies` ever change also drops the others, and calls that cannot vary.
    """
    at = kept = waiting = 0
    notes[0] += 1
    while True:
        kind, source = trail[at], trail[at + 1] + 0
        following = at + length_of(trail, at)
        if kind == SET:
            for pair in range(at + 2, following, 2):
                if not assume or varies[trail[pair]]:
                    waiting = _hold_back(notes, waiting, trail[pair] + 0, trail[pair + 1])
        elif kind == TEST:
            note = NOTES * source
            if notes[note + _SEEN_IN] != notes[0] and (not assume or varies[source]):
                notes[note + _SEEN_IN], notes[note + _VALUE] = notes[0], trail[at + 2]
                kept = _move(trail, at, following, kept)
        elif kind >= ADD:
            kept = _move(trail, at, following, kept)
        elif kind == REPLY or not (assume and code[code[source]] == REPLY):
            kept = _move(trail, at, following, _put_writes(trail, kept, notes, waiting))
            if kind == REPLY:
                return kept
            waiting = 0
            notes[0] += kind == DO
        at = following


def _hold_back(notes: "Words[int]", waiting: int, cell: int, value: int) -> int:
    note = NOTES * cell
    if notes[note + _SEEN_IN] == notes[0] and notes[note + _VALUE] == value:
        return waiting
    notes[note + _SEEN_IN], notes[note + _VALUE] = notes[0], value
    if notes[note + _IS_WAITING]:
        return waiting
    notes[note + _IS_WAITING], notes[NOTES * waiting + _QUEUE] = 1, cell
    return waiting + 1


def _put_writes(trail: "Words[int]", kept: int, notes: "Words[int]", waiting: int) -> int:
    if not waiting:
        return kept
    trail[kept], trail[kept + 1] = SET, 2 * waiting
    for index in range(waiting):
        cell, pair = notes[NOTES * index + _QUEUE] + 0, kept + 2 + 2 * index
        trail[pair], trail[pair + 1] = cell, notes[NOTES * cell + _VALUE]
        notes[NOTES * cell + _IS_WAITING] = 0
    return kept + 2 + 2 * waiting


def _move(trail: "Words[int]", start: int, end: int, to: int) -> int:
    for word in range(end - start):
        trail[to + word] = trail[start + word]
    return to + end - start


HELPERS = (length_of, _hold_back, _put_writes, _move)
