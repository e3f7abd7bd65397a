"""Nothing is rebuilt under someone's hand."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import press
from tests.support.serving import duel

SCRATCH = """async () => {
    Object.assign(window, await import("./static/dom.js"));
    window.panel = document.body.appendChild(html("div", { id: "panel" }));
    document.getElementById("table").hidden = true;
}"""


@pytest.fixture
def scratch(serve, sit):
    """A page with an empty `panel`, and dom.js at hand."""
    page = sit(serve(duel())["blue"])
    page.evaluate(SCRATCH)
    return page


def test_a_click_outlasts_an_update_and_runs_the_new_handler(scratch):
    show = "n => fill(panel, n > 1 && html('i'), button('Start', () => (window.pressed = n)))"
    scratch.evaluate(show, 1)
    scratch.get_by_role("button", name="Start").hover()
    scratch.mouse.down()
    scratch.evaluate(show, 2)
    scratch.mouse.up()
    assert scratch.evaluate("pressed") == 2


def test_typing_outlasts_reordering_and_gives_way_once_it_is_sent(scratch):
    show = """([keys, value]) => fill(panel, [...keys].map(
        (key) => html("input", { "data-key": key, id: key, value, onchange() {} })
    ))"""
    scratch.evaluate(show, ["abc", "old"])
    scratch.locator("#c").fill("hll")
    scratch.keyboard.press("Home")
    scratch.keyboard.press("ArrowRight")
    scratch.evaluate(show, ["cba", "new"])
    scratch.keyboard.type("e")
    values = "[...panel.children].map((box) => box.id + box.value)"
    assert scratch.evaluate(values) == ["chell", "bnew", "anew"]
    scratch.keyboard.press("Tab")
    scratch.evaluate(show, ["cba", "new"])
    assert scratch.evaluate(values) == ["cnew", "bnew", "anew"]


def test_a_kept_part_and_an_opened_fold_stay_as_they_are(scratch):
    scratch.evaluate("window.part = keep(html('div', {}, html('input', { id: 'inner' })))")
    show = """n => fill(panel, html("div", {}, html("div", {}, n), part),
        html("details", {}, html("summary", {}, "More"), n))"""
    scratch.evaluate(show, 1)
    scratch.get_by_text("More").click()
    scratch.locator("#inner").fill("typed")
    scratch.evaluate(show, 2)
    expect(scratch.locator("#inner")).to_be_focused()
    expect(scratch.locator("#panel details[open]")).to_have_text("More2")


def test_the_first_click_after_typing_a_name_counts(serve, sit):
    page = sit(serve(duel())["gm"])
    press(page, "Prepare")
    page.get_by_label("Name", exact=True).fill("Dawn")
    page.get_by_role("button", name="Start the fight").hover()
    page.mouse.down()
    expect(page.locator("#title")).to_have_text("Dawn")
    page.mouse.up()
    expect(page.locator(".banner")).to_be_visible()
    expect(page.locator("#title")).to_have_text("Dawn")
