"""A scenario, its gear and its house rules, made from menus."""

import pytest
from playwright.sync_api import expect

from enfilade.core.registry import ruleset_names
from tests.support.browsing import counter
from tests.support.preparing import Desk
from tests.support.serving import duel

DOOR = {"from": [6, 8], "to": [6, 9], "door": "closed"}
MAP = {"grid": "square", "cell": 1, "size": [24, 16], "walls": [DOOR]}


@pytest.fixture
def desk(serve, sit):
    gm = serve(duel(map=MAP, places={"van": {"centre": [20, 8], "radius": 2}}))["gm"]
    return Desk(sit(gm, refusals=True), gm)


def test_objectives_and_triggers_come_from_menus_and_follow_their_names(desk):
    desk.press("An objective…")
    desk.enter({"Condition": ["in"], "Who": ["Ada"], "Secret": True})
    desk.press("And…")
    desk.enter({"Condition": ["seen"], "Who": ["blue"], "At least": 1, "not": True})
    desk.close()
    desk.press("A trigger…")
    desk.enter({"Condition": ["round"], "Round": 2, "Say to everyone": "12, then a klaxon."})
    desk.press("Add one…")
    desk.dialog.get_by_role("group", name="Changes").get_by_text("And…").click()
    desk.enter({"Change": ["status"], "Whose": ["Bo"], "Status": ["posture"], "Becomes": ["prone"]})
    desk.close()
    desk.open("a place")
    desk.enter({"Name": "the van", "Exit": True})
    desk.close()
    desk.press("Edit the side blue")
    desk.enter({"Name": "crew", "Temper": ["reckless"]})
    desk.close()
    document = desk.document
    when = ['in Ada "the van"', "not seen crew count=1"]
    assert document["objectives"] == [{"when": when, "side": "crew", "secret": True}]
    changes = ["map.walls.0.door=open", "fighters.Bo.status.posture=prone"]
    assert document["triggers"] == [
        {"when": "round 2", "say": "12, then a klaxon.", "set": changes}
    ]
    assert document["sides"] == {"crew": {"temper": "reckless"}}
    for row in ("crew wins", "When round 2"):  # Each reads back into the same menus.
        desk.open(row)
        expect(desk.dialog.locator(".phrase > input:not([type])")).to_have_count(0)
        desk.close()
    assert desk.document == document


def test_a_count_of_reserves_with_orders_stays_on_the_drafts_map(desk):
    desk.open("Bo")
    desk.enter({"Name": "Guard", "Count": 3, "Player": "Sam", "Temper": ["cautious"]})
    for title, opener, values in [
        ("Orders", "Give one…", {"Order": ["go"]}),
        ("Arrives", "When…", {"Condition": ["round"]}),
        ("Breaks", "When…", {"Condition": ["hurt"], "Who": ["red"]}),
    ]:
        group = desk.dialog.get_by_role("group", name=title)
        group.get_by_text(opener).click()
        desk.enter(values, group)
    desk.close()
    guard = {"name": "Guard", "count": 3, "player": "Sam", "temper": "cautious"}
    guard |= {"orders": "go van", "arrives": "round 3", "breaks": "hurt red"}
    assert guard.items() <= desk.document["fighters"][1].items()
    expect(counter(desk.page, "Guard 3")).to_be_visible()
    desk.drag(desk.seat.ask("draft")["view"]["tokens"]["Guard 3"]["centre"], (15.5, 9.5))
    assert desk.document["fighters"][1]["members"] == {"3": {"at": [15, 9]}}
    desk.press("Erase")
    counter(desk.page, "Guard 3").click()
    desk.settle()
    assert [desk.document["fighters"][1].get(key) for key in ("count", "members")] == [2, None]
    desk.press("Another side…")
    desk.enter({"Name": "crowd"})
    desk.close("Add")
    desk.press("Edit the side crowd")
    desk.enter({"Neutral": True, "blue": True})
    desk.close()
    assert desk.document["sides"] == {"crowd": {"neutral": True, "allies": ["blue"]}}


def test_weapons_armour_and_rules_are_made_and_changed(desk):
    def hit():
        desk.seat.do("draft/start")
        return desk.seat.ask("odds", action="Ada: precise Bo")["targets"]["Bo"]["hit"]

    desk.press("Weapons…")
    desk.enter({"Like": ["medium-pistol"]})
    desk.close("Make one like")
    desk.enter({"Name": "Zip", "Goal": -3, "Range": "15, 25"})
    desk.close()
    desk.open("Ada")
    desk.enter({"Weapon": ["Zip"]})
    desk.close()
    desk.page.locator(".rows button").filter(has_text="Zip").click()
    desk.enter({"Name": "Zip gun"})
    desk.close()
    assert desk.document["fighters"][0]["weapon"] == "Zip gun"
    zip_gun = {"like": "medium-pistol", "goal": -3, "range": [15, 25]}
    assert desk.document["weapons"] == {"Zip gun": zip_gun}
    assert hit() == "5/8"  # 9 + 3 + 2 − 3 is 11, on 3d6.
    desk.press("Rules…")
    desk.dialog.get_by_label("Find a rule").fill("precise")
    desk.dialog.locator("[data-key=precise]").click()
    desk.enter({"Goal": "1"})
    desk.close()
    assert (desk.document["rules"], hit()) == ({"precise": {"goal": 1}}, "1/2")
    desk.open("precise")
    desk.close("As the rules have it")
    desk.press("Armour…")
    desk.open("padded")
    desk.enter({"Value": 4})
    desk.close()
    assert (desk.document["armour"], "rules" in desk.document) == ({"padded": {"value": 4}}, False)


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_every_rule_and_item_survives_its_form(serve, sit, ruleset):
    """Each value is read back from its field as the ruleset has it."""
    gm = serve(duel(ruleset))["gm"]
    page = Desk(sit(gm), gm).page
    differences = page.evaluate(
        """async (catalogue) => {
            const { inputs } = await import("./static/fields.js");
            const { numberInputs } = await import("./static/prepare/rules.js");
            const text = (value) => JSON.stringify(value?.length === 0 ? null : value);
            const rules = Object.values(catalogue.rules).flatMap((rule) =>
                numberInputs(rule.numbers).map((one) => [one.path, one.usual, one.value()]));
            const gear = [catalogue.weapons, catalogue.armour].flatMap(({ fields, items }) =>
                Object.values(items).flatMap((item) => inputs(fields, item).map((one) =>
                    [one.field.key, item[one.field.key], one.read()])));
            const sorted = (all) => all.map(([key, ...both]) =>
                [key, ...both.map((one) => Array.isArray(one) ? one.toSorted() : one)]);
            return [...rules, ...sorted(gear)].filter(([, a, b]) => text(a) !== text(b));
        }""",
        gm.ask("draft/catalogue"),
    )
    assert differences == []
