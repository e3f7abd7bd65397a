"""Attacks with momentum and carried pressure, against the same sum in icepool."""

from functools import cache, partial
from itertools import product

import icepool
from racing import Case, fresh_odds, race

from enfilade.formats.encounter.building import build

ATTACKS = 8
HARM, GRIT = 2, 8
POINTS = (0, 1, 2, 4)


def volley_in_icepool(attack, armour):
    """As a practised user would write it: one roll's die, then one Markov chain."""

    @cache
    def outcomes(bonus):
        return (2 @ icepool.d6 + bonus).map(lambda total: sum(total >= n for n in (5, 7, 10, 12)))

    @cache
    def next_attack(hit, wounds, momentum, pressure):
        if wounds >= GRIT:
            return True, GRIT, False, False

        def settle(outcome):
            points = POINTS[max(HARM + outcome - 3 - armour, 0)] if outcome >= 2 else 0
            keeps = outcome == 4 or (momentum and outcome > 0)
            return hit or outcome >= 2, min(wounds + points, GRIT), keeps, outcome <= 2

        return outcomes(attack + momentum - pressure).map(settle)

    end = icepool.Die([(False, 0, False, False)]).map(next_attack, star=True, repeat=ATTACKS)
    return end.marginals[0].probability(True), end.marginals[1].probability(GRIT)


def cases():
    for attack, armour in product((0, 2), (0, 1)):
        ada = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "gun"}
        bo = {"name": "Bo", "side": "red", "at": [12, 0], "armour": armour, "stats": {"grit": GRIT}}
        ada["stats"], gun = {"attack": attack}, {"profile": "field-ranged", "harm": HARM}
        document = {"ruleset": "bands", "weapons": {"gun": gun}, "fighters": [ada, bo]}
        yield Case(
            f"attack {attack}, armour {armour}",
            partial(fresh_odds, build(document, "benchmark"), ["Ada: attack Bo"] * ATTACKS, "Bo"),
            partial(volley_in_icepool, attack, armour),
        )


if __name__ == "__main__":
    race(cases())
