"""A plug-in extends a bundled game: the manual's example, and each game with nothing added."""

import re
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import enfilade
from enfilade.core import registry
from enfilade.kit import check_conformance
from tests.support.encounters import encounter, lines, real_dice, refusal
from tests.support.victory import ADA, BO

MANUAL = (Path(__file__).parents[2] / "docs" / "write-a-ruleset.md").read_text(encoding="utf-8")
RULES, SOURCE = re.findall(r"```\w+\n(.*?)```", MANUAL.partition("## Extend a bundled")[2], re.S)


@pytest.fixture
def install(tmp_path, monkeypatch):
    def package(name, source, **files):
        folder = tmp_path / f"enfilade_{name}"
        folder.mkdir()
        (folder / "__init__.py").write_text(source, encoding="utf-8")
        for stem, text in files.items():
            (folder / f"{stem}.toml").write_text(text, encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        point = EntryPoint(name, f"{folder.name}:{name.title()}", "enfilade.rulesets")
        monkeypatch.setitem(registry._entry_points(), name, point)

    return package


@pytest.fixture
def monsoon(install):
    install("monsoon", SOURCE, rules=RULES, gear="[weapons]\nsmg = { dice = 9 }")
    return encounter("monsoon", ADA, BO)


def test_rules_keep_their_ids_and_origins(monsoon):
    origins = {rule.id: rule.origin for rule in enfilade.rules("monsoon")}
    inherited = {rule.id: rule.origin for rule in enfilade.rules("victory")}
    assert inherited["victory.precise"] == "source"
    own = dict.fromkeys(("victory.precise", "monsoon.rain", "monsoon.breathe"), "house")
    assert origins == inherited | own


def test_its_rule_counts_and_its_gear_lies_over_the_games(monsoon):
    found = lines(monsoon, "Ada: precise Bo mod=1")
    assert [found[rule] for rule in ("monsoon.rain", "victory.precise", "victory.gm-modifier")] == [
        -2,
        3,
        1,
    ]
    assert (monsoon.weapons["smg"].dice, monsoon.weapons["smg"].automatic) == (9, True)


def test_a_save_holds_both_games_records_in_the_middle_of_a_roll(monsoon):
    game = real_dice(monsoon)
    game.act("Ada: breathe")
    game.act("Bo: snapshot Ada")
    with enfilade.Game.loads(game.dumps()) as resumed:
        resumed.roll([6, 6, 6])
        resumed.roll([6, 6, 6])
        assert refusal(resumed, "Ada: breathe").rule == "monsoon.breathe"


def test_it_keeps_every_promise(monsoon):
    check_conformance(monsoon, games=1, decisions=12)


@pytest.mark.parametrize("game", ["ranks", "ease", "bands"])
def test_any_game_can_be_extended_with_no_files_of_its_own(install, game):
    base, name = game.title(), f"more{game}"
    source = f"""
from enfilade.rulesets.{game} import {base}

class Fighter({base}.fighter):
    luck: int = 0

class {name.title()}({base}):
    name, fighter = "{name}", Fighter
"""
    install(name, source)
    assert enfilade.rules(name) == enfilade.rules(game)
    fighters = [
        {"name": n, "side": n, "at": [x, 0], "weapon": "pistol"} for n, x in (("A", 0), ("B", 9))
    ]
    check_conformance(encounter(name, *fighters), games=1, decisions=8)
