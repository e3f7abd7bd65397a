"""Following the fight, and taking part in it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Annotated

from msgspec import Meta, Struct
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from enfilade.core import flow
from enfilade.play.log import LoggedEvent
from enfilade.play.situation import Situation
from enfilade.web.encoding import encode
from enfilade.web.feeds import Stream
from enfilade.web.routing import JSON, Call, Routes
from enfilade.web.table import Attempt, Outcome

route = Routes("play")
_HEARTBEAT_SECONDS = 15


class Guarded(Struct, kw_only=True, forbid_unknown_fields=True):
    """A change that can be guarded against a stale view and against a retry."""

    version: Annotated[
        str | None, Meta(description="The version that this was chosen on. A stale one gets 409.")
    ] = None
    key: (
        Annotated[
            str,
            Meta(max_length=200, description="A text of your own. A retry with it is not redone."),
        ]
        | None
    ) = None

    def attempt(self, call: Call) -> Attempt:
        """The version may come as the ETag did, in quotes, and in If-Match as well as the body."""
        version = call.request.headers.get("if-match") if self.version is None else self.version
        bare = None if version in (None, "*") else str(version).removeprefix("W/").strip('"')
        return Attempt(call.viewer, bare, self.key)


class Act(Guarded):
    action: Annotated[str, Meta(examples=["Ada: precise Bo"])]


class Faces(Guarded):
    faces: Annotated[list[int | str], Meta(max_length=100, examples=[[3, 4, 1]])]


class Legal(Struct):
    version: str
    actions: list[str]


class Since(Struct):
    first: Annotated[int, Meta(ge=0, description="The index of the first event wanted.")] = 0


class Log(Struct):
    version: str
    events: list[LoggedEvent]


@route("GET", "/api/state", answers=Situation)
async def state(call: Call) -> Response:
    """The situation, as `show --json` gives it for this viewer.

    The ETag header holds the version, in double quotes.
    """
    version = {"etag": f'"{call.shown.view.version}"'}
    return Response(encode(call.look.situation), headers=version, media_type=JSON)


@route("GET", "/api/actions", lane="questions")
def legal_actions(call: Call) -> Legal:
    """What this viewer can do now, but for moves to a place."""
    actions = flow.legal_actions(call.look.fight()) if call.look.decides else []
    return Legal(call.shown.view.version, [str(action) for action in actions])


@route("POST", "/api/actions")
def act(call: Call, body: Act) -> Outcome:
    """Take an action, or answer a reaction or a ruling."""
    return call.table.act(body.attempt(call), body.action)


@route("POST", "/api/rolls")
def roll(call: Call, body: Faces) -> Outcome:
    """Enter the faces of the real dice that are awaited."""
    return call.table.roll(body.attempt(call), body.faces)


@route("POST", "/api/retractions")
def retract(call: Call, body: Guarded) -> Outcome:
    """Take back the faces that this viewer entered last, so that they are asked for again."""
    return call.table.retract(body.attempt(call))


@route("GET", "/api/log", lane="questions")
def log(call: Call, query: Since) -> Log:
    """The events that this viewer has seen. Each has a `type`, and a sentence in `text`."""
    return Log(call.shown.view.version, call.shown.log[query.first :])


@route("GET", "/api/stream", answers=("text/event-stream",))
async def stream(call: Call) -> Response:
    """Server-sent events: an `Update` at once, and another whenever this viewer's view changes."""
    return _EventStream(*call.feed.join())


class _EventStream(StreamingResponse):
    def __init__(self, stream: Stream, leave: Callable[[], None]) -> None:
        # The header asks a proxy to pass each message on at once.
        super().__init__(_messages(stream), 200, {"x-accel-buffering": "no"}, "text/event-stream")
        self._leave = leave

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._leave()


async def _messages(stream: Stream) -> AsyncIterator[bytes]:
    while True:
        try:
            async with asyncio.timeout(_HEARTBEAT_SECONDS):
                message = await stream.messages.get()
        except TimeoutError:
            message = b":\n\n"
        if message is None:
            return
        yield message
