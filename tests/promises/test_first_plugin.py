"""A plug-in that was written for the first release keeps working. Never edit nerve-1.0."""

from fractions import Fraction

import pytest

import enfilade
from enfilade.kit import check_conformance


@pytest.fixture
def orchard(nerve):
    return enfilade.load(nerve / "orchard.toml")


def test_it_conforms(orchard):
    check_conformance(orchard, games=1)


def test_it_gets_rules_and_odds(orchard):
    assert "nerve.duck" in [rule.id for rule in enfilade.rules(orchard)]
    # Each of four dice misses two times in three, and Bo breaks on three or four close calls.
    bo = enfilade.odds(orchard, ["Ada: shoot Bo"]).targets["Bo"]
    assert (bo.hit, bo.down) == (1 - Fraction(2, 3) ** 4, Fraction(4 * 2 + 1, 81))


def test_it_gets_bodies(nerve):
    settings = ["map.bodies=true", "fighters.Ada.at=[0,0]", "fighters.Bo.at=[2,0]"]
    with pytest.raises(enfilade.Refused, match="Bo stands there"):
        enfilade.odds(enfilade.load(nerve / "orchard.toml", settings), "Ada: move to=2,0")


def test_it_gets_the_solver(orchard):
    # Two shots are eight dice, and Bo breaks unless at most two are close calls.
    holds = Fraction(2**8 + 8 * 2**7 + 28 * 2**6, 3**8)
    solution = enfilade.solve(orchard, by="Ada", goal="down Bo", within=2)
    assert (solution.value, solution.best) == (1 - holds, "Ada: shoot Bo")


def test_it_is_played_to_the_end_and_simulated(orchard):
    assert enfilade.Game(orchard, seed=1).finish()[-1]["type"] == "ended"
    quick = enfilade.simulate(orchard, 100, seed=1, workers=1)
    assert quick.wins == enfilade.simulate(orchard, 100, seed=1, workers=1, engine="plain").wins
    assert min(quick.wins.values()) > 0
