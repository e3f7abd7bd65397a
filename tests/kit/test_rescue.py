"""What `aid` and `drag` do in any game."""

import pytest

import enfilade
from tests.support.close_quarters import (
    DOWN,
    HOPELESS,
    HURT,
    SQUARES,
    SURE,
    begun,
    come_round,
    each_game,
    one,
    place_of,
)
from tests.support.encounters import encounter, refusal, state_of

ADA, BO = one("Ada", "blue", 0), one("Bo", "red", 20)


def cy(status, x=1, y=0):
    return one("Cy", "blue", x, y, status=status)


def listed(fight, verb):
    return {str(action) for action in fight.legal_actions() if f": {verb} " in str(action)}


@each_game
def test_aid_brings_someone_up_prone_who_then_has_turns(game):
    fight = begun(game, ADA, BO, cy(DOWN[game]))
    assert listed(fight, "aid") == {"Ada: aid Cy"}
    assert enfilade.odds(fight, [f"Ada: aid Cy {SURE}"]).targets["Cy"].down == 0
    fight.act(f"aid Cy {SURE}")
    assert (state_of(fight, "Cy").down, state_of(fight, "Cy").posture) == (False, "prone")
    assert come_round(fight, "Cy").show().next == "Cy"


@each_game
@pytest.mark.parametrize("luck", [SURE, HOPELESS])
def test_a_patient_gets_one_try(game, luck):
    fight = begun(game, ADA, BO, cy(DOWN[game]))
    fight.act(f"aid Cy {luck}")
    assert state_of(fight, "Cy").down == (luck == HOPELESS)
    assert refusal(come_round(fight), "aid Cy").reason == "Cy has had first aid in this fight"


@each_game
def test_aid_needs_a_wound_and_reach_and_may_be_for_oneself(game):
    scene = encounter(
        game, ADA | {"status": HURT[game]}, BO, cy({}), one("Di", "blue", 3, status=HURT[game])
    )
    assert refusal(scene, "Ada: aid Cy").reason == "Cy is unhurt"
    assert refusal(scene, "Ada: aid Di").reason == "Di is 3 m away, and reach is 2 m"
    assert listed(enfilade.Game(scene, seed=1), "aid") == {"Ada: aid Ada"}


@each_game
def test_one_who_has_surrendered_is_neither_patient_nor_burden(game):
    fight = begun(game, cy(HURT[game]), ADA, BO)
    fight.act("Cy: surrender")
    for verb in ("aid", "drag"):
        assert refusal(fight, f"Ada: {verb} Cy").reason == "Cy has surrendered"


@each_game
def test_with_bodies_no_one_comes_round_where_another_stands(game):
    fight = begun(game, ADA, BO, cy(DOWN[game]), map=SQUARES | {"bodies": True})
    fight.act("drag Cy to=0,3")
    come_round(fight).act(f"aid Cy {SURE}")
    x, y = place_of(fight, "Cy")
    assert max(abs(x), abs(y - 3)) == 1


@each_game
def test_dragging_is_at_half_speed(game):
    fight = begun(game, ADA, BO, cy(DOWN[game]), one("Di", "blue", 0, 1))
    assert "the limit is 7.5 m" in refusal(fight, "drag Cy to=0,7.6").reason
    assert refusal(fight, "drag Di to=0,3").reason == "Di is not down"
    fight.act("drag Cy to=0,7.5")
    assert place_of(fight, "Ada") == place_of(fight, "Cy") == (0, 7.5)


VAN = {"places": {"van": {"centre": [0, 6], "radius": 2, "exit": True}}}


@each_game
@pytest.mark.parametrize(
    ("actions", "ends"),
    [
        (["leave"], "left"),
        (["pass", "leave"], "left"),
        (["move to=0,7", "leave"], "down"),
        (["surrender"], "down"),
    ],
)
@pytest.mark.rule("victory.leave")
def test_leaving_takes_out_whoever_is_still_held(game, actions, ends):
    fight = begun(game, ADA, BO, cy(DOWN[game]), one("Di", "blue", 9), **VAN)
    for action in ["drag Cy to=0,6", *actions]:
        come_round(fight).act(action)
    assert fight.show().fighters["Cy"].state == ends


@each_game
def test_whoever_drags_last_has_the_hold(game):
    fight = begun(game, ADA, one("Di", "blue", 1, 6), BO, cy(DOWN[game]), **VAN)
    fight.act("drag Cy to=0,6")
    fight.act("Di: drag Cy to=5,6")
    come_round(fight).act("leave")
    assert (fight.show().fighters["Cy"].state, place_of(fight, "Cy")) == ("down", (5, 6))


@each_game
def test_a_drag_is_listed_to_the_exit_or_else_away_from_the_enemy(game):
    fighters = ADA, BO, cy(DOWN[game])
    exit_ = {"van": {"centre": [0.5, 3.5], "radius": 0.5, "exit": True}}
    out = begun(game, *fighters, map=SQUARES, places=exit_)
    assert listed(out, "drag") == {"Ada: drag Cy", "Ada: drag Cy to=0,3"}
    (away,) = listed(begun(game, *fighters, map=SQUARES), "drag") - {"Ada: drag Cy"}
    assert away.startswith("Ada: drag Cy to=-4,")
