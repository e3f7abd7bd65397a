"""Blasts, throws and shells. Two dice make 6+ in 26 ways of 36, 9+ in 10, and 11+ in 3."""

from fractions import Fraction

import pytest

import enfilade
from tests.support.bands import Table, ally, enemy, gun, scene, status
from tests.support.close_quarters import SQUARES, room, wall

LAUNCHER, GRENADE = {"weapon": "grenade-launcher"}, {"weapon": "grenade"}
CELL = SQUARES | {"walls": room(10, 2, 11, 3)}
"""A sealed room round 10,2, two cells from Bo at 10,0."""


def squares(*others, apart=10, **keys):
    return Table(*others, apart=apart, **{"map": SQUARES} | keys)


def chances(table, action):
    return enfilade.odds(table.encounter, [action]).targets


@pytest.mark.rule("bands.blast")
@pytest.mark.parametrize(
    ("outcome", "target", "others"), [("costly", 2, 1), ("clean", 4, 2), ("breakthrough", 4, 4)]
)
def test_a_blast_falls_on_everyone_in_it_with_one_step_less(outcome, target, others):
    people = enemy((11, 0)), ally((10, 4)), enemy((10, 5), name="Far")
    table = squares(*people, ada=GRENADE).do(f"Ada: attack Bo accept_risk=true outcome={outcome}")
    assert [table[n].wounds for n in ("Bo", "Di", "Cy", "Far")] == [target, others, others, 0]


def test_a_blast_with_no_map_reaches_those_at_near():
    pairs = [{"between": ["Bo", "Di"], "band": "near"}]
    others = enemy(), enemy(name="Far")
    table = Table(*others, apart=None, ada=GRENADE, pairs=pairs, options={"band": "short"})
    assert table.do("Ada: attack Bo outcome=clean").struck == ["Bo", "Di"]


def test_a_thrower_within_the_blast_is_warned_and_caught():
    table = squares(apart=3, ada=GRENADE)
    assert table.at_risk() == ["Ada"]
    assert table.do("Ada: attack Bo outcome=clean")["Ada"].wounds == 2


def test_someone_sealed_off_is_untouched_and_no_risk():
    table = squares(ally((10, 2)), ada=LAUNCHER, map=CELL)
    assert table.at_risk() == []
    assert list(chances(table, "Ada: attack Bo")) == ["Bo"]
    assert "accept_risk" in squares(ally((10, 2)), ada=LAUNCHER).refusal("Ada: attack Bo").reason


@pytest.mark.parametrize("verb", ["suppress", "saturate", "sweep"])
def test_area_fire_spares_someone_sealed_off(verb):
    action = f"Ada: {verb} Bo outcome=clean"
    for plan, drawn in ((CELL, "exposed"), (SQUARES, "under-fire")):
        table = squares(enemy((10, 2)), enemy((10, 2), name="Spare"), map=plan).do(action)
        assert table.cover("Spare", "Di") == drawn


def test_a_way_behind_a_wall_is_not_under_the_zone():
    behind = SQUARES | {"walls": [wall(2, 1, 20, 1)]}
    for plan, free in ((behind, True), (SQUARES, False)):
        table = squares(enemy((6, 1)), map=plan).do("Ada: suppress Bo outcome=clean")
        assert table.allows("Di: rush to=14,1") is free


def test_cover_counts_from_the_centre():
    low = SQUARES | {"walls": [wall(12, -3, 12, 3, material="wood")]}
    table = squares(enemy((12, 0)), enemy((8, 0), name="Open"), ada=LAUNCHER, map=low)
    table.do("Ada: attack Bo outcome=clean")
    assert (table["Di"].wounds, table["Open"].wounds) == (1, 2)


