"""Workers on this machine and on a real Dask cluster, all on loopback."""

import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import enfilade
from enfilade.analysis.simulation import cluster, worker_pool
from enfilade.analysis.simulation.chunk_schedule import ChunkSchedule
from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.worker import WorkerProcess
from enfilade.app.studies.simulating import simulate
from tests.support.skirmishes import duel


@pytest.fixture
def started(monkeypatch):
    """The worker processes that a run starts, each with the fights that it has played."""
    played = {}

    class Watched(WorkerProcess):
        def __init__(self):
            super().__init__()
            played[self] = 0

        def play(self, trial, numbers):
            counts = super().play(trial, numbers)
            played[self] += counts.fights
            return counts

    monkeypatch.setattr(worker_pool, "WorkerProcess", Watched)
    return played


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_any_number_of_workers_gives_the_same_counts(started):
    game = enfilade.Game(duel(), seed=1)
    game.act("Ada: pass")

    def let_them_start(done, total):
        wait_until(lambda: all(started.values()))

    shared = simulate(game, 600, seed=4, workers=3, engine="plain", progress=let_them_start)
    assert len(started) == 2
    assert shared == simulate(game, 600, seed=4, workers=1, engine="plain")
    assert all(worker._process.poll() is not None for worker in started)


def test_a_dead_workers_chunk_is_played_by_another(started):
    def kill(done, total):
        for worker in started:
            worker._process.kill()

    shared = simulate(duel(), 300, seed=4, workers=2, engine="plain", progress=kill)
    assert len(started) == 1
    assert shared == simulate(duel(), 300, seed=4, workers=1, engine="plain")


def test_only_the_first_fights_count_until_the_gap_is_filled():
    schedule = ChunkSchedule([("trial", range(1, 31))])
    first, second, third = (schedule.take(10, None) for _ in range(3))
    schedule.hand_in(third, Counts(10))
    schedule.hand_in(first, Counts(10))
    assert schedule.counts[0].fights == 10
    schedule.give_back(second)
    assert schedule.take(3, None) == second
    schedule.hand_in(second, Counts(10))
    assert (schedule.counts[0].fights, schedule.unfinished()) == (30, False)


def test_a_chunk_that_two_have_played_counts_once():
    schedule = ChunkSchedule([("trial", range(1, 21))])
    slow, quick = schedule.take(10, None), schedule.take(10, None)
    schedule.hand_in(quick, Counts(10))
    assert schedule.take_over("trial") == slow
    schedule.hand_in(slow, Counts(10))
    schedule.hand_in(slow, Counts(10))
    assert (schedule.counts[0].fights, schedule.played) == (20, 20)


@pytest.fixture
def dask(tmp_path):
    """Starts `dask ...` commands, and ends them afterwards."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *map(str, arguments), "--no-dashboard"]
            command += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
            process = stack.enter_context(
                subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        yield start


def test_a_cluster_gives_the_same_counts_though_a_worker_is_killed(dask, tmp_path):
    distributed = pytest.importorskip("distributed")
    found = tmp_path / "scheduler.json"
    dask("scheduler", "--port", 0, "--scheduler-file", found)
    wait_until(found.exists)
    with distributed.Client(scheduler_file=str(found), set_as_default=False) as client:
        address = client.scheduler.address
        with pytest.raises(enfilade.InputError, match="has no workers"):
            simulate(duel(), 10, scheduler=address)
        workers = [dask("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(2)]
        client.wait_for_workers(2, timeout=90)
        killed_at = []

        def kill_one(done, total):
            if done > 100 and not killed_at and all(client.processing().values()):
                workers[0].kill()
                killed_at.append(done)

        options = {"seed": 9, "engine": "plain"}
        result = simulate(duel(), 12_000, scheduler=address, progress=kill_one, **options)
        assert 0 < killed_at[0] < result.fights == 12_000
        assert len(client.nthreads()) == 1
        tabled = simulate(duel(), 12_000, scheduler=address, seed=9)
    alone = simulate(duel(), 12_000, workers=1, seed=9)
    assert tabled == alone
    assert (result.wins, result.fighters, result.rounds) == (
        alone.wins,
        alone.fighters,
        alone.rounds,
    )


@pytest.mark.parametrize("listens", [False, True])
def test_a_scheduler_that_does_not_answer_is_an_error(listens, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        with pytest.raises(enfilade.InputError, match="does not answer"):
            simulate(duel(), 10, scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")
