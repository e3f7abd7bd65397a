"""What the default policy works out about one decision."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any, Self

from enfilade.agents import positioning
from enfilade.agents.worth import worth
from enfilade.core import flow
from enfilade.core.actions import Action, Role
from enfilade.core.encounter import Encounter
from enfilade.core.records import mentions
from enfilade.core.state import State
from enfilade.outcomes.recall import Inquiry

NEAREST_TARGETS = 4
_Actions = tuple[Action, ...]
_Best = tuple[float, Action | None]
_NOTHING: _Best = (0.0, None)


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

    def best(self, *actions: Action) -> Action | None:
        return self.fight.recall(_best, actions)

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
    return _knock_out(fight, _best_on_one, tuple(map(tuple, by_target.values())))[1]


def _best(fight: Inquiry, actions: _Actions) -> Action | None:
    return _knock_out(fight, _weighed, actions)[1]


def _knock_out(fight: Inquiry, weigh: Callable[..., _Best], entrants: tuple[Any, ...]) -> _Best:
    """The best by pairs, so that no answer depends on how every target stands at once."""
    if len(entrants) < 2:
        return fight.recall(weigh, entrants[0]) if entrants else _NOTHING
    half = len(entrants) // 2
    first, second = (
        fight.recall(_knock_out, weigh, part) if len(part) > 1 else fight.recall(weigh, part[0])
        for part in (entrants[:half], entrants[half:])
    )
    return second if second[0] > first[0] else first


def _best_on_one(fight: Inquiry, attacks: _Actions) -> _Best:
    weighed = [_weighed(fight, attack) for attack in fight.recall(_shortlist, attacks)]
    return max(weighed, key=itemgetter(0), default=_NOTHING)


def _shortlist(fight: Inquiry, attacks: _Actions) -> _Actions:
    return tuple(fight.encounter.ruleset.shortlist(fight, _allowed(fight, attacks)))


def _weighed(fight: Inquiry, action: Action) -> _Best:
    value = worth(fight, (action,))
    return (value, action) if value > 0 else _NOTHING
