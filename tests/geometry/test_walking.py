import math
import random
from itertools import combinations

import pytest
import shapely
import shapely.affinity

from enfilade.geometry.bodies import Body
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Layout, Wall, Zone
from enfilade.geometry.lengths import Length
from enfilade.geometry.terrain import Terrain

L = Length.parse
A = Body((0, 0))
KINDS = [
    {"grid": "none"},
    {"grid": "square"},
    {"grid": "square", "diagonals": "alternating"},
    {"grid": "square", "diagonals": "true"},
    {"grid": "hex"},
]


def ground(*walls, **layout):
    return Terrain(Layout(walls=walls, **layout))


def test_alternating_diagonals_are_counted_over_the_whole_move():
    far_wall = Wall((9, 9), (9, 10))
    for walls in [(), (far_wall,)]:
        terrain = ground(*walls, grid="square", cell=L("5 ft"), diagonals="alternating")
        assert terrain.distance(A, Body((2, 2))) == terrain.path(A, (2, 2)).cost == L("15 ft")
    assert terrain.path(A, (2, 2)).points == ((0, 0), (1, 1), (2, 2))


@pytest.mark.parametrize("walls", [(), (Wall((9, 9), (9, 10)),)])
def test_the_count_of_diagonals_runs_on_across_waypoints_and_moves(walls):
    terrain = ground(*walls, grid="square", cell=L("5 ft"), diagonals="alternating")
    assert terrain.path(A, (2, 2), through=((1, 1),)).cost == L("15 ft")
    assert terrain.path(A, (2, 0), through=((1, 1),)).cost == L("15 ft")
    assert terrain.path(A, (2, 0), L("10 ft"), through=((1, 1),)) is None
    first, halfway = terrain.path(A, (1, 1)), Body((1, 1))
    second = terrain.path(halfway, (2, 2), odd=first.odd)
    assert (first.cost, second.cost, second.odd) == (L("5 ft"), L("10 ft"), False)
    assert len(terrain.places(halfway, L("5 ft"), odd=True)) == 5
    assert terrain.toward(halfway, (8, 8), L("15 ft"), odd=True) == (3, 3)
    assert terrain.toward(halfway, (8, 8), L("20 ft"), odd=True) == (3, 3)
    assert terrain.toward(halfway, (8, 8), L("20 ft")) == (4, 4)


def test_waypoints_with_no_grid_are_corners_of_the_way():
    path = ground().path(A, (6, 0), through=((0, 0), (3, 4)))
    assert (path.cost, path.passes_within(L(0.1), (3, 4))) == (10, True)
    assert ground().cut(A, path, L(7.5)).points[-1] == (4.5, 2)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("wall", "walker", "meets"),
    [
        ({"height": "10 ft"}, {"elevation": L("10 ft")}, "nothing"),
        ({"height": "10 ft"}, {"elevation": L("7 ft")}, "a climb"),
        ({"height": "10 ft"}, {"elevation": L("5 ft")}, "a wall"),
        ({"bottom": 1.8}, {}, "nothing"),
        ({"bottom": 1.5}, {}, "a wall"),
        ({"bottom": 1.5}, {"posture": "prone"}, "nothing"),
        ({"bottom": 3, "height": 6}, {"elevation": L(3)}, "a wall"),
        ({"bottom": 0.8, "height": 1}, {}, "a climb"),
    ],
)
def test_a_wall_stops_only_a_walker_whose_body_it_meets(kind, wall, walker, meets):
    heights = {key: L(value) for key, value in wall.items()}
    path = ground(Wall((2.2, -9), (2.2, 9), **heights), **kind).path(Body((0, 0), **walker), (4, 0))
    straight = ground(**kind).path(A, (4, 0)).cost
    assert meets == ("a climb" if path.climbs else "nothing" if path.cost == straight else "a wall")


def test_the_way_round_a_wall_is_a_taut_string():
    terrain = ground(Wall((4, -3), (4, 9)))
    path = terrain.path(A, (8, 0), L(10))
    assert (path.points, path.cost) == (((0, 0), (4, -3), (8, 0)), 10)
    assert terrain.path(A, (8, 0), L(9.99)) is None
    assert terrain.toward(A, (8, 0), L(2.5)) == (2, -1.5)
    assert path.passes_within(L(1), (4, -3.5))
    assert not path.passes_within(L(2), (4, 0))


def test_the_edge_of_the_map_closes_the_way():
    for kind in KINDS[:4]:
        assert ground(Wall((2, 0), (2, 4)), size=(6, 4), **kind).path(Body((1, 1)), (4, 1)) is None


@pytest.mark.parametrize(
    ("wall", "cells"),
    [
        (Wall((2, -9), (2, 9), "foliage"), 4),
        (Wall((2, -9), (2, 9), height=L(1.2)), 5),
        (Wall((2, -9), (2, 9), door="open"), 4),
        (Wall((2, -3), (2, 9), height=L(1.3)), 8),
        (Wall((2, -3), (2, 9), "glass"), 8),
    ],
)
def test_what_each_wall_costs_on_a_grid(wall, cells):
    """Round the end: 3 up, through the corner at (2, -3) or beside it, and 4 down."""
    assert ground(wall, grid="square").path(A, (4, 0)).cost.cells == cells


def test_climbing_with_no_grid_costs_a_cell_more():
    path = ground(Wall((2, -9), (2, 9), height=L(1))).path(A, (4, 0))
    assert (path.cost, path.climbs) == (L(5.5), True)


