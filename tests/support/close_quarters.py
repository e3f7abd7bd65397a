"""Small scenes for the verbs that the games share, and rolls that always succeed or fail."""

import pytest

import enfilade
from tests.support.encounters import encounter

each_game = pytest.mark.parametrize("game", ["victory", "ranks"])
with_ease = pytest.mark.parametrize("game", ["victory", "ranks", "ease"])
"""For a test that rests on no one game's speed, cover or turns."""
SURE, HOPELESS = "mod=50", "mod=-50"
HURT = {"victory": {"serious": 1}, "ranks": {"wounds": ["hurt"]}, "ease": {"wounds": 1}}
DOWN = {"victory": {"serious": 3}, "ranks": {"wounds": ["incapacitated"]}, "ease": {"wounds": 4}}
COVER = {"victory": "heavy", "ranks": "nearly-full"}
SQUARES = {"grid": "square", "cell": "5 ft"}


def one(name, side, x, y=0, **keys):
    return {"name": name, "side": side, "at": [x, y], **keys}


def wall(x0, y0, x1, y1, **keys):
    return {"from": [x0, y0], "to": [x1, y1], **keys}


def room(left, top, right, bottom):
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return [wall(*corners[side - 1], *corners[side]) for side in range(4)]


def begun(game, *fighters, **sections):
    """A game in which it is the first fighter's turn."""
    return enfilade.Game(encounter(game, *fighters, **sections), seed=1)


def come_round(game, name="Ada"):
    """Everyone passes until this fighter has an ordinary turn."""
    for _ in range(50):
        if tuple(game.show().timeline[0]) == (name, ""):
            return game
        game.act("pass")
    raise AssertionError(f"{name} gets no turn")


def place_of(game, name):
    return tuple(game.show().fighters[name].at)


def kinds(events):
    return [event["type"] for event in events]
