"""The search's packed states, and the bits of them that steer it."""

from typing import Any

from enfilade.core.encounter import Encounter
from enfilade.core.fight import Fight
from enfilade.core.state import PENDING, State
from enfilade.outcomes.pieces import RecallingFight

CLOSING = 1
"""The lowest bit of a packed state: the last action of the horizon has been taken."""
EVERYTHING = -1
"""The mask of work whose reads are not known."""


class Packer(RecallingFight):
    """Its base has no decision pending, so a state is at rest if any `pending` bit is set."""

    __slots__ = ("asking", "control", "pending", "start")

    def __init__(self, encounter: Encounter, start: State) -> None:
        scene, *fighters = start
        blank = (*scene[:PENDING], None, *scene[PENDING + 1 :])
        super().__init__(Fight(encounter, (blank, *fighters)), CLOSING.bit_length())
        self.scene.pending = scene[PENDING]
        self.pending, self.start = self.take_back()
        self.asking = CLOSING | self.pending
        """The bits that say who chooses."""
        self.scene.agenda = ()
        self.control = self.asking | self.take_back()[0]
        """The bits that say which piece of work comes next."""

    def decision(self, packed: int) -> Any:
        self.enter(packed)
        return self.scene.pending
