"""Preparing a fight over HTTP."""

import base64
import io
import json
import sqlite3
from contextlib import closing
from copy import deepcopy
from random import Random

import pytest
from PIL import Image

import enfilade
from enfilade import Game
from enfilade.core.errors import InputError
from enfilade.core.registry import ruleset_names
from enfilade.formats.encounter.loading import with_settings
from enfilade.web.drafting import history, weighing
from enfilade.web.drafting.draft import Draft
from enfilade.web.table import Table
from tests.support.serving import duel, in_thread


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
    (tmp_path / "got.zip").write_bytes(gm.get("draft/file").content)
    loaded = enfilade.load(tmp_path / "got.zip")
    assert (loaded.picture, len(loaded.terrain.layout.walls)) == (picture(), 1)
    # Bo stood ten metres east, and this map is only six wide.
    assert [one["at"] for one in loaded.document["fighters"]] == [[0, 0], [3, 0]]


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


def test_a_new_draft_has_bodies_and_a_rolled_order_in_every_game(serve):
    gm = serve(duel())["gm"]
    gm.do("draft/blank")
    assert gm.post("draft/start").json()["error"] == "a fight needs fighters on at least two sides"
    for ruleset in ruleset_names():
        document = gm.do("draft/ruleset", name=ruleset)["document"]
        assert (document["map"]["bodies"], document["options"]) == (True, {"order": "rolled"})


def test_undo_outlives_a_restart_and_keeps_only_what_it_needs(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 3)
    with in_thread(duel(), tmp_path / "g.game") as table:
        upload(table["gm"], "yard.png", picture())
        for name in ("ford", "standoff", "kill-zone"):
            table["gm"].do("draft/example", name=name)
    with closing(sqlite3.connect(tmp_path / "g.game")) as save:
        held = save.execute("SELECT key FROM memos WHERE key LIKE 'draft %' AND value != ''")
        assert len(held.fetchall()) == 4  # Three documents and their list, and no picture.
    with closing(Table(Game.open(tmp_path / "g.game"))) as table:
        draft = Draft(table)
        draft.step(-1)
        draft.step(-1)
        assert (draft.encounter.start, draft.prepared().can_undo) == (
            enfilade.load("ford").start,
            False,
        )


def test_the_draft_in_a_save_of_the_first_release_is_kept(tmp_path):
    with closing(Table(Game(duel(), save=tmp_path / "g.game"))) as table:
        document = {"name": "Old", "ruleset": "ease", "map": {"size": [4, 2], "image": "map.png"}}
        table.set_memo("draft", json.dumps(document))
        table.set_memo("draft picture", base64.b64encode(picture()).decode())
        draft = Draft(table)
        draft.take_nothing()
        draft.step(-1)
        assert (draft.encounter.name, draft.encounter.picture) == ("Old", picture())


def test_starting_twice_starts_once_and_never_a_draft_that_was_not_meant(serve):
    gm = serve(duel())["gm"]
    meant = gm.do("draft/example", name="ford")["version"]
    gm.do("draft/example", name="standoff")
    assert gm.post("draft/start", draft=meant).status_code == 409
    assert [gm.do("draft/start")["repeated"] for _ in range(2)] == [False, True]
    gm.do("undo")
    assert list(gm.ask("state")["fighters"]) == ["Ada", "Bo"]
    assert gm.do("draft/start")["repeated"] is False


def test_what_cannot_be_on_a_map_is_left_out_and_told(serve):
    gm = serve("powder-and-smoke")["gm"]
    uvtt = {"format": 0.3, "resolution": {"map_size": {"x": 20, "y": 9}, "pixels_per_grid": 10}}
    answer = upload(gm, "mill.dd2vtt", json.dumps(uvtt).encode()).json()
    assert len({tuple(token["centre"]) for token in answer["view"]["tokens"].values()}) == 6
    assert "pairs[0]: places give the bands" in answer["summary"]["left_out"]
    assert "--" not in json.dumps(answer["summary"])


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_no_edit_of_a_draft_is_a_crash(serve, ruleset):
    """Whatever stands in any place of the data, the answer is a draft or a refusal."""
    story = {
        "map": {"walls": [{"from": [3, 0], "to": [3, 1], "door": "closed"}]},
        "places": {"van": {"centre": [5, 5], "radius": 2}},
        "sides": {"red": {"allies": ["blue"]}},
        "objectives": [{"side": "red", "when": ["in Ada van"]}],
        "triggers": [{"when": "hurt Bo", "set": ["map.walls.0.door=open"]}],
    }
    draft = serve(duel(ruleset, **story)).room.draft
    sound, random = draft.encounter.document, Random(ruleset)
    junk = [None, 3, "", "not", 'in "', "Ada", "fighters.Ada.status", [], ["Bo"], {}, {"name": 1}]
    for _ in range(60):
        document = deepcopy(sound)
        document["fighters"][0]["name"] = "Cy"
        holder, key = document, random.choice(list(document))
        while isinstance(inner := holder[key], dict | list) and inner and random.random() < 0.7:
            holder, key = (
                inner,
                random.choice(range(len(inner)) if type(inner) is list else [*inner]),
            )
        holder[key] = random.choice(junk)
        try:
            draft.edit(document, random.choice([{}, {"Ada": "Cy"}]), random.random() < 0.5)
        except InputError:
            assert draft.encounter.document == sound
        draft.forget()


def test_a_few_fights_are_too_few_to_tell_and_each_ended_one_way(monkeypatch):
    monkeypatch.setattr(weighing, "FIGHTS", 3)
    clock = [{"side": "red", "when": "after 1"}]
    game = Game(
        with_settings(
            duel(objectives=clock), ['fighters.blue.plan=["pass"]', 'fighters.red.plan=["pass"]']
        )
    )
    *_, last = weighing.weighings(game, seed=1)
    assert (last.done, "too few fights to tell" in last.verdicts[0]) == (True, True)
    assert [(one.side, one.fights) for one in last.endings] == [("red", 3)]
