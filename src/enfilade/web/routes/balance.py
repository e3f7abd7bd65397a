"""Is this fight fair?"""

from typing import Annotated

from msgspec import Meta, Struct

from enfilade.analysis.simulation.results import Simulation
from enfilade.app.game import Game
from enfilade.app.studies.simulating import simulate
from enfilade.core.errors import InputError
from enfilade.reports.verdicts import verdicts
from enfilade.web.routes.page import Which
from enfilade.web.routing import Call, Routes

route = Routes("gm", gm=True, lane="analysis")
SECONDS = 10.0


class Trials(Which, forbid_unknown_fields=True):
    fights: Annotated[int, Meta(ge=1, le=100_000)] = 1000
    seed: int | None = None


class Balance(Struct):
    simulation: Simulation
    verdicts: list[str]
    """What it comes to, in sentences."""


@route("POST", "/api/simulations", answers=Balance)
def simulation(call: Call, body: Trials) -> bytes:
    """Many fights from the present situation or, with `draft`, from the one being prepared.

    After 10 seconds it answers with the fights that are done.
    """
    look = body.look(call)
    if len(look.encounter.sides) < 2:
        raise InputError("a fight needs fighters on at least two sides")
    return call.room.worker.ask(_simulate_briefly, look, body.fights, body.seed, SECONDS)


def _simulate_briefly(game: Game, fights: int, seed: int | None, seconds: float) -> Balance:
    result = simulate(game, fights, seed=seed, seconds=seconds, workers=1)
    return Balance(result, list(verdicts(result)))
