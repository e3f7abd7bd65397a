"""What the 10,000th saved action costs beside the 100th, and what opening the save costs."""

import statistics
import tempfile
import time
from pathlib import Path

import enfilade

WINDOW = 100


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main():
    settings = ("armour=60", "spare=99999", "plan=['fire']")
    endless = enfilade.load("crossroads", [f"fighters.{n}.{s}" for n in range(6) for s in settings])
    print("| Actions | One more action | Opening | File |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path, played = Path(folder, "long.game"), 0
        enfilade.Game(endless, seed=1, save=path).close()
        for length in (100, 10_000):
            with enfilade.Game.open(path) as game:
                times = [seconds(game.auto) for _ in range(length - played)]
            played = length
            action = statistics.median(times[-WINDOW:])
            opening = statistics.median(
                seconds(lambda: enfilade.Game.open(path).close()) for _ in range(20)
            )
            size = path.stat().st_size / 1e6
            print(
                f"| {length:,} | {action * 1e3:.1f} ms | {opening * 1e3:.1f} ms | {size:.1f} MB |"
            )


if __name__ == "__main__":
    main()
