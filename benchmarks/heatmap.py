"""The time and peak memory of a 60 × 60 heatmap among 300 walls, as the command runs it.

Run as `python benchmarks/heatmap.py`, on Linux or macOS.
"""

import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import tomli_w


def yard():
    rng = random.Random(0)
    starts = [(rng.randrange(60), rng.randrange(60)) for _ in range(300)]
    walls = [
        {"from": [x, y], "to": rng.choice([[x + 2, y], [x, y + 2]])}
        | ({"height": 1.1} if rng.random() < 0.9 else {})
        for x, y in starts
    ]
    fighters = [
        {"name": "Ada", "side": "blue", "at": [30, 30], "weapon": "rifle", "stats": {"shoot": 8}},
        {"name": "Bo", "side": "red", "at": [5, 5]},
    ]
    layout = {"grid": "square", "size": [60, 60], "walls": walls}
    return {"ruleset": "victory", "map": layout, "fighters": fighters}


def main():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "yard.toml").write_text(tomli_w.dumps(yard()), encoding="utf-8")
        command = ["heatmap", "yard.toml", "--from", "Ada", "-o", "yard.png"]
        subprocess.run([sys.executable, "-m", "enfilade", *command], cwd=folder, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {megabytes:.0f} MB at the peak")


if __name__ == "__main__":
    main()
