"""How the default policy spends its beats."""

import pytest

import enfilade
from tests.support.ease import ada, bo, fight, game, wall
from tests.support.encounters import play

UNAWARE = {"aware": False}
STAND_STILL = {"rules": {"move": {"metres": {"run": 0}}}}


def chosen(table):
    return next(event["action"] for event in table.auto() if event["type"] == "acted")


def first_choice(*fighters, **sections):
    return chosen(enfilade.Game(fight(*fighters, **STAND_STILL, **sections), seed=1))


@pytest.mark.parametrize(
    ("status", "action"),
    [
        ({}, "brace"),
        ({"braced": True}, "aim Bo"),
        ({"bead": 2}, "fire Bo"),
        ({"jammed": True}, "clear"),
    ],
)
def test_it_braces_then_aims_then_fires(status, action):
    assert first_choice(ada(status), bo(UNAWARE)) == f"Ada: {action}"


def test_it_takes_an_easy_shot_at_once_if_an_aim_would_draw_fire():
    assert first_choice(ada({"braced": True}), bo()) == "Ada: fire Bo"


def test_it_fires_at_whom_it_aimed_at_though_another_is_easier():
    table = game(ada(), bo(UNAWARE), bo(UNAWARE, name="Cy", at=[0, 30]), **STAND_STILL)
    play(table, "Ada: aim Cy", 10)
    assert chosen(table) == "Ada: fire Cy"


@pytest.mark.parametrize(
    ("keys", "others", "action"),
    [
        ({}, [], "area 10,0"),
        ({"spare": 0}, [], "aim Bo"),
        ({}, [ada(name="Cy", at=[10, 1])], "aim Bo"),
    ],
)
def test_it_fires_a_burst_unless_that_is_the_last_load_or_a_friend_is_in_it(keys, others, action):
    gunner = ada({"braced": True}, weapon="smg", **keys)
    assert first_choice(gunner, bo(UNAWARE), *others) == f"Ada: {action}"


@pytest.mark.parametrize(
    ("friend", "action"), [("move to=9.5,8", "area 10,0"), ("brace", "wait Bo")]
)
def test_it_pins_an_enemy_behind_cover_while_a_friend_moves(friend, action):
    gunner = ada({"braced": True}, weapon="machine-gun")
    fighters = ada(name="Cy", at=[9.5, 10]), gunner, bo({"posture": "prone"})
    table = game(*fighters, map=wall("concrete", height=0.6), **STAND_STILL)
    play(table, f"Cy: {friend}")
    play(table, "Cy: end")
    assert chosen(table) == f"Ada: {action}"


@pytest.mark.parametrize(
    ("weapon", "face", "layout", "answer"),
    [
        ("sniper-rifle", 1, {}, "fire Ada"),
        ("shotgun", 1, {}, "pass"),
        ("shotgun", 1, wall("brick", 59, height=0.6), "dive"),
        ("shotgun", 95, wall("brick", 59, height=0.6), "pass"),
    ],
)
def test_it_fires_first_if_it_can_and_dives_only_out_of_sight_of_a_good_bead(
    weapon, face, layout, answer
):
    table = game(ada(), bo(at=[60, 0], weapon=weapon), map=layout)
    play(table, "Ada: aim Bo", face, 1)
    assert chosen(table) == f"Bo: {answer}"


def test_two_brawlers_fight_to_an_end():
    brawlers = ({"name": name, "side": name, "at": [x, 0]} for name, x in (("A", 0), ("B", 9)))
    table = enfilade.Game(fight(*brawlers), seed=1)
    table.finish(100)
    assert table.show().winner


def test_it_waits_for_a_target_who_dives_from_its_bead():
    table = game(ada(), bo(at=[60, 0], weapon="shotgun"), map=wall("brick", 59, height=0.6))
    play(table, "Ada: aim Bo", 5, 1)
    assert chosen(table).startswith("Bo: dive")
    assert chosen(table) == "Ada: wait Bo"
