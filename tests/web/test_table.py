"""Playing over HTTP: who may do what, versions, retries and streams."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import enfilade
from enfilade.play.log import plain
from tests.support.serving import duel

GM_ONLY = [
    ("POST", "undo"),
    ("POST", "redo"),
    ("POST", "auto"),
    ("POST", "edits"),
    ("POST", "arrangement"),
    ("POST", "revocations"),
    ("POST", "simulations"),
    ("GET", "tokens"),
    ("GET", "fighter?fighter=Bo"),
    ("GET", "draft"),
    ("PUT", "draft"),
    ("GET", "draft/file"),
    ("POST", "draft/file?name=x.toml"),
    ("POST", "draft/start"),
    ("GET", "map?draft=true"),
    ("GET", "picture?draft=true"),
    ("GET", "bands?draft=true&fighter=Ada"),
]


def acted(seat):
    return [event["text"] for event in seat.ask("log")["events"] if event["type"] == "acted"]


def test_state_is_what_show_prints(serve, cli):
    table = serve("warehouse")
    assert table["gm"].ask("state") == cli("show", "warehouse", "--json").json
    assert table["red"].ask("state") == cli("show", "warehouse", "--as", "red", "--json").json


def test_an_action_gives_the_events_of_the_library_with_the_same_seed(serve):
    table, game = serve(duel(), seed=5), enfilade.Game(duel(), seed=5)
    assert table["blue"].ask("actions")["actions"] == game.legal_actions("blue")
    assert table["red"].ask("actions")["actions"] == []
    assert table["blue"].act("Ada: precise Bo")["events"] == game.act("Ada: precise Bo")
    assert table["red"].ask("log", first=1)["events"] == game.events()[1:]
    assert table["gm"].ask("state") == json.loads(json.dumps(plain(game.show())))


def test_a_side_acts_only_for_its_own_fighters_and_gives_no_modifier(serve):
    table = serve(duel())
    for side, action in [("red", "Ada: pass"), ("red", "Bo: pass"), ("blue", "Bo: pass")]:
        refused = table[side].post("actions", action=action)
        assert (refused.status_code, refused.json()["rule"]) == (422, "victory.turn")
    assert table["blue"].post("actions", action="Ada: fire Bo mod=9").status_code == 422
    assert acted(table["gm"]) == []
    table["gm"].act("Ada: fire Bo mod=9")


def test_what_is_the_gms_is_refused_to_a_side(serve):
    blue = serve(duel())["blue"]
    assert {path: blue.http.request(method, path).status_code for method, path in GM_ONLY} == {
        path: 403 for _, path in GM_ONLY
    }


def test_real_dice_are_entered_by_whoever_rolls(serve):
    table = serve(duel())
    table["gm"].do("arrangement", dice="ask")
    table["blue"].act("Ada: precise Bo")
    assert table["blue"].ask("state")["question"]["dice"] == "3d6"
    assert table["red"].post("rolls", faces=[6, 6, 6]).status_code == 422
    assert "expected 3 faces" in table["blue"].post("rolls", faces=[6]).json()["error"]
    rolled = table["blue"].do("rolls", faces=[6, 5, "6"])["events"][0]
    assert (rolled["type"], rolled["faces"]) == ("rolled", [6, 5, 6])


def test_the_last_roll_can_be_taken_back_by_whoever_entered_it(serve):
    table = serve(duel(), dice="ask")
    blue, red = table["blue"], table["red"]
    blue.act("Ada: precise Bo")
    assert blue.post("retractions").status_code == 400
    assert blue.do("rolls", faces=[6, 6, 5])["events"][0]["entered"]
    assert red.post("retractions").status_code == 400
    blue.do("retractions")
    assert (acted(blue), blue.ask("state")["question"]["dice"]) == (["Ada: precise Bo"], "3d6")
    blue.do("rolls", faces=[6, 6, 5])
    red.act("pass")
    assert blue.post("retractions").status_code == 400


def test_a_ruling_is_the_gms(serve):
    melee = {"status": {"melee": "a"}, "side": "red"}
    pair = [{"name": "Di", "at": [5, 0], **melee}, {"name": "Ed", "at": [5, 1], **melee}]
    table = serve(duel("victory", *pair, options={"stray_shots": "ask"}), dice="ask")
    table["blue"].act("Ada: precise Di")
    table["blue"].do("rolls", faces=[5, 5, 4])  # Just the goal, but for the melee's cover.
    question = table["gm"].ask("state")["question"]
    assert question["kind"] == "ruling"
    for side in ("blue", "red"):
        assert table[side].ask("turn")["options"] == []
        assert table[side].post("actions", action=question["options"][0]).status_code == 422
    table["gm"].act(question["options"][0])


def test_a_stale_version_is_refused_even_where_undo_has_restored_the_scene(serve):
    table = serve(duel())
    blue, first, scene = table["blue"], table["blue"].version, table["blue"].ask("state")
    assert blue.act("Ada: kneel", version=first)["version"] == blue.version != first
    table["gm"].do("undo")
    assert blue.ask("state") == scene
    assert blue.post("actions", action="Ada: kneel", version=first).status_code == 409
    assert acted(blue) == []
    table["gm"].do("redo")
    assert acted(blue) == ["Ada: kneel"]


def test_a_retry_is_not_played_twice(serve):
    table = serve(duel())
    gm, version = table["gm"], table["gm"].version
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: gm.act("fire Bo", version=version, key="k"), range(4)))
    assert sorted(answer["repeated"] for answer in answers) == [False, True, True, True]
    assert all(answer["events"] == answers[0]["events"] for answer in answers)
    assert gm.post("actions", action="pass", key="k").status_code == 409
    table["red"].act("pass", key="k")  # Each viewer has keys of its own.
    for _ in range(2):
        gm.do("undo", key="u")
    assert acted(gm) == ["Ada: fire Bo"]


def test_a_retry_of_what_was_undone_tells_nothing_of_what_took_its_place(serve):
    table = serve(duel())
    table["blue"].act("kneel", key="k")
    table["gm"].do("undo")
    table["gm"].act("prone")
    again = table["blue"].act("kneel", key="k")
    assert (again["repeated"], again["events"]) == (True, [])


def test_a_refused_action_leaves_its_key_unused(serve):
    blue = serve(duel())["blue"]
    assert blue.post("actions", action="stand", key="k").status_code == 422
    assert not blue.act("kneel", key="k")["repeated"]


def test_the_stream_follows_play_and_undo(serve):
    table = serve(duel())
    log = []
    with table["red"].stream() as messages:
        for change in (None, "auto", "auto", "undo", "undo", "redo"):
            if change:
                table["gm"].do(change)
            update = json.loads(next(messages))
            log[update["first"] :] = update["events"]
            assert {"version": update["view"]["version"], "events": log} == table["red"].ask("log")


def test_a_revoked_link_stops_at_once(serve):
    table = serve(duel())
    old = table["blue"]
    with old.stream() as messages:
        next(messages)
        before, table.tokens = table.tokens, table["gm"].do("revocations", side="BLUE")["tokens"]
        assert list(messages) == []
    assert old.get("state").status_code == 401
    assert table["blue"].get("state").status_code == 200
    assert [name for name in before if before[name] != table.tokens[name]] == ["blue"]


def test_a_side_named_gm_is_not_the_gm(serve):
    table = serve(duel("victory", {"name": "Cy", "side": "gm", "at": [3, 3]}))
    assert table["side:gm"].get("tokens").status_code == 403
    assert table["gm"].ask("tokens")["tokens"] == table.tokens


def test_a_side_can_be_left_to_the_policy(serve):
    table = serve(duel())
    table["gm"].do("arrangement", automatic=["Red"])
    events = table["blue"].act("kneel")["events"]
    assert [event["actor"] for event in events if event["type"] == "acted"] == ["Ada", "Bo"]
    table["gm"].do("undo")
    assert acted(table["gm"]) == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b'{"acton": "pass"}', 'did you mean "action"'),
        (b'{"action": 5}', "expected text"),
        (b'{"action": "Ada: precise Boo"}', 'did you mean "Bo"'),
        (b'{"action": "\\ud800"}', "expected a JSON object"),
        (b"\xff{", "expected a JSON object"),
        (b"[" * 20_000, "expected a JSON object"),
        (b"[]", "expected a table"),
    ],
    ids=range(7),
)
def test_a_bad_body_says_what_is_wrong(serve, body, words):
    answer = serve(duel())["gm"].http.post("actions", content=body)
    assert answer.status_code == 400
    assert words in answer.json()["error"]


def test_the_etag_serves_as_the_version_in_the_body_or_in_if_match(serve):
    gm = serve(duel())["gm"]
    etag = gm.get("state").headers["etag"]
    gm.act("Ada: pass", version=etag)
    stale = gm.http.post("actions", json={"action": "Bo: pass"}, headers={"if-match": etag})
    assert (stale.status_code, acted(gm)) == (409, ["Ada: pass"])
