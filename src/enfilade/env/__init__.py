"""A fight as a PettingZoo environment. It needs the extra `rl`."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from enfilade.app.game import ROUNDS
from enfilade.app.policies import Policies
from enfilade.app.queries import Subject

if TYPE_CHECKING:
    from enfilade.env.environment import Environment

__all__ = ["aec"]


def aec(
    encounter: Subject,
    *,
    rounds: int = ROUNDS,
    policies: Policies | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """An AEC environment with one agent for each side that `policies` does not play.

    A win gives 1, and an enemy's win −1. The fight is truncated after round `rounds`.
    """
    if find_spec("pettingzoo") is None:
        raise ModuleNotFoundError("enfilade.env needs PettingZoo: pip install 'enfilade[rl]'")
    from enfilade.env.environment import Environment

    return Environment(encounter, rounds, policies, render_mode)
