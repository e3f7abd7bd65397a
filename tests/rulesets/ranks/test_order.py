from fractions import Fraction

import pytest

import enfilade
from tests.support.encounters import encounter, lines, play, refusal
from tests.support.ranks import (
    at_a_chance,
    duel,
    faces,
    fighter,
    odds_on,
    pass_until,
    slot,
    slots,
    texts,
)

MISS = faces(-4)
ROUNDS = {"rate_counts": "rounds"}


def crowd(others, gunman=None, **sections):
    """Unarmed fighters named 1, 2, …, and last in the file G, with a pistol of rate 3."""
    unarmed = [fighter(str(n), "red", (20, n)) for n in range(1, others + 1)]
    gunman = fighter("G", "blue", weapon="pistol") | (gunman or {})
    return encounter("ranks", *unarmed, gunman, **sections)


@pytest.mark.rule("ranks.order")
def test_rate_three_fires_before_the_third_turn_and_the_sixth_and_counts_on():
    game = enfilade.Game(crowd(6))
    assert slots(game, 16) == "1 2 G! 3 4 5 G! 6 G 1 G! 2 3 4 G! 5"
    assert game.turns[:8] == ["1", "2", "G", "3", "4", "5", "G", "6"]
    assert game.show().round == 2


@pytest.mark.rule("ranks.order")
def test_the_other_reading_fires_at_the_start_of_every_third_round():
    game = enfilade.Game(crowd(1, options=ROUNDS))
    assert slots(game, 14) == "1 G 1 G G! 1 G 1 G 1 G G! 1 G"


def test_rate_one_fires_before_every_turn_and_ties_go_in_file_order():
    fast = {"weapon": "fast"}
    game = enfilade.Game(duel(fast, fast, weapons={"fast": {"like": "pistol", "rate": 1}}))
    assert slots(game, 6) == "Ada! Bo! Ada Ada! Bo! Bo"


def test_those_who_are_down_take_no_turn_and_are_not_counted():
    game = enfilade.Game(crowd(4))
    game.set('fighters.2.status.wounds=["incapacitated"]')
    assert slots(game, 8) == "1 3 G! 4 G 1 G! 3"


@pytest.mark.parametrize("options", [{}, ROUNDS])
def test_the_timeline_is_what_follows_if_everyone_passes(options):
    game = enfilade.Game(crowd(3, {"loaded": 1}, options=options))
    pass_until(game, "G!")
    game.act("reload")
    foretold = [name + "!" * bool(label) for name, label in game.show().timeline]
    assert len(foretold) == 12
    assert slots(game, 12).split() == foretold


def test_a_hidden_enemy_leaves_no_gap_in_a_sides_timeline():
    ada, bo = fighter("Ada", "blue", weapon="pistol"), fighter("Bo", "red", (20, 0), weapon="smg")
    lurker = fighter("Lurker", "red", (9, 9), weapon="smg", status={"hidden": True})
    without = enfilade.Game(encounter("ranks", ada, bo)).show("blue")
    assert enfilade.Game(encounter("ranks", ada, lurker, bo)).show("blue") == without


@pytest.mark.rule("ranks.fire")
def test_shots_wait_for_a_chance_and_moves_for_an_ordinary_turn():
    game = enfilade.Game(duel())
    assert {refusal(game, action).rule for action in ("fire Bo", "aim Bo")} == {"ranks.fire"}
    pass_until(game, "Ada!")
    for action in ("move to=1,0", "run to=9,0", "kneel", "prone", "stand", "steady", "take-cover"):
        assert refusal(game, action).rule == "ranks.fire"


def test_a_plan_waits_for_its_chance_and_closes_in_when_out_of_range():
    game = enfilade.Game(duel({"plan": ["aim", "fire"]}, {"plan": ["pass"]}, apart=70), seed=1)
    game.finish(rounds=4)
    acts = [e["action"] for e in game.events() if e["type"] == "acted" and e["actor"] == "Ada"]
    assert [act.split()[1] for act in acts[:4]] == ["pass", "aim", "run", "fire"]


@pytest.mark.rule("ranks.aim")
@pytest.mark.parametrize(("options", "then"), [({}, "5 6 G G!"), (ROUNDS, "3 4 5 6")])
def test_an_aim_brings_the_chance_back_after_one_turn(options, then):
    game = at_a_chance(crowd(6, options=options), "G")
    for _ in range(2):
        game.act("aim 1")
        assert len(pass_until(game, "G!")) == 1
    assert lines(game, "G: fire 1")["ranks.aim"] == 2
    play(game, "fire 1", MISS)
    assert "ranks.aim" not in lines(game, "G: fire 1")
    assert slots(game, 4) == then


