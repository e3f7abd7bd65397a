"""The automatic players by name, and users' own agents."""

import re
import traceback
from collections.abc import Iterable, Mapping
from functools import partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import Any

from enfilade.agents.choices import pick_any
from enfilade.agents.policy import default_policy
from enfilade.agents.search import search_policy
from enfilade.app.match import Agent, Match, ask
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import EnfiladeError, InputError
from enfilade.core.reading.names import match, quote, suggest
from enfilade.core.state import State
from enfilade.play.match import standing_of
from enfilade.play.players import Player, Players

Policies = Mapping[str, str | Agent]
"""For each side: a policy's name, "module:function", or an agent."""

MOST_PLAYOUTS = 1_000_000
_SEARCH_BUDGET = re.compile(r"search:([0-9]+)", re.IGNORECASE)


def _by_default(encounter: Encounter, view: State, seed: int) -> Action:
    return default_policy(encounter, view)


def _by_solver(encounter: Encounter, view: State, seed: int) -> Action:
    from enfilade.analysis.solver.advice import solver_policy

    return solver_policy(encounter, view)


DEFAULT = Player("default", _by_default)
NAMED = {
    player.name: player
    for player in (
        DEFAULT,
        Player("search", search_policy),
        Player("solver", _by_solver),
        Player("random", pick_any),
    )
}


def named_player(name: str) -> Player:
    """One of `NAMED`, or `search:PLAYOUTS`. It imports nothing, so the name may be anyone's."""
    if budget := _SEARCH_BUDGET.fullmatch(name.strip()):
        playouts = int(budget[1][:12])
        if not 1 <= playouts <= MOST_PLAYOUTS:
            raise InputError(f"{quote(name)}: expected 1 to {MOST_PLAYOUTS:,} playouts")
        return Player(f"search:{playouts}", partial(search_policy, playouts=playouts))
    found = match(name, NAMED)
    if found is None:
        raise InputError(f"unknown policy {quote(name)}; {suggest(name, NAMED)}")
    return NAMED[found]


def player_of(policy: str | Agent) -> Player:
    """Any policy. "module:function" runs that module, so never pass a file's or a request's."""
    if callable(policy):
        named: Any = policy if hasattr(policy, "__qualname__") else type(policy)
        name = f"{named.__module__}:{named.__qualname__.rpartition('<locals>.')[2]}"
        return Player(name, _UsersAgent(name, policy))
    if not isinstance(policy, str):
        raise InputError(f"expected a policy's name or a function, found {policy!r:.60}")
    if ":" in policy and not _SEARCH_BUDGET.fullmatch(policy.strip()):
        return Player(policy, _UsersAgent(policy, None))
    return named_player(policy)


def agent(policy: str = "default") -> Agent:
    """A named policy as an agent: `match.apply(agent("search")(match.view(match.side)))`."""
    return agent_of(named_player(policy))


def agent_of(player: Player) -> Agent:
    def decide(view: Match) -> str:
        if view.side is None:
            raise InputError("there is nothing to decide in this view")
        # It may have been handed the whole match.
        encounter, moment, seed = standing_of(view.view(view.side))
        return str(player.decide(encounter, moment.state, seed))

    return decide


def players_of(sides: Iterable[str], policies: Policies | None) -> Players:
    """The player of each side that `policies` names."""
    if not isinstance(policies, Mapping | None):
        raise InputError(f"policies: expected {{SIDE: POLICY}}, found {policies!r:.60}")
    players, sides = {}, list(sides)
    for given, policy in (policies or {}).items():
        side = match(str(given), sides)
        if side is None:
            raise InputError(f"unknown side {quote(str(given))}; {suggest(str(given), sides)}")
        players[side] = player_of(policy)
    return players


class _UsersAgent:
    """Puts decisions to an agent, and blames it by name for what goes wrong."""

    def __init__(self, name: str, given: Agent | None) -> None:
        self._name, self._given = name, given
        self._agent = _imported(name) if given is None else given

    def __call__(self, encounter: Encounter, view: State, seed: int) -> Action:
        try:
            return ask(self._agent, encounter, view, seed)
        except EnfiladeError as error:
            raise InputError(f"the agent {self._name}: {error}") from error
        except Exception as error:
            raise InputError(f"the agent {self._name} failed: {_described(error)}") from error

    def __reduce__(self) -> tuple[Any, ...]:
        # Unlike pickle, this can send a worker a lambda, or a function of the caller's script.
        import cloudpickle

        return _received, (self._name, cloudpickle.dumps(self._given))


def _received(name: str, pickled: bytes) -> _UsersAgent:
    import cloudpickle

    return _UsersAgent(name, cloudpickle.loads(pickled))


def _imported(name: str) -> Agent:
    module, _, function = name.partition(":")
    words = [*module.split("."), *function.split(".")]
    if module.endswith(".py") or not all(word.isidentifier() for word in words):
        raise InputError(f"{quote(name)}: expected module:function, as in bots:wary for bots.py")
    try:
        loaded = import_module(module)
    except Exception as error:
        raise InputError(f"the agent {name} cannot be imported: {_described(error)}") from error
    try:
        found: Agent = attrgetter(function)(loaded)
    except AttributeError:
        known = [key for key, value in vars(loaded).items() if callable(value)]
        raise InputError(
            f"{module} has no function {quote(function)}; {suggest(function, known)}"
        ) from None
    return found


def _described(error: Exception) -> str:
    """The error, and the last line of the user's own that led to it."""
    ours = (str(Path(__file__).parents[1]), "<frozen", str(Path(traceback.__file__).parent))
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(ours)
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"
