"""Who takes a side's decisions when no person does."""

from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import NamedTuple

from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.state import State
from enfilade.play.deciding import Policy


class Player(NamedTuple):
    """A policy with a name. It is given a seed with each view, for any chance of its own."""

    name: str
    decide: Callable[[Encounter, State, int], Action]

    def policy(self, seed: int, decision: int) -> Policy:
        """The policy for one decision of the fight with this seed."""
        return lambda encounter, view: self.decide(encounter, view, own_seed(seed, decision))


Players = Mapping[str, Player]
"""By side."""


def own_seed(seed: int, decision: int) -> int:
    """A seed for one decision, which gives no hint of how the fight's own dice will fall."""
    return int.from_bytes(blake2b(f"{seed}/{decision}".encode(), digest_size=7).digest())
