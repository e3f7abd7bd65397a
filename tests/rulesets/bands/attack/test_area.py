import pytest

import enfilade
from tests.support.bands import WALL, Table, ally, enemy, gun, scene, status

NO_MAP = {"apart": None, "options": {"band": "long"}}


@pytest.mark.rule("bands.area", "bands.area-suppress")
@pytest.mark.parametrize("where", [{}, NO_MAP])
def test_suppression_lasts_while_it_is_kept_up_and_wounds_no_one(where):
    table = Table(bo=status(cover="hard"), **where).do("Ada: suppress Bo outcome=clean", "Bo: pass")
    assert (table.net("Bo: attack Ada"), table.cover(), table.struck) == (-1, "partial", [])
    table.do("Ada: pass")
    assert (table.net("Bo: attack Ada"), table.cover()) == (0, "hard")


def test_the_player_rolls_against_an_npcs_suppression():
    def net(outcome):
        table = Table(bo={"npc": True}).do(f"Bo: suppress Ada outcome={outcome}")
        return table.causes()

    assert (net("unstable"), net("clean")) == ({"suppressed": -1}, {"momentum": 1})


@pytest.mark.rule("bands.area-sweep")
def test_a_sweep_pins_the_group_and_wounds_only_the_exposed():
    group = (enemy(at=(30, 5), status={"cover": "partial"}), enemy(at=(30, 9), name="Fay"))
    table = Table(*group).do("Ada: sweep Bo outcome=clean")
    assert table.struck == ["Bo"]
    assert ["pinned" in table[name].marks for name in ("Bo", "Di", "Fay")] == [True, True, False]
    assert Table(*group).do("Ada: sweep Bo Fay outcome=clean").struck == ["Bo", "Fay"]
    assert (
        Table().net("Ada: sweep Bo"),
        Table(ada={"weapon": gun("Area")}).net("Ada: sweep Bo"),
    ) == (-1, 0)


@pytest.mark.rule("bands.area-breach")
@pytest.mark.parametrize("action", ["Ada: breach at=15,0", "Ada: breach Bo"])
def test_a_breach_takes_the_wall_off_the_map(action):
    table = Table(map={"walls": [WALL]}, ada={"weapon": gun("Breach"), "at": [10, 0]})
    assert not table.allows("Ada: rush to=20,0")
    assert table.do(f"{action} outcome=unstable").sees() == "hidden"
    table.do(f"{action} outcome=clean")
    assert (table.sees(), table.allows("Ada: rush to=20,0")) == ("clear", True)
    assert not table.allows(action)


@pytest.mark.rule("bands.area-saturate")
def test_whoever_stays_in_a_saturated_area_must_defend():
    assert not Table().rolls("Bo: pass")
    table = Table().do("Ada: saturate Bo outcome=clean")
    assert table["Bo"].wounds == 0
    assert table.do("Bo: pass", faces=[(1, 1)])["Bo"].wounds == 2
    assert not Table(ally(at=(27, 0))).allows("Ada: saturate Bo")


@pytest.mark.rule("bands.area-flush")
def test_flushing_drives_a_target_out_of_stated_or_mapped_cover():
    table = Table(bo=status(cover="hard", targeting="concealed")).do("Ada: flush Bo outcome=clean")
    assert (table.cover(), table.sees(), table.struck) == ("under-fire", "clear", [])
    table = Table(map={"walls": [{"from": [29, -2], "to": [29, 2], "height": 1.1}]})
    assert (table.cover(), table.do("Ada: flush Bo outcome=clean").cover()) == (
        "partial",
        "under-fire",
    )
    assert table["Bo"].at != (30, 0)


def test_with_no_map_a_radius_catches_only_a_band_that_it_fills():
    table = Table(ally(), pairs=[{"between": ["Cy", "Bo"], "band": "near"}], **NO_MAP)
    assert (table.at_risk("Ada: suppress Bo"), table.at_risk("Ada: sweep Bo")) == ([], ["Cy"])


def test_a_hidden_fighter_at_risk_changes_nothing_that_the_enemy_is_told_before_the_roll():
    def told(at):
        hidden = ally(at=at, name="Eve", **status(hidden=True))
        game = enfilade.Game(scene(ally(at=(28, 0)), hidden), seed=1)
        game.act("Ada: sweep Bo outcome=clean")
        return [event["text"] for event in game.events("red")]

    assert told((29, 2)) == told((0, 40))
    assert "At risk: Cy." in told((29, 2))
