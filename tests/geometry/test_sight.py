import pickle
from fractions import Fraction
from itertools import permutations, product

import pytest

from enfilade.geometry.bodies import Body
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Layout, Wall, Zone
from enfilade.geometry.lengths import Length
from enfilade.geometry.terrain import Terrain

L = Length.parse
A, B = Body((0, 0)), Body((10, 0))


def field(*walls, **layout):
    return Terrain(Layout(walls=walls, **layout))


def squares(*walls):
    return field(*walls, grid="square", cell=L("5 ft"))


def across(x, material="concrete", height=None, door=None):
    return Wall((x, -5), (x, 5), material, height and L(height), door)


def test_no_line_through_a_joint_in_any_order_or_direction():
    lines = [((2, 0), (2, 2)), ((2, 2), (2, 4)), ((2, 2), (4, 2))]
    for order, turns in product(permutations(lines), product((1, -1), repeat=3)):
        terrain = squares(*(Wall(*line[::turn]) for line, turn in zip(order, turns, strict=True)))
        assert not terrain.line(A, Body((3, 3)))
        assert not terrain.line(Body((3, 3)), A)


def test_walls_behind_and_beside_give_no_cover():
    terrain = squares(Wall((5, 0), (5, 3)), Wall((4, 1), (5, 1)))
    sight = terrain.sight(Body((0, 1)), Body((4, 1)))
    assert (sight.seen, sight.exposed, sight.walls) == (1, 1, ())
    assert sight.why() == "nothing in the way"


@pytest.mark.parametrize("x", [x / 4 for x in range(1, 40)])
def test_prone_and_standing_have_a_line_both_ways_or_neither(x):
    terrain, prone = field(across(x, height=1)), Body((0, 0), "prone")
    up, down = terrain.sight(prone, B), terrain.sight(B, prone)
    # The highest ray runs from 1.75 m down to 0.35 m, and clears 1 m for x from 4.64.
    assert up.line == down.line == (x > 4.64)
    assert (up.seen > 0) == (up.exposed > 0) == (down.seen > 0) == up.line
    assert sum(not ray.walls for ray in up.rays) == up.seen * 16


@pytest.mark.parametrize(
    ("material", "seen", "exposed", "slowed", "stopped"),
    [
        ("curtain", 0, 1, 0, 0),
        ("foliage", 0, 1, 0, 0),
        ("glass", 1, 1, 0, 0),
        ("plaster", 0, 1, 0, 0),
        ("wood", 0, 0, 1, 0),
        ("brick", 0, 0, 0, 1),
        ("steel", 0, 0, 0, 1),
    ],
)
def test_hiding_and_protecting_are_separate(material, seen, exposed, slowed, stopped):
    s = field(across(5, material)).sight(A, B)
    assert (s.seen, s.exposed, s.slowed, s.stopped) == (seen, exposed, slowed, stopped)
    assert s.materials == (material,)


def test_a_low_wall_covers_the_lower_body():
    terrain = field(across(9.5, "brick", 1.1), across(3, "glass"))
    sight = terrain.sight(A, B)
    assert sight.stopped == sight.share(hidden=True, stopped=True) == Fraction(1, 2)
    assert (sight.why(), sight.walls) == ("brick wall, 50% of the body", (0,))
    stopped = {name for name, part in sight.parts.items() if part.stopped}
    assert stopped == {"abdomen", "legs", "left leg", "right leg"}
    assert sight.parts["legs"].materials == ("glass", "brick")
    assert sight.parts["head"].materials == ("glass",)
    assert terrain.sight(A, Body((10, 0), "kneeling")).stopped == Fraction(15, 16)
    assert terrain.sight(Body((10, 0), "kneeling"), A).seen > 0
    assert terrain.sight(Body((0, 0), elevation=L(30)), B).stopped == 0


def test_a_window_is_a_sill_and_a_lintel():
    sill, lintel = across(9.5, height=1), Wall((9.5, -5), (9.5, 5), bottom=L(1.4))
    # At the wall the four rows are 0.30, 0.73, 1.16 and 1.58 m high.
    sight = field(sill, lintel).sight(A, B)
    assert [ray.walls for ray in sight.rays[::4]] == [(0,), (0,), (), (1,)]
    assert field(Wall((5, -5), (5, 5), bottom=L(2))).sight(A, B).exposed == 1
    with pytest.raises(ValueError, match="`bottom`, 2 m, must be below its `height`, 1 m"):
        Wall((0, 0), (1, 1), height=L(1), bottom=L(2))


