"""The firing lines as a designer would script them today: plain Python on the d20 library.

python benchmarks/simulation_d20.py FIGHTS
"""

import json
import math
import random
import sys
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import d20

ENCOUNTER = Path(__file__).parent / "encounters" / "firing-lines.toml"
COVER = {"none": 0, "light": 1, "medium": 2, "heavy": 3}
STRENGTH = RESOLVE = INTUITION = 5
ATHLETICS = 3


@dataclass
class Fighter:
    side: str
    at: list[int]
    armour: int
    dexterity: int
    shoot: int
    cover: int
    plan: str
    flesh: int = 0
    serious: int = 0

    @property
    def penalty(self) -> int:
        return 2 * self.serious + self.flesh // 3

    @property
    def up(self) -> bool:
        return self.penalty < RESOLVE


def victory_points(goal: int) -> int:
    total = d20.roll("3d6").total
    return 1 + (goal - total) // 2 if total <= goal else 0


def scoring(dice: int) -> int:
    return len(d20.roll(f"{dice}d6k<5").expr.roll.keptset) if dice else 0


def shoot(shooter: Fighter, target: Fighter, bonus: int) -> None:
    points = victory_points(shooter.dexterity + shooter.shoot + bonus - shooter.penalty)
    distance = math.dist(shooter.at, target.at)
    net = points - (1 if distance <= 20 else 2 if distance <= 40 else 3) - target.cover
    if not points:
        return
    net -= victory_points(max(target.dexterity, INTUITION) + ATHLETICS - 6 - target.penalty)
    if net < 0:
        return
    damage = scoring(6) + net - scoring(target.armour)
    if damage >= STRENGTH:
        target.serious += 1 + (damage - STRENGTH) // 4
    elif damage > 0:
        target.flesh += 1


def fight(roster: list[dict]) -> str:
    fighters = [
        Fighter(
            one["side"],
            one["at"],
            one["armour"],
            one["stats"]["dexterity"],
            one["stats"]["shoot"],
            COVER[one["status"]["cover"]],
            one["plan"][0],
        )
        for one in roster
    ]
    order = sorted(fighters, key=lambda one: -one.dexterity)
    for _ in range(50):
        for actor in order:
            if not actor.up:
                continue
            enemies = [one for one in fighters if one.side != actor.side and one.up]
            target = min(enemies, key=lambda one: math.dist(actor.at, one.at))
            for bonus in (2,) if actor.plan == "precise" else (0, 0):
                if target.up:
                    shoot(actor, target, bonus)
            if len(enemies) == 1 and not target.up:
                return actor.side
    return "draw"


if __name__ == "__main__":
    random.seed(1)
    roster = tomllib.loads(ENCOUNTER.read_text())["fighters"]
    print(json.dumps({"wins": Counter(fight(roster) for _ in range(int(sys.argv[1])))}))
