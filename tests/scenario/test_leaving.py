"""`leave`, `surrender` and `pass why=`."""

import pytest

import enfilade
from tests.support.encounters import encounter
from tests.support.scenarios import (
    VAN,
    fighter,
    of_type,
    pass_rounds,
    scene,
    scratch,
    start,
    states,
    take_turn,
    trio,
)


def can_leave(game):
    try:
        game.act("leave")
    except enfilade.Refused as refusal:
        assert refusal.rule.endswith(".leave")
        return False
    return True


@pytest.mark.parametrize("verb", ["leave", "surrender"])
def test_one_who_goes_takes_no_more_turns_and_is_not_down(ruleset, verb):
    game, word = start(ruleset), {"leave": "left", "surrender": "surrendered"}[verb]
    scratch(game, "Bo")
    before = game.show().fighters["Bo"]
    assert [event["who"] for event in of_type(take_turn(game, "Bo", verb), word)] == ["Bo"]
    game.set("fighters.Cy.at=[21,10]")
    assert pass_rounds(game, 2) == [(1, "Cy"), (2, "Ada"), (2, "Cy")]
    bo = game.show("blue").fighters["Bo"]
    assert (bo.state, bo.down, bo.wounds, bo.harm) == (word, False, before.wounds, before.harm)
    assert bo.at == (None if verb == "leave" else (15, 10))


def test_the_last_to_leave_hands_over_the_fight(ruleset):
    game = start(ruleset)
    game.act("leave")
    assert game.show().winner == "red"


def test_with_an_exit_it_is_the_only_way_out():
    for at, allowed in [([0, 0], False), ([29, 10], True)]:
        game = start("victory", trio(Ada={"at": at}), map={"size": [40, 20]}, places=VAN)
        assert ("Ada: leave" in game.legal_actions()) == allowed == can_leave(game)


@pytest.mark.parametrize(
    ("grid", "at", "allowed"),
    [
        ("none", [1.5, 10], True),
        ("none", [1.6, 10], False),
        ("none", [9, 19], True),
        ("square", [39, 5], True),
        ("square", [38, 5], False),
        ("hex", [-3, 6], True),
        ("hex", [-2, 6], False),
    ],
)
def test_with_none_the_edge_is(grid, at, allowed):
    game = start("victory", trio(Ada={"at": at}), map={"size": [40, 20], "grid": grid})
    assert can_leave(game) == allowed


def test_with_no_map_anywhere_is():
    cast = [{"name": "Ada", "side": "blue"}, {"name": "Bo", "side": "red"}]
    assert can_leave(enfilade.Game(encounter("bands", *cast)))


@pytest.mark.parametrize(
    ("objective", "listed"),
    [
        ({"side": "blue", "when": "down Bo"}, set()),
        ({"side": "blue", "when": "left Ada"}, {"leave"}),
        ({"side": "blue", "when": "out blue"}, {"leave", "surrender"}),
        ({"side": "red", "when": "out blue"}, set()),
    ],
)
def test_they_are_listed_only_where_they_have_a_point(objective, listed):
    verbs = {
        action.split()[1] for action in start("victory", objectives=[objective]).legal_actions()
    }
    assert verbs & {"leave", "surrender"} == listed


def test_a_side_that_did_not_see_someone_leave_is_not_told(ruleset):
    game = start(ruleset, map={"walls": [{"from": [10, -50], "to": [10, 50]}]})
    take_turn(game, "Bo", "leave")
    pass_rounds(game, 2)
    assert (list(states(game, "blue")), of_type(game.events("blue"), "left")) == (["Ada"], [])


def test_passing_spends_the_whole_turn_and_says_on_what(ruleset):
    game = start(ruleset)
    (acted,) = of_type(game.act('Ada: pass why="picks the lock"', "blue"), "acted")
    assert (acted["text"], game.show().next) == ('Ada: pass why="picks the lock"', "Bo")


@pytest.mark.parametrize(
    ("ruleset", "action"), [("ease", "Ada: area at=15,10"), ("bands", "Ada: saturate Bo")]
)
def test_a_zone_of_fire_goes_with_whoever_kept_it_up(ruleset, action):
    cast = [*trio(Ada={"weapon": "machine-gun"}), fighter("Di", "blue", 0, 0)]
    game = start(ruleset, cast)
    game.act(action)
    assert game.show().notes
    game.set("fighters.Ada=")
    assert not game.show().notes


def test_in_odds_one_who_surrenders_is_not_down_and_is_shot_at_no_more():
    fight = scene("victory", trio(Bo={"weapon": "rifle"}))
    ada = enfilade.odds(fight, ["Ada: surrender", "Bo: fire Ada"]).targets["Ada"]
    assert (ada.hit, ada.down, ada.wounds) == (0, 0, {"unhurt": 1})
