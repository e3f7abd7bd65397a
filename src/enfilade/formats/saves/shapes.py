"""Whether what a save holds has the shape that its field's annotation calls for.

It tells text, numbers, tuples and records apart, and no more: a save that play wrote must never
be refused over a loose annotation. For that reason a plug-in's own fields are not checked.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Struct

from enfilade.core.records import field_types

_Test = Callable[[Any], bool]
_NUMBER = (int, float, Fraction)
_PLAIN = (None, False, 0, 0.0, "")
_KINDS: tuple[tuple[type, ...], ...] = (_NUMBER, (str,), (NoneType,), (Struct, NoneType))


def check_shape(record: Struct) -> None:
    """Raises ValueError, naming the field."""
    for name, plain, fits in _tests(type(record)):
        if type(value := getattr(record, name)) not in plain and not fits(value):
            raise ValueError(f"{type(record).__name__}.{name} cannot be {value!r:.40}")


@cache
def _tests(cls: type) -> list[tuple[str, set[type], _Test]]:
    """Each field's name, the plain types that pass its test whatever their value, and the test."""
    ours = next((base for base in cls.__mro__ if base.__module__.startswith("enfilade.")), None)
    tests = {name: _test(hint) for name, hint in field_types(ours).items()} if ours else {}
    return [(name, {type(v) for v in _PLAIN if fits(v)}, fits) for name, fits in tests.items()]


def _test(hint: Any) -> _Test:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _test(arguments[0])
    if origin in (Literal, Union, UnionType):
        either = [*map(_test, set(map(type, arguments)) if origin is Literal else arguments)]
        return lambda value: any(fits(value) for fits in either)
    if origin is frozenset or (origin is tuple and arguments[1:] == (...,)):
        each = _test(arguments[0])
        return lambda value: isinstance(value, tuple | frozenset) and all(map(each, value))
    if origin is tuple:
        parts = [*map(_test, arguments)]
        return lambda value: (
            isinstance(value, tuple)
            and len(value) == len(parts)
            and all(fits(part) for fits, part in zip(parts, value, strict=True))
        )
    for kinds in _KINDS:
        if isinstance(hint, type) and issubclass(hint, kinds):
            return lambda value: isinstance(value, kinds)
    return lambda value: True
