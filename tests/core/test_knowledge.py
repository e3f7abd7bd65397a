import pytest

import enfilade
from enfilade.app.game import referee_of
from tests.support.encounters import refusal
from tests.support.victory import duel, extra

SCREEN = {"from": [5, 2], "to": [5, 30]}


def lurker(at, **keys):
    return extra("Cy", at=at, weapon="rifle", status={"hidden": True}, **keys)


@pytest.mark.rule("victory.knowledge")
def test_a_hidden_fighter_is_unknown_until_it_attacks():
    game = enfilade.Game(duel(None, None, lurker((20, 5))), seed=1)
    assert list(game.show("blue").fighters) == ["Ada", "Bo"]
    assert not any("Cy" in action for action in game.legal_actions("blue"))
    assert refusal(game, "Ada: fire Cy").rule == "victory.knowledge"
    game.act("Ada: pass")
    game.act("Bo: pass")
    assert game.show("blue").next is None
    game.act("Cy: fire Ada")
    assert "Cy" in game.show("blue").fighters
    assert "Cy: fire Ada" in [event["text"] for event in game.events("blue")]


def test_naming_a_hidden_fighter_answers_like_naming_nobody():
    def errors(fight):
        game = enfilade.Game(fight, seed=1)
        for ask in (game.act, lambda action, side: enfilade.odds(game, action, side=side)):
            for action in ("Ada: fire Cy", "Ada: fire Cyy", "Cy: pass"):
                with pytest.raises(enfilade.InputError) as raised:
                    ask(action, side="blue")
                yield str(raised.value)

    assert list(errors(duel(None, None, lurker((20, 5))))) == list(errors(duel()))


def test_a_sides_story_is_the_same_whatever_a_hidden_enemy_does():
    def story(at, deed):
        game = enfilade.Game(duel(None, None, lurker(at, loaded=1)), seed=3)
        for action in ("Ada: snapshot Bo", "Bo: fire Ada", f"Cy: {deed}", "Ada: fire Bo"):
            game.act(action)
        return game.events("blue"), game.show("blue")

    assert story((20, 5), "move to=15,5") == story((30, 9), "full-reload")


def test_an_enemy_out_of_sight_is_remembered_where_it_was_last_seen():
    game = enfilade.Game(duel(map={"walls": [SCREEN]}), seed=1)
    game.act("Ada: pass")
    game.act("Bo: move to=6,8")
    assert game.show().fighters["Bo"].at == (6, 8)
    seen = game.show("blue").fighters["Bo"]
    assert (seen.at, seen.remembered, seen.loaded) == ((10, 0), True, None)
    assert not any("6,8" in event["text"] for event in game.events("blue"))


def test_an_enemy_never_seen_is_unknown():
    fight = duel(None, None, extra("Cy", at=(6, 8)), map={"walls": [SCREEN]})
    assert list(enfilade.Game(fight).show("blue").fighters) == ["Ada", "Bo"]


@pytest.mark.parametrize(("ada", "knows"), [((0, 0), False), ((8, 0), True)])
def test_a_side_learns_of_a_door_only_by_seeing_it(ada, knows):
    door = {"from": [6, 9], "to": [8, 9], "door": "closed"}
    game = enfilade.Game(duel({"at": list(ada)}, {"at": [7, 10]}, map={"walls": [SCREEN, door]}))
    game.act("Ada: pass")
    game.act("Bo: open")
    assert referee_of(game).fight("red").terrain.is_open(1)
    assert referee_of(game).fight("blue").terrain.is_open(1) is knows


def test_whoever_opens_a_gate_knows_it_though_its_middle_is_out_of_sight():
    gate, across = {"from": [0, 1], "to": [9, 1], "door": "closed"}, {"from": [3, -9], "to": [3, 9]}
    game = enfilade.Game(duel({"at": [1, 0.5]}, {"at": [1, 4]}, map={"walls": [gate, across]}))
    game.act("Ada: open")
    assert referee_of(game).fight("blue").terrain.is_open(0)
