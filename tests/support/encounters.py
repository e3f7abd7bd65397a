"""Building small encounters and driving games in tests."""

from pathlib import Path

import pytest

import enfilade
from enfilade.app.game import referee_of
from enfilade.formats.encounter.building import build

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are not here")


def encounter(ruleset, *fighters, **sections):
    """An encounter from `[[fighters]]` tables and other top-level keys."""
    return build({"ruleset": ruleset, "fighters": list(fighters), **sections}, "test")


def real_dice(encounter):
    """A game that asks for every die."""
    return enfilade.Game(encounter, seed=0, dice="ask")


def play(game, action, *rolls):
    """Take an action, enter each roll's faces, and return the events."""
    events = game.act(action)
    for faces in rolls:
        events += game.roll(faces if isinstance(faces, list | tuple) else [faces])
    return events


def state_of(game, name):
    """A fighter's draft, for the fields that `show` leaves out."""
    return referee_of(game).fight()[name]


def lines(subject, action):
    """The sum of an action's modifiers for each rule."""
    sums = {}
    for modifier in enfilade.odds(subject, [action]).modifiers:
        sums[modifier.rule] = sums.get(modifier.rule, 0) + modifier.value
    return sums


def refusal(subject, action):
    """The refusal of an action: in turn for a game, turn order aside for an encounter."""
    with pytest.raises(enfilade.Refused) as raised:
        subject.act(action) if isinstance(subject, enfilade.Game) else enfilade.odds(
            subject, action
        )
    return raised.value
