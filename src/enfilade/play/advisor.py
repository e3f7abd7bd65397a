"""What the default policy works out about one decision, by the exact odds."""

from functools import cached_property, partial
from typing import Any

from enfilade.core import flow
from enfilade.core.actions import Action, Role
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import State
from enfilade.core.tracking import ReadMemo, Reads, TrackedFight
from enfilade.play import positioning
from enfilade.play.foresight import foresee

NEAREST_TARGETS = 4
FRIEND_WEIGHT = 2.0
"""Harm to a friend counts this many times harm to an enemy."""
DOWN_BONUS = 0.5
"""What putting someone down is worth beyond the harm."""


class Advisor:
    """Holds a view in which a decision is pending."""

    def __init__(self, encounter: Encounter, state: State) -> None:
        self.encounter = encounter
        self.state = state
        self.fight: AnyFight = Fight(encounter, state)
        self.actor = self.fight[self.fight.scene.pending.who]

    @cached_property
    def targets(self) -> list[Any]:
        """The nearest few enemies in sight, those to whom the actor has a line first."""
        fight, actor = self.fight, self.actor
        separation = self.encounter.ruleset.separation
        seen = [enemy for enemy in fight.enemies(actor) if enemy.presence == "here"]
        seen.sort(key=lambda enemy: separation(fight, actor, enemy)[0])
        if self.encounter.terrain.hides:
            seen.sort(key=lambda enemy: not fight.terrain.line(actor.body(), enemy.body()))
        return seen[:NEAREST_TARGETS]

    @cached_property
    def _legal(self) -> list[Action]:
        return flow.legal_actions(self.fight, self.targets)

    def allows(self, action: Action) -> bool:
        return flow.allows(self.fight, action)

    def legal(self, role: Role | None = None) -> list[Action]:
        return [action for action in self._legal if role in (None, action.role)]

    def worth(self, *actions: Action) -> float:
        return worth(self.encounter, self.state, actions)

    @cached_property
    def _best_attack(self) -> Action | None:
        best = max(self.legal("attack"), key=self.worth, default=None)
        return best if best and self.worth(best) > 0 else None

    def best_attack(self) -> Action | None:
        return self._best_attack

    def better_place(self) -> Action | None:
        return positioning.better_place(self)


def worth(encounter: Encounter, state: State, actions: tuple[Action, ...]) -> float:
    """The expected harm that these actions do to enemies, less that to the actor's side."""
    if worth not in encounter.memos:
        encounter.memos[worth] = ReadMemo[float]()
    memo: ReadMemo[float] = encounter.memos[worth]
    return memo.get(actions, state, partial(_weigh, encounter, state, actions))


def _weigh(encounter: Encounter, state: State, actions: tuple[Action, ...], reads: Reads) -> float:
    opener = partial(TrackedFight, reads=reads)
    try:
        foresight = foresee(encounter, state, actions, opener)
    except (Refused, TooLarge):
        return 0.0
    before = opener(encounter, state)
    side = before[actions[0].actor].side

    def loss(fight: AnyFight, name: str) -> float:
        fighter = fight[name]
        lost = encounter.ruleset.harm(fight, fighter) + DOWN_BONUS * fighter.down
        return float(-FRIEND_WEIGHT * lost if fighter.side == side else lost)

    expected = 0.0
    for (end, struck), weight in foresight.weights.items():
        if struck:
            after = opener(encounter, end)
            gain = sum(loss(after, name) - loss(before, name) for name in sorted(struck))
            expected += gain * (weight / foresight.total)
    # Rounded, so that equal chances tie however their terms were ordered.
    return round(expected, 10)
