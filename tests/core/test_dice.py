from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from enfilade import InputError
from enfilade.core.rolls.dice import EnteredDice, Request, SeededDice, Sum, Suspended, d, fudge
from enfilade.core.rolls.enumeration import chances, roll_chances


def as_fractions(found):
    return {o: Fraction(w, found.total) for o, w in zip(found.outcomes, found.weights, strict=True)}


@pytest.mark.parametrize(
    ("pool", "die"),
    [
        (d(3, 6), 3 @ icepool.d6),
        (d(1, 100), icepool.d100),
        (fudge(4), 4 @ icepool.Die([-1, 0, 1])),
        (d(100, 6, 4), 100 @ icepool.Die([1, 1, 1, 1, 0, 0])),
    ],
)
def test_a_pool_has_icepools_distribution(pool, die):
    assert as_fractions(roll_chances(Sum(pool))) == {o: die.probability(o) for o in die}


def bonus(dice, sides):
    return dice.roll(Sum(d(1, sides)), "", None, "") // 2


def uneven_rule(dice):
    first = dice.roll(Sum(d(1, 4)), "", None, "")
    return (
        first
        if first < 3
        else first + dice.part(bonus, first + 2) + dice.pick((0, 9), "", None, "")
    )


def test_enumeration_is_every_way_that_entered_dice_can_fall():
    expected = Counter()
    for a, b, c in product(range(1, 5), range(30), (1, 2)):
        expected[uneven_rule(EnteredDice([[a], [1 + b % (a + 2)], [c]]))] += Fraction(1, 240)
    assert as_fractions(chances(uneven_rule)) == expected


def test_entered_dice_suspend_for_the_roll_that_they_lack():
    with pytest.raises(Suspended) as suspended:
        uneven_rule(EnteredDice([[4]]))
    assert str(suspended.value.request.pool) == "1d6"


def test_one_rollers_dice_do_not_depend_on_anothers():
    def adas(others):
        dice = SeededDice(7, {})
        for _ in range(others):
            dice.roll(Sum(d(3, 6)), "", "Bo", "")
        return [dice.roll(Sum(d(1, 100)), "", "Ada", "") for _ in range(5)]

    assert adas(0) == adas(3)
    assert len(set(adas(0))) > 1


@pytest.mark.parametrize(
    ("pool", "typed", "faces"),
    [
        (fudge(4), ["+", "−", "0", "-1"], (1, -1, 0, -1)),
        (d(1, 100), ["00"], (100,)),
        (d(1, 100), ["07"], (7,)),
        (d(1, 10), [0], (10,)),
    ],
)
def test_faces_are_read_as_the_dice_show_them(pool, typed, faces):
    assert Request(pool, "", "Ada", "luck").read_faces(typed) == faces


@pytest.mark.parametrize("typed", [[1, 2], [1, 2, 7], [0, 1, 2], ["x", 1, 2]])
def test_impossible_faces_are_refused(typed):
    with pytest.raises(InputError, match="Ada rolls 3d6"):
        Request(d(3, 6), "", "Ada", "luck").read_faces(typed)


@pytest.mark.parametrize(
    ("plus", "total", "reading"), [(2, 11, "9 + 2 = 11"), (-3, 6, "9 − 3 = 6"), (0, 9, "9")]
)
def test_a_sum_with_a_modifier_logs_its_total(plus, total, reading):
    log = []
    assert EnteredDice([[9]], log).roll(Sum(d(1, 20), plus), "rule", "Ada", "to hit") == total
    assert log[0].say() == f"Ada rolls to hit, 1d20 [9]: {reading}"
