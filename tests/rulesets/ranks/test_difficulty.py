from fractions import Fraction

import pytest

import enfilade
from tests.support.encounters import lines, play, refusal
from tests.support.ranks import at_a_chance, duel, faces, odds_on, pass_until

SHOT = "Ada: fire Bo"
AT_LEAST = dict(zip(range(-4, 5), (81, 80, 76, 66, 50, 31, 15, 5, 1), strict=True))
"""The ways in 81 that four Fudge dice make each total or more."""


def running_man():
    return duel({"stats": {"shoot": "Excellent"}}, {"status": {"motion": "running"}}, apart=12)


def shift(subject, action=SHOT):
    """The lines that are not zero."""
    return {rule: value for rule, value in lines(subject, action).items() if value}


@pytest.mark.rule("ranks.roll")
@pytest.mark.parametrize("skill", range(-4, 5))
def test_fair_or_better_hits(skill):
    assert odds_on(duel({"stats": {"shoot": skill}}), SHOT).hit == Fraction(AT_LEAST[-skill], 81)


@pytest.mark.rule("ranks.roll")
def test_the_rank_needed_is_an_option_and_the_margin_counts_from_it():
    odds = odds_on(duel(options={"to_hit": "Excellent"}), SHOT)
    assert odds.wounds == {
        "unhurt": Fraction(66, 81),
        "Scratch": Fraction(10, 81),
        "Hurt": Fraction(5, 81),
    }


def test_excellent_at_a_running_leg_within_a_quarter_of_the_range_is_fair():
    game = at_a_chance(duel({"stats": {"shoot": "Excellent"}}, apart=12))
    game.set("fighters.Bo.status.motion=running")
    events = play(game, "fire Bo location=leg", faces(0))
    assert [e["reading"] for e in events if "reading" in e] == ["Excellent, less 2, is Fair"]
    assert game.show().fighters["Bo"].wounds == "Scratch"


def test_the_known_answers():
    leg = odds_on(running_man(), "Ada: fire Bo location=leg")
    assert (leg.hit, leg.down) == (Fraction(50, 81), 0)
    head = odds_on(running_man(), "Ada: aim Bo", "Ada: aim Bo", "Ada: fire Bo location=head")
    assert (head.hit, head.down) == (Fraction(76, 81), Fraction(5, 27))


@pytest.mark.rule("ranks.location")
@pytest.mark.parametrize(
    ("locations", "ranks"),
    [
        ("torso", 0),
        ("arm leg left-arm Right_Leg", -1),
        ("head hand foot left-foot", -2),
        ("gun", -3),
        ("eye digit right-eye", -4),
    ],
)
def test_a_smaller_part_costs_more(locations, ranks):
    armed = duel(bo={"weapon": "pistol"})
    for location in locations.split():
        assert sum(lines(armed, f"{SHOT} location={location}").values()) == ranks


@pytest.mark.rule("ranks.range")
@pytest.mark.parametrize(
    ("apart", "ranks"), [(2, 4), (2.01, 1), (15, 1), (15.01, 0), (30, 0), (30.01, -1), (60, -1)]
)
def test_each_band_includes_its_far_edge(apart, ranks):
    assert lines(duel(apart=apart), SHOT)["ranks.range"] == ranks


@pytest.mark.rule("ranks.range")
def test_beyond_the_range_is_refused():
    assert refusal(duel(apart=60.01), SHOT).rule == "ranks.range"


@pytest.mark.rule("ranks.cover")
@pytest.mark.parametrize(
    ("status", "ranks"),
    [
        ({"posture": "kneeling"}, -2),
        ({"cover": "half"}, -2),
        ({"cover": "half", "posture": "kneeling"}, -2),
        ({"posture": "prone"}, -4),
        ({"cover": "half", "posture": "prone"}, -4),
        ({"cover": "nearly-full", "posture": "kneeling"}, -4),
    ],
)
def test_only_the_worse_of_cover_and_posture_applies(status, ranks):
    assert lines(duel(bo={"status": status}), SHOT)["ranks.cover"] == ranks


