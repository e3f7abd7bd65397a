"""Fixed scripts of actions with their recorded stories, so that a change of rules shows as a diff.

Each has its own encounter, and no policy takes part. After a deliberate change of rules, run
`make playthroughs` and read the diff before committing it.
"""

import os
from contextlib import suppress
from pathlib import Path

import pytest

import enfilade
from enfilade.reports.story import as_text

SCRIPTS = sorted((Path(__file__).parents[1] / "playthroughs").glob("*.script"))


def begin(script):
    return enfilade.Game(enfilade.load(script.with_suffix(".toml")), seed=1)


def actions(script):
    return script.read_text("utf-8").splitlines()


def record(script):
    """Keep the script for as long as the rules allow it; the default policy plays the rest."""
    game = begin(script)
    with suppress(enfilade.Refused):
        for action in actions(script):
            game.act(action)
    game.finish()
    taken = [event["action"] for event in game.events() if event["type"] == "acted"]
    script.write_text("".join(f"{action}\n" for action in taken), "utf-8")
    script.with_suffix(".txt").write_text(as_text(game.events()), "utf-8")


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_the_script_plays_as_recorded(script):
    if os.environ.get("RECORD_PLAYTHROUGHS"):
        record(script)
    game = begin(script)
    story = script.with_suffix(".txt").read_text("utf-8")
    for action in actions(script):
        game.act(action)
        # Compare as it goes: a changed roll says more than the refusal that it leads to later.
        so_far = as_text(game.events())
        assert so_far == story[: len(so_far)]
    assert as_text(game.events()) == story


def test_every_game_has_a_playthrough():
    played = {enfilade.load(script.with_suffix(".toml")).ruleset.name for script in SCRIPTS}
    assert played == {"victory", "ranks", "ease", "bands"}
