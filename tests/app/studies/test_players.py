"""Other players than the default, in the questions that take many fights."""

import threading
from collections import Counter

import pytest

import enfilade
from enfilade.analysis.simulation.worker import WorkerProcess
from enfilade.app.studies.study import Study
from tests.support.skirmishes import duel

QUICK = {"seed": 1, "workers": 1, "rounds": 12}
IDLE_RED = {"red": lambda view: "pass"}
VARY = "fighters.Ada.stats.shoot=6..7"


def test_a_policy_plays_its_side_and_is_named():
    result = enfilade.simulate(duel(), 20, policies={"Red": "random"}, **QUICK)
    assert (result.players, result.engine) == ({"blue": "default", "red": "random"}, "plain")
    assert result.fighters["Bo"].fired < result.fighters["Ada"].fired
    told = [
        enfilade.replay(duel(), k, seed=1, rounds=12, policies={"red": "random"})
        for k in range(1, 21)
    ]
    assert Counter(one.winner for one in told) == Counter({**result.wins, None: result.draws})
    openings = {
        next((e["action"] for e in one.events if e.get("action", "").startswith("Bo")), None)
        for one in told
    }
    assert len(openings) > 3


def test_sweep_balance_and_compare_take_policies():
    options = {"fights": 10, "policies": IDLE_RED, **QUICK}
    swept = enfilade.sweep(duel(), VARY, **options)
    balanced = enfilade.balance(duel(), VARY, "blue", 0.5, **options)
    compared = enfilade.compare(duel(), duel(loaded=3), **options)
    assert {row.wins["red"] for row in (*swept.rows, *balanced.rows, compared.a, compared.b)} == {0}
    assert swept.players == balanced.players == compared.b.players
    assert swept.players["red"].endswith("test_players:<lambda>")


def test_a_worker_plays_a_closure_as_this_process_does():
    verbs = ["precise Ada", "pass", "pass"]
    policies = {"red": lambda view: verbs[view.seed % 3], "blue": "random"}
    (trial,) = Study(policies=policies, seed=1, rounds=5).trials(duel())
    worker = WorkerProcess()
    try:
        there = worker.play(trial, range(1, 11))
    finally:
        worker.close()
    with Study(workers=1).pool(trial) as pool:
        assert [there] == pool.play([(trial, range(1, 11))])


def test_an_agent_that_cannot_travel_plays_here_unless_workers_are_asked_for():
    lock = threading.Lock()
    policies = {"red": lambda view: lock and "pass"}
    assert enfilade.simulate(duel(), 3, policies=policies).fights == 3
    with pytest.raises(enfilade.InputError, match="cannot be sent to workers"):
        enfilade.simulate(duel(), 3, policies=policies, workers=2)


def test_a_misspelt_keyword_is_a_type_error_even_where_no_fight_is_played():
    with pytest.raises(TypeError, match="sead"):
        enfilade.sweep(duel(), VARY, odds="Ada: precise Bo", sead=1)


@pytest.mark.parametrize(
    "command",
    [
        ("simulate",),
        ("simulate", "--replay", 1),
        ("sweep", "--vary", VARY),
        ("balance", "--vary", VARY, "--target", "red=50%"),
        ("compare", "--change", "fighters.Bo.armour=0"),
    ],
)
def test_each_command_takes_a_policy_and_names_its_players(cli, command):
    quick = ("-n", 1, "--rounds", 1, "--workers", 1, "--seed", 1, "--policy", "red=random")
    said = cli(*command, "crossroads", *quick).out
    assert "Played by plans and the default policy for blue; random for red." in said
