"""The page, in a real browser."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from enfilade.core.registry import ruleset_names
from tests.support.browsing import PHONE, catch_up, choose_verb, counter, drag, log_of, press
from tests.support.encounters import encounter
from tests.support.serving import duel, in_process

PLUG_IN = Path(__file__).parents[3] / "examples" / "nerve"
GRID = {"grid": "square", "size": [14, 6]}


def fight_it_out(table, pages):
    """Each side clicks an attack, or else the GM lets the policy choose. Says who attacked."""
    attacks = []
    while not (state := table["gm"].ask("state"))["over"] and len(set(attacks)) < 2:
        side = state["fighters"].get(state["next"], {}).get("side", "gm")
        page = pages[side]
        if state["question"]["kind"] == "turn":
            page.locator(".targets button").first.click()
            expect(page.locator("[aria-busy], [aria-disabled]")).to_have_count(0)
        if state["question"]["kind"] != "turn":
            button = page.locator(".answers .primary")
        elif page.locator(".go:enabled").count():
            button = page.locator(".go:enabled").first
            attacks.append(side)
        else:
            page = pages["gm"]
            button = page.get_by_role("button", name="Auto", exact=True)
        with page.expect_response(lambda response: response.request.method == "POST") as sent:
            button.click()
        assert sent.value.ok, sent.value.text()
        catch_up(table, pages)
    table["gm"].do("arrangement", automatic=["blue", "red"])
    catch_up(table, pages)
    for page in pages.values():
        expect(page.locator(".banner")).to_contain_text(re.compile("wins|over"))
    return attacks


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_a_gm_and_two_players_fight(serve, sit, ruleset):
    table = serve(duel(ruleset, map=GRID))
    pages = {"gm": sit(table["gm"]), "blue": sit(table["blue"]), "red": sit(table["red"], PHONE)}
    assert fight_it_out(table, pages)
    roll = pages["blue"].locator('[data-type="rolled"]:has(.lines)').first
    expect(roll.locator(".lines").first).to_be_hidden()
    roll.locator("summary").click()
    expect(roll.locator(".lines").first).to_be_visible()


def test_a_plug_in_gets_the_table(sit, tmp_path):
    installed = tmp_path / "nerve-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: nerve\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[enfilade.rulesets]\nnerve=enfilade_nerve:Nerve\n")
    paths = [str(tmp_path), str(PLUG_IN / "src"), *filter(None, [os.environ.get("PYTHONPATH")])]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    with in_process(PLUG_IN / "orchard.toml", "--seed", 1, env=env) as table:
        pages = {name: sit(table[name], outages=True) for name in table.tokens}
        press(pages["gm"], "Advise")
        expect(pages["gm"].locator(".advice button").first).to_be_visible()
        assert fight_it_out(table, pages)


def test_a_reload_and_a_killed_server_lose_nothing(sit, tmp_path):
    arguments = "crossroads", "--save", tmp_path / "g.game"
    with in_process(*arguments) as table:
        page = sit(table["blue"], outages=True)
        table["gm"].act("precise Bo")
        catch_up(table, {"blue": page})
        before = log_of(page).all_inner_texts()
        page.reload()
        expect(log_of(page)).to_have_text(before, use_inner_text=True)
        table.process.kill()
        expect(page.locator("#connection")).to_have_text("Reconnecting…")
    with in_process(*arguments, port=table.port) as table:
        expect(page.locator("#connection")).to_be_empty()
        assert log_of(page).all_inner_texts() == before
        while table["blue"].ask("actions")["actions"] == []:
            table["gm"].act("pass")
        catch_up(table, {"blue": page})
        press(page, "Pass")
        expect(log_of(page).filter(has_text=re.compile("(Ada|Cy|Eve): pass"))).to_have_count(1)


def test_a_name_that_looks_like_markup_stays_text(serve, sit):
    name = '<img src=x onerror="document.title=1">'
    table = serve(duel(ada=name, name=name))
    page = sit(table["gm"])
    page.locator(".go").first.click()
    expect(log_of(page).filter(has_text=f"{name} rolls").first).to_be_visible()
    press(page, f"Edit {name}")
    page.get_by_label("Spare").fill("3")
    press(page, "Save")
    expect(page.locator(".card").filter(has_text=name)).to_contain_text("+ 3")
    press(page, "Prepare")
    expect(page.get_by_label("Name")).to_have_value(name)
    assert (page.locator("img").count(), page.title()) == (1, f"{name} · Enfilade")


def test_pointing_shows_the_rays_and_the_exact_odds(serve, sit):
    scene = duel("victory", {"name": "Di", "side": "red", "at": [8, 4]}, map=GRID)
    page = sit(serve(scene)["blue"])
    counter(page, "Di").hover()
    # A goal of 9 + 3 + 2 on 3d6 is 196 in 216.
    precise = page.locator(".attack").filter(has=page.get_by_label("Ada: precise Di"))
    expect(precise.locator(".hit")).to_have_text("90.7% hit")
    expect(page.locator(".ray")).to_have_count(16)


def test_dragging_shows_the_way_and_its_cost_before_anything_moves(serve, sit):
    table = serve(duel(map=GRID))
    page = sit(table["blue"])
    drag(page, (0.75, 0.75), (5.25, 3.75))
    expect(page.locator(".route.open")).to_have_count(1)
    assert table["gm"].ask("state")["fighters"]["Ada"]["at"] == [0, 0]
    press(page, "Move 4.5 m")
    expect(log_of(page).last).to_have_text("Ada moves 4.5 m to 3,2.")


def test_a_turn_and_its_real_dice_by_keyboard_alone(serve, sit):
    page = sit(serve(duel(map=GRID), dice="ask")["gm"])
    page.locator("#board").focus()
    for key in ("ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".offer:not([aria-busy]) .primary")).to_have_text("Move 1.5 m")
    page.keyboard.press("Enter")
    expect(page.locator(".banner")).to_contain_text("Bo’s turn")
    expect(page.locator("[aria-busy], [aria-disabled]")).to_have_count(0)
    for _ in range(40):
        if page.locator(".go:focus").count() == 0:
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_label("The faces")).to_be_focused()
    page.keyboard.type("6 5 6\n")
    expect(page.locator(".dice").first).to_have_text("656")


def test_the_form_for_a_verb_shows_the_odds_of_what_it_spells(serve, sit):
    page = sit(serve(duel())["gm"])
    choose_verb(page, "fire")
    page.get_by_label("Mod").fill("-2")
    page.get_by_label("Why").fill('the "rain"')
    expect(page.locator(".preview .hit")).to_have_text("50.0% hit")  # 10 or less on 3d6
    page.locator("form.box .primary").click()
    expect(log_of(page).nth(1)).to_have_text('Ada: fire Bo mod=-2 why="the \\"rain\\""')


def test_a_player_has_fog_and_the_gm_has_none(serve, sit):
    table = serve("warehouse")
    for name, fighters, fog in (("blue", 2, 1), ("gm", 4, 0)):
        page = sit(table[name])
        expect(page.locator(".counter")).to_have_count(fighters)
        expect(page.locator(".fog")).to_have_count(fog)
    page.get_by_label("Heatmap").select_option("field")
    expect(page.locator(".scale")).to_be_visible()


def test_with_no_map_the_fighters_stand_on_their_bands(serve, sit):
    armed = {"weapon": "gun"}
    fighters = [{"name": "Ada", "side": "blue", **armed}, {"name": "Bo", "side": "red", **armed}]
    table = serve(encounter("bands", *fighters, weapons={"gun": {"profile": "short-ranged"}}))
    page = sit(table["blue"])
    (band,) = table["blue"].ask("bands", fighter="Ada")
    expect(page.locator(".band-name")).to_have_text(band["words"], ignore_case=True)
    expect(counter(page, "Bo")).to_be_visible()


def test_a_phone_shows_the_odds_on_a_lone_enemy_unasked(serve, sit):
    page = sit(serve(duel())["blue"], PHONE)
    expect(page.locator(".choices button").first).to_be_attached()
    expect(page.locator(".attack summary").first).to_be_in_viewport(ratio=1)


def test_a_phone_needs_no_sideways_scrolling(serve, sit):
    page = sit(serve("crossroads")["gm"], PHONE)
    shows = {"Fighters": ".card", "Log": ".events", "Act": ".banner", "Prepare": ".tools"}
    for name, part in shows.items():
        press(page, name)
        expect(page.locator(part).first).to_be_visible()
        edges = page.locator("#top button, section").evaluate_all(
            "all => all.map((one) => one.getBoundingClientRect().right)"
        )
        assert max(edges) <= PHONE["viewport"]["width"]
