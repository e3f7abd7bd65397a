"""Games that the first release saved open whole, and go on from anywhere. Never write them anew.

Between them, they hold every kind of record that its play could leave in a save. Beside each is
what that release showed at every entry, as far as it differs from the entry before. A failure here
calls for a `saved_as` tag or a migration: see docs/saves.md.
"""

import hashlib
import io
import json
import shutil
import sqlite3
from contextlib import closing
from itertools import accumulate
from operator import or_
from pathlib import Path

import pytest
from PIL import Image

from enfilade import Game, InputError
from tests.support.serving import in_process

FOLDER = Path(__file__).parent / "format-1" / "played"
every_save = pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.game")))
pytestmark = pytest.mark.usefixtures("nerve")


def copy_of(name, folder, *, at=None):
    save = shutil.copy(FOLDER / f"{name}.game", folder)
    if at is not None:
        with closing(sqlite3.connect(save)) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("UPDATE game SET cursor = ?", (at,))
    return save


def recorded(name):
    then = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    return then["cursor"], then["stops"], list(accumulate(then["entries"], or_))


def assert_shows(game, then):
    """Notes may be reworded and added to, and more turns may be foreseen. Nothing may be lost."""
    now, sides = game.show(), game.encounter.sides
    assert (now.round, now.next, now.winner) == (then["round"], then["next"], then["winner"])
    assert (now.question and [now.question.kind, now.question.dice]) == then["asked"]
    assert [name for name, _ in now.timeline][: len(then["coming"])] == then["coming"]
    assert len(now.notes) >= len(then["notes"]), (now.notes, then["notes"])
    for name, one in now.fighters.items():
        *facts, notes = then[f"fighter {name}"]
        at = one.at and list(one.at)
        assert [at, one.down, one.weapon, one.loaded, one.spare, one.posture, one.wounds] == facts
        assert len(one.notes) >= len(notes), (one.notes, notes)
    for side in sides:
        shown = game.show(side).fighters.items()
        seen = [name for name, one in shown if one.side != side and not one.remembered]
        assert seen == then["known"][side]
    stories = json.dumps([game.events(viewer) for viewer in (None, *sides)], sort_keys=True)
    assert hashlib.sha256(stories.encode()).hexdigest()[:8] == then["story"]


def take_a_step(game):
    question = game.show().question
    if question.kind == "roll":
        game.roll([1] * int(question.dice.partition("d")[0]))
    else:
        game.act(game.legal_actions()[0])


@every_save
def test_it_opens_whole_and_undo_and_redo_walk_it_from_end_to_end(name, tmp_path, cli):
    cursor, stops, entries = recorded(name)
    save = copy_of(name, tmp_path)
    assert cli("check", save).code == 0
    with Game.open(save) as game:
        assert_shows(game, entries[cursor])
        for side in game.policies:
            game.set_policy(side, None)  # Or undo would go past all that the policy did.
        for _ in stops[stops.index(cursor) + 1 :]:
            game.redo()
        for walk, move in ((stops[::-1], game.undo), (stops, game.redo)):
            assert_shows(game, entries[walk[0]])
            for stop in walk[1:]:
                move()
                assert_shows(game, entries[stop])
            with pytest.raises(InputError, match="there is nothing to"):
                move()


@every_save
def test_it_goes_on_from_the_end_and_from_every_roll_reaction_and_ruling(name, tmp_path):
    *_, entries = recorded(name)
    for index, then in enumerate(entries):
        if then["asked"] and (then["asked"][0] != "turn" or then is entries[-1]):
            with Game.open(save := copy_of(name, tmp_path, at=index)) as game:
                assert_shows(game, then)
                for side in game.policies:
                    game.set_policy(side, None)
                earlier = game.events()
                take_a_step(game)
                while not game.over and game.show().question.kind != "turn":
                    take_a_step(game)
                shown, story = game.show(), game.events()
            assert story[: len(earlier)] == earlier and len(story) > len(earlier)
            with Game.open(save, read_only=True) as game:
                assert (game.show(), game.events()) == (shown, story)


@pytest.mark.parametrize("name", ["terminal", "table"])
def test_the_library_knows_which_side_was_left_to_the_policy(name):
    assert Game.loads((FOLDER / f"{name}.game").read_bytes()).policies == {"red": "default"}


def test_the_side_that_the_terminal_left_to_the_policy_still_plays_itself(tmp_path, cli):
    save, script = copy_of("terminal", tmp_path), tmp_path / "script.txt"
    script.write_text("pass\n" * 2, "utf-8")
    played = cli("play", save, "--script", script, "--json").json
    fighters = played["state"]["fighters"]
    passed = [event["actor"] for event in played["events"] if event["text"].endswith(": pass")]
    assert [fighters[name]["side"] for name in passed].count("blue") == 2


def test_a_table_keeps_its_links_its_seating_its_retries_its_picture_and_its_draft(tmp_path):
    save = copy_of("table", tmp_path)
    with closing(sqlite3.connect(save)) as database:
        seating = json.loads(dict(database.execute("SELECT * FROM memos"))["table"])
    with Game.open(save) as game:
        assert Image.open(io.BytesIO(game.encounter.picture)).size == (8, 8)
    with in_process(save) as table:
        assert table.tokens == {"gm": seating["gm"], **seating["sides"]}
        assert table["blue"].act("Ada: prone", key="once")["repeated"]
        assert table["gm"].ask("draft")["document"]["name"] == "Standoff"
        table["blue"].act("pass")
        assert table["gm"].ask("state")["round"] > 1
