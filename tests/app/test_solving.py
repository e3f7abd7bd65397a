from fractions import Fraction

import pytest

import enfilade
from enfilade.app.queries import position
from enfilade.app.solving import advise, solve, solver_policy
from enfilade.core import flow
from enfilade.core.fight import Fight
from enfilade.play.deciding import choose
from tests.support import duels
from tests.support.encounters import encounter, real_dice
from tests.support.skirmishes import duel

LURKER = {"name": "Cy", "side": "red", "weapon": "rifle", "status": {"hidden": True}}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"goal": "dwon Bo"}, 'did you mean "down"'),
        ({"goal": ""}, "unknown goal"),
        ({"goal": "hit"}, "hit Bo"),
        ({"goal": "hit Boo"}, 'did you mean "Bo"'),
        ({"goal": "hit Ada"}, "someone other than Ada"),
        ({"goal": "win Bo"}, "takes no name"),
        ({"by": "Adda"}, 'did you mean "Ada"'),
        ({"only": "precise,snapshoot"}, 'did you mean "snapshot"'),
        ({"only": " , "}, "at least one verb"),
        ({"against": "bset"}, 'did you mean "best"'),
        ({"within": 0}, "1 to 200"),
        ({"within": 201}, "1 to 200"),
        ({"within": 2.5}, "1 to 200"),
        ({"budget": 0}, "1 or more states"),
    ],
)
def test_a_bad_question_is_refused(changes, words):
    with pytest.raises(enfilade.InputError, match=words):
        solve(duels.pistols(), **{"by": "Ada", "goal": "hit Bo", "within": 1} | changes)


@pytest.mark.parametrize("goal", ['HIT "old tom"', "hit old_tom", "Hit “Old Tom”", "hit  Old Tom "])
def test_words_match_in_any_spelling(goal):
    fight = duels.pistols({}, {"name": "Old Tom"})
    solution = solve(fight, "ada", goal, 1, against="IDLE", only=["Precise", "head_down"])
    assert (solution.goal, solution.value) == ('hit "Old Tom"', Fraction(346, 729))


@pytest.mark.parametrize(
    ("ada", "bo", "goal", "only", "words"),
    [
        ({}, {}, "down Bo", "precise", "cannot be put down within 1 action"),
        ({"loaded": 0, "spare": 0}, {}, "hit Bo", None, "victory.ammunition"),
        ({}, {"status": {"cover": "heavy", "head_down": True}}, "hit Bo", None, "no roll hits"),
        ({}, {}, "hit Bo", "prone", "among the verbs allowed"),
        ({}, {"status": {"hidden": True}}, "down Bo", None, "blue does not know of Bo"),
        ({}, {"status": {"hidden": True}}, "win", None, "knows of no enemy"),
        ({}, {"status": {"serious": 3}}, "hit Bo", None, "Bo is already down"),
        ({"status": {"serious": 3}}, {}, "survive", None, "Ada is already down"),
    ],
)
def test_a_goal_out_of_reach_is_worth_nothing_and_says_why(ada, bo, goal, only, words):
    solution = solve(duels.pistols(ada, bo), "Ada", goal, 1, only=only)
    assert (solution.method, solution.value) == ("exact", 0)
    assert words in solution.reason


def test_a_goal_that_is_met_already_needs_no_action():
    solution = solve(duels.pistols({}, {"status": {"serious": 3}}), "Ada", "down Bo", 2)
    assert (solution.value, solution.best, solution.choices) == (1, None, ())


def test_the_horizon_closes_after_the_last_action():
    ada_first = solve(duels.pistols(), "Ada", "survive", 1, against="best")
    bo_first = solve(duels.frail(), "Ada", "survive", 1, against="plan")
    assert ada_first.value == 1
    assert bo_first.value == 1 - enfilade.odds(duels.frail(), "Bo: precise Ada").targets["Ada"].down


def test_after_a_faster_enemy_the_choices_are_for_the_likeliest_situation():
    solution = solve(duels.frail(), "Ada", "down Bo", 1, against="plan")
    wounds = enfilade.odds(duels.frail(), "Bo: precise Ada").targets["Ada"].wounds
    likeliest = max(wounds, key=wounds.get)
    assert solution.situation == f"Ada: {likeliest} (chance {float(wounds[likeliest]):.1%})"
    assert solution.value < solution.choices[0].value
    assert any("likeliest situation" in line for line in solution.assumptions)


def test_moves_are_on_a_map_or_when_asked_for_and_the_answer_says_which():
    still = solve(duels.pistols(), "Ada", "hit Bo", 3)
    assert any("--moves" in line for line in still.assumptions)
    for moving in (
        solve(duels.pistols(), "Ada", "hit Bo", 3, moves=True),
        solve(duels.pistols(), "Ada", "hit Bo", 3, only="move,snapshot"),
        solve(duels.pistols(map={"grid": "none"}), "Ada", "hit Bo", 3),
    ):
        assert moving.best.startswith("Ada: move to=")
        assert moving.value > still.value
        assert any("three places" in line for line in moving.assumptions)


def test_an_unknown_enemy_changes_nothing_but_the_stated_assumption():
    near, far = (duels.pistols({}, {}, LURKER | {"at": [x, 3]}) for x in (5, 90))
    answers = [solve(fight, "Ada", "survive", 3, against="plan") for fight in (near, far)]
    assert answers[0] == answers[1]
    assert answers[0].value == solve(duels.pistols(), "Ada", "survive", 3, against="plan").value
    assert any("Only what blue knows" in line for line in answers[0].assumptions)
    assert advise(near, budget=2_000) == advise(far, budget=2_000)


