import pytest

import enfilade
from tests.support.ease import ada, bo, fight, game, wall
from tests.support.encounters import play, refusal, state_of

MISS = 95


def asked(table):
    shown = table.show()
    return shown.next, shown.question.kind


@pytest.mark.rule("ease.pre-empt")
@pytest.mark.parametrize(("face", "then"), [(70, ("Bo", "reaction")), (71, ("Ada", "turn"))])
def test_an_aim_can_be_seen_coming(face, then):
    table = game()
    play(table, "Ada: aim Bo", 4, face)
    assert asked(table) == then


@pytest.mark.rule("ease.pre-empt", "ease.unaware")
@pytest.mark.parametrize(
    ("shooter", "target", "action"),
    [
        ({}, {}, "fire"),
        ({}, {"aware": False}, "aim"),
        ({"concealed": True}, {}, "aim"),
        ({"hidden": True}, {}, "fire"),
    ],
)
def test_what_is_not_seen_coming_is_not_rolled_for(shooter, target, action):
    table = game(ada(shooter), bo(target))
    play(table, f"Ada: {action} Bo", MISS)
    assert asked(table) == ("Ada", "turn")


@pytest.mark.rule("ease.pre-empt")
@pytest.mark.parametrize(("face", "caught"), [(50, True), (51, False)])
def test_a_hidden_shooters_aim_can_be_caught_and_is_a_secret_unless_it_is(face, caught):
    table = game(ada({"hidden": True}), bo())
    before = table.events("red")
    play(table, "Ada: aim Bo", 4, face)
    assert asked(table) == (("Bo", "reaction") if caught else ("Ada", "turn"))
    assert (state_of(table, "Ada").hidden, table.events("red") == before) == (not caught,) * 2


@pytest.mark.rule("ease.pre-empt")
def test_with_no_line_a_hidden_shooters_aim_is_not_caught():
    table = game(ada({"hidden": True}), bo(), ada(name="Cy", at=[10, 5]), map=wall("curtain"))
    play(table, "Ada: aim Bo", MISS)
    assert asked(table) == ("Ada", "turn")


@pytest.mark.rule("ease.pre-empt")
def test_the_roll_is_made_once_a_round_and_passing_is_free():
    table = game()
    play(table, "Ada: aim Bo", MISS, 1)
    play(table, "Bo: pass")
    play(table, "Ada: aim Bo", MISS)
    play(table, "Ada: end")
    assert table.show().question.prompt == "3 beats left"
    play(table, "Bo: end")
    play(table, "Ada: aim Bo", MISS)
    assert asked(table) == ("Bo", "roll")


@pytest.mark.rule("ease.pre-empt")
def test_firing_first_can_spoil_the_bead_and_costs_a_beat():
    table = game(ada(), bo(), ada(name="Cy", at=[0, 5]))
    play(table, "Ada: aim Bo", 4, 1)
    for answer in ("fire Cy", "fire Ada split=2", "reload", "dive to=10,3.1"):
        with pytest.raises(enfilade.EnfiladeError):
            table.act(f"Bo: {answer}")
    play(table, "Bo: fire Ada location=head", 20)
    assert (state_of(table, "Ada").wounds, state_of(table, "Ada").bead) == (1, 0)
    play(table, "Ada: end")
    assert table.show().question.prompt == "2 beats left"


@pytest.mark.rule("ease.pre-empt")
def test_the_dive_on_offer_is_to_cover():
    corner = {"walls": [{"from": [9, 1], "to": [9, 9], "material": "brick"}]}
    table = game(map=corner)
    assert refusal(table, "Ada: dive").rule == "ease.pre-empt"
    play(table, "Ada: aim Bo", 4, 1)
    play(table, next(action for action in table.legal_actions() if "dive" in action))
    assert state_of(table, "Bo").posture == "prone"
    assert enfilade.odds(table, "Ada: area 10,1 radius=5").targets == {}


def waiting(*fighters, **sections):
    table = game(*fighters, **sections)
    play(table, "Ada: wait Bo")
    return table


