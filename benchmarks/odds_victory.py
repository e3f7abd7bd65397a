"""Four snapshots at one target, against the same sum in icepool; and the weight of `odds`."""

import resource
import subprocess
import sys
from functools import cache, partial
from itertools import product

import icepool
from racing import Case, fresh_odds, race

from enfilade.formats.encounter.building import build

SHOTS = 8
STRENGTH = RESOLVE = 5
GET_DOWN = 6 + 6 - 6
DIFFICULTY = 2  # Short range and light cover.


def in_icepool(goal, weapon_dice, armour_dice, remember):
    """As a practised user would write it: small dice built once, then one Markov chain.

    `remember` wraps the dice that depend on one number, so that each is built only once.
    """
    three_d6 = 3 @ icepool.d6
    scoring = icepool.Die({0: 1, 1: 2})
    through_armour = weapon_dice @ scoring - armour_dice @ scoring

    def victory_points(goal):
        return three_d6.map(lambda roll: 1 + (goal - roll) // 2 if roll <= goal else 0)

    def wounds(damage):
        if damage < STRENGTH:
            return True, int(damage > 0), 0
        return True, 0, 1 + (damage - STRENGTH) // 4

    @remember
    def hit_with(net):
        return (through_armour + net).map(wounds, star=False) if net >= 0 else (False, 0, 0)

    attack = victory_points(goal) - DIFFICULTY

    @remember
    def shot(penalty):
        return (attack - victory_points(GET_DOWN - penalty)).map(hit_with, star=False).simplify()

    def next_shot(hit, flesh, serious):
        penalty = 2 * serious + flesh // 3
        if penalty >= RESOLVE:
            return hit, flesh, serious
        return shot(penalty).map(lambda h, f, s: (hit or h, flesh + f, serious + s), star=True)

    end = icepool.Die([(False, 0, 0)]).map(next_shot, star=True, repeat=SHOTS)
    down = end.map(lambda _, flesh, serious: 2 * serious + flesh // 3 >= RESOLVE, star=True)
    return end.marginals[0].probability(True), down.probability(True)


def cases(remember=cache):
    for shoot, (weapon, dice), armour in product(
        (3, 8), (("light-pistol", 4), ("assault-rifle", 7)), (0, 2, 6)
    ):
        ada = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": weapon}
        bo = {"name": "Bo", "side": "red", "at": [8, 0], "armour": armour}
        ada["stats"] = {"dexterity": 7, "shoot": shoot}
        bo |= {"stats": {"dexterity": 6, "athletics": 6}, "status": {"cover": "light"}}
        encounter = build({"ruleset": "victory", "fighters": [ada, bo]}, "benchmark")
        yield Case(
            f"shoot {shoot}, {weapon}, armour {armour}",
            partial(fresh_odds, encounter, ["Ada: snapshot Bo"] * (SHOTS // 2), "Bo"),
            partial(in_icepool, 7 + shoot, dice, armour, remember),
        )


def peak_megabytes():
    command = [sys.executable, "-m", "enfilade", "odds", "crossroads", *["Ada: snapshot Bo"] * 3]
    subprocess.run(command, check=True, capture_output=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


if __name__ == "__main__":
    print(f"`enfilade odds` peaks at {peak_megabytes():.0f} MB\n")
    race(cases())
    race(cases(remember=lambda build: build), "icepool, not memoised")
