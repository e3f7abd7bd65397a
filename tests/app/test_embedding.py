"""A program that has no files: a game as bytes, and each side's share of it."""

import gzip
import sqlite3
from contextlib import closing
from random import Random

import pytest

import enfilade
from enfilade import Game, InputError, Refused
from enfilade.formats.saves import database
from tests.support.victory import duel, extra

LURKER = extra("Cy", status={"hidden": True}, plan=["pass"])


def all_of(game):
    viewers = (None, *game.encounter.sides)
    return game.seed, game.turns, [(game.show(side), game.events(side)) for side in viewers]


@pytest.mark.parametrize("ruleset", ["victory", "ranks", "ease", "bands"])
def test_a_game_stored_after_every_decision_goes_on_as_if_it_had_never_been(ruleset):
    unbroken = Game(enfilade.load("warehouse", [f"ruleset={ruleset}"]), seed=3)
    data = unbroken.dumps()
    for _ in range(8):
        game, action = Game.loads(data), unbroken.legal_actions()[0]
        assert game.act(action) == unbroken.act(action)
        data = game.dumps()
    assert all_of(Game.loads(data)) == all_of(unbroken) == all_of(Game.loads(unbroken.dumps()))


def test_the_bytes_hold_edits_what_was_undone_and_a_roll_half_made():
    game = Game(duel(), dice="ask")
    game.set("rules.precise.goal=9")
    game.act("Ada: precise Bo")
    game.roll([1, 1, 1])
    end = all_of(game)
    game.undo()
    game.undo()
    again = Game.loads(game.dumps())
    assert again.encounter.overridden == frozenset()
    again.redo()
    again.redo()
    assert (all_of(again), again.encounter.overridden) == (end, {"victory.precise"})
    assert again.show().question.kind == "roll"


def test_a_save_and_the_bytes_are_one_format(tmp_path):
    with Game(duel(), seed=1, save=tmp_path / "a.game") as game:
        game.act("Ada: precise Bo")
        (tmp_path / "b.game").write_bytes(gzip.decompress(game.dumps()))
        with Game.open(tmp_path / "b.game") as unzipped:
            assert all_of(unzipped) == all_of(game)
        assert all_of(Game.loads((tmp_path / "a.game").read_bytes())) == all_of(game)


def test_any_damage_gives_the_same_game_or_a_clear_error():
    game, random, refused = Game(duel(), seed=1), Random(1), 0
    game.act("Ada: precise Bo")
    whole = game.dumps()
    for trial in range(200):
        at = random.randrange(len(whole))
        flipped = bytes([whole[at] ^ 1 << random.randrange(8)])
        try:
            damaged = Game.loads(whole[:at] + (flipped + whole[at + 1 :]) * (trial % 4 > 0))
        except InputError as error:
            assert "damaged" in str(error) or "empty" in str(error)
            refused += 1
        else:
            assert all_of(damaged) == all_of(game)
    assert refused > 180


def forged(data, statement, *arguments):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as save:
        save.deserialize(gzip.decompress(data))
        save.execute(statement, arguments)
        return save.serialize()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        ("a string", "expected the bytes"),
        (b"cos\nsystem\n(S'true'\ntR.", "not a saved game"),
        (gzip.compress(b"ruleset = 'ease'"), "not a saved game"),
        (b"SQLite format 3\0" + bytes(200), "damaged"),
    ],
    ids=["empty", "text", "pickle", "gzip", "header"],
)
def test_what_is_no_game_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        Game.loads(data)


def test_bytes_that_unpack_without_end_are_refused(monkeypatch):
    monkeypatch.setattr(database, "_LARGEST_IN_MEMORY", 100_000)
    with pytest.raises(InputError, match="more than the limit"):
        Game.loads(gzip.compress(bytes(100_001)))


