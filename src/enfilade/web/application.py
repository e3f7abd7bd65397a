"""The web application: the routes, their description and the page."""

import mimetypes
from collections.abc import Collection
from functools import cache, partial
from pathlib import Path

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

from enfilade.web import openapi
from enfilade.web.encoding import encode
from enfilade.web.errors import Problem
from enfilade.web.guards import Guard
from enfilade.web.routes import balance, draft, gm, page, play, questions
from enfilade.web.routing import JSON, Room

ROUTES = (*play.route, *questions.route, *gm.route, *balance.route, *page.route, *draft.route)
_STATIC = Path(__file__).with_name("static")


def application(room: Room, names: Collection[str] = (), exposed: bool = False) -> Guard:
    # Windows takes these from its registry, where another program may have spoilt them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    # FastAPI's own description knows only pydantic's types, and its /docs page needs a CDN.
    app = FastAPI(openapi_url=None, exception_handlers={HTTPException: _no_such_route})
    for route in ROUTES:
        app.add_route(route.path, partial(route.respond, room), [route.method])
    app.add_route("/openapi.json", lambda request: Response(_description(), media_type=JSON))
    app.add_route("/", lambda request: FileResponse(_STATIC / "index.html"))
    app.mount("/static", StaticFiles(directory=_STATIC))
    return Guard(app, names, exposed)


@cache
def _description() -> bytes:
    return encode(openapi.describe(ROUTES))


async def _no_such_route(request: Request, error: HTTPException) -> Response:
    allowed = ", ".join(route.method for route in ROUTES if route.path == request.url.path)
    headers = {"allow": allowed or "GET"} if error.status_code == 405 else None
    body = Problem(f"{error.detail}; /openapi.json lists the routes")
    return Response(encode(body), error.status_code, headers, JSON)