@pytest.mark.rule("ranks.target-motion", "ranks.shooter-motion", "ranks.vehicle", "ranks.steady")
@pytest.mark.parametrize(
    ("ada", "bo", "expected"),
    [
        ({}, {"motion": "moving"}, {"ranks.target-motion": -1}),
        ({}, {"motion": "running"}, {"ranks.target-motion": -2}),
        ({"motion": "moving"}, {}, {"ranks.shooter-motion": -1}),
        ({"motion": "running"}, {}, {"ranks.shooter-motion": -1}),
        ({"vehicle": True}, {}, {"ranks.vehicle": -2}),
        ({}, {"vehicle": True}, {"ranks.vehicle": -2}),
        ({"vehicle": True}, {"vehicle": True}, {"ranks.vehicle": -2}),
        ({"steadied": True}, {}, {"ranks.steady": 1}),
        ({"posture": "prone"}, {}, {"ranks.steady": 1}),
        ({"posture": "prone", "steadied": True}, {}, {"ranks.steady": 1}),
        ({"posture": "kneeling"}, {"aware": False}, {}),
    ],
)
def test_the_situation_of_each(ada, bo, expected):
    assert shift(duel({"status": ada}, {"status": bo})) == expected


@pytest.mark.rule("ranks.sight", "ranks.style", "ranks.visibility")
def test_sights_styles_visibility_and_the_gm():
    for sight in ("scope", "laser"):
        assert shift(duel(weapons={"pistol": {"sight": sight}})) == {"ranks.sight": 2}
    assert shift(duel(), f"{SHOT} style=hip") == {"ranks.style": -1}
    assert shift(duel(), f"{SHOT} style=wild") == {"ranks.style": -2}
    assert shift(duel(map={"visibility": "poor"})) == {"ranks.visibility": -1}
    assert shift(duel(map={"visibility": "dense"})) == {"ranks.visibility": -2}
    assert odds_on(duel(), f"{SHOT} mod=-2").hit == Fraction(15, 81)


@pytest.mark.rule("ranks.move", "ranks.target-motion")
@pytest.mark.parametrize(("verb", "limit", "ranks"), [("move", 5, -1), ("run", 15, -2)])
def test_motion_lasts_until_the_movers_next_turn(verb, limit, ranks):
    game = enfilade.Game(duel())
    game.act("pass")
    assert refusal(game, f"{verb} to=20,{limit + 0.1}").rule == "ranks.move"
    game.act(f"{verb} to=20,{limit}")
    pass_until(game, "Ada")
    assert shift(game) == {"ranks.target-motion": ranks}
    game.act("pass")
    assert shift(game) == {}


@pytest.mark.rule("ranks.take-cover", "ranks.move", "ranks.steady")
def test_a_move_leaves_behind_cover_posture_and_a_steady_rest():
    game = enfilade.Game(duel({"status": {"cover": "nearly-full"}}, {"weapon": "pistol"}))
    game.act("Ada: steady")
    game.act("Bo: take-cover")
    assert shift(game) == {"ranks.steady": 1, "ranks.cover": -2}
    assert refusal(game, "Ada: fire Bo location=leg").rule == "ranks.blocked"
    pass_until(game, "Ada")
    game.act("Ada: move to=0,1")
    game.act("Bo: prone")
    pass_until(game, "Bo")
    game.act("Bo: move to=20,1")
    assert shift(game) == {"ranks.target-motion": -1}
    stated_cover = {"ranks.cover": -4, "ranks.location": -2}
    assert shift(game, "Bo: fire Ada") == {"ranks.shooter-motion": -1, **stated_cover}


def test_the_bonuses_not_yet_claimed_are_listed_with_their_gain():
    unclaimed = enfilade.odds(duel(), SHOT).unclaimed
    gain = Fraction(66 - 50, 81)
    assert {claim.rule: claim.gain for claim in unclaimed} == {
        "ranks.aim": gain,
        "ranks.steady": gain,
    }
    settled = duel({"status": {"posture": "prone"}}, options={"aim_cap": 0})
    assert enfilade.odds(settled, SHOT).unclaimed == ()


def test_an_encounter_can_change_the_table():
    changed = duel(rules={"location": {"ranks": {"leg": -3}}, "range": {"point_blank": "100 ft"}})
    assert shift(changed, f"{SHOT} location=leg") == {"ranks.location": -3, "ranks.range": 4}
