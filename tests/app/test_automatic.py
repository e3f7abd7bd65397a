"""Sides that a game leaves to policies. Plans make the default policy's choices known."""

import pytest

from enfilade import Game, InputError
from tests.support.victory import duel

DUEL = duel({"plan": ["pass"]}, {"plan": ["pass"]})


def test_the_side_answers_each_action_and_undo_takes_back_both():
    game = Game(DUEL, policies={"RED": "default"})
    assert [event["text"] for event in game.act("pass")] == ["Ada: pass", "Bo: pass", "Round 2"]
    game.undo()
    assert game.turns == []
    game.redo()
    assert game.turns == ["Ada", "Bo"]


def test_a_side_that_is_to_decide_plays_as_soon_as_it_is_left_and_can_be_taken_back():
    assert Game(DUEL, policies={"blue": "default"}).turns == ["Ada"]
    game = Game(DUEL)
    assert [event["text"] for event in game.set_policy("blue")] == ["Ada: pass"]
    game.set_policy("blue", "person")
    game.act("Bo: pass")
    assert (game.policies, game.show().next) == ({}, "Ada")
    with pytest.raises(InputError, match="unknown side"):
        game.set_policy("green")


def test_with_no_person_in_it_a_fight_without_end_stops():
    game = Game(DUEL, policies={"blue": "default", "red": "default"})
    assert game.show().round == 52


def test_saves_and_bytes_remember_the_policies(tmp_path):
    Game(DUEL, save=tmp_path / "a.game", policies={"red": "search:5"}).close()
    with Game.open(tmp_path / "a.game") as game:
        assert game.policies == {"red": "search:5"}
        game.set_policy("red")
        stored = Game.loads(game.dumps())
    stored.act("Ada: pass")
    assert stored.turns == ["Ada", "Bo"]
    assert Game.loads(Game(DUEL, policies={"red": "random"}).dumps()).policies == {"red": "random"}


def test_the_terminal_and_the_library_share_them(tmp_path, cli):
    save, script = tmp_path / "a.game", tmp_path / "script.txt"
    script.write_text("Ada: pass")
    Game(DUEL, save=save).close()
    assert cli("play", save, "--policy", "red", "--script", script).code == 0
    with Game.open(save) as game:
        game.act("Ada: pass")
        assert game.turns == ["Ada", "Bo"] * 2
        game.set_policy("red", None)
    assert cli("play", save, "--script", script, "--json").json["state"]["next"] == "Bo"


def test_a_users_agent_waits_to_be_given_again():
    def kneel(view):
        return "Bo: kneel"

    game = Game.loads(Game(DUEL, policies={"red": kneel}).dumps())
    game.act("Ada: pass")
    assert game.show().next == "Bo"
    assert game.set_policy("red", kneel)[0]["text"] == "Bo: kneel"
