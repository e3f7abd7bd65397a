import pytest

from tests.support.bands import BLADE, WALL, Table, ally, enemy, gun, status

SWORD = {"weapon": BLADE}


def furthest(verb, **keys):
    """In cells."""
    table = Table(map={"grid": "square"}, **keys)
    return max(cells for cells in range(20) if table.allows(f"Ada: {verb} to=0,{cells}"))


@pytest.mark.rule("bands.movement")
@pytest.mark.parametrize(
    ("verb", "cells", "quick", "slow", "net"),
    [
        pytest.param("step", 1, 4, 1, 0, marks=pytest.mark.rule("bands.pace-step")),
        pytest.param("move", 4, 8, 1, 0, marks=pytest.mark.rule("bands.pace-move")),
        pytest.param("rush", 8, 12, 4, -1, marks=pytest.mark.rule("bands.pace-rush")),
        pytest.param("sprint", 12, 16, 8, -1, marks=pytest.mark.rule("bands.pace-sprint")),
    ],
)
def test_how_far_each_category_goes(verb, cells, quick, slow, net):
    assert furthest(verb) == cells
    assert furthest(verb, ada={"tags": ["Powered"]}) == quick
    assert furthest(verb, ada={"tags": ["Heavy Armor"]}) == slow
    assert Table().do(f"Ada: {verb} to=1,0").net() == net


@pytest.mark.parametrize(
    "burden", [status(wounds=2), status(suppressed=True), {"weapon": gun("Bulky")}]
)
def test_wounds_suppression_and_bulk_slow_a_fighter(burden):
    assert furthest("rush", ada=burden) == 4


def test_a_fast_weapon_moves_no_one_faster():
    assert furthest("move", ada={"weapon": gun("Fast")}) == 4


def test_a_tabletop_moves_in_its_own_measure():
    table = Table(options={"measure": "cm"})
    assert table.allows("Ada: move to=10,0")
    assert "10.1 cm, and Ada's Move goes 10 cm" in table.refusal("Ada: move to=10.1,0").reason


def test_a_step_keeps_stated_cover_and_a_move_leaves_it():
    covered = {"bo": status(cover="hard")}
    assert Table(**covered).do("Bo: step to=30,1").cover() == "hard"
    assert Table(**covered).do("Bo: move to=30,3").cover() == "exposed"


@pytest.mark.rule("bands.movement-unthreatened")
def test_only_a_threat_calls_for_a_roll():
    assert not Table().rolls("Ada: cross to=0,9")
    assert Table().do("Ada: cross to=0,9")["Ada"].at == (0, 9)
    assert Table(ada=status(cover="under-fire")).rolls("Ada: cross to=0,9")


@pytest.mark.rule("bands.movement-while-acting")
def test_up_to_a_move_rides_on_another_action_and_comes_first():
    table = Table(apart=50)
    assert [table.net(f"Ada: attack Bo{to}") for to in ("", " to=6,0", " to=7,0")] == [
        None,
        0,
        None,
    ]
    assert table.do("Ada: attack Bo to=long outcome=clean").band() == "Long"


@pytest.mark.rule("bands.movement-close-from-near")
def test_closing_from_near_is_free_unless_the_approach_is_guarded():
    table = Table(apart=6, ada=SWORD).do("Ada: close Bo")
    assert (table.band(), table.net()) == ("Engaged", 0)
    guarded = Table(apart=6, ada=SWORD, bo={"weapon": "spear"})
    assert guarded.causes("Ada: close Bo") == {"the approach is guarded": -1}


@pytest.mark.rule("bands.movement-close-from-short")
@pytest.mark.parametrize("where", [{"apart": 12}, {"apart": None, "options": {"band": "short"}}])
def test_closing_from_short_takes_a_rush(where):
    table = Table(ada=SWORD, bo=SWORD, **where)
    assert not table.allows("Ada: move Bo to=engaged")
    assert (table.do("Ada: close Bo").band(), table.causes()) == ("Engaged", {"rushing": -1})


@pytest.mark.rule("bands.closing-open-range")
def test_crossing_open_range_is_a_roll_only_against_a_line_and_a_loaded_weapon():
    failed = Table(apart=12, ada=SWORD).do("Ada: close Bo outcome=trouble")
    assert (failed["Ada"].wounds, failed.band()) == (1, "Short")
    assert Table(apart=12, ada=SWORD).do("Ada: close Bo outcome=costly").band() == "Engaged"
    assert not Table(apart=12, ada=SWORD, bo=status(resource="empty")).rolls("Ada: close Bo")
    assert not Table(apart=12, ada=SWORD, bo=status(suppressed=True)).rolls("Ada: close Bo")


