"""A time limit that reaches into long work, such as one fight of a simulation."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

_deadline = ContextVar("deadline", default=inf)


class OutOfTime(BaseException):
    """Not an `Exception`, so that a user's agent does not catch it as an error of its own."""


@contextmanager
def until(deadline: float) -> Iterator[None]:
    """Within the block, `check` raises once the monotonic clock has passed `deadline`."""
    token = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(token)


def check() -> None:
    if monotonic() > _deadline.get():
        raise OutOfTime
