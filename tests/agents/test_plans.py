"""A move in a plan goes on over as many turns as it takes."""

import pytest

from tests.promises.conftest import nerve  # noqa: F401 (a fixture)
from tests.scenario.conftest import ruleset  # noqa: F401 (a fixture)
from tests.support.scenarios import VAN, of_type, scene, start, states, trio

# ruff: noqa: F811 (fixtures are asked for by name)


def acts_of_ada(game, most):
    """Ada follows her plan and the others pass, until she has done so many things."""
    acts = []
    while len(acts) < most and not game.over:
        if game.show().next == "Ada":
            acts += [one["action"].removeprefix("Ada: ") for one in of_type(game.auto(), "acted")]
        else:
            game.act("pass")
    return acts


def test_the_next_step_waits_until_the_fighter_is_there(ruleset):
    cast = trio(Ada={"at": [0, 0], "plan": ["move to=30,10", "leave"]})
    game = start(ruleset, cast, places=VAN)
    *legs, last, leave = [act for act in acts_of_ada(game, 40) if act != "end"]
    assert (last, leave, states(game)["Ada"]) == ("move to=30,10", "leave", "left")
    assert legs and all(leg.startswith("move to=") for leg in legs)


@pytest.mark.parametrize(
    ("ruleset", "verb", "metres"),
    [("victory", "move", 15), ("bands", "move", 6), ("bands", "rush", 12)],
)
def test_each_leg_is_as_long_as_its_own_verb_allows(ruleset, verb, metres):
    game = start(ruleset, trio(Ada={"at": [0, 0], "plan": [f"{verb} to=50,0"]}))
    assert acts_of_ada(game, 2) == [f"{verb} to={metres},0", f"{verb} to={2 * metres},0"]


def test_it_goes_on_with_no_enemy_in_sight_and_opens_a_door():
    walls = [
        {"from": [10, 0], "to": [10, 9]},
        {"from": [10, 9], "to": [10, 11], "door": "closed"},
        {"from": [10, 11], "to": [10, 20]},
    ]
    cast = trio(Ada={"plan": ["move to=12,3", "surrender"]})
    acts = acts_of_ada(start("victory", cast, map={"size": [40, 20], "walls": walls}), 9)
    assert ([act.split()[0] for act in acts], acts[2]) == (
        ["move", "open", "move", "surrender"],
        "move to=12,3",
    )


def test_two_moves_make_a_patrol():
    game = start("victory", trio(Ada={"at": [0, 0], "plan": ["move to=20,0", "move to=0,0"]}))
    assert acts_of_ada(game, 5) == [f"move to={x},0" for x in (15, 20, 5, 0, 15)]


def test_a_move_off_the_map_is_warned_of():
    fight = scene("victory", trio(Ada={"plan": ["move to=58,10"]}), map={"size": [40, 20]})
    assert "fighters.Ada.plan[0]: 58,10 is off the map" in fight.warnings[0]
