"""Keeping other sites out: a page elsewhere must not reach the table through a player's browser."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from enfilade.core.reading.names import quote
from enfilade.web.encoding import encode
from enfilade.web.errors import Problem

_POLICY = (
    b"default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; "
    b"form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """Answers only to loopback and to `names`; when `exposed`, to any IP address too.

    A name that someone else controls can be pointed at this machine. An address cannot.
    """

    def __init__(self, app: ASGIApp, names: Collection[str], exposed: bool) -> None:
        self._app = app
        self._names = {name.lower() for name in names}
        self._exposed = exposed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        app = self._app
        if scope["type"] == "http" and (objection := self._objection(Headers(scope=scope))):
            app = Response(encode(Problem(objection)), 403, media_type="application/json")
        await app(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(_name_in(f"//{host}")):
            return f"this table does not answer to {quote(host)}; --allow-host adds a name"
        if origin is None or origin.lower().partition("://")[2] == host.lower():
            return None
        # A proxy may give the table's own address as the Host, and leave the Origin as it was.
        if _name_in(origin) in self._names:
            return None
        return f"requests from {quote(origin)} are not accepted"

    def _is_ours(self, name: str) -> bool:
        if is_loopback(name) or name in self._names:
            return True
        try:
            ip_address(name)
        except ValueError:
            return False
        return self._exposed


def _name_in(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
