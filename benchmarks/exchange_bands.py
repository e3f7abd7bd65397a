"""The cost of one bands exchange at 10 and at 100 fighters, on a map with walls.

The peer is the same exchange followed by a look at every observer and target, which is what a game
that tracks no changes must do. Both have every line of sight already worked out.
"""

import platform
import statistics
import time

from enfilade.core import flow
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.parsing import parse_action
from enfilade.core.rolls.dice import SeededDice
from enfilade.core.state import State
from enfilade.formats.encounter.building import build

LAPS = 31
ACTIONS = {"an attack": "B0: attack R0", "a move and an attack": "B0: attack R0 to=2,0"}


def two_lines(count: int) -> Encounter:
    """Two lines of fighters, with a wall between them that has a gap every few cells."""
    rows = count // 2
    fighters = [
        {"name": f"{side[0]}{row}", "side": side, "at": [x, row], "weapon": "assault-rifle"}
        for row in range(rows)
        for side, x in (("Blue", 0), ("Red", 20))
    ]
    walls = [{"from": [10, y], "to": [10, y + 2]} for y in range(2, rows, 4)]
    document = {"ruleset": "bands", "fighters": fighters, "map": {"grid": "square", "walls": walls}}
    return build(document, "benchmark")


def measure(encounter: Encounter, text: str, *, everything: bool) -> tuple[float, State]:
    action = parse_action(text, encounter.ruleset, encounter.names)
    times = []
    for _ in range(LAPS):
        start = time.process_time()
        fight: AnyFight = Fight(encounter, encounter.start)
        dice = SeededDice(1, {})
        flow.act_alone(fight, action)
        for fighter in fight.fighters if everything else ():
            fighter.stirred = True
        while fight.scene.agenda:
            flow.step(fight, dice)
        flow.look_round(fight)
        state = fight.freeze()
        times.append(time.process_time() - start)
    return statistics.median(times), state


def main() -> None:
    print("| Fighters | Exchange | Changes only | Every pair | Ratio |\n|---|---|---|---|---|")
    for count in (10, 100):
        encounter = two_lines(count)
        for label, text in ACTIONS.items():
            ours, state = measure(encounter, text, everything=False)
            peer, same = measure(encounter, text, everything=True)
            if state != same:
                raise SystemExit(f"{label} at {count} fighters: the two ways disagree")
            times = f"{ours * 1e3:.2f} ms | {peer * 1e3:.2f} ms"
            print(f"| {count} | {label} | {times} | {peer / ours:.1f}× |")
    print(f"\nPython {platform.python_version()} on {platform.machine()}")


if __name__ == "__main__":
    main()