def test_stored_bytes_import_no_module(tmp_path, monkeypatch):
    (tmp_path / "lurking.py").write_text("raise SystemExit('imported')")
    monkeypatch.syspath_prepend(tmp_path)
    memo = "REPLACE INTO memos VALUES ('policies', ?)"
    game = Game.loads(forged(Game(duel()).dumps(), memo, '{"red": "lurking:agent"}'))
    game.act("Ada: pass")
    assert (game.policies, game.show().next) == ({}, "Bo")


def test_events_since_an_index_are_counted_for_each_viewer():
    game = Game(duel(None, None, LURKER), seed=1)
    seen = {side: len(game.events(side)) for side in (None, "blue")}
    for _ in range(3):
        game.act("pass")
    texts = {side: [e["text"] for e in game.events(side, since=n)] for side, n in seen.items()}
    assert texts[None] == ["Ada: pass", "Bo: pass", "Cy: pass", "Round 2"]
    assert texts["blue"] == ["Ada: pass", "Bo: pass", "Round 2"]
    assert game.events(since=99) == []
    with pytest.raises(InputError, match="from 0 up"):
        game.events(since=-1)


def test_auto_and_finish_tell_a_side_nothing_of_a_hidden_fighter():
    game = Game(duel({"plan": ["pass"]}, {"plan": ["pass"]}, LURKER), seed=1)
    told = [event for _ in range(3) for event in game.auto("blue")] + game.finish(2, "blue")
    assert game.turns.count("Cy") == 2
    assert told == game.events("blue", since=1) and "Cy" not in repr(told)


def test_a_side_rolls_only_its_own_dice_and_hears_only_what_it_sees():
    game = Game(duel(None, {"plan": ["pass"]}, LURKER), dice="ask", policies={"red": "default"})
    game.act("Ada: fire Bo", "blue")
    with pytest.raises(Refused, match="red has no dice to roll"):
        game.roll([6, 6, 6], "red")
    told = game.roll([6, 6, 6], "blue")
    assert game.turns == ["Ada", "Bo", "Cy"]
    assert "Bo: pass" in repr(told) and "Cy" not in repr(told)


@pytest.mark.parametrize("name", ["empty.toml", "empty.game"])
@pytest.mark.parametrize("command", ["play", "show", "check", "log", "simulate"])
def test_an_empty_file_is_called_empty(cli, tmp_path, name, command):
    (tmp_path / name).touch()
    ran = cli(command, tmp_path / name)
    assert (ran.code, ran.err) == (2, f"error: {tmp_path / name}: the file is empty\n")


def test_content_in_place_of_a_path_is_sent_to_loads():
    for content in ({"ruleset": "ease"}, enfilade.starter()):
        with pytest.raises(InputError, match=r"enfilade\.loads takes the content"):
            enfilade.load(content)
    with pytest.raises(InputError, match=r"Game\.loads takes the content"):
        Game.open(Game(duel()).dumps())


@pytest.mark.parametrize(
    ("column", "old", "new", "message"),
    [
        ("moment", b'"loaded":10', b'"loaded":"ten"', "loaded cannot be 'ten'"),
        ("moment", b'"at":[0', b'"at":[0,0,0', "at cannot be"),
        ("moment", b'"agenda":[]', b'"agenda":[7]', "agenda cannot be"),
        ("moment", b'"$":"Frame"', b'"$":"os.system"', "unknown record 'os.system'"),
        ("moment", b'"spare":', b'"sparse":', "sparse"),
        ("moment", b'"versions":{', b'"versions":{"x":[', "damaged"),
        ("deed", b'"text":"Round 1"', b'"text":1', "an event has no sentence"),
    ],
)
def test_a_record_that_was_rewritten_under_a_good_checksum_is_refused(column, old, new, message):
    data = Game(duel()).dumps()
    with closing(sqlite3.connect(":memory:")) as save:
        save.deserialize(gzip.decompress(data))
        record = database.unpack(save.execute(f"SELECT {column} FROM entries").fetchone()[0])
    assert old in record
    rewritten = database.pack(record.replace(old, new))
    with pytest.raises(InputError, match=message):
        Game.loads(forged(data, f"UPDATE entries SET {column} = ?", rewritten))
