from collections import Counter
from fractions import Fraction

import pytest

from enfilade.core.errors import Refused, TooLarge
from enfilade.core.fight import Fight, memoised
from enfilade.core.rolls.dice import Sum, d
from enfilade.outcomes import effects
from enfilade.outcomes.effects import LearningFight, Supposition
from tests.support.encounters import encounter


@pytest.fixture
def duel():
    ada = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "pistol", "spare": 7}
    made = encounter("ranks", ada, {"name": "Bo", "side": "red", "at": [5, 0]})
    return Fight(made, made.start)


@pytest.fixture(params=[True, False], ids=["by pieces", "whole"])
def fight(duel, request):
    return LearningFight(duel, by_pieces=request.param)


def state_with(fight, **fields):
    fight.enter(0)
    for name, value in fields.items():
        setattr(fight["Ada"], name, value)
    return fight.packed


def ends(fight, work, state):
    """The chance of each reply, with Ada's spare rounds."""
    effect, found = work.known.get(state & work.mask) or fight.outcomes(work, state), Counter()
    for reply, wrote, flip, weight in effect.edges:
        fight.enter((state | wrote) ^ flip)
        found[reply, fight["Ada"].spare] += Fraction(weight, effect.total)
    return found


def roll(dice, sides):
    return dice.roll(Sum(d(1, sides)), "rule", None, "label")


@memoised
def use_up(fight, fighter, rounds):
    """True if any are left."""
    if fighter.spare < rounds:
        raise Refused("rule", "too few")
    fighter.spare -= rounds
    return bool(fighter.spare)


def test_rolls_pieces_and_reads_after_them_are_followed_in_every_state(fight):
    def step(fight, dice):
        ada = fight["Ada"]
        if use_up(fight, ada, roll(dice, 2)) and roll(dice, 3) == 1:
            ada.spare += 10
        return ada.spare % 2

    work, sixth = fight.work(step), Fraction(1, 6)
    for spare in (7, 2, 4, 7, 3, 2):
        one, two = spare - 1, spare - 2
        expected = {(one % 2, one + 10): sixth, (one % 2, one): 2 * sixth}
        if two:
            expected |= {(two % 2, two + 10): sixth, (two % 2, two): 2 * sixth}
        else:
            expected[0, 0] = 3 * sixth
        assert ends(fight, work, state_with(fight, spare=spare)) == expected


def test_a_step_is_run_again_only_for_a_new_reply_of_its_piece(duel):
    fight, runs = LearningFight(duel), []

    def step(fight, dice):
        runs.append(None)
        return use_up(fight, fight["Ada"], 1)

    work = fight.work(step)
    for spare in range(7, 1, -1):
        assert ends(fight, work, state_with(fight, spare=spare)) == {(True, spare - 1): 1}
    assert len(runs) == 1
    assert ends(fight, work, state_with(fight, spare=1)) == {(False, 0): 1}
    assert len(runs) == 2


def test_a_field_that_had_never_changed_is_not_taken_for_granted(fight):
    posture = memoised(lambda fight, fighter: fighter.posture)
    work = fight.work(lambda fight, dice: posture(fight, fight["Ada"]))
    for stated in ("standing", "prone", "kneeling", "standing"):
        assert ends(fight, work, state_with(fight, posture=stated)) == {(stated, 7): 1}


def test_what_is_written_before_it_is_read_does_not_count_as_read(fight):
    def step(fight, dice):
        fight["Ada"].spare = 3
        use_up(fight, fight["Ada"], 1)

    work = fight.work(step)
    for spare in (7, 0, 3):
        assert ends(fight, work, state_with(fight, spare=spare)) == {(None, 2): 1}
    assert work.mask == 0


def test_work_that_is_refused_on_any_roll_changes_nothing(fight):
    work = fight.work(lambda fight, dice: use_up(fight, fight["Ada"], roll(dice, 2)))
    ((refusal, spare),) = ends(fight, work, state_with(fight, spare=1))
    assert (refusal.reason, spare) == ("too few", 1)


def test_a_refusal_that_is_caught_keeps_what_was_written_before_it(fight):
    @memoised
    def fumble(fight, fighter):
        fighter.spare -= 1
        raise Refused("rule", "dropped")

    def step(fight, dice):
        for _ in range(3):
            with pytest.raises(Refused, match="dropped"):
                fumble(fight, fight["Ada"])

    work = fight.work(step)
    for spare in (7, 6, 9):
        assert ends(fight, work, state_with(fight, spare=spare)) == {(None, spare - 3): 1}


def test_a_step_with_too_many_ways_is_refused_before_it_fills_the_memory(fight, monkeypatch):
    monkeypatch.setattr(effects, "_MOST_WAYS", 500)
    work = fight.work(lambda fight, dice: sum(roll(dice, 6) for _ in range(20)))
    with pytest.raises(TooLarge, match="500 ways"):
        fight.outcomes(work, 0)


def test_a_supposition_takes_some_fields_as_they_were_at_the_start(duel):
    duel["Ada"].spare, duel["Ada"].posture = 2, "prone"
    supposed = Supposition(duel, lambda who, field: field == "spare")["Ada"]
    assert (supposed.spare, supposed.posture) == (7, "prone")
