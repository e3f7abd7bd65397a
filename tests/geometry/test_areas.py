"""Who is open to the centre of an area, and where a throw comes down."""

import random
from fractions import Fraction

import pytest
import shapely

from enfilade.geometry.bodies import HEIGHTS, Body
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Layout, Wall
from enfilade.geometry.lengths import Length
from enfilade.geometry.terrain import Terrain

L = Length.parse
A = Body((0, 0))


def field(*walls, **layout):
    return Terrain(Layout(walls=walls, **layout))


def across(x, material="concrete", height=None, bottom=None, door=None):
    return Wall((x, -5), (x, 5), material, height and L(height), door, bottom and L(bottom))


def test_the_radius_is_exact_and_counts_height():
    terrain = field(grid="square", cell=L("5 ft"))
    assert terrain.exposure((0, 0), L("10 ft"), Body((2, 2))).exposed == 1
    assert terrain.exposure((0, 0), L("10 ft"), Body((3, 0))) is None
    above = Body((1, 0), elevation=L("15 ft"))
    assert terrain.exposure((0, 0), L("10 ft"), above) is None
    assert terrain.exposure((0, 0), L("10 ft"), above, elevation=L("15 ft")).exposed == 1


def test_only_what_stops_shots_seals_someone_off():
    b = Body((4, 0))
    assert field(across(2)).exposure((0, 0), 5, b) is None
    assert field(across(2, "wood")).exposure((0, 0), 5, b).slowed == 1
    assert field(across(2, "curtain")).exposure((0, 0), 5, b).exposed == 1
    door = field(across(2, "steel", door="closed"))
    assert door.exposure((0, 0), 5, b) is None
    assert door.changed(Changes(toggled=(0,))).exposure((0, 0), 5, b).exposed == 1


def test_a_low_wall_shelters_those_who_keep_below_it():
    terrain = field(across(3.5, height=1.1))
    assert terrain.exposure((0, 0), 5, Body((4, 0))).exposed == Fraction(1, 2)
    assert terrain.exposure((0, 0), 5, Body((4, 0), "kneeling")) is None


@pytest.mark.parametrize("seed", range(3))
def test_exposure_is_what_shapely_says_of_the_rays_from_the_centre(seed):
    rng = random.Random(seed)
    starts = [(rng.uniform(0, 10), rng.uniform(0, 10)) for _ in range(8)]
    lines = [((x, y), (x + rng.uniform(-3, 3), y + rng.uniform(-3, 3))) for x, y in starts]
    terrain, walls = field(*(Wall(*line) for line in lines)), shapely.MultiLineString(lines)
    shares = set()
    for _ in range(150):
        centre, at = (shapely.Point(rng.uniform(0, 10), rng.uniform(0, 10)) for _ in "ab")
        if walls.distance(at) < 0.25:
            continue
        gap = centre.distance(at)
        x, y = (centre.y - at.y) / gap, (at.x - centre.x) / gap
        ends = [(at.x + x * side / 16, at.y + y * side / 16) for side in (-3, -1, 1, 3)]
        clear = sum(not walls.intersects(shapely.LineString([centre, end])) for end in ends)
        body = Body((at.x, at.y), rng.choice(list(HEIGHTS)))
        sight = terrain.exposure((centre.x, centre.y), 6, body)
        assert (sight.exposed if sight else 0) == (Fraction(clear, 4) if gap <= 6 else 0)
        shares.add(sight and sight.exposed)
    assert len(shares) > 2


@pytest.mark.parametrize(
    ("walls", "arrives"),
    [
        ([across(6)], False),
        ([across(6, "glass")], False),
        ([across(6, "foliage")], True),
        ([across(6, door="open")], True),
        ([across(9.5, height=1.1)], True),
        ([across(6, height=3)], True),
        ([across(6, height=7)], False),
        ([across(6, height=1), across(6, bottom=2)], True),
        ([across(6, height=1.5), across(6, bottom=2)], False),
    ],
)
def test_a_throw_goes_over_low_walls_and_through_windows_or_drops_short(walls, arrives):
    """At 6 m of 10 the four arcs are 1.3, 2.9, 4.5 and 6.1 m high."""
    x, y = field(*walls).landing(A, (10, 0))
    assert (x == 10 if arrives else 5.5 < x < 10) and y == 0
    if walls[0].height is None and not arrives:
        assert x < 6


def test_a_throw_on_a_grid_lands_on_a_cell_of_the_map():
    assert field(across(4), grid="square").landing(A, (8, 0)) == (3, 0)
    assert field(across(1), grid="square").landing(A, (8, 0)) == (0, 0)
    assert field(grid="square", size=(5, 5)).landing(A, (8, 8)) == (4, 4)
