from random import Random

import pytest

import enfilade
from enfilade import Match
from tests.support.encounters import real_dice
from tests.support.skirmishes import duel

GAMES = ["victory", "ranks", "ease", "bands"]


def warehouse(*settings):
    return enfilade.load("warehouse", settings)


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_match_is_the_game_of_the_same_seed(ruleset):
    fight, pick = warehouse(f"ruleset={ruleset}", "fighters.Di.at=[1,5]"), Random(1).choice
    match, game = Match(fight, seed=3), enfilade.Game(fight, seed=3)
    for _ in range(25):
        if match.over:
            break
        view = match.view(match.side)
        assert view.show() == game.show(match.side)
        assert view.legal_actions() == match.legal_actions()
        action = pick(view.legal_actions())
        try:
            game.act(action)
        except enfilade.Refused:  # It was aimed at someone who is no longer there.
            game.act("pass")
        match.apply(action)
        assert match.show() == game.show()
    assert any(event["type"] == "rolled" for event in game.events())


def test_the_loop_ends_with_a_winner():
    match = Match(duel(), seed=1)
    while not match.over:
        match.apply("precise Bo" if match.side == "blue" else "pass")
    assert (match.winner, match.side, match.legal_actions()) == ("blue", None, [])
    with pytest.raises(enfilade.Refused, match="over"):
        match.apply("Ada: pass")


def test_useful_moves_are_listed_and_any_other_is_taken():
    match = Match(duel(), seed=1)
    assert (
        1 <= sum(" to=" in action and ": move" in action for action in match.legal_actions()) <= 6
    )
    match.apply("move to=0,1.25")
    assert match.show().fighters["Ada"].at == (0, 1.25)


def test_a_clone_is_independent_and_rolls_the_same_dice_unless_seeded():
    def wounds(match):
        for _ in range(2):
            match.apply("precise Bo")
            if not match.over:
                match.apply("pass")
            if match.over:
                break
        return match.show().fighters["Bo"].wounds

    match = Match(duel(), seed=1)
    before = match.show()
    assert len({wounds(match.clone()) for _ in range(8)}) == 1
    assert len({wounds(match.clone(seed=seed)) for seed in range(8)}) > 1
    assert match.show() == before
    assert wounds(match.clone()) == wounds(match)


def test_a_view_does_not_foresee_the_dice():
    def shot(match):
        match.apply("precise Bo")
        return match.show()

    matches = [Match(duel(), seed=seed) for seed in range(12)]
    assert any(shot(match.view("blue")) != shot(match) for match in matches)


def test_a_view_is_the_same_wherever_the_unknown_are():
    one, other = (
        Match(warehouse(f"fighters.Bo.at={at}"), seed=1).view("blue") for at in ([16, 2], [17, 1])
    )
    assert one.show() == other.show() == one.clone(seed=4).show()
    assert one.legal_actions() == other.legal_actions()
    assert "Bo" not in one.show().fighters
    with pytest.raises(enfilade.InputError):
        one.apply("snapshot Bo")


def test_a_side_that_waits_is_told_no_more_than_that():
    view = Match(warehouse(), seed=1).view("red")
    assert (view.side, view.legal_actions(), view.show().next) == (None, [], None)
    with pytest.raises(enfilade.Refused, match="must wait"):
        view.apply("pass")


def test_an_action_that_only_seemed_legal_loses_the_turn():
    door = {"from": [3, 0], "to": [3, 1], "material": "steel", "door": "open"}
    walls = [door, {"from": [3, 1], "to": [3, 9]}, {"from": [1, 0], "to": [1, 2]}]
    fight = duel(
        ada={"at": [0, 0], "stats": {"dexterity": 3}},
        bo={"at": [3, 0], "stats": {"dexterity": 9}},
        sections={"map": {"grid": "square", "size": [6, 9], "walls": walls}},
    )
    match = Match(fight, seed=1)
    match.apply("Bo: shut")
    match.view("blue").apply("Ada: move to=3,0")
    match.apply("Ada: move to=3,0")
    assert (match.show().fighters["Ada"].at, match.side) == ((0, 0), "red")


def test_a_refused_action_changes_nothing():
    match = Match(duel(), seed=1)
    before = match.show()
    for wrong in ("Bo: pass", "dance", None):
        with pytest.raises(enfilade.EnfiladeError):
            match.apply(wrong)
    assert match.show() == before


def test_a_match_of_a_game_goes_on_with_its_dice_and_leaves_it_alone():
    game = enfilade.Game(duel(bo={"armour": 10}), seed=5)
    game.act("precise Bo")
    before, match = game.show(), Match(game)
    match.apply("precise Ada")
    assert game.show() == before
    game.act("precise Ada")
    assert match.show() == game.show()


def test_a_game_in_the_middle_of_a_roll_keeps_the_faces_entered():
    game = real_dice(duel())
    game.act("precise Bo")
    assert Match(game).show().fighters["Ada"].loaded == 5
    game.roll([4, 4, 4])
    assert game.show().question.kind == "roll"
    wounds = {Match(game, seed=seed).show().fighters["Bo"].wounds for seed in range(20)}
    assert len(wounds) > 1


def test_rulings_take_their_defaults():
    fight = duel("bands", weapon="pistol", sections={"options": {"rulings": "ask", "era": "MO"}})
    asked = 0
    for seed in range(20):
        game, match = enfilade.Game(fight, seed=seed), Match(fight, seed=seed)
        action = "attack Bo"
        game.act(action)
        match.apply(action)
        asked += game.show().next == "GM"
        assert match.over or match.side
    assert asked


def test_the_library_answers_questions_about_a_view():
    view = Match(duel(), seed=1).view("blue")
    assert enfilade.odds(view, "Ada: precise Bo") == enfilade.odds(duel(), "Ada: precise Bo")
    assert enfilade.show(view) == view.show()
