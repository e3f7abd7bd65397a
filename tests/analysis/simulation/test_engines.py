"""The two engines, against the solver, against the referee and against each other."""

import pytest

import enfilade
from enfilade.analysis.simulation import runner
from enfilade.analysis.simulation.plain import play_one
from enfilade.analysis.simulation.runner import Runner
from enfilade.analysis.simulation.tables import tabled_lines
from enfilade.app.solving import solve
from enfilade.app.studies.simulating import simulate
from enfilade.app.studies.study import trial_of
from enfilade.core.errors import TooLarge
from enfilade.core.fight import Fight
from enfilade.formats.encounter.examples import example_paths
from enfilade.outcomes import memory
from enfilade.outcomes.draws import GAMMA, mix
from tests.support.skirmishes import duel, near

ENGINES = ("plain", "auto")
# Each: what both fighters are given, the rounds, and Ada's actions in those rounds.
DUELS = {
    "victory": ({"plan": ["precise"]}, 3, 3),
    "ranks": ({"plan": ["fire"], "weapon": "pistol", "spare": 0}, 4, 6),
    "ease": ({"plan": ["fire"], "weapon": "pistol", "loaded": 4, "spare": 0}, 2, 4),
    "bands": ({"plan": ["attack"], "weapon": "bow", "stats": {"attack": 2}}, 3, 3),
}
HOUSE_RULES = {
    "victory": {"precise": {"goal": -3}},
    "ranks": {"range": {"ranks": {"quarter": 3, "half": 3, "full": 3}}},
    "ease": {"fire": {"base": 9}},
    "bands": {"attack": {"harm": {"costly": 1, "clean": 2}}},
}


def run(encounter, fights, engine, **options):
    return simulate(encounter, fights, seed=1, workers=1, engine=engine, **options)


def test_the_stream_is_splitmix64():
    # The first outputs of the reference implementation, seeded with 1234567.
    states = [(1234567 + step * GAMMA) % 2**64 for step in (1, 2, 3)]
    assert [mix(state) for state in states] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


@pytest.mark.parametrize("ruleset", DUELS)
def test_both_engines_agree_with_the_solver(ruleset):
    both, rounds, actions = DUELS[ruleset]
    fight = duel(ruleset, **both)
    exact = solve(fight, "Ada", "down Bo", actions, against="plan", only=both["plan"])
    assert exact.method == "exact"
    assert 0.02 < exact.value < 0.98
    for engine, fights in (("plain", 1500), ("auto", 100_000)):
        result = run(fight, fights, engine, rounds=rounds)
        assert result.engine == engine
        assert near(result.fighters["Bo"].down.value * fights, fights, float(exact.value))


@pytest.mark.parametrize("ruleset", DUELS)
def test_a_rules_number_changes_both_engines(ruleset):
    both, rounds, _ = DUELS[ruleset]
    changed = duel(ruleset, sections={"rules": HOUSE_RULES[ruleset]}, **both)
    for engine in ENGINES:
        by_the_book = run(duel(ruleset, **both), 300, engine, rounds=rounds)
        assert abs(run(changed, 300, engine, rounds=rounds).draws - by_the_book.draws) > 30


def test_drawn_grades_agree_with_games_played_on_faces():
    fight, games, wins, fired = duel(), 300, 0, 0
    for seed in range(games):
        game = enfilade.Game(fight, seed=seed)
        events = game.finish()
        wins += events[-1]["winner"] == "blue"
        fired += sum(e["rounds"] for e in events if e["type"] == "fired" and e["by"] == "Ada")
    result = run(fight, 50_000, "auto")
    assert near(wins, games, result.chances["blue"].value)
    assert fired / games == pytest.approx(result.fighters["Ada"].fired, rel=0.12)


@pytest.mark.parametrize("name", example_paths())
def test_the_engines_play_the_same_fights_of_every_example(name):
    encounter = enfilade.load(name)
    numbers = range(1, 4 if encounter.terrain.hides else 13)
    trial = trial_of(encounter, 5, 12, "auto")
    lines = tabled_lines(trial, numbers).tolist()
    assert lines == [play_one(trial, number) for number in numbers]


@pytest.mark.parametrize("name", ["standoff", "overwatch", "powder-and-smoke", "warehouse"])
def test_they_do_so_when_every_field_is_first_taken_for_granted(name):
    trial = trial_of(enfilade.load(name), 7, 6, "auto")
    runner.compile_kernels(trial)
    with memory.remembering(trial.encounter, trial.start) as tables:
        tables.assume()
    fresh, numbers = trial_of(enfilade.load(name), 7, 6, "plain"), range(1, 5)
    played = trial.ledger.count(tabled_lines(trial, numbers), 1)
    assert played == fresh.ledger.count([play_one(fresh, number) for number in numbers], 1)


def test_well_worn_tables_still_play_what_the_rules_do():
    trial = trial_of(enfilade.load("crossroads"), 2, 2, "auto")
    tabled_lines(trial, range(1, 1500))
    tables, numbers = trial.encounter.memos[memory.Memory], range(5000, 5150)
    learnt = tables.lessons
    lines = tabled_lines(trial, numbers).tolist()
    assert tables.lessons - learnt < learnt / 10
    fresh = trial_of(enfilade.load("crossroads"), 2, 2, "plain")
    assert lines == [play_one(fresh, number) for number in numbers]


def test_a_fight_is_the_same_whatever_was_played_before_it():
    trial = trial_of(duel(plan=[], loaded=1), 3, 50, "auto")
    whole = Runner(trial).play(range(1, 301))
    runner = Runner(trial)
    assert runner.play(range(200, 301)).add(runner.play(range(1, 200))) == whole


def test_full_tables_are_begun_again(monkeypatch):
    expected = run(duel(plan=[]), 400, "auto")
    monkeypatch.setattr(memory, "MOST_LESSONS", 40)
    fight = duel(plan=[])
    run(fight, 20, "auto")
    full = fight.memos[memory.Memory]
    assert run(fight, 400, "auto") == expected
    assert fight.memos[memory.Memory] is not full


def test_a_worker_that_holds_too_much_forgets_it_and_plays_the_same(monkeypatch):
    encounter = enfilade.load("standoff")
    expected = run(encounter, 5, "auto")
    assert encounter.memos
    monkeypatch.setattr(runner, "MOST_OBJECTS", -(10**9))
    assert run(encounter, 5, "auto") == expected
    assert not encounter.memos


@pytest.mark.parametrize("engine", ENGINES)
def test_a_fight_that_no_one_can_win_is_a_draw_after_its_rounds(engine):
    result = run(duel(plan=["pass"]), 10, engine, rounds=7)
    assert (result.wins, result.draws, result.out_of_time) == ({"blue": 0, "red": 0}, 10, 10)
    assert result.rounds.counts == {7: 10}


@pytest.mark.parametrize("engine", ENGINES)
def test_the_last_round_is_played_in_full(engine):
    harmless = {"rules": {"damage": {"scores_up_to": 1}}}
    tough = {"dexterity": 1, "shoot": 1, "resolve": 10}
    result = run(duel(stats=tough, sections=harmless), 20, engine, rounds=4)
    assert [fate.fired for fate in result.fighters.values()] == [4, 4]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_ruleset_whose_rounds_never_end_is_stopped(engine, monkeypatch):
    fight = duel(plan=["pass"])
    monkeypatch.setattr(Fight, "begin_round", lambda fight: None)
    with pytest.raises(TooLarge, match="has not ended"):
        run(fight, 1, engine, rounds=1)
