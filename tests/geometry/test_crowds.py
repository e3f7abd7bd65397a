"""People in the way of rays and of walkers, against Shapely and brute force."""

import math
import random
from fractions import Fraction
from itertools import pairwise, product

import pytest
import shapely

from enfilade.geometry.bodies import HEIGHTS, Body
from enfilade.geometry.crowds import Crowd
from enfilade.geometry.layout import Layout, Wall
from enfilade.geometry.lengths import Length
from enfilade.geometry.terrain import Terrain

L = Length.parse
A = Body((0, 0))
GRIDS = [{"grid": "square", "diagonals": kind} for kind in ("one", "alternating", "true")]
KINDS = [*GRIDS, {"grid": "hex"}, {"grid": "none"}]


def ground(*walls, **layout):
    return Terrain(Layout(walls=walls, **layout))


def scattered_walls(rng, count):
    starts = [(rng.randint(0, 7) + 0.25, rng.randint(0, 7) + 0.25) for _ in range(count)]
    return [Wall((x, y), rng.choice([(x + 2, y), (x, y + 2)])) for x, y in starts]


def test_a_body_hides_and_slows_as_its_posture_has_it():
    terrain, b = ground(grid="square", cell=L("5 ft")), Body((6, 0))
    # Five sixths of the way, the rows are 0.48, 0.85, 1.23 and 1.60 m high.
    for posture, seen in [("standing", Fraction(1, 16)), ("kneeling", 0.5), ("prone", 1)]:
        between = Body((5, 0), posture)
        sight = terrain.sight_among(A, b, (between,))
        assert (sight.seen, sight.exposed, sight.stopped) == (seen, seen, 0)
        assert (sight.bodies, sight.walls) == ((between,) * (seen < 1), ())
    assert terrain.sight_among(A, b, (Body((5, 0), "kneeling"),)).why() == (
        "someone in the way, 50% of the body"
    )
    elsewhere = (Body((7, 0)), Body((-1, 0)), Body((3, 1)), b, Body((5, 0), elevation=L(3)))
    assert terrain.sight_among(A, b, elsewhere) is terrain.sight(A, b)


def test_no_one_is_between_two_in_one_place_or_in_the_way_of_a_stopped_ray():
    assert ground().sight_among(A, A, (Body((1, 0)), A)).seen == 1
    walled = ground(Wall((2, -5), (2, 5))).sight_among(A, Body((6, 0)), (Body((5, 0)),))
    assert walled.why() == "concrete wall, 100% of the body"


@pytest.mark.parametrize("seed", range(4))
def test_every_ray_meets_the_bodies_that_shapely_says_and_no_line_is_lost(seed):
    rng = random.Random(seed)
    walls = [Wall(w.start, w.end, height=L(1.1)) for w in scattered_walls(rng, 3 * seed)]
    terrain, shaded = ground(*walls, *scattered_walls(rng, seed)), 0
    for _ in range(40):
        a, b, *crowd = (
            Body((rng.uniform(0, 8), rng.uniform(0, 8)), rng.choice(list(HEIGHTS)))
            for _ in range(14)
        )
        sight, back = (terrain.sight_among(*ends, tuple(crowd)) for ends in ((a, b), (b, a)))
        assert sight.line == back.line == terrain.line(a, b) == (sight.seen > 0)
        length = math.dist(a.at, b.at)
        dx, dy = (b.at[0] - a.at[0]) / length, (b.at[1] - a.at[1]) / length
        for number, ray in enumerate(sight.rays):
            flat, met = shapely.LineString([ray.start[:2], ray.end[:2]]), []
            for one in crowd:
                x, y = one.at
                across = shapely.LineString([(x - dy / 4, y + dx / 4), (x + dy / 4, y - dx / 4)])
                if flat.intersects(across):
                    share = flat.project(flat.intersection(across), normalized=True)
                    if ray.start[2] + share * (ray.end[2] - ray.start[2]) < HEIGHTS[one.posture]:
                        met.append(one)
            if number != 13 or sight.seen != Fraction(1, 16):
                assert ray.hidden == bool(met or ray.walls)
                assert ray.shots == ("stopped" if ray.walls else "slowed" if met else "pass")
                assert ray.walls or set(met) <= set(sight.bodies)
                shaded += bool(met)
        p, q, low, high = terrain.lane(a, b)
        assert all(low < p * one.at[0] + q * one.at[1] < high for one in sight.bodies)
    assert shaded > 30


@pytest.mark.parametrize("kind", KINDS)
def test_the_lane_holds_everyone_who_is_in_the_way(kind):
    rng, terrain, found = random.Random(1), ground(cell=L(0.7), **kind), 0
    cells = [Body(at) for at in product(range(6), repeat=2)]
    for a, b in (rng.sample(cells, 2) for _ in range(15)):
        p, q, low, high = terrain.lane(a, b)
        for one in terrain.sight_among(a, b, tuple(cells)).bodies:
            assert low < p * one.at[0] + q * one.at[1] < high
            found += 1
    assert found > 10


