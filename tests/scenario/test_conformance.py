"""The conformance suite takes a scenario, and catches a ruleset that would break one."""

import pytest

from enfilade.kit import check_conformance
from enfilade.testing.scenarios import check_scenarios
from tests.support.scenarios import VAN, fighter, scene


def test_random_play_of_a_scenario_keeps_every_promise(ruleset):
    weapon = "pistol" if ruleset == "nerve" else "assault-rifle"
    cast = [
        fighter("Ada", "blue", 29, weapon=weapon),
        fighter("Al", "green", 25, weapon=weapon),
        fighter("Bo", "red", 15, weapon=weapon, breaks="round 2"),
        fighter("Cy", "red", 20, weapon=weapon, arrives="round 2"),
        fighter("Di", "crowd", 22, 14),
    ]
    encounter = scene(
        ruleset,
        cast,
        places=VAN,
        sides={"green": {"allies": "blue"}, "crowd": {"neutral": True}},
        objectives=[{"side": "blue", "when": "holds green van rounds=2", "secret": True}],
        triggers=[{"when": "round 2", "say": "Now!", "set": "fighters.Bo.status.posture=prone"}],
    )
    check_conformance(encounter, games=1, decisions=25)


def test_a_ruleset_that_orders_its_round_before_beginning_it_is_caught(monkeypatch):
    encounter = scene("victory")

    def begin_round(self, fight):
        order = tuple(one.name for one in fight.fighters if not one.down)
        fight.begin_round()
        fight.scene.to_act = order

    monkeypatch.setattr(type(encounter.ruleset), "begin_round", begin_round)
    with pytest.raises(AssertionError, match="one who arrives as a round begins acts in it"):
        check_scenarios(encounter)
