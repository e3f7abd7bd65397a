"""Drawing on the draft's map, and keeping its picture under its walls."""

import pytest

from tests.support.preparing import Desk, picture, uvtt
from tests.support.serving import duel


@pytest.fixture
def desk(serve, sit):
    gm = serve(duel(map={"grid": "square", "cell": 1, "size": [24, 16]}))["gm"]
    return Desk(sit(gm), gm)


def walls(desk):
    return [
        (*one["from"], *one["to"], one.get("material")) for one in desk.document["map"]["walls"]
    ]


def test_a_door_cuts_a_wall_that_is_off_the_grid_and_leaves_later_walls_alone(desk):
    desk.drop({"a.dd2vtt": uvtt([(2, 15.1), (6.5, 15.1), (12, 15.1)], [(6, 10), (6, 15.1)])})
    desk.close("Done")
    desk.press("Door")
    desk.drag((9, 22.6), (10.5, 22.7))
    desk.press("Wall")
    desk.drag((3, 3), (9, 3))
    assert walls(desk)[-2:] == [(6, 15.1, 7, 15.1, "wood"), (2, 2, 6, 2, "concrete")]
    kept = [wall[:4] for wall in walls(desk)[:-2]]
    assert kept == [(2, 15.1, 6, 15.1), (7, 15.1, 12, 15.1), (6, 10, 6, 15.1)]


def test_erase_takes_only_what_is_under_it(desk):
    desk.press("Zone")
    desk.drag((6, 8), (10, 8))
    desk.press("Place")
    desk.set({"Shape": ["box"]})
    desk.drag((14, 4), (20, 8))
    desk.press("Erase")
    desk.click(9.5, 11.5)  # In the corner of the box round the smoke, and 4.9 m from its middle.
    desk.click(21, 6)
    assert (len(desk.map["zones"]), len(desk.map["places"])) == (1, 1)
    desk.click(8, 10)
    desk.click(19, 7)
    assert desk.map["zones"] == desk.map["places"] == []


def test_picture_walls_and_places_stay_together_through_any_grid_and_size(desk):
    desk.drop({"a.png": picture(240, 160)})
    for tool in ("Wall", "Exit"):
        desk.press(tool)
        desk.drag((4, 4), (8, 4))
    for change in ({"Size": "30, 30"}, *({"Grid": [grid]} for grid in ("hex", "none", "square"))):
        desk.set(change)
        drawn = desk.map
        spots = [*drawn["picture"], *drawn["walls"][0]["end"], *drawn["places"][0]["points"][0]]
        assert spots == pytest.approx([0, 0, 24, 16, 8, 4, 4, 4], abs=0.01)
    assert drawn["cell"] == 1.5


def test_a_picture_is_lined_up_by_dragging_along_its_grid(desk):
    desk.drop({"a.png": picture(240, 160)})
    desk.press("Line the picture up with the grid")
    # The picture's own squares are 2 m as it lies, with a corner at 2.5, 4.5: so it is halved,
    # and slid back by the quarter square that is left over.
    desk.drag((2.5, 4.5), (12.5, 4.5))
    assert desk.map["picture"] == pytest.approx([-0.25, -0.25, 11.75, 7.75], abs=0.05)
    assert desk.document["map"]["size"] == [12, 8]


def test_a_click_on_a_wall_opens_its_form(desk):
    desk.press("Wall")
    desk.drag((4, 4), (8, 4))
    desk.press("Move")
    desk.click(6, 4)
    desk.enter({"Material": ["glass"], "Height": "7 ft", "Bottom": "1"})
    desk.close()
    changed = {"material": "glass", "height": "7 ft", "bottom": 1}
    assert desk.document["map"]["walls"] == [{"from": [4, 4], "to": [8, 4], **changed}]
