"""Preparing a fight: from nothing to its start, and losing nothing on the way."""

from playwright.sync_api import expect

import enfilade
from tests.support.browsing import PHONE, counter, press
from tests.support.preparing import Desk, picture
from tests.support.serving import duel


def test_the_gm_prepares_a_fight_without_toml(serve, sit, tmp_path):
    table = serve(duel())
    page, player = sit(table["gm"]), sit(table["blue"])
    desk = Desk(page, table["gm"])
    desk.press("Nothing")
    desk.press("Fighter")
    for side, x in (("blue", 2), ("red", 20)):
        desk.set({"Side": [side]})
        desk.click(x, 2)
    for tool, start, end in [
        ("Wall", (9, 6), (9, 15)),
        ("Door", (9, 9), (9, 10.5)),
        ("Zone", (24, 12), (27, 12)),
        ("Exit", (33, 3), (34.5, 3)),
    ]:
        desk.press(tool)
        desk.drag(start, end)
    desk.open("Blue 1")
    desk.enter({"Name": "Zoë"})
    desk.close()
    desk.drop({"yard.png": picture(24, 16)})
    desk.close("Keep the walls")
    page.reload()
    expect(counter(page, "Zoë")).to_be_visible()
    (tmp_path / "made.zip").write_bytes(desk.download()[1])
    made = enfilade.load(tmp_path / "made.zip")
    layout = made.terrain.layout
    assert (made.names, layout.bodies, made.options.order) == (("Zoë", "Red 1"), True, "rolled")
    walls = [(wall.start[1], wall.end[1], wall.door) for wall in layout.walls]
    assert walls == [(4, 6, None), (7, 10, None), (6, 7, "closed")]
    assert [(one.kind, one.centre, one.radius) for one in layout.zones] == [("smoke", (16, 8), 3)]
    press(page, "Start the fight")
    for one in (page, player):
        expect(one.locator("body:not(.preparing) #board image")).to_have_count(1)
        expect(one.locator(".zone.exit")).to_have_count(1)


def test_the_first_click_after_typing_counts_and_so_does_the_typing(serve, sit):
    table = serve(duel(map={"grid": "square", "size": [14, 6]}))
    desk = Desk(page := sit(table["gm"]), table["gm"])
    name = page.get_by_role("textbox", name="Name")
    name.fill("Old mill")
    assert desk.download()[0] == "old-mill.toml"
    page.get_by_role("textbox", name="Cell").fill("2")
    page.keyboard.press("Tab")
    page.keyboard.type("20,")
    desk.settle()  # The cell's answer has come, in the middle of the size.
    page.keyboard.type(" 10")
    name.fill("New mill")
    page.get_by_role("button", name="Start the fight").dblclick()
    expect(page.locator("body:not(.preparing) #title")).to_have_text("New mill")
    assert table["gm"].ask("map")["bounds"] == [0, 0, 40, 20]
    expect(desk.dialog).to_have_count(0)
    table["gm"].do("undo")
    assert table["gm"].ask("map")["bounds"] == [0, 0, 21, 9]


def test_a_fight_is_not_started_without_a_change_that_was_refused(serve, sit):
    table = serve(duel(map={"grid": "square", "size": [14, 6]}))
    desk = Desk(page := sit(table["gm"], refusals=True), table["gm"])
    before = table["gm"].version
    page.get_by_role("textbox", name="Size").fill("3, 3")
    page.evaluate(
        """() => {
            document.activeElement.blur();
            document.querySelector("#controls .primary").click();
        }"""
    )
    expect(page.locator("#toasts")).to_contain_text("off the map")
    desk.settle()
    expect(page.get_by_role("textbox", name="Size")).to_have_value("14, 6")
    assert table["gm"].version == before


def test_undo_outlives_a_reload_and_the_present_fight_asks_first(serve, sit):
    table = serve(duel())
    desk = Desk(page := sit(table["gm"]), table["gm"])
    desk.set({"Name": "Mine"})
    desk.press("The present fight")
    desk.close("Cancel")
    assert desk.document["name"] == "Mine"
    desk.press("The present fight")
    desk.close("Replace it")
    page.reload()
    desk.press("Undo")
    expect(page.locator("#title")).to_have_text("Mine")
    desk.press("Undo")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    desk.press("Redo")
    expect(page.locator("#title")).to_have_text("Mine")


def test_a_second_tab_starts_only_the_draft_that_it_shows(serve, sit):
    table = serve(duel())
    desk = Desk(page := sit(table["gm"], refusals=True), table["gm"])
    table["gm"].do("draft/example", name="ford")
    desk.press("Start the fight")
    expect(page.locator("#toasts")).to_contain_text("changed on another page")
    expect(page.locator("#title")).to_have_text(enfilade.load("ford").name)
    assert list(table["gm"].ask("state")["fighters"]) == ["Ada", "Bo"]
    table["gm"].do("draft/example", name="standoff")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#title")).to_have_text(enfilade.load("standoff").name)


def test_a_rename_follows_and_a_removal_says_what_went_with_it(serve, sit):
    table = serve("powder-and-smoke")
    desk = Desk(sit(table["gm"]), table["gm"])
    desk.open("Ada")
    desk.enter({"Name": "Old Ada"})
    desk.close()
    assert desk.document["pairs"][0]["between"] == ["Old Ada", "Bo"]
    desk.open("Old Ada")
    desk.close("Remove")
    expect(desk.dialog).to_contain_text("pairs: number 3")
    assert [pair["between"] for pair in desk.document["pairs"]] == [["Eve", "Bo"]]


def test_nothing_is_wider_than_a_phone(serve, sit):
    table = serve(duel())
    desk = Desk(page := sit(table["gm"], PHONE), table["gm"])
    desk.press("A trigger…")
    desk.press("Add one…")
    edges = page.locator("#top button, dialog :is(select, input, button)").evaluate_all(
        "all => all.map((one) => one.getBoundingClientRect().right)"
    )
    assert 0 < max(edges) <= PHONE["viewport"]["width"]