@pytest.mark.rule("ease.wait")
@pytest.mark.parametrize(
    ("action", "faces", "sprung"),
    [
        ("move to=10,3", [], True),
        ("aim Ada", [MISS], True),
        ("brace", [], False),
        ("fire Ada", [MISS], False),
    ],
)
def test_a_held_beat_comes_due_when_the_target_moves_or_aims(action, faces, sprung):
    table = waiting()
    play(table, f"Bo: {action}", *faces)
    assert asked(table) == (("Ada", "reaction") if sprung else ("Bo", "turn"))


@pytest.mark.rule("ease.wait")
def test_or_shows_itself():
    table = waiting(ada(), bo({"posture": "prone"}), map=wall("brick", height=1.0))
    play(table, "Bo: brace")
    play(table, "Bo: stand")
    assert asked(table) == ("Ada", "reaction")


@pytest.mark.rule("ease.wait", "ease.pre-empt")
def test_an_ambush_keeps_its_bead_and_is_pre_empted_without_the_bonus():
    table = waiting(ada({"bead": 3}), bo())
    play(table, "Bo: move to=10,3")
    events = play(table, "Ada: fire Bo", 51, MISS)
    readings = [event["reading"] for event in events if event["type"] == "rolled"]
    assert readings == ["51 against 50 is QR7, a failure", "95 against 60 is QR7, a failure"]
    assert (asked(table), state_of(table, "Ada").owed) == (("Bo", "turn"), 0)


@pytest.mark.rule("ease.wait", "ease.pre-empt")
def test_an_ambusher_who_is_shot_first_never_fires():
    table = waiting(ada(), bo(), ada(name="Cy", at=[0, 5]))
    play(table, "Bo: move to=10,3")
    play(table, "Ada: fire Bo", 50)
    play(table, "Bo: fire Ada", 1, 1)
    assert (state_of(table, "Ada").down, state_of(table, "Ada").loaded) == (True, 15)


@pytest.mark.rule("ease.wait")
def test_a_runner_between_two_walls_is_shot_at_in_the_gap():
    walls = [{"from": [9, y], "to": [9, y + 8]} for y in (-9, 1)]
    table = waiting(ada(), bo(at=[10, -3]), map={"walls": walls})
    play(table, "Bo: move to=10,3 gait=run")
    assert abs(table.show("blue").fighters["Bo"].at[1]) <= 1.5
    play(table, "Ada: fire Bo", MISS, MISS)
    assert state_of(table, "Bo").at == (10, 3)


@pytest.mark.rule("ease.wait", "ease.intense-action")
def test_the_odds_of_a_held_shot_are_those_that_it_is_rolled_at():
    table = game(ada({"bead": 3}), bo())
    play(table, "Ada: wait Bo split=2")
    play(table, "Bo: move to=10,3")
    assert 100 * enfilade.odds(table, "Ada: fire Bo").targets["Bo"].hit == 50
    events = play(table, "Ada: fire Bo", MISS, 51)
    assert "51 against 50 is QR7, a failure" in [event.get("reading") for event in events]


@pytest.mark.rule("ease.wait")
def test_a_held_beat_lapses_with_its_bead():
    table = waiting(ada({"bead": 3}), bo())
    play(table, "Bo: end")
    assert table.show().fighters["Ada"].notes == ()


def test_odds_say_that_no_one_reacts():
    assert "No one pre-empts an aim." in enfilade.odds(fight(), "Ada: aim Bo").assumptions


def first_action(table):
    return next(event["action"] for event in table.auto() if event["type"] == "acted")


def test_a_plan_sees_to_its_weapon_and_waits_for_a_turn_with_room():
    planner = ada({"drawn": False, "jammed": True}, loaded=0, plan=["fire"])
    table = enfilade.Game(fight(planner, bo(plan=["end"], armour=20)), seed=1)
    verbs = [first_action(table).split()[1] for _ in range(5)]
    assert verbs == ["draw", "clear", "reload", "end", "end"]
    assert first_action(table) == "Ada: fire Bo"
