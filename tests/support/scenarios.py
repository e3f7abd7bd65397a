"""Scenarios in any ruleset, played with no dice and no policy."""

import pytest

import enfilade
from tests.support.encounters import encounter

RULESETS = ["victory", "ranks", "ease", "bands", "nerve"]
_FALLEN = {
    "victory": "serious=9",
    "ranks": 'wounds=["incapacitated"]',
    "ease": "wounds=9",
    "bands": "wounds=9",
    "nerve": "shaken=3",
}
_SCRATCHED = {
    "victory": "flesh=1",
    "ranks": 'wounds=["hurt"]',
    "ease": "wounds=1",
    "bands": "wounds=1",
    "nerve": "shaken=1",
}
SHOOT = {"victory": "fire", "ranks": "fire", "ease": "fire", "bands": "attack", "nerve": "shoot"}
VAN = {"van": {"centre": [30, 10], "radius": 2, "exit": True}}


def fighter(name, side, x=0, y=10, **keys):
    return {"name": name, "side": side, "at": [x, y], **keys}


def trio(**keys):
    """Ada against Bo and Cy. A keyword gives one of them further keys."""
    cast = [fighter("Ada", "blue", 5), fighter("Bo", "red", 15), fighter("Cy", "red", 20)]
    return [one | keys.get(one["name"], {}) for one in cast]


def scene(ruleset, fighters=None, **sections):
    """With `ease`, the order is that of the file."""
    if ruleset == "ease":
        sections.setdefault("options", {"initiative": "fixed"})
    return encounter(ruleset, *(fighters or trio()), **sections)


def start(ruleset, fighters=None, **sections):
    return enfilade.Game(scene(ruleset, fighters, **sections), seed=0)


def problems(ruleset="victory", fighters=None, **sections):
    with pytest.raises(enfilade.InputError) as raised:
        scene(ruleset, fighters, **sections)
    return str(raised.value)


def fell(game, name):
    return game.set(f'fighters."{name}".status.{_FALLEN[game.show().ruleset]}')


def scratch(game, name):
    return game.set(f'fighters."{name}".status.{_SCRATCHED[game.show().ruleset]}')


def pass_until(game, stop):
    """Everyone passes until `stop(situation)` or the end. Returns each turn's round and name."""
    turns = []
    while not (shown := game.show()).over and not stop(shown):
        assert len(turns) < 500
        turns.append((shown.round, shown.next))
        game.act("pass")
    return turns


def pass_rounds(game, last):
    return pass_until(game, lambda shown: shown.round > last)


def take_turn(game, name, action):
    pass_until(game, lambda shown: shown.next == name)
    return game.act(action)


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def states(game, side=None):
    return {name: one.state for name, one in game.show(side).fighters.items()}
