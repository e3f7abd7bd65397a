"""Blows, grenades and first aid, against icepool's reading of the rules."""

from fractions import Fraction

import icepool
import pytest

import enfilade
from tests.support.close_quarters import (
    DOWN,
    HOPELESS,
    SQUARES,
    SURE,
    begun,
    kinds,
    one,
)
from tests.support.encounters import encounter, lines, play, real_dice, refusal, state_of
from tests.support.victory import duel, extra

ADA = one("Ada", "blue", 0, stats={"dexterity": 7, "melee": 5, "throwing": 2})
SCORES = icepool.d6.map(lambda face: int(face <= 4))


def vp(goal):
    return (3 @ icepool.d6).map(lambda roll: 1 + (goal - roll) // 2 if roll <= goal else 0)


def chance(die):
    return die.probability(True)


@pytest.mark.rule("victory.strike")
@pytest.mark.parametrize(("weapon", "dice"), [(None, 2), ("smg", 2), ("knife", 3), ("sword", 6)])
@pytest.mark.parametrize("aware", [True, False])
def test_a_blow_is_opposed(weapon, dice, aware):
    # Ada's goal is 12, and Bo's 8 less 2 for a wound. One more serious wound fells him.
    bo = one("Bo", "red", 1, armour=1, stats={"resolve": 4}, status={"aware": aware, "serious": 1})
    scene = encounter("victory", ADA | ({"weapon": weapon} if weapon else {}), bo)
    net = icepool.map(lambda own, parry: own - parry if own else -1, vp(12), vp(6) if aware else 0)
    felled = icepool.map(
        lambda net, rest: net >= 0 and net + rest >= 5, net, dice @ SCORES - SCORES
    )
    odds = enfilade.odds(scene, ["Ada: strike Bo"]).targets["Bo"]
    assert (odds.hit, odds.down) == (chance(net >= 0), chance(felled))


def test_a_blow_with_real_dice_after_a_short_move_makes_a_melee():
    game = real_dice(encounter("victory", ADA, one("Bo", "red", 6)))
    events = play(game, "strike Bo to=5,0", [2, 3, 3], [3, 3, 2], [1, 6])
    assert "3 VP, less 1 for the parry, leaves +2: a hit." in [event["text"] for event in events]
    assert state_of(game, "Bo").flesh == 1
    assert "must disengage" in refusal(game, "Bo: move to=9,0").reason


def test_striking_out_of_one_melee_into_another_joins_them():
    others = (
        one(name, "red", x, status={"melee": label})
        for name, x, label in [("Bo", -1, "a"), ("Cy", 1, "b"), ("Di", 2, "b")]
    )
    game = begun("victory", ADA | {"status": {"melee": "a"}}, *others)
    game.act(f"strike Cy {HOPELESS}")
    assert {state_of(game, name).melee for name in ("Ada", "Bo", "Cy", "Di")} == {"b"}


def test_running_into_someone_unseen_spoils_the_blow_or_shot():
    lurker, corridor = (
        one("Cy", "red", 2, status={"hidden": True}),
        SQUARES | {"size": [9, 1], "bodies": True},
    )
    for verb in ("strike", "fire", "engage"):
        game = begun("victory", ADA | {"weapon": "smg"}, one("Bo", "red", 4), lurker, map=corridor)
        assert not {"rolled", "engaged", "fired"} & set(kinds(game.act(f"{verb} Bo to=3,0")))


@pytest.mark.rule("victory.throw")
def test_a_throw_must_beat_the_range():
    # The goal is 7 + 2 + 4, and 15 m is medium range. No miss lands within 5 cm of Bo.
    scene = encounter(
        "victory",
        ADA | {"carries": ["grenade"]},
        one("Bo", "red", 15, status={"aware": False}),
        weapons={"grenade": {"blast": 0.05}},
    )
    assert enfilade.odds(scene, ["Ada: throw 15,0"]).targets["Bo"].hit == chance(vp(13) >= 2)


@pytest.mark.rule("victory.blast")
@pytest.mark.parametrize(
    ("apart", "status", "force"),
    [
        (2.5, {}, 3),
        (2.6, {}, 1),
        (3, {"posture": "prone"}, 0),
        (3, {"cover": "medium"}, -1),
        (0, {"cover": "heavy", "head_down": True}, 0),
    ],
)
def test_a_blast_less_cover_and_get_down(apart, status, force):
    # Bo's Get Down goal is 5 + 3 − 2. With resolve 2, 5 damage fells him.
    scene = encounter(
        "victory",
        ADA | {"carries": ["grenade"]},
        one("Bo", "red", 10, apart, status=status, stats={"resolve": 2}),
    )
    net = force - vp(6)
    felled = icepool.map(lambda net, dice: net >= 0 and net + dice >= 5, net, 10 @ SCORES)
    bo = enfilade.odds(scene, [f"Ada: throw 10,0 {SURE}"]).targets.get("Bo")
    assert ((bo.hit, bo.down) if bo else (0, 0)) == (chance(net >= 0), chance(felled))


@pytest.mark.rule("victory.aid")
@pytest.mark.parametrize(
    ("before", "after"),
    [({"serious": 2, "flesh": 3}, "2 serious, 2 flesh"), ({"serious": 3}, "2 serious")],
)
def test_aid_takes_the_lightest_wound_away_half_the_time(before, after):
    scene = encounter("victory", ADA, one("Bo", "red", 20), one("Cy", "blue", 1, status=before))
    assert enfilade.odds(scene, ["Ada: aid Cy"]).targets["Cy"].wounds == {
        after: Fraction(1, 2),
        "down": Fraction(1, 2),
    }


@pytest.mark.rule("victory.drag")
def test_no_one_aids_or_drags_from_a_melee_and_the_dragged_are_out_of_it():
    brawl = {"melee": "brawl"}
    cy = one("Cy", "blue", 1, status=DOWN["victory"] | brawl)
    scene = encounter("victory", ADA | {"status": brawl}, one("Bo", "red", -1, status=brawl), cy)
    for action in ("Ada: aid Cy", "Ada: drag Cy to=5,0"):
        assert "must disengage" in refusal(scene, action).reason
    game = begun("victory", ADA, one("Bo", "red", -1, status=brawl), cy)
    game.act("drag Cy to=7,0")
    assert (state_of(game, "Cy").melee, state_of(game, "Ada").crossing) == (None, 2)


@pytest.mark.rule("victory.burst-stray")
def test_wide_strays_may_strike_everyone_else_in_the_melee():
    def odds(action, **options):
        brawl, options = {"status": {"melee": "brawl"}}, options | {"blow_through": "never"}
        scene = duel(None, brawl, extra("Cy", **brawl), extra("Di", **brawl), options=options)
        return {name: one.hit for name, one in enfilade.odds(scene, [action]).targets.items()}

    wide, long = f"Ada: wide-burst Bo {SURE}", "Ada: long-burst Bo"
    assert odds(wide) == {"Bo": 1, "Cy": Fraction(1, 2), "Di": Fraction(1, 2)}
    assert odds(wide, wide_strays="all") == {"Bo": 1, "Cy": 1, "Di": 1}
    assert odds(wide, wide_strays="all", stray_shots="never") == {"Bo": 1}
    assert odds(long, wide_strays="all") == odds(long)


def test_the_bodies_of_a_melee_are_not_cover_twice():
    brawl = {"status": {"melee": "brawl"}}
    scene = duel(None, brawl, extra("Cy", at=(9, 0), **brawl), map={"bodies": True})
    found = lines(scene, "Ada: fire Bo")
    assert (found.get("victory.cover"), found["victory.melee-cover"]) == (None, -1)
