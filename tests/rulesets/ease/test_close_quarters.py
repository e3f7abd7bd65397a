from fractions import Fraction

import pytest

import enfilade
from tests.support.close_quarters import SQUARES
from tests.support.ease import ada, bo, fight, game, odds_on, percent, wall
from tests.support.encounters import lines, play, refusal, state_of

NEAR = {"at": [1, 0]}


@pytest.mark.rule("ease.strike")
def test_a_parry_stops_a_blow_of_its_own_qr_or_worse():
    # At 50, QR1 to QR4 have 5, 7, 13 and 25 faces. At 40, a parry as good has 4, 10, 20 and 40.
    through = Fraction(5 * 96 + 7 * 90 + 13 * 80 + 25 * 60, 100)
    assert percent(fight(ada(), bo(**NEAR)), "strike Bo") == through
    assert percent(fight(ada(), bo({"aware": False}, **NEAR)), "strike Bo") == 50


@pytest.mark.rule("ease.strike")
@pytest.mark.parametrize(
    ("weapon", "status", "armour", "wounds"),
    [
        ("pistol", {}, 0, 1),
        ("knife", {}, 0, 2),
        ("sword", {}, 0, 4),
        ("sword", {}, 4, 2),
        ("sword", {"drawn": False}, 0, 1),
    ],
)
def test_a_blow_has_its_blades_damage_class_and_meets_armour_but_no_cover(
    weapon, status, armour, wounds
):
    table = game(ada(status, weapon=weapon), bo({"protection": 9}, armour=armour, **NEAR))
    play(table, "Ada: strike Bo", 1, 5, 1)
    assert state_of(table, "Bo").wounds == wounds


@pytest.mark.rule("ease.intense-action")
@pytest.mark.parametrize("action", ["strike Bo", "throw 9,0", "aid Cy"])
def test_each_is_a_task(action):
    hurt = ada({"wounds": 1}, name="Cy", at=[0, 1])
    scene = fight(ada(carries=["grenade"]), bo(**NEAR), hurt)
    assert lines(scene, f"Ada: {action} split=3")["ease.intense-action"] == -2


@pytest.mark.rule("ease.throw")
def test_a_throw_takes_range_and_visibility():
    scene = fight(ada(carries=["grenade"]), bo(), map={"visibility": "poor"})
    assert lines(scene, "Ada: throw 16,0") == {
        "ease.throw": 5,
        "ease.range": -2,
        "ease.visibility": -1,
    }


@pytest.mark.rule("ease.blast")
def test_a_blast_hits_all_in_its_inner_half_and_one_in_two_beyond():
    sure = ada(stats={"throwing": 20}, carries=["grenade"])
    scene = fight(sure, bo(), bo(name="Cy", at=[14, 0]), rules={"throw": {"scatter": 0}})
    targets = enfilade.odds(scene, "Ada: throw 10,0").targets
    # Damage Class 12 puts someone down at QR1 and QR2, two faces of the d10.
    assert (targets["Bo"].hit, targets["Bo"].down) == (1, Fraction(1, 5))
    assert (targets["Cy"].hit, targets["Cy"].down) == (Fraction(1, 2), Fraction(1, 10))


@pytest.mark.rule("ease.blast")
def test_a_wall_between_a_blast_and_its_victim_protects():
    scene = fight(ada(carries=["grenade"]), bo(), map=wall("wood"), rules={"throw": {"scatter": 0}})
    assert odds_on(scene, "throw 8,0").down == Fraction(1, 10)


@pytest.mark.rule("ease.aid")
@pytest.mark.parametrize(
    ("status", "face", "after"),
    [
        ({"wounds": 4}, 50, (3, False)),
        ({"wounds": 4}, 51, (4, True)),
        ({"wounds": 5}, 50, (4, True)),
        ({"wounds": 2, "senseless": True}, 50, (2, False)),
    ],
)
def test_aid_wakes_the_senseless_or_takes_away_a_wound(status, face, after):
    table = game(ada(), bo(), ada(status, name="Cy", **NEAR))
    play(table, "Ada: aid Cy", face)
    assert (state_of(table, "Cy").wounds, state_of(table, "Cy").down) == after


@pytest.mark.rule("ease.aid")
def test_the_dead_are_past_aid():
    scene = fight(ada(), bo(), ada({"wounds": 6}, name="Cy", **NEAR))
    assert refusal(scene, "Ada: aid Cy").reason == "Cy is dead"


@pytest.mark.rule("ease.drag")
def test_a_dragger_goes_three_metres_is_moving_and_can_be_stopped_by_a_zone():
    table = game(bo(weapon="smg"), ada(), ada({"wounds": 4}, name="Cy", **NEAR), ada(name="Di"))
    play(table, "Bo: area 0,3 radius=1 rounds=1", 1)
    play(table, "Bo: end")
    assert "the limit is 3 m" in refusal(table, "Ada: drag Cy to=0,3.1").reason
    play(table, "Ada: drag Cy to=0,3", 1, 1)
    dragger = state_of(table, "Ada")
    assert (dragger.down, dragger.motion) == (True, "moving")
    assert dragger.at == state_of(table, "Cy").at == (0, 2)


@pytest.mark.rule("ease.cover")
def test_stated_cover_is_left_behind():
    table = game(ada({"concealed": True, "presents": "sliver", "protection": 9}), bo())
    play(table, "Ada: move to=0,2 split=2")
    assert state_of(table, "Ada").protection == 9
    play(table, "Ada: move to=0,5")
    mover = state_of(table, "Ada")
    assert (mover.concealed, mover.presents, mover.protection) == (None, None, None)


@pytest.mark.rule("ease.cover")
@pytest.mark.parametrize(("between", "size", "wounds"), [({}, -2, 2), ({"wounds": 4}, 0, 4)])
def test_someone_in_the_way_hides_and_protects_while_up(between, size, wounds):
    fighters = ada(), bo(at=[6, 0]), bo(between, name="Cy", at=[5, 0])
    table = game(*fighters, map=SQUARES | {"bodies": True})
    assert lines(table, "Ada: fire Bo").get("ease.size", 0) == size
    play(table, "Ada: fire Bo", 1, 5)
    assert state_of(table, "Bo").wounds == wounds
