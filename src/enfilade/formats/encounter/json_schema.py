"""A JSON Schema for encounter files, made from the annotations that the loader reads."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Meta, Struct
from msgspec.structs import fields

from enfilade.core.errors import InputError
from enfilade.core.leaving import verbs_of
from enfilade.core.reading import limits
from enfilade.core.reading.dice_notation import DiceOf
from enfilade.core.reading.schema import struct_keys
from enfilade.core.records import field_types
from enfilade.core.registry import find_ruleset, ruleset_names
from enfilade.core.ruleset import Ruleset
from enfilade.formats.encounter.building import FORMAT
from enfilade.formats.encounter.fighters import Carried, fighter_keys, status_keys
from enfilade.formats.encounter.scenario import scenario_keys
from enfilade.geometry.layout import Layout
from enfilade.geometry.lengths import LONGEST, Length
from enfilade.geometry.materials import bundled_materials

Schema = dict[str, Any]

_PLAIN = {str: "string", bool: "boolean", int: "integer", float: "number"}
_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}
_OTHER_JOINER = str.maketrans("-_", "_-")
_TEXT: Schema = {"type": "string"}


def encounter_schema(ruleset: str | None = None) -> dict[str, Any]:
    """The JSON Schema (draft 7) of an encounter file, for one ruleset or for all installed."""
    games = _working_rulesets() if ruleset is None else [find_ruleset(ruleset)]
    shared: Schema = {
        "format": {"const": FORMAT, "description": "The version of this file format."},
        "name": _TEXT,
        "description": _TEXT,
        "ruleset": {
            "enum": [game.name for game in games],
            "description": "\n".join(f"{game.name}: {game.title}" for game in games),
        },
        "roster": {
            "anyOf": [_TEXT, {"type": "array", "items": _TEXT}],
            "description": "Files of fighters who join this one's, as `export fighters` writes.",
        },
        "include": {
            "anyOf": [_TEXT, {"type": "array", "items": _TEXT}],
            "description": "Files of house rules and gear that this one builds on.",
        },
        "map": _map(),
    }
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Enfilade encounter"}
    if ruleset is not None:
        return head | _table(shared | _own_keys(games[0])) | _needed(games[0])
    branches = [
        {
            "if": {"properties": {"ruleset": {"const": game.name}}, "required": ["ruleset"]},
            "then": _table({key: {} for key in shared} | _own_keys(game)) | _needed(game),
        }
        for game in games
    ]
    # A file of house rules need name no ruleset; then only the shared keys can be checked.
    return head | {"type": "object", "properties": shared, "allOf": branches}


def _working_rulesets() -> list[Ruleset]:
    games = []
    for name in ruleset_names():
        # One broken plug-in must not cost the others their schema.
        with suppress(InputError):
            games.append(find_ruleset(name))
    return games


def _map() -> Schema:
    schema = _of(Layout)
    walls = schema["properties"]["walls"]
    walls["maxItems"] = limits.WALLS
    walls["items"]["properties"]["material"] = _offering(bundled_materials())
    return schema


def _own_keys(game: Ruleset) -> Schema:
    # Gear and rules are laid over what the ruleset has, so any of their keys may be left out.
    weapon, armour = _of(game.weapon, whole=False), _of(game.armour, whole=False)
    weapon_name, armour_name = (_offering(game.gear.get(key, {})) for key in ("weapons", "armour"))
    weapon["properties"]["like"], armour["properties"]["like"] = weapon_name, armour_name
    armour_value = _of(field_types(game.armour)["value"])
    fighter = {key: _of(annotation) for key, annotation in fighter_keys(game).items()} | {
        "weapon": weapon_name,
        "carries": {"type": "array", "items": {"anyOf": [weapon_name, _of(Carried)]}},
        "armour": {"anyOf": [armour_value, armour_name]},
        "stats": _of(game.stats),
        "status": _table({key: _of(annotation) for key, annotation in status_keys(game).items()}),
        "plan": {"type": "array", "items": _offering(action.verb for action in verbs_of(game))},
    }
    return {
        **{key: _of(annotation) for key, annotation in scenario_keys(game).items()},
        **_of(game.extras)["properties"],
        "options": _of(game.options),
        "rules": _rules(game),
        "weapons": {"type": "object", "additionalProperties": weapon},
        "armour": {"type": "object", "additionalProperties": {"anyOf": [armour_value, armour]}},
        "fighters": {
            "type": "array",
            "maxItems": limits.FIGHTERS,
            "items": _table(fighter, ["name"]),
        },
    }


def _needed(game: Ruleset) -> Schema:
    """With a roster, an entry may give no more than what that fighter lacks."""
    items = {"required": ["side", *["at"] * game.needs_places]}
    return {"if": {"required": ["roster"]}, "else": {"properties": {"fighters": {"items": items}}}}


def _rules(game: Ruleset) -> Schema:
    schema = _of(game.numbers, whole=False)
    for key, numbers in schema["properties"].items():
        if rule := game.rulebook.get(key):
            numbers |= {"description": rule.summary, "default": rule.numbers}
    return schema


def _offering(names: Iterable[str]) -> Schema:
    """Any text, with these for an editor to suggest."""
    offered = list(names)
    return {"anyOf": [{"enum": offered}, _TEXT]} if offered else dict(_TEXT)


def _table(properties: Mapping[str, Schema], required: Iterable[str] = ()) -> Schema:
    schema: Schema = {"type": "object", "properties": {**properties}, "additionalProperties": False}
    # `-` and `_` stand for one another. A pattern allows the other spelling without offering it.
    swapped = {key: key.translate(_OTHER_JOINER) for key in properties}
    if patterns := {f"^{to}$": properties[key] for key, to in swapped.items() if to != key}:
        schema["patternProperties"] = patterns
    needed = [key for key in required if swapped[key] == key]
    return schema | ({"required": needed} if needed else {})


def _of(annotation: Any, *, whole: bool = True) -> Schema:
    """The schema of a type. Unless `whole`, a table need not have its required keys."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is None:
        return _of_class(annotation, whole)
    if origin is Annotated:
        schema = _bounded(_of(arguments[0], whole=whole), arguments[1:])
        for dice in (mark for mark in arguments if isinstance(mark, DiceOf)):
            schema |= {"type": ["integer", "string"], "pattern": rf"^\d*[dD]({dice.sides})?$"}
        return schema
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin in (Union, UnionType):
        members = [_of(member, whole=whole) for member in arguments if member is not NoneType]
        return members[0] if len(members) == 1 else {"anyOf": members}
    if origin is dict:
        return {"type": "object", "additionalProperties": _of(arguments[1], whole=whole)}
    if origin is tuple and arguments[-1] is not Ellipsis:
        count = len(arguments)
        items = list(map(_of, arguments))
        return {"type": "array", "items": items, "minItems": count, "maxItems": count}
    return {"type": "array", "items": _of(arguments[0])}


