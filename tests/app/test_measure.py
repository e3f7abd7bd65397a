from fractions import Fraction

import pytest

import enfilade
from enfilade.app.measure import measure
from tests.support.encounters import encounter, lines


def duel(a, b, walls=(), zones=(), status=None, **layout):
    return encounter(
        "victory",
        {"name": "Ada", "side": "blue", "at": a, "weapon": "rifle", "stats": {"dexterity": 9}},
        {"name": "Bo", "side": "red", "at": b, "weapon": "rifle", "status": status or {}},
        map={"grid": "square", "cell": "5 ft", "walls": list(walls), "zones": list(zones)} | layout,
    )


LOW_WALL = {"from": [8, -3], "to": [8, 3], "material": "brick", "height": 1.1}


def test_the_fixed_keys(cli):
    found = cli(
        "measure", "warehouse", "ada", "di", "--set", "fighters.Ada.at=[8,9]", "--json"
    ).json
    assert {key: found[key] for key in ("distance_m", "cells", "line", "seen", "exposed")} == {
        "distance_m": 9.0,
        "cells": 6,
        "line": True,
        "seen": "1/2",
        "exposed": "1/2",
    }
    assert (found["cover"], found["why"]) == ("medium", "concrete wall, 50% of the body")


def test_with_no_grid_there_are_no_cells(cli):
    found = cli("measure", "crossroads", "Ada", "Bo", "--json").json
    assert (found["distance_m"], found["seen"], "cells" in found) == (24, "1", False)


def test_either_end_may_be_a_place(cli):
    found = measure(duel([0, 0], [8, 0], [LOW_WALL]), "Ada", (8, 0))
    assert (found.b, found.stopped, found.cover) == ("8,0", Fraction(1, 2), None)
    assert found.walk_m == pytest.approx(9 * 1.524)
    ran = cli("measure", "warehouse", "8,9", "Di")
    assert "8 exposed, 8 stopped" in ran.out
    assert "feet  ████" in ran.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("Ada", "Bob"), 'did you mean "Bo"'),
        (("Ada", "40,2"), "off the map"),
        (("Ada", "1.5,2"), "whole numbers"),
        (("Ada", "Bo", "--as", "blue"), "unknown fighter"),
    ],
)
def test_bad_ends_are_refused(cli, arguments, message):
    ran = cli("measure", "warehouse", *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


def test_undoing_a_step_restores_sight_cover_and_odds():
    wall = {"from": [2, -4], "to": [2, 2], "height": 1.1}
    game = enfilade.Game(duel([1, 0], [8, 0], [wall]), seed=1)

    def facts():
        return measure(game, "Bo", "Ada"), enfilade.odds(game, "Bo: precise Ada")

    before = facts()
    game.act("Ada: move to=2,3")
    assert (before[0].cover, facts()[0].cover) == ("medium", "none")
    game.undo()
    assert facts() == before


def test_stated_cover_replaces_the_maps_and_smoke_counts_once():
    smoke = {"kind": "smoke", "centre": [4, 0.5], "radius": 2}
    low_wall = LOW_WALL | {"from": [20, -3], "to": [20, 3]}
    both = duel([0, 0], [20, 0], [low_wall], [smoke], {"cover": "light"})
    stated = duel([0, 0], [20, 0], status={"cover": "light"}, visibility="poor")
    action = "Ada: precise Bo"
    rules = [modifier.rule for modifier in enfilade.odds(both, action).modifiers]
    assert rules.count("victory.cover") == rules.count("victory.visibility") == 1
    assert lines(both, action) == lines(stated, action)
    assert lines(both, action) != lines(duel([0, 0], [20, 0], status={"cover": "light"}), action)
    assert enfilade.odds(both, action).targets == enfilade.odds(stated, action).targets
