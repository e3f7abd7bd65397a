"""Reach, and whose `knife` a file means."""

import pytest

import enfilade
from enfilade.kit import check_conformance
from tests.support.close_quarters import (
    DOWN,
    HURT,
    SQUARES,
    begun,
    kinds,
    one,
    wall,
    with_ease,
)
from tests.support.encounters import encounter, refusal

ADA = one("Ada", "blue", 0)


@with_ease
def test_a_blow_reaches_two_metres(game):
    assert (
        enfilade.odds(encounter(game, ADA, one("Bo", "red", 2)), ["Ada: strike Bo"])
        .targets["Bo"]
        .hit
    )
    far = refusal(encounter(game, ADA, one("Bo", "red", 2.01)), "Ada: strike Bo")
    assert (far.rule, far.reason) == (f"{game}.strike", "Bo is 2.01 m away, and reach is 2 m")


@with_ease
@pytest.mark.parametrize("grid", [{"cell": 3}, {"diagonals": "true"}])
def test_the_next_cell_is_in_reach_and_the_one_beyond_is_not(game, grid):
    scene = encounter(game, ADA, one("Bo", "red", 1, 1), one("Cy", "red", 2), map=SQUARES | grid)
    assert enfilade.odds(scene, ["Ada: strike Bo"]).targets["Bo"].hit
    assert refusal(scene, "Ada: strike Cy").rule == f"{game}.strike"


@with_ease
@pytest.mark.parametrize(
    ("keys", "reaches"),
    [
        ({}, False),
        ({"material": "glass"}, False),
        ({"material": "curtain"}, True),
        ({"height": 1}, True),
    ],
)
def test_what_stops_a_walker_stops_a_blow_unless_it_is_low(game, keys, reaches):
    scene = encounter(
        game, ADA, one("Bo", "red", 1), map={"walls": [wall(0.5, -5, 0.5, 5, **keys)]}
    )
    if reaches:
        assert enfilade.odds(scene, ["Ada: strike Bo"]).targets["Bo"].hit
    else:
        assert "a wall stands between" in refusal(scene, "Ada: strike Bo").reason


@with_ease
@pytest.mark.parametrize(("weapon", "verb"), [("sword", "strike"), ("grenade", "throw")])
def test_a_blade_or_a_grenade_does_not_shoot(game, weapon, verb):
    scene = encounter(game, ADA | {"weapon": weapon}, one("Bo", "red", 2))
    assert refusal(scene, "Ada: fire Bo").rule == f"{game}.{verb}"


@with_ease
def test_two_who_plan_to_strike_fight_to_an_end_and_keep_their_blades_out(game):
    ada = ADA | {"weapon": "sword", "carries": ["smg"], "plan": ["strike"]}
    fight = begun(game, ada, one("Bo", "red", 1, plan=["strike"]))
    fight.finish()
    assert fight.show().winner
    assert "drew" not in kinds(fight.events())


OWN = {
    "victory": {"dice": 2, "range": [5, 10], "capacity": 1},
    "ranks": {"rate": 2, "range": 10, "damage": 2, "capacity": 1},
    "ease": {"dc": 4, "range": [5, 10], "capacity": 1},
}


@with_ease
@pytest.mark.parametrize("name", ["knife", "Sword", "grenade", "smoke_grenade"])
@pytest.mark.parametrize("like", [False, True])
def test_a_file_that_defines_its_own_has_nothing_of_the_stock_item(game, name, like):
    def odds(called):
        table = {"like": "bow" if game == "ease" else "throwing-knife"} if like else OWN[game]
        ada = ADA | {"weapon": called}
        scene = encounter(game, ada, one("Bo", "red", 4), weapons={called: table})
        assert scene.weapons[called].name == called
        return enfilade.odds(scene, ["Ada: fire Bo"]).targets

    assert odds(name) == odds("gadget")


@pytest.mark.parametrize("table", [{"dice": 9}, {"dice": 9, "like": "sword"}])
def test_part_of_a_table_still_changes_the_stock_item(table):
    sword = encounter("victory", ADA, one("Bo", "red", 1), weapons={"sword": table}).weapons[
        "sword"
    ]
    assert (sword.melee, sword.dice) == (True, 9)


@with_ease
@pytest.mark.parametrize("bodies", [False, True])
def test_a_brawl_with_grenades_keeps_every_promise(game, bodies):
    scene = encounter(
        game,
        one("Ada", "blue", 1, 1, weapon="sword", carries=["grenade", "smoke-grenade"]),
        one("Bo", "red", 2, 1, carries=["knife"], status=HURT[game]),
        one("Cy", "blue", 1, 2, status=DOWN[game]),
        one("Di", "red", 12, 4, weapon="smoke-grenade", status={"hidden": True}),
        map=SQUARES | {"size": [14, 7], "bodies": bodies, "walls": [wall(4, 2, 4, 7)]},
    )
    check_conformance(scene, games=2, decisions=15)
