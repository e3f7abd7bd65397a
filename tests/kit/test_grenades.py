"""What `throw` does in any game."""

import pytest

import enfilade
from enfilade.app.game import referee_of
from tests.support.close_quarters import (
    DOWN,
    HOPELESS,
    SURE,
    begun,
    come_round,
    each_game,
    one,
    room,
    wall,
)
from tests.support.encounters import encounter, lines, play, real_dice, refusal, state_of

ADA = one("Ada", "blue", 0, carries=["grenade"])
BO = one("Bo", "red", 12)


def landing(events):
    (landed,) = (event for event in events if event["type"] == "landed")
    return tuple(landed["at"])


@each_game
def test_each_carried_grenade_is_thrown_once(game):
    fight = begun(
        game, ADA | {"carries": ["grenade", "smoke-grenade", "grenade"]}, one("Bo", "red", 90)
    )
    assert "grenade ×2" in fight.show().fighters["Ada"].notes
    for words in ("grenade", "grenade", ""):
        come_round(fight).act(f"throw 20,0 {words}")
    thrown = [event["weapon"] for event in fight.events() if event["type"] == "threw"]
    assert "Ada spends 1 smoke-grenade." in [event["text"] for event in fight.events()]
    assert thrown == ["grenade", "grenade", "smoke-grenade"]
    assert refusal(come_round(fight), "throw 20,0").reason == "Ada has no grenade to throw"


@each_game
def test_those_in_hand_need_no_reloading_and_run_out(game):
    fight = begun(game, one("Ada", "blue", 0, weapon="grenade", spare=1), one("Bo", "red", 90))
    for left in ((1, 0), (0, 0)):
        come_round(fight).act("throw 20,0")
        assert (state_of(fight, "Ada").loaded, state_of(fight, "Ada").spare) == left
    assert refusal(come_round(fight), "throw 20,0").rule == f"{game}.throw"


@each_game
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("31,0", "carries 30 m"),
        ("", "either a place"),
        ("target=Bo at=5,0", "either a place"),
        ("5,-1", "off the map"),
        ("5,0 grenad", 'did you mean "grenade"'),
    ],
)
def test_refusals(game, words, cause):
    assert (
        cause
        in refusal(encounter(game, ADA, BO, map={"size": [40, 9]}), f"Ada: throw {words}").reason
    )


@each_game
def test_a_miss_scatters_evenly_and_the_odds_say_so(game):
    # Of eight landings 3 m from 12,0, only that at 15,0 is within 5 m of 20,0.
    def chance(words):
        scene = encounter(game, ADA, one("Bo", "red", 20))
        return enfilade.odds(scene, [f"Ada: throw {words}"]).targets["Bo"].hit

    assert chance(f"12,0 {HOPELESS}") == chance(f"15,0 {SURE}") / 8 > 0


