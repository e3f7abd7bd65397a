"""Close quarters, areas and waypoints, by pointer."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import choose_verb, counter, log_of, pixel, press
from tests.support.serving import duel

GRID = {"grid": "square", "size": [14, 6], "cell": 1}


def click(page, x, y):
    """Click the middle of a cell."""
    page.mouse.click(*pixel(page, x + 0.5, y + 0.5))


def told(page, words):
    expect(log_of(page).filter(has_text=words).first).to_be_attached()


def test_a_grenade_is_aimed_on_the_map_with_who_is_at_risk(serve, sit):
    table = serve(duel("victory", {"name": "Cy", "side": "blue", "at": [9, 4]}, map=GRID))
    table["gm"].do("edits", setting='fighters.Ada.carries=["grenade"]')
    page = sit(table["blue"])
    click(page, 10, 2)
    press(page, "Throw…")
    expect(page.locator(".marker.aimed")).to_have_attribute("r", "5")
    expect(page.locator(".caught")).to_contain_text(["Bo", "Cy"])
    expect(page.locator(".at-risk")).to_have_count(page.locator(".caught").count())
    click(page, 13, 0)
    expect(page.locator(".marker.aimed")).to_have_attribute("cx", "13.5")
    page.locator("form.box .primary").click()
    told(page, "Ada throws a grenade at 13,0.")
    expect(page.locator(".marker.aimed")).to_have_count(0)


@pytest.mark.parametrize(("ruleset", "verb"), [("ease", "Area…"), ("bands", "Suppress…")])
def test_area_fire_is_aimed_on_the_map(serve, sit, ruleset, verb):
    options = {"initiative": "fixed"} if ruleset == "ease" else {}
    table = serve(duel(ruleset, map=GRID, options=options))
    table["gm"].do("edits", setting="fighters.Ada.weapon=assault-rifle")
    page = sit(table["blue"])
    click(page, 9, 0)
    page.locator(".offer").get_by_text(verb).click()
    expect(page.locator(".marker.aimed")).to_have_attribute("cx", "9.5")
    expect(page.locator("form.box .preview h4").first).to_contain_text("risk")


def test_a_move_takes_waypoints(serve, sit):
    page = sit(serve(duel(map=GRID))["blue"])
    click(page, 0, 3)
    press(page, "Go on from here…")
    click(page, 2, 0)
    expect(page.locator(".waypoint")).to_have_count(1)
    press(page, "Move 6 m")
    told(page, "Ada moves 6 m to 2,0.")


def test_a_blow_first_aid_and_dragging(serve, sit):
    fallen = {"name": "Cy", "side": "blue", "at": [0, 1], "status": {"serious": 30}}
    table = serve(duel("victory", fallen, map=GRID))
    table["gm"].do("edits", setting="fighters.Bo.at=[1,0]")
    page = sit(table["blue"])
    for act, words in [
        (page.get_by_label("Ada: strike Bo").click, "Ada: strike Bo"),
        (lambda: press(page, "Aid Cy"), "Ada: aid Cy"),
        (lambda: (click(page, 2, 3), page.locator(".offer").get_by_text("Drag Cy").click()), "2,3"),
    ]:
        act()
        told(page, words)
        table["gm"].do("undo")
        expect(log_of(page)).to_have_count(1)


def test_a_form_takes_its_target_from_the_map(serve, sit):
    page = sit(
        serve(duel("victory", {"name": "Di", "side": "red", "at": [8, 4]}, map=GRID))["blue"]
    )
    choose_verb(page, "precise")
    counter(page, "Di").click()
    expect(page.locator('form.box select[data-key="target"]')).to_have_value("Di")


def test_surrender(serve, sit):
    page = sit(serve(duel(map=GRID))["blue"])
    choose_verb(page, "surrender")
    page.locator("form.box .primary").click()
    expect(page.locator(".banner")).to_contain_text("Red wins")
    expect(page.locator('[data-fighter="Ada"]')).to_contain_text("surrendered")
