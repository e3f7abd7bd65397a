import math

import pytest

from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Layout, Material, Wall, Zone
from enfilade.geometry.lengths import Length

GRIDS = [
    Layout(),
    Layout(grid="square"),
    Layout(grid="hex"),
    Layout(grid="hex", hex_tops="flat"),
]


@pytest.mark.parametrize("layout", GRIDS)
@pytest.mark.parametrize("place", [(0, 0), (3, -7), (-4, 5)])
def test_coordinates_go_to_the_plane_and_back(layout, place):
    assert layout.metres_to_place(layout.place_to_metres(place)) == place
    assert layout.metres_to_point(layout.point_to_metres(place)) == pytest.approx(place)


def test_a_fighter_stands_in_the_middle_of_its_squares():
    layout = Layout(grid="square", cell=Length(2))
    assert layout.place_to_metres((4, 3)) == (9, 7)
    assert layout.place_to_metres((4, 3), size=2) == (10, 8)


@pytest.mark.parametrize("layout", GRIDS[2:])
def test_neighbouring_hexes_are_a_cell_apart_and_share_an_edge(layout):
    def corners(place):
        return {(round(x, 6), round(y, 6)) for x, y in layout.cell_outline(place)}

    for place in [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]:
        assert math.hypot(*layout.place_to_metres(place)) == pytest.approx(1.5)
        assert len(corners(place) & corners((0, 0))) == 2


def test_a_sized_hex_map_is_a_rectangle():
    layout = Layout(grid="hex", size=(4, 3))
    inside = [(q, r) for r in range(-2, 5) for q in range(-4, 7) if layout.contains((q, r))]
    assert len(inside) == 12
    assert (-1, 2) in inside
    assert (3, 2) not in inside


def test_places_are_whole_cells_on_the_map():
    layout = Layout(grid="square", size=(30, 20))
    layout.check_place((29, 19))
    with pytest.raises(ValueError, match="30,0 is off the map, which is 30 × 20 cells"):
        layout.check_place((30, 0))
    with pytest.raises(ValueError, match="whole numbers"):
        layout.check_place((1.5, 2))
    with pytest.raises(ValueError, match="1,000 km"):
        Layout().check_place((float("nan"), 0))


def test_materials_can_be_changed_and_added():
    own = {"wood": Material(shots="stopped"), "Chain Link": Material("passes", "pass")}
    walls = (Wall((0, 0), (1, 0), "WOOD"), Wall((0, 0), (1, 0), "chain_link"))
    layout = Layout(materials=own, walls=walls)
    assert layout.material_of(walls[0]) == Material("blocked", "stopped", "blocked")
    assert layout.material_of(walls[1]) == Material("passes", "pass", "blocked")


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Layout(walls=(Wall((0, 0), (1, 1), "brik"),)), "wall 1 .* did you mean 'brick'"),
        (lambda: Layout(walls=(Wall((0, 0), (math.inf, 1)),)), "`to` of wall 1"),
        (lambda: Layout(walls=(Wall((0, 0), (1, 1)),) * 50_001), "limit is 50,000"),
        (lambda: Layout(cell=Length(0)), "at least 1 cm"),
        (lambda: Layout(size=(0, 3)), "above 0"),
        (lambda: Zone("smoke", centre=(0, 0)), "either"),
        (lambda: Zone("dark", points=((0, 0), (1, 1))), "give 3"),
    ],
)
def test_a_bad_map_is_refused(build, message):
    with pytest.raises(ValueError, match=message):
        build()


def test_changes_that_cancel_are_no_changes():
    smoke = Zone("smoke", (1, 1), Length(2))
    assert Changes().toggle_door(3).add_zone(smoke).toggle_door(3).remove_zone(smoke) == Changes()
    assert Changes().remove_wall(2).remove_wall(1) == Changes().remove_wall(1).remove_wall(2)
