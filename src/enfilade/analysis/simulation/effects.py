"""Running one stage on a tracked fight, to see what it depends on and what it does."""

from typing import Any, NamedTuple

from enfilade.analysis.simulation import kernel, stages
from enfilade.analysis.simulation.draws import DrawnDice
from enfilade.analysis.simulation.stages import Stage
from enfilade.analysis.simulation.trial import Trial
from enfilade.core.fight import Tally
from enfilade.core.state import AGENDA, OVER, PENDING, ROUND, State
from enfilade.outcomes.recall import Inquiry, Trail
from enfilade.outcomes.tracking import Slot


class StageEffect(NamedTuple):
    trail: Trail
    """The slots that were read, the questions asked and the draws made."""
    writes: dict[Slot, Any]
    tally: tuple[Tally, ...]
    after: Stage | None
    """None if the fight is over."""
    kind: int
    """Which of the kernel's leaves carries it out."""


class _NotingDice(DrawnDice):
    __slots__ = ("_trail",)

    def __init__(self, stream: int, trail: Trail) -> None:
        super().__init__(stream)
        self._trail = trail

    def branch(self, thresholds: tuple[int, ...]) -> int:
        branch = super().branch(thresholds)
        self._trail[kernel.DRAW, len(self._trail), thresholds] = branch
        return branch


def effect_of(trial: Trial, stage: Stage, state: State, stream: int) -> StageEffect:
    fight = Inquiry(trial.encounter, state)
    trail = fight.trail
    after = stage.work(fight, _NotingDice(stream, trail), *stage.arguments)
    writes = {
        slot: value
        for slot, value in fight.writes().items()
        if slot not in trail or value != state[slot[0]][slot[1]]
    }
    for known in (AGENDA, PENDING):  # These two are part of the stage itself.
        trail.pop((0, known), None)
    if stage.work is stages.decide_in_view:
        return StageEffect(trail, {}, (), after, kernel.LEAF_AFTER_RESTORING)
    if after and after.work is stages.decide_in_view:
        return StageEffect(trail, writes, (), after, kernel.LEAF_AFTER_SAVING)
    over = writes.get((0, OVER)) or writes.get((0, ROUND), 0) > trial.last_round
    return StageEffect(trail, writes, fight.tally, None if over else after, kernel.LEAF)
