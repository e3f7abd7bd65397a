"""At the table, and on a phone."""

from itertools import combinations

from playwright.sync_api import expect

from tests.support.browsing import PHONE, choose_verb, drag, log_of, pixel, press
from tests.support.serving import duel

GRID = {"grid": "square", "size": [14, 6]}
FIXED = {"initiative": "fixed"}


def test_a_waiting_turn_shows_on_every_tab_of_a_phone(serve, sit):
    table = serve(duel())
    page = sit(table["red"], PHONE)
    press(page, "Log")
    table["blue"].act("pass")
    expect(page).to_have_title("Bo’s turn · Encounter · Enfilade")
    press(page, "Bo’s turn")
    expect(page.locator(".banner")).to_be_visible()


def test_a_waiting_turn_shows_on_a_browser_tab_that_is_hidden(serve, sit):
    table = serve(duel())
    page = sit(table["red"])
    page.evaluate(
        """Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"))"""
    )
    table["blue"].act("pass")
    expect(page).to_have_title("Bo’s turn · Encounter · Enfilade")


def test_a_miss_is_said_and_a_mistyped_face_is_corrected_by_its_player(serve, sit):
    table = serve(duel(), dice="ask")
    page = sit(table["blue"], PHONE)
    page.get_by_label("Ada: precise Bo").click()
    for key in ("6", "6", "1", "Erase the last face", "5", "Enter"):
        press(page, key)
    expect(page.locator("#ticker")).to_contain_text("Ada misses Bo.")
    press(page, "Correct the last roll")
    expect(page.get_by_label("The faces")).to_have_value("6 6 5")
    for key in ("Erase the last face", "1", "Enter"):
        press(page, key)
    expect(log_of(page).nth(1)).to_have_text("Ada: precise Bo")
    expect(page.locator(".events .dice").first).to_have_text("661")
    expect(page.locator("#ticker")).not_to_contain_text("misses")
    expect(page.locator(".by-hand")).to_have_count(1)


def test_a_miss_is_said_where_the_game_itself_tells_only_the_roll(serve, sit):
    table = serve(duel("ease", options=FIXED), dice="ask")
    page = sit(table["red"])
    table["blue"].act("Ada: fire Bo")
    table["blue"].do("rolls", faces=[75])
    expect(page.locator("#ticker")).to_contain_text("Ada misses Bo.")


def test_end_is_in_view_on_a_phone(serve, sit):
    table = serve(duel("ease", options=FIXED))
    page = sit(table["blue"], PHONE)
    page.locator(".attack summary").last.scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="End", exact=True)).to_be_in_viewport(ratio=1)


def test_a_reason_is_reached_by_touch_and_by_keyboard(serve, sit):
    page = sit(serve(duel())["blue"], PHONE)
    line = page.locator(".attack[data-key] details[open] > .lines li").first
    line.tap()
    expect(page.get_by_role("tooltip")).to_have_text(line.get_attribute("title"))
    page.get_by_role("button", name="Pass", exact=True).focus()
    page.keyboard.press("Tab")
    expect(page.get_by_role("tooltip")).to_have_text("Ask the solver for the best action")


def test_buttons_use_words(serve, sit):
    page = sit(serve(duel("ease", map=GRID, options=FIXED))["blue"])
    drag(page, (0.75, 0.75), (3.75, 0.75))
    expect(page.locator(".offer")).to_contain_text("Move, zigzag")
    expect(page.locator(".attack").first).to_be_visible()
    assert [
        words for words in page.locator("button, .verb").all_inner_texts() if "=" in words
    ] == []


def test_a_verb_for_oneself_opens_with_no_enemy_filled_in(serve, sit):
    page = sit(serve(duel("bands"))["blue"])
    expect(page.locator(".attack").first).to_be_visible()
    for verb, times in [("hide", 0), ("reload", 0), ("attack", 1)]:
        choose_verb(page, verb)
        assert page.locator("form.box option:checked").all_inner_texts().count("Bo") == times
        press(page, "Cancel")


def test_captions_do_not_overlap(serve, sit):
    crowd = [{"name": f"Lieutenant {x}", "side": "red", "at": [x, 1]} for x in range(4, 9)]
    smoke = [{"kind": kind, "centre": [5, 4], "radius": 2} for kind in ("smoke", "dark")]
    page = sit(serve(duel("victory", *crowd, map=GRID | {"zones": smoke}))["blue"], PHONE)
    expect(page.locator(".caption[dy]:visible")).to_have_count(2)
    boxes = page.locator(":is(.caption, .tag text):visible").evaluate_all(
        "all => all.map((one) => one.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) > 3
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 3  # A text's box is taller than its letters.


def test_each_of_a_crowd_can_be_pointed_at(serve, sit):
    guards = {"name": "Guard", "count": 3, "side": "red", "at": [60, 4]}
    table = serve(duel("victory", guards))
    page = sit(table["blue"], PHONE)
    expect(page.locator(".counter")).to_have_count(5)
    for name in ("Guard 1", "Guard 2", "Guard 3"):
        page.mouse.click(*pixel(page, *table["blue"].ask("state")["fighters"][name]["at"]))
        expect(page.locator(".sighting h3")).to_have_text(f"Ada → {name}")
