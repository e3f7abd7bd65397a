from fractions import Fraction

import pytest

from tests.support.ease import ada, bo, fight, game, odds_on, percent
from tests.support.encounters import lines, play, refusal, state_of

ROLLED = {"initiative": "rolled"}


def order(table):
    return [name for name, _ in table.show().timeline]


def charge(events):
    modifiers = next(event["modifiers"] for event in events if event["type"] == "rolled")
    return sum(line["value"] for line in modifiers if line["rule"] == "ease.intense-action")


@pytest.mark.rule("ease.beats")
@pytest.mark.parametrize(
    ("option", "coordination", "beats"), [("fixed", 20, 3), ("score", 5, 1), ("score", 16, 4)]
)
def test_a_turn_lasts_its_beats(option, coordination, beats):
    table = game(ada(stats={"coordination": coordination}), bo(), options={"beats": option})
    for _ in range(beats):
        play(table, "Ada: drop-magazine")
    assert table.show().next == "Bo"


@pytest.mark.rule("ease.beats")
def test_a_weapon_must_be_drawn_first():
    holstered = fight(ada({"drawn": False}), bo())
    assert refusal(holstered, "Ada: fire Bo").rule == "ease.beats"
    assert (
        percent(holstered, "draw", "fire Bo") == percent(holstered, "draw pistol", "fire Bo") == 40
    )
    assert "already drawn" in refusal(fight(), "Ada: draw").reason


@pytest.mark.rule("ease.intense-action")
@pytest.mark.parametrize("ladder", [[0], [-1, -2], [-2, -3, -4]])
def test_each_declared_task_is_charged(ladder):
    table = game()
    actions = [f"Ada: fire Bo split={len(ladder)}"] + ["Ada: fire Bo"] * (len(ladder) - 1)
    assert [charge(play(table, action, 95)) for action in actions] == ladder


@pytest.mark.rule("ease.intense-action")
def test_a_move_is_a_task_and_an_aim_is_not():
    table = game(ada(), bo({"aware": False}))
    play(table, "Ada: move to=1,0 split=2")
    assert refusal(table, "Ada: fire Bo split=3").rule == "ease.intense-action"
    assert charge(play(table, "Ada: aim Bo", 95)) == 0
    assert charge(play(table, "Ada: fire Bo", 95)) == -2


@pytest.mark.rule("ease.intense-action")
def test_an_undeclared_task_waits_for_the_next_turn():
    table = game()
    play(table, "Ada: fire Bo", 95)
    for task in ("fire Bo", "move to=1,0", "area 10,0", "wait Bo"):
        assert refusal(table, f"Ada: {task}").rule == "ease.intense-action"


@pytest.mark.rule("ease.intense-action")
@pytest.mark.parametrize(
    ("actions", "chance"),
    [
        (["move to=1,0"], 40),
        (["move to=1,0 split=2"], 20),
        (["move to=1,0 split=3", "move to=2,0"], 5),
        (["kneel", "stand", "move to=1,0 split=2"], 40),
        (["move to=1,0 split=2", "end"], 40),
    ],
)
def test_odds_count_beats(actions, chance):
    assert percent(fight(), *actions, "fire Bo") == chance


@pytest.mark.rule("ease.jam")
def test_a_jam_stops_the_second_shot_unless_it_is_cleared():
    # The first shot hits on 40 faces, jams on 6 and misses on 54; the second is at 30.
    assert odds_on(fight(), "fire Bo", "fire Bo").hit == Fraction(4000 + 54 * 30, 10_000)
    assert odds_on(fight(), "fire Bo", "clear", "fire Bo").hit == Fraction(4000 + 60 * 30, 10_000)


@pytest.mark.rule("ease.jam")
def test_a_jam_stays_with_its_weapon():
    jammed = fight(ada({"jammed": True}, carries=["revolver"]), bo())
    assert refusal(jammed, "Ada: fire Bo").rule == "ease.jam"
    assert percent(jammed, "draw revolver", "fire Bo") == 40
    assert percent(jammed, "draw revolver", "draw pistol", "fire Bo") == 0


