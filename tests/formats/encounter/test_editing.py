"""Several settings are one edit."""

import pytest

import enfilade
from enfilade.core.registry import ruleset_names
from tests.support.encounters import state_of
from tests.support.serving import duel


def arms(game, name):
    fighter = state_of(game, name)
    return [(arm.weapon.name, arm.loaded) for arm in (fighter, *fighter.stowed)]


@pytest.fixture
def drawn():
    """Cy began with a shotgun, which has 1 round left, and now holds a pistol with 3."""
    cy = {"name": "Cy", "side": "blue", "at": [0, 2], "weapon": "shotgun", "loaded": 1}
    cy |= {"carries": ["pistol"], "stats": {"initiative": 30}}
    game = enfilade.Game(duel("ease", cy, options={"initiative": "fixed"}), seed=1)
    game.act("Cy: draw pistol")
    game.set("fighters.Cy.loaded=3")
    return game


def test_a_refused_setting_takes_the_others_with_it():
    game = enfilade.Game(duel(), seed=1)
    before = game.show(), game.events()
    with pytest.raises(enfilade.InputError, match=r"fighters\.Bo\.loaded"):
        game.set("fighters.Bo.weapon=derringer", "fighters.Bo.loaded=9")
    assert (game.show(), game.events()) == before


def test_settings_in_any_order_are_one_event_and_one_undo():
    game = enfilade.Game(duel(), seed=1)
    before = game.show()
    events = game.set("fighters.Bo.loaded=1", "fighters.Bo.spare=7", "fighters.Bo.weapon=derringer")
    bo = game.show().fighters["Bo"]
    assert (bo.weapon, bo.loaded, bo.spare) == ("derringer", 1, 7)
    assert [event["type"] for event in events] == ["edited"]
    game.undo()
    assert game.show() == before


def test_settings_that_are_good_only_together_are_taken():
    game = enfilade.Game(duel(map={"size": [12, 4]}), seed=1)
    game.set("fighters.Bo.at=[20,0]", "map.size=[30,4]")
    assert game.show().fighters["Bo"].at == (20, 0)


@pytest.mark.parametrize("more", [[], ['fighters.Cy.carries=["pistol"]']])
def test_a_carried_weapon_put_in_hand_changes_places_and_keeps_its_rounds(drawn, more):
    drawn.set("fighters.Cy.weapon=shotgun", *more)
    assert arms(drawn, "Cy") == [("shotgun", 1), ("pistol", 3)]


def test_what_is_carried_is_as_stated_whatever_the_file_said(drawn):
    drawn.set('fighters.Cy.carries=["pistol"]')
    assert [name for name, _ in arms(drawn, "Cy")] == ["pistol", "pistol"]
    drawn.set("fighters.Cy.carries=")
    assert arms(drawn, "Cy") == [("pistol", 3)]


def test_a_side_keeps_its_spelling():
    game = enfilade.Game(duel(), seed=1)
    game.set("fighters.Ada.side=BLUE")
    assert (game.encounter.sides, game.show().fighters["Ada"].side) == (("blue", "red"), "blue")


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_the_last_of_a_side_can_be_given_to_a_new_one(ruleset):
    game = enfilade.Game(duel(ruleset), seed=1)
    game.set("fighters.Ada.side=raiders")
    assert game.encounter.sides == ("raiders", "red")
    assert list(game.show("raiders").fighters) == ["Ada", "Bo"]
