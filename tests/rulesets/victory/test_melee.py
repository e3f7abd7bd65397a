from fractions import Fraction

import pytest

import enfilade
from tests.support.encounters import play, real_dice, refusal
from tests.support.victory import duel, extra

IN_IT = {"status": {"melee": "pit"}}
NO_DAMAGE = [6] * 5


def brawl(*names, ada=None, **sections):
    """Bo in a melee with Ada's friends. With one of them, the difficulty is 2 VP."""
    return duel(ada, IN_IT, *(extra(name, "blue", **IN_IT) for name in names), **sections)


def struck(events):
    return [(event["target"], event["rule"]) for event in events if event["type"] == "hit"]


@pytest.mark.rule("victory.stray", "victory.get-down")
def test_a_shot_that_only_the_melee_turned_strikes_someone_else():
    odds = enfilade.odds(brawl("Cy", options={"blow_through": "never"}), "Ada: fire Bo")
    assert odds.targets["Bo"].hit == Fraction(108, 216)  # 10 or less, with no Get Down.
    assert odds.targets["Cy"].hit == Fraction(27 + 25, 216)  # 11 or 12.
    assert odds.targets["Cy"].bystander


@pytest.mark.rule("victory.stray")
def test_a_stray_does_base_damage_to_anyone_but_the_shooter_and_the_target():
    game = real_dice(brawl("Cy", "Di", ada=IN_IT))
    events = play(game, "Ada: fire Bo", [3, 3, 3], [2], [1, 1, 1, 6, 6])
    assert struck(events) == [("Di", "victory.stray")]
    assert next(e for e in events if e["type"] == "damaged")["damage"] == 3
    assert list(enfilade.odds(brawl(ada=IN_IT), "Ada: wide-burst Bo").targets) == ["Bo"]


@pytest.mark.rule("victory.burst-stray")
@pytest.mark.parametrize(
    ("action", "faces", "strays"),
    [
        ("fire Bo", [3, 3, 4], False),
        ("fire Bo burst=2", [3, 3, 3], True),
        ("fire Bo burst=2", [3, 2, 2], False),
        ("long-burst Bo", [2, 2, 2], True),
        ("long-burst Bo mod=2", [2, 2, 2], False),
        ("wide-burst Bo", [2, 2, 2], True),
    ],
)
def test_bursts_that_hit_strike_someone_else_too(action, faces, strays):
    events = play(real_dice(brawl("Cy")), f"Ada: {action}", faces, *[NO_DAMAGE] * (1 + strays))
    assert struck(events) == [("Bo", "victory.attack"), *[("Cy", "victory.burst-stray")] * strays]


@pytest.mark.rule("victory.burst-stray", "victory.spread")
def test_every_hit_of_a_spread_strays():
    fight = duel(None, IN_IT, extra("Cy", "blue", **IN_IT), extra("Di", at=(10, 2)))
    events = play(real_dice(fight), "Ada: spread Bo Di", [2, 2, 2], NO_DAMAGE, NO_DAMAGE, [6] * 3)
    assert [target for target, _ in struck(events)] == ["Bo", "Cy"]


@pytest.mark.rule("victory.blow-through")
def test_a_critical_blows_half_its_damage_before_armour_through():
    fight = duel(None, {"armour": 2, **IN_IT}, extra("Cy", "blue", armour=1, **IN_IT))
    events = play(real_dice(fight), "Ada: fire Bo", [1, 2, 2], [1] * 5, [1, 1], [1])
    assert struck(events) == [("Bo", "victory.attack"), ("Cy", "victory.blow-through")]
    assert [e["damage"] for e in events if e["type"] == "damaged"] == [5 + 2 - 2, 7 // 2 - 1]


@pytest.mark.rule("victory.blow-through")
@pytest.mark.parametrize(
    ("weapon", "chance"), [("smg", 10), ("laser-pistol", 10), ("derringer", 10), ("crossbow", 0)]
)
def test_only_guns_blow_through(weapon, chance):
    fight = brawl("Cy", ada={"weapon": weapon}, options={"stray_shots": "never"})
    targets = enfilade.odds(fight, "Ada: fire Bo").targets
    assert (targets["Cy"].hit if "Cy" in targets else 0) == Fraction(chance, 216)


@pytest.mark.rule("victory.stray")
def test_ask_puts_the_stray_to_the_gm_and_counts_as_always_in_odds():
    fight = brawl("Cy", options={"stray_shots": "ask"})
    always = enfilade.odds(brawl("Cy"), "Ada: fire Bo").targets
    assert enfilade.odds(fight, "Ada: fire Bo").targets == always
    game = real_dice(fight)
    play(game, "Ada: fire Bo", [4, 4, 4])
    assert (game.show().next, game.legal_actions()) == ("GM", ["GM: yes", "GM: no"])
    assert refusal(game, "Bo: pass").rule == "victory.turn"
    assert struck(play(game, "no")) == []
    game.undo()
    assert struck(play(game, "gm: YES", NO_DAMAGE)) == [("Cy", "victory.stray")]


@pytest.mark.rule("victory.move")
def test_engaging_takes_reach_and_leaving_takes_a_turn():
    assert refusal(duel(), "Ada: engage Bo to=5,0").rule == "victory.move"
    game = real_dice(duel(bo={"at": [7, 0]}))
    play(game, "Ada: engage Bo to=5,0")
    assert "in a melee" in game.show().fighters["Bo"].notes
    assert refusal(game, "Bo: move to=9,0").rule == "victory.move"
    play(game, "Bo: disengage to=9,0")
    assert game.show().fighters["Ada"].notes == ()


@pytest.mark.rule("victory.order", "victory.turn")
def test_dexterity_and_wits_give_the_order_with_ties_in_file_order():
    others = extra("Cy", stats={"wits": 9}), extra("Di", stats={"wits": 7}), extra("Eve")
    game = real_dice(duel(None, {"status": {"serious": 3}}, *others))
    assert refusal(game, "Ada: pass").rule == "victory.turn"
    for _ in range(5):
        game.act("pass")
    assert game.turns == ["Cy", "Ada", "Di", "Eve", "Cy"]