def test_each_player_defends_against_the_blast_of_an_npc_whatever_the_crowd():
    crowd = [enemy((8 + n % 5, 1 + n // 5), name=f"P{n}") for n in range(20)]
    odds = chances(squares(*crowd, ada=LAUNCHER | {"npc": True}), "Ada: attack Bo")
    # Defence 1 is Trouble on 2 or 3.
    assert {one.hit for one in odds.values()} == {Fraction(3, 36)} and len(odds) == 21


@pytest.mark.parametrize("action", ["attack Bo", "throw Bo", "flush Bo"])
def test_grenades_run_out(action):
    table = squares(ada=GRENADE)
    for left in reversed(range(6)):
        table.do(f"Ada: {action} outcome=trouble", faces=[[1]])
        assert table["Ada"].loaded + table["Ada"].spare == left
    for more in (action, "resupply", "reload", "overload Bo"):
        assert not table.allows(f"Ada: {more}")


def test_rounds_are_shown_only_where_they_are_counted():
    def shown(**keys):
        return enfilade.render(enfilade.Game(scene(**keys)))

    rifle = {"weapon": "assault-rifle"}
    assert "30 + 60" not in shown(ada=rifle)
    assert "30 + 60" in shown(ada=rifle, options={"count_shots": True})
    assert "30 + 60" not in shown(
        ada=rifle | status(resource="empty"), options={"count_shots": True}
    )
    assert "2 + 4" in shown(ada=GRENADE)


@pytest.mark.rule("bands.throw")
def test_a_carried_grenade_is_thrown_at_a_place_and_used_up():
    table = squares(enemy((11, 0)), ada={"carries": ["grenade"]})
    # Short is 1 pressure and a bare place another, against attack 1: a hit needs 8.
    assert chances(table, "Ada: throw 10,0")["Bo"].hit == Fraction(15, 36)
    assert chances(table, "Ada: throw Bo")["Di"].hit == Fraction(21, 36)
    table.do("Ada: throw 10,0 outcome=costly")
    assert (table["Bo"].wounds, table["Di"].wounds) == (2, 1)
    assert not table.do("Ada: throw 10,0 outcome=costly").allows("Ada: throw 10,0")


def test_a_miss_scatters_and_only_pins():
    table = squares(enemy((17, 0)), ada=GRENADE).do("Ada: throw Bo outcome=unstable", faces=[[1]])
    assert table["Ada"].last_blast.at == (13, 0)
    assert table.struck == [] and "pinned" in table["Di"].marks


def test_a_wall_stops_a_throw():
    table = squares(ada=GRENADE, map=SQUARES | {"walls": [wall(8, -20, 8, 20)]})
    table.do("Ada: throw 10,0 outcome=clean")
    assert table["Ada"].last_blast.at == (7, 0) and table.struck == []


@pytest.mark.parametrize("keys", [{}, {"apart": None, "options": {"band": "short"}}])
def test_a_smoke_grenade_obscures_and_harms_no_one(keys):
    table = Table(**{"apart": 10, "ada": {"weapon": "smoke-grenade"}} | keys)
    assert "throw it" in table.refusal("Ada: attack Bo").reason
    assert table.do("Ada: throw Bo outcome=clean").sees() == "obscured"
    assert table.struck == []


def test_a_file_keeps_its_own_smoke_grenade():
    weapons = {"smoke-grenade": gun(profile="thrown")}
    table = Table(apart=5, ada={"weapon": "smoke-grenade"}, weapons=weapons)
    assert table.do("Ada: attack Bo outcome=clean")["Bo"].wounds == 2


def test_a_shell_falls_on_whoever_is_there_when_it_lands():
    people = (
        enemy((40, 6)),
        ally((40, -6)),
        enemy((41, 0), name="Gone"),
        enemy((38, 2), name="Safe"),
    )
    plan = SQUARES | {"walls": room(38, 2, 39, 3)}
    game = enfilade.Game(scene(*people, apart=40, ada={"weapon": "mortar"}, map=plan), seed=1)
    moves = {"Ada": "call Bo", "Di": "move to=40,3", "Cy": "move to=40,-3", "Gone": "rush to=48,0"}
    while game.show().round < 3:
        game.act(moves.pop(game.show().next, "pass"))
    rolled = [event["by"] for event in game.events() if event["type"] == "rolled"]
    assert rolled == ["Bo", "Di", "Cy"]


@pytest.mark.parametrize(("armour", "goes"), [("heavy", False), (3, False), ("light", True)])
def test_heavy_armour_slows(armour, goes):
    assert squares(ada={"armour": armour}).allows("Ada: move to=4,0") is goes


def test_a_move_that_rides_past_a_reach_weapon_is_pressured():
    for weapon, net in (("spear", -1), ("sword", 0)):
        table = squares(apart=3, ada={"weapon": "sword"}, bo={"weapon": weapon})
        assert table.net("Ada: attack Bo to=engaged") == net


@pytest.mark.parametrize("action", ["strike Bo", "attack Bo"])
def test_glass_stops_a_blow(action):
    glass = SQUARES | {"walls": [wall(1, -5, 1, 5, material="glass")]}
    assert not squares(apart=1, ada={"weapon": "sword"}, map=glass).allows(f"Ada: {action}")
    assert squares(apart=1, ada={"weapon": "sword"}).allows(f"Ada: {action}")
