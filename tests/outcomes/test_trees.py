"""Cutting a trail down to what a tree need hold."""

from array import array

from enfilade.outcomes import trees
from enfilade.outcomes.trees import ASK, DO, REPLY, SET, TEST

ROOT = trees.FIRST_ROOT


def pruned(*nodes, varies=None):
    """With `varies`, other cells are taken for granted. The tree of ROOT is a bare reply."""
    code = trees.empty(2)
    code[ROOT] = trees.SPARE_REPLY
    trail = array("I", [word for node in (*nodes, (REPLY, 0, ROOT)) for word in node])
    notes = array("I", bytes(4 * trees.NOTES * 5))
    for cell in varies or ():
        notes[trees.NOTES * cell + trees.VARIES] = True
    return list(trail[: trees.prune(trail, notes, code, varies is not None) - 3])


def test_a_cell_is_tested_again_only_after_a_call_that_may_have_written_it():
    test = (TEST, 1, 7)
    assert pruned(test, test, (ASK, ROOT, 0), test) == [*test, ASK, ROOT, 0]
    assert pruned(test, (DO, ROOT, 0), test) == [*test, DO, ROOT, 0, *test]


def test_writes_are_gathered_but_come_before_the_next_call():
    first, second, third = (SET, 1, 5), (SET, 2, 6), (SET, 1, 8)
    found = pruned(first, (TEST, 1, 5), second, (TEST, 3, 0), third, (ASK, ROOT, 0), first)
    assert found == [TEST, 3, 0, SET, 1, 8, SET, 2, 6, ASK, ROOT, 0, SET, 1, 5]


def test_writing_what_was_read_is_dropped():
    assert pruned((TEST, 1, 5), (SET, 1, 5)) == [TEST, 1, 5]


def test_what_cannot_vary_is_dropped_when_that_is_assumed():
    nodes = (TEST, 0, 0), (SET, 1, 0), (ASK, ROOT, 0), (ASK, ROOT + 1, 3), (TEST, 2, 0)
    assert pruned(*nodes, varies={2}) == [ASK, ROOT + 1, 3, TEST, 2, 0]
