"""Whatever a release has offered to programs is still there. surface.toml lists it."""

import inspect
import re
import shlex
import shutil
import tomllib
from functools import reduce
from pathlib import Path

import pytest
import typer

import enfilade
from enfilade import kit
from enfilade.cli.main import app
from enfilade.core.reading.schema import struct_keys
from enfilade.core.registry import find_ruleset
from enfilade.web.application import ROUTES
from enfilade.web.openapi import describe

HERE = Path(__file__).parent
PROMISED = tomllib.loads((HERE / "surface.toml").read_text("utf-8"))
GAMES = ["victory", "ranks", "ease", "bands"]


def missing(section, offered):
    """The promised words of each entry that `offered(entry)` lacks."""
    lacking = {key: set(words.split()) - set(offered(key)) for key, words in section.items()}
    return {key: sorted(words) for key, words in lacking.items() if words}


def find(path):
    first, *rest = path.split(".")
    return reduce(getattr, rest, {"enfilade": enfilade, "kit": kit}[first])


def parameters(path):
    return list(inspect.signature(find(path)).parameters.values())


@pytest.mark.parametrize("path", PROMISED["calls"])
def test_a_call_takes_the_same_arguments_and_needs_no_more(path):
    ordered, _, named = (part.split() for part in PROMISED["calls"][path].partition("*"))
    signature, values = inspect.signature(find(path)), list(range(len(ordered)))
    words = [word.rstrip("=") for word in ordered]
    assert signature.bind_partial(*values).arguments == dict(zip(words, values, strict=True))
    signature.bind(**{word.rstrip("="): None for word in ordered + named})
    signature.bind(**{word: None for word in ordered + named if not word.endswith("=")})


def test_a_hook_is_handed_exactly_what_it_was():
    hooks = PROMISED["hooks"]
    assert {path: " ".join(p.name for p in parameters(path)[1:]) for path in hooks} == hooks
    assert kit.Ruleset.__abstractmethods__ <= {"next_turn", "candidates", "harm", "wounds"}


def attributes(path):
    owner = find(path)
    annotated = (inspect.get_annotations(base) for base in getattr(owner, "__mro__", ()))
    return set(getattr(owner, "__all__", dir(owner))).union(*annotated)


def test_names_and_attributes():
    assert missing(PROMISED["attributes"], attributes) == {}


def flags(words):
    command = typer.main.get_command(app)
    for word in words.split():
        command = command.get_command(None, word)
    return [flag for option in command.params for flag in option.opts + option.secondary_opts]


def test_flags():
    assert missing(PROMISED["flags"], flags) == {}


def json_keys(data, path=""):
    """The way to each value. A list is passed through, and `*` is a name or a number."""
    if isinstance(data, list):
        yield from (key for item in data for key in json_keys(item, path))
    for key, value in data.items() if isinstance(data, dict) else ():
        fixed = re.fullmatch("[a-z][a-z_0-9]*", key) and key not in ("blue", "red")
        inner = f"{path}.{key if fixed else '*'}".lstrip(".")
        yield from (inner, *json_keys(value, inner))


@pytest.mark.parametrize("command", PROMISED["json"])
def test_json_keys(command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "inputs", tmp_path / "inputs"))
    printed = set(json_keys(cli(*shlex.split(command), "--json").json))
    assert sorted(set(PROMISED["json"][command].split()) - printed) == []


def route_keys(route, api):
    """What a route takes, each marked with `?`, and the keys of its answer."""

    def keys(schema):
        name = schema.get("$ref", "").rpartition("/")[2]
        return api["components"]["schemas"].get(name, {}).get("properties", {})

    def body(message):
        return keys(message.get("content", {}).get("application/json", {}).get("schema", {}))

    method, path = route.split()
    operation = api["paths"][path][method.lower()]
    takes = [one["name"] for one in operation.get("parameters", ())]
    takes += body(operation.get("requestBody", {}))
    return [*(f"?{key}" for key in takes), *body(operation["responses"]["200"])]


def test_routes():
    api = describe(ROUTES)
    assert missing(PROMISED["routes"], lambda route: route_keys(route, api)) == {}


def file_words(ruleset, kind):
    """What an encounter file or an action may name."""
    schema = enfilade.encounter_schema(ruleset.name)
    fighter = ruleset.fighter
    tables = {
        "keys": schema["properties"],
        "options": struct_keys(ruleset.options),
        "stats": struct_keys(ruleset.stats),
        "status": struct_keys(fighter),
        "weapon-keys": struct_keys(ruleset.weapon),
        "armour-keys": struct_keys(ruleset.armour),
        "numbers": [f"{id}.{key}" for id, rule in ruleset.rulebook.items() for key in rule.numbers],
    }
    return (ruleset.gear | tables).get(kind, ())


@pytest.mark.parametrize("name", GAMES)
def test_a_game_keeps_its_verbs_and_their_arguments(name):
    verbs = {action.verb: action for action in find_ruleset(name).actions}
    promised = PROMISED[name]["verbs"]
    assert missing(promised, lambda verb: struct_keys(verbs[verb])) == {}


@pytest.mark.parametrize("name", GAMES)
def test_a_game_keeps_its_gear_options_and_numbers(name):
    ruleset = find_ruleset(name)
    assert missing(PROMISED[name]["file"], lambda kind: file_words(ruleset, kind)) == {}
