"""When each condition holds, seen through the objective that it meets."""

import pytest

from tests.support.scenarios import (
    VAN,
    fell,
    fighter,
    pass_rounds,
    scratch,
    start,
    take_turn,
    trio,
)

WALL = {"walls": [{"from": [10, -50], "to": [10, 12]}]}


def awaiting(when, ruleset="victory", cast=None, **sections):
    return start(ruleset, cast, places=VAN, objectives=[{"when": when}], **sections)


def met(game):
    return game.show().objective is not None


def test_hurt_is_any_harm_and_surrender_is_none(ruleset):
    game = awaiting("hurt red count=1", ruleset)
    take_turn(game, "Bo", "surrender")
    assert not met(game)
    scratch(game, "Cy")
    assert met(game)


@pytest.mark.parametrize(
    ("going", "holding"),
    [("fall", {"down", "out"}), ("leave", {"left", "out"}), ("surrender", {"out"})],
)
def test_down_left_and_out(ruleset, going, holding):
    for kind in ("down", "left", "out"):
        game = awaiting(f"{kind} Bo", ruleset, trio(Bo={"at": [30, 10]}))
        fell(game, "Bo") if going == "fall" else take_turn(game, "Bo", going)
        assert met(game) == (kind in holding)


def test_a_side_or_a_group_means_all_of_them_unless_counted():
    cast = [*trio(), fighter("Guard", "red", 25, count=3, group="mooks")]
    for when, needed in [("down Guard", 3), ("down MOOKS count=2", 2), ("down guard 2", 2)]:
        game = awaiting(when, cast=cast)
        for number in range(1, needed + 1):
            assert not met(game)
            fell(game, f"Guard {number}")
        assert met(game)


def test_a_reserve_is_not_down():
    game = awaiting("down red", cast=trio(Cy={"arrives": "round 3"}))
    fell(game, "Bo")
    assert not game.over


def test_one_who_is_removed_is_not_waited_for():
    game = awaiting("down guards", cast=[*trio(), fighter("Guards", "red", 25, count=2)])
    game.set('fighters."Guards 2"=')
    assert not met(game)
    fell(game, "Guards 1")
    assert met(game)


@pytest.mark.parametrize(("x", "inside"), [(27.99, False), (28, True), (32, True), (32.01, False)])
def test_in_a_circle(x, inside):
    game = awaiting("in Ada van")
    game.set(f"fighters.Ada.at=[{x},10]")
    assert met(game) == inside


@pytest.mark.parametrize(
    ("grid", "at", "inside"),
    [
        ("none", [34, 14], True),
        ("none", [30, 10], True),
        ("none", [34.01, 12], False),
        ("square", [33, 13], True),
        ("square", [34, 13], False),
        ("square", [29, 10], False),
    ],
)
def test_in_a_polygon(grid, at, inside):
    places = {"back yard": {"points": [[30, 10], [34, 10], [34, 14], [30, 14]]}}
    objectives = [{"when": "in Ada back yard"}]
    game = start("victory", map={"grid": grid}, places=places, objectives=objectives)
    game.set(f"fighters.Ada.at={at}")
    assert met(game) == inside


def test_one_who_is_down_is_not_in_a_place():
    game = awaiting("in Bo van")
    fell(game, "Bo")
    game.set("fighters.Bo.at=[30,10]")
    assert not met(game)


def test_seen_needs_an_enemy_to_be_looking(ruleset):
    cast = [*trio(Ada={"at": [5, 0]}), fighter("Di", "crowd", 2, 0)]
    game = awaiting("seen Ada", ruleset, cast, map=WALL, sides={"crowd": {"neutral": True}})
    assert not met(game)
    game.set("fighters.Ada.at=[12,10]")
    assert met(game)


def test_not():
    game = awaiting("not in Ada van", cast=trio(Ada={"at": [30, 10]}))
    assert not met(game)
    game.set("fighters.Ada.at=[5,10]")
    assert game.show().objective == "not in Ada van"


def test_holding_counts_rounds_running(ruleset):
    game = awaiting("holds blue van rounds=2", ruleset, trio(Ada={"at": [30, 10]}))
    pass_rounds(game, 1)
    assert game.show().objectives[0].progress == "held 1 of 2"
    game.set("fighters.Bo.at=[31,10]")
    pass_rounds(game, 2)
    game.set("fighters.Bo.at=[15,10]")
    pass_rounds(game, 9)
    assert (met(game), game.show().round) == (True, 4)


def test_neither_a_neutral_nor_a_fallen_enemy_contests_a_place():
    cast = [*trio(Ada={"at": [30, 10]}, Bo={"at": [31, 10]}), fighter("Di", "crowd", 29)]
    game = awaiting("holds blue van", cast=cast, sides={"crowd": {"neutral": True}})
    fell(game, "Bo")
    pass_rounds(game, 9)
    assert (met(game), game.show().round) == (True, 1)
