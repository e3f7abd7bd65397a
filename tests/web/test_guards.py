"""Tokens, hosts, origins and sizes, on a table of the test's own."""

import asyncio

import httpx
import pytest
from starlette.responses import Response

from enfilade.web.application import ROUTES
from enfilade.web.guards import Guard
from tests.support.serving import Seat, duel


def test_every_route_needs_a_token(serve):
    table = serve(duel())
    stranger = Seat(table.url, "0" * 32)
    with stranger.http as http:
        for header in ("", "Bearer", "Basic " + table.tokens["gm"], "Bearer " + "0" * 32):
            for route in ROUTES:
                path = table.url + route.path
                answer = http.request(route.method, path, headers={"authorization": header})
                assert (answer.status_code, answer.headers["www-authenticate"]) == (401, "Bearer")


def status(headers, names=(), exposed=False):
    """What the guard answers, with no socket at all."""

    async def ask():
        transport = httpx.ASGITransport(Guard(Response(), names, exposed))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost:1") as client:
            return (await client.get("/", headers=headers)).status_code

    return asyncio.run(ask())


@pytest.mark.parametrize(
    ("headers", "options", "expected"),
    [
        ({"host": "127.0.0.1:1"}, {}, 200),
        ({"host": "[::1]:1"}, {}, 200),
        ({"host": "other.example"}, {}, 403),
        ({"host": "localhost.other.example"}, {}, 403),
        ({"host": "["}, {}, 403),
        ({"host": "192.0.2.7:1"}, {}, 403),
        ({"host": "192.0.2.7:1"}, {"exposed": True}, 200),
        ({"host": "other.example"}, {"exposed": True}, 403),
        ({"host": "Table.Example"}, {"names": ["table.example"]}, 200),
        ({"origin": "http://localhost:1"}, {}, 200),
        ({"origin": "http://localhost:2"}, {}, 403),
        ({"origin": "null"}, {}, 403),
        ({"origin": "https://other.example"}, {}, 403),
        ({"origin": "https://table.example"}, {"names": ["table.example"]}, 200),
    ],
)
def test_host_and_origin(headers, options, expected):
    assert status(headers, **options) == expected


def test_a_request_from_another_site_changes_nothing(serve):
    gm = serve(duel())["gm"]
    version = gm.version
    assert gm.http.post("auto", headers={"origin": "https://other.example"}).status_code == 403
    assert gm.version == version


def test_a_body_over_the_limit_is_refused_with_or_without_a_length(serve):
    gm = serve(duel())["gm"]
    assert gm.post("actions", action="x" * 70_000).status_code == 413
    assert gm.http.post("actions", content=iter([b" " * 40_000] * 2)).status_code == 413


def test_the_page_may_load_only_what_the_table_serves(serve):
    table = serve(duel())
    http = table["gm"].http
    page = http.get(f"{table.url}/")
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert "javascript" in http.get(f"{table.url}/static/main.js").headers["content-type"]
    for path in ("/docs", "/redoc", "/static/%2e%2e/table.py", "/static/%00", "/api/nothing"):
        assert http.get(table.url + path).status_code == 404