@pytest.mark.parametrize("kind", GRIDS)
def test_a_foe_shuts_a_corridor_and_a_friend_does_not(kind):
    terrain, b = ground(size=(6, 1), **kind), Body((1, 0))
    foe, friend = Crowd(foes=(b,)), Crowd(others=(b,))
    assert terrain.path(A, (2, 0), crowd=foe) is None
    assert terrain.path(A, (1, 0), crowd=foe) is terrain.path(A, (1, 0), crowd=friend) is None
    assert terrain.path(A, (2, 0), crowd=friend).cost.cells == 2
    assert list(terrain.places(A, L(4.5), foe)) == [(0, 0)]
    assert list(terrain.places(A, L(4.5), friend)) == [(0, 0), (2, 0), (3, 0)]
    assert terrain.path(Body((0, 0), elevation=L(2)), (2, 0), crowd=foe).cost.cells == 2


@pytest.mark.parametrize("kind", GRIDS)
def test_a_way_is_cut_short_of_a_foe_and_back_to_a_free_place(kind):
    terrain = ground(**kind)
    path, foes = terrain.path(A, (6, 0)), (Body((4, 0)),)
    assert terrain.cut(A, path, crowd=Crowd(foes)).points[-1] == (3, 0)
    cut = terrain.cut(A, path, crowd=Crowd(foes, (Body((3, 0)),)))
    assert (cut.points[-1], cut.cost.cells) == ((2, 0), 2)
    assert terrain.cut(A, path, crowd=Crowd((Body((3, 1)),))) is path
    assert terrain.toward(A, (4, 0), L(30), crowd=Crowd(foes)) == (3, 0)


def test_with_no_grid_bases_keep_people_apart():
    terrain, crowd = ground(), Crowd(foes=(Body((5, 0), base=L(1.5)),))
    # Two tangents to a circle of 1 m, and the arc between them.
    taut = 2 * math.sqrt(24) + 2 * math.asin(1 / 5)
    assert taut <= terrain.path(A, (10, 0), crowd=crowd).cost.metres < taut + 0.03
    assert terrain.path(A, (4, 0), crowd=crowd).cost == 4
    assert terrain.path(A, (4.01, 0), crowd=crowd) is None
    assert terrain.cut(A, terrain.path(A, (10, 0)), crowd=crowd).points[-1] == (4, 0)
    assert terrain.path(Body((4.8, 0)), (0, 0), crowd=crowd).cost == L(4.8)


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("seed", range(5))
def test_places_among_foes_are_those_of_a_flood(grid, seed):
    rng = random.Random(seed)
    terrain = ground(*scattered_walls(rng, 2 * seed), grid=grid, size=(8, 8), cell=L(1))
    cells = [at for at in product(range(-4, 8), range(8)) if terrain.layout.contains(at)]
    start, *taken = rng.sample(cells, 16)
    crowd = Crowd(tuple(map(Body, taken[:11])), tuple(map(Body, taken[11:])))
    costs, edge = {start: 0}, [start]
    for here in edge:
        for after in terrain.places(Body(here), 1):
            if after not in costs and after not in taken[:11]:
                costs[after] = costs[here] + 1
                edge.append(after)
    free = {at: cost for at, cost in costs.items() if at not in taken and cost <= 5}
    assert {at: cost.cells for at, cost in terrain.places(Body(start), 5, crowd).items()} == free
    paths = {at: terrain.path(Body(start), at, 5, crowd=crowd) for at in cells}
    assert {at: path.cost.cells for at, path in paths.items() if path} == free


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(4))
def test_every_step_toward_and_every_place_is_a_legal_move(kind, seed):
    rng = random.Random(seed)
    terrain, limit = ground(*scattered_walls(rng, 3 * seed), cell=L(1), **kind), L(4)
    for _ in range(6):
        a, *people = map(Body, rng.sample(list(product(range(8), repeat=2)), 13))
        crowd, odd = Crowd(tuple(people[:9]), tuple(people[9:])), rng.random() < 0.5
        places = terrain.places(a, limit, crowd, odd)
        steps = [terrain.toward(a, one.at, limit, crowd=crowd, odd=odd) for one in people[::2]]
        for place in steps + list(places)[::5]:
            path = terrain.path(a, place, limit, crowd=crowd, odd=odd)
            assert path.cost == places.get(place, path.cost)
            assert all(math.dist(place, one.at) > 0.499 for one in people)
            if kind == {"grid": "none"}:
                legs = shapely.MultiLineString(list(pairwise(path.points)))
                assert all(legs.distance(shapely.Point(foe.at)) > 0.498 for foe in crowd.foes)
