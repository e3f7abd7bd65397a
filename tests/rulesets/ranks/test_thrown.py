from fractions import Fraction
from itertools import product

import pytest

import enfilade
from enfilade.testing.conformance import check_conformance
from tests.support.encounters import play, refusal
from tests.support.ranks import BLANKS, at_a_chance, duel, faces, odds_on, pass_until

ROLLS = [sum(dice) for dice in product((-1, 0, 1), repeat=4)]


def knife_fight(bo=None):
    """At half a knife's range, where the throw has no modifier but its skill."""
    thrower = {"weapon": "throwing-knife", "stats": {"throw": "Good", "shoot": "Terrible"}}
    return duel(thrower, bo, apart=5)


def thrown_at(bo=None):
    game = at_a_chance(knife_fight(bo))
    game.act("fire Bo")
    return game


@pytest.mark.rule("ranks.no-reaction")
def test_a_shot_allows_no_defence():
    nimble = duel(bo={"stats": {"dodge": "Superb"}})
    assert odds_on(nimble, "Ada: fire Bo").hit == Fraction(50, 81)
    game = at_a_chance(nimble)
    play(game, "fire Bo", BLANKS)
    assert game.show().fighters["Bo"].wounds == "Scratch"
    pass_until(game, "Bo")
    assert refusal(game, "dodge").rule == "ranks.no-reaction"


@pytest.mark.rule("ranks.thrown")
@pytest.mark.parametrize(
    ("bo", "default", "defence"),
    [
        ({"stats": {"dodge": 1}}, "dodge", 1),
        ({"stats": {"block": 1, "catch": 2}}, "block", 1),
        ({"stats": {"dodge": 1, "catch": 4}}, "catch", 2),
        ({"stats": {"dodge": 1}, "status": {"wounds": ["very-hurt"]}}, "dodge", -1),
    ],
)
def test_the_likeliest_defence_is_the_default(bo, default, defence):
    question = thrown_at(bo).show().question
    assert question.options[0] == f"Bo: {default}"
    assert sorted(question.options) == ["Bo: block", "Bo: catch", "Bo: dodge"]
    ways = sum(1 + a >= 0 and defence + b < 1 + a for a, b in product(ROLLS, repeat=2))
    assert odds_on(knife_fight(bo), "Ada: fire Bo").hit == Fraction(ways, 81 * 81)


@pytest.mark.rule("ranks.thrown")
@pytest.mark.parametrize(
    ("answer", "roll", "hit"),
    [
        ("dodge", 1, False),
        ("dodge", 0, True),
        ("block", 1, False),
        ("catch", 2, True),
        ("catch", 3, False),
        ("dodge mod=1", 0, False),
    ],
)
def test_a_defence_stops_the_throw_by_equalling_its_result(answer, roll, hit):
    events = play(thrown_at(), f"Bo: {answer}", BLANKS, faces(roll))
    assert any(event["type"] == "hit" for event in events) == hit


def test_a_throw_that_misses_needs_no_defence_roll():
    game = thrown_at()
    play(game, "catch", faces(-2))
    assert game.show().question.kind == "turn"


@pytest.mark.rule("ranks.thrown")
@pytest.mark.parametrize(
    ("bo", "spare"),
    [
        ({}, 0),
        ({"weapon": "crossbow"}, 0),
        ({"weapon": "throwing-knife"}, 3),
        ({"weapon": "crossbow", "carries": ["throwing-knife"]}, 3),
    ],
)
def test_a_catcher_holds_the_weapon_and_can_throw_it_back(bo, spare):
    game = thrown_at(bo)
    play(game, "catch", BLANKS, faces(4))
    held = game.show().fighters["Bo"]
    assert (held.weapon, held.loaded, held.spare) == ("throwing-knife", 1, spare)
    pass_until(game, "Bo!")
    game.act("fire Ada")
    assert game.show().next == "Ada"


@pytest.mark.rule("ranks.thrown")
def test_an_unaware_target_has_no_defence_until_its_next_turn():
    unaware = {"status": {"aware": False}}
    assert odds_on(knife_fight(unaware), "Ada: fire Bo").hit == Fraction(66, 81)
    game = thrown_at(unaware)
    assert game.show().fighters["Bo"].notes == ("unaware",)
    game.roll(faces(-4))
    pass_until(game, "Bo")
    assert game.show().fighters["Bo"].notes == ()


def test_a_knife_fight_keeps_every_promise():
    catcher = {"weapon": "throwing-knife", "carries": ["pistol"], "stats": {"catch": 4}}
    check_conformance(knife_fight(catcher), games=2, decisions=60)


def test_the_policy_answers_with_the_default():
    game = enfilade.Game(knife_fight({"stats": {"dodge": 2}}), seed=0)
    pass_until(game, "Ada!")
    game.act("fire Bo")
    assert game.auto()[0]["text"] == "Bo: dodge"