@pytest.mark.parametrize("goal", ["win", "survive", "hit Bo"])
def test_past_the_budget_the_bounds_hold_the_true_value(goal):
    def attempt(**budget):
        only = "precise,reload-shoot"
        return solve(duels.frail(), "Ada", goal, 6, against="plan", only=only, **budget)

    whole = attempt()
    cut = attempt(budget=whole.states // 2)
    assert (cut.method, cut.within) == ("truncated", 6)
    assert cut.horizons == whole.horizons[: cut.horizon]
    assert 0 < cut.lower < whole.value < cut.upper < 1


def test_a_budget_too_small_for_one_action_says_what_to_lower():
    with pytest.raises(enfilade.TooLarge, match="lower the number of fighters or verbs"):
        solve(duels.pistols(), "Ada", "hit Bo", 2, budget=5)


def test_the_outcomes_of_a_crowd_s_initiative_count_against_the_budget():
    crowd = [{"name": f"F{n}", "side": "ab"[n % 2], "at": [n, 0]} for n in range(30)]
    with pytest.raises(enfilade.TooLarge):
        solve(encounter("ease", *crowd), "F0", "survive", 1, against="plan", budget=5_000)


def test_stopping_gives_the_deepest_horizon_finished():
    def ask(within, **more):
        return solve(duels.frail(), "Ada", "win", within, against="best", **more)

    stopped = ask(30, progress=lambda horizon, states: horizon == 3)
    assert (stopped.method, stopped.horizon, stopped.upper) == ("truncated", 2, 1)
    assert (stopped.lower, stopped.choices) == (ask(2).value, ask(2).choices)


def test_a_game_is_solved_as_it_stands():
    game = enfilade.Game(duels.pistols(), seed=1)
    game.set("fighters.Bo.status.cover=none")
    expected = enfilade.odds(game, "Ada: snapshot Bo").targets["Bo"].hit
    assert solve(game, "Ada", "hit Bo", 1, only="snapshot").value == expected


def test_advice_is_for_whoever_must_decide():
    game = enfilade.Game(duels.frail(), seed=1)
    advice = advise(game, "red")
    assert (advice.by, advice.method) == ("Bo", "exact")
    assert any("at the end of round" in line for line in advice.assumptions)
    assert advise(game, goal="hit Ada").horizon >= 2
    with pytest.raises(enfilade.InputError, match="blue has nothing to decide"):
        advise(game, "blue")
    game.act(advice.best)


def test_advice_answers_a_reaction():
    game = enfilade.Game(duels.knife_and_pistol(), seed=1)
    while game.show().question.kind == "turn":
        game.act("Ada: pass") if game.show().next == "Ada" else game.auto()
    assert advise(game).best == "Ada: dodge"


def test_there_is_no_advice_while_dice_are_awaited_or_after_the_end():
    game = real_dice(duels.frail())
    game.act("Bo: precise Ada")
    with pytest.raises(enfilade.InputError, match="dice come first"):
        advise(game)
    game = enfilade.Game(duels.frail(), seed=1)
    game.finish()
    with pytest.raises(enfilade.InputError, match="the fight is over"):
        advise(game)


def test_the_policy_shoots_first_where_its_plan_would_pass_and_be_shot():
    deadly = {"weapon": "sniper-rifle", "stats": {"dexterity": 9, "shoot": 9, "resolve": 1}}
    fight = duels.pistols(deadly | {"plan": ["pass"]}, deadly | {"plan": ["precise"]})
    assert choose(*position(enfilade.Game(fight, seed=1)), solver_policy).role == "attack"


def test_in_a_crowd_advice_is_sampled_and_says_so():
    advice = advise(enfilade.load("crossroads"), budget=6_000)
    assert (advice.method, advice.best) == ("sampled", advice.choices[0].action)
    assert advice.lower < advice.value < advice.upper
    assert f"sampled: {advice.playouts} playouts" in advice.assumptions[0]
    assert advice == advise(enfilade.load("crossroads"), budget=6_000)


def test_with_no_enemy_known_advice_is_the_default_policys_choice():
    walls = [{"from": [6, 0], "to": [6, 9]}]
    sections = {"map": {"grid": "square", "size": [14, 12], "walls": walls}}
    match = enfilade.Match(duel(sections=sections), seed=1)
    advice = advise(match)
    assert advice.best == enfilade.agent("default")(match)
    assert advice.assumptions[0].startswith("No enemy is known")


def test_in_a_crowd_a_goal_is_solved_for_acting_alone():
    advice = advise(enfilade.load("crossroads"), goal="down Bo", budget=30_000)
    assert (advice.against, advice.method) == ("idle", "exact")
    assert "no one else acts" in advice.assumptions[0]


@pytest.mark.parametrize("name", [example["name"] for example in enfilade.examples()])
def test_advice_is_legal_in_every_example(name):
    game = enfilade.Game(enfilade.load(name), seed=1)
    fight, state = position(game)
    assert flow.allows(Fight(fight, state), choose(fight, state, solver_policy))
    game.act(advise(game, budget=6_000).best)
