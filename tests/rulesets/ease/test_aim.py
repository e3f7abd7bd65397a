from fractions import Fraction
from functools import cache

import pytest

import enfilade
from tests.support.ease import ada, bo, fight, game, odds_on, percent
from tests.support.encounters import lines, play, refusal, state_of

UNAWARE = {"aware": False}


def one_round_left():
    shooter = ada(stats={"firearms": 12}, weapon="battle-rifle", loaded=1, spare=0)
    return fight(shooter, bo({"motion": "moving", **UNAWARE}, at=[200, 0]))


@pytest.mark.rule("ease.aim", "ease.fire")
@pytest.mark.parametrize(
    ("aims", "hit", "down"), [(0, "9/25", "9/100"), (2, "11421/25000", "11421/100000")]
)
def test_the_known_odds(aims, hit, down):
    odds = odds_on(one_round_left(), *["aim Bo"] * aims, "fire Bo")
    assert (odds.hit, odds.down) == (Fraction(hit), Fraction(down))


@pytest.mark.parametrize(
    ("within", "value"),
    [(1, "9/25"), (2, "549/1250"), (3, "15309/31250"), (6, "1134456003/1953125000")],
)
def test_the_known_values_of_knowing_when_to_stop_aiming(within, value):
    best = enfilade.solve(
        one_round_left(), by="Ada", goal="hit Bo", within=within, only=["aim", "fire"]
    )
    assert best.value == Fraction(value)


@pytest.mark.parametrize("failed_aim", ["none", "penalty"])
def test_twelve_aims_agree_with_counting_faces(failed_aim):
    def chance(bead):
        return {0: 5, -1: 3}.get(4 + bead, max(0, 10 * (4 + bead)))

    def bead_after(face, goal):
        if face <= goal:
            return 1 + (2 * face <= goal) + (4 * face <= goal) + (10 * face <= goal)
        return 0 if failed_aim == "none" else -2 if face % 10 else -5

    @cache
    def hit(bead, aims):
        if not aims:
            return Fraction(chance(bead), 100)
        return sum(hit(bead_after(face, chance(bead)), aims - 1) for face in range(1, 101)) / 100

    duel = fight(options={"failed_aim": failed_aim})
    assert odds_on(duel, *["aim Bo"] * 12, "fire Bo").hit == hit(0, 12)


@pytest.mark.rule("ease.aim")
@pytest.mark.parametrize(("face", "bead"), [(8, 4), (20, 3), (40, 2), (80, 1), (81, 0), (90, 0)])
def test_an_aim_replaces_a_bead_of_4_even_with_a_worse_one_and_never_jams(face, bead):
    table = game(ada({"bead": 4}), bo(UNAWARE))
    play(table, "Ada: aim Bo", face)
    assert (state_of(table, "Ada").bead, state_of(table, "Ada").jammed) == (bead, False)


@pytest.mark.rule("ease.bead")
def test_a_bead_is_on_one_target_and_outlasts_the_turn():
    table = game(ada(), bo(UNAWARE), bo(UNAWARE, name="Cy", at=[0, 10]))
    play(table, "Ada: aim Bo", 4)
    play(table, "Ada: end")
    assert table.show().round == 2
    assert (percent(table, "fire Bo"), odds_on(table, "fire Cy", target="Cy").hit * 100) == (80, 40)
    play(table, "Ada: fire Bo", 95)
    assert "ease.bead" not in lines(table, "Ada: fire Bo")


@pytest.mark.rule("ease.bead")
@pytest.mark.parametrize(("idle", "chance"), [("end", 40), ("pass", 40), (None, 80)])
def test_a_whole_turn_with_no_aim_or_shot_loses_the_bead(idle, chance):
    table = game(ada(), bo(UNAWARE))
    play(table, "Ada: aim Bo", 4)
    play(table, "Ada: end")
    if idle:
        play(table, f"Ada: {idle}")
    assert percent(table, "fire Bo") == chance


@pytest.mark.rule("ease.bead")
def test_a_lost_turn_loses_the_bead():
    assert percent(fight(ada({"bead": 4, "stunned": True}), bo()), "fire Bo") == 40


@pytest.mark.rule("ease.fall-of-shot")
@pytest.mark.parametrize(("spotter_at", "bonus"), [([0, 5], 1), ([0, 30], 0)])
def test_a_spotter_who_sees_the_target_helps_until_their_next_turn(spotter_at, bonus):
    screen = {"walls": [{"from": [-5, 20], "to": [9, 20]}]}
    table = game(ada(name="Cy", at=spotter_at), ada(), bo(), map=screen)
    assert "Cy: spot Ada" in table.legal_actions()
    assert refusal(table, "Cy: spot Bo").reason == "Bo is no ally of Cy"
    play(table, "Cy: spot Ada")
    assert table.show().question.prompt == "2 beats left"
    play(table, "Cy: end")
    assert "ease.fall-of-shot" not in lines(table, "Ada: fire Bo")
    play(table, "Ada: fire Bo", 95)
    assert lines(table, "Ada: fire Bo").get("ease.fall-of-shot", 0) == bonus
    play(table, "Ada: end")
    play(table, "Bo: end")
    assert "ease.fall-of-shot" not in lines(table, "Ada: fire Bo")


@pytest.mark.rule("ease.bead")
@pytest.mark.parametrize("beat", ["kneel", "move to=1,0", "reload", "open", "wait Bo"])
def test_any_other_beat_loses_the_bead(beat):
    door = {"walls": [{"from": [-1, -1], "to": [-1, 1], "door": "closed"}]}
    assert percent(fight(ada({"bead": 3}, loaded=5), bo(), map=door), beat, "fire Bo") == 40


@pytest.mark.rule("ease.bead")
@pytest.mark.parametrize(("armour", "bead"), [(0, 0), (8, 3)])
def test_a_wound_loses_the_bead_and_a_harmless_hit_does_not(armour, bead):
    table = game(ada(), bo({"bead": 3}, armour=armour))
    play(table, "Ada: fire Bo", 40, 2)
    assert state_of(table, "Bo").bead == bead


@pytest.mark.rule("ease.recoil")
def test_recoil_does_not_add_up_and_lasts_until_an_aim_succeeds():
    table = game(ada(weapon="revolver"), bo(UNAWARE))
    play(table, "Ada: fire Bo split=2", 95)
    play(table, "Ada: fire Bo", 95)
    play(table, "Ada: aim Bo", 21)
    assert lines(table, "Ada: aim Bo")["ease.recoil"] == -2
    play(table, "Ada: aim Bo", 20)
    assert lines(table, "Ada: fire Bo") == {"ease.fire": 4, "ease.bead": 1}


@pytest.mark.rule("ease.recoil")
@pytest.mark.parametrize("beat", ["reload", "draw revolver"])
def test_a_fresh_start_ends_recoil(beat):
    table = game(ada(carries=["revolver"]), bo())
    play(table, "Ada: fire Bo", 95)
    play(table, f"Ada: {beat}")
    assert percent(table, "fire Bo") == 40
