from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import enfilade
from tests.support.encounters import lines, play, real_dice, refusal, state_of
from tests.support.victory import duel, extra

UNAWARE = {"status": {"aware": False}}
SQUARE = duel(
    {"weapon": "medium-pistol"},
    {
        "at": [25, 0],
        "weapon": "smg",
        "armour": 2,
        "stats": {"dexterity": 6, "athletics": 6, "shoot": 4},
        "status": {"cover": "light"},
    },
)


@pytest.mark.parametrize(
    ("actions", "target", "hit"),
    [
        (["Ada: precise Bo"], "Bo", "346/729"),
        (["Ada: snapshot Bo"], "Bo", "3623375/8503056"),
        (["Bo: wide-burst Ada"], "Ada", "293/324"),
    ],
)
def test_chances_worked_out_by_brute_force(actions, target, hit):
    odds = enfilade.odds(SQUARE, actions).targets[target]
    assert (odds.hit, odds.down) == (Fraction(hit), 0)


def test_three_precise_shots_worked_out_by_brute_force():
    odds = enfilade.odds(SQUARE, ["Ada: precise Bo"] * 3).targets["Bo"]
    assert odds.hit == Fraction(331238602, 387420489)
    assert f"{float(odds.down):.6%}" == "0.019894%"


@pytest.mark.rule("victory.attack", "victory.damage", "victory.get-down")
@settings(max_examples=25)
@given(
    shoot=st.integers(1, 10),
    athletics=st.integers(1, 10),
    dice=st.integers(0, 12),
    armour=st.integers(0, 6),
    cover=st.integers(0, 3),
    strength=st.integers(1, 6),
)
def test_one_shot_agrees_with_icepool(shoot, athletics, dice, armour, cover, strength):
    def vp(goal):
        return (3 @ icepool.d6).map(lambda roll: 1 + (goal - roll) // 2 if roll <= goal else 0)

    net = vp(7 + shoot) - 1 - cover - vp(6 + athletics - 6)
    scoring = icepool.d6.map(lambda face: int(face <= 4))
    damage = net.map(lambda n: dice @ scoring + n - armour @ scoring if n >= 0 else 0)
    fight = duel(
        {"weapon": "gun", "stats": {"dexterity": 7, "shoot": shoot}},
        {
            "armour": armour,
            "stats": {"dexterity": 6, "athletics": athletics, "strength": strength, "resolve": 3},
            "status": {"cover": ["none", "light", "medium", "heavy"][cover]},
        },
        weapons={"gun": {"like": "smg", "dice": dice}},
    )
    odds = enfilade.odds(fight, ["Ada: fire Bo"]).targets["Bo"]
    assert odds.hit == net.probability(">=", 0)
    assert odds.wounds.get("unhurt", 0) == damage.probability("<=", 0)
    assert odds.down == damage.probability(">=", strength + 4)


@pytest.mark.rule("victory.roll")
@pytest.mark.parametrize(
    ("faces", "reading"),
    [
        ([2, 3, 3], "is 3 VP"),
        ([4, 4, 4], "is 1 VP"),
        ([4, 4, 5], "is a failure"),
        ([1, 2, 2], "is 4 VP, critical"),
        ([2, 2, 2], "is 4 VP"),
    ],
)
def test_a_roll_under_12_is_read_as_vp(faces, reading):
    events = play(real_dice(duel()), "Ada: fire Bo", faces)
    assert next(e for e in events if e["type"] == "rolled")["text"].endswith(reading)


@pytest.mark.rule("victory.attack")
def test_a_failed_roll_misses_even_at_no_difficulty():
    fight = duel(bo=UNAWARE, rules={"range": {"vp": [0, 0, 0]}})
    assert enfilade.odds(fight, "Ada: fire Bo").targets["Bo"].hit == Fraction(160, 216)


@pytest.mark.rule("victory.attack", "victory.gm-modifier")
def test_the_goal_is_itemised():
    fight = duel({"weapon": "derringer", "status": {"serious": 1}}, {"at": [3, 0]})
    odds = enfilade.odds(fight, 'Ada: precise Bo mod=-3 why="through the rain"')
    goal = [(m.label, m.value) for m in odds.modifiers if not m.unit]
    assert goal == [
        ("dexterity", 7),
        ("shoot", 5),
        ("derringer", -1),
        ("wounds", -2),
        ("precise shot", 2),
        ("through the rain", -3),
    ]


@pytest.mark.rule("victory.wounds", "victory.damage")
@pytest.mark.parametrize(
    ("scoring", "armour", "wounds"),
    [
        (0, [1], "unhurt"),
        (4, [1], "1 flesh"),
        (4, [5], "1 flesh"),
        (5, [5], "1 serious"),
        (8, [6], "1 serious"),
        (9, [6], "2 serious"),
    ],
)
def test_damage_becomes_wounds(scoring, armour, wounds):
    game = real_dice(duel({"weapon": "blaster-rifle"}, {"armour": 1, **UNAWARE}))
    play(game, "Ada: fire Bo", [4, 4, 4], [4] * scoring + [5] * (9 - scoring), armour)
    assert game.show().fighters["Bo"].wounds == wounds


@pytest.mark.rule("victory.wounds")
@pytest.mark.parametrize(
    ("flesh", "serious", "down"), [(2, 2, False), (3, 2, True), (14, 0, False), (0, 3, True)]
)
def test_down_when_the_penalty_reaches_resolve(flesh, serious, down):
    fight = duel(bo={"status": {"flesh": flesh, "serious": serious}})
    assert enfilade.Game(fight).show().fighters["Bo"].down is down


@pytest.mark.rule("victory.get-down")
@pytest.mark.parametrize(
    ("weapon", "goal"),
    [("throwing-knife", 12), ("hunting-bow", 10), ("smg", 8), ("laser-pistol", 8)],
)
def test_get_down_goes_by_the_weapon_and_the_better_stat(weapon, goal):
    stats = {"dexterity": 6, "intuition": 8, "athletics": 6}
    game = real_dice(duel({"weapon": weapon}, {"stats": stats}))
    events = play(game, "Ada: fire Bo", [1, 1, 1], [6, 6, 6])
    assert sum(m["value"] for m in events[-2]["modifiers"]) == goal


@pytest.mark.rule("victory.get-down", "victory.awareness")
def test_the_unaware_get_no_roll_until_their_turn_after_being_shot_at():
    game = real_dice(duel(bo=UNAWARE))
    assert enfilade.odds(game, "Ada: fire Bo").targets["Bo"].hit == Fraction(160, 216)
    play(game, "Ada: pass")
    play(game, "Bo: pass")
    assert not state_of(game, "Bo").aware
    play(game, "Ada: fire Bo", [6, 6, 6])
    assert state_of(game, "Bo").aware


@pytest.mark.rule("victory.range")
@pytest.mark.parametrize(
    ("metres", "vp"), [(1, -1), (30, -1), (30.001, -2), (40, -2), (40.001, -3), (900, -3)]
)
def test_a_target_on_a_range_limit_is_in_the_nearer_band(metres, vp):
    assert lines(duel(bo={"at": [metres, 0]}), "Ada: fire Bo")["victory.range"] == vp


@pytest.mark.rule("victory.range")
def test_nine_five_foot_cells_are_inside_a_range_of_45_feet():
    gun = {"like": "smg", "range": ["45 ft", "50 ft"], "max_range": "50 ft"}
    sections = {"weapons": {"gun": gun}, "map": {"grid": "square", "cell": 1.524}}
    near = duel({"weapon": "gun"}, {"at": [9, 0]}, **sections)
    assert lines(near, "Ada: fire Bo")["victory.range"] == -1
    far = duel({"weapon": "gun"}, {"at": [11, 0]}, **sections)
    assert refusal(far, "Ada: fire Bo").rule == "victory.range"


@pytest.mark.rule("victory.visibility", "victory.range")
@pytest.mark.parametrize(
    ("visibility", "weapon", "metres", "vp"),
    [
        ("poor", "smg", 15, -1),
        ("poor", "smg", 16, -2),
        ("poor", "smg", 21, -3),
        ("dense", "smg", 7.5, -1),
        ("dense", "smg", 10, -2),
        ("dense", "derringer", 1.9, -1),
        ("dense", "derringer", 2, -2),
    ],
)
def test_bad_visibility_shortens_the_increments(visibility, weapon, metres, vp):
    fight = duel({"weapon": weapon}, {"at": [metres, 0]}, map={"visibility": visibility})
    assert lines(fight, "Ada: fire Bo")["victory.range"] == vp


@pytest.mark.rule("victory.turn", "victory.target")
def test_someone_who_is_down_does_not_shoot_back_in_any_branch():
    fight = duel(bo={"stats": {"resolve": 1, "strength": 1}})
    downed = enfilade.odds(fight, "Ada: precise Bo").targets["Bo"].down
    reply = enfilade.odds(fight, "Bo: precise Ada").targets["Ada"].hit
    both = enfilade.odds(fight, ["Ada: precise Bo", "Bo: precise Ada"])
    assert 0 < downed < 1
    assert both.targets["Ada"].hit == (1 - downed) * reply
    assert any("Bo is down" in assumption for assumption in both.assumptions)
    dead = duel(None, {"status": {"serious": 3}}, extra("Cy"))
    assert refusal(dead, "Ada: fire Bo").rule == "victory.target"
    assert refusal(dead, "Ada: fire Ada").rule == "victory.target"
    assert refusal(dead, "Bo: fire Ada").rule == "victory.turn"
