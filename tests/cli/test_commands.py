from fractions import Fraction
from pathlib import Path

import pytest

from enfilade.cli.main import COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(cli, command):
    ran = cli(command, "--help")
    assert ran.code == 0
    assert f"enfilade {command}" in ran.out


def test_an_unknown_command_gets_a_suggestion(cli):
    ran = cli("ods")
    assert (ran.code, 'did you mean "odds"' in ran.err) == (2, True)


def test_odds_as_json(cli):
    unaware = "fighters.Bo.status.aware=false"
    odds = cli("odds", "crossroads", "Ada: fire Bo", "--set", unaware, "--json").json
    assert (odds["method"], odds["targets"]["Bo"]["hit"]) == ("exact", str(Fraction(181, 216)))
    assert {"rule", "value", "label"} <= set(odds["modifiers"][0])


def test_odds_shows_modifiers_bars_and_bystanders(cli):
    out = cli("odds", "crossroads", "Bo: long-burst Eve").out
    assert all(part in out for part in ("long burst", "hit 62.5% (5/8)", "█", "Fay (bystander)"))


def test_a_question_mark_compares_every_legal_attack(cli):
    attacks = cli("odds", "crossroads", "Ada: ? Bo", "--json").json["attacks"]
    verbs = [attack["actions"][0].split()[1] for attack in attacks]
    assert verbs == ["precise", "snapshot", "cautious", "fire", "reload-shoot"]


def test_a_refusal_is_one_message_and_exit_2(cli):
    ran = cli("odds", "crossroads", "Ada: long-burst Bo", "--json")
    assert ran == (2, "", "error: the heavy-revolver is not automatic [victory.long-burst]\n")


def test_an_overridden_rule_is_marked(cli):
    setting = ("--set", "rules.precise.goal=3")
    assert (
        "victory.precise, source (overridden)"
        in cli("odds", "crossroads", "Ada: precise Bo", *setting).out
    )
    rules = {rule["id"]: rule for rule in cli("rules", "victory", *setting, "--json").json["rules"]}
    assert (rules["victory.precise"]["overridden"], rules["victory.fire"]["overridden"]) == (
        True,
        False,
    )


def test_new_writes_a_file_that_checks_and_never_overwrites(cli, tmp_path):
    path = tmp_path / "mine.toml"
    assert cli("new", path, "--set", "name=Mine").code == 0
    assert "Mine (victory), 2 fighters on 2 sides" in cli("check", path).out
    written = path.read_bytes()
    assert (cli("new", path).code, path.read_bytes()) == (2, written)


def test_check_lists_every_problem(cli):
    ran = cli("check", "crossroads", "--set", "map.grid=round", "--set", "fighters.Bo.loaded=99")
    assert (ran.code, len(ran.err.splitlines())) == (2, 2)


def test_examples_are_listed_and_printed(cli):
    assert "crossroads" in [one["name"] for one in cli("examples", "--json").json["examples"]]
    assert 'name = "Crossroads"' in cli("examples", "crossroads").out


def test_the_rule_reference_in_the_docs_is_the_generated_one(cli):
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    generated = cli("rules", "victory", "ranks", "ease", "bands", "--markdown").out
    assert page.read_text(encoding="utf-8") == generated, "run `make reference`"
