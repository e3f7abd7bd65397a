from fractions import Fraction

import pytest

import enfilade
from tests.support.ease import ada, bo, fight, game, odds_on, percent, wall
from tests.support.encounters import lines, play, state_of


def wounds(table, action, *faces):
    play(table, action, *faces)
    return state_of(table, "Bo").wounds


@pytest.mark.rule("ease.damage")
def test_damage_class_8_by_quality():
    assert [wounds(game(), "Ada: fire Bo", face, 1) for face in (4, 10, 20, 40)] == [4, 3, 2, 1]


@pytest.mark.rule("ease.location")
def test_a_vest_counts_only_where_it_covers():
    dealt = [
        wounds(game(ada(), bo(armour="ballistic-vest")), "Ada: fire Bo", 1, face)
        for face in range(1, 11)
    ]
    assert dealt == [4, 2, 2, 2, 2, 2, 4, 4, 4, 4]


@pytest.mark.rule("ease.size")
@pytest.mark.parametrize(
    ("location", "dealt"), [("head", 4), ("chest", 2), ("leg", 4), ("left-arm", 4)]
)
def test_a_called_hit_lands_where_it_was_called(location, dealt):
    table = game(ada(), bo(armour="tactical"))
    assert wounds(table, f"Ada: fire Bo location={location}", 1) == dealt


@pytest.mark.rule("ease.cover")
def test_stated_cover_and_armour_come_off_the_damage_and_not_the_odds():
    assert wounds(game(ada(), bo({"protection": 3}, armour=1)), "Ada: fire Bo", 1, 1) == 2
    odds = odds_on(fight(ada(), bo({"protection": 14})), "fire Bo")
    assert (odds.hit, odds.wounds) == (Fraction(2, 5), {"unhurt": 1})


@pytest.mark.rule("ease.cover", "ease.concealed")
@pytest.mark.parametrize(
    ("material", "dealt"),
    [("curtain", 6), ("plaster", 6), ("wood", 4), ("brick", 1), ("concrete", 0), ("hay", 4)],
)
def test_a_wall_conceals_and_only_some_walls_protect(material, dealt):
    walled = wall(material) | {"materials": {"hay": {"shots": "slowed"}}}
    table = game(ada(weapon="sniper-rifle"), bo(), map=walled)
    assert percent(table, "fire Bo") == 20
    assert wounds(table, "Ada: fire Bo", 1, 1) == dealt


@pytest.mark.rule("ease.location", "ease.size")
def test_a_low_wall_protects_the_parts_behind_it():
    low = wall("brick", height=1.0)
    dealt = [wounds(game(map=low), "Ada: fire Bo", 1, face) for face in (1, 2, 5, 9)]
    assert dealt == [4, 4, 0, 0]
    assert percent(fight(map=low), "fire Bo") == 40
    assert lines(fight(map=wall("brick", height=1.4)), "Ada: fire Bo")["ease.size"] == -2


def test_what_the_gm_states_replaces_the_map():
    in_the_open = bo({"concealed": False, "protection": 0})
    assert odds_on(fight(ada(), in_the_open, map=wall("steel")), "fire Bo") == odds_on(
        fight(), "fire Bo"
    )


@pytest.mark.rule("ease.concealed")
def test_a_shot_at_a_place_hits_whoever_is_there():
    hiding = fight(ada(weapon="sniper-rifle"), bo({"motion": "moving"}), map=wall("curtain"))
    assert odds_on(hiding, "fire at=10,0").hit == odds_on(hiding, "fire Bo").hit == Fraction(1, 10)
    assert lines(hiding, "Ada: fire at=10,0")["ease.target-motion"] == -1
    assert enfilade.odds(hiding, "Ada: fire at=10,2").targets == {}


@pytest.mark.rule("ease.concealed")
@pytest.mark.parametrize("face", [5, 10, 15, 20, 30])
def test_a_shot_at_a_remembered_enemy_tells_nothing_of_where_it_is(face):
    def told(second_move):
        screen = {"walls": [{"from": [9, 1], "to": [9, 9], "material": "curtain"}]}
        table = game(bo(at=[10, 3]), ada(weapon="sniper-rifle"), map=screen)
        table.set("fighters.Bo.at=[10,0]")
        # The curtain is drawn across the place where Bo was seen.
        table.set("map.walls.0.from=[9,-9]")
        play(table, "Bo: move to=10,2 split=2")
        play(table, f"Bo: move to={second_move}")
        play(table, "Bo: end")
        table.act("Ada: fire Bo", side="blue")
        table.roll([face])
        if table.show().question.kind == "roll":
            table.roll([2])
        return (table.events("blue"), table.show("blue")), state_of(table, "Bo").wounds > 0

    (there, hit), (gone, hit_anyway) = told("10,0"), told("10,4")
    assert there == gone
    assert (hit, hit_anyway) == (face <= 10, False)


@pytest.mark.rule("ease.wounds")
@pytest.mark.parametrize(
    ("before", "words", "down"),
    [(1, "3 wounds", False), (2, "4 wounds", True), (3, "5 wounds, dying", True)],
)
def test_wounds_add_up(before, words, down):
    table = game(ada(), bo({"wounds": before}))
    play(table, "Ada: fire Bo", 20, 1)
    shown = table.show().fighters["Bo"]
    assert (shown.wounds, shown.down) == (words, down)
    table.set("fighters.Bo.status.wounds=6")
    assert table.show().fighters["Bo"].wounds == "6 wounds, dead"


@pytest.mark.rule("ease.stun")
@pytest.mark.parametrize(("face", "next_up"), [(40, "Bo"), (41, "Ada"), (50, None)])
def test_stun(face, next_up):
    table = game(options={"stun": True})
    play(table, "Ada: fire Bo", 40, 1, face)
    if not table.over:
        play(table, "Ada: end")
    assert table.show().next == next_up
