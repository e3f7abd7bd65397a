"""Asking the library about the fight, as the viewer knows it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from enfilade.analysis.heatmap import Heatmap
from enfilade.analysis.odds import Odds
from enfilade.analysis.solver.solution import Solution
from enfilade.app import queries
from enfilade.app.heatmap import heatmap
from enfilade.app.measure import Measurement, measure
from enfilade.app.solving import advise, solve
from enfilade.core.errors import InputError
from enfilade.web.errors import Rejected
from enfilade.web.routes.page import Pair
from enfilade.web.routing import Call, Routes

route = Routes("questions", lane="analysis")
SOLVER_STATES = 100_000


class Actions(Struct, forbid_unknown_fields=True):
    actions: Annotated[
        list[str],
        Meta(min_length=1, max_length=queries.MOST_ACTIONS, examples=[["Ada: precise Bo"]]),
    ]


class OneAction(Struct):
    action: Annotated[str, Meta(examples=["Ada: precise Bo"])]


class Ends(Struct):
    a: Annotated[str, Meta(description='A fighter, or a place such as "4,7".', examples=["Ada"])]
    b: Annotated[str, Meta(examples=["Bo"])]


class Everywhere(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(description="Who stays in place.", examples=["Ada"])]
    role: Literal["shooter", "target"] = "shooter"
    other: Annotated[str | None, Meta(description="By default the nearest enemy.")] = None
    actions: list[str] = []
    step: Annotated[float | str | None, Meta(description="The length between places.")] = None


class Aim(Struct, forbid_unknown_fields=True):
    goal: str = "advantage"


class Puzzle(Struct, forbid_unknown_fields=True):
    by: Annotated[str, Meta(examples=["Ada"])]
    goal: Annotated[str, Meta(examples=["down Bo"])]
    within: Annotated[int, Meta(ge=1, le=20)]
    against: Literal["idle", "plan", "best"] = "idle"
    only: list[str] | None = None


@route("GET", "/api/odds", lane="questions")
def odds(call: Call, query: OneAction) -> Odds:
    """The exact odds of one action, turn order aside."""
    return queries.odds(call.look.game, [query.action])


@route("POST", "/api/odds", answers=Odds)
def odds_in_a_row(call: Call, body: Actions) -> bytes:
    """The exact odds of actions in this order, with no one else acting."""
    return call.room.worker.ask(queries.odds, call.look, body.actions)


@route("GET", "/api/attacks", lane="questions")
def attacks(call: Call, query: Pair) -> list[Odds]:
    """The odds of every legal attack by one fighter on another."""
    return queries.attacks(call.look.game, query.shooter, query.target)


@route("GET", "/api/measure", lane="questions")
def measurement(call: Call, query: Ends) -> Measurement:
    """Distance, sight and cover from one fighter or place to another."""
    return measure(call.look.game, query.a, query.b)


@route("POST", "/api/heatmap", answers=Heatmap)
def chances_everywhere(call: Call, body: Everywhere) -> bytes:
    """The chance of a hit, with the shooter or the target moved to every place in turn."""
    return call.room.worker.ask(heatmap, call.look, **asdict(body))


@route("POST", "/api/advice", answers=Solution)
def advice(call: Call, body: Aim) -> bytes:
    """The solver's best action for whoever must decide now."""
    if not call.look.decides:
        raise InputError("there is nothing to advise on: you have nothing to decide now")
    return call.room.worker.ask(advise, call.look, goal=body.goal)


@route("POST", "/api/solutions", answers=Solution)
def solution(call: Call, body: Puzzle) -> bytes:
    """A fighter's best play for a goal, within 100,000 states."""
    look = call.look
    if look.side not in (None, look.fighter(look.fight(), body.by).side):
        raise Rejected(403, "a side can ask only for its own fighters")
    return call.room.worker.ask(solve, look, **asdict(body), budget=SOLVER_STATES)
