from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

import enfilade
from enfilade.app.queries import position
from enfilade.app.solving import solve
from tests.support import duels
from tests.support.brute_force import BruteForce

ALLY = {"name": "Cy", "side": "blue", "at": [0, 4], "weapon": "derringer", "plan": ["fire"]}
IN_THE_WAY = {"name": "Di", "side": "red", "at": [19, 0], "status": {"melee": "brawl"}}


def with_an_ally():
    return duels.frail(ALLY)


def with_rulings():
    di = IN_THE_WAY | {"at": [26, 0]}
    return duels.pistols({}, {"status": {"melee": "brawl"}}, di, options={"stray_shots": "ask"})


TWINS = [
    (duels.frail, "hit Bo", 2, "idle", None, True),
    (duels.frail, "down Bo", 3, "idle", "precise,snapshot,reload-shoot", False),
    (duels.frail, "win", 2, "plan", "precise,cautious,head-down", False),
    (duels.frail, "survive", 2, "best", "precise,cautious,prone", False),
    (duels.frail, "win", 2, "best", "precise,head-down", False),
    (with_an_ally, "down Bo", 1, "best", "precise,snapshot", False),
    (with_rulings, "hit Di", 1, "idle", None, False),
    (duels.knife_and_pistol, "down Bo", 2, "idle", "aim,fire,steady", False),
    (duels.knife_and_pistol, "survive", 2, "plan", "prone,pass", False),
    (duels.knife_and_pistol, "hit Bo", 2, "best", "fire", False),
    (duels.last_round, "down Bo", 3, "idle", "aim,fire,brace", False),
    (duels.quick_draw, "win", 2, "best", "aim,fire", False),
    (duels.quick_draw, "hit Bo", 2, "plan", "aim,fire", False),
    (duels.carbines, "down Bo", 2, "idle", None, False),
    (duels.carbines, "win", 2, "plan", "attack,set-up,suppress", False),
    (duels.carbines, "win", 2, "best", "attack,take-cover,hide", False),
]


@pytest.mark.parametrize(("make", "goal", "within", "against", "only", "moves"), TWINS)
def test_a_twin_that_walks_every_path_agrees(make, goal, within, against, only, moves):
    fight = make()
    expected = BruteForce(fight, "Ada", goal, against, only, moves).value(within)
    solution = solve(fight, "Ada", goal, within, against=against, only=only, moves=moves)
    assert 0 < expected < 1
    assert (solution.method, solution.value) == ("exact", expected)


@pytest.mark.parametrize(
    ("within", "value"),
    [(1, "9/25"), (2, "549/1250"), (3, "15309/31250"), (6, "1134456003/1953125000")],
)
def test_known_values_of_aiming_or_firing(within, value):
    assert solve(duels.last_round(), "Ada", "hit Bo", within, only="aim,fire").value == Fraction(
        value
    )


def aim_or_fire(within):
    """The last round worked out from the page alone: Score 12, EF 3 plus the bead."""

    def qualities(bead):
        chance = 12 * (3 + bead)
        limits = [0, chance // 10, chance // 4, chance // 2, chance]
        return {qr: Fraction(limits[qr] - limits[qr - 1], 100) for qr in (1, 2, 3, 4)}

    @cache
    def worth(bead, left):
        rolls = qualities(bead)
        hit = sum(rolls.values())
        if left == 1:
            return hit
        aimed = sum(chance * worth(5 - qr, left - 1) for qr, chance in rolls.items())
        return max(hit, aimed + (1 - hit) * worth(0, left - 1))

    return worth(0, within)


def test_a_long_horizon_is_exact_and_costs_states_not_paths():
    short, long = (solve(duels.last_round(), "Ada", "hit Bo", n, only="aim,fire") for n in (20, 80))
    assert [step.value for step in short.horizons] == [aim_or_fire(n) for n in range(1, 21)]
    assert long.value == aim_or_fire(80)
    assert long.states < 5 * short.states


def test_a_single_verb_gives_its_odds():
    solution = solve(duels.pistols(), "Ada", "hit Bo", 3, only="precise")
    assert solution.value == 1 - (1 - Fraction(346, 729)) ** 3


def test_each_choice_is_worth_that_action_and_then_best_play():
    choices = solve(duels.pistols(), "Ada", "hit Bo", 2).choices
    values = {choice.action: choice.value for choice in choices}
    precise, snapshot = Fraction(346, 729), Fraction(3623375, 8503056)
    assert choices[0].action == "Ada: precise Bo"
    assert values["Ada: snapshot Bo"] == snapshot + (1 - snapshot) * precise
    assert values["Ada: pass"] == precise


def test_a_best_enemy_is_no_kinder_than_its_plan_nor_that_than_an_idle_one():
    idle, plan, best = (
        solve(duels.frail(), "Ada", "win", 3, against=word).value
        for word in ("idle", "plan", "best")
    )
    assert idle > plan > best > 0


@pytest.mark.parametrize(
    ("make", "within", "only"),
    [(duels.frail, 3, "precise,snapshot,cautious,reload-shoot"), (duels.quick_draw, 3, "aim,fire")],
)
def test_playing_the_solution_with_seeded_dice_gives_its_value(make, within, only):
    fight, games, best = make(), 400, {}

    def wins(seed):
        game, left = enfilade.Game(fight, seed=seed), within
        while not game.over:
            situation = game.show()
            turn = situation.question.kind == "turn"
            if turn and not left:
                return False
            if situation.next != "Ada":
                game.auto()
                continue
            key = position(game)[1], left
            if key not in best:
                best[key] = solve(game, "Ada", "win", left or 1, against="plan", only=only).best
            game.act(best[key])
            left -= turn
        return game.show().winner == "blue"

    value = float(solve(fight, "Ada", "win", within, against="plan", only=only).value)
    share = sum(map(wins, range(games))) / games
    assert 0.1 < value < 0.9
    assert abs(share - value) < 3 * sqrt(value * (1 - value) / games)
