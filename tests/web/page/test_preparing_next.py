"""From one fight to the next."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import press
from tests.support.preparing import Desk
from tests.support.serving import duel


@pytest.fixture
def gm(serve):
    """Ada has won, wounded and short of rounds."""
    gm = serve(duel(rules={"precise": {"goal": 1}}, map={"grid": "square", "size": [14, 6]}))["gm"]
    for setting in ("Ada.loaded=4", "Ada.status.flesh=2", "Ada.at=[5,3]", "Bo.status.serious=9"):
        gm.do("edits", setting=f"fighters.{setting}")
    assert gm.ask("state")["winner"] == "blue"
    return gm


def fighters(gm):
    return gm.ask("draft")["view"]["situation"]["fighters"]


@pytest.mark.parametrize(
    ("onto", "size", "at"), [("an empty map", [24, 16], [3, 3]), ("this map", [14, 6], [5, 3])]
)
def test_the_survivors_go_on_as_they_are(gm, sit, onto, size, at):
    wounds = gm.ask("state")["fighters"]["Ada"]["wounds"]
    desk = Desk(sit(gm), gm, "Next fight")
    expect(desk.dialog.get_by_role("checkbox", name="Bo")).not_to_be_checked()
    desk.enter({"Onto": [onto]})
    desk.close("Carry them over")
    (ada,) = fighters(gm).values()
    assert (ada["loaded"], ada["wounds"], ada["at"]) == (4, wounds, at)
    assert (desk.document["map"]["size"], desk.document["rules"]) == (
        size,
        {"precise": {"goal": 1}},
    )


def test_a_survivor_takes_the_place_kept_for_it_in_the_draft(gm, sit):
    document = gm.ask("draft")["document"] | {"name": "The van"}
    document["fighters"][0] |= {"at": [1, 1], "status": {}, "orders": "hold"}
    gm.http.put("draft", json={"document": document})
    desk = Desk(page := sit(gm), gm)
    desk.press("Its survivors…")
    desk.close("Carry them over")
    ada = desk.document["fighters"][0]
    assert (ada["at"], ada["orders"], ada["loaded"], ada["status"]) == (
        [1, 1],
        "hold",
        4,
        {"flesh": 2},
    )
    press(page, "Undo")
    desk.settle()
    assert fighters(gm)["Ada"]["loaded"] == 10
