"""The manual's scenarios work as they are printed."""

import shlex
import shutil

import enfilade
from tests.test_docs import ROOT, blocks

CARRIED = ("wounds", "weapon", "loaded", "spare")


def party(subject):
    fighters = enfilade.show(subject).fighters
    return {n: [getattr(fighters[n], key) for key in CARRIED] for n in ("Ada", "Cy", "Wren")}


def test_the_campaign_runs_and_each_fight_begins_as_the_last_ended(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/campaign", tmp_path / "campaign"))
    ended = None
    for fight, block in zip(
        ("rescue", "ambush", "escape"), blocks(ROOT / "docs/campaign.md", "sh"), strict=True
    ):
        encounter = enfilade.load(f"{fight}.toml")
        begun = party(encounter)
        assert begun == ended if ended else encounter.warnings == ()
        for line in block.splitlines():
            ran = cli(*shlex.split(line.replace("-n 500", "-n 3 --workers 1"))[1:])
            assert ran.code == 0, (line, ran.err)
        if fight != "escape":
            with enfilade.Game.open(f"{fight}.game") as game:
                ended = party(game)
            assert ended != begun


def test_the_scenario_in_the_manual_has_nothing_to_warn_of():
    (text,) = blocks(ROOT / "docs/scenarios.md", "toml")
    encounter = enfilade.loads(text)
    assert (encounter.warnings, enfilade.show(encounter).last_round) == ((), 5)


def test_show_states_the_objectives_the_clock_the_places_and_the_end(cli, tmp_path):
    escape = ROOT / "examples/campaign/escape.toml"
    shown = cli("show", escape).out
    for words in ("round 1 of 8", "blue wins on: Wren gets away (left Wren)", ": van (exit)"):
        assert words in shown
    (tmp_path / "script").write_text("set fighters.Wren.at=[57,15]\nWren: leave\n")
    played = cli("play", escape, "--script", tmp_path / "script").out
    assert "Over: blue wins (Wren gets away)." in played
