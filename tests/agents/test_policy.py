import enfilade
from tests.support.scenarios import pass_until
from tests.support.victory import duel, extra

IN_IT = {"status": {"melee": "pit"}}


def choice(fight):
    """Ada's first action but for going prone, while the others pass."""
    game = enfilade.Game(fight, seed=1)
    while (text := game.auto()[0]["text"]) == "Ada: prone":
        pass_until(game, lambda shown: shown.next == "Ada")
    return text


def test_it_takes_the_easier_target():
    assert " Cy" in choice(duel(None, {"status": {"cover": "heavy"}}, extra("Cy", at=(20, 0))))


def test_it_reloads():
    assert choice(duel({"loaded": 0})).startswith("Ada: reload-shoot Bo")
    assert choice(duel({"loaded": 0, "weapon": "machine-gun"})) == "Ada: full-reload"
    assert choice(duel({"loaded": 0, "spare": 0, "carries": ["rifle"]})) == "Ada: draw rifle"


def test_it_does_not_shoot_into_its_friends_for_nothing():
    plated = {"armour": "plate", "stats": {"strength": 10, "resolve": 10}, **IN_IT}
    friend = extra("Cy", "blue", stats={"strength": 1, "resolve": 1}, **IN_IT)
    assert " Bo" not in choice(duel(None, plated, friend))


def test_it_acts_on_its_sides_view_only():
    ambush = extra("Cy", at=(1, 0), status={"hidden": True, "aware": False})
    assert choice(duel(None, None, ambush)) == choice(duel())


def test_a_plan_cycles_against_the_nearest_enemy_and_sees_to_an_empty_weapon_first():
    ada = {"plan": ["precise", "fire burst=2"], "loaded": 3}
    tough = {"stats": {"resolve": 10, "strength": 10}, "plan": ["pass"]}
    game = enfilade.Game(duel(ada, tough, extra("Cy", at=(0, 9), **tough)), seed=1)
    game.finish(rounds=4)
    assert [e["text"] for e in game.events() if e.get("actor") == "Ada"] == [
        "Ada: precise Cy",
        "Ada: fire Cy burst=2",
        "Ada: full-reload",
        "Ada: precise Cy",
    ]
