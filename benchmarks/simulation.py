"""The simulator against a script on the d20 library, against itself, and on more workers.

    python benchmarks/simulation.py [engines] [examples] [crowds] [growth] [workers] [--seconds 10]

Each figure is one whole process, start-up and learning included. All are CPU time but those of
`workers`, which need two idle cores.
"""

import argparse
import compileall
import json
import os
import platform
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import enfilade
from enfilade.formats.encounter.examples import example_paths

HERE = Path(__file__).parent
FIRING_LINES = HERE / "encounters" / "firing-lines.toml"
CROWD = HERE / "encounters" / "crowd.toml"
AGAINST_THE_CLOCK = """
import json, sys, time
from enfilade import load, simulate
from enfilade.analysis.simulation.worker import collect_garbage_seldom

def stop_in_time(done, total):
    if done and time.process_time() > float(sys.argv[2]):
        raise KeyboardInterrupt

collect_garbage_seldom()
encounter = load(sys.argv[1])
try:
    simulate(encounter, 10**10, seed=1, workers=1, progress=stop_in_time)
except KeyboardInterrupt as stopped:
    print(json.dumps({"fights": stopped.partial.fights}))
"""
DECISIONS = """
import json, sys, time
from enfilade import Match, agent, load
from enfilade.analysis.simulation.worker import collect_garbage_seldom

collect_garbage_seldom()
path, game, each, decisions = sys.argv[1:]
counts = [f"fighters.{side}.count={each}" for side in ("Blue", "Red")]
encounter, default, match = load(path, [f"ruleset={game}", *counts]), agent("default"), None
started = time.process_time()
for decision in range(int(decisions)):
    if match is None or match.over or match.round > 30:
        match = Match(encounter, seed=decision)
    match.apply(default(match.view(match.side)))
print(json.dumps({"seconds": time.process_time() - started}))
"""


class Run(NamedTuple):
    answer: dict
    cpu: float
    wall: float
    megabytes: float


def python(*arguments: object) -> Run:
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE) as child:
        answer = json.load(child.stdout)
        _, _, usage = os.wait4(child.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(answer, usage.ru_utime + usage.ru_stime, time.perf_counter() - started, megabytes)


def simulate(fights: int, engine: str = "auto", workers: int = 1) -> Run:
    options = ("-n", fights, "--seed", 1, "--engine", engine, "--workers", workers, "--json")
    return python("-m", "enfilade", "simulate", FIRING_LINES, *options)


def table(*headings: str) -> None:
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def engines(seconds: float) -> None:
    runs = {
        "script on d20": (1500, python(HERE / "simulation_d20.py", 1500)),
        "`plain`": (3000, simulate(3000, "plain")),
        "`auto`": (200_000, simulate(200_000)),
    }
    speeds = [fights / run.cpu for fights, run in runs.values()]
    shares = [run.answer["wins"]["blue"] / fights for fights, run in runs.values()]
    table("Engine", "Fights", "CPU time", "Fights a second", "Against d20", "Blue wins")
    for (name, (fights, run)), speed, share in zip(runs.items(), speeds, shares, strict=True):
        if abs(share - shares[-1]) > 4 * (shares[-1] * (1 - shares[-1]) / fights) ** 0.5:
            raise SystemExit(f"{name} does not play the same fight: blue wins {share:.1%}")
        ratio = f"{speed / speeds[0]:.1f}×"
        row(name, f"{fights:,}", f"{run.cpu:.1f} s", f"{speed:,.0f}", ratio, f"{share:.1%}")


def d20_speed() -> float:
    return 400 / python(HERE / "simulation_d20.py", 400).cpu


def examples(seconds: float) -> None:
    table(f"In {seconds:g} s", "Fights", "Against d20", "Peak memory")
    rooms = {path.stem: path for path in sorted(HERE.glob("encounters/arena/room-*.toml"))}
    peers = [d20_speed()]
    for name, path in (example_paths() | rooms).items():
        run = python("-c", AGAINST_THE_CLOCK, path, seconds)
        peers.append(d20_speed())  # On either side of each run, as a shared machine's speed drifts.
        ratio = run.answer["fights"] / run.cpu / fmean(peers[-2:])
        row(name, f"{run.answer['fights']:,}", f"{ratio:,.2f}×", f"{run.megabytes:.0f} MB")
    row("script on d20", f"{fmean(peers) * seconds:,.0f}", "1×", "")


def crowds(seconds: float) -> None:
    table("A decision", "Among 6", "Among 60", "Ratio")
    for game in ("victory", "ranks", "ease", "bands"):
        few, many = (
            python("-c", DECISIONS, CROWD, game, each, 1500).answer["seconds"] / 1500
            for each in (3, 30)
        )
        row(f"`{game}`", f"{few * 1000:.1f} ms", f"{many * 1000:.1f} ms", f"{many / few:.1f}×")


def growth(seconds: float) -> None:
    table("Fights", "CPU time", "Peak memory")
    for fights in (100_000, 1_000_000):
        run = simulate(fights)
        row(f"{fights:,}", f"{run.cpu:.1f} s", f"{run.megabytes:.0f} MB")


def workers(seconds: float) -> None:
    one, two = (simulate(2_000_000, workers=count) for count in (1, 2))
    if one.answer != two.answer:
        raise SystemExit("two workers did not give the counts that one did")
    table("Workers", "Time for 2,000,000 fights", "Against one")
    for count, run in enumerate((one, two), start=1):
        row(count, f"{run.wall:.1f} s", f"{one.wall / run.wall:.2f}×")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (engines, examples, crowds, growth, workers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    parser.add_argument("--seconds", type=float, default=10, help="for each run of an example")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"unknown part: {', '.join(unknown)}")
    # An installation has its bytecode, and Numba compiles the kernels for it only once.
    compileall.compile_dir(Path(enfilade.__file__).parent, quiet=1)
    python("-m", "enfilade", "simulate", "warehouse", "-n", 1, "--json")
    for name in given.parts or parts:
        parts[name](given.seconds)
    print(f"\nPython {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
