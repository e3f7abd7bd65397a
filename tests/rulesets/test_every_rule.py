"""No rule lacks a test: each id must stand in some test's `@pytest.mark.rule(...)`."""

import ast
from functools import cache
from pathlib import Path

import pytest

from enfilade import core
from enfilade.core.registry import find_ruleset
from enfilade.core.rulebook import read_data

SHARED = read_data(Path(core.__file__).with_name("shared_rules.toml"))


@cache
def marked_rules():
    return {
        constant.value
        for path in Path(__file__).parents[1].rglob("test_*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.rule"
        for constant in node.args
        if isinstance(constant, ast.Constant)
    }


@pytest.mark.parametrize("name", ["victory", "ranks", "ease", "bands"])
def test_every_rule_is_exercised_and_every_mark_is_a_rule(name):
    book = find_ruleset(name).rulebook
    marked = {rule for rule in marked_rules() if rule.startswith(f"{name}.")}
    # The core's own rules are the same code in every ruleset, and are tested under victory.
    own = {rule.id for short, rule in book.items() if name == "victory" or short not in SHARED}
    assert own - marked == set()
    assert marked - {rule.id for rule in book.values()} == set()
