"""What the default policy does beyond the odds of one attack."""

import pytest

import enfilade
from tests.support.victory import duel


@pytest.mark.parametrize(
    ("weapon", "shoot", "choice"),
    [("rifle", 1, "full-reload"), ("rifle", 10, "reload-shoot"), ("smg", 1, "reload-shoot")],
)
def test_it_fills_a_shell_feed_when_precise_shots_make_up_for_the_turn(weapon, shoot, choice):
    ada = {"weapon": weapon, "loaded": 0, "spare": 9, "stats": {"dexterity": 8, "shoot": shoot}}
    encounter = duel(ada, rules={"move": {"alone": 0}})
    assert enfilade.Game(encounter, seed=1).auto()[0]["action"].split()[1] == choice
