"""What the default policy works out about one decision."""

from typing import Any, Self

from enfilade.core import flow
from enfilade.core.actions import Action, Role
from enfilade.core.encounter import Encounter
from enfilade.core.records import mentions
from enfilade.core.state import State
from enfilade.play import positioning
from enfilade.play.recall import Inquiry
from enfilade.play.worth import worth

NEAREST_TARGETS = 4
_Actions = tuple[Action, ...]
_Best = tuple[float, Action | None]


class Advisor:
    """Holds a view in which a decision is pending. Its answers are remembered across states."""

    def __init__(self, encounter: Encounter, state: State) -> None:
        self._hold(Inquiry(encounter, state))

    @classmethod
    def within(cls, fight: Inquiry) -> Self:
        """An advisor whose every question goes on the trail of this fight."""
        advisor = cls.__new__(cls)
        advisor._hold(fight)
        return advisor

    def _hold(self, fight: Inquiry) -> None:
        self.fight = fight
        self.encounter = fight.encounter
        self.actor = fight[fight.scene.pending.who]

    @property
    def state(self) -> State:
        return self.fight.freeze()

    @property
    def targets(self) -> list[Any]:
        """The nearest few enemies in sight, those to whom the actor has a line first."""
        return [self.fight[name] for name in self.fight.recall(_targets, self.actor.name)]

    def allows(self, action: Action) -> bool:
        return self.fight.recall(flow.allows, action)

    def legal(self, role: Role | None = None) -> list[Action]:
        return list(self.fight.recall(_legal, self.actor.name, role))

    def worth(self, *actions: Action) -> float:
        return self.fight.recall(worth, actions)

    def best_attack(self) -> Action | None:
        return self.fight.recall(_best_attack, self.actor.name)

    def better_place(self) -> Action | None:
        return positioning.better_place(self)


def _targets(fight: Inquiry, name: str) -> tuple[str, ...]:
    actor, separation = fight[name], fight.encounter.ruleset.separation
    seen = [enemy for enemy in fight.enemies(actor) if enemy.presence == "here"]
    seen.sort(key=lambda enemy: separation(fight, actor, enemy)[0])
    if fight.encounter.terrain.hides:
        seen.sort(key=lambda enemy: not fight.terrain.line(actor.body(), enemy.body()))
    return tuple(enemy.name for enemy in seen[:NEAREST_TARGETS])


def _listed(fight: Inquiry, name: str, role: Role | None) -> _Actions:
    """The candidates of one role against the nearest few enemies, legal or not."""
    decision = fight.scene.pending
    if decision.kind == "turn":
        targets = [fight[target] for target in fight.recall(_targets, name)]
        actions = flow.candidates(fight, fight[name], targets)
    else:
        actions = [choice.action for choice in decision.choices]
    return tuple(action for action in actions if role in (None, action.role))


def _allowed(fight: Inquiry, actions: _Actions) -> _Actions:
    return tuple(action for action in actions if flow.allows(fight, action))


def _legal(fight: Inquiry, name: str, role: Role | None) -> _Actions:
    return _allowed(fight, fight.recall(_listed, name, role))


def _best_attack(fight: Inquiry, name: str) -> Action | None:
    by_target: dict[tuple[str, ...], list[Action]] = {}
    for action in fight.recall(_listed, name, "attack"):
        by_target.setdefault(mentions(action), []).append(action)
    return _best_among(fight, tuple(map(tuple, by_target.values())))[1]


def _best_among(fight: Inquiry, groups: tuple[_Actions, ...]) -> _Best:
    """A knock-out, so that no answer depends on how every target stands at once."""
    if len(groups) < 2:
        return fight.recall(_best_of, groups[0]) if groups else (0.0, None)
    half = len(groups) // 2
    first, second = (
        fight.recall(_best_among, part) if len(part) > 1 else fight.recall(_best_of, part[0])
        for part in (groups[:half], groups[half:])
    )
    return second if second[0] > first[0] else first


def _best_of(fight: Inquiry, actions: _Actions) -> _Best:
    best: _Best = (0.0, None)
    for action in fight.recall(_allowed, actions):
        if (value := worth(fight, (action,))) > best[0]:
            best = (value, action)
    return best