@pytest.mark.rule("bands.closing-cover-to-cover")
def test_closing_from_cover_risks_no_wound_and_keeps_the_cover():
    covered = {"ada": SWORD | status(cover="partial")}
    assert Table(**covered).do("Ada: close Bo outcome=trouble").struck == []
    assert Table(ada=SWORD).do("Ada: close Bo outcome=trouble").struck == ["Ada"]
    table = Table(**covered).do("Ada: close Bo outcome=clean")
    assert (table["Ada"].at, table.cover("Bo", "Ada")) == ((12, 0), "partial")


@pytest.mark.rule("bands.closing-reach")
@pytest.mark.parametrize("where", [{"apart": 12}, {"apart": None, "options": {"band": "short"}}])
def test_a_reach_weapon_holds_the_fight_at_near_until_bypassed(where):
    spear = {"ada": SWORD, "bo": {"weapon": "spear"}, **where}
    assert Table(**spear).do("Ada: close Bo outcome=unstable").band() == "Near"
    assert Table(**spear).do("Ada: close Bo outcome=clean").band() == "Engaged"


@pytest.mark.rule("bands.movement-cross-fire")
def test_a_way_through_fire_must_be_crossed():
    table = Table()
    assert table.allows("Ada: sprint to=0,16")
    table.do("Bo: suppress at=0,8 outcome=clean")
    assert table.refusal("Ada: sprint to=0,16").rule == "bands.kill-zone"
    assert table.allows("Ada: sprint to=0,-16")
    table.do("Ada: cross to=0,16 outcome=trouble")
    assert (table["Ada"].at, table["Ada"].wounds) == ((0, 0), 2)


@pytest.mark.rule("bands.movement-retreat")
def test_leaving_a_melee_takes_a_roll_help_or_pressure():
    held = {"apart": 1, "bo": SWORD}
    failed = Table(**held).do("Ada: retreat outcome=trouble")
    assert (failed.band(), failed["Ada"].wounds) == ("Engaged", 1)
    assert Table(**held).do("Ada: retreat outcome=clean").band() == "Short"
    assert not Table(ally(at=(2, 0)), **held).rolls("Ada: retreat")
    assert not Table(apart=1).rolls("Ada: retreat")
    assert Table(**held).do("Ada: move to=-4,0")["Ada"].pressure == 1


@pytest.mark.rule("bands.movement-reach-cover")
def test_cover_within_a_move_is_free_unless_someone_prevents_it():
    walls = {"map": {"walls": [{"from": [2, 3], "to": [2, 6], "height": 1.1}]}}
    table = Table(**walls)
    assert table.cover("Bo", "Ada") == "exposed"
    assert table.do("Ada: take-cover").cover("Bo", "Ada") == "partial"
    assert Table(ada=status(cover="under-fire"), **walls).rolls("Ada: take-cover")
    assert Table(enemy(at=(0, -1), weapon=BLADE)).rolls("Ada: take-cover")
    far = {"walls": [WALL | {"from": [15, 18]}]}
    assert "no cover is within" in Table(map=far).refusal("Ada: take-cover").reason


@pytest.mark.rule("bands.movement-difficult")
def test_difficult_ground_slows_a_move():
    assert (furthest("rush", ada=status(footing="difficult")), furthest("rush")) == (4, 8)
    bog = {"zones": [{"kind": "difficult", "centre": [0, 0], "radius": 20}]}
    assert [Table(map=bog).allows(f"Ada: rush to=0,{y}") for y in (6, 7)] == [True, False]


@pytest.mark.rule("bands.movement-footing")
@pytest.mark.parametrize("stated", [status(footing="zero-g"), status(posture="prone")])
def test_bad_footing_makes_the_move_the_whole_exchange(stated):
    assert not Table(ada=stated).allows("Ada: attack Bo to=0,3")
    assert Table(ada=stated).allows("Ada: move to=0,3")
    assert Table(ada=stated | {"talents": ["Surefooted"]}).allows("Ada: attack Bo to=0,3")
