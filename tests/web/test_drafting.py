"""Preparing a fight over HTTP."""

import base64
import io
import json
import zipfile

from PIL import Image

import enfilade
from enfilade.core.registry import ruleset_names
from tests.support.serving import duel


def picture():
    file = io.BytesIO()
    Image.new("RGB", (40, 20), "olive").save(file, "PNG")
    return file.getvalue()


def upload(seat, name, content):
    return seat.http.post("draft/file", params={"name": name}, content=content)


def test_a_draft_is_unseen_until_it_starts_and_undo_brings_the_last_fight_back(serve):
    table = serve(duel())
    gm, blue = table["gm"], table["blue"]
    blue.act("kneel")
    before = blue.ask("log")
    gm.do("draft/example", name="standoff")
    assert blue.ask("log") == before
    gm.do("draft/start")
    assert (blue.ask("state")["ruleset"], gm.ask("tokens")["tokens"]) == ("ranks", table.tokens)
    assert "Ada: kneel" not in json.dumps(blue.ask("log"))
    gm.do("undo")
    assert blue.ask("log")["events"] == before["events"]


def test_a_side_gets_a_link_when_it_joins_and_waits_when_it_has_no_part(serve):
    table = serve(duel())
    document = table["gm"].ask("draft")["document"]
    document["fighters"][0]["side"] = "green"
    assert table["gm"].http.put("draft", json={"document": document}).status_code == 200
    table["gm"].do("draft/start")
    assert table["blue"].get("state").status_code == 403
    table.tokens = table["gm"].ask("tokens")["tokens"]
    table["green"].act("Ada: pass")


def test_bad_or_stale_data_leaves_the_draft_as_it_was(serve):
    gm = serve(duel())["gm"]
    draft = gm.ask("draft")
    bad = gm.http.put("draft", json={"document": draft["document"] | {"map": {"grid": "sqare"}}})
    assert 'did you mean "square"' in bad.json()["error"]
    stale = gm.http.put("draft", json={"document": {"ruleset": "ease"}, "version": "old"})
    assert stale.status_code == 409
    assert upload(gm, "map.dd2vtt", b"{}").status_code == 400
    assert upload(gm, "map.png", b"no picture").status_code == 400
    assert gm.ask("draft") == draft


def test_no_name_in_a_request_is_read_as_a_path(serve, tmp_path):
    (tmp_path / "own.toml").write_text('ruleset = "ease"')
    (tmp_path / "own.png").write_bytes(picture())
    gm = serve(duel())["gm"]
    assert "unknown example" in gm.post("draft/example", name=str(tmp_path / "own.toml")).text
    included = f"include = {json.dumps(str(tmp_path / 'own.toml'))}\nruleset = 'victory'"
    assert 'unknown key "include"' in upload(gm, "x.toml", included.encode()).json()["error"]
    assert gm.post("edits", setting=f"include={tmp_path / 'own.toml'}").status_code == 400
    gm.post("edits", setting=f"map.image={tmp_path / 'own.png'}")
    assert gm.get("picture").status_code == gm.get("picture", draft=True).status_code == 404


def test_a_dropped_map_comes_back_as_files_that_load(serve, tmp_path):
    uvtt = {
        "format": 0.3,
        "resolution": {"map_size": {"x": 4, "y": 2}, "pixels_per_grid": 10},
        "line_of_sight": [[{"x": 1, "y": 0}, {"x": 1, "y": 2}]],
        "image": base64.b64encode(picture()).decode(),
    }
    gm = serve(duel())["gm"]
    assert (
        "1 wall"
        in upload(gm, "Old Mill.dd2vtt", json.dumps(uvtt).encode()).json()["summary"]["taken"]
    )
    assert gm.get("picture", draft=True).content == picture()
    assert gm.post("draft/start").json()["error"] == "a fight needs fighters on at least two sides"
    zipfile.ZipFile(io.BytesIO(gm.get("draft/file").content)).extractall(tmp_path)
    loaded = enfilade.load(tmp_path / "old-mill.toml")
    assert (loaded.picture, len(loaded.terrain.layout.walls)) == (picture(), 1)


def test_a_picture_alone_keeps_its_shape_and_the_fighters(serve):
    gm = serve(duel())["gm"]
    assert list(upload(gm, "yard.PNG", picture()).json()["view"]["tokens"]) == ["Ada", "Bo"]
    assert gm.ask("map", draft=True)["picture"] == [0, 0, 45, 22.5]


def test_the_picture_goes_with_its_map_and_comes_back_with_it(serve):
    gm = serve(duel())["gm"]
    pictured = upload(gm, "yard.png", picture()).json()["document"]
    gm.http.put("draft", json={"document": {"ruleset": "victory", "map": {"size": [9, 9]}}})
    assert gm.get("picture", draft=True).status_code == 404
    gm.http.put("draft", json={"document": pictured})
    assert gm.get("picture", draft=True).content == picture()


def test_every_example_can_be_downloaded_and_turned_to_every_ruleset(serve, tmp_path):
    gm = serve(duel())["gm"]
    for example in gm.ask("shelf")["examples"]:
        names = tuple(gm.do("draft/example", name=example["name"])["view"]["situation"]["fighters"])
        assert gm.ask("fighter", fighter=names[0], draft=True)["values"]["name"] == names[0]
        (tmp_path / "got.toml").write_bytes(gm.get("draft/file").content)
        assert enfilade.load(tmp_path / "got.toml").start == enfilade.load(example["name"]).start
        for ruleset in ruleset_names():
            situation = gm.do("draft/ruleset", name=ruleset)["view"]["situation"]
            assert (situation["ruleset"], tuple(situation["fighters"])) == (ruleset, names)
