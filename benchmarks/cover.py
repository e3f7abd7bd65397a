"""Cover for every pair of 40 fighters among 2,000 walls, beside the same rays through Shapely.

Run as `python benchmarks/cover.py`. Times are CPU seconds, the best of several runs.
"""

import math
import random
import time
from itertools import permutations

import numpy as np
import shapely

from enfilade.geometry import compiling
from enfilade.geometry.bodies import EYES_BELOW_TOP, HEIGHTS, LEAN, WIDTH, Body
from enfilade.geometry.layout import Layout, Wall
from enfilade.geometry.lengths import Length
from enfilade.geometry.terrain import Terrain

MATERIALS = ["concrete", "brick", "wood", "plaster", "glass", "foliage"]


def best_time(job, runs=5):
    times = []
    for _ in range(runs):
        started = time.process_time()
        answer = job()
        times.append(time.process_time() - started)
    return min(times), answer


def scatter(rng, count, span):
    """Walls 1 to 4 m long at any angle, a third of them waist high."""
    walls = []
    for _ in range(count):
        x, y = rng.uniform(0, span), rng.uniform(0, span)
        angle, length = rng.uniform(0, math.tau), rng.uniform(1, 4)
        end = (x + length * math.cos(angle), y + length * math.sin(angle))
        height = Length.parse(1.1) if rng.random() < 1 / 3 else None
        walls.append(Wall((x, y), end, rng.choice(MATERIALS), height))
    return Layout(walls=tuple(walls))


class ShapelyCover:
    """The same rules, vectorised: one STRtree query for all lines, and NumPy for the heights.

    The four rows of rays share a line on the plane, so Shapely tests 12 lines a pair, not 48.
    """

    def __init__(self, layout):
        self.ends = np.array([(wall.start, wall.end) for wall in layout.walls])
        self.tree = shapely.STRtree(shapely.linestrings(self.ends))
        self.tops = np.array([float(wall.height or math.inf) for wall in layout.walls])
        materials = [layout.material_of(wall) for wall in layout.walls]
        self.effects = np.array(
            [(m.sight == "blocked", m.shots != "pass", m.shots == "stopped") for m in materials]
        )

    def counts(self, pairs):
        """The hidden, protected and stopped rays of each pair, from the best lean."""
        a, b = (np.array([pair[end].at for pair in pairs]) for end in (0, 1))
        across = (b - a)[:, ::-1] * (-1, 1) / np.linalg.norm(b - a, axis=1)[:, None]
        eyes = a[:, None] + across[:, None] * np.array([0, -LEAN, LEAN])[:, None]
        spots = b[:, None] + across[:, None] * ((np.arange(4) - 1.5) * WIDTH / 4)[:, None]
        lines = np.stack(np.broadcast_arrays(eyes[:, :, None], spots[:, None]), 3).reshape(-1, 2, 2)
        line, wall = self.tree.query(shapely.linestrings(lines), "intersects")
        ray, side = lines[line, 1] - lines[line, 0], self.ends[wall, 1] - self.ends[wall, 0]
        share = _cross(self.ends[wall, 0] - lines[line, 0], side) / _cross(ray, side)
        eye, rows = HEIGHTS["standing"] - EYES_BELOW_TOP, (np.arange(4) + 0.5) * 1.8 / 4
        under = eye + share[:, None] * (rows - eye) < self.tops[wall, None]
        met = np.zeros((len(lines), 4, 3), bool)
        np.logical_or.at(met, line, under[:, :, None] & self.effects[wall, None])
        counts = met.reshape(len(pairs), 3, 16, 3).sum(axis=2)
        return counts[np.arange(len(pairs)), (counts @ (1024, 32, 1)).argmin(axis=1)]


def _cross(a, b):
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]


def fighters_in_the_clear(rng, peer, count, span):
    """Far enough from walls to lean freely, which the Shapely version takes for granted."""
    bodies = []
    while len(bodies) < count:
        at = (rng.uniform(0, span), rng.uniform(0, span))
        if not len(peer.tree.query(shapely.Point(at), "dwithin", LEAN + 0.02)):
            bodies.append(Body(at))
    return bodies


def every_pair(span):
    rng = random.Random(span)
    layout = scatter(rng, 2000, span)
    peer = ShapelyCover(layout)
    building, terrain = best_time(lambda: Terrain(layout), 2)
    pairs = list(permutations(fighters_in_the_clear(rng, peer, 40, span), 2))
    ours, sights = best_time(lambda: terrain.sights(pairs), 9)
    theirs, counts = best_time(lambda: peer.counts(pairs), 3)
    # Where only the target has a line, one of the shooter's rays is granted.
    hidden = {pair: count[0] for pair, count in zip(pairs, counts, strict=True)}
    same = sum(
        sight.seen * 16 == 1
        if hidden[a, b] == 16 > hidden[b, a]
        else [sight.hidden * 16, 16 - sight.exposed * 16, sight.stopped * 16] == list(count)
        for (a, b), sight, count in zip(pairs, sights, counts, strict=True)
    )
    print(
        f"{span} m square: {ours * 1e3:.1f} ms, Shapely {theirs * 1e3:.0f} ms, "
        f"{theirs / ours:.0f}×; {same} of {len(pairs)} answers the same; "
        f"{sum(sight.line for sight in sights)} with a line; index built in {building * 1e3:.0f} ms"
    )


def short_shot(walls, span):
    """Seconds for one 10 m shot that has not been asked before."""
    rng = random.Random(1)
    terrain = Terrain(scatter(rng, walls, span))
    starts = [(rng.uniform(0, span - 8), rng.uniform(0, span - 6)) for _ in range(2000)]
    pairs = [(Body((x, y)), Body((x + 8, y + 6))) for x, y in starts]
    return best_time(lambda: [terrain.sights([pair]) for pair in pairs])[0] / len(pairs)


def main():
    compiling.PATIENCE = math.inf
    print(f"one short shot, interpreted: {short_shot(2000, 200) * 1e6:.0f} µs")
    terrain, a, b = Terrain(scatter(random.Random(0), 20, 20)), Body((0, 0)), Body((9, 9))
    print(f"loading the compiled kernel: {best_time(compiling.load, 1)[0]:.2f} s")
    repeats, _ = best_time(lambda: [terrain.sight(a, b) for _ in range(100_000)])
    print(f"a repeated question: {repeats * 1e4:.0f} ns")
    small, large = short_shot(2000, 200), short_shot(20_000, 200 * math.sqrt(10))
    print(
        f"one short shot: {small * 1e6:.1f} µs; ten times the walls and area: {large * 1e6:.1f} µs"
    )
    for span in (100, 200, 600):
        every_pair(span)


if __name__ == "__main__":
    main()
