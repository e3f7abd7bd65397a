from fractions import Fraction

import pytest

import enfilade
from tests.support.encounters import lines, play, refusal
from tests.support.ranks import at_a_chance, duel, faces, odds_on

PARTS = ["torso", "arm", "leg", "head", "hand", "foot", "gun", "eye", "digit"]


def behind(status=None, **sections):
    return duel(bo={"weapon": "crossbow", "status": status or {}}, **sections)


def wall(height=None, material="brick", reach=(-3, 3)):
    """A wall just in front of Bo."""
    stated = {"height": height} if height else {}
    return {
        "walls": [{"from": [19.5, reach[0]], "to": [19.5, reach[1]], "material": material} | stated]
    }


def blocked(encounter, locations=PARTS):
    found = []
    for location in locations:
        try:
            enfilade.odds(encounter, f"Ada: fire Bo location={location} mod=20")
        except enfilade.Refused as refused:
            assert refused.rule == "ranks.blocked"
            found.append(location)
    return found


@pytest.mark.rule("ranks.blocked")
@pytest.mark.parametrize(
    ("status", "parts"),
    [
        ({}, []),
        ({"posture": "prone"}, []),
        ({"cover": "half"}, ["leg", "foot"]),
        ({"cover": "nearly-full"}, ["torso", "arm", "leg", "foot"]),
        ({"blocked": ["head", "left-leg"]}, ["head"]),
        ({"blocked": ["right-leg", "left-leg"]}, ["leg"]),
        ({"profile": "left", "blocked": ["left-arm"]}, ["arm"]),
    ],
)
def test_what_cannot_be_reached_is_refused_whatever_the_roll(status, parts):
    assert blocked(behind(status)) == parts


@pytest.mark.rule("ranks.blocked")
def test_sides_are_blocked_one_by_one_or_together():
    arms = ["arm", "left-arm", "right-arm"]
    assert blocked(behind({"profile": "left"}), arms) == ["right-arm"]
    assert blocked(behind({"profile": "right"}), arms) == ["left-arm"]
    assert blocked(behind({"blocked": ["arm"]}), arms) == arms
    assert blocked(duel()) == ["gun"]


@pytest.mark.rule("ranks.blocked")
def test_a_shot_that_names_no_part_goes_at_the_head_of_a_blocked_torso_and_pays():
    found = lines(behind({"cover": "nearly-full"}), "Ada: fire Bo")
    assert (found["ranks.location"], found["ranks.cover"]) == (-2, -4)
    neither = refusal(behind({"cover": "nearly-full", "blocked": ["head"]}), "Ada: fire Bo")
    assert "in reach: hand, eye, digit, gun" in neither.reason


@pytest.mark.rule("ranks.map-cover")
@pytest.mark.parametrize(
    ("map_", "cover", "parts"),
    [
        (wall(0.5), 0, ["leg", "foot"]),
        (wall(1.0), -2, ["leg", "foot"]),
        (wall(1.0, "wood"), -2, ["leg", "foot"]),
        (wall(1.0, "foliage"), -2, ["leg", "foot"]),
        (wall(1.4), -4, ["torso", "leg", "foot"]),
        (wall(material="glass"), 0, []),
    ],
)
def test_the_rays_give_the_cover_and_the_blocked_parts(map_, cover, parts):
    assert lines(behind(map=map_), "Ada: fire Bo").get("ranks.cover", 0) == cover
    assert blocked(behind(map=map_)) == parts


@pytest.mark.rule("ranks.map-cover")
def test_a_corner_blocks_one_side():
    corner = behind(map=wall(reach=(0, 3)))
    sided = ["left-arm", "right-arm", "left-foot", "right-foot"]
    assert blocked(corner, sided) in (["left-arm", "left-foot"], ["right-arm", "right-foot"])
    assert blocked(corner) == []


@pytest.mark.rule("ranks.map-cover")
def test_no_line_refuses_and_stated_cover_overrides_the_map():
    for action in ("Ada: fire Bo", "Ada: aim Bo"):
        assert refusal(behind(map=wall()), action).rule == "ranks.map-cover"
    in_the_open = behind({"cover": "none"}, map=wall(1.4))
    assert blocked(in_the_open) == []
    assert "ranks.cover" not in lines(in_the_open, "Ada: fire Bo")


@pytest.mark.rule("ranks.deviation")
@pytest.mark.parametrize(
    ("called", "cost", "struck", "damage"),
    [
        ("eye", 4, "head", 4),
        ("left-eye", 4, "head", 4),
        ("digit", 4, "hand", 0),
        ("gun", 3, "hand", 0),
        ("left-hand", 2, "left-arm", 1),
        ("foot", 2, "leg", 1),
        ("head", 2, "torso", 2),
    ],
)
def test_a_miss_by_one_rank_hits_the_neighbouring_part_at_no_margin(called, cost, struck, damage):
    events = play(at_a_chance(behind()), f"fire Bo location={called}", faces(cost - 1))
    assert [(e["location"], e["damage"]) for e in events if "damage" in e] == [(struck, damage)]
    assert any(event["type"] == "hit" for event in events)


@pytest.mark.rule("ranks.deviation")
def test_it_needs_a_neighbour_in_reach_and_the_option():
    def ways(encounter, location, mod):
        return odds_on(encounter, f"Ada: fire Bo location={location} mod={mod}").hit * 81

    assert ways(behind(), "head", 2) == 66
    assert ways(behind(), "arm", 1) == 50
    assert ways(behind(options={"deviation": False}), "head", 2) == 50
    assert ways(behind({"cover": "nearly-full"}), "head", 6) == 50
    assert ways(behind({"profile": "left"}), "right-hand", 2) == 50
    assert odds_on(behind({"profile": "left"}), "Ada: fire Bo location=hand").hit == Fraction(
        31, 81
    )
