"""Seeded random maps, with Shapely as the oracle."""

import math
import random
from itertools import pairwise

import pytest
import shapely
from msgspec.structs import replace

from enfilade.geometry import compiling
from enfilade.geometry.bodies import Body
from enfilade.geometry.layout import Layout, Wall
from enfilade.geometry.lengths import Length
from enfilade.geometry.terrain import Terrain

EFFECTS = {"curtain": (1, 0), "glass": (0, 0), "wood": (1, 1), "brick": (1, 2)}


def random_body(rng, span, whole=False):
    at = tuple(rng.randrange(span) if whole else rng.uniform(0, span) for _ in "xy")
    posture = rng.choice(["standing", "kneeling", "prone"])
    return Body(at, posture, Length(rng.choice([0, 0, 0, 2])))


def random_walls(rng, count, span, whole=False):
    pick = rng.randint if whole else rng.uniform
    starts = [(pick(0, span), pick(0, span)) for _ in range(count)]
    spans = [(None, None)] * 3 + [(None, 1.1), (None, 0.6), (1.3, None), (0.7, 1.5)]
    return tuple(
        Wall(
            (x, y),
            (x + pick(-3, 3), y + pick(-3, 3)),
            rng.choice(list(EFFECTS)),
            top and Length.parse(top),
            bottom=bottom and Length.parse(bottom),
        )
        for x, y in starts
        for bottom, top in [rng.choice(spans)]
    )


@pytest.mark.parametrize(("seed", "count", "span"), [(1, 8, 10), (2, 60, 25), (3, 500, 90)])
def test_every_ray_meets_the_walls_that_shapely_says(seed, count, span):
    rng = random.Random(seed)
    walls = random_walls(rng, count, span)
    lines = shapely.linestrings([(wall.start, wall.end) for wall in walls])
    tree, terrain, shares = shapely.STRtree(lines), Terrain(Layout(walls=walls)), set()
    for _ in range(60):
        sight = terrain.sight(random_body(rng, span), random_body(rng, span))
        shares.add(sight.seen)
        for ray in sight.rays:
            flat, met = shapely.LineString([ray.start[:2], ray.end[:2]]), set()
            for index in tree.query(flat, "intersects"):
                share = flat.project(flat.intersection(lines[index]), normalized=True)
                height = ray.start[2] + share * (ray.end[2] - ray.start[2])
                if (walls[index].bottom or 0) < height < (walls[index].height or math.inf):
                    met.add(int(index))
            if set(ray.walls) - met:  # only a gap that was closed can add a wall
                assert all(flat.distance(lines[index]) <= 0.01 for index in set(ray.walls) - met)
                met |= set(ray.walls)
            effects = [EFFECTS[walls[index].material] for index in met] + [(0, 0)]
            assert set(ray.walls) == met
            assert ray.hidden == any(hides for hides, _ in effects)
            assert ray.shots == ["pass", "slowed", "stopped"][max(level for _, level in effects)]
    assert len(shares) > 3


@pytest.mark.parametrize("grid", ["none", "square", "hex"])
@pytest.mark.parametrize("seed", range(4))
def test_a_line_is_the_same_from_both_ends_in_any_order_of_walls(grid, seed):
    rng = random.Random(seed)
    walls = random_walls(rng, 25, 10, whole=True)
    turned = [replace(wall, start=wall.end, end=wall.start) for wall in walls]
    rng.shuffle(turned)
    one, other = (Terrain(Layout(grid=grid, walls=tuple(w))) for w in (walls, turned))
    for _ in range(80):
        a, b = random_body(rng, 10, whole=True), random_body(rng, 10, whole=True)
        there, back, again = one.sight(a, b), one.sight(b, a), other.sight(a, b)
        assert there.line == back.line == (there.seen > 0) == (back.seen > 0)
        assert (there.seen, there.exposed, there.stopped) == (
            again.seen,
            again.exposed,
            again.stopped,
        )


@pytest.mark.parametrize("seed", range(25))
def test_nothing_leaks_out_of_a_closed_room(seed):
    """Whole coordinates aim lines at the joints; odd seeds leave gaps of under 1 cm there."""
    rng = random.Random(seed)
    spokes = [(math.tau * n / 9, rng.uniform(2, 6)) for n in range(9)]
    corners = [(round(6 + r * math.cos(a)), round(6 + r * math.sin(a))) for a, r in spokes]
    room, sloppy = shapely.Polygon(corners), 0.003 * (seed % 2)

    def near(corner):
        return tuple(number + rng.uniform(-sloppy, sloppy) for number in corner)

    walls = tuple(Wall(near(a), near(b)) for a, b in pairwise([*corners, corners[0]]))
    places = [(x, y) for x in range(13) for y in range(13)]
    places = [p for p in places if room.exterior.distance(shapely.Point(p)) > 0.02]
    inside = [p for p in places if shapely.contains_xy(room, *p)]
    outside = [p for p in places if p not in inside]
    terrain = Terrain(Layout(walls=walls))
    pairs = [(Body(rng.choice(inside)), Body(rng.choice(outside))) for _ in range(80)]
    assert all(sight.stopped == 1 and not sight.line for sight in terrain.sights(pairs))
    assert all(terrain.path(a, b.at) is None for a, b in pairs[:20])
    assert all(terrain.exposure(a.at, 99, b) is None for a, b in pairs)
    landings = [terrain.landing(a, b.at) for a, b in pairs[:20]]
    assert room.buffer(sloppy * 2 + 1e-9).contains(shapely.MultiPoint(landings))


@pytest.mark.parametrize("seed", range(20))
def test_a_wall_that_a_ray_only_grazes_gives_no_cover(seed):
    rng = random.Random(seed)
    a, b = Body((0, 0)), Body((rng.uniform(5, 20), rng.uniform(-9, 9)))
    outermost = Terrain(Layout()).sight(a, b).rays[3]
    flat = shapely.LineString([outermost.start[:2], outermost.end[:2]])
    near, far = (flat.interpolate(share, normalized=True).coords[0] for share in (0.3, 0.7))
    away = (near[0] - b.at[1], near[1] + b.at[0])
    for walls in [(Wall(near, away),), (Wall(near, far),), (Wall(near, away), Wall(near, far))]:
        sight = Terrain(Layout(walls=walls)).sight(a, b)
        assert (sight.exposed, sight.rays[3].start) == (1, outermost.start)


def test_compiled_and_interpreted_answers_are_the_same(monkeypatch):
    rng = random.Random(5)
    layout = Layout(walls=random_walls(rng, 150, 30, whole=True))
    pairs = [(random_body(rng, 30, True), random_body(rng, 30, True)) for _ in range(300)]
    answers = []
    compiling.load()
    assert compiling._compiled
    monkeypatch.setattr(compiling, "PATIENCE", math.inf)
    for kernels in (compiling._compiled, {}):
        monkeypatch.setattr(compiling, "_compiled", kernels)
        terrain = Terrain(layout)
        paths = [terrain.path(a, b.at, Length(20)) for a, b in pairs[:10]]
        crowd = tuple(body for pair in pairs[:40] for body in pair)
        sights = terrain.sights(pairs) + [terrain.sight_among(*pair, crowd) for pair in pairs[:20]]
        landings = [terrain.landing(a, b.at) for a, b in pairs[:20]]
        answers.append(([sight.rays for sight in sights], paths, landings))
    assert answers[0] == answers[1]
