"""A real process is killed at seeded moments. `make kill-test` does it 200 times."""

import os
import subprocess
import sys
import time
from random import Random

import pytest

import enfilade

PLAYER = """
import sys, enfilade
settings = ("armour=60", "spare=9999", "plan=['fire']")
tough = [f"fighters.{n}.{setting}" for n in range(6) for setting in settings]
encounter = enfilade.load("crossroads", tough)
print("ready", flush=True)
game = enfilade.Game(encounter, seed=1, save=sys.argv[1])
for _ in range(3000):
    print(game.auto()[0]["text"], flush=True)
"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILLS", "4"))))
def test_every_acknowledged_action_is_in_the_save(tmp_path, seed):
    save = tmp_path / "killed.game"
    with subprocess.Popen(
        [sys.executable, "-c", PLAYER, save], stdout=subprocess.PIPE, text=True
    ) as player:
        assert player.stdout.readline() == "ready\n"
        # One kill in four comes while the file is being made.
        time.sleep(Random(seed).uniform(0, 0.3 if seed % 4 else 0.01))
        player.kill()
        acknowledged = player.stdout.read().split("\n")[:-1]
    if not save.exists():
        assert acknowledged == []
        return
    with enfilade.Game.open(save) as game:
        saved = [event["text"] for event in game.events() if event["type"] == "acted"]
        assert saved[: len(acknowledged)] == acknowledged
        assert len(saved) - len(acknowledged) in (0, 1)
        assert game.auto()
