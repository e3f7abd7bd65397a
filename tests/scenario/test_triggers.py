"""Triggers, and what a side may know of objectives."""

import enfilade
from enfilade.play.log import plain
from tests.support.encounters import state_of
from tests.support.scenarios import VAN, fell, of_type, pass_rounds, scene, start, states, trio

DOOR = {"walls": [{"from": [10, -50], "to": [10, 50], "door": "closed"}]}
SECRET = [{"side": "red", "when": "holds red van rounds=2", "name": "Steal it", "secret": True}]


def said(game, side=None):
    return [event["text"] for event in of_type(game.events(side), "said")]


def test_a_trigger_fires_once_and_everyone_is_told(ruleset):
    trigger = {"when": "round 2", "say": "Down!", "set": ["fighters.red.status.posture=prone"]}
    game = start(ruleset, triggers=[trigger])
    pass_rounds(game, 1)
    assert [one.posture for one in game.show().fighters.values()] == ["standing", "prone", "prone"]
    game.set("fighters.Bo.status.posture=kneeling")
    pass_rounds(game, 3)
    assert (said(game, "blue"), state_of(game, "Bo").posture) == (["Down!"], "kneeling")


def test_undo_arms_it_again():
    game = start("victory", triggers=[{"when": "down Bo", "say": "He's down!"}])
    fell(game, "Bo")
    game.undo()
    assert said(game) == []
    fell(game, "Bo")
    assert said(game) == ["He's down!"]


def test_taking_one_away_neither_arms_nor_spends_another():
    triggers = [{"when": f"round {n}", "say": str(n)} for n in (5, 1, 2)]
    game = start("victory", triggers=triggers)
    game.set("triggers.0=")
    pass_rounds(game, 5)
    assert said(game) == ["1", "2"]


def test_a_door_that_it_opens_is_seen_through_before_objectives_are_looked_at(ruleset):
    triggers = [{"when": "round 2", "set": "map.walls.0.door=open"}]
    game = start(ruleset, map=DOOR, triggers=triggers, objectives=[{"when": "seen Ada"}])
    assert pass_rounds(game, 9)[-1] == (1, "Cy")
    assert (game.show().objective, "Bo" in states(game, "blue")) == ("seen Ada", True)


def test_wounds_that_it_sets_put_a_fighter_down():
    triggers = [{"when": "after 1", "set": "fighters.blue.status={ serious = 9 }"}]
    game = start("victory", triggers=triggers)
    pass_rounds(game, 9)
    assert (game.show().winner, game.show().round) == ("red", 1)


def test_a_secret_objective_leaves_no_mark_on_another_sides_view(ruleset):
    cast = trio(Cy={"at": [30, 10]})
    secret, none = (start(ruleset, cast, places=VAN, objectives=given) for given in (SECRET, []))
    for game in (secret, none):
        pass_rounds(game, 1)
    assert secret.show("blue") == none.show("blue")
    assert secret.events("blue") == none.events("blue")
    assert [one.name for one in secret.show("red").objectives] == ["Steal it"]


def test_it_is_not_named_to_them_when_it_ends_the_fight():
    game = start("victory", trio(Cy={"at": [30, 10]}), places=VAN, objectives=SECRET)
    pass_rounds(game, 9)
    assert "Steal" not in repr(plain([game.show("blue"), game.events("blue")]))
    assert game.events("blue")[-1]["text"] == "The fight is over: red wins (a secret objective)."
    for viewer in ("red", None):
        assert [event["objective"] for event in of_type(game.events(viewer), "ended")] == [
            "Steal it"
        ]


def test_the_solver_does_not_know_an_enemys_secret():
    def chance(secret):
        objectives = [{"side": "red", "when": "after 1", "secret": secret}]
        cast = trio(Ada={"at": [0, 10]}, Bo={"plan": ["pass"]}, Cy={"plan": ["pass"]})
        fight = scene("victory", cast, places=VAN, objectives=objectives)
        return enfilade.solve(fight, "Ada", "in Ada van", 4, against="plan", only="move").value

    assert (chance(False), chance(True)) == (0, 1)
