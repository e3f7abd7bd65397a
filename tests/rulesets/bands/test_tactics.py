import pytest

import enfilade
from tests.support.bands import BLADE, ally, enemy, gun, scene, status

EXAMPLES = ["kill-zone", "ford", "powder-and-smoke", "ghost-signal", "boarding-action", "last-rite"]
COVERED = status(cover="partial")
NO_MAP = {"apart": None, "options": {"band": "short"}}
NEAR, MURK = {"band": "near"}, {"visibility": "poor"}
STEALTHY, POOR_SHOT = COVERED | {"tags": ["Stealth"]}, COVERED | {"stats": {"attack": 0}}
IN_A_CROWD = status(crowd=True, cover="partial")
BO_MUST_FALL = {"side": "blue", "when": "down Bo"}
BUNCH, NEARBY = ([enemy((x, y), name=f"Di{y}") for y in (1, 2, 3, -1)] for x in (30, 15))


@pytest.mark.parametrize(
    ("others", "keys", "choice"),
    [
        ([ally(**status(cover="under-fire"))], {}, "suppress Bo"),
        ([], {"ada": status(resource="spent")}, "reload"),
        ([], {}, "take-cover"),
        ([], {"bo": status(hidden=True)}, "reveal"),
        ([], {"ada": COVERED}, "attack Bo"),
        ([], {"ada": COVERED, "bo": status(cover="hard")}, "flush Bo"),
        ([], {"ada": COVERED | {"weapon": gun("Breach")}, "bo": status(cover="hard")}, "breach Bo"),
        ([], {"ada": {"weapon": BLADE}} | NO_MAP, "close Bo"),
        ([], {"ada": {"weapon": BLADE}, "apart": 5}, "attack Bo to=engaged"),
        ([], {"ada": STEALTHY, "map": MURK}, "hide"),
        (BUNCH, {"ada": COVERED | {"weapon": gun("Automatic")}}, "sweep Bo"),
        (NEARBY, {"ada": COVERED | {"carries": ["grenade"]}, "apart": 15}, "throw Bo grenade"),
        ([], {"bo": status(targeting="concealed")}, "reveal"),
        ([ally((39, 0))], {"ada": {"weapon": "grenade-launcher"} | COVERED, "apart": 40}, "pass"),
        ([enemy()], {"ada": COVERED, "bo": status(crowd=True)}, "attack Di"),
        ([], {"ada": COVERED, "bo": status(crowd=True)}, "set-up"),
        ([], {"ada": {"weapon": BLADE}, "apart": None, "options": NEAR}, "attack Bo to=engaged"),
        ([], {"ada": POOR_SHOT | {"carries": ["sword"]}, "bo": IN_A_CROWD}, "draw sword"),
        ([], {"ada": COVERED | {"carries": ["sword"]}, "bo": status(crowd=True)}, "set-up"),
        ([enemy()], {"ada": STEALTHY, "map": MURK, "objectives": [BO_MUST_FALL]}, "attack Bo"),
        ([], {"ada": status(cover="under-fire") | {"tags": ["Smoke"]}}, "smoke"),
        ([], {"ada": status(cover="under-fire") | {"tags": ["Fast"]}}, "cross"),
        ([], {"bo": status(targeting="spoofed")}, "confirm Bo"),
        ([], {"threats": [{"name": "It", "kind": "orbital", "rounds": 1}]}, "shelter"),
    ],
)
def test_the_default_policy_does_what_the_situation_calls_for(others, keys, choice):
    assert enfilade.Game(scene(*others, **keys), seed=1).auto()[0]["action"] == f"Ada: {choice}"


def test_someone_who_has_set_up_shoots_before_it_lapses():
    game = enfilade.Game(scene(), seed=1)
    game.act("Ada: set-up")
    game.act("Bo: pass")
    assert game.auto()[0]["action"] == "Ada: attack Bo"


@pytest.mark.parametrize(("layout", "calls"), [({}, True), (MURK, False)])
def test_a_sniper_calls_no_strike_through_poor_sight(layout, calls):
    ada = COVERED | {"weapon": gun(profile="precision-ranged", harm=1)}
    game = enfilade.Game(scene(ada=ada, bo={"armour": "heavy"}, map=layout), seed=1)
    assert (game.auto()[0]["action"] == "Ada: call Bo") is calls


def test_it_does_not_shoot_to_pin_an_enemy_whom_a_friend_has_engaged():
    melee = NO_MAP | {"pairs": [{"between": ["Cy", "Bo"], "band": "engaged"}]}
    encounter = scene(ally(weapon=BLADE), ada=POOR_SHOT, bo={"armour": "heavy"}, **melee)
    assert enfilade.Game(encounter, seed=1).auto()[0]["action"] == "Ada: pass"


def test_it_plays_on_with_a_grenade_in_a_hand_that_began_without_one():
    game = enfilade.Game(enfilade.load("boarding-action"), seed=1)
    while game.show().next != "Cy":
        game.auto()
    game.act("Cy: draw breaching-charge")
    assert any(one["text"].startswith("Cy: attack") for one in game.finish(rounds=4))


def test_someone_hard_pressed_puts_up_a_decoy():
    ada = status(wounds=2, cover="partial") | {"tags": ["Decoy"]}
    game = enfilade.Game(scene(ally(), ada=ada, options={"momentum": "red"}), seed=1)
    game.act("Bo: attack Ada outcome=unstable")
    assert game.auto()[0]["action"] == "Ada: spoof"


@pytest.mark.parametrize("keys", [{"apart": 60}, NO_MAP | {"options": {"band": "far"}}])
def test_a_swordsman_keeps_out_from_under_his_own_mortar(keys):
    pairs = [] if keys["apart"] else [{"between": ["Cy", "Bo"], "band": "short"}]
    swordsman = ally((48, 0), weapon="sword")
    encounter = scene(swordsman, ada={"weapon": "mortar"}, pairs=pairs, **keys)
    game = enfilade.Game(encounter, seed=1)
    game.act("Ada: call Bo")
    while game.show().round < 3:
        game.auto() if game.show().next == "Cy" else game.act("pass")
    assert [event["by"] for event in game.events() if event["type"] == "rolled"] == ["Bo"]


@pytest.mark.parametrize(("orders", "ducks"), [({}, True), ({"orders": "go post"}, False)])
def test_an_attack_rides_to_near_cover_if_orders_allow(orders, ducks):
    layout = {"grid": "square", "walls": [{"from": [1, 2], "to": [1, 5], "height": 1.1}]}
    places = {"post": {"centre": [0.5, 0.5], "radius": 1}}
    encounter = scene(ada=orders | {"stats": {"attack": 4}}, apart=12, map=layout, places=places)
    action = enfilade.Game(encounter, seed=1).auto()[0]["action"]
    assert action.startswith("Ada: attack Bo") and ("to=" in action) is ducks


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_plays_every_example_to_an_end(name):
    encounter = enfilade.load(name)
    for seed in range(3):
        game = enfilade.Game(encounter, seed=seed)
        game.finish()
        assert game.over


def test_there_is_an_example_for_each_era():
    eras = [enfilade.load(name).options.era for name in EXAMPLES]
    assert sorted(eras) == ["ES", "FF", "IN", "ME", "MO", "PM"]
