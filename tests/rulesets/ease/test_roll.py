from fractions import Fraction

import pytest

import enfilade
from tests.support.ease import ada, bo, fight, game, odds_on, percent
from tests.support.encounters import lines, play, refusal


def quality(score, mod, face):
    events = play(game(ada(stats={"firearms": score}), bo()), f"Ada: fire Bo mod={mod}", face)
    reading = next(event["reading"] for event in events if event["type"] == "rolled")
    return int(reading.split("QR")[1].split(",")[0])


@pytest.mark.rule("ease.roll")
@pytest.mark.parametrize(
    ("face", "expected"),
    [(6, 1), (7, 2), (17, 2), (18, 3), (34, 3), (35, 4), (68, 4), (69, 7), (70, 10), (100, 10)],
)
def test_score_17_at_ease_factor_4(face, expected):
    assert quality(17, 0, face) == expected


@pytest.mark.rule("ease.roll")
def test_the_top_of_the_die_is_never_good():
    assert [quality(20, 11, face) for face in (30, 98, 99, 100)] == [1, 3, 4, 7]
    assert quality(20, 1, 100) == 7


@pytest.mark.rule("ease.factor", "ease.fire")
@pytest.mark.parametrize(
    ("score", "mod", "chance"),
    [
        (13, -3, 13),
        (13, -4, 7),
        (13, -5, 3),
        (14, -5, 4),
        (13, -6, 0),
        (5, 20, 75),
        (22, -2, 40),
        (23, -2, 60),
        (26, -4, 40),
    ],
)
def test_the_success_chance(score, mod, chance):
    assert percent(fight(ada(stats={"firearms": score}), bo()), f"fire Bo mod={mod}") == chance


@pytest.mark.rule("ease.factor", "ease.jam")
def test_an_impossible_shot_spends_its_round_and_can_jam():
    table = game()
    play(table, "Ada: fire Bo mod=-9", 10)
    shown = table.show().fighters["Ada"]
    assert (shown.loaded, "jammed" in shown.notes) == (14, True)


@pytest.mark.rule("ease.fire")
@pytest.mark.parametrize(("weapon", "chance"), [("pistol", 20), ("bow", 28), ("machine-gun", 45)])
def test_a_weapon_uses_its_own_skill(weapon, chance):
    shooter = ada(stats={"firearms": 5, "archery": 7, "heavy": 9}, weapon=weapon)
    assert percent(fight(shooter, bo()), "fire Bo") == chance


@pytest.mark.rule("ease.range")
@pytest.mark.parametrize(
    ("metres", "chance", "worst"),
    [(15, 40, "down"), (15.01, 30, "3 wounds"), (40, 30, "3 wounds"), (80, 20, "3 wounds")],
)
def test_range_takes_ease_and_damage(metres, chance, worst):
    odds = odds_on(fight(ada(), bo(at=[metres, 0])), "fire Bo")
    assert (100 * odds.hit, list(odds.wounds)[-1]) == (chance, worst)


@pytest.mark.rule("ease.range")
def test_long_range_is_the_limit_and_short_range_comes_first():
    far = fight(ada(), bo(at=[80.01, 0]))
    for action in ("fire Bo", "aim Bo", "area 81,0", "fire at=81,0"):
        assert refusal(far, f"Ada: {action}").rule == "ease.range"
    assert percent(fight(ada(weapon="laser-pistol"), bo(at=[70, 0])), "fire Bo") == 40
    assert percent(fight(ada(weapon="laser-pistol"), bo(at=[71, 0])), "fire Bo") == 20


@pytest.mark.rule("ease.target-motion", "ease.size", "ease.concealed", "ease.unaware")
@pytest.mark.parametrize("verb", ["aim", "fire"])
@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ({"motion": "moving"}, {"ease.target-motion": -1}),
        ({"motion": "running"}, {"ease.target-motion": -2}),
        ({"motion": "zigzag"}, {"ease.target-motion": -4}),
        ({"presents": "sliver"}, {"ease.size": -2}),
        ({"concealed": True}, {"ease.concealed": -4}),
        ({"aware": False, "protection": 10, "posture": "prone"}, {}),
    ],
)
def test_the_target_moves_aims_and_shots_alike(verb, status, expected):
    assert lines(fight(ada(), bo(status)), f"Ada: {verb} Bo") == {"ease.fire": 4, **expected}


@pytest.mark.rule("ease.size")
def test_a_called_sliver_is_charged_once():
    assert percent(fight(ada(), bo({"presents": "sliver"})), "fire Bo location=head") == 20


@pytest.mark.rule("ease.visibility", "ease.concealed")
@pytest.mark.parametrize(
    ("visibility", "concealed", "chance"),
    [("poor", False, 30), ("dense", False, 10), ("dense", True, 5)],
)
def test_concealment_stands_in_for_visibility(visibility, concealed, chance):
    murk = fight(ada(), bo({"concealed": concealed}), map={"visibility": visibility})
    assert percent(murk, "fire Bo") == chance


@pytest.mark.rule("ease.balance", "ease.handling", "ease.wounds")
@pytest.mark.parametrize(
    ("status", "chance"),
    [
        ({}, 60),
        ({"braced": True}, 70),
        ({"off_balance": True}, 50),
        ({"unfamiliar": True}, 50),
        ({"wounds": 2}, 40),
    ],
)
def test_the_shooter_moves_the_factor(status, chance):
    assert percent(fight(ada(status, weapon="sniper-rifle"), bo()), "fire Bo") == chance


@pytest.mark.rule("ease.fall-of-shot")
def test_fall_of_shot_helps_only_the_next_shot_at_the_same_target():
    table = game(ada({"spotting": True}), bo(), bo(name="Cy", at=[0, 10]))
    assert "ease.fall-of-shot" not in lines(table, "Ada: fire Bo")
    play(table, "Ada: fire Bo", 95)
    assert lines(table, "Ada: fire Bo")["ease.fall-of-shot"] == 1
    assert "ease.fall-of-shot" not in lines(table, "Ada: aim Bo") | lines(table, "Ada: fire Cy")


@pytest.mark.rule("ease.claim")
def test_a_shot_lists_what_it_has_not_claimed():
    table = game()
    play(table, "Ada: fire Bo", 95)
    # Under recoil the chance is 30. An aim is QR1 to QR4 on 3, 4, 8 and 15 faces, and ends it.
    aimed = Fraction(3 * 80 + 4 * 70 + 8 * 60 + 15 * 50 + 70 * 30, 10_000)
    tenth = Fraction(1, 10)
    assert {c.rule: c.gain for c in enfilade.odds(table, "Ada: fire Bo").unclaimed} == {
        "ease.aim": aimed - 3 * tenth,
        "ease.balance": tenth,
        "ease.fall-of-shot": tenth,
    }
    ready = fight(ada({"bead": 2, "braced": True, "spotting": True}), bo())
    assert enfilade.odds(ready, "Ada: fire Bo").unclaimed == ()


def test_an_encounter_can_override_a_number():
    assert percent(fight(rules={"fire": {"base": 5}}), "fire Bo") == 50


@pytest.mark.parametrize("action", ["Ada: fire", "Ada: fire Bo at=1,1", "Ada: fire Bo split=4"])
def test_a_shot_that_makes_no_sense_is_bad_input(action):
    with pytest.raises(enfilade.InputError, match="write fire"):
        enfilade.odds(fight(), action)
