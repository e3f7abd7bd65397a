from random import Random

import pytest

import enfilade
from enfilade.agents import search
from enfilade.agents.guessing import guess, take_as_true
from enfilade.app.queries import position
from enfilade.core.fight import Fight
from enfilade.kit.rescue import patient
from tests.support.skirmishes import duel

DEADLY = {"weapon": "sniper-rifle", "stats": {"dexterity": 9, "shoot": 9, "resolve": 1}}


def choice(subject, policy="search:64", seed=1):
    match = enfilade.Match(subject, seed=seed)
    return enfilade.agent(policy)(match.view(match.side))


def test_it_shoots_first_where_its_plan_would_pass_and_be_shot():
    fight = duel(ada={"plan": ["pass"]}, **DEADLY)
    assert choice(fight, "default") == "Ada: pass"
    assert " Bo" in choice(fight)


def test_it_plays_on_past_a_fallen_enemy_whose_wounds_it_has_not_seen():
    standoff = enfilade.load("standoff")
    view = Fight(*position(enfilade.Game(standoff, seed=1))[:2])
    view["Eve"].down, view["Eve"].presence = True, "remembered"
    trying = search.Search(standoff, view.freeze(), seed=1)
    trying.play(trying.tried[:1], 4)
    assert len(trying.tried[0].scores) == 4


def test_it_plays_for_the_objective_and_not_for_wounds():
    sections = {
        "places": {"van": {"centre": [0, 0], "radius": 2, "exit": True}},
        "objectives": [{"side": "blue", "when": "left Ada"}, {"side": "red", "when": "after 1"}],
    }
    assert choice(duel(bo={"armour": 10}, sections=sections)) == "Ada: leave"


@pytest.mark.parametrize("secret", [{"at": [40, 9]}, {"weapon": "machine-gun"}])
def test_an_unknown_enemy_changes_no_playout(secret):
    def scores(**lurker):
        fight = enfilade.load("crossroads", [
            "fighters.Di.status.hidden=true",
            *(f"fighters.Di.{key}={value!r}".replace("'", '"') for key, value in lurker.items()),
        ])  # fmt: skip
        playouts = search.Search(*position(enfilade.Match(fight, seed=1), "blue"), seed=1)
        playouts.play(playouts.tried, 16)
        return playouts.tried

    assert scores() == scores(**secret)


def test_a_lost_enemy_is_guessed_to_be_somewhere_out_of_sight():
    wall = {"from": [6, 1], "to": [6, 12]}
    sections = {"map": {"grid": "square", "size": [14, 12], "walls": [wall]}}
    match = enfilade.Match(duel(bo={"at": [8, 0]}, sections=sections), seed=1)
    match.apply("Ada: pass")
    match.apply("Bo: move to=8,4")
    encounter, view = position(match, "blue")
    worlds = [Fight(encounter, guess(encounter, view, Random(seed))) for seed in range(30)]
    moved = [world for world in worlds if world["Bo"].at != (8, 0)]
    assert 2 < len({world["Bo"].at for world in moved}) <= len(moved) < 30
    assert not any(world.sight(world["Ada"], world["Bo"]).line for world in moved)


@pytest.mark.parametrize("playouts", [1, 5, 40])
def test_it_keeps_to_its_budget(playouts, monkeypatch):
    played, score = [], search._score
    monkeypatch.setattr(search, "_score", lambda *given: played.append(1) or score(*given))
    choice(duel(), f"search:{playouts}")
    assert playouts // 2 <= len(played) <= playouts


def test_an_enemy_who_is_remembered_as_fallen_cannot_be_brought_round():
    fight = duel("ranks", weapon="pistol")
    view = Fight(*position(enfilade.Match(fight, seed=1)))
    view["Bo"].presence, view["Bo"].down = "remembered", True
    take_as_true(view, "blue")
    with pytest.raises(enfilade.Refused, match="wounds are not known"):
        patient(view, view["Ada"], "Bo")
