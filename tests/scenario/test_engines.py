"""Simulation and the solver follow a scenario as play does."""

import pytest

import enfilade
from tests.support.scenarios import SHOOT, VAN, fighter, scene, start, trio

IDLE = {"plan": ["pass"]}


def ambush(ruleset):
    armed = {
        "weapon": "pistol" if ruleset == "nerve" else "assault-rifle",
        "plan": [SHOOT[ruleset]],
    }
    cast = [
        fighter("Wren", "blue", 5, 0, plan=["move to=30,10", "leave"]),
        fighter("Ada", "blue", 0, **armed),
        fighter("Boss", "red", 12, 18, **armed),
        fighter("Guard", "red", 22, 2, count=2, arrives="round 2", **armed),
    ]
    return scene(
        ruleset,
        cast,
        places=VAN,
        objectives=[
            {"side": "blue", "when": "left Wren"},
            {"side": "blue", "when": "hurt red count=2"},
            {"side": "red", "when": "hurt Ada"},
            {"when": "after 3"},
        ],
        triggers=[{"when": "hurt Boss", "set": "fighters.Boss.status.posture=prone"}],
    )


def test_both_engines_count_the_same_objectives(ruleset):
    quick, plain = (
        enfilade.simulate(ambush(ruleset), 40, seed=1, workers=1, engine=engine)
        for engine in ("auto", "plain")
    )
    counts = [objective.fights for objective in plain.objectives]
    assert (quick.objectives, quick.fighters, quick.rounds) == (
        plain.objectives,
        plain.fighters,
        plain.rounds,
    )
    assert (plain.wins, plain.draws) == ({"blue": sum(counts[:2]), "red": counts[2]}, counts[3])
    assert sum(map(bool, counts)) > 1


def test_so_do_any_number_of_workers():
    one, two = (enfilade.simulate(ambush("victory"), 600, seed=2, workers=n) for n in (1, 2))
    assert one.objectives == two.objectives


@pytest.mark.parametrize("engine", ["auto", "plain"])
@pytest.mark.parametrize(
    ("when", "wins", "out_of_time"), [("after 3", 5, 0), ("round 4", 0, 5), ("after 4", 0, 5)]
)
def test_only_an_objective_met_by_the_end_of_the_last_round_beats_the_cap(
    engine, when, wins, out_of_time
):
    fight = scene(
        "victory", trio(Ada=IDLE, Bo=IDLE, Cy=IDLE), objectives=[{"side": "red", "when": when}]
    )
    result = enfilade.simulate(fight, 5, seed=0, rounds=3, workers=1, engine=engine)
    assert (result.wins["red"], result.objectives[0].fights) == (wins, wins)
    assert (result.out_of_time, result.rounds.counts) == (out_of_time, {3: 5})


@pytest.mark.parametrize("engine", ["auto", "plain"])
def test_those_who_go_or_never_come_are_not_counted_as_down(engine):
    cast = [
        fighter("Ada", "blue", **IDLE),
        fighter("Al", "green", 2, **IDLE),
        fighter("Bo", "red", 5, plan=["leave"]),
        fighter("Cy", "red", 7, plan=["surrender"]),
        fighter("Di", "red", 9, arrives="hurt Ada"),
    ]
    fight = scene("victory", cast, sides={"blue": {"allies": "green"}})
    result = enfilade.simulate(fight, 5, seed=0, workers=1, engine=engine)
    assert (result.wins, result.draws) == ({"blue": 5, "green": 5, "red": 0}, 0)
    assert [fate.down.value for fate in result.fighters.values()] == [0] * 5


def test_a_game_is_simulated_without_those_removed_from_it():
    game = start("victory", trio(Ada=IDLE, Bo=IDLE, Cy=IDLE))
    game.set("fighters.Cy=")
    result = enfilade.simulate(game, 3, seed=0, rounds=2, workers=1)
    assert (list(result.fighters), result.losses["red"]) == (["Ada", "Bo"], (3, 0))


# A move is 15 m in victory, and the van's near side is 23 m from Ada.
@pytest.mark.parametrize(
    ("goal", "within", "value"),
    [
        ("in Ada van", 1, 0),
        ("in Ada van", 2, 1),
        ("left Ada", 2, 0),
        ("left Ada", 3, 1),
        ("win", 2, 0),
        ("win", 3, 1),
        ("holds blue van", 2, 0),
        ("holds blue van", 3, 1),
        ("round 3", 2, 0),
        ("round 3", 3, 1),
        ("not seen Ada", 2, 0),
    ],
)
def test_the_solver_takes_any_condition(goal, within, value):
    fight = scene("victory", places=VAN, objectives=[{"side": "blue", "when": "left Ada"}])
    solution = enfilade.solve(fight, "Ada", goal, within)
    assert (solution.method, solution.value, solution.goal) == ("exact", value, goal)


def test_it_sets_off_at_once_even_with_time_to_spare(ruleset):
    fight = scene(ruleset, trio(Ada={"at": [26, 10]}), places=VAN)
    solution = enfilade.solve(fight, "Ada", "in Ada van", 2)
    assert (solution.value, "to=" in solution.best) == (1, True)


def test_the_clock_counts_against_a_win():
    def chance(last):
        objectives = [
            {"side": "blue", "when": "left Ada"},
            {"side": "red", "when": f"after {last}"},
        ]
        return enfilade.solve(scene("victory", places=VAN, objectives=objectives), "Ada", "win", 6)

    assert (chance(2).value, chance(3).value) == (0, 1)


def test_getting_away_under_fire_is_as_likely_as_living_through_it():
    cast = trio(Ada={"at": [20, 10]}, Bo={"weapon": "rifle", "plan": ["fire"]}, Cy=IDLE)
    cast[0]["stats"] = {"dexterity": 9, "resolve": 1}
    fight = scene("victory", cast, places=VAN)
    away = enfilade.solve(fight, "Ada", "left Ada", 2, against="plan", only="move,leave").value
    # She is in the van after one move, and Bo has one shot, at short range, before she leaves.
    shot = enfilade.odds(fight, ["Ada: move to=28,10", "Bo: fire Ada"]).targets["Ada"]
    assert 0 < away == 1 - shot.down < 1


def test_hurt_is_the_chance_that_the_odds_give(ruleset):
    weapon = "pistol" if ruleset == "nerve" else "assault-rifle"
    fight, action = scene(ruleset, trio(Ada={"weapon": weapon})), f"Ada: {SHOOT[ruleset]} Bo"
    unhurt = enfilade.show(fight).fighters["Bo"].wounds
    solution = enfilade.solve(fight, "Ada", "hurt Bo", 1)
    value = next(choice.value for choice in solution.choices if choice.action == action)
    assert value == 1 - enfilade.odds(fight, [action]).targets["Bo"].wounds[unhurt]


def test_survival_is_not_had_by_walking_away():
    fight = scene("victory", trio(Bo={"weapon": "rifle", "plan": ["fire"]}, Cy=IDLE))
    solution = enfilade.solve(fight, "Ada", "survive", 2, against="plan")
    assert not any(one.action.endswith(("leave", "surrender")) for one in solution.choices)


def test_a_reserve_can_be_solved_for_from_when_it_arrives():
    armed = {"weapon": "rifle", "stats": {"dexterity": 8}}
    late, there = (scene("victory", trio(Cy=armed | own)) for own in ({"arrives": "round 2"}, {}))
    hit = enfilade.odds(there, ["Cy: fire Ada"]).targets["Ada"].hit
    assert 0 < enfilade.solve(late, "Cy", "hit Ada", 1, only="fire").value == hit
