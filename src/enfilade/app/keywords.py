"""Stating once the keywords that several functions take."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def keywords_of(
    source: Callable[..., Any],
) -> Callable[[Callable[Parameters, Result]], Callable[Parameters, Result]]:
    """Give a function the parameters of `source` in place of its `**keywords`.

    `help` and Typer then list them, and any other keyword is a TypeError.
    """

    def decorate(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        written = signature(function)
        *own, _ = written.parameters.values()
        shared = [
            one.replace(kind=one.KEYWORD_ONLY)
            for one in signature(source).parameters.values()
            if one.name not in written.parameters
        ]
        whole = written.replace(parameters=own + shared)

        @wraps(function)
        def checked(*given: Parameters.args, **named: Parameters.kwargs) -> Result:
            whole.bind(*given, **named)
            return function(*given, **named)

        checked.__signature__ = whole  # type: ignore[attr-defined]
        checked.__annotations__ = {one.name: one.annotation for one in own + shared}
        return checked

    return decorate
