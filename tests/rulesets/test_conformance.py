"""Every bundled example, and so every ruleset, keeps the same promises."""

import pytest

import enfilade
from enfilade.testing.conformance import check_conformance

EXAMPLES = [example["name"] for example in enfilade.examples()]


@pytest.mark.parametrize("name", EXAMPLES)
def test_random_legal_play_keeps_every_promise(name):
    check_conformance(enfilade.load(name), games=2)


@pytest.mark.parametrize("name", EXAMPLES)
def test_and_with_an_enemy_hidden(name):
    last = enfilade.load(name).names[-1]
    check_conformance(enfilade.load(name, [f'fighters."{last}".status.hidden=true']), games=1)


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_default_policy_fights_to_an_end(name):
    game = enfilade.Game(enfilade.load(name), seed=2)
    game.finish()
    assert game.over