ROUND_A_SQUARE = {(5 + x, 5 + y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y}
ROUND_A_HEX = {(6, 5), (5, 6), (4, 6), (4, 5), (5, 4), (6, 4)}


@pytest.mark.parametrize(
    ("grid", "places"),
    [
        ({"grid": "square", "cell": 3}, ROUND_A_SQUARE),
        ({"grid": "square", "cell": 5}, ROUND_A_SQUARE),
        ({"grid": "hex", "cell": 3}, ROUND_A_HEX),
        ({"grid": "hex", "cell": 3, "hex_tops": "flat"}, ROUND_A_HEX),
    ],
)
def test_on_a_grid_each_face_of_the_die_is_another_cell(grid, places):
    scene = encounter("victory", ADA | {"at": [2, 2]}, one("Bo", "red", 30), map=grid)
    faces = range(1, len(places) + 1)
    assert {
        landing(play(real_dice(scene), "throw 5,5", [6, 6, 6], face)) for face in faces
    } == places


@each_game
def test_a_wall_stops_the_throw_and_seals_off_those_behind_it(game):
    fighters = ADA, BO, one("Cy", "blue", 9)
    walls = {"walls": room(10, -2, 14, 2)}
    targets = enfilade.odds(encounter(game, *fighters, map=walls), ["Ada: throw 12,0"]).targets
    assert set(targets) == {"Cy"}
    assert 9 < landing(begun(game, *fighters, map=walls).act(f"throw 12,0 {SURE}"))[0] < 10


@each_game
def test_a_blast_falls_on_friend_and_foe_within_its_radius(game):
    others = (
        one("Cy", "blue", 12, 5),
        one("Di", "red", 12, -5.01),
        one("Ed", "red", 13, status=DOWN[game]),
    )
    targets = enfilade.odds(encounter(game, ADA, BO, *others), [f"Ada: throw 12,0 {SURE}"]).targets
    assert set(targets) == {"Bo", "Cy"}
    assert targets["Bo"].hit > targets["Cy"].hit > 0


@each_game
def test_a_throw_is_at_the_level_of_whoever_is_nearest_to_it(game):
    scene = encounter(game, ADA, BO | {"elevation": 8}, one("Cy", "red", 13))
    assert set(enfilade.odds(scene, [f"Ada: throw 12,0 {SURE}"]).targets) == {"Bo"}
    assert set(enfilade.odds(scene, [f"Ada: throw 13,0 {SURE}"]).targets) == {"Cy"}


@each_game
def test_smoke_dims_a_shot_for_four_rounds(game):
    fight = begun(game, ADA | {"carries": ["smoke-grenade"]}, BO | {"weapon": "smg"})
    fight.act(f"throw 6,0 {SURE}")
    dimmed = {}
    while fight.show().round <= 5:
        dimmed[fight.show().round] = f"{game}.visibility" in lines(fight, "Bo: fire Ada")
        fight.act("pass")
    assert dimmed == {1: True, 2: True, 3: True, 4: True, 5: False}


@each_game
def test_a_blast_is_marked_until_the_throwers_next_turn(game):
    def markers():
        played = referee_of(fight).fight()
        return list(played.encounter.ruleset.markers(played))

    fight = begun(game, ADA, one("Bo", "red", 90))
    fight.act(f"throw 20,0 {SURE}")
    assert markers() == [("blast", (20, 0), 5)]
    come_round(fight)
    assert markers() == []


@each_game
def test_throws_are_listed_at_the_enemy_and_smoke_between(game):
    fight = begun(
        game,
        ADA | {"carries": ["grenade", "smoke-grenade"]},
        BO,
        one("Cy", "red", 5, 5, status={"hidden": True}),
    )
    throws = {str(action) for action in fight.legal_actions() if "throw" in str(action)}
    assert throws == {"Ada: throw Bo", "Ada: throw 6,0 smoke-grenade"}


@each_game
def test_a_throw_at_someone_is_one_at_their_place_so_a_plan_can_make_it(game):
    scene = encounter(game, ADA | {"plan": ["throw"]}, BO)
    named, placed = (
        enfilade.odds(scene, [f"Ada: throw {aim}"]).targets["Bo"]
        for aim in ("Bo grenade", "12,0 grenade")
    )
    assert (named.hit, named.wounds, named.bystander) == (placed.hit, placed.wounds, False)
    fight = enfilade.Game(scene, seed=1)
    fight.finish(1)
    assert "Ada: throw Bo" in [event["text"] for event in fight.events()]


@each_game
def test_someone_out_of_sight_is_thrown_at_only_by_place(game):
    fight = begun(game, ADA, BO, map={"walls": [wall(6, -9, 6, 9, material="curtain")]})
    assert "out of sight" in refusal(fight, "throw Bo").reason
    assert not [action for action in fight.legal_actions() if "throw" in str(action)]
    assert landing(fight.act(f"throw 12,0 {SURE}")) == (12, 0)