@pytest.mark.rule("ease.reload")
@pytest.mark.parametrize(("before", "turns"), [([], 2), (["brace"], 3)])
def test_a_heavy_reload_takes_whole_turns(before, turns):
    table = game(ada(weapon="battle-rifle", loaded=0, spare=25), bo())
    for action in (*before, "reload"):
        play(table, f"Ada: {action}")
    loaded = []
    while table.show().next == "Bo":
        loaded.append(table.show().fighters["Ada"].loaded)
        play(table, "Bo: end")
    assert loaded == [0] * (turns - 1) + [20]
    assert table.show().fighters["Ada"].spare == 5


@pytest.mark.rule("ease.reload", "ease.initiative")
@pytest.mark.parametrize(("action", "first"), [("reload", "Bo"), ("brace", "Ada")])
def test_a_light_reload_costs_a_grade_of_initiative_for_one_round(action, first):
    table = game(ada(loaded=0), bo(stats={"initiative": 11}), options=ROLLED)

    def roll_qr1_against_qr2():
        table.roll([1])
        table.roll([10])

    roll_qr1_against_qr2()
    for step in (f"Ada: {action}", "Ada: end", "Bo: end"):
        play(table, step)
    roll_qr1_against_qr2()
    assert table.show().next == first
    play(table, "end")
    play(table, "end")
    roll_qr1_against_qr2()
    assert table.show().next == "Ada"


@pytest.mark.rule("ease.reload")
def test_dropping_the_magazine_empties_the_weapon_and_loses_nothing():
    table = game()
    assert "is full" in refusal(table, "Ada: reload").reason
    play(table, "Ada: drop-magazine")
    assert (state_of(table, "Ada").loaded, state_of(table, "Ada").spare) == (0, 45)
    assert refusal(table, "Ada: fire Bo").rule == "ease.reload"
    assert "no spare" in refusal(fight(ada(loaded=0, spare=0), bo()), "Ada: reload").reason


@pytest.mark.rule("ease.initiative")
def test_initiative_goes_by_quality_then_score_then_file_order():
    others = bo(), bo(name="Cy", stats={"initiative": 12}), bo(name="Di")
    table = game(ada(), *others, options=ROLLED)
    for face in (30, 50, 60, 25):
        table.roll([face])
    assert order(table) == ["Di", "Cy", "Ada", "Bo"]


@pytest.mark.rule("ease.initiative", "ease.unaware")
def test_the_unaware_miss_the_first_round_only():
    table = game(ada(), bo({"aware": False}, {"initiative": 15}))
    assert order(table) == ["Ada"]
    play(table, "Ada: end")
    assert (order(table), state_of(table, "Bo").aware) == (["Bo", "Ada"], True)
    assert game(ada({"aware": False}), bo({"aware": False})).show().round == 2


@pytest.mark.rule("ease.move", "ease.balance")
@pytest.mark.parametrize(
    ("gait", "metres", "ease"), [("walk", 3, -1), ("run", 6, -2), ("zigzag", 4, -4)]
)
def test_a_gait_has_its_reach_and_lasts_until_the_next_turn(gait, metres, ease):
    table = game(ada({"braced": True}), bo())
    assert refusal(table, f"Ada: move to={metres}.1,0 gait={gait}").rule == "ease.move"
    play(table, f"Ada: move to={metres},0 gait={gait}")
    play(table, "Ada: end")
    assert lines(table, "Bo: fire Ada")["ease.target-motion"] == ease
    play(table, "Bo: end")
    assert lines(table, "Bo: fire Ada") == lines(table, "Ada: fire Bo") == {"ease.fire": 4}


@pytest.mark.rule("ease.target-motion")
def test_a_stated_motion_outlasts_a_turn():
    table = game(ada({"motion": "running"}), bo())
    play(table, "Ada: end")
    assert lines(table, "Bo: fire Ada")["ease.target-motion"] == -2
