"""The solver against its brute-force twin, against the horizon, and as a player.

python benchmarks/solver.py [twin] [growth] [duel] [mirror]
"""

import resource
import sys
import time
from collections import Counter
from math import sqrt
from pathlib import Path

from racing import forget

import enfilade
from enfilade.agents.policy import default_policy
from enfilade.analysis.solver.advice import solver_policy
from enfilade.play.history import History
from enfilade.play.referee import Referee

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support import duels
from tests.support.brute_force import BruteForce
from tests.support.encounters import encounter

MIRROR_FIGHTS = {"victory": 100, "ranks": 100, "ease": 20, "bands": 40}
"""Fewer where a decision is dear."""
MIRROR_ROUNDS = 30
THREE_VERBS = "precise,snapshot,cautious"
# The twin needs minutes for one action more.
RACES = {
    "`ease`, aim or fire": (duels.last_round, "hit Bo", 7, "idle", "aim,fire"),
    "`victory`, every verb": (duels.pistols, "down Bo", 3, "idle", None),
    "`victory`, duel against `best`": (duels.frail, "win", 3, "best", THREE_VERBS),
    "`ranks`, aim or fire": (duels.knife_and_pistol, "down Bo", 4, "idle", "aim,fire"),
    "`bands`, every verb": (duels.carbines, "down Bo", 3, "idle", None),
}
MIRRORS = {
    "victory": {"weapon": "heavy-revolver", "stats": {"dexterity": 6, "shoot": 5}},
    "ranks": {"weapon": "pistol", "stats": {"shoot": "Good"}},
    "ease": {"weapon": "pistol", "stats": {"firearms": 14}},
    "bands": {"stats": {"attack": 2}, "weapon": "assault-rifle"},
}


def timed(work, *arguments, **keywords):
    forget()
    start = time.process_time()
    return work(*arguments, **keywords), time.process_time() - start


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def twin():
    heading("Problem", "Horizon", "Paths", "Twin", "Solver", "Ratio")
    for label, (make, goal, within, against, only) in RACES.items():
        brute = BruteForce(make(), "Ada", goal, against, only)
        expected, seconds = timed(brute.value, within)
        ours, our_seconds = timed(
            enfilade.solve, make(), "Ada", goal, within, against=against, only=only, moves=False
        )
        if ours.value != expected:
            raise SystemExit(f"{label}: {ours.value} is not the twin's {expected}")
        ratio = f"{seconds / our_seconds:,.0f}×"
        row(
            label,
            within,
            f"{brute.paths:,}",
            f"{seconds:.1f} s",
            f"{our_seconds * 1e3:.0f} ms",
            ratio,
        )


def by_horizon(label, make, goal, horizons, **keywords):
    heading(label, "Method", "States", "Time", "Per state")
    for within in horizons:
        found, seconds = timed(enfilade.solve, make(), "Ada", goal, within, **keywords)
        each = f"{seconds / found.states * 1e6:.0f} µs"
        row(within, found.method, f"{found.states:,}", f"{seconds:.2f} s", each)


def growth():
    by_horizon("Beats, aim or fire", duels.last_round, "hit Bo", (4, 40, 200), only="aim,fire")
    by_horizon(
        "Turns each, three verbs", duels.pistols, "win", (3, 5), against="best", only=THREE_VERBS
    )


def duel():
    by_horizon("Turns each, every verb", duels.pistols, "win", (3, 4, 5), against="best")
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def winner(fight, solver_side, seed):
    referee = Referee(History(), seed, real_dice=False)
    referee.start(fight)
    while referee.decision and referee.fight().scene.round <= MIRROR_ROUNDS:
        solving = referee.deciding_side() == solver_side
        referee.act_by_policy(solver_policy if solving else default_policy)
    up = {one.side for one in referee.fight().fighters if not one.down}
    return up.pop() if len(up) == 1 else None


def mirror():
    """Each seed is played twice, with the solver on each side in turn."""
    heading("Ruleset", "Solver wins", "Default wins", "Draws", "Solver's share, 95%")
    for ruleset, kit in MIRRORS.items():
        sides = (("Ada", "blue", 0), ("Bo", "red", 30))
        fighters = [{"name": name, "side": side, "at": [x, 0], **kit} for name, side, x in sides]
        fight, ends = encounter(ruleset, *fighters), Counter()
        for seed in range(MIRROR_FIGHTS[ruleset] // 2):
            for side in fight.sides:
                won = winner(fight, side, seed)
                ends[won and ("solver" if won == side else "default")] += 1
        decided = ends["solver"] + ends["default"]
        share = ends["solver"] / decided
        margin = 1.96 * sqrt(share * (1 - share) / decided)
        row(
            f"`{ruleset}`",
            ends["solver"],
            ends["default"],
            ends[None],
            f"{share:.0%} ± {margin:.0%}",
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (twin, growth, duel, mirror)}
    for name in sys.argv[1:] or parts:
        parts[name]()
