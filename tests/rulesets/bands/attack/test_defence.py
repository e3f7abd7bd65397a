from fractions import Fraction

import pytest

import enfilade
from tests.support.bands import BLADE, Table, ally, gun, scene, status

NPC = {"npc": True}
UNDER_FIRE = status(cover="under-fire")
LOW_WALL = {"from": [29, -2], "to": [29, 2], "height": 1.1}


def wounds(outcome="clean", action="Ada: attack Bo", **keys):
    return Table(**keys).do(f"{action} outcome={outcome}")["Bo"].wounds


@pytest.mark.rule("bands.defence")
@pytest.mark.parametrize(
    ("outcome", "result"),
    [
        ("trouble", (1, False, 0, None, 0)),
        ("unstable", (0, True, 0, None, 0)),
        ("costly", (0, False, 1, None, 0)),
        ("clean", (0, False, 0, "blue", 0)),
        ("breakthrough", (0, False, 0, "blue", 1)),
    ],
)
def test_the_five_outcomes_of_a_defence(outcome, result):
    table = Table(bo=NPC).do(f"Bo: attack Ada outcome={outcome}")
    ada = table["Ada"]
    assert (ada.wounds, "pinned" in ada.marks, ada.pressure, table.momentum, ada.steps) == result


def test_defence_takes_own_pressure_and_the_attackers_edge_and_adds_the_attackers_pressure():
    table = Table(ada=status(pressure=1), bo=NPC | status(pressure=5), options={"momentum": "red"})
    assert table.net("Bo: attack Ada") == -1 + 3 - 1
    assert Table(bo=NPC, options={"momentum": "blue"}).net("Bo: attack Ada") == 0


def test_only_harm_that_gets_through_the_roll_is_a_hit_and_npcs_roll_against_each_other():
    assert Table(bo=NPC | {"weapon": gun(harm=1)}).do("Bo: attack Ada outcome=trouble").struck == []
    assert Table(ada={"armour": 3}, bo=NPC).do("Bo: attack Ada outcome=trouble").struck == ["Ada"]
    assert Table(ada=NPC, bo=NPC).do("Bo: attack Ada outcome=clean")["Ada"].wounds == 2


@pytest.mark.rule("bands.under-fire", "bands.cover-under-fire")
def test_under_fire_is_harsher():
    def after(outcome, **keys):
        table = Table(bo=NPC, **keys).do(f"Bo: attack Ada outcome={outcome}")
        return table["Ada"].wounds, table.momentum

    outcomes = ("trouble", "unstable", "clean")
    assert [after(o, ada=UNDER_FIRE) for o in outcomes] == [(2, None), (1, None), (0, None)]
    assert [after(o) for o in outcomes] == [(1, None), (0, None), (0, "blue")]


def test_being_shot_at_suppressed_or_tracked_is_under_fire_until_ones_own_exchange():
    table = Table(bo=NPC).do("Bo: attack Ada outcome=clean")
    assert table.cover("Bo", "Ada") == "under-fire"
    assert table.do("Ada: pass").cover("Bo", "Ada") == "exposed"
    assert Table(bo=status(suppressed=True)).cover() == "under-fire"
    assert Table(bo=status(targeting="locked")).cover() == "under-fire"
    assert (
        Table(apart=1, ada={"weapon": BLADE}).do("Ada: attack Bo outcome=costly").cover()
        == "exposed"
    )


def test_two_attacks_on_a_defender_worked_by_hand():
    # First roll at +1: 3 Trouble, 7 Unstable, 16 Costly, 10 better. The second hits on 6 or less:
    # 15 in 36 after a pin or carried pressure, else 10.
    hit = Fraction(3, 36) + Fraction(23, 36) * Fraction(15, 36) + Fraction(10, 36) ** 2
    assert enfilade.odds(scene(bo=NPC), ["Bo: attack Ada"] * 2).targets["Ada"].hit == hit


@pytest.mark.parametrize(("outcome", "word"), [("trouble", "position"), ("unstable", "pinned")])
def test_the_gm_may_rule_position_in_place_of_the_wound(outcome, word):
    game = enfilade.Game(scene(ada=UNDER_FIRE, options={"rulings": "ask"}), seed=1)
    game.act(f"Ada: cross outcome={outcome}")
    assert game.legal_actions() == ["GM: wound", f"GM: {word}"]
    game.act(word)
    ada = game.show().fighters["Ada"]
    assert (ada.wounds, "pinned" in ada.notes) == ("unhurt", True)


