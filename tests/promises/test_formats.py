"""Files that a release wrote open, whole, in every later one. Never write them anew."""

import json
import shutil
from pathlib import Path

import pytest

import enfilade

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))
pytestmark = [
    pytest.mark.parametrize("folder", FOLDERS, ids=[folder.name for folder in FOLDERS]),
    pytest.mark.parametrize("ruleset", ["victory", "ranks", "ease", "bands"]),
]


def test_the_encounter_opens_and_plays(folder, ruleset):
    game = enfilade.Game(enfilade.load(folder / f"{ruleset}.toml"), seed=1)
    assert game.show().ruleset == ruleset
    assert any(event["type"] == "rolled" for event in game.finish(rounds=6))


def test_the_save_opens_whole_and_goes_on_from_the_middle_of_a_roll(folder, ruleset, tmp_path, cli):
    save = shutil.copy(folder / f"{ruleset}.game", tmp_path)
    then = json.loads((folder / f"{ruleset}.json").read_text("utf-8"))
    assert cli("check", save).code == 0
    now = cli("show", save, "--json").json
    assert now["next"] == then["next"]
    for name, fighter in then["fighters"].items():
        assert {key: now["fighters"][name][key] for key in fighter} == fighter
    with enfilade.Game.open(save) as game:
        assert [event["text"] for event in game.events()] == then["story"]
        game.undo()
        game.redo()
        count = int(game.show().question.dice.partition("d")[0])
        assert any(event["type"] == "rolled" for event in game.roll([1] * count))
