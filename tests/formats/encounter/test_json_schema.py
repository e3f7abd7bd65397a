import tomllib

import pytest
from jsonschema import Draft7Validator

from enfilade import InputError
from enfilade.core.registry import find_ruleset, ruleset_names
from enfilade.formats.encounter.building import KEYS, build
from enfilade.formats.encounter.examples import example_paths
from enfilade.formats.encounter.json_schema import encounter_schema
from enfilade.formats.encounter.settings import apply_settings

EXAMPLES = {name: tomllib.loads(path.read_text("utf-8")) for name, path in example_paths().items()}


@pytest.fixture(scope="module")
def validator():
    schema = encounter_schema()
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


@pytest.mark.parametrize("document", EXAMPLES.values(), ids=EXAMPLES)
def test_every_example_is_valid(validator, document):
    validator.validate(document)
    Draft7Validator(encounter_schema(document["ruleset"])).validate(document)


@pytest.mark.parametrize("name", ruleset_names())
def test_a_rulesets_own_gear_and_numbers_are_valid_as_overrides(validator, name):
    ruleset = find_ruleset(name)
    numbers = {key: rule.numbers for key, rule in ruleset.rulebook.items() if rule.numbers}
    gear = {key: ruleset.gear.get(key, {}) for key in ("weapons", "armour")}
    validator.validate({"ruleset": name, "rules": numbers, **gear})
    assert set(KEYS) <= set(encounter_schema(name)["properties"])


@pytest.mark.parametrize(
    "setting",
    [
        "fighter=1",
        "format=2",
        "ruleset=chess",
        "map.grid=round",
        "map.cell=wide",
        "map.walls=[{from=[0,0]}]",
        "options.blow_through=sometimes",
        "rules.no-such-rule.x=1",
        "weapons.rifle.dice=101",
        "weapons.rifle.range=[1]",
        "fighters.0.side=",
        "fighters.0.stats.shoot=11",
        "fighters.0.stats.firearms=3",
        "fighters.0.status.posture=sitting",
    ],
)
def test_the_schema_refuses_what_the_loader_refuses(validator, setting):
    document = apply_settings(EXAMPLES["crossroads"], [setting])
    with pytest.raises(InputError):
        build(document, "f")
    assert not validator.is_valid(document)


def test_either_joiner_is_allowed_in_a_key(validator):
    validator.validate({"ruleset": "victory", "options": {"blow-through": "never"}})


def test_the_command_prints_or_writes_it(cli, tmp_path):
    assert cli("schema", "victory").json == encounter_schema("victory")
    assert "#:schema ./s.json" in cli("schema", "victory", "-o", tmp_path / "s.json").out
    assert (tmp_path / "s.json").read_text() == cli("schema", "victory").out
