from fractions import Fraction

import pytest

import enfilade
from tests.support.bands import Table, ally, status
from tests.support.close_quarters import SQUARES


def beside(wounds, *others, at=(0, 1), **keys):
    return Table(ally(at, **status(wounds=wounds)), *others, **{"map": SQUARES} | keys)


@pytest.mark.rule("bands.aid")
def test_aid_takes_off_a_point_once_and_may_bring_someone_round():
    table = beside(4)
    # Notice 1 fails on 5 or less.
    assert enfilade.odds(table.encounter, "Ada: aid Cy").targets["Cy"].down == Fraction(10, 36)
    cy = table.do("Ada: aid Cy outcome=costly")["Cy"]
    assert (cy.wounds, cy.down, cy.posture) == (3, False, "prone")
    assert "has had first aid" in table.refusal("Ada: aid Cy").reason
    assert beside(5).do("Ada: aid Cy outcome=clean")["Cy"].down
    assert not beside(2).do("Ada: aid Cy outcome=unstable").allows("Ada: aid Cy")


def test_aid_needs_reach_which_a_move_may_give():
    table = beside(2, at=(0, 4))
    assert not table.allows("Ada: aid Cy")
    assert table.do("Ada: aid Cy to=0,3 outcome=clean")["Cy"].wounds == 1
    pairs = [{"between": ["Ada", "Cy"], "band": "near"}]
    assert not beside(2, apart=None, map={}, pairs=pairs).allows("Ada: aid Cy")
    assert beside(2, apart=None, map={}).allows("Ada: aid Cy")


def test_a_drone_comes_back_with_its_owner():
    table = beside(4, ally((5, 5), name="Kite", owner="Cy"))
    assert table["Kite"].down and not table.do("Ada: aid Cy outcome=clean")["Kite"].down


@pytest.mark.rule("bands.drag")
def test_drag_goes_half_a_sprint_and_the_hold_ends_with_a_move_alone():
    table = beside(4)
    assert not table.allows("Ada: drag Cy to=7,0")
    table.do("Ada: drag Cy to=6,0")
    assert (table["Ada"].at, table["Cy"].at, table["Ada"].dragging) == ((6, 0), (6, 0), "Cy")
    assert table.do("Ada: step to=6,1")["Ada"].dragging is None
    assert "is not down" in beside(1).refusal("Ada: drag Cy").reason


def test_under_fire_a_drag_is_a_step():
    table = beside(4, ada=status(cover="under-fire"))
    assert table.allows("Ada: drag Cy to=1,0") and not table.allows("Ada: drag Cy to=2,0")
