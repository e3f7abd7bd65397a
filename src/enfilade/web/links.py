"""The secret tokens that tell the GM and the sides apart."""

import secrets
from collections.abc import Iterable

from enfilade.web.errors import Rejected

Viewer = str | None
"""A side's name, or None for the GM."""


def new_token() -> str:
    # Hexadecimal, so that a chat program neither cuts a link short nor sets it in italics.
    return secrets.token_hex(16)


def holder(tokens: dict[Viewer, str], given: str) -> Viewer:
    """Whose token this is."""
    for viewer, token in tokens.items():
        if secrets.compare_digest(token.encode(), given.encode()):
            return viewer
    raise Rejected(401, "this link is wrong or has been revoked; ask the GM for a new one")


def by_name(tokens: dict[Viewer, str], sides: Iterable[str]) -> dict[str, str]:
    """The GM's token under "gm", and each side's under its name."""
    named = {"gm": tokens[None]}
    for side in sides:
        key = side
        while key in named:
            key = f"side:{key}"
        named[key] = tokens[side]
    return named
