"""Numba is only a speed-up. Each test runs in a process of its own, where it is not yet loaded."""

import json
import subprocess
import sys

import enfilade

START = """
import functools, sys, threading, enfilade
from enfilade.geometry import compiling
compiling.PATIENCE = 0
"""
WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None" + START


def run(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_game_among_walls_is_the_same_without_numba():
    script = """
game = enfilade.Game(enfilade.load("warehouse"), seed=1)
game.finish()
print(game.events())
"""
    game = enfilade.Game(enfilade.load("warehouse"), seed=1)
    game.finish()
    assert run(WITHOUT_NUMBA + script) == f"{game.events()}\n"


def test_both_engines_simulate_the_same_fights_without_numba():
    script = """
import json
encounter = enfilade.load("warehouse")
for engine in ("auto", "plain"):
    found = enfilade.simulate(encounter, 2, seed=1, rounds=4, workers=1, engine=engine)
    print(json.dumps([found.engine, repr(found.fighters)]))
"""
    found = enfilade.simulate(
        enfilade.load("warehouse"), 2, seed=1, rounds=4, workers=1, engine="plain"
    )
    answers = [json.loads(line) for line in run(WITHOUT_NUMBA + script).splitlines()]
    assert answers == [["plain", repr(found.fighters)]] * 2


def test_play_goes_on_while_the_kernels_are_loading_and_then_uses_them():
    script = """
load, played, loaded = compiling.load, threading.Event(), threading.Event()
@functools.wraps(load)
def slow_load():
    assert threading.current_thread() is not threading.main_thread()
    played.wait(300)
    load()
    loaded.set()
compiling.load = slow_load
game = enfilade.Game(enfilade.load("warehouse"), seed=1)
game.finish(2)
print("numba" in sys.modules)
played.set()
loaded.wait(300)
before = compiling._interpreted_seconds
enfilade.measure(enfilade.load("warehouse"), "1,1", "9,7")
print(0 < before == compiling._interpreted_seconds)
"""
    assert run(START + script).split() == ["False", "True"]


def test_threads_that_fetch_the_kernel_together_never_replace_it():
    script = """
from enfilade.outcomes import kernel
fetched = []
def fetch():
    kernel.compile()
    fetched.append(kernel.fastest.walk)
threads = [threading.Thread(target=fetch) for _ in range(3)]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
print(len(fetched), len(set(fetched)), kernel.walk in fetched)
"""
    assert run(START + script).split() == ["3", "1", "False"]
