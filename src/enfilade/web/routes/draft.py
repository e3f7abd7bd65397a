"""Preparing the next fight."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.responses import Response

from enfilade.core.reading import limits
from enfilade.core.registry import ruleset_names
from enfilade.formats.encounter.examples import examples
from enfilade.formats.summary import Summary
from enfilade.web.drafting import weighing
from enfilade.web.drafting.catalogue import Catalogue, catalogue
from enfilade.web.drafting.draft import Draft, Prepared
from enfilade.web.drafting.survivors import Onto
from enfilade.web.drafting.uploads import Upload
from enfilade.web.routes.play import Guarded
from enfilade.web.routing import Call, Routes
from enfilade.web.table import Outcome

route = Routes("page", gm=True, lane="questions")


class Shelf(Struct):
    rulesets: list[str]
    examples: list[dict[str, str]]


class Seen(Struct, kw_only=True, forbid_unknown_fields=True):
    version: str | None = None
    """The draft on which the change was chosen. If it is another by now, nothing is done."""


class Writing(Seen):
    document: Annotated[dict[str, Any], Meta(examples=[{"ruleset": "victory"}])]
    renames: dict[str, str] | None = None
    """If given, even empty, the data is an edit: references follow a name, or go when it goes."""
    fit: bool = False
    """In an edit, whether to leave out the options and the entries of lists that no longer fit."""


class Named(Seen):
    name: Annotated[str, Meta(max_length=300)]


class Starting(Guarded, forbid_unknown_fields=True):
    draft: str | None = None
    """The version of the draft that is meant."""


class Survivors(Seen, kw_only=True):
    fighters: Annotated[list[str], Meta(max_length=limits.FIGHTERS)]
    onto: Onto = "an empty map"


class Weighed(Seen, kw_only=True):
    run: Annotated[str, Meta(max_length=100)]
    """A text of your own. Asking again with it goes on from the last answer."""
    seed: int | None = None


class Wish(Weighed, kw_only=True):
    fighter: Annotated[str, Meta(max_length=200)]
    side: Annotated[str, Meta(max_length=200)]
    target: Annotated[float, Meta(ge=0, le=1)]


class OneFight(Seen):
    seed: int
    fight: Annotated[int, Meta(ge=1)]


def change(call: Call, version: str | None, work: Callable[[Draft], Summary | None]) -> Prepared:
    draft = call.room.draft
    with draft.lock:
        draft.expect(version)
        return draft.prepared(work(draft))


@route("GET", "/api/shelf")
def shelf(call: Call) -> Shelf:
    """The installed rulesets and the bundled examples."""
    return Shelf(ruleset_names(), examples())


@route("GET", "/api/draft")
def draft(call: Call) -> Prepared:
    """The encounter being prepared. Until it is changed, that is the one in play."""
    return call.room.draft.prepared()


@route("GET", "/api/draft/catalogue")
def draft_catalogue(call: Call) -> Catalogue:
    """The draft's weapons and armour, and the numbers of its rules."""
    return catalogue(call.room.draft.encounter)


@route("PUT", "/api/draft", limit=limits.ENCOUNTER_BYTES)
def write_draft(call: Call, body: Writing) -> Prepared:
    """Replace the draft's data. Data with a problem is refused."""
    if (renames := body.renames) is None:
        return change(call, body.version, lambda draft: draft.write(body.document))
    return change(call, body.version, lambda draft: draft.edit(body.document, renames, body.fit))


@route("DELETE", "/api/draft")
def forget_draft(call: Call) -> Prepared:
    """Make the draft the encounter in play again."""
    return change(call, None, Draft.forget)


@route("POST", "/api/draft/undo")
def undo_draft(call: Call, body: Seen) -> Prepared:
    """Take back the draft's last change, whichever page made it."""
    return change(call, body.version, lambda draft: draft.step(-1))


@route("POST", "/api/draft/redo")
def redo_draft(call: Call, body: Seen) -> Prepared:
    """Make a change to the draft again."""
    return change(call, body.version, lambda draft: draft.step(1))


@route("POST", "/api/draft/blank")
def draft_blank(call: Call, body: Seen) -> Prepared:
    """Start the draft from an empty map."""
    return change(call, body.version, Draft.take_nothing)


@route("POST", "/api/draft/example")
def draft_example(call: Call, body: Named) -> Prepared:
    """Start the draft from a bundled example."""
    return change(call, body.version, lambda draft: draft.take_example(body.name))


@route("POST", "/api/draft/next")
def draft_next(call: Call, body: Survivors) -> Prepared:
    """Carry fighters from the fight in play into the draft, with their wounds, rounds and gear."""
    return change(call, body.version, lambda draft: draft.take_survivors(body.fighters, body.onto))


@route("POST", "/api/draft/ruleset")
def draft_ruleset(call: Call, body: Named) -> Prepared:
    """Change the draft's ruleset. The map, the story and who stands where stay."""
    return change(call, body.version, lambda draft: draft.take_ruleset(body.name))


@route("POST", "/api/draft/file", upload=True, limit=limits.IMPORT_BYTES)
def draft_file(call: Call, query: Upload) -> Prepared:
    """Take an encounter or its zip, a picture, another tool's map or a spreadsheet.

    The content and the suffix of `name` say which it is. No file of that name is read.
    """
    return change(call, None, lambda draft: draft.take_file(query, call.content))


@route("GET", "/api/draft/file", answers=("application/toml", "application/zip"))
def download_draft(call: Call) -> Response:
    """The draft as an encounter file, zipped with its picture if it has one."""
    name, content = call.room.draft.download()
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, 200, headers, f"application/{name.rpartition('.')[2]}")


@route("POST", "/api/draft/start", lane="play")
def start(call: Call, body: Starting) -> Outcome:
    """Begin a fight from the draft. Links stay as they are, and undo brings the last fight back."""
    draft = call.room.draft
    with draft.lock:
        draft.expect(body.draft)
        return draft.start(body.attempt(call))


def _analysed(
    call: Call, version: str | None, function: Callable[..., object], *given: Any
) -> bytes:
    with call.room.draft.lock:
        call.room.draft.expect(version)
        look = call.room.draft.opening()
    return call.room.worker.ask(function, look, *given)


@route("POST", "/api/draft/weighings", lane="analysis", answers=weighing.Weighing)
def weigh_draft(call: Call, body: Weighed) -> bytes:
    """Simulate the draft a little further, and say how it stands."""
    return _analysed(call, body.version, weighing.step, body.run, weighing.weighings, body.seed)


@route("POST", "/api/draft/counts", lane="analysis", answers=weighing.Counting)
def count_for_draft(call: Call, body: Wish) -> bytes:
    """Look a little further for the count of `fighter` at which `side` wins `target` of fights."""
    wish = body.fighter, body.side, body.target, body.seed
    return _analysed(call, body.version, weighing.step, body.run, weighing.countings, *wish)


@route("POST", "/api/draft/replays", lane="analysis", answers=weighing.Replayed)
def replay_draft(call: Call, body: OneFight) -> bytes:
    """One of the simulated fights, as the GM's view after each action."""
    return _analysed(call, body.version, weighing.replayed, body.fight, body.seed)
