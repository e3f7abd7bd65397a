"""Each person's exact chances under one area attack, as the crowd grows.

The peer is the same attack on a crowd of ten: time in proportion keeps the last column at 1.
"""

from functools import partial
from math import cos, pi, sin, sqrt

from racing import cold_seconds

import enfilade
from enfilade.formats.encounter.building import build

CROWDS = (10, 20, 40)
RADIUS = 4.5
_GOLDEN_ANGLE = pi * (3 - sqrt(5))
ATTACKS = {
    "`victory`: a grenade": ("victory", "grenade", "throw 12,0", {}),
    "`ranks`: a grenade": ("ranks", "grenade", "throw 12,0", {}),
    "`ease`: a grenade": ("ease", "grenade", "throw 12,0", {}),
    "`ease`: a burst of 20": ("ease", "machine-gun", "area 12,0 radius=5 rounds=20", {}),
    "`bands`: a launcher": ("bands", "grenade-launcher", "attack P0", {}),
    "`bands`: a sweep": ("bands", "assault-rifle", "sweep P0", {}),
    "`bands`: each defends": (
        "bands",
        "grenade-launcher",
        "attack P0",
        {"npc": True},
    ),
}


def crowd(ruleset, weapon, count, attacker):
    """People spread evenly over a disc, so that each way to scatter catches different ones."""
    fighters = [{"name": "Ada", "side": "blue", "at": [0, 0], "weapon": weapon, **attacker}]
    for n in range(count):
        radius, angle = RADIUS * sqrt(n / count), n * _GOLDEN_ANGLE
        at = [round(12 + radius * cos(angle), 2), round(radius * sin(angle), 2)]
        fighters.append({"name": f"P{n}", "side": "red", "at": at})
    return build({"ruleset": ruleset, "fighters": fighters}, "benchmark")


def people_at_risk(encounter, action):
    encounter.memos.clear()
    return sum(one.hit > 0 for one in enfilade.odds(encounter, f"Ada: {action}").targets.values())


def main():
    print("| Attack | Crowd | At risk | Time | For each, against 10 |\n|---|---|---|---|---|")
    for label, (ruleset, weapon, action, attacker) in ATTACKS.items():
        first = None
        for count in CROWDS:
            work = partial(people_at_risk, crowd(ruleset, weapon, count, attacker), action)
            seconds, at_risk = cold_seconds(work, laps=3)
            first = first or seconds / count
            each = seconds / count / first
            print(f"| {label} | {count} | {at_risk} | {seconds * 1e3:.0f} ms | {each:.1f}× |")


if __name__ == "__main__":
    main()
