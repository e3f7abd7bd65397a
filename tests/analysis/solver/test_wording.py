import pytest

from enfilade.analysis.solver.facts import Topic, conditions, read_phrase
from enfilade.analysis.solver.wording import MOST_LINES, Case, in_words
from enfilade.app.solving import solve
from tests.support import duels


def lines(plan):
    return [(set(line.when), line.action) for line in plan]


def test_the_sniper_is_told_which_bead_to_settle_for():
    # With two beats left, no bead fires for 36% or aims for 43.9%; +1 fires for 48% or aims
    # for 46.6%. With three left, +1 aims for 50.7%; +2 fires for 60%.
    solution = solve(duels.last_round(), "Ada", "hit Bo", 4, only="aim,fire")
    assert lines(solution.plan) == [
        ({"2 or more actions left", "no bead on Bo"}, "Ada: aim Bo"),
        ({"3 or more actions left", "bead +1 or worse on Bo"}, "Ada: aim Bo"),
        (set(), "Ada: fire Bo"),
    ]
    assert solution.plan_covers == 1


def test_one_action_throughout_is_one_line():
    assert lines(solve(duels.pistols(), "Ada", "hit Bo", 3).plan) == [(set(), "Ada: precise Bo")]


def test_the_plan_tells_of_ammunition():
    plan = solve(duels.pistols({"loaded": 1}), "Ada", "hit Bo", 2).plan
    assert {line.action for line in plan} == {"Ada: precise Bo", "Ada: reload-shoot Bo"}


def test_a_reaction_is_part_of_the_plan():
    solution = solve(duels.knife_and_pistol(), "Ada", "survive", 3, against="plan", only="pass")
    assert [line.action for line in solution.plan] == ["Ada: dodge"]


def test_a_field_is_named_only_when_the_notes_cannot_tell_cases_apart():
    prone, field = Topic("Bo", "prone"), Topic("", "shaken", raw=True)
    told = [Case({prone: 1, field: 1}, "wait", 0.4), Case({}, "fire", 0.6)]
    untold = [Case({prone: 1, field: 1}, "wait", 0.4), Case({prone: 1}, "fire", 0.6)]
    assert lines(in_words(told)[0]) == [({"Bo: prone"}, "wait"), (set(), "fire")]
    assert lines(in_words(untold)[0]) == [({"shaken"}, "wait"), (set(), "fire")]


def test_one_wound_and_two_wounds_are_counts_of_one_thing():
    decisions = [{}, *(dict([read_phrase("Bo", words)]) for words in ("1 wound", "2 wounds"))]
    assert {condition.words: condition.holds for condition in conditions(decisions)} == {
        "Bo: no wounds": 0b001,
        "Bo: 1 wound": 0b010,
        "Bo: 2 wounds": 0b100,
        "Bo: 1 or fewer wounds": 0b011,
        "Bo: 1 or more wounds": 0b110,
    }


def test_a_plan_too_long_to_follow_is_cut_and_says_how_much_it_gets_right():
    cases = [Case({Topic("", f"sign {chr(97 + n)}"): 1}, f"verb {n}", 0.05) for n in range(20)]
    plan, right = in_words(cases)
    assert len(plan) == MOST_LINES
    assert right == pytest.approx(MOST_LINES * 0.05)
