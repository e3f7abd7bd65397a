"""Adding and removing fighters in play."""

import pytest

import enfilade
from tests.promises.conftest import nerve  # noqa: F401 (a fixture)
from tests.scenario.conftest import ruleset  # noqa: F401 (a fixture)
from tests.support.scenarios import (
    fell,
    fighter,
    of_type,
    pass_rounds,
    pass_until,
    scene,
    start,
    states,
    trio,
)

# ruff: noqa: F811 (fixtures are asked for by name)

GIL = 'fighters.Gil={ side = "red", at = [9, 9] }'


def test_a_fighter_is_added_and_it_is_still_the_same_turn(ruleset):
    game = start(ruleset, trio()[:2])
    game.act("pass")
    assert [event["who"] for event in of_type(game.set(GIL), "arrived")] == ["Gil"]
    assert (states(game, "blue")["Gil"], game.show().next) == ("up", "Bo")
    turns = pass_rounds(game, 2)
    assert [turn for turn in turns if turn != (1, "Gil")] == [
        (1, "Bo"),
        (2, "Ada"),
        (2, "Bo"),
        (2, "Gil"),
    ]


def test_removing_the_last_in_order_on_their_turn_begins_the_next_round(ruleset):
    game = start(ruleset)
    pass_until(game, lambda shown: shown.next == "Cy")
    game.set("fighters.Cy=")
    assert (game.show().round, game.show().next, list(states(game))) == (2, "Ada", ["Ada", "Bo"])
    game.undo()
    assert (game.show().round, game.show().next) == (1, "Cy")


def test_removing_one_who_has_acted_costs_no_one_a_turn(ruleset):
    game = start(ruleset, [*trio(), fighter("Di", "red", 2)])
    pass_until(game, lambda shown: shown.next == "Cy")
    game.set("fighters.Bo=")
    turns = pass_rounds(game, 2)
    assert sorted(turns) == [(1, "Cy"), (1, "Di"), (2, "Ada"), (2, "Cy"), (2, "Di")]


def test_one_who_is_removed_is_no_one_to_anybody(ruleset):
    game = start(ruleset)
    game.set("fighters.Cy=")
    assert all("Cy" not in repr(game.show(side)) for side in (None, "blue", "red"))
    with pytest.raises(enfilade.InputError, match="has been removed"):
        game.set("fighters.Cy.at=[1,1]")


def test_removing_the_last_enemy_ends_the_fight_and_adding_one_reopens_it(ruleset):
    game = start(ruleset)
    game.set("fighters.red=")
    assert game.show().winner == "blue"
    game.set(GIL)
    assert (game.over, game.show().winner) == (False, None)


def test_a_name_can_be_used_again_for_a_fresh_fighter():
    game = start("victory")
    fell(game, "Cy")
    game.set("fighters.Cy=")
    game.set('fighters.Cy={ side = "blue", at = [1, 1] }')
    cy = game.show("red").fighters["Cy"]
    assert (cy.state, cy.side, cy.at, cy.wounds) == ("up", "blue", (1, 1), "unhurt")


def test_a_question_about_one_who_is_removed_is_dropped(nerve):
    game = enfilade.Game(enfilade.load(nerve / "orchard.toml", [GIL]), seed=0)
    game.act("Ada: shoot Bo")
    assert game.show().question.kind == "reaction"
    assert of_type(game.set("fighters.Bo="), "rolled") == []
    assert game.show().question.kind == "turn"


def test_a_newcomer_behind_a_wall_is_unknown_and_so_is_all_to_a_new_side(ruleset):
    game = start(ruleset, map={"walls": [{"from": [25, -50], "to": [25, 50]}]})
    game.set('fighters.Gil={ side = "green", at = [30, 9] }')
    assert ("Gil" in states(game, "blue"), list(states(game, "green"))) == (False, ["Gil"])
    assert of_type(game.events("blue"), "arrived") == []


def test_a_bad_newcomer_changes_nothing():
    game = start("victory")
    before = game.show(), game.events()
    for setting in ('fighters.Gil={ side = "red" }', "fighters.Gil=", "fighters.Bo.name=Ben"):
        with pytest.raises(enfilade.InputError):
            game.set(setting)
    assert (game.show(), game.events()) == before


def test_changes_of_cast_are_saved_with_their_history(tmp_path):
    with enfilade.Game(scene("victory"), seed=0, save=tmp_path / "a.game") as game:
        game.set(GIL)
        game.set("fighters.Bo=")
    with enfilade.Game.open(tmp_path / "a.game") as game:
        assert list(states(game)) == ["Ada", "Cy", "Gil"]
        game.undo()
        game.undo()
        assert list(states(game)) == ["Ada", "Bo", "Cy"]
        game.redo()
        assert list(states(game)) == ["Ada", "Bo", "Cy", "Gil"]
