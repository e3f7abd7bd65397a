import pytest

import enfilade
from tests.support.encounters import play, real_dice, refusal, state_of
from tests.support.victory import duel, extra


def cover_vp(fight):
    modifiers = enfilade.odds(fight, "Ada: fire Bo").modifiers
    return -sum(m.value for m in modifiers if m.unit == "VP" and m.rule != "victory.range")


def wall(material, height=None, x=9):
    return {"from": [x, -3], "to": [x, 3], "material": material, "height": height}


@pytest.mark.rule("victory.cover", "victory.crossing", "victory.head-down")
@pytest.mark.parametrize(
    ("status", "vp"),
    [
        ({}, 0),
        ({"cover": "light"}, 1),
        ({"cover": "medium"}, 2),
        ({"cover": "heavy"}, 3),
        ({"posture": "prone"}, 1),
        ({"posture": "prone", "cover": "medium"}, 2),
        ({"cover": "heavy", "crossing": 1}, 2),
        ({"cover": "light", "crossing": 2}, 0),
        ({"posture": "prone", "crossing": 1}, 0),
        ({"head_down": True}, 1),
        ({"cover": "light", "crossing": 2, "head_down": True}, 1),
        ({"cover": "heavy", "crossing": 1, "head_down": True}, 3),
    ],
)
def test_cover_is_prone_then_crossing_then_head_down(status, vp):
    assert cover_vp(duel(bo={"status": status})) == vp


@pytest.mark.rule("victory.head-down")
def test_head_down_behind_heavy_cover_cannot_be_hit_until_the_next_turn():
    game = real_dice(duel({"status": {"cover": "heavy"}}))
    play(game, "Ada: head-down")
    assert enfilade.odds(game, "Bo: precise Ada mod=50").targets["Ada"].hit == 0
    play(game, "Bo: pass")
    assert enfilade.odds(game, "Bo: precise Ada").targets["Ada"].hit > 0


@pytest.mark.rule("victory.crossing", "victory.move", "victory.fire")
@pytest.mark.parametrize(
    ("action", "levels"), [("move to=3,4", 1), ("move to=0,5.1", 2), ("fire Bo to=0,5", 1)]
)
def test_a_move_lowers_cover_by_its_length(action, levels):
    game = enfilade.Game(duel(), seed=1)
    game.act(f"Ada: {action}")
    assert state_of(game, "Ada").crossing == levels
    game.act("Bo: pass")
    assert state_of(game, "Ada").crossing == 0


@pytest.mark.rule("victory.move", "victory.walk")
def test_a_move_that_is_too_long_is_refused_with_its_length_and_the_limit():
    assert "16 m long, and the limit is 15 m" in str(refusal(duel(), "Ada: move to=0,16"))
    assert "6 m long, and the limit is 5 m" in str(refusal(duel(), "Ada: fire Bo to=0,6"))
    assert refusal(duel(map={"size": [20, 20]}), "Ada: move to=-5,0").rule == "victory.walk"


@pytest.mark.rule("victory.map-cover")
@pytest.mark.parametrize(
    ("walls", "vp"),
    [
        ([wall("glass")], 0),
        ([wall("plaster", 1.1)], 1),
        ([wall("wood", 0.5, x=9.9)], 1),
        ([wall("wood", 1.0, x=9.9)], 2),
        ([wall("brick", 0.5, x=9.9)], 2),
        ([wall("brick", 1.4, x=9.9)], 3),
    ],
)
def test_walls_give_cover_by_the_share_that_they_stop_slow_or_hide(walls, vp):
    assert cover_vp(duel(map={"walls": walls})) == vp


@pytest.mark.rule("victory.map-cover")
def test_stated_cover_replaces_the_maps_and_no_line_is_no_shot():
    walled = {"walls": [wall("brick", 1.4, x=9.9)]}
    labels = [m.label for m in enfilade.odds(duel(map=walled), "Ada: fire Bo").modifiers]
    assert "heavy cover: brick wall, 75% of the body" in labels
    assert cover_vp(duel(bo={"status": {"cover": "light"}}, map=walled)) == 1
    curtained = duel(map={"walls": [wall("curtain")]})
    assert refusal(curtained, "Ada: fire Bo").rule == "victory.map-cover"


@pytest.mark.rule("victory.door")
def test_a_door_can_be_opened_and_shut_within_reach():
    game = real_dice(duel(map={"walls": [wall("wood", x=1) | {"door": "closed"}]}))
    assert refusal(game, "Ada: shut").rule == "victory.door"
    play(game, "Ada: open")
    assert cover_vp(game) == 0
    assert refusal(game, "Bo: shut").rule == "victory.door"
    play(game, "Bo: pass")
    play(game, "Ada: shut")
    assert refusal(game, "Bo: fire Ada").rule == "victory.map-cover"


@pytest.mark.rule("victory.melee-cover")
@pytest.mark.parametrize(
    ("up", "down", "cover", "vp"),
    [(0, 1, "none", 0), (1, 0, "none", 1), (1, 3, "none", 1), (2, 0, "none", 2), (5, 0, "none", 2),
     (6, 0, "none", 3), (1, 0, "medium", 2), (2, 0, "light", 2)],
)  # fmt: skip
def test_a_melee_is_cover_by_the_number_up_in_it(up, down, cover, vp):
    crowd = [
        extra(f"N{n}", status={"melee": "Pit", "serious": 0 if n < up else 3})
        for n in range(up + down)
    ]
    assert cover_vp(duel(None, {"status": {"melee": "pit", "cover": cover}}, *crowd)) == vp
