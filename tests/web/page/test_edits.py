"""A Save is one edit."""

from playwright.sync_api import expect

from tests.support.browsing import press
from tests.support.serving import duel


def card(page, name):
    return page.locator(".card").filter(has_text=name)


def test_a_refused_save_does_nothing_and_the_corrected_one_is_one_undo(serve, sit):
    table = serve(duel())
    page, before = sit(table["gm"], refusals=True), table["gm"].ask("state")
    press(page, "Edit Bo")
    page.get_by_label("Weapon").select_option("derringer")
    page.get_by_label("Loaded").fill("9")
    press(page, "Save")
    expect(page.locator("#toasts")).to_contain_text("fighters.Bo.loaded")
    assert table["gm"].ask("state") == before
    page.get_by_label("Loaded").fill("1")
    press(page, "Save")
    expect(card(page, "Bo")).to_contain_text(f"derringer · 1 + {before['fighters']['Bo']['spare']}")
    press(page, "Undo")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert table["gm"].ask("state") == before


def test_unticking_one_wound_leaves_the_count_of_another(serve, sit):
    table = serve(duel("ranks"))
    table["gm"].do("edits", setting='fighters.Bo.status.wounds=["hurt","scratch","scratch"]')
    page = sit(table["gm"])
    press(page, "Edit Bo")
    page.get_by_label("hurt", exact=True).uncheck()
    press(page, "Save")
    expect(card(page, "Bo").locator(".vigour")).to_have_text("Scratch ×2")


def test_a_side_retyped_in_capitals_keeps_its_link(serve, sit):
    table = serve(duel())
    page, player = sit(table["gm"]), sit(table["blue"])
    press(page, "Edit Ada")
    page.get_by_label("Side", exact=True).fill("Blue")
    page.get_by_label("Spare").fill("3")
    press(page, "Save")
    expect(card(player, "Ada")).to_contain_text("+ 3")
