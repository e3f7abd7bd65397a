"""What the default policy does beyond the odds of one attack."""

import pytest

import enfilade
from tests.support.victory import duel, extra


@pytest.mark.parametrize(
    ("weapon", "shoot", "choice"),
    [("rifle", 1, "full-reload"), ("rifle", 10, "reload-shoot"), ("smg", 1, "reload-shoot")],
)
def test_it_fills_a_shell_feed_when_precise_shots_make_up_for_the_turn(weapon, shoot, choice):
    ada = {"weapon": weapon, "loaded": 0, "spare": 9, "stats": {"dexterity": 8, "shoot": shoot}}
    encounter = duel(ada, rules={"move": {"alone": 0}})
    assert enfilade.Game(encounter, seed=1).auto()[0]["action"].split()[1] == choice


@pytest.mark.parametrize(("weapon", "leaves"), [("sword", True), ("rifle", False)])
def test_it_leaves_a_melee_of_friends_unless_it_can_attack_from_there(weapon, leaves):
    in_it = {"status": {"melee": "pit"}}
    encounter = duel({"weapon": weapon, **in_it}, None, extra("Cy", "blue", at=(1, 1), **in_it))
    assert (enfilade.Game(encounter, seed=1).auto()[0]["action"] == "Ada: disengage") is leaves


def test_a_shooter_who_is_chased_turns_and_fires_in_the_end():
    fists = {"weapon": "hunting-bow", "loaded": 0, "spare": 0}
    ada = {"at": [23, 7], "weapon": "crossbow", "loaded": 0, "spare": 1}
    bo, cy = fists | {"at": [23, 8]}, extra("Cy", at=(22, 8), **fists)
    game = enfilade.Game(duel(ada, bo, cy, map={"grid": "square", "size": [24, 14]}), seed=1)
    assert any(event["type"] == "fired" for event in game.finish(rounds=14))


def test_it_reloads_rather_than_club_with_a_gun_whose_bursts_would_do_more():
    ada = {"weapon": "assault-rifle", "loaded": 0, "spare": 90, "status": {"serious": 2}}
    ada["stats"] = {"dexterity": 6, "shoot": 4, "melee": 7}
    encounter = duel(ada, {"at": [1, 0]}, rules={"move": {"alone": 0}})
    assert enfilade.Game(encounter, seed=1).auto()[0]["action"] == "Ada: full-reload"
