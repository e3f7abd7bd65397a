"""One policy against another on mirrored maps, with each seed played from both sides.

python benchmarks/arena.py search --seeds 5
python benchmarks/arena.py bots:wary --against random --maps room --games victory ranks
"""

import argparse
from collections import Counter
from pathlib import Path
from time import process_time

import enfilade
from enfilade.analysis.simulation.results import wilson
from enfilade.analysis.simulation.worker import collect_garbage_seldom
from enfilade.app.policies import agent_of, player_of
from enfilade.geometry import compiling

FOLDER = Path(__file__).parent / "encounters" / "arena"
MAPS = sorted(path.stem for path in (FOLDER / "maps").glob("*.toml"))
GAMES = ["victory", "ranks", "ease", "bands"]
ROUNDS = 30


def fight(encounter, seed, side, challenger, holder):
    """How it ended for the challenger, who has `side`, and what its decisions cost."""
    match, tally = enfilade.Match(encounter, seed=seed), Counter()
    while not match.over and match.round <= ROUNDS:
        view, started = match.view(match.side), process_time()
        action = (challenger if view.side == side else holder)(view)
        if view.side == side:
            tally.update(decisions=1, seconds=process_time() - started)
        match.apply(action)
    tally["drawn" if match.winner is None else "won" if match.winner == side else "lost"] += 1
    return tally


def row(label, tally):
    share = wilson(tally["won"], tally["won"] + tally["lost"])
    cells = [
        label,
        *(tally[ending] for ending in ("won", "lost", "drawn")),
        f"{share.value:.0%} ({share.low:.0%} to {share.high:.0%})",
        f"{tally['seconds'] / max(tally['decisions'], 1) * 1000:,.1f} ms",
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("challenger", help="a policy, as --policy takes it")
    parser.add_argument("--against", default="default")
    parser.add_argument("--maps", nargs="+", choices=MAPS, default=MAPS)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--seeds", type=int, default=10, help="for each map and game")
    parser.add_argument("--first-seed", type=int, default=1)
    given = parser.parse_args()
    agents = [agent_of(player_of(name)) for name in (given.challenger, given.against)]
    print("| Fights | Won | Lost | Drawn | Share of those decided (95%) | CPU time a decision |")
    print("|---|---|---|---|---|---|")
    by_map, everything = {name: Counter() for name in given.maps}, Counter()
    for game in given.games:
        by_game = Counter()
        for name in given.maps:
            encounter = enfilade.load(FOLDER / f"{name}-{game}.toml")
            for seed in range(given.first_seed, given.first_seed + given.seeds):
                for side in encounter.sides:
                    tally = fight(encounter, seed, side, *agents)
                    for total in (by_game, by_map[name], everything):
                        total.update(tally)
        row(f"`{game}`", by_game)
    for name, tally in by_map.items():
        row(name, tally)
    row("all", everything)


if __name__ == "__main__":
    collect_garbage_seldom()
    with compiling.may_wait():
        main()
