"""Remembered answers are the answers."""

from random import Random

import pytest

import enfilade
from enfilade.agents.advisor import Advisor
from enfilade.agents.policy import default_policy
from enfilade.app.game import referee_of
from enfilade.core.fight import Fight
from enfilade.outcomes.memory import remembering
from enfilade.play.deciding import choose
from tests.support.encounters import encounter
from tests.support.skirmishes import duel


def edited(fight, name, **fields):
    draft = Fight(fight, fight.start)
    for field, value in fields.items():
        setattr(draft[name], field, value)
    return draft.freeze()


def answer(fight, state, question):
    with remembering(fight, state) as memory:
        return memory.recall(question)


def test_a_question_is_worked_out_again_only_when_an_answer_that_it_used_changes():
    asked = []

    def can_fire(fight):
        return fight["Ada"].loaded > 0

    def advice(fight):
        asked.append(1)
        return "fire" if fight.recall(can_fire) else "reload"

    fight = duel()
    states = [fight.start, *(edited(fight, "Ada", loaded=rounds) for rounds in (0, 3, 2, 0))]
    answers = [answer(fight, state, advice) for state in states]
    assert answers == ["fire", "reload", "fire", "fire", "reload"]
    assert len(asked) == 2  # Once for each answer.


def test_a_field_that_was_taken_for_granted_can_change_and_no_lesson_is_lost():
    asked = []

    def rounds(fight):
        asked.append(1)
        return fight["Ada"].loaded + fight["Bo"].spare

    fight = duel(loaded=2, spare=4)
    with remembering(fight, fight.start) as memory:
        memory.assume()
    states = [fight.start, edited(fight, "Bo", spare=1), edited(fight, "Ada", loaded=0)] * 2
    assert [answer(fight, state, rounds) for state in states] == [6, 3, 4] * 2
    assert len(asked) == 3


def test_a_recall_takes_back_its_writes_and_a_perform_keeps_them():
    def fire(fight):
        fight["Ada"].loaded -= 1
        return fight["Ada"].loaded

    def three_times(fight):
        return fight.recall(fire), fight.perform(fire), fight.recall(fire), fight["Ada"].loaded

    fight = duel(loaded=5)
    assert [answer(fight, fight.start, three_times) for _ in range(2)] == [(4, 4, 3, 4)] * 2


def test_a_reply_of_nothing_keeps_its_type():
    fight = duel()
    gap = answer(fight, fight.start, lambda fight: fight.distance(fight["Ada"], fight["Ada"]))
    assert gap.metres == 0


def test_work_that_freezes_its_fight_depends_on_all_of_it():
    def spare(fight):
        return Fight(fight.encounter, fight.freeze())["Bo"].spare

    fight = duel(spare=4)
    states = [fight.start, edited(fight, "Bo", spare=1), fight.start]
    assert [answer(fight, state, spare) for state in states] == [4, 1, 4]


@pytest.mark.parametrize("name", ["crossroads", "standoff", "ghost-signal"])
def test_the_policy_chooses_as_it_would_with_no_memory(name):
    worn, fresh, random = enfilade.load(name), enfilade.load(name), Random(1)
    for seed in range(4):
        referee = enfilade.Game(worn, seed=seed)._referee
        while referee.decision and referee.fight().scene.round < 8:
            action = choose(worn, referee.moment.state, default_policy)
            if random.random() < 0.2:
                fresh.memos.clear()
                assert action == choose(fresh, referee.moment.state, default_policy)
            referee.act(action)


def ask(fight, question, *edits):
    game = enfilade.Game(fight, seed=0)
    for edit in edits:
        game.set(edit)
    with remembering(game.encounter, referee_of(game).moment.state) as memory:
        return question(Advisor(memory))


def test_of_two_like_targets_the_policy_finishes_the_hurt_one():
    ada = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "rifle", "stats": {"shoot": 9}}
    twins = [{"name": n, "side": "red", "at": [10, y]} for n, y in (("Bo", 1), ("Di", -1))]
    fight = encounter("victory", ada, *twins)
    assert ask(fight, Advisor.best_attack).target == "Bo"
    assert ask(fight, Advisor.best_attack, "fighters.Di.status.serious=2").target == "Di"


def test_worth_knows_when_the_rounds_run_out():
    def worth_of_two_shots(loaded):
        shot = enfilade.Game(duel(), seed=0)._referee.read("Ada: precise Bo")
        edit = f"fighters.Ada.loaded={loaded}"
        return ask(duel(), lambda advisor: (advisor.worth(shot, shot), advisor.worth(shot)), edit)

    (two, one), (short, still_one) = worth_of_two_shots(2), worth_of_two_shots(1)
    assert two > one == still_one == short > 0
    assert worth_of_two_shots(0) == (0, 0)
