"""What the default policy offers a ruleset's `tactic`."""

from operator import itemgetter
from typing import Any

from enfilade.agents import positioning, targets
from enfilade.agents.missions import mission_of
from enfilade.agents.worth import NOTHING, worth
from enfilade.core import flow
from enfilade.core.actions import Action, Role
from enfilade.core.records import mentions
from enfilade.geometry.layout import Point
from enfilade.outcomes.memory import Memory


class Advisor:
    """Holds a view in which a decision is pending. Its answers are remembered across states."""

    def __init__(self, fight: Memory, actor: Any = None) -> None:
        self.fight = fight
        self.actor = actor or fight[fight.scene.pending.who]

    def targets(self) -> tuple[Any, ...]:
        return self.fight.recall(targets.in_sight, self.actor)

    def quarry(self) -> tuple[Any, ...]:
        wanted = self.fight.recall(mission_of, self.actor).quarry
        return tuple(one for one in self.targets() if one.name in wanted)

    def allows(self, action: Action) -> bool:
        return self.fight.recall(flow.allows, action)

    def legal(self, role: Role | None = None) -> list[Action]:
        return list(self.fight.recall(_legal, self.actor, role))

    def worth(self, *actions: Action) -> float:
        return self.fight.recall(_urgent_worth, actions)

    def best(self, *actions: Action) -> Action | None:
        return self.fight.recall(_best, actions)

    def best_attack(self) -> Action | None:
        return self.fight.recall(targets.best_attack, self.actor)

    def better_place(self) -> Action | None:
        return self.fight.recall(positioning.better_place, self.actor)

    def may_stand(self, place: Point) -> bool:
        return self.fight.recall(positioning.may_stand, self.actor, place)

    def better_weapon(self) -> Action | None:
        return self.fight.recall(_draw, self.actor)

    def consider(self, question: Any, *arguments: Any) -> Any:
        return self.fight.recall(_considered, question, self.actor, *arguments)


def _considered(fight: Memory, question: Any, actor: Any, *arguments: Any) -> Any:
    return question(fight, actor, Advisor(fight, actor), *arguments)


def _listed(fight: Memory, actor: Any, role: Role | None) -> tuple[Action, ...]:
    """The candidates of one role against the nearest few enemies, legal or not."""
    decision = fight.scene.pending
    if decision.kind == "turn":
        actions = flow.candidates(fight, actor, fight.recall(targets.in_sight, actor))
    else:
        actions = [choice.action for choice in decision.choices]
    return tuple(action for action in actions if role in (None, action.role))


def _legal(fight: Memory, actor: Any, role: Role | None) -> tuple[Action, ...]:
    listed = fight.recall(_listed, actor, role)
    return tuple(action for action in listed if fight.recall(flow.allows, action))


def _urgent_worth(fight: Memory, actions: tuple[Action, ...]) -> float:
    actor, value = fight[actions[0].actor], fight.recall(worth, actions)
    named = (fight[name] for name in mentions(actions[-1])[1:] if value > 0)
    target = next((one for one in named if fight.are_enemies(actor, one)), None)
    return value * fight.recall(targets.urgency, actor, target) if target else value


def _best(fight: Memory, actions: tuple[Action, ...]) -> Action | None:
    weighed = [(fight.recall(_urgent_worth, (action,)), action) for action in actions]
    return max([NOTHING, *weighed], key=itemgetter(0))[1]


def _draw(fight: Memory, actor: Any) -> Action | None:
    name = fight.recall(targets.better_weapon, actor)
    listed = flow.candidates(fight, actor, ()) if name else ()
    draws = (one for one in listed if one.verb == "draw" and getattr(one, "weapon", None) == name)
    return next((draw for draw in draws if fight.recall(flow.allows, draw)), None)
