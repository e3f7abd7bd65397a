"""A recorded fight for each example, so that a change of rules shows as a diff.

Record them anew with `make playthroughs`, and read the diff before committing it.
"""

import os
from pathlib import Path

import pytest

import enfilade
from enfilade.reports.story import as_text

FOLDER = Path(__file__).parents[1] / "playthroughs"


@pytest.mark.parametrize("name", [example["name"] for example in enfilade.examples()])
def test_the_example_plays_as_recorded(name):
    game = enfilade.Game(enfilade.load(name), seed=1)
    game.finish()
    story = as_text(game.events())
    recording = FOLDER / f"{name}.txt"
    if os.environ.get("RECORD_PLAYTHROUGHS"):
        recording.write_text(story, encoding="utf-8")
    assert story == recording.read_text(encoding="utf-8")
