"""The OpenAPI description, from the types that the routes take and return."""

import inspect
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from enfilade.web.encoding import schema_of_number
from enfilade.web.errors import MEANINGS, Problem
from enfilade.web.feeds import Update
from enfilade.web.routing import JSON, Route

_TAGS = {
    "play": "The fight, and changes to it.",
    "questions": "Odds, geometry and advice, from what the viewer knows.",
    "gm": "What only the GM's token can do.",
    "page": "Made for the table's own page. These may change from one release to the next.",
}
_FILE = {"schema": {"type": "string", "format": "binary"}}


def describe(routes: Sequence[Route]) -> dict[str, Any]:
    typed = [kind for route in routes for kind in (route.takes, route.answers)]
    kinds = [Problem, Update, *(kind for kind in typed if kind and not isinstance(kind, tuple))]
    references, components = msgspec.json.schema_components(
        kinds, schema_hook=schema_of_number, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(kinds, references, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        operation = _operation(route, schemas, components)
        paths.setdefault(route.path, {})[route.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Enfilade",
            "version": version("enfilade"),
            "description": "One table. The token says who is asking: the GM, or one side.",
        },
        "tags": [{"name": name, "description": about} for name, about in _TAGS.items()],
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, schemas: dict[Any, Any], components: dict[str, Any]) -> dict[str, Any]:
    summary, _, more = inspect.cleandoc(route.handler.__doc__ or "").partition("\n\n")
    if isinstance(route.answers, tuple):
        content = dict.fromkeys(route.answers, _FILE)
    else:
        content = {JSON: {"schema": schemas[route.answers]}}
    failures = {
        str(status): {"description": meaning, "content": {JSON: {"schema": schemas[Problem]}}}
        for status, meaning in MEANINGS.items()
        if route.method != "GET" or status not in (409, 413)
    }
    operation: dict[str, Any] = {
        "operationId": route.handler.__name__,
        "tags": [route.tag],
        "summary": summary,
        "description": f"{more} {'For the GM only.' * route.gm}".strip(),
        "responses": {"200": {"description": "Done.", "content": content}} | failures,
    }
    if route.upload:
        operation["requestBody"] = {
            "required": True,
            "content": {"application/octet-stream": _FILE},
        }
    if route.takes is not None:
        table = components[schemas[route.takes]["$ref"].rpartition("/")[2]]
        if route.in_query:
            operation["parameters"] = [
                {"name": key, "in": "query", "required": key in table["required"], "schema": schema}
                for key, schema in table["properties"].items()
            ]
        else:
            body = {JSON: {"schema": schemas[route.takes]}}
            operation["requestBody"] = {"required": bool(table["required"]), "content": body}
    return operation
