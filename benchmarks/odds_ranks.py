"""Called shots through the wound track, against the same sum in icepool; and the cost of aiming."""

from functools import cache, partial
from itertools import product

import icepool
from racing import Case, cold_seconds, fresh_odds, race

from enfilade.app.building import build

SHOTS = 8
PISTOL = 2
QUARTER_RANGE = 1
CALLED = {"torso": (0, 0, None), "head": (-2, 2, 0)}
"""The modifier, the damage, and the damage at the part that a near miss hits."""
BOXES = (3, 1, 1)


def in_icepool(shoot, location, armour):
    """As a practised user would write it: one shot's die, then one Markov chain."""
    called, extra, beside = CALLED[location]
    results = 4 @ icepool.Die([-1, 0, 1]) + (shoot + QUARTER_RANGE + called)

    def level(result):
        """−1 for a miss, 0 for no wound, 1 for a Scratch, and 4 for down."""
        if result < 0 and (result < -1 or beside is None):
            return -1
        damage = PISTOL - armour + (beside if result < 0 else result + extra)
        return min(4, max(0, (damage + 1) // 2))

    shot = results.map(level)

    def after(hit, boxes, wound):
        if wound <= 0:
            return hit or wound == 0, *boxes
        for index in range(wound - 1, 3):
            if boxes[index] < BOXES[index]:
                return True, *boxes[:index], boxes[index] + 1, *boxes[index + 1 : 3], 0
        return True, 0, 0, 0, 1

    @cache
    def next_shot(hit, *boxes):
        return (hit, *boxes) if boxes[3] else shot.map(lambda wound: after(hit, boxes, wound))

    end = icepool.Die([(False, 0, 0, 0, 0)]).map(next_shot, star=True, repeat=SHOTS)
    return end.marginals[0].probability(True), end.marginals[4].probability(1)


def duel(shoot=0, armour=0):
    ada = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "pistol"}
    bo = {"name": "Bo", "side": "red", "at": [12, 0], "armour": armour}
    ada["stats"] = {"shoot": shoot}
    return build({"ruleset": "ranks", "fighters": [ada, bo]}, "benchmark")


def cases():
    for shoot, location, armour in product((-1, 2), CALLED, (0, 3)):
        actions = [f"Ada: fire Bo location={location}"] * SHOTS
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
    race(cases())
    print()
    aiming()
