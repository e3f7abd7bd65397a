import pytest

import enfilade
from tests.support.encounters import encounter, lines, play, real_dice
from tests.support.victory import duel


def test_the_same_seed_plays_the_same_fight():
    def story(seed):
        return enfilade.Game(enfilade.load("crossroads"), seed=seed).finish()

    assert story(5) == story(5) != story(6)


def test_undo_and_redo_walk_the_history_and_a_new_action_ends_redo():
    game = enfilade.Game(duel(), seed=1)
    start = game.show()
    game.act("Ada: snapshot Bo")
    after = game.show(), game.events()
    game.undo()
    assert game.show() == start
    with pytest.raises(enfilade.InputError, match="nothing to undo"):
        game.undo()
    game.redo()
    assert (game.show(), game.events()) == after
    game.undo()
    game.act("Ada: pass")
    with pytest.raises(enfilade.InputError, match="nothing to redo"):
        game.redo()


def test_a_wrong_face_costs_nothing_and_undo_takes_back_a_half_rolled_action():
    game = real_dice(duel())
    play(game, "Ada: fire Bo", [1, 2, 3])
    waiting = game.show(), game.events()
    assert (waiting[0].next, waiting[0].question.dice) == ("Bo", "3d6")
    for wrong in (lambda: game.roll([1, 2, 9]), lambda: game.act("Bo: pass"), game.auto):
        with pytest.raises(enfilade.InputError):
            wrong()
    assert (game.show(), game.events()) == waiting
    game.undo()
    assert (game.show().next, game.show().fighters["Ada"].loaded) == ("Ada", 20)


def test_an_edit_changes_what_it_names_and_keeps_what_has_happened():
    game = real_dice(duel())
    play(game, "Ada: fire Bo to=0,2 burst=3", [6, 6, 6])
    game.set("fighters.ada.stats.shoot=9")
    game.set("weapons.smg.capacity=10")
    ada = game.show().fighters["Ada"]
    assert (ada.at, ada.loaded, ada.spare) == ((0, 2), 10, 47)
    assert lines(game, "Ada: fire Bo")["victory.attack"] == 16
    game.set("fighters.Ada.at=[0,0]")
    assert game.show().fighters["Ada"].at == (0, 0)
    for _ in range(3):
        game.undo()
    assert (lines(game, "Ada: fire Bo")["victory.attack"], game.show().next) == (12, "Bo")


def test_an_edit_can_end_a_fight_and_revive_it():
    game = real_dice(duel())
    game.set("fighters.Ada.status.serious=3")
    assert (game.over, game.show().winner) == (True, "red")
    game.set("fighters.Ada.status.serious=0")
    assert (game.over, game.show().next) == (False, "Bo")


@pytest.mark.parametrize("setting", ["fighters.Bo.status.cover=thick", "fighters.Bo.name=Cy", "x"])
def test_a_bad_edit_changes_nothing(setting):
    game = real_dice(duel())
    before = game.show(), game.events()
    with pytest.raises(enfilade.InputError):
        game.set(setting)
    assert (game.show(), game.events()) == before


def test_a_side_acts_only_for_its_own_fighters():
    game = real_dice(duel())
    with pytest.raises(enfilade.Refused):
        game.act("Ada: pass", side="red")
    with pytest.raises(enfilade.Refused, match="only the GM"):
        game.act("Ada: fire Bo mod=9", side="blue")
    assert game.legal_actions("red") == []
    assert game.act("Ada: pass", side="Blue")[0]["text"] == "Ada: pass"


def test_rounds_are_edited_for_the_weapon_in_hand():
    game = real_dice(duel({"weapon": "derringer", "loaded": 1, "carries": ["rifle"]}))
    play(game, "Ada: draw rifle")
    game.set("fighters.Ada.loaded=7")
    assert game.show().fighters["Ada"].loaded == 7
    with pytest.raises(enfilade.InputError, match="0 to 8"):
        game.set("fighters.Ada.loaded=9")
    game.set("fighters.Ada.weapon=smg")
    assert game.show().fighters["Ada"].loaded == 20


@pytest.mark.parametrize("setting", ["status.posture=", "status={posture='standing'}"])
def test_an_edit_resets_what_only_play_had_set(setting):
    game = real_dice(duel())
    play(game, "Ada: prone")
    game.set(f"fighters.Ada.{setting}")
    assert game.show().fighters["Ada"].posture == "standing"


def test_an_edit_takes_away_an_answer_that_it_makes_impossible():
    ada = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "pistol"}
    bo = {"name": "Bo", "side": "red", "at": [9, 0]}
    game = real_dice(encounter("ease", ada, bo, options={"initiative": "fixed"}))
    play(game, "Ada: wait Bo")
    play(game, "Bo: move to=9,2")
    assert game.legal_actions() == ["Ada: fire Bo", "Ada: pass"]
    game.set("fighters.Ada.loaded=0")
    assert game.legal_actions() == ["Ada: pass"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: enfilade.Game("crossroads"),
        lambda: enfilade.odds("crossroads", "Ada: fire Bo"),
        lambda: enfilade.Game(duel(), seed=1.5),
    ],
)
def test_a_wrong_argument_is_named(call):
    with pytest.raises(enfilade.InputError, match="expected"):
        call()


def test_a_new_weapon_drops_the_files_rounds_even_where_names_are_numbers():
    game = real_dice(duel({"name": "1", "loaded": 15}, {"name": "0", "loaded": 2}))
    game.set("fighters.1.weapon=derringer")
    assert [fighter.loaded for fighter in game.show().fighters.values()] == [4, 2]
