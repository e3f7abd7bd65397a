"""Fighters and duels for the tests of ranks."""

import enfilade
from tests.support.encounters import encounter

BLANKS = [0, 0, 0, 0]


def fighter(name, side, at=(0, 0), **keys):
    return {"name": name, "side": side, "at": list(at), **keys}


def duel(ada=None, bo=None, apart=20, **sections):
    """Ada's pistol at half range, where a shot has no modifier, and Bo unarmed."""
    ada = fighter("Ada", "blue", weapon="pistol") | (ada or {})
    return encounter("ranks", ada, fighter("Bo", "red", (apart, 0)) | (bo or {}), **sections)


def faces(total):
    """Four Fudge dice that add up to `total`."""
    return [1 if total > 0 else -1] * abs(total) + [0] * (4 - abs(total))


def slot(game):
    """Whose decision it is: "Ada" for an ordinary turn, "Ada!" for a chance to fire."""
    name, label = game.show().timeline[0]
    return name + "!" * bool(label)


def pass_until(game, wanted):
    """Everyone passes until that slot comes. Returns the slots that went by."""
    passed = []
    while slot(game) != wanted:
        passed.append(slot(game))
        assert len(passed) < 60, f"{wanted} never comes"
        game.act("pass")
    return passed


def slots(game, count):
    """The next slots, with everyone passing."""
    passed = []
    for _ in range(count):
        passed.append(slot(game))
        game.act("pass")
    return " ".join(passed)


def at_a_chance(encounter, name="Ada"):
    """A game with real dice, in which this fighter has a chance to fire."""
    game = enfilade.Game(encounter, seed=0, dice="ask")
    pass_until(game, f"{name}!")
    return game


def odds_on(subject, *actions, target="Bo"):
    return enfilade.odds(subject, actions).targets[target]


def texts(events):
    return [event["text"] for event in events]