@pytest.mark.rule("ranks.aim")
def test_aiming_has_no_cap_but_the_option():
    # Terrible −9 needs +12, and twelve aims leave an even roll.
    clumsy = {"stats": {"shoot": -12}}
    actions = ["Ada: aim Bo"] * 12 + ["Ada: fire Bo"]
    assert odds_on(duel(clumsy), *actions).hit == Fraction(50, 81)
    assert odds_on(duel(clumsy, options={"aim_cap": 8}), *actions).hit == Fraction(1, 81)


@pytest.mark.rule("ranks.aim")
def test_an_aim_outlasts_a_pass_but_not_a_new_target_or_a_move():
    game = at_a_chance(crowd(2), "G")
    game.act("aim 1")
    pass_until(game, "G!")
    game.act("pass")
    assert lines(game, "G: fire 1")["ranks.aim"] == 1
    assert "ranks.aim" not in lines(game, "G: fire 2")
    pass_until(game, "G!")
    game.act("aim 2")
    assert game.show().fighters["G"].notes == ("aiming at 2, +1",)
    pass_until(game, "G")
    assert "G loses the aim." in texts(game.act("move to=1,0"))
    assert "ranks.aim" not in lines(game, "G: fire 2")


@pytest.mark.rule("ranks.aim")
@pytest.mark.parametrize(("armour", "kept"), [(1, False), (2, True)])
def test_a_wound_loses_the_aim_and_a_harmless_hit_does_not(armour, kept):
    game = at_a_chance(duel({"armour": armour}, {"weapon": "pistol"}))
    game.act("aim Bo")
    play(game, "Bo: fire Ada", faces(0))
    assert ("ranks.aim" in lines(game, "Ada: fire Bo")) == kept


@pytest.mark.rule("ranks.reload")
def test_a_reload_lasts_until_the_same_fighters_next_turn():
    game = at_a_chance(crowd(6, {"loaded": 0}), "G")
    assert refusal(game, "fire 1").rule == "ranks.reload"
    game.act("reload")
    assert slots(game, 6) == "3 4 5 6 G 1"
    assert game.show().fighters["G"].loaded == 0
    assert slots(game, 7) == "2 G! 3 4 5 G! 6"
    assert (game.show().fighters["G"].loaded, game.show().fighters["G"].spare) == (12, 12)


@pytest.mark.rule("ranks.reload")
def test_a_reload_never_brings_a_chance_sooner():
    game = at_a_chance(duel({"weapon": "crossbow"}))
    play(game, "fire Bo", MISS)
    assert pass_until(game, "Ada") == ["Bo"]
    game.act("reload")
    assert pass_until(game, "Ada!") == ["Bo", "Ada", "Bo", "Ada"]
    assert game.show().fighters["Ada"].loaded == 1


def test_a_reload_ends_though_the_fighter_whose_turn_it_was_goes_down():
    game = at_a_chance(crowd(4, {"loaded": 0}), "G")
    game.act("reload")
    game.set('fighters.3.status.wounds=["near-death"]')
    assert slots(game, 6) == "4 G 1 2 G! 4"


@pytest.mark.rule("ranks.reload")
def test_a_reload_needs_room_and_rounds_and_in_odds_is_simply_over():
    assert "is full" in refusal(duel(), "Ada: reload").reason
    assert "no spare" in refusal(duel({"loaded": 0, "spare": 0}), "Ada: reload").reason
    assert odds_on(duel({"loaded": 0}), "Ada: reload", "Ada: fire Bo").hit == Fraction(50, 81)


def test_a_drawn_weapon_counts_its_own_rate_from_that_turn():
    game = enfilade.Game(duel({"carries": ["shotgun"]}))
    game.act("draw shotgun")
    assert slots(game, 5) == "Bo Ada Bo Ada! Ada"


def test_an_edit_keeps_the_order_going():
    game = at_a_chance(crowd(6), "G")
    game.set("fighters.1.armour=2")
    assert slot(game) == "G!"
    game.set("weapons.pistol.rate=2")
    assert slots(game, 6) == "G! 3 4 G! 5 6"
