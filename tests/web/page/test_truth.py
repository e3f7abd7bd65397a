"""What a player's page shows is so, and one intent is one action."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import choose_verb, log_of, press
from tests.support.serving import duel

THIRD = {"name": "Cy", "side": "blue", "at": [0, 2], "stats": {"dexterity": 8, "wits": 8}}


def precise(page):
    return page.locator(".attack").filter(has=page.get_by_label("Ada: precise Bo")).locator(".hit")


def test_the_odds_follow_an_edit_that_the_side_is_not_told_of_and_its_undo(serve, sit):
    table = serve(duel())
    page = sit(table["blue"])
    expect(precise(page)).to_have_text("90.7% hit")  # 14 or less on 3d6
    table["gm"].do("edits", setting="fighters.Ada.stats.dexterity=5")
    expect(precise(page)).to_have_text("50.0% hit")  # 10 or less
    table["gm"].do("undo")
    expect(precise(page)).to_have_text("90.7% hit")


def test_a_half_filled_form_outlasts_an_update_and_shows_the_new_odds(serve, sit):
    table = serve(duel())
    page = sit(table["blue"])
    page.get_by_label("Type an action").fill("kne")
    choose_verb(page, "precise")
    expect(page.locator(".preview .hit")).to_have_text("90.7% hit")
    table["gm"].do("edits", setting="fighters.Ada.stats.dexterity=5")
    expect(page.locator(".preview .hit")).to_have_text("50.0% hit")
    expect(page.get_by_label("Type an action")).to_have_value("kne")
    page.locator("form.box .primary").click()
    expect(log_of(page).nth(1)).to_have_text("Ada: precise Bo")
    expect(page.locator("form.box")).to_have_count(0)


@pytest.mark.parametrize("button", [".banner button", ".go"])
def test_a_late_tap_on_the_same_link_does_not_play_the_next_turn(serve, sit, button):
    table = serve(duel("victory", THIRD))
    table["gm"].do("edits", setting="fighters.Bo.armour=40")
    page = sit(table["blue"], stopped_clock=True)
    expect(page.locator(button).first).to_be_enabled()
    table["blue"].act("Ada: pass")
    expect(page.locator(".banner")).to_contain_text("Cy’s turn")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    page.clock.run_for(500)
    page.locator(button).first.click(force=True)
    page.clock.run_for(500)
    assert sent == []
    page.locator(button).first.click()
    expect(page.locator(".banner")).to_contain_text("Waiting")
    assert len(sent) == 1


def test_sides_keep_their_colours_when_the_first_enemy_is_seen(serve, sit):
    fighters = {"fighters.Ada.side": "raiders", "fighters.Bo.side": "guards"}
    table = serve(duel())
    table["gm"].do("edits", settings=[f"{path}={side}" for path, side in fighters.items()])
    table["gm"].do("edits", setting="fighters.Bo.status.hidden=true")
    table.tokens = table["gm"].ask("tokens")["tokens"]
    page = sit(table["raiders"])
    expect(page.locator(".counter")).to_have_count(1)
    ada = page.locator('[data-fighter="Ada"] .shape')
    before = ada.get_attribute("style")
    table["gm"].do("edits", setting="fighters.Bo.status.hidden=false")
    expect(page.locator(".counter")).to_have_count(2)
    assert ada.get_attribute("style") == before
    assert page.locator('[data-fighter="Bo"] .shape').get_attribute("style") != before


def test_a_side_can_be_left_to_search(serve, sit):
    table = serve(duel())
    page = sit(table["gm"])
    switch = page.get_by_role("switch", name="Leave red to search")
    switch.click()
    expect(switch).to_be_checked()
    press(page, "Pass")
    expect(page.locator('.events > [data-type="acted"]').nth(1)).to_contain_text("Bo: ")
    press(page, "Undo")
    expect(log_of(page)).to_have_count(1)
