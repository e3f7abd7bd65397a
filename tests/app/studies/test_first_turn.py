"""`simulate` says when the file's order decided who began."""

import pytest

import enfilade
from enfilade.reports.verdicts import verdicts
from tests.support.encounters import encounter

ALWAYS = "blue goes first only because of the order of the file. To draw for it, set options.order"


def notes(ruleset, *before, red=None, **sections):
    twins = encounter(
        ruleset,
        *before,
        {"name": "A", "side": "blue", "at": [0, 0]},
        {"name": "B", "side": "red", "at": [20, 0]} | (red or {}),
        {"name": "C", "side": "blue", "at": [0, 5]},
        **sections,
    )
    result = enfilade.simulate(twins, 1, seed=1, rounds=1, workers=1, engine="plain")
    assert set(result.notes) <= set(verdicts(result))
    return " ".join(result.notes)


@pytest.mark.parametrize("ruleset", ["victory", "ranks", "bands"])
def test_between_equals_the_cause_is_named_unless_the_order_is_rolled(ruleset):
    assert notes(ruleset).startswith(ALWAYS)
    assert notes(ruleset, options={"order": "rolled"}) == ""


def test_where_initiative_is_rolled_the_file_breaks_only_its_ties():
    assert notes("ease").startswith("When the dice are level, the order of the file")
    assert notes("ease", options={"initiative": "fixed"}).startswith(ALWAYS)


def test_nothing_is_said_when_the_rules_decide():
    assert notes("victory", red={"stats": {"wits": 4}}) == ""
    assert notes("ease", red={"stats": {"initiative": 9}}) == ""
    assert notes("bands", options={"momentum": "blue"}) == ""


def test_a_bystander_who_acts_first_is_passed_over():
    crowd = {"name": "N", "side": "crowd", "at": [9, 9]}
    assert notes("ranks", crowd, sides={"crowd": {"neutral": True}}).startswith(ALWAYS)