def test_no_ray_leaks_between_one_wall_and_another_on_top_of_it():
    # Half way, the top row is exactly (1.75 + 1.575) / 2 m high.
    seam = L(1.6625)
    assert (
        field(across(5, height=seam), Wall((5, -5), (5, 5), bottom=seam)).sight(A, B).stopped == 1
    )


def test_a_shooter_leans_round_a_corner_but_not_through_a_wall():
    corner = Wall((0.5, -5), (0.5, 0.2))
    assert field(corner).sight(A, B).seen == 1
    assert field(corner).sight(B, A).seen == Fraction(1, 16)
    assert not field(corner, Wall((-1, 0.2), (0.5, 0.2), "glass")).line(A, B)


def test_a_body_against_a_wall_does_not_stick_out_through_it():
    terrain = field(Wall((-50, 0), (50, 0)))
    assert not terrain.line(Body((0, 0.05)), Body((20, -0.05)))


# A walk is one ray down the very middle, which makes it the sharpest probe of a joint.
@pytest.mark.parametrize(
    ("lines", "passes"),
    [
        ([((5, 0), (5, 3))], True),
        ([((4, 0), (6, 0))], True),
        ([((4, 3), (5, 0)), ((5, 0), (6, 3))], True),
        ([((4, 3), (4, 0)), ((6, 0), (6, -3))], True),
        ([((4, 3), (4, 0)), ((4, 0), (6, 0)), ((6, 0), (6, 3))], True),
        ([((5, 3), (5, 0)), ((5, 0), (5, -3))], False),
        ([((4, 3), (4, 0)), ((4, 0), (5, 0)), ((6, 0), (5, 0)), ((6, 0), (6, -3))], False),
        ([((5, 3), (5, 0.004)), ((5, -0.004), (5, -3))], False),
        ([((5, 3), (5, 0.004)), ((1, -0.004), (9, -0.004)), ((7, -0.004), (7, -3))], False),
        ([((5, 3), (5, 0.006)), ((5, -0.006), (5, -3))], True),
    ],
)
def test_grazing_passes_and_closed_joints_block(lines, passes):
    terrain = field(*(Wall(*line) for line in lines))
    assert (len(terrain.path(A, B.at).points) == 2) == passes


def test_a_ray_exactly_through_a_joint_meets_its_weaker_wall_once():
    # The second column runs from (0, 0) to (10, -0.0625); the glass stops the shooter leaning.
    joint = (5, -0.03125)
    booth = [Wall((-1, y), (0.01, y), "glass") for y in (-0.02, 0.02)]
    sight = field(Wall((5, -3), joint, "steel"), Wall(joint, (5, 3), "wood"), *booth).sight(A, B)
    assert not sight.line
    assert [ray.materials for ray in sight.rays[:4]] == [("steel",)] + [("wood",)] * 3
    assert (sight.slowed, sight.stopped) == (Fraction(3, 4), Fraction(1, 4))


def test_doors_open_and_shut_and_walls_are_breached():
    terrain = field(across(5, "wood", door="closed"), across(7, door="open"))
    assert terrain.sight(A, B).why() == "wood door, 100% of the body"
    opened = terrain.changed(Changes().toggle_door(0))
    assert opened.line(A, B)
    assert opened is terrain.changed(Changes(toggled=(0,)))
    assert opened.changed(Changes().toggle_door(1)).sight(A, B).stopped == 1
    assert terrain.changed(Changes().remove_wall(0)).line(A, B)
    assert opened.changed(Changes()).sight(A, B) == terrain.sight(A, B)
    assert pickle.loads(pickle.dumps(opened)).line(A, B)


def test_each_smoke_or_dark_zone_on_the_line_is_one_step_worse():
    smoke = Zone("smoke", (5, 1), L(2))
    dark = Zone("dark", points=((8, -1), (12, -1), (12, 1), (8, 1)))
    aside, mud = Zone("smoke", (5, 2), L(2)), Zone("difficult", (5, 0), L(2))
    for zones, base, expected in [
        ((aside, mud), "clear", "clear"),
        ((smoke,), "clear", "poor"),
        ((dark,), "poor", "dense"),
        ((smoke, dark), "clear", "dense"),
        ((smoke, dark), "dense", "dense"),
    ]:
        terrain = field(zones=zones, visibility=base)
        assert terrain.sight(A, B).visibility == terrain.sight(B, A).visibility == expected
        assert terrain.sight(A, B).seen == 1


def test_two_fighters_in_one_place_see_each_other():
    sight = field(across(0)).sight(A, A)
    assert (sight.seen, len(sight.rays)) == (1, 16)
