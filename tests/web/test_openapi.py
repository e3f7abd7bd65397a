"""The description is whole, and no request that it allows or forbids breaks the server."""

import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.serving import duel

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# One never ends, and the other would take away the token in use. Both have tests of their own.
LEFT_OUT = ("/api/stream", "/api/revocations")
ASKED = {"fighter": "Ada", "shooter": "Ada", "target": "Bo", "a": "Ada", "b": "Bo", "x": 1, "y": 1}


def described(table):
    document = table["gm"].http.get(f"{table.url}/openapi.json").json()
    schema = schemathesis.openapi.from_dict(document)
    schema.validate()
    operations = [result.ok() for result in schema.get_all_operations()]
    return [operation for operation in operations if operation.path not in LEFT_OUT]


def check(table, case):
    session = {"authorization": f"Bearer {table.tokens['gm']}"}
    answer = case.call(base_url=table.url, headers=session, timeout=90, proxies={"http": ""})
    case.validate_response(answer, checks=CHECKS)
    return answer


def test_generated_requests_get_no_server_error(serve):
    table = serve(duel())
    for operation in described(table):
        cases = operation.as_strategy()
        if operation.body or operation.query:
            cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

        @settings(max_examples=12, suppress_health_check=list(HealthCheck))
        @given(cases)
        def fuzz(case):
            check(table, case)

        fuzz()


def test_good_answers_have_the_shapes_that_are_described(serve):
    table = serve(duel(map={"walls": [{"from": [9, -1], "to": [9, 1], "height": 1}]}))
    bodies = {
        "/api/actions": {"action": "Ada: fire Bo"},
        "/api/odds": {"actions": ["Ada: fire Bo"]},
        "/api/heatmap": {"name": "Ada", "step": 9},
        "/api/solutions": {"by": "Ada", "goal": "hit Bo", "within": 1},
        "/api/simulations": {"fights": 2},
    }
    for operation in described(table):
        if operation.method == "get" and operation.path != "/api/picture":
            given = ASKED | {"action": "Ada: fire Bo"}
            query = {one.name: given[one.name] for one in operation.query if one.is_required}
            assert check(table, operation.Case(query=query)).status_code == 200
        elif operation.path in bodies:
            assert check(table, operation.Case(body=bodies[operation.path])).status_code == 200
