"""A default heatmap of 95 × 95 cells, beside `odds` asked at each of a sample of its places.

Run as `python benchmarks/heatmap.py`. Times are CPU seconds.
"""

import random
import time

import enfilade
from enfilade.geometry import compiling

SIDE, SAMPLE = 95, 100
GUNS = {"victory": "rifle", "ranks": "hunting-rifle", "ease": "battle-rifle", "bands": "long-rifle"}


def yard(game, count, at=(5, 5)):
    """Walls two cells long, nine in ten of them waist high."""
    rng = random.Random(0)
    starts = [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(count)]
    walls = [
        {"from": [x, y], "to": rng.choice([[x + 2, y], [x, y + 2]])}
        | ({"height": 1.1} if rng.random() < 0.9 else {})
        for x, y in starts
    ]
    fighters = [
        {"name": "Ada", "side": "blue", "at": [SIDE // 2] * 2, "weapon": GUNS[game]},
        {"name": "Bo", "side": "red", "at": list(at)},
    ]
    layout = {"grid": "square", "size": [SIDE, SIDE], "walls": walls}
    return enfilade.loads({"format": 1, "ruleset": game, "map": layout, "fighters": fighters})


def timed(job, *arguments):
    started = time.process_time()
    answer = job(*arguments)
    return time.process_time() - started, answer


def hit_alone(encounter, actions):
    try:
        return enfilade.odds(encounter, actions).targets["Bo"].hit
    except enfilade.Refused:
        return None


def main():
    print(f"loading the compiled ray tests: {timed(compiling.load)[0]:.2f} s")
    for game, count in [("victory", 0), *((game, 300) for game in GUNS)]:
        ours, chances = timed(enfilade.heatmap, yard(game, count), "Ada")
        sample = random.Random(1).sample(chances.places, SAMPLE)
        alone = [timed(hit_alone, yard(game, count, one.at), chances.actions) for one in sample]
        theirs = sum(seconds for seconds, _ in alone) * len(chances.places) / SAMPLE
        same = sum(one.hit == hit for one, (_, hit) in zip(sample, alone, strict=True))
        print(
            f"{game}, {count} walls: {ours:.2f} s; place by place {theirs:.1f} s, "
            f"{theirs / ours:.0f}×; {same} of {SAMPLE} answers the same"
        )


if __name__ == "__main__":
    main()
