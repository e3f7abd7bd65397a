"""What a side is told of its own attack on someone whom it cannot see."""

import pytest

import enfilade
from tests.support.bands import scene, status


def told(action, side="blue", apart=31, **keys):
    game = enfilade.Game(scene(apart=apart, bo=status(**keys)), seed=0)
    game.act(action)
    return game.events(side)[1:]


@pytest.mark.parametrize("targeting", ["concealed", "spoofed"])
def test_the_six_steps_are_told_without_the_place(targeting):
    action = "Ada: attack Bo outcome=clean"
    events = told(action, targeting=targeting, cover="partial")
    assert events[0]["text"] == action
    assert [event["step"] for event in events if "step" in event] == [1, 2, 3, 4, 5, 6]
    assert events[-1]["change"] == "connected"
    assert events == told(action, apart=40, targeting=targeting, cover="hard")
    for side in (None, "red"):
        whole = told(action, side, targeting=targeting, cover="partial")
        assert [event["distance"] for event in whole if event["type"] == "measured"] == ["31 m"]


def test_fire_on_the_area_of_someone_hidden_does_not_name_them():
    events = told("Ada: suppress Bo outcome=clean", targeting="hidden")
    assert events
    assert "Bo" not in str(events)
