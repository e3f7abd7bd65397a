"""Four turns of aimed fire, against the same sum in icepool; and how aims scale."""

from functools import cache, partial
from itertools import product

import icepool
from racing import Case, cold_seconds, fresh_odds, race

from enfilade.formats.encounter.building import build

TURNS = 4
TURN = ("aim", "aim", "fire")
BASE = 4 + 1 - 1 - 1  # A battle rifle at medium range, and a moving target.
DAMAGE_CLASS, RECOIL = 10, 3
ARMOUR = {0: (0, 0), "ballistic-vest": (3, 0), "powered": (6, 6)}
"""Protection on the trunk, and elsewhere."""


def in_icepool(score, trunk, elsewhere):
    """As a practised user would write it: each small die built once, then one Markov chain."""

    @cache
    def quality(ease):
        chance = (
            score * ease if ease > 0 else {0: (score + 1) // 2, -1: (score + 2) // 4}.get(ease, 0)
        )

        def read(face):
            if face > chance:
                return 7 if face % 10 else 10
            if face >= 99:
                return 4 if face == 99 else 7
            return 1 + (face * 10 > chance) + (face * 4 > chance) + (face * 2 > chance)

        return icepool.d100.map(read)

    protection = icepool.Die([trunk, elsewhere])

    @cache
    def harm(qr):
        share = (100, 80, 50, 25)[qr - 1]
        return protection.map(lambda guard: share * (DAMAGE_CLASS - guard) // 200)

    @cache
    def aim(bead, recoil):
        roll = quality(BASE + bead - recoil)
        return roll.map(lambda qr: (5 - qr, 0) if qr <= 4 else (0, recoil))

    @cache
    def turn(recoil):
        """Wounds dealt, with -1 for a miss and -2 for a jam."""
        aimed = icepool.Die([(0, recoil)]).map(aim, star=True, repeat=TURN.count("aim"))
        shot = aimed.map(lambda bead, left: quality(BASE + bead - left), star=True)
        return shot.map(lambda qr: harm(qr) if qr <= 4 else -1 if qr == 7 else -2)

    def next_turn(hit, wounds, recoil, jammed):
        if jammed or wounds >= 4:
            return hit, wounds, recoil, jammed
        return turn(recoil).map(
            lambda dealt: (hit or dealt >= 0, min(4, wounds + max(0, dealt)), RECOIL, dealt == -2)
        )

    end = icepool.Die([(False, 0, 0, False)]).map(next_turn, star=True, repeat=TURNS)
    return end.marginals[0].probability(True), end.marginals[1].probability(4)


def duel(score, armour):
    ada = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "battle-rifle"}
    bo = {"name": "Bo", "side": "red", "at": [200, 0], "armour": armour}
    ada["stats"], bo["status"] = {"firearms": score}, {"motion": "moving"}
    return build({"ruleset": "ease", "fighters": [ada, bo]}, "benchmark")


def cases():
    actions = [f"Ada: {verb} Bo" for verb in TURN] * TURNS
    for score, (armour, guards) in product((8, 17), ARMOUR.items()):
        yield Case(
            f"firearms {score}, armour {armour}",
            partial(fresh_odds, duel(score, armour), actions, "Bo"),
            partial(in_icepool, score, *guards),
        )


def scaling():
    encounter = duel(12, 0)
    print("| Aims before the shot | Time | Against one aim |\n|---|---|---|")
    first = None
    for aims in (1, 3, 6, 12, 24, 48):
        actions = ["Ada: aim Bo"] * aims + ["Ada: fire Bo"]
        seconds, _ = cold_seconds(partial(fresh_odds, encounter, actions, "Bo"))
        first = first or seconds
        print(f"| {aims} | {seconds * 1e3:.1f} ms | {seconds / first:.1f}× |")


if __name__ == "__main__":
    race(cases())
    print()
    scaling()
