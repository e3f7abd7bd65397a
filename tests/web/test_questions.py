"""Odds, geometry and the slow analysis."""

import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from enfilade.core.errors import TooLarge
from enfilade.web.worker import Worker
from tests.support.serving import duel

LOW_WALL = {"grid": "square", "walls": [{"from": [10, -1], "to": [10, 2], "height": 1.0}]}
# Dexterity 9, Shoot 3 and +2 make a goal of 14: 196 of the 216 throws of 3d6.
PRECISE = str(Fraction(196, 216))


def test_odds_by_either_route(serve):
    blue = serve(duel())["blue"]
    one = blue.ask("odds", action="Ada: precise Bo")
    assert one["targets"]["Bo"]["hit"] == PRECISE
    assert blue.do("odds", actions=["Ada: precise Bo"]) == one
    assert one in blue.ask("attacks", shooter="Ada", target="Bo")
    assert blue.post("odds", actions=["Ada: stand"]).json()["rule"] == "victory.move"


def test_a_target_shows_its_rays_and_says_whether_each_attack_can_be_made_now(serve):
    table = serve(duel(map=LOW_WALL))
    target = table["blue"].ask("target", shooter="ada", target="bo")
    assert target["separation"] == "15 m"
    # The rows are at 1/8, 3/8, 5/8 and 7/8 of 1.8 m: the lower two are behind the wall.
    assert {ray["row"] for ray in target["rays"] if ray["shots"] == "stopped"} == {0, 1}
    assert {attack["option"]["refusal"] for attack in target["attacks"]} == {None}
    waiting = table["red"].ask("target", shooter="Bo", target="Ada")["attacks"]
    assert {attack["option"]["refusal"] for attack in waiting} == {"it is not Bo's turn to choose"}
    assert table["blue"].ask("measure", a="Ada", b="Bo")["exposed"] == "1/2"


def test_a_way_has_its_path_cost_and_moves(serve):
    blue = serve(duel(map=LOW_WALL))["blue"]
    near = blue.ask("way", fighter="Ada", x=2, y=0)
    assert (near["spots"][0], near["spots"][-1]) == ([0.75, 0.75], [3.75, 0.75])
    assert (near["cost"], near["moves"][0]["action"]) == ("3 m", "Ada: move to=2,0")
    far = blue.ask("way", fighter="Ada", x=-40, y=0)
    assert (far["cost"], far["moves"]) == ("60 m", [])
    assert "limit" in far["refusal"]
    assert "not a cell" in blue.ask("way", fighter="Ada", x=0.5, y=0)["refusal"]


def test_advice_is_for_whoever_must_decide(serve):
    table = serve(duel())
    assert table["blue"].do("advice")["best"] in table["blue"].ask("actions")["actions"]
    assert table["red"].post("advice").status_code == 400
    puzzle = {"by": "Ada", "goal": "hit Bo", "within": 1, "only": ["precise"]}
    assert table["blue"].do("solutions", **puzzle)["value"] == PRECISE
    assert table["red"].post("solutions", **puzzle).status_code == 403


def test_play_goes_on_during_analysis_and_one_side_cannot_fill_the_queue(serve):
    table = serve(duel(map=LOW_WALL))
    blue, worker = table["blue"], table.room.worker
    # While the worker is held, as by a long question, these three must wait.
    with ThreadPoolExecutor(4) as pool:
        with worker._lock:
            asked = [pool.submit(blue.post, "odds", actions=["Ada: fire Bo"]) for _ in range(4)]
            while not any(answer.done() for answer in asked):
                time.sleep(0.01)
            blue.act("kneel")
            blue.ask("target", shooter="Ada", target="Bo")
            assert sum(answer.done() for answer in asked) == 1
        assert sorted(answer.result().status_code for answer in asked) == [200, 200, 200, 429]


def test_analysis_is_stopped_at_its_limit_and_the_next_is_answered(serve):
    table = serve(duel(), worker=Worker(seconds=0.01))
    worker = table.room.worker
    with pytest.raises(TooLarge, match=r"after 0\.01 seconds"):
        worker.ask(repr, table.room.table.feed(None).shown.look)
    worker._seconds = 60
    assert table["gm"].do("odds", actions=["Ada: precise Bo"])["targets"]["Bo"]["hit"] == PRECISE


def test_fairness_is_the_simulation_of_the_command_line(serve, cli):
    over_http = serve("crossroads")["gm"].do("simulations", fights=5, seed=3, draft=True)
    assert (
        over_http["simulation"]["wins"]
        == cli("simulate", "crossroads", "-n", 5, "--seed", 3, "--json").json["wins"]
    )
