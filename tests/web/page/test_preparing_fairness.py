"""Is this fair? Everyone here follows a plan, so nothing rests on the default policy."""

import re

from playwright.sync_api import expect

from tests.support.browsing import counter, press
from tests.support.encounters import encounter
from tests.support.preparing import Desk
from tests.support.serving import PATIENCE


def shoot_out(**sections):
    armed = {"weapon": "medium-pistol", "plan": ["fire"]}
    ada = {"name": "Ada", "side": "blue", "at": [1, 1], "stats": {"dexterity": 8, "shoot": 6}}
    thug = {"name": "Thug", "side": "red", "at": [9, 1], "stats": {"dexterity": 4, "shoot": 2}}
    return encounter("victory", ada | armed, thug | armed, **sections)


def test_the_answer_fills_in_and_a_typical_fight_can_be_watched(serve, sit):
    clock = [{"side": "red", "when": "after 2", "name": "Help comes"}]
    gm = serve(shoot_out(objectives=clock))["gm"]
    desk = Desk(page := sit(gm), gm)
    verdict = page.locator(".verdict")
    verdict.evaluate(
        """(element) => {
            window.shown = [];
            const note = () => shown.push(element.textContent);
            new MutationObserver(note).observe(element, { subtree: true, childList: true });
        }"""
    )
    page.get_by_role("textbox", name="Name").fill("Alley")
    press(page, "Is this fair?")
    expect(verdict).to_contain_text("Sampled from", timeout=PATIENCE * 1000)
    expect(page.locator(".working")).to_have_count(0, timeout=PATIENCE * 1000)
    assert any("blue wins" in one and "Fighting it out…" in one for one in page.evaluate("shown"))
    expect(verdict).to_contain_text("Played by plans and the default policy.")
    endings = verdict.locator(".endings li").all_inner_texts()
    assert any("Help comes" in one for one in endings)
    assert round(sum(float(re.search(r"([\d.]+)%", one)[1]) for one in endings)) == 100
    expect(page.locator('.fall[cx="9"][cy="1"]')).to_have_count(1)
    press(page, "Watch a typical fight")
    page.get_by_label("Moment").press("End")
    expect(page.locator(".told").first).to_contain_text(re.compile("(blue|red) wins"))
    press(page, "Stop watching")
    desk.settle()
    expect(page.locator(".counter.down")).to_have_count(0)
    desk.set({"Name": "Another"})
    expect(page.locator(".verdict *, .fall")).to_have_count(0)


def test_the_count_that_gives_a_chance_is_offered_and_taken(serve, sit):
    """Red wins at once if all of it is in a yard of five squares, and else blue does."""
    objectives = [{"side": "red", "when": "in red yard"}, {"side": "blue", "when": "round 1"}]
    places = {"yard": {"centre": [9.5, 1.5], "radius": 1.6}}
    gm = serve(shoot_out(map={"grid": "square"}, places=places, objectives=objectives))["gm"]
    desk = Desk(page := sit(gm, refusals=True), gm)  # The search may ask again as its draft goes.
    desk.press("How many?")
    desk.enter({"Wins, in percent": 99})
    desk.close("Find the count")
    chances = ["0%"] * 5 + ["100%"] * 3
    expect(page.locator(".counts b")).to_have_text(chances, timeout=PATIENCE * 1000)
    press(page, "Make it 6")
    expect(counter(page, "Thug 6")).to_be_visible()
    expect(page.locator(".counter")).to_have_count(7)
