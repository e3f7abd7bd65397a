"""A ruleset's verbs and keys, described so that the page can build forms for any game."""

import inspect
from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import NODEFAULT, Meta, Struct
from msgspec.structs import fields, replace

from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.leaving import verbs_of
from enfilade.core.parsing import usage
from enfilade.core.reading.schema import struct_keys
from enfilade.core.records import fighter_fields
from enfilade.core.ruleset import Ruleset
from enfilade.formats.encounter.fighters import fighter_keys, status_keys
from enfilade.geometry.lengths import Length
from enfilade.play.log import plain

Kind = Literal["fighter", "place", "choice", "flag", "number", "length", "text", "table"]


class Field(Struct, frozen=True):
    key: str
    kind: Kind
    many: bool = False
    """Whether it takes a list of such values."""
    choices: tuple[str | int, ...] = ()
    least: float | None = None
    most: float | None = None
    required: bool = False
    positional: bool = False
    for_gm: bool = False
    default: Any = None


class Verb(Struct, frozen=True):
    verb: str
    role: str
    help: str
    usage: str
    arguments: tuple[Field, ...]


class RuleNote(Struct, frozen=True):
    origin: str
    summary: str


class Reference(Struct, frozen=True):
    """The ruleset as anyone may read it: nothing here is the encounter's own."""

    name: str
    title: str
    verbs: tuple[Verb, ...]
    rules: dict[str, RuleNote]


class Sheet(Struct, frozen=True):
    """What can be stated of a fighter, and the ruleset's options."""

    keys: tuple[Field, ...]
    stats: tuple[Field, ...]
    status: tuple[Field, ...]
    options: tuple[Field, ...]
    materials: tuple[str, ...]
    needs_places: bool


def reference(ruleset: Ruleset) -> Reference:
    rules = {rule.id: RuleNote(rule.origin, rule.summary) for rule in ruleset.rulebook.values()}
    return Reference(ruleset.name, ruleset.title, tuple(map(_verb, verbs_of(ruleset))), rules)


def sheet(encounter: Encounter) -> Sheet:
    ruleset = encounter.ruleset
    weapons = tuple(encounter.weapons)
    gear = {
        "weapon": Field("weapon", "choice", choices=weapons),
        "carries": Field("carries", "choice", many=True, choices=weapons),
        "armour": Field("armour", "text", choices=tuple(encounter.armour)),
    }
    tables = ("stats", "status", "carried_over")
    keys = {key: hint for key, hint in fighter_keys(ruleset).items() if key not in tables}
    return Sheet(
        keys=tuple(gear.get(field.key, field) for field in _stated(keys, ruleset.fighter)),
        stats=tuple(fields_of(ruleset.stats)),
        status=tuple(_stated(status_keys(ruleset), ruleset.fighter)),
        options=tuple(fields_of(ruleset.options)),
        materials=tuple(encounter.terrain.layout.all_materials),
        needs_places=ruleset.needs_places,
    )


def _verb(action: type[Action]) -> Verb:
    summary = (inspect.getdoc(action) or "").partition("\n")[0]
    arguments = tuple(field for field in fields_of(action) if field.key != "actor")
    return Verb(action.verb, action.role, summary, usage(action), arguments)


def _defaults(struct: Any) -> dict[str, Any]:
    return {info.name: info.default for info in fields(struct) if info.default is not NODEFAULT}


def _stated(keys: Mapping[str, Any], struct: type) -> Iterator[Field]:
    defaults = _defaults(struct)
    for key, annotation in keys.items():
        default = None if key in ("at", "loaded", "spare") else defaults.get(key)
        yield replace(_field(key, annotation), default=shown_value(default))


def fields_of(struct: type) -> Iterator[Field]:
    defaults, positional = _defaults(struct), getattr(struct, "positional", ())
    for key, (name, annotation, required) in struct_keys(struct).items():
        field = _field(key, annotation)
        yield replace(
            field,
            kind="fighter" if name in fighter_fields(struct) else field.kind,
            required=required,
            positional=name in positional,
            for_gm=name in getattr(struct, "for_gm", ()),
            default=shown_value(defaults.get(name)),
        )


def shown_value(value: Any) -> Any:
    """A value as a form holds it. One that is read from words, as a rank is, shows its words."""
    in_words = hasattr(value, "parse") and not isinstance(value, Length)
    return str(value) if in_words else plain(value)


def _field(key: str, annotation: Any) -> Field:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        field = _field(key, arguments[0])
        for meta in arguments[1:]:
            if isinstance(meta, Meta) and field.kind == "number":
                field = replace(field, least=meta.ge, most=meta.le)
        return field
    if origin is Literal:
        return Field(key, "choice", choices=arguments)
    if origin in (Union, UnionType):
        members = [_field(key, member) for member in arguments if member is not NoneType]
        choices = tuple(choice for member in members for choice in member.choices)
        kinds = {(member.kind, member.many) for member in members}
        mixed = Field(key, "place" if ("place", False) in kinds else "text")
        return replace(members[0] if len(kinds) == 1 else mixed, choices=choices)
    if origin is tuple and arguments == (float, float):
        return Field(key, "place")
    if origin in (tuple, list, set, frozenset):
        return replace(_field(key, arguments[0]), many=True)
    return Field(key, "table" if origin else _plain_kind(annotation))


def _plain_kind(cls: Any) -> Kind:
    if cls is bool:
        return "flag"
    if cls in (int, float):
        return "number"
    if isinstance(cls, type) and issubclass(cls, Length):
        return "length"
    is_table = isinstance(cls, type) and issubclass(cls, Struct) and not hasattr(cls, "parse")
    return "table" if is_table else "text"
