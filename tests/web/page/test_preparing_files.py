"""Files dropped on the preparing page."""

import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.preparing import Desk, picture, uvtt
from tests.support.serving import duel

WALL = [(2, 5), (12, 5)]


@pytest.fixture
def desk(serve, sit):
    gm = serve(duel())["gm"]
    return Desk(sit(gm, refusals=True), gm)


def test_a_picture_keeps_its_shape_however_it_is_stored(desk):
    exif = Image.Exif()
    exif[0x0112] = 6
    for name, content in {
        "tall.png": picture(80, 160),
        "turned.jpg": picture(160, 80, "JPEG", exif=exif),
        "tall.gif": picture(80, 160, "GIF"),
    }.items():
        desk.press("Nothing")
        desk.drop({name: content})
        assert desk.map["picture"] == desk.map["bounds"] == [0, 0, 36, 72]
        decoded = desk.page.locator("#board image").evaluate(
            """async (drawn) => {
                const image = Object.assign(new Image(), { src: drawn.getAttribute("href") });
                await image.decode();
                return [image.naturalWidth, image.naturalHeight];
            }"""
        )
        assert decoded == [80, 160]
    desk.drop({"scan.bmp": picture(8, 8, "BMP")})
    expect(desk.page.locator("#toasts")).to_contain_text("is not PNG, JPEG, WebP or GIF")


def test_each_map_has_its_own_walls_and_picture_and_the_fighters_stay(desk):
    def held():
        shown = desk.seat.get("picture", draft=True).content
        return len(desk.map["walls"]), shown, [one["name"] for one in desk.document["fighters"]]

    desk.drop({"a.dd2vtt": uvtt(WALL)})
    desk.close("Done")
    desk.drop({"b.dd2vtt": uvtt(WALL, [(1, 1), (1, 4)], size=(15, 9))})
    desk.close("Done")
    desk.drop({"c.png": picture(80, 160)})
    desk.close("Start a new map")
    assert held() == (0, picture(80, 160), ["Ada", "Bo"])
    desk.press("Undo")
    assert held() == (2, picture(150, 90), ["Ada", "Bo"])
    desk.press("Undo")
    assert held() == (1, picture(200, 200), ["Ada", "Bo"])


def test_a_summary_is_true_and_its_options_are_on_the_page(desk):
    desk.drop({"a.dd2vtt": uvtt(WALL, pictured=False)})
    expect(desk.dialog).to_contain_text("the file has no picture; drop one on the page")
    expect(desk.dialog).not_to_contain_text("--")
    desk.enter({"Cell": "2 m"})
    desk.close("Done")
    desk.close("Done")
    assert desk.map["bounds"] == [0, 0, 40, 40]
    desk.press("Undo")
    assert desk.map["bounds"] is None
    scene = {
        "name": "Mill",
        "width": 400,
        "height": 200,
        "padding": 0,
        "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"},
        "background": {"src": "maps/mill.png"},
        "walls": [{"c": [100, 0, 100, 200]}],
    }
    desk.drop({"mill.png": picture(40, 20), "mill.json": json.dumps(scene).encode()})
    expect(desk.dialog).to_contain_text("the picture, 40 × 20 pixels")
    expect(desk.dialog).not_to_contain_text("Left out")


def test_what_download_gives_can_be_dropped_again(desk):
    desk.drop({"a.dd2vtt": uvtt(WALL)})
    desk.close("Done")
    before = desk.map
    name, content = desk.download()
    desk.press("Nothing")
    desk.drop({name: content})
    assert desk.map == before


def test_an_encounter_whose_picture_is_missing_says_so_and_takes_it(desk):
    text = b"""ruleset = "ease"
        map = { size = [8, 4], image = "mill.png", walls = [{ from = [1, 0], to = [1, 2] }] }"""
    desk.drop({"mill.toml": text})
    expect(desk.dialog).to_contain_text('the picture "mill.png", which the file only names')
    desk.close("Close")
    expect(desk.page.locator(".warning")).to_contain_text("“mill.png” is missing")
    desk.drop({"mill.png": picture(80, 40)})
    assert (desk.map["picture"], len(desk.map["walls"])) == ([0, 0, 8, 4], 1)


def test_spreadsheets_bring_weapons_and_fighters(desk):
    desk.drop({"weapons.csv": b"Name;Pool;Range;Capacity\nZip gun;4;10/20;2\n"})
    desk.dialog.get_by_role("button", name="Import").click()
    expect(desk.page.locator("#toasts")).to_contain_text("name its column with “Column”")
    desk.enter({"Column": "Pool=dice"})
    desk.close("Import")
    desk.close("Done")
    desk.drop({"gang.csv": b"Name,Side,Weapon,Shoot\nCy,red,Zip gun,6\nDi,blue,Zip gun,4\n"})
    desk.close("Import")
    expect(desk.dialog).to_contain_text("2 fighters")
    desk.close("Done")
    fighters = desk.seat.ask("draft")["view"]["situation"]["fighters"]
    assert (list(fighters), fighters["Cy"]["loaded"]) == (["Ada", "Bo", "Cy", "Di"], 2)
    assert len({tuple(one["at"]) for one in fighters.values()}) == 4
