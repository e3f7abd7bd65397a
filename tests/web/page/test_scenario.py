"""A scenario in play."""

from playwright.sync_api import expect

from tests.support.browsing import PHONE, counter, log_of, pixel, press
from tests.support.serving import duel

GRID = {"grid": "square", "size": [14, 6]}
VAN = {
    "map": GRID,
    "places": {"van": {"centre": [0.5, 0.5], "radius": 2, "exit": True}},
    "objectives": [
        {"side": "blue", "when": "left Ada", "name": "Ada gets away"},
        {"side": "red", "when": "after 3", "name": "Help comes"},
        {"side": "red", "when": "hurt Ada", "name": "First blood", "secret": True},
    ],
}
RESERVE = {"name": "Cy", "side": "blue", "at": [3, 3], "arrives": "round 2"}


def test_the_objectives_and_the_clock_are_in_view_and_one_is_met_by_pointer(serve, sit):
    page = sit(serve(duel("victory", RESERVE, **VAN))["blue"], PHONE)
    objectives = page.locator(".objectives li")
    expect(objectives).to_contain_text(["Ada gets away", "Help comes"])
    expect(objectives).to_have_count(2)
    expect(objectives.last).to_be_in_viewport()
    expect(page.locator(".round")).to_have_text("Round1 of 3")
    expect(page.locator(".counter")).to_have_count(2)
    expect(page.locator("#board")).to_contain_text("van", ignore_case=True)
    press(page, "Leave")
    expect(page.locator(".banner")).to_contain_text("Blue winsAda gets away")
    expect(page.locator(".counter")).to_have_count(1)


def test_the_gm_adds_a_fighter_on_the_map_and_removes_another(serve, sit):
    table = serve(duel(map=GRID))
    page, player = sit(table["gm"]), sit(table["red"])
    page.mouse.click(*pixel(page, 8.25, 5.25))
    press(page, "Add a fighter")
    page.get_by_label("Name").fill("Gil")
    page.get_by_label("Side", exact=True).fill("red")
    press(page, "Add")
    expect(counter(player, "Gil")).to_be_visible()
    gil = table["gm"].ask("fighter", fighter="Gil")["values"]
    assert (gil["at"], gil["stats"]["dexterity"]) == ([5, 3], 9)
    press(page, "Edit Bo")
    press(page, "Remove")
    expect(counter(player, "Bo")).to_have_count(0)
    expect(page.locator(".banner")).to_contain_text("Ada’s turn")


def test_reviving_someone_after_the_end_is_explained(serve, sit):
    table = serve(duel())
    page = sit(table["blue"])
    for setting in ("status.serious=99", "spare=1", "status.serious=0"):
        table["gm"].do("edits", setting=f"fighters.Bo.{setting}")
    expect(log_of(page).filter(has_text="The fight is")).to_have_text(
        [
            "The fight is over: blue wins.",
            "The fight is on again: the GM has changed what ended it.",
        ]
    )


def test_a_player_gets_a_link_that_plays_only_their_fighter(serve, sit):
    cy = {"name": "Cy", "side": "blue", "at": [0, 2], "player": "Kim"}
    table = serve(duel("victory", cy | {"stats": {"dexterity": 8, "wits": 8}}))
    gm = sit(table["gm"])
    press(gm, "Links")
    expect(gm.get_by_label("The link for Kim")).to_have_value(table["player:Kim"].link)
    page = sit(table["player:Kim"])
    expect(page.locator(".viewer")).to_have_text("Kim")
    expect(page.locator(".banner")).to_contain_text("Waiting")
    table["blue"].act("Ada: pass")
    press(page, "Pass")
    expect(log_of(page).last).to_have_text("Cy: pass")
