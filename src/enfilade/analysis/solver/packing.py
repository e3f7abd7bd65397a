"""The search's packed states, and the bits of them that steer it."""

from typing import Any

from enfilade.core.encounter import Encounter
from enfilade.core.fight import Fight
from enfilade.core.state import PENDING, State
from enfilade.outcomes.effects import LearningFight

CLOSING = 1
"""The lowest bit of a packed state: the last action of the horizon has been taken."""
EVERYTHING = -1
"""The mask of work whose reads are not known."""


class Packer(LearningFight):
    """Its base has no decision pending, so a state is at rest if any `pending` bit is set."""

    __slots__ = ("asking", "control", "hits", "pending", "start")

    def __init__(self, encounter: Encounter, start: State) -> None:
        scene, *fighters = start
        blank = (*scene[:PENDING], None, *scene[PENDING + 1 :])
        super().__init__(Fight(encounter, (blank, *fighters)))
        self.hits = (1 << len(start)) - 2
        """The bits that say who is struck. The search leaves them out of its states."""
        self.pending = self._reserve("pending")
        self.asking = CLOSING | self.pending
        """The bits that say who chooses."""
        self.control = self.asking | self._reserve("agenda")
        """The bits that say which piece of work comes next."""
        self.scene.pending = scene[PENDING]
        self.start = self.packed

    def _reserve(self, name: str) -> int:
        """All the bits that a field of the scene will ever have."""
        field = self.add_bits(self.scene, name)
        self.number(self.scene, field, field.values[0])
        return field.mask

    def decision(self, packed: int) -> Any:
        self.enter(packed)
        return self.scene.pending
