import ast
import re
from pathlib import Path

import pytest

import enfilade
from enfilade.core.registry import find_ruleset
from enfilade.core.rulebook import read_data
from tests.support.bands import ally, gun, scene

ROWS_IN_THE_BOOK = {
    "band": 6, "measure": 6, "pace": 4, "movement": 9, "era": 6, "profile": 11, "targeting": 6,
    "route": 3, "detection": 6, "stealth": 6, "cover": 6, "closing": 5, "groups": 5, "area": 5,
    "resource": 5, "trigger": 6, "thrown": 5, "guidance": 5, "scale": 5,
}  # fmt: skip


def test_every_row_of_every_table_has_an_id_and_a_test():
    tables = read_data(find_ruleset("bands").folder / "tables.toml")
    assert {table: len(rows) for table, rows in tables.items()} == ROWS_IN_THE_BOOK
    marked = {
        argument.value
        for path in Path(__file__).parent.rglob("test_*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.rule"
        for argument in node.args
    }
    assert {f"bands.{table}-{row}" for table, rows in tables.items() for row in rows} <= marked


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            {"ada": {"weapon": gun("Limted")}},
            'weapons.Ada-gun.tags: unknown tag "Limted"; did you mean "Limited"?',
        ),
        (
            {"ada": {"tags": ["Vield"]}},
            'fighters.Ada.tags: unknown tag "Vield"; did you mean "Veiled"?',
        ),
        ({"ada": {"talents": ["Marksmen"]}}, 'did you mean "Marksman"?'),
        ({"ada": {"weapon": gun(profile="field-range")}}, 'did you mean "field-ranged"?'),
        ({"ada": {"weapon": gun(profile="sensor-guided")}}, "needs a `base`"),
        ({"options": {"era": "MOD"}}, 'did you mean "MO"?'),
        ({"options": {"momentum": "blu"}}, 'did you mean "blue"?'),
        ({"tags": {"Own": {"like": ["Silnt"]}}}, 'did you mean "Silent"?'),
        ({"rules": {"pressure": {"causes": {"crowed": 2}}}}, 'did you mean "crowd"?'),
        ({"rules": {"band": {"cells": {"near": 20}}}}, "must reach further"),
        ({"ada": {"owner": "Bo"}}, "same side"),
        ({"ada": {"owner": "Ada"}}, "has no owner"),
        (
            {"apart": None, "pairs": [{"between": ["Ada", "Bob"], "band": "far"}]},
            'did you mean "Bo"?',
        ),
        ({"pairs": [{"between": ["Ada", "Bo"], "band": "far"}]}, "places give the bands"),
        ({"threats": [{"name": "It", "kind": "sniper", "spotter": "Bob"}]}, 'did you mean "Bo"?'),
        ({"options": {"measure": "cm"}, "map": {"grid": "hex"}}, "a grid counts cells"),
    ],
)
def test_bad_input_is_named(keys, message):
    with pytest.raises(enfilade.InputError, match=re.escape(message)):
        scene(**keys)


def test_a_gms_edit_changes_only_what_it_names():
    pairs = [{"between": ["Ada", "Bo"], "band": "long"}, {"between": ["Cy", "Bo"], "band": "long"}]
    game = enfilade.Game(scene(ally(), apart=None, pairs=pairs), seed=1)
    game.act("Ada: rush Bo to=short")
    game.set("pairs.1.band=near")
    game.set("options.momentum=red")
    assert game.show().notes == ("red has momentum", "Ada and Bo: Short", "Bo and Cy: Near")
    assert game.show().next == "Bo"
