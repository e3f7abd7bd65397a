"""Running the table."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from enfilade.core.errors import InputError
from enfilade.web.routes.play import Guarded
from enfilade.web.routing import Call, Routes
from enfilade.web.table import Outcome

route = Routes("gm", gm=True)


class Edit(Guarded):
    """Give `setting`, or several in `settings`."""

    setting: Annotated[str, Meta(examples=["fighters.Bo.status.cover=heavy"])] | None = None
    settings: Annotated[tuple[str, ...], Meta(max_length=200)] = ()


class Arrangement(Struct, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    automatic: Annotated[
        list[str] | None, Meta(description="The sides that the default policy plays.")
    ] = None
    searching: Annotated[
        list[str] | None, Meta(description="The automatic sides that `search` plays instead.")
    ] = None
    dice: Literal["seeded", "ask"] | None = None


class Revocation(Struct, forbid_unknown_fields=True):
    """Give `side` or `player`."""

    side: Annotated[str | None, Meta(description="Null for the GM's own token.")] = ""
    player: str | None = None


class Tokens(Struct):
    tokens: dict[str, str]


@route("POST", "/api/auto")
def auto(call: Call, body: Guarded) -> Outcome:
    """Let the fighter's plan, or else the default policy, answer the pending decision."""
    return call.table.auto(body.attempt(call))


@route("POST", "/api/edits")
def edit(call: Call, body: Edit) -> Outcome:
    """Change values in mid-fight, each given as PATH=VALUE: all or none, and one step to undo."""
    settings = body.settings if body.setting is None else (body.setting, *body.settings)
    if not settings:
        raise InputError('the body: expected "setting", or a list in "settings"')
    return call.table.edit(body.attempt(call), *settings)


@route("POST", "/api/undo")
def undo(call: Call, body: Guarded) -> Outcome:
    """Take back the last action or edit.

    While a side is automatic, this goes back to the last one that a person made.
    """
    return call.table.undo(body.attempt(call))


@route("POST", "/api/redo")
def redo(call: Call, body: Guarded) -> Outcome:
    """Do again what was undone."""
    return call.table.redo(body.attempt(call))


@route("POST", "/api/arrangement")
def arrange(call: Call, body: Arrangement) -> Outcome:
    """Leave sides to the default policy or to `search`, or change between seeded and real dice."""
    return call.table.arrange(body.automatic, body.dice, body.searching)


@route("GET", "/api/tokens")
def tokens(call: Call) -> Tokens:
    """The GM's token, each side's, and each player's."""
    return Tokens(call.table.tokens())


@route("POST", "/api/revocations")
def revoke(call: Call, body: Revocation) -> Tokens:
    """Replace a token. The old one stops working at once, and its streams end."""
    if (body.side == "") == (body.player is None):
        raise InputError('the body: expected either "side" or "player"')
    call.table.revoke(body.side, body.player)
    return Tokens(call.table.tokens())
