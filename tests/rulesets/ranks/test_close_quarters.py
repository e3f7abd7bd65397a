"""Blows, grenades and first aid, against icepool's reading of the rules."""

from fractions import Fraction

import icepool
import pytest

import enfilade
from tests.support.close_quarters import (
    DOWN,
    HURT,
    SURE,
    begun,
    kinds,
    one,
)
from tests.support.encounters import encounter, lines, play, real_dice, refusal, state_of
from tests.support.ranks import at_a_chance, duel, faces, odds_on, pass_until, slots, texts

FOUR = 4 @ icepool.Die([-1, 0, 1])
ADA = one("Ada", "blue", 0, stats={"fight": "Good"})


def chances(margin, damage):
    """To hit, and to incapacitate."""
    return (margin >= 1).probability(True), (margin >= max(1, 7 - damage)).probability(True)


@pytest.mark.rule("ranks.strike")
@pytest.mark.parametrize(
    ("weapon", "damage"), [(None, 0), ("pistol", 0), ("knife", 1), ("sword", 3)]
)
@pytest.mark.parametrize(
    ("status", "defence"), [({}, FOUR), ({"wounds": ["hurt"]}, FOUR - 1), ({"aware": False}, -2)]
)
def test_a_blow_is_opposed(weapon, damage, status, defence):
    ada = ADA | ({"weapon": weapon} if weapon else {})
    bo = odds_on(
        encounter("ranks", ada, one("Bo", "red", 1, armour=1, status=status)), "Ada: strike Bo"
    )
    assert (bo.hit, bo.down) == chances(1 + FOUR - defence, damage - 1)


def test_a_blow_with_real_dice():
    game = real_dice(encounter("ranks", ADA | {"weapon": "sword"}, one("Bo", "red", 1)))
    said = texts(play(game, "strike Bo", faces(1), faces(0)))
    assert "Excellent against Bo's Fair: a hit, by 2." in said
    assert "Bo is Very Hurt." in said


def test_a_blade_gives_no_chance_to_fire():
    assert slots(enfilade.Game(duel({"weapon": "sword"}), seed=1), 4) == "Ada Bo Ada Bo"


def test_a_chance_to_fire_is_good_for_a_throw_but_not_a_blow():
    game = at_a_chance(duel({"carries": ["grenade"]}, apart=1))
    assert refusal(game, "strike Bo").rule == "ranks.fire"
    assert "landed" in kinds(play(game, "throw 20,0", faces(4)))


def test_hands_that_are_reloading_do_nothing_else():
    ada = {"weapon": "pistol", "carries": ["grenade"], "loaded": 0, "status": HURT["ranks"]}
    scene = encounter(
        "ranks", one("Bo", "red", 1), ADA | ada, one("Cy", "blue", 0, 1, status=DOWN["ranks"])
    )
    game = enfilade.Game(scene, seed=1)
    pass_until(game, "Ada!")
    game.act("reload")
    pass_until(game, "Ada")
    for action in ("strike Bo", "throw 9,0", "aid Ada", "drag Cy"):
        assert refusal(game, action).rule == "ranks.reload"


@pytest.mark.rule("ranks.throw")
def test_a_throw_counts_range_motion_and_visibility():
    scene = duel(
        {"carries": ["grenade"], "status": {"motion": "moving"}}, map={"visibility": "poor"}
    )
    assert lines(scene, "Ada: throw 20,0") == {
        "ranks.roll": 0,
        "ranks.throw": 1,
        "ranks.range": -1,
        "ranks.shooter-motion": -1,
        "ranks.visibility": -1,
    }
    game = real_dice(duel({"carries": ["grenade"]}, apart=60))
    assert "Ada's grenade goes wide and lands at 23,0." in texts(
        play(game, "throw 20,0", faces(-1), 1)
    )


@pytest.mark.rule("ranks.blast")
@pytest.mark.parametrize(
    ("apart", "status", "margin"),
    [
        (2.5, {}, 3 - FOUR),
        (2.6, {}, 1 - FOUR),
        (0, {"posture": "prone"}, -1 - FOUR),
        (0, {"cover": "half", "aware": False}, icepool.Die([3])),
    ],
)
def test_a_blast_is_dodged(apart, status, margin):
    scene = duel({"carries": ["grenade"]}, {"at": [20, apart], "status": status})
    bo = odds_on(scene, f"Ada: throw 20,0 {SURE}")
    assert (bo.hit, bo.down) == chances(margin, 4)


@pytest.mark.rule("ranks.aid")
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["very-hurt", "scratch"], "Very Hurt"),
        (["very-hurt", "hurt"], "Very Hurt, Scratch"),
        (["scratch"], "unhurt"),
        (["incapacitated"], "Very Hurt"),
    ],
)
def test_aid_drops_the_lightest_wound_a_level_on_fair_or_better(before, after):
    scene = encounter(
        "ranks", ADA, one("Bo", "red", 20), one("Cy", "blue", 1, status={"wounds": before})
    )
    assert odds_on(scene, "Ada: aid Cy", target="Cy").wounds[after] == Fraction(50, 81)


def test_aid_does_not_raise_someone_near_death():
    scene = encounter(
        "ranks", ADA, one("Bo", "red", 20), one("Cy", "blue", 1, status={"wounds": ["near-death"]})
    )
    assert odds_on(scene, f"Ada: aid Cy {SURE}", target="Cy").down == 1


@pytest.mark.rule("ranks.drag")
def test_a_dragger_is_a_moving_target_and_leaves_what_was_stated_of_the_place():
    ada = ADA | {"status": {"blocked": ["leg"], "profile": "left"}}
    game = begun("ranks", ada, one("Bo", "red", 20), one("Cy", "blue", 1, status=DOWN["ranks"]))
    game.act("drag Cy to=0,7")
    moved = state_of(game, "Ada")
    assert (moved.motion, moved.blocked, moved.profile) == ("moving", (), None)
