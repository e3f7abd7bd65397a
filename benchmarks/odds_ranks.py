"""Called shots through the wound track, against the same sum in icepool; and the cost of aiming."""

from functools import cache, partial
from itertools import product

import icepool
from racing import Case, cold_seconds, fresh_odds, race

from enfilade.formats.encounter.building import build

SHOTS = 8
PISTOL = 2
QUARTER_RANGE = 1
CALLED = {"torso": (0, 0, None), "head": (-2, 2, 0)}
"""The modifier, the damage, and the damage at the part that a near miss hits."""
BOXES = (3, 1, 1)
UNHURT, DOWN = (0, 0, 0, 0), (0, 0, 0, 1)


def shot_die(skill, location, armour):
    """−1 for a miss, 0 for no wound, 1 for a Scratch, and 4 for down."""
    called, extra, beside = CALLED[location]

    def level(result):
        if result < 0 and (result < -1 or beside is None):
            return -1
        damage = PISTOL - armour + (beside if result < 0 else result + extra)
        return min(4, max(0, (damage + 1) // 2))

    return (4 @ icepool.Die([-1, 0, 1]) + (skill + QUARTER_RANGE + called)).map(level)


def wounded(boxes, level):
    if level <= 0:
        return boxes
    for index in range(level - 1, 3):
        if boxes[index] < BOXES[index]:
            return (*boxes[:index], boxes[index] + 1, *boxes[index + 1 :])
    return DOWN


def volley_in_icepool(shoot, location, armour):
    """As a practised user would write it: one shot's die, then one Markov chain."""
    shot = shot_die(shoot, location, armour)

    @cache
    def next_shot(hit, boxes):
        if boxes == DOWN:
            return hit, boxes
        return shot.map(lambda level: (hit or level >= 0, wounded(boxes, level)))

    end = icepool.Die([(False, UNHURT)]).map(next_shot, star=True, repeat=SHOTS)
    return end.marginals[0].probability(True), end.marginals[1].probability(DOWN)


def exchange_in_icepool(shoot, location, armour):
    """Two tracks, each of which sets the penalty on the shots at the other. They swap each shot."""
    shot = cache(lambda penalty: shot_die(shoot - penalty, location, armour))

    @cache
    def next_shot(shooter, target):
        if DOWN in (shooter[1], target[1]):
            return target, shooter
        penalty = 2 if shooter[1][2] else shooter[1][1]
        hit, boxes = target
        return shot(penalty).map(
            lambda level: ((hit or level >= 0, wounded(boxes, level)), shooter)
        )

    fresh = (False, UNHURT)
    bo = icepool.Die([(fresh, fresh)]).map(next_shot, star=True, repeat=SHOTS).marginals[1]
    return bo.marginals[0].probability(True), bo.marginals[1].probability(DOWN)


def duel(shoot=0, armour=0):
    alike = {"weapon": "pistol", "armour": armour, "stats": {"shoot": shoot}}
    ada = {"name": "Ada", "side": "blue", "at": [0, 0]}
    bo = {"name": "Bo", "side": "red", "at": [12, 0]}
    return build({"ruleset": "ranks", "fighters": [ada | alike, bo | alike]}, "benchmark")


def cases(shots, in_icepool):
    for shoot, location, armour in product((-1, 2), CALLED, (0, 3)):
        actions = [f"{shot} location={location}" for shot in shots] * (SHOTS // len(shots))
        yield Case(
            f"shoot {shoot}, {location}, armour {armour}",
            partial(fresh_odds, duel(shoot, armour), actions, "Bo"),
            partial(in_icepool, shoot, location, armour),
        )


def aiming():
    print("| Aims before the shot | Time |\n|---|---|")
    for aims in (1, 12, 144):
        actions = ["Ada: aim Bo"] * aims + ["Ada: fire Bo"]
        seconds, _ = cold_seconds(partial(fresh_odds, duel(), actions, "Bo"))
        print(f"| {aims} | {seconds * 1e3:.1f} ms |")


if __name__ == "__main__":
    print("Eight shots at one target\n")
    race(cases(["Ada: fire Bo"], volley_in_icepool))
    print("\nFour shots each, in turn\n")
    race(cases(["Ada: fire Bo", "Bo: fire Ada"], exchange_in_icepool))
    print()
    aiming()
