import pytest

import enfilade
from tests.support.ranks import at_a_chance, duel, pass_until

BARRICADE = {"walls": [{"from": [1, -3], "to": [1, 3], "height": 1.0}]}


def choice(game):
    return game.auto()[0]["text"].removeprefix("Ada: ")


def test_it_aims_when_that_pays_and_fires_when_it_does_not():
    assert choice(at_a_chance(duel(bo={"status": {"posture": "prone"}}))) == "aim Bo"
    assert choice(at_a_chance(duel({"stats": {"shoot": "Superb"}}, apart=2))).startswith("fire Bo")
    assert choice(at_a_chance(duel(options={"aim_cap": 0}))).startswith("fire Bo")


def test_it_fires_sooner_at_someone_who_is_aiming_back():
    def aims_before_firing(bo_does):
        game = at_a_chance(duel(bo={"weapon": "pistol", "status": {"cover": "half"}}))
        aims = 0
        while choice(game) == "aim Bo":
            aims += 1
            if game.show().timeline[0] == ("Bo", "fire"):
                game.act(bo_does)
            pass_until(game, "Ada!")
        return aims

    assert 0 < aims_before_firing("aim Ada") < aims_before_firing("pass")


def test_it_gets_as_low_as_still_leaves_a_shot():
    def turns(count, posture="standing", **sections):
        ada, bo = {"status": {"posture": posture}}, {"weapon": "pistol"}
        game, chosen = enfilade.Game(duel(ada, bo, **sections)), []
        for _ in range(count):
            pass_until(game, "Ada")
            chosen.append(choice(game))
        return chosen

    assert turns(2) == ["prone", "take-cover"]
    assert turns(3, map=BARRICADE) == ["kneel", "steady", "take-cover"]
    assert turns(1, "prone", map=BARRICADE) == ["stand"]


def test_it_sees_to_its_weapon_and_closes_in():
    assert choice(enfilade.Game(duel({"loaded": 0}))) == "reload"
    assert choice(enfilade.Game(duel({"loaded": 0, "spare": 0, "carries": ["smg"]}))) == "draw smg"
    assert choice(enfilade.Game(duel(apart=100))).startswith("run to=1")


@pytest.mark.parametrize(
    ("held", "carried", "first"),
    [("throwing-knife", "smg", "draw smg"), ("smg", "pistol", "reload")],
)
def test_it_reloads_only_the_weapon_that_it_means_to_go_on_with(held, carried, first):
    ada = {"weapon": held, "loaded": 0, "spare": 30, "carries": [carried]}
    game = at_a_chance(duel(ada | {"stats": {"shoot": "Excellent"}}))
    acted = (one for one in game.finish(rounds=4) if one["type"] == "acted")
    own = (one["action"] for one in acted if one["actor"] == "Ada")
    assert next(action for action in own if action != "Ada: pass") == f"Ada: {first}"


@pytest.mark.parametrize("rate_counts", ["turns", "rounds"])
def test_the_standoff_is_fought_to_an_end(rate_counts):
    standoff = enfilade.load("standoff", [f"options.rate_counts={rate_counts}"])
    for seed in range(4):
        game = enfilade.Game(standoff, seed=seed)
        game.finish()
        assert game.over


@pytest.mark.parametrize(("loaded", "last"), [(6, "fire Bo"), (1, "aim Bo")])
def test_it_fires_before_a_move_that_would_lose_its_aim_but_keeps_its_last_round(loaded, last):
    ada = {"loaded": loaded, "orders": "go post"}
    places = {"post": {"centre": [0, 40], "radius": 1}}
    game = enfilade.Game(duel(ada, {"status": {"posture": "kneeling"}}, places=places), seed=1)
    pass_until(game, "Bo")
    pass_until(game, "Ada!")
    assert choice(game) == last
    assert choice(game).startswith("run")