def _of_class(cls: Any, whole: bool) -> Schema:
    if cls in _PLAIN:
        return {"type": _PLAIN[cls]}
    if isinstance(cls, type) and issubclass(cls, Length):
        return {
            "type": ["number", "string"],
            "minimum": -LONGEST if cls.signed else 0,
            "maximum": LONGEST,
            "pattern": r"^\s*[-+−]?[0-9.]",
            "description": 'Metres, or a number with a unit: "45 ft", "10 yd".',
        }
    if hasattr(cls, "parse"):
        return (
            {"description": cls.parse.__doc__.partition(" Raises")[0]} if cls.parse.__doc__ else {}
        )
    if not (isinstance(cls, type) and issubclass(cls, Struct)):
        return {}
    keys = struct_keys(cls)
    properties = {key: _of(annotation, whole=whole) for key, (_, annotation, _) in keys.items()}
    for field in fields(cls):
        if isinstance(field.default, str | int | float):
            properties[field.encode_name]["default"] = field.default
    return _table(properties, (key for key, (*_, required) in keys.items() if required and whole))


def _bounded(schema: Schema, marks: Iterable[object]) -> Schema:
    counted = {"string": "Length", "object": "Properties"}.get(str(schema.get("type")), "Items")
    words = _BOUNDS | {
        "min_length": f"min{counted}",
        "max_length": f"max{counted}",
        "description": "description",
    }
    return schema | {
        word: getattr(mark, name)
        for mark in marks
        if isinstance(mark, Meta)
        for name, word in words.items()
        if getattr(mark, name) is not None
    }
