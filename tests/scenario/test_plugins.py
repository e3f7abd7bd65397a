"""A plug-in that had a word before the engine did keeps it."""

from importlib.metadata import EntryPoint

import pytest

import enfilade
from enfilade import kit
from enfilade.core import registry
from enfilade.kit.turns import QueueRuleset
from tests.support.encounters import state_of
from tests.support.scenarios import scene, states, trio


class Fighter(kit.Fighter):
    orders: kit.Key[int] = 0
    state: kit.Status[str] = "calm"


class Extras(kit.Numbers, frozen=True):
    objectives: int = 0


class Leave(kit.Action, frozen=True):
    """Go on leave."""

    verb = "leave"

    def run(self, fight, dice):
        fight[self.actor].state = "rested"


class Wordy(QueueRuleset):
    name, title = "wordy", "a game with words of its own"
    actions = (Leave,)
    fighter, extras = Fighter, Extras
    rulebook = property(lambda self: {})
    gear = property(lambda self: {})

    def candidates(self, fight, actor, targets):
        return [Leave(actor.name)]

    def harm(self, fight, fighter):
        return float(fighter.down)

    def wounds(self, fight, fighter):
        return fighter.state


@pytest.fixture
def wordy(monkeypatch):
    monkeypatch.setitem(registry._entry_points(), "wordy", EntryPoint("wordy", "", ""))
    load = registry._load
    monkeypatch.setattr(registry, "_load", lambda name: WORDY if name == "wordy" else load(name))


WORDY = Wordy()


def test_its_verb_its_fields_and_its_key_win_and_it_gets_the_rest(wordy):
    encounter = scene("wordy", trio(Ada={"orders": 7}, Cy={"arrives": "round 2"}), objectives=3)
    game = enfilade.Game(encounter)
    game.act("Ada: leave")
    ada = state_of(game, "Ada")
    assert (encounter.extras.objectives, ada.orders, ada.state) == (3, 7, "rested")
    game.act("Bo: surrender")
    assert states(game) == {"Ada": "up", "Bo": "surrendered", "Cy": "up"}
