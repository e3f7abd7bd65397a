"""The four categories of movement, as whole exchanges."""

from enfilade.kit import Refused, Who
from enfilade.kit.space import Posture
from enfilade.rulesets.bands.exchange import Exchange
from enfilade.rulesets.bands.model.conditions import mark, stir
from enfilade.rulesets.bands.model.state import Fight
from enfilade.rulesets.bands.movement.travel import RULE


class _Go(Exchange, frozen=True):
    role = "move"
    positional = ("target",)
    target: Who | None = None
    posture: Posture | None = None

    def permit(self, fight: Fight) -> None:
        if self.to is None and self.posture is None:
            example = "to=4,7" if fight.encounter.placed else "NAME to=near"
            raise Refused(RULE, f"say where to, as in: {self.verb} {example}")

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        doer.posture = self.posture or "standing"
        stir(fight, doer)
        if self.category in ("rush", "sprint"):
            mark(fight, doer, "rushing")


class ShortStep(_Go, frozen=True):
    """Go one cell, or only change posture."""

    verb = "step"
    category = "step"


class Move(_Go, frozen=True):
    """Go up to four cells: to a place, or to a band from someone."""

    verb = "move"
    category = "move"


class Rush(_Go, frozen=True):
    """Go up to eight cells, and be rushing until the next exchange ends."""

    verb = "rush"
    category = "rush"


class Sprint(_Go, frozen=True):
    """Go up to twelve cells, and be rushing until the next exchange ends."""

    verb = "sprint"
    category = "sprint"
