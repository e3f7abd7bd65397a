"""Preparing the next fight."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.responses import Response

from enfilade.core import limits
from enfilade.core.errors import InputError
from enfilade.core.registry import ruleset_names
from enfilade.formats.encounter.examples import examples
from enfilade.web.drafting import Prepared
from enfilade.web.errors import Rejected
from enfilade.web.routes.play import Guarded
from enfilade.web.routing import Call, Routes
from enfilade.web.table import Outcome

route = Routes("page", gm=True, lane="questions")


class Shelf(Struct):
    rulesets: list[str]
    examples: list[dict[str, str]]


class Writing(Struct, forbid_unknown_fields=True):
    document: Annotated[dict[str, Any], Meta(examples=[{"ruleset": "victory"}])]
    version: str | None = None


class Named(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=300)]


@route("GET", "/api/shelf")
def shelf(call: Call) -> Shelf:
    """The installed rulesets and the bundled examples."""
    return Shelf(ruleset_names(), examples())


@route("GET", "/api/draft")
def draft(call: Call) -> Prepared:
    """The encounter being prepared. Until it is changed, that is the one in play."""
    return call.room.draft.prepared()


@route("PUT", "/api/draft", limit=limits.ENCOUNTER_BYTES)
def write_draft(call: Call, body: Writing) -> Prepared:
    """Replace the draft's data. Data with a problem is refused."""
    draft = call.room.draft
    with draft.lock:
        if body.version not in (None, draft.version()):
            raise Rejected(409, "the draft was changed on another page")
        draft.write(body.document)
        return draft.prepared()


@route("DELETE", "/api/draft")
def forget_draft(call: Call) -> Prepared:
    """Make the draft the encounter in play again."""
    call.room.draft.forget()
    return call.room.draft.prepared()


@route("POST", "/api/draft/example")
def draft_example(call: Call, body: Named) -> Prepared:
    """Start the draft from a bundled example."""
    call.room.draft.take_example(body.name)
    return call.room.draft.prepared()


@route("POST", "/api/draft/ruleset")
def draft_ruleset(call: Call, body: Named) -> Prepared:
    """Change the draft's ruleset. The map, names, sides and places stay."""
    call.room.draft.take_ruleset(body.name)
    return call.room.draft.prepared()


@route("POST", "/api/draft/file", upload=True, limit=limits.IMPORT_BYTES)
def draft_file(call: Call, query: Named) -> Prepared:
    """Take an encounter, a picture, a Universal VTT map or a Foundry scene.

    The suffix of `name` says which it is. No file of that name is read.
    """
    return call.room.draft.prepared(call.room.draft.take_file(query.name, call.content))


@route("GET", "/api/draft/file", answers=("application/toml", "application/zip"))
def download_draft(call: Call) -> Response:
    """The draft as an encounter file, zipped with its picture if it has one."""
    name, content = call.room.draft.download()
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, 200, headers, f"application/{name.rpartition('.')[2]}")


@route("POST", "/api/draft/start", lane="play")
def start(call: Call, body: Guarded) -> Outcome:
    """Begin a fight from the draft. Links stay as they are, and undo brings the last fight back."""
    encounter = call.room.draft.encounter
    if len(encounter.sides) < 2:
        raise InputError("a fight needs fighters on at least two sides")
    return call.table.start(body.attempt(call), encounter)