def test_difficult_ground_costs_double_and_is_skirted_when_that_pays():
    strip = Zone("difficult", points=((2, -50), (5, -50), (5, 50), (2, 50)))
    assert ground(zones=(strip, strip)).path(A, (10, 0)).cost == 13
    assert ground(zones=(strip,), grid="square").path(A, (10, 0)).cost.cells == 13
    assert ground(zones=(strip,)).toward(A, (10, 0), L(6)) == (4, 0)
    path = ground(zones=(Zone("difficult", (5, 0), L(1)),)).path(A, (10, 0))
    assert not path.difficult
    assert 10.2 < path.cost.metres < 10.25


def test_a_diagonal_wall_through_cell_centres_cannot_be_crossed():
    terrain = ground(Wall((0, 0), (6, 6)), grid="square", size=(6, 6))
    assert terrain.path(Body((3, 1)), (1, 3)) is None


def test_a_large_fighter_needs_a_wide_gap():
    terrain = ground(Wall((4, 0), (4, 2)), Wall((4, 3), (4, 6)), grid="square", size=(9, 6))
    assert terrain.path(A, (6, 2)) is not None
    assert terrain.path(Body((0, 0), size=2), (6, 2)) is None


@pytest.mark.parametrize("kind", KINDS)
def test_a_walker_goes_up_to_a_door_opens_it_and_goes_on(kind):
    corners = [(4.2, 3), (4.2, -4.2), (12.2, -4.2), (12.2, 8.2), (4.2, 8.2), (4.2, 4.5)]
    room = [Wall(corners[n], corners[n + 1]) for n in range(5)]
    terrain = ground(*room, Wall((4.2, 3), (4.2, 4.5), "wood", door="closed"), **kind)
    assert terrain.path(A, (8, 0)) is None
    assert terrain.toward(A, (8, 0), L(50)) == A.at
    assert (terrain.door_toward(A, (8, 0)), terrain.doors_near(A)) == (5, ())
    at_door = Body(terrain.toward(A, (8, 0), L(50), through_doors=True))
    assert terrain.doors_near(at_door) == (5,)
    assert terrain.path(A, at_door.at) is not None
    opened = terrain.changed(Changes().toggle_door(5))
    assert opened.door_toward(at_door, (8, 0)) is None
    assert opened.toward(at_door, (8, 0), L(50)) == (8, 0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [0, 14])
def test_places_paths_and_steps_toward_agree(kind, count):
    rng = random.Random(count)
    starts = [(rng.randint(-6, 6) + 0.25, rng.randint(-6, 6) + 0.25) for _ in range(count)]
    walls = [Wall((x, y), rng.choice([(x + 3, y), (x, y + 3)])) for x, y in starts]
    zones = (Zone("difficult", (2, 2), L(2)),) if count else ()
    terrain, limit = ground(*walls, zones=zones, **kind), L(6)
    places = terrain.places(A, limit)
    assert len(places) > 15
    for place, cost in places.items():
        assert terrain.path(A, place, limit).cost == cost
    for _ in range(8):
        body, goal = A, (rng.randint(-9, 9), rng.randint(-9, 9))
        for _ in range(20):
            step = terrain.toward(body, goal, limit)
            terrain.check_place(step)
            assert terrain.path(body, step, limit) is not None
            body = Body(step)
        assert body.at == goal


@pytest.mark.parametrize("seed", range(6))
def test_the_way_is_as_short_as_a_brute_force_search_with_shapely(seed):
    rng = random.Random(seed)
    starts = [(rng.uniform(1, 11), rng.uniform(-5, 5)) for _ in range(12)]
    lines = [((x, y), (x + rng.uniform(-1, 1), y + rng.uniform(-5, 5))) for x, y in starts]
    walls = shapely.MultiLineString(lines)
    stretched = [shapely.affinity.scale(line, 1.00001, 1.00001) for line in walls.geoms]
    points = [(-1, 0), (13, 0), *(end for line in stretched for end in line.coords)]
    legs = [leg for leg in combinations(points, 2) if not walls.intersects(shapely.LineString(leg))]
    legs += [tuple(line.coords) for line in stretched if sum(map(line.intersects, stretched)) == 1]
    best = dict.fromkeys(points, math.inf) | {points[0]: 0}
    for _ in points:
        for a, b in legs:
            length = math.dist(a, b)
            best[a], best[b] = min(best[a], best[b] + length), min(best[b], best[a] + length)
    path = ground(*(Wall(*line) for line in lines)).path(Body(points[0]), points[1])
    assert path.cost.metres == pytest.approx(best[points[1]], abs=0.002)


def test_a_door_at_the_corner_of_a_room_is_met_from_the_front():
    walls = [Wall((2, -2), (6, -2)), Wall((2, -2), (2, 2)), Wall((2, 2), (6, 2))]
    terrain = ground(*walls, Wall((6, -2), (6, 1)), Wall((6, 1), (6, 2), door="closed"))
    at_door = terrain.toward(A, (3, 0), L(50), through_doors=True)
    assert (at_door, terrain.doors_near(Body(at_door))) == ((6.3, 1.5), (4,))


def test_a_long_way_over_an_open_grid_is_not_searched():
    assert ground(grid="square").path(A, (600_000, 5)).cost.cells == 600_000
