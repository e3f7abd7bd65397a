from collections import Counter
from contextlib import closing

import pytest
from msgspec.structs import replace

import enfilade
from enfilade.app.game import still_game
from enfilade.app.studies import simulating
from enfilade.app.studies.simulating import frames, read_share, replay, running, simulate
from enfilade.app.studies.study import Interrupted
from enfilade.core.running import deadline
from enfilade.reports.report import simulation_report
from enfilade.reports.verdicts import verdicts
from tests.support.skirmishes import duel, near


def test_until_stops_at_the_precision_asked_for():
    result = simulate(duel(), until=0.005, seed=1, workers=1)
    widths = [(chance.high - chance.low) / 2 for chance in result.chances.values()]
    assert 0.0045 < max(widths) <= 0.005
    assert result == simulate(duel(), result.fights, seed=1, workers=1)


def test_fights_cap_a_run_to_a_precision():
    assert simulate(duel(), 700, until=0.001, seed=1, workers=1).fights == 700


def test_a_run_without_a_seed_says_which_it_took():
    result = simulate(duel(), 200, workers=1)
    assert result == simulate(duel(), 200, seed=result.seed, workers=1)


def test_an_interrupted_run_equals_a_shorter_one():
    def interrupt(done, total):
        if done > 50:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as raised:
        simulate(duel(), 10**9, seed=1, workers=1, progress=interrupt)
    partial = raised.value.partial
    assert partial == replace(simulate(duel(), partial.fights, seed=1, workers=1), interrupted=True)


def test_a_game_goes_on_from_where_it_stands():
    game = enfilade.Game(duel(), seed=1)
    game.set("fighters.Ada.status.serious=1")
    before, after = (simulate(s, 2000, seed=1, workers=1) for s in (duel(), game))
    assert after.wins["blue"] < before.wins["blue"] - 300


@pytest.mark.parametrize("name", ["crossroads", "standoff", "ford"])
def test_replays_are_the_fights_that_were_counted(name):
    encounter, fights = enfilade.load(name), 6
    result = simulate(encounter, fights, seed=8, workers=1)
    told = [replay(encounter, number, seed=8) for number in range(1, fights + 1)]
    assert Counter(one.winner for one in told) == Counter({**result.wins, None: result.draws})
    events = [event for one in told for event in one.events]
    for fighter, fate in result.fighters.items():
        hits = sum(e["type"] == "hit" and e["target"] == fighter for e in events)
        assert hits == round(fate.struck * fights)
        assert sum(fighter in one.down for one in told) == round(fate.down.value * fights)


def test_a_replays_faces_are_fair_and_add_up():
    fight = duel()
    events = [event for k in range(1, 151) for event in replay(fight, k, seed=2).events]
    attacks = [e for e in events if e["type"] == "rolled" and e["dice"] == "3d6"]
    assert all(sum(roll["faces"]) == roll["total"] for roll in attacks)
    faces = Counter(face for e in events if e["type"] == "rolled" for face in e["faces"])
    assert all(near(faces[face], faces.total(), 1 / 6) for face in range(1, 7))


def test_a_replay_that_runs_out_of_time_ends_with_its_last_round():
    told = replay(duel(plan=["pass"]), 1, seed=0, rounds=2)
    assert (told.winner, told.rounds) == (None, 2)
    assert [e["round"] for e in told.events if e["type"] == "round-began"] == [1, 2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"fights": 0}, "fights: expected"),
        ({"fights": 10**11}, "fights: expected"),
        ({"fights": 2.5}, "fights: expected"),
        ({"rounds": 0}, "rounds: expected"),
        ({"workers": 0}, "workers: expected"),
        ({"workers": 9999}, "workers: expected"),
        ({"until": 0}, "until: expected"),
        ({"seconds": 0}, "seconds: expected"),
        ({"until": float("nan")}, "until: expected"),
        ({"engine": "fast"}, "auto or plain"),
        ({"seed": 10**30}, "seed: expected"),
    ],
)
def test_bad_arguments(options, words):
    with pytest.raises(enfilade.InputError, match=words):
        simulate(duel(), **options)


def test_one_side_is_no_fight():
    with pytest.raises(enfilade.InputError, match="fewer than two sides"):
        simulate(duel(side="blue"))


@pytest.mark.parametrize(("typed", "share"), [("0.5%", 0.005), ("0,5 %", 0.005), (".6", 0.6)])
def test_shares_as_typed(typed, share):
    assert read_share(typed, "--until") == share


def test_the_verdict_names_a_favourite_only_when_the_fights_show_one():
    def lead(fight, fights):
        return next(verdicts(simulate(fight, fights, seed=1, workers=1)))

    assert lead(duel(bo={"plan": ["pass"]}), 100) == "blue is the favourite: 100% against 0%."
    assert (
        lead(duel(bo={"plan": ["pass"]}), 1)
        == "After 1, there are too few fights to tell who is ahead."
    )
    assert lead(duel(plan=["pass"]), 20) == "No side ever wins."


def test_a_run_against_the_clock_equals_a_shorter_one():
    result = simulate(duel(), 10**10, seconds=0.05, seed=1, workers=1, engine="plain")
    assert result == simulate(duel(), result.fights, seed=1, workers=1, engine="plain")


def test_a_handful_of_fights_is_not_put_into_words():
    drawn_for = duel(sections={"options": {"order": "rolled"}})
    said = list(verdicts(simulate(drawn_for, 3, seed=1, workers=1, engine="plain")))
    assert said[1:] == ["Played by plans and the default policy."]


def test_time_runs_out_inside_a_fight(monkeypatch):
    clock, asked = [0.0], []

    def slow(view):
        clock[0] += 1
        asked.append(view.round)
        return "pass"

    for module in (deadline, simulating):
        monkeypatch.setattr(module, "monotonic", lambda: clock[0])
    result = simulate(duel(plan=["pass"]), seconds=4.5, workers=1, policies={"red": slow})
    assert asked == [1, 2, 3, 4, 5]
    assert (result.fights, result.typical, result.chances["red"].high) == (0, None, 1)
    assert next(verdicts(result)).startswith("No fight finished")
    assert "No fight finished" in simulation_report(result)


@pytest.mark.parametrize("engine", ["auto", "plain"])
def test_a_result_with_no_fight_names_the_engine_that_was_playing(engine):
    with closing(simulating.running(duel(), engine=engine, workers=1)) as results:
        first = next(results)
    assert (first.fights, first.engine) == (0, engine)


def test_results_grow_as_fights_finish():
    options = {"seed": 1, "workers": 1, "engine": "plain"}
    seen = list(running(duel(), fights=30, **options))
    assert [one.fights for one in seen[:2]] == [0, 1]
    assert seen[-1] == simulate(duel(), 30, **options)


def test_frames_show_the_replayed_fight_turn_by_turn():
    fight = duel()
    told, shown = replay(fight, 3, seed=1), frames(fight, 3, seed=1)
    assert [event for _, events in shown for event in events] == list(told.events)
    assert len(shown) == 1 + sum(event["type"] == "acted" for event in told.events)
    assert still_game(fight, shown[-1][0]).show().winner == told.winner


def test_a_fight_that_an_objective_ends_can_be_replayed():
    clock = enfilade.load("crossroads", ['objectives=[{ side = "red", when = "round 1" }]'])
    assert enfilade.replay(clock, 1, seed=1).events[-1]["objective"] == "round 1"
