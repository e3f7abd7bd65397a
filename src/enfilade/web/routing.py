"""Routes as typed functions. Their annotations check the request and write the OpenAPI."""

import asyncio
import inspect
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, get_type_hints

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from enfilade.core.errors import EnfiladeError, InputError
from enfilade.core.reading.schema import Reader
from enfilade.formats.reading import check_nesting
from enfilade.web.drafting.draft import Draft
from enfilade.web.encoding import encode
from enfilade.web.errors import Rejected, problem
from enfilade.web.feeds import Feed, Shown
from enfilade.web.links import Viewer
from enfilade.web.table import Table
from enfilade.web.views import Look
from enfilade.web.worker import Worker

JSON = "application/json"
BODY_BYTES = 64_000
LaneName = Literal["play", "questions", "analysis"]
Handler = TypeVar("Handler", bound=Callable[..., Any])


class Lane:
    """Threads for one kind of work, so that a queue of one kind holds up no other."""

    def __init__(self, threads: int, most_each: int) -> None:
        self._threads = ThreadPoolExecutor(threads)
        self._most_each = most_each
        self._taken: dict[Viewer, int] = {}

    async def run(self, viewer: Viewer, work: Callable[[], Any]) -> Any:
        if self._taken.get(viewer, 0) >= self._most_each:
            raise Rejected(
                429, "the table is still busy with your earlier requests; ask again soon"
            )
        self._taken[viewer] = self._taken.get(viewer, 0) + 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._taken[viewer] -= 1

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


@dataclass
class Room:
    """All that one server holds."""

    table: Table
    worker: Worker = field(default_factory=Worker)

    def __post_init__(self) -> None:
        self.draft = Draft(self.table)
        self.lanes: dict[LaneName, Lane] = {
            "play": Lane(2, most_each=64),
            "questions": Lane(2, most_each=32),
            "analysis": Lane(1, most_each=3),
        }

    def close(self) -> None:
        self.worker.close()
        for lane in self.lanes.values():
            lane.close()
        self.table.close()


class Call(NamedTuple):
    """A request whose token is good."""

    room: Room
    viewer: Viewer
    feed: Feed
    shown: Shown
    """The viewer's table as the request arrived."""
    request: Request
    content: bytes

    @property
    def table(self) -> Table:
        return self.room.table

    @property
    def look(self) -> Look:
        return self.shown.look


@dataclass
class Route:
    """A handler takes a `Call` and, if it has arguments, a struct: the body, or else the query."""

    method: str
    path: str
    handler: Callable[..., Any]
    tag: str
    gm: bool = False
    lane: LaneName = "play"
    limit: int = BODY_BYTES
    upload: bool = False
    """Whether the body is a file's bytes."""
    answers: Any = None
    """What a handler that returns bytes or a Response sends: a type, or media types."""

    def __post_init__(self) -> None:
        hints = get_type_hints(self.handler)
        returned = hints.pop("return")
        self.answers = self.answers or returned
        self.takes: type | None = next((hint for hint in hints.values() if hint is not Call), None)
        self.in_query = self.method == "GET" or self.upload

    async def respond(self, room: Room, request: Request) -> Response:
        try:
            answer = await self._answer(room, request)
        except EnfiladeError as error:
            status, body = problem(error)
            challenge = {"www-authenticate": "Bearer"} if status == 401 else None
            return Response(encode(body), status, challenge, JSON)
        return answer if isinstance(answer, Response) else Response(answer, media_type=JSON)

    async def _answer(self, room: Room, request: Request) -> bytes | Response:
        viewer = room.table.viewer(_token(request))
        if self.gm and viewer is not None:
            raise Rejected(403, "only the GM can do that")
        content = b"" if self.method == "GET" else await _body(request, self.limit)
        feed = room.table.ready_feed(viewer) or await asyncio.to_thread(room.table.feed, viewer)
        call = Call(room, viewer, feed, feed.shown, request, content)
        if inspect.iscoroutinefunction(self.handler):
            return _encoded(await self.handler(*self._arguments(call)))
        answer: bytes | Response = await room.lanes[self.lane].run(
            viewer, lambda: _encoded(self.handler(*self._arguments(call)))
        )
        return answer

    def _arguments(self, call: Call) -> tuple[Any, ...]:
        if self.takes is None:
            return (call,)
        reader = Reader(typed=self.in_query)
        given = dict(call.request.query_params) if self.in_query else _json(call.content)
        arguments = reader.struct(given, self.takes, "the query" if self.in_query else "the body")
        if reader.problems:
            raise InputError(*reader.problems[:20])
        return call, arguments


class Routes(list[Route]):
    def __init__(self, tag: str, **common: Any) -> None:
        self._common = {"tag": tag, **common}

    def __call__(self, method: str, path: str, **details: Any) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Route(method, path, handler, **self._common | details))
            return handler

        return add


def _token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Rejected(401, 'expected the header "Authorization: Bearer TOKEN"')
    return token.strip()


async def _body(request: Request, limit: int) -> bytes:
    too_large = Rejected(413, f"this route takes a body of at most {limit:,} bytes")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    chunks, size = [], 0
    try:
        async for chunk in request.stream():
            size += len(chunk)
            if size > limit:
                raise too_large
            chunks.append(chunk)
    except ClientDisconnect:
        raise InputError("the body was cut short") from None
    return b"".join(chunks)


def _json(content: bytes) -> Any:
    try:
        data = msgspec.json.decode(content) if content.strip() else {}
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"the body: expected a JSON object; {error}") from None
    check_nesting(data, "the body")
    return data


def _encoded(answer: object) -> bytes | Response:
    return answer if isinstance(answer, bytes | Response) else encode(answer)
