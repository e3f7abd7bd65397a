import pytest

import enfilade
from tests.support.bands import BLADE, ally, gun, scene, status

EXAMPLES = ["kill-zone", "ford", "powder-and-smoke", "ghost-signal", "boarding-action", "last-rite"]
COVERED = status(cover="partial")


@pytest.mark.parametrize(
    ("others", "keys", "choice"),
    [
        ([ally(**status(cover="under-fire"))], {}, "suppress Bo"),
        ([], {"ada": status(resource="spent")}, "reload"),
        ([], {}, "take-cover"),
        ([], {"bo": status(hidden=True)}, "reveal"),
        ([], {"ada": COVERED}, "attack Bo"),
        ([], {"ada": COVERED, "bo": status(cover="hard")}, "flush Bo"),
        ([], {"ada": COVERED | {"weapon": gun("Breach")}, "bo": status(cover="hard")}, "breach Bo"),
        ([], {"ada": {"weapon": BLADE}}, "close Bo"),
        ([], {"ada": status(cover="under-fire") | {"tags": ["Smoke"]}}, "smoke"),
        ([], {"ada": status(cover="under-fire") | {"tags": ["Fast"]}}, "cross"),
        ([], {"bo": status(targeting="spoofed")}, "confirm Bo"),
        ([], {"threats": [{"name": "It", "kind": "orbital", "rounds": 1}]}, "shelter"),
    ],
)
def test_the_default_policy_does_what_the_situation_calls_for(others, keys, choice):
    assert enfilade.Game(scene(*others, **keys), seed=1).auto()[0]["action"] == f"Ada: {choice}"


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_plays_every_example_to_an_end(name):
    encounter = enfilade.load(name)
    for seed in range(3):
        game = enfilade.Game(encounter, seed=seed)
        game.finish()
        assert game.over


def test_there_is_an_example_for_each_era():
    eras = [enfilade.load(name).options.era for name in EXAMPLES]
    assert sorted(eras) == ["ES", "FF", "IN", "ME", "MO", "PM"]
