"""`options.order = "rolled"`."""

import itertools
import tomllib

import pytest

import enfilade
from enfilade import Game
from tests.support.encounters import encounter

RULESETS = ["victory", "ranks", "ease", "bands"]


def equals(ruleset, order="rolled", **changes):
    fighters = [
        {"name": name, "side": name.lower(), "at": [10 * x, 0]} | changes.get(name, {})
        for x, name in enumerate("ABC")
    ]
    options = {"order": order} | ({"initiative": "fixed"} if ruleset == "ease" else {})
    return encounter(ruleset, *fighters, options=options)


def turns(game, count):
    """Who has the next turns, if everyone passes."""
    names, idle = [], "end" if game.encounter.ruleset.name == "ease" else "pass"
    while len(names) < count:
        name = game.show().next
        names += [name] * (names[-1:] != [name])
        game.act(f"{name}: {idle}")
    return "".join(names)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_fall_of_the_dice_gives_another_order_which_then_stays(ruleset):
    orders = []
    for faces in itertools.product((1, 2), (1, 2, 3)):
        game = Game(equals(ruleset), dice="ask")
        for face in faces:
            game.roll([face])
        played = turns(game, 9)
        assert played == played[:3] * 3
        orders.append(played[:3])
    assert sorted(orders) == ["ABC", "ACB", "BAC", "BCA", "CAB", "CBA"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_files_order_asks_for_no_dice(ruleset):
    assert turns(Game(equals(ruleset, "file"), dice="ask"), 6) == "ABCABC"


@pytest.mark.parametrize(
    ("ruleset", "stats"), [("victory", {"wits": 6}), ("ease", {"initiative": 11})]
)
def test_only_ties_are_drawn(ruleset, stats):
    game = Game(equals(ruleset, C={"stats": stats}), dice="ask")
    game.roll([1])
    assert turns(game, 3) == "CBA"


def test_the_draw_tells_nothing_of_a_hidden_enemy():
    hidden = {"side": "a", "status": {"hidden": True}}
    three = equals("victory", A=hidden, B={"side": "a"})
    two = encounter("victory", *three.document["fighters"][1:], options={"order": "rolled"})
    for seed in range(6):
        assert Game(three, seed=seed).events("c") == Game(two, seed=seed).events("c")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_new_encounter_draws_its_ties(ruleset):
    assert tomllib.loads(enfilade.starter(ruleset))["options"] == {"order": "rolled"}


@pytest.mark.parametrize("ruleset", ["victory", "ranks"])
def test_twins_are_even_in_both_engines(ruleset):
    twin = {"weapon": "assault-rifle", "plan": ["fire" if ruleset == "ranks" else "snapshot"]}
    twins = encounter(
        ruleset,
        twin | {"name": "A", "side": "blue", "at": [0, 0]},
        twin | {"name": "B", "side": "red", "at": [20, 0]},
        options={"order": "rolled"},
    )
    plain, auto = (
        enfilade.simulate(twins, fights=400, seed=1, workers=1, engine=engine)
        for engine in ("plain", "auto")
    )
    assert plain.wins == auto.wins
    assert abs(auto.wins["blue"] - auto.wins["red"]) < 60  # Three standard errors.
