"""Fighters who arrive later, and fighters who break."""

import pytest

import enfilade
from enfilade.play.log import plain
from tests.support.scenarios import (
    SHOOT,
    fell,
    fighter,
    of_type,
    pass_rounds,
    scene,
    start,
    states,
    trio,
)


def test_a_reserve_acts_in_the_round_in_which_it_arrives(ruleset):
    game = start(ruleset, trio(Ada={}, Bo={"arrives": "round 2"}))
    assert (states(game)["Bo"], game.show().fighters["Bo"].down) == ("waiting", False)
    assert pass_rounds(game, 2) == [(1, "Ada"), (1, "Cy"), (2, "Ada"), (2, "Bo"), (2, "Cy")]
    assert [event["who"] for event in of_type(game.events("blue"), "arrived")] == ["Bo"]


def test_an_enemy_learns_nothing_of_a_reserve(ruleset):
    objectives = [{"side": "blue", "when": "down Cy"}]
    game = start(ruleset, trio(Cy={"arrives": "round 3"}), objectives=objectives)
    pass_rounds(game, 1)
    assert "Cy" not in repr(plain([game.show("blue"), game.events("blue")]))
    assert "Cy" not in repr(game.legal_actions("blue"))
    with pytest.raises(enfilade.InputError, match='unknown fighter "Cy"'):
        game.act(f"{SHOOT[ruleset]} Cy", "blue")
    assert states(game, "red")["Cy"] == "waiting"
    pass_rounds(game, 2)
    assert game.show("blue").objectives[0].name == "down Cy"


def test_a_reserve_sees_nothing_for_its_side(ruleset):
    walled = {"walls": [{"from": [10, -50], "to": [10, 50]}]}
    game = start(ruleset, trio(Cy={"at": [6, 10], "arrives": "round 2"}), map=walled)
    assert "Ada" not in states(game, "red")
    pass_rounds(game, 1)
    assert "Ada" in states(game, "red")


def test_a_reserve_cannot_be_harmed():
    cast = trio(Ada={"weapon": "rifle"}, Bo={"arrives": "round 2"})
    with pytest.raises(enfilade.Refused, match="Bo has not arrived"):
        enfilade.odds(scene("victory", cast), ["Ada: fire Bo"])


def test_fire_on_an_area_does_not_find_a_reserve():
    cast = trio(Ada={"weapon": "machine-gun"}, Cy={"at": [15, 10.5], "arrives": "round 2"})
    assert list(enfilade.odds(scene("bands", cast), ["Ada: saturate Bo"]).targets) == ["Bo"]


def test_a_side_with_a_reserve_due_is_still_in_the_fight(ruleset):
    game = start(ruleset, trio(Cy={"arrives": "round 3"}))
    fell(game, "Bo")
    assert pass_rounds(game, 3) == [(1, "Ada"), (2, "Ada"), (3, "Ada"), (3, "Cy")]


def test_a_side_whose_reserve_waits_on_something_else_is_not(ruleset):
    game = start(ruleset, trio(Cy={"arrives": "hurt Ada"}))
    fell(game, "Bo")
    assert (game.show().winner, states(game)["Cy"]) == ("blue", "waiting")


def test_an_arrival_comes_before_the_last_side_standing(ruleset):
    game = start(ruleset, trio(Cy={"arrives": "down Bo"}))
    fell(game, "Bo")
    assert (game.over, states(game)["Cy"]) == (False, "up")


def test_rounds_go_by_while_everyone_is_waited_for(ruleset):
    cast = [fighter("Ada", "blue", arrives="round 3"), fighter("Bo", "red", 9, arrives="after 3")]
    assert pass_rounds(start(ruleset, cast), 4) == [(3, "Ada"), (4, "Ada"), (4, "Bo")]


def test_a_reserve_stays_away_through_an_edit_until_the_gm_calls_it(ruleset):
    game = start(ruleset, trio(Cy={"arrives": "round 9"}))
    game.set("fighters.Cy.at=[22,10]")
    assert states(game)["Cy"] == "waiting"
    assert [event["who"] for event in of_type(game.set("fighters.Cy.arrives="), "arrived")] == [
        "Cy"
    ]
    assert (states(game, "blue")["Cy"], game.show().next) == ("up", "Ada")


def test_a_drone_comes_and_goes_with_its_owner():
    cast = [
        *trio(Cy={"arrives": "round 2"}),
        fighter("Kite", "red", 22, owner="Cy", tags=["Drone"]),
    ]
    game = start("bands", cast)
    assert (states(game)["Kite"], "Kite" in states(game, "blue")) == ("waiting", False)
    pass_rounds(game, 1)
    assert states(game, "blue")["Kite"] == "up"


def test_breaking_gives_the_ways_out_a_point_for_good(ruleset):
    game = start(ruleset, trio(Ada={"breaks": "not seen Bo"}))
    assert not {"Ada: leave", "Ada: surrender"} & {*game.legal_actions()}
    assert of_type(game.set("fighters.Bo.status.hidden=true"), "broke")[0]["who"] == "Ada"
    game.set("fighters.Bo.status.hidden=false")
    assert {"Ada: leave", "Ada: surrender"} <= {*game.legal_actions()}


@pytest.mark.parametrize(("grid", "most"), [("square", 1.5), ("none", 1)])
def test_with_bodies_a_reserve_steps_aside_for_whoever_has_its_place(grid, most):
    game = start("victory", trio(Cy={"arrives": "round 2"}), map={"grid": grid, "bodies": True})
    game.set("fighters.Ada.at=[20,10]")
    pass_rounds(game, 1)
    assert 0.5 <= enfilade.measure(game, "Ada", "Cy").distance_m <= most