@pytest.mark.rule("bands.kill-zone")
@pytest.mark.parametrize(
    ("means", "steps"),
    [
        ("", [0, 0, 1]),
        ("with=decoy", [0, 1, 1]),
        ("with=smoke", [1, 1, 1]),
        ("with=speed,angle", [1, 1, 1]),
    ],
)
def test_which_outcomes_give_a_position_step(means, steps):
    def after(outcome):
        return Table(ada=UNDER_FIRE).do(f"Ada: cross {means} outcome={outcome}")["Ada"].steps

    assert [after(outcome) for outcome in ("costly", "clean", "breakthrough")] == steps


@pytest.mark.parametrize(
    "help_",
    [
        "Cy: smoke Ada with=smoke",
        "Cy: suppress Bo outcome=clean",
        "Cy: jam Bo with=jamming outcome=clean",
        "Ada: spoof with=decoy outcome=clean",
        "Cy: ward Ada with=magic",
        "Cy: shield Ada with=shield",
    ],
)
@pytest.mark.parametrize("apart", [30, None])
def test_each_countermeasure_makes_a_clean_success_count(help_, apart):
    table = Table(ally(), ada=UNDER_FIRE, apart=apart, options={"band": "long"})
    assert table.do(help_, "Ada: cross outcome=clean")["Ada"].steps == 1


def test_a_kill_zone_takes_two_steps_and_ends_in_cover():
    table = Table(ada=UNDER_FIRE | {"tags": ["Fast"]}).do("Ada: cross to=0,8 outcome=clean")
    assert (table["Ada"].at, table["Ada"].crossed, table.cover("Bo", "Ada")) == (
        (0, 4),
        False,
        "under-fire",
    )
    table.do("Ada: cross to=0,8 outcome=clean")
    assert (table["Ada"].at, table["Ada"].crossed, table.cover("Bo", "Ada")) == (
        (0, 8),
        True,
        "partial",
    )


@pytest.mark.rule("bands.cover", "bands.cover-exposed", "bands.cover-partial")
def test_partial_cover_takes_a_step_off_harm():
    assert (wounds(bo=status(cover="exposed")), wounds(bo=status(cover="partial"))) == (2, 1)


@pytest.mark.rule("bands.cover-hard")
def test_hard_cover_stops_harm_unless_suppressed_flanked_or_breached():
    hard = {"bo": status(cover="hard")}
    assert wounds("breakthrough", **hard) == 0
    assert wounds(bo=status(cover="hard", suppressed=True)) == 1
    assert wounds(action="Ada: attack Bo with=flank", **hard) == 2
    for opener in ("Ada: flank Bo", "Ada: breach Bo"):
        table = Table(**hard).do(f"{opener} outcome=clean", "Ada: attack Bo outcome=clean")
        assert table["Bo"].wounds == 2
    assert Table(ally(), **hard).do("Ada: flank Bo outcome=clean").cover("Cy") == "hard"


@pytest.mark.rule("bands.cover-moving")
def test_moving_cover_is_pressure_goes_along_and_can_be_broken():
    table = Table(bo=status(cover="moving")).do("Bo: move to=25,0")
    assert table.net() == -1
    assert table.do("Ada: breach Bo outcome=clean").net() == 0


@pytest.mark.rule("bands.cover-concealed")
def test_concealment_answers_detection_and_not_harm():
    concealed = {"bo": status(cover="concealed")}
    assert (Table(**concealed).net(), wounds(**concealed)) == (-2, 2)


def test_the_map_gives_cover_unless_the_gm_states_it():
    walls = {"map": {"walls": [LOW_WALL]}}
    assert Table(**walls).cover() == "partial"
    assert Table(bo=status(posture="kneeling"), **walls).cover() == "hard"
    assert Table(bo=status(cover="exposed"), **walls).cover() == "exposed"
    wood = {"walls": [LOW_WALL | {"material": "wood"}]}
    assert Table(bo=status(posture="kneeling"), map=wood).cover() == "partial"
