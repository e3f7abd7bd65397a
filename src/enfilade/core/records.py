"""The immutable values that states, steps and events are made of."""

from functools import cache
from typing import Annotated, Any, ClassVar, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import FieldInfo, fields


class Record(Struct, frozen=True, cache_hash=True):
    """A frozen, hashable value.

    Its fields hold numbers, strings, lengths, tuples, frozensets and other records. Saved games
    store records by tag and field name, so a new field needs a default.
    """

    saved_as: ClassVar[str]
    """The tag, where it is not `GAME.Class`. It is not inherited."""


class Numbers(Struct, frozen=True, eq=False):
    """Data read from TOML. It may hold dicts, so it hashes by identity."""


_NAMES_A_FIGHTER = "names a fighter"
Who = Annotated[str, _NAMES_A_FIGHTER]
"""A fighter's name. The mark lets the core match it when typed and keep it from other sides."""


@cache
def field_infos(cls: type) -> tuple[FieldInfo, ...]:
    return fields(cls)


@cache
def field_types(cls: type) -> dict[str, Any]:
    """The annotation of each field of a struct, in field order."""
    hints = get_type_hints(cls, include_extras=True)
    return {name: hints[name] for name in cls.__struct_fields__}  # type: ignore[attr-defined]


def carries_mark(annotation: Any, mark: str) -> bool:
    """Whether `mark` annotates this type or one inside it."""
    arguments = get_args(annotation)
    if get_origin(annotation) is Annotated and mark in arguments[1:]:
        return True
    return any(carries_mark(argument, mark) for argument in arguments)


@cache
def marked_fields(cls: type, mark: str) -> tuple[str, ...]:
    """The fields of a struct whose annotation carries `mark`."""
    return tuple(name for name, hint in field_types(cls).items() if carries_mark(hint, mark))


def fighter_fields(cls: type) -> tuple[str, ...]:
    """The fields of a record that are annotated with `Who`."""
    return marked_fields(cls, _NAMES_A_FIGHTER)


def mentions(record: Record) -> tuple[str, ...]:
    """The fighters that a record names, in field order."""
    names: list[str] = []
    for field in fighter_fields(type(record)):
        value = getattr(record, field)
        names.extend(value if isinstance(value, tuple) else [value] if value else [])
    return tuple(dict.fromkeys(names))
