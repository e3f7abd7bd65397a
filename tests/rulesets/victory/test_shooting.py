from fractions import Fraction

import pytest

import enfilade
from tests.support.encounters import lines, play, real_dice, refusal, state_of
from tests.support.victory import duel, extra

MISS = [6, 6, 6]
BARE_HIT = [4, 4, 3]
UNAWARE = {"status": {"aware": False}}


def rounds(game, name="Ada"):
    fighter = game.show().fighters[name]
    return fighter.loaded, fighter.spare


@pytest.mark.rule(
    "victory.fire",
    "victory.precise",
    "victory.short-burst",
    "victory.long-burst",
    "victory.wide-burst",
)
@pytest.mark.parametrize(
    ("action", "goal", "spent", "bonus"),
    [
        ("fire Bo", 12, 1, 0),
        ("precise Bo", 14, 1, 0),
        ("cautious Bo", 12, 1, 0),
        ("fire Bo burst=2", 11, 2, 1),
        ("precise Bo burst=5", 13, 5, 1),
        ("long-burst Bo", 10, 7, 2),
        ("long-burst Bo rounds=10", 10, 10, 2),
        ("wide-burst Bo", 16, 7, 0),
    ],
)
def test_each_action_has_its_goal_its_rounds_and_its_damage(action, goal, spent, bonus):
    game = real_dice(duel(bo=UNAWARE))
    exactly_the_goal = [(goal + turn) // 3 for turn in range(3)]
    events = play(game, f"Ada: {action}", exactly_the_goal, [1, 5, 5, 5, 5])
    assert next(e for e in events if e["type"] == "rolled")["text"].endswith(f"{goal} is 1 VP")
    assert next(e for e in events if e["type"] == "damaged")["damage"] == 1 + bonus
    assert rounds(game) == (20 - spent, 40)


@pytest.mark.parametrize(
    ("weapon", "action", "rule"),
    [
        ("medium-pistol", "fire Bo burst=2", "short-burst"),
        ("medium-pistol", "long-burst Bo", "long-burst"),
        ("medium-pistol", "wide-burst Bo", "wide-burst"),
        ("medium-pistol", "spread Bo Cy", "spread"),
        ("smg", "fire Bo burst=1", "short-burst"),
        ("smg", "fire Bo burst=6", "short-burst"),
        ("smg", "long-burst Bo rounds=6", "long-burst"),
        ("smg", "wide-burst Bo rounds=11", "wide-burst"),
        ("smg", "spread Bo", "spread"),
        ("smg", "spread Bo Bo", "spread"),
        ("smg", "spread Bo Far", "spread"),
        ("sniper-rifle", "snapshot Bo", "snapshot"),
    ],
)
def test_what_a_weapon_cannot_do_is_refused(weapon, action, rule):
    fight = duel({"weapon": weapon}, None, extra("Cy"), extra("Far", at=(10, 3.1)))
    assert refusal(fight, f"Ada: {action}").rule == f"victory.{rule}"


@pytest.mark.rule("victory.snapshot")
def test_a_snapshot_holds_its_second_shot_at_a_target_who_is_down():
    game = real_dice(duel(None, {"stats": {"resolve": 2}, **UNAWARE}, extra("Cy")))
    play(game, "Ada: snapshot Bo", BARE_HIT, [1] * 5)
    assert (game.show().fighters["Bo"].down, rounds(game)) == (True, (19, 40))


@pytest.mark.rule("victory.snapshot")
def test_a_snapshot_can_take_two_targets_and_burst_at_each():
    game = real_dice(duel(None, None, extra("Cy")))
    events = play(game, "Ada: snapshot Bo Cy burst=3", MISS, MISS)
    assert [e["against"] for e in events if e["type"] == "rolled"] == ["Bo", "Cy"]
    assert rounds(game) == (14, 40)


@pytest.mark.rule("victory.spread")
def test_a_spread_attacks_each_of_a_chain_of_targets():
    game = real_dice(duel(None, None, extra("Cy", at=(13, 0)), extra("Di", at=(16, 0))))
    assert lines(game, "Ada: spread Bo Cy Di")["victory.spread"] == -2
    events = play(game, "Ada: spread Bo Cy Di", MISS, MISS, MISS)
    assert [e["against"] for e in events if e["type"] == "rolled"] == ["Bo", "Cy", "Di"]
    assert rounds(game) == (11, 40)


@pytest.mark.rule("victory.cautious")
def test_a_cautious_shot_helps_get_down_until_the_next_turn():
    game = real_dice(duel())
    play(game, "Ada: cautious Bo", MISS)
    events = play(game, "Bo: fire Ada", [2, 2, 2], [2, 2, 2])
    assert any("6 against a goal of 6 is 1 VP" in event["text"] for event in events)
    game.undo()
    play(game, "Bo: pass")
    assert not state_of(game, "Ada").cautious


@pytest.mark.rule("victory.ammunition")
@pytest.mark.parametrize(
    ("loaded", "action"),
    [(2, "fire Bo burst=3"), (6, "long-burst Bo"), (1, "snapshot Bo"), (5, "snapshot Bo burst=3")],
)
def test_an_action_that_needs_more_rounds_than_are_loaded_costs_nothing(loaded, action):
    game = enfilade.Game(duel({"loaded": loaded}), seed=1)
    before = game.show(), game.events()
    assert refusal(game, f"Ada: {action}").rule == "victory.ammunition"
    assert (game.show(), game.events()) == before


@pytest.mark.rule("victory.full-reload", "victory.ammunition")
def test_a_reload_takes_only_the_spares_that_there_are():
    game = real_dice(duel({"weapon": "heavy-revolver", "loaded": 2, "spare": 3}))
    play(game, "Ada: full-reload")
    assert rounds(game) == (5, 0)
    assert state_of(game, "Ada").head_down
    play(game, "Bo: pass")
    assert refusal(game, "Ada: full-reload").rule == "victory.ammunition"


@pytest.mark.rule("victory.full-reload", "victory.reload-shoot")
@pytest.mark.parametrize(
    ("weapon", "action", "after"),
    [
        ("rifle", "full-reload head_down=false", (4, 57)),
        ("smg", "full-reload head_down=false", (20, 41)),
        ("machine-gun", "full-reload head_down=false", (50, 11)),
        ("rifle", "reload-shoot Bo", (1, 59)),
        ("smg", "reload-shoot Bo burst=4", (16, 41)),
    ],
)
def test_each_feed_reloads_in_its_own_way(weapon, action, after):
    game = enfilade.Game(duel({"weapon": weapon, "loaded": 1, "spare": 60}), seed=1)
    game.act(f"Ada: {action}")
    assert rounds(game) == after
    assert not state_of(game, "Ada").head_down


@pytest.mark.rule("victory.reload-shoot")
def test_a_belt_cannot_be_changed_and_fired_in_one_turn():
    fight = duel({"weapon": "machine-gun", "loaded": 0})
    assert refusal(fight, "Ada: reload-shoot Bo").rule == "victory.reload-shoot"


@pytest.mark.rule("victory.weapon")
def test_a_carried_weapon_keeps_its_own_rounds():
    game = real_dice(duel({"loaded": 3, "carries": ["derringer"]}))
    play(game, "Ada: draw Derringer")
    assert (game.show().fighters["Ada"].weapon, rounds(game)) == ("derringer", (4, 8))
    play(game, "Bo: pass")
    assert refusal(game, "Ada: draw rifle").rule == "victory.weapon"
    play(game, "Ada: draw smg")
    assert rounds(game) == (3, 40)
    assert refusal(duel(None, None, extra("Cy")), "Cy: fire Ada").rule == "victory.weapon"


@pytest.mark.rule("victory.reload-shoot")
@pytest.mark.parametrize("arms", [{}, {"loaded": 3, "spare": 0}])
def test_reload_shoot_with_nothing_to_load_is_a_plain_shot(arms):
    hit = enfilade.odds(duel(arms, UNAWARE), "Ada: reload-shoot Bo").targets["Bo"].hit
    assert hit == Fraction(160, 216)
    empty = duel({"loaded": 0, "spare": 0})
    assert refusal(empty, "Ada: reload-shoot Bo").rule == "victory.ammunition"


@pytest.mark.rule("victory.snapshot")
def test_in_odds_a_fallen_target_does_not_save_the_other():
    frail = {"stats": {"resolve": 1, "strength": 1}}
    odds = enfilade.odds(duel(None, frail, extra("Cy")), ["Ada: fire Bo", "Ada: snapshot Bo Cy"])
    assert odds.targets["Cy"].hit == Fraction(160, 216)  # Cy's Get Down goal is 2.
