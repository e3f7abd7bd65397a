"""The tutorial's game is a package of its own, and Enfilade needs no change to play it."""

import ast
import importlib
import json
import os
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from fractions import Fraction
from inspect import ismodule
from pathlib import Path

import pytest

from enfilade import kit

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "nerve"
PACKAGE = EXAMPLE / "src" / "enfilade_nerve"
TUTORIAL = (ROOT / "docs" / "write-a-ruleset.md").read_text(encoding="utf-8")
NERVE = TUTORIAL.partition("## Scenarios")[0]
SOURCE = (PACKAGE / "__init__.py").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", NERVE, re.DOTALL | re.MULTILINE)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Run Python beside a copy of the example, which is registered as an installer would do it."""
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("plugin") / "nerve")
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    info = folder / "src" / f"enfilade_nerve-{project['version']}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    (info / "entry_points.txt").write_text(
        "".join(
            f"[{group}]\n{name} = {target}\n"
            for group, points in project["entry-points"].items()
            for name, target in points.items()
        )
    )
    paths = filter(None, [str(folder / "src"), os.environ.get("PYTHONPATH")])
    settings = {"PYTHONPATH": os.pathsep.join(paths), "ENFILADE_HOME": str(folder / "home")}

    def run(*arguments, script=None):
        if script is not None:
            (folder / "script.txt").write_text(script, encoding="utf-8")
            arguments += ("--script", "script.txt")
        done = subprocess.run(
            [sys.executable, "-m", *arguments],
            cwd=folder,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def answers(python):
    """The answer to each of the tutorial's commands, by the command's name."""
    lines = (shlex.split(line) for line in blocks("sh")[0].splitlines())
    return {
        words[1]: json.loads(python(*words, "--json")) for words in lines if words[0] == "enfilade"
    }


def test_it_imports_only_the_kit():
    tree = ast.parse(SOURCE)
    imports = {ast.unparse(n) for n in ast.walk(tree) if isinstance(n, ast.Import | ast.ImportFrom)}
    assert {line for line in imports if "collections.abc" not in line} == {
        "from enfilade import kit"
    }
    assert set(re.findall(r"\bkit\.(\w+)", SOURCE)) <= set(kit.__all__)
    assert not re.search(r"\._\w", SOURCE)
    assert [path.name for path in PACKAGE.glob("*.py")] == ["__init__.py"]


def test_the_tutorial_is_the_package_and_names_the_whole_kit():
    *ruleset, tests = blocks("python")
    assert "\n\n".join(ruleset) == SOURCE
    assert tests == (EXAMPLE / "test_nerve.py").read_text(encoding="utf-8")
    files = [path.read_text(encoding="utf-8") for path in EXAMPLE.rglob("*.toml")]
    assert sorted(blocks("toml")) == sorted(files)
    assert [name for name in kit.__all__ if not re.search(rf"(kit\.|`){name}\b", TUTORIAL)] == []


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(kit.__path__)])
def test_the_tutorial_names_all_that_each_piece_of_the_kit_offers(name):
    offered = getattr(importlib.import_module(f"enfilade.kit.{name}"), "__all__", ())
    assert [word for word in offered if not re.search(rf"[ .`]{word}\b", TUTORIAL)] == []


def test_the_bundled_games_take_only_what_the_kit_offers():
    for path in (ROOT / "src" / "enfilade" / "rulesets").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("enfilade.kit"):
                module = importlib.import_module(node.module)
                names = (alias.name for alias in node.names)
                taken = {name for name in names if not ismodule(getattr(module, name, kit))}
                assert taken <= set(module.__all__), path


def test_its_own_tests_pass_and_with_them_the_conformance_suite(python):
    assert "2 passed" in python("pytest", "-q", "test_nerve.py")


def test_it_gets_a_rule_reference_and_odds(answers):
    assert "nerve.duck" in [rule["id"] for rule in answers["rules"]["rules"]]
    assert answers["odds"]["targets"]["Bo"]["hit"] == "65/81"


def test_it_gets_the_solver(answers):
    # Two shots are eight dice, and Bo breaks unless at most two are close calls.
    holds = Fraction(2**8 + 8 * 2**7 + 28 * 2**6, 3**8)
    assert Fraction(answers["solve"]["value"]) == 1 - holds
    assert answers["solve"]["best"] == "Ada: shoot Bo"


def test_it_gets_simulation_and_the_engines_agree(python, answers):
    wins = answers["simulate"]["wins"]
    assert wins["blue"] + wins["red"] + answers["simulate"]["draws"] == 1000
    assert min(wins.values()) > 0
    command = ("enfilade", "simulate", "orchard.toml", "-n", "1000", "--seed", "1", "--json")
    assert json.loads(python(*command, "--engine", "plain"))["wins"] == wins


def test_a_game_saved_in_the_middle_of_a_reaction_goes_on_as_if_unbroken(python, answers):
    assert answers["play"]["state"]["over"]
    opening = "\n".join(e["text"] for e in answers["play"]["events"][:2] if e["type"] == "acted")
    command = ("enfilade", "play", "orchard.toml", "--seed", "1", "--save", "half.game", "--json")
    assert json.loads(python(*command, script=opening))["state"]["question"]["kind"] == "reaction"
    resumed = json.loads(python("enfilade", "play", "half.game", "--auto", "--json"))
    assert resumed["state"] == answers["play"]["state"]
