"""The example bot, driven through plain messages."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

BOT = Path(__file__).parents[2] / "examples" / "chat" / "bot.py"
Bot = runpy.run_path(str(BOT))["Bot"]
AMBUSH = """!new
ruleset = "victory"
fighters = [
  { name = "Ada", side = "blue", at = [0, 0], weapon = "rifle", stats = { dexterity = 9 } },
  { name = "Bo", side = "red", at = [9, 0], plan = ["pass"], stats = { dexterity = 7 } },
  { name = "Lurker", side = "red", at = [9, 9], plan = ["pass"], status = { hidden = true } },
]
"""


@pytest.fixture
def store():
    return {}


@pytest.fixture
def say(store):
    """Each message meets a new bot, so nothing is remembered but what is in the store."""

    def say(user, message, channel="tavern"):
        heard = {}
        for reply in Bot(store, seed=1).hear(channel, user, message):
            heard[reply.user] = reply.png or heard.get(reply.user, "") + reply.text
        return heard

    say("gm", AMBUSH)
    say("ann", "!join Blue")
    return say


def test_each_player_hears_only_what_their_side_sees(say):
    say("rex", "!join red")
    assert say("ann", "!kneel") == dict.fromkeys(["gm", "ann", "rex"], "Ada: kneel\nNext: Bo")
    assert say("rex", "!pass")["ann"] == "Bo: pass"
    heard = say("rex", "!Lurker: prone")
    assert heard["ann"] == "Round 2\nNext: Ada"
    assert heard["rex"] == heard["gm"] == "Lurker: prone\nRound 2\nNext: Ada"
    assert "Lurker" in say("rex", "!show")["rex"] and "Lurker" not in say("ann", "!show")["ann"]
    assert say("ann", "!map")["ann"].startswith(b"\x89PNG")


def test_a_side_left_to_the_policy_answers_and_undo_takes_back_both(say):
    say("gm", "!auto red")
    before = say("ann", "!show")
    assert say("ann", "!prone")["ann"] == "Ada: prone\nBo: pass\nRound 2\nNext: Ada"
    assert say("gm", "!undo").keys() == {"gm", "ann"}
    assert say("ann", "!show") == before


def test_a_fight_is_fought_to_its_end(say):
    say("gm", "!auto red")
    say("gm", "!set fighters.Lurker.status.serious=9")
    assert say("ann", "!odds Ada: precise Bo")["ann"].startswith("Bo: hit ")
    story = "".join(say("ann", "!precise Bo")["ann"] for _ in range(10))
    assert "Bo is down." in story and "blue wins" in story


def test_channels_have_a_game_each(say, store):
    tavern = dict(store)
    assert "Crossroads" in say("ann", "!new crossroads", channel="cellar")["ann"]
    say("ann", "!pass", channel="cellar")
    say("ann", "!end", channel="cellar")
    assert store == tavern


@pytest.mark.parametrize(
    ("user", "message", "answer"),
    [
        ("ann", "!fier Bo", "did you mean"),
        ("ann", "!Bo: pass", "it is Ada's turn"),
        ("ann", "!fire Bo mod=9", "only the GM"),
        ("ann", "!undo", "only the GM"),
        ("ann", "!new crossroads", "only the GM"),
        ("ann", "!join red", "you have a seat"),
        ("eve", "!show", "!join SIDE first"),
        ("eve", "!end", "!join SIDE first"),
        ("eve", "!join", "unknown side"),
        ("gm", f"!new {BOT}", "the examples are"),
        ("gm", '!new include = "pyproject.toml"', "no folder="),
        ("gm", "!", "!join SIDE"),
    ],
)
def test_a_mistake_is_told_to_its_maker_and_changes_nothing(say, store, user, message, answer):
    before = dict(store)
    heard = say(user, message)
    assert (list(heard), store) == ([user], before)
    assert answer in heard[user]


def test_talk_is_ignored_and_a_damaged_game_can_be_replaced(say, store):
    assert say("ann", "I fire at Bo!") == {}
    store["game tavern"] = store["game tavern"][:-9]
    assert "damaged" in say("ann", "!show")["ann"]
    assert "Crossroads" in say("gm", "!new crossroads")["gm"]


def test_it_runs_in_a_terminal():
    typed = "gm !new crossroads\ngm !kneel\n"
    ran = subprocess.run([sys.executable, BOT], input=typed.encode(), capture_output=True)
    assert b": kneel" in ran.stdout, ran.stderr
