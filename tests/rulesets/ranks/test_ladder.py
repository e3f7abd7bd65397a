import pytest

import enfilade
from enfilade.rulesets.ranks.ladder import Rank, spoken
from tests.support.ranks import duel


@pytest.mark.parametrize(
    ("given", "rank"),
    [
        ("Terrible", -3),
        ("poor", -2),
        ("MEDIOCRE", -1),
        ("Fair", 0),
        (" Good ", 1),
        ("Excellent", 2),
        ("Superb", 3),
        ("Superb +2", 5),
        ("superb+1", 4),
        ("Terrible −1", -4),
        (-2, -2),
        (2.0, 2),
        ("+2", 2),
    ],
)
def test_a_stat_is_a_name_or_a_number(given, rank):
    assert Rank.parse(given) == rank


def test_every_rank_reads_back_as_it_is_spoken():
    assert [spoken(rank) for rank in (-5, 0, 3, 5)] == [
        "Terrible −2",
        "Fair",
        "Superb",
        "Superb +2",
    ]
    assert all(Rank.parse(spoken(rank)) == rank for rank in range(-9, 10))


@pytest.mark.parametrize("given", [True, 1.5, "", "Good 2", "Good +", [1], 101, "9" * 5000])
def test_anything_else_is_refused(given):
    with pytest.raises(enfilade.InputError, match=r"fighters\.Ada\.stats\.shoot"):
        duel({"stats": {"shoot": given}})


def test_a_near_miss_gets_a_hint():
    with pytest.raises(enfilade.InputError, match='did you mean "Excellent"'):
        duel({"stats": {"shoot": "Excelent"}})


def test_another_rulesets_words_are_named_as_such():
    with pytest.raises(enfilade.InputError, match=r"belongs to .*victory"):
        duel({"stats": {"dexterity": 5}})
    with pytest.raises(enfilade.InputError, match=r"belongs to .*victory"):
        enfilade.odds(duel(), "Ada: snapshot Bo")
