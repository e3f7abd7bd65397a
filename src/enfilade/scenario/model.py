"""A scenario once it has been read: plain data, which does not change in play."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight
from enfilade.scenario import judging
from enfilade.scenario.conditions import Condition, Conditions, due_round
from enfilade.scenario.places import Place

Temper = Literal["cautious", "steady", "reckless"]


class Objective(NamedTuple):
    name: str
    when: Conditions
    side: str | None = None
    """Who wins by it; None for a draw."""
    secret: bool = False

    def is_known_to(self, side: str | None) -> bool:
        """None stands for the GM."""
        return not self.secret or side is None or side == self.side


class Trigger(NamedTuple):
    when: Conditions
    say: str = ""
    doors: tuple[tuple[int, bool], ...] = ()
    """Each a wall's index, and whether it opens."""
    statuses: tuple[tuple[str, str, Any], ...] = ()
    """Each a fighter, a field and its new value."""


class Orders(NamedTuple):
    kind: Literal["hold", "hunt", "go", "guard"]
    place: Place | None = None
    who: tuple[str, ...] = ()


class Role(NamedTuple):
    """A fighter's part in the scenario."""

    arrives: Conditions = ()
    breaks: Conditions = ()
    orders: Orders | None = None
    temper: Temper = "steady"
    """The fighter's own, or else its side's."""
    player: str | None = None


_NO_ROLE = Role()


@dataclass(frozen=True, eq=False)
class Scenario:
    places: Mapping[str, Place] = field(default_factory=dict)
    objectives: tuple[Objective, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    roles: Mapping[str, Role] = field(default_factory=dict)
    """By fighter, in file order. Those with nothing stated are left out."""
    goals: tuple[Objective, ...] = ()
    """What the solver is asked for. They are kept track of, and end nothing."""

    def role(self, name: str) -> Role:
        return self.roles.get(name, _NO_ROLE)

    def objectives_for(self, side: str | None) -> list[Objective]:
        """Those that a side may know of; with None, all."""
        return [objective for objective in self.objectives if objective.is_known_to(side)]

    def conditions(self) -> Iterator[Condition]:
        for objective in (*self.objectives, *self.goals):
            yield from objective.when
        for trigger in self.triggers:
            yield from trigger.when
        for role in self.roles.values():
            yield from (*role.arrives, *role.breaks)

    @cached_property
    def exits(self) -> tuple[Place, ...]:
        return tuple(place for place in self.places.values() if place.exit)

    @cached_property
    def has_secrets(self) -> bool:
        return any(objective.secret for objective in self.objectives)

    @cached_property
    def _holdings(self) -> list[Condition]:
        """For each side and place that a `holds` names, the one that asks for most rounds."""
        asked = sorted((c for c in self.conditions() if c.kind == "holds"), key=lambda c: c.rounds)
        return list({(one.side, one.place): one for one in asked}.values())

    @cached_property
    def _reserves(self) -> dict[str, Conditions]:
        return {name: role.arrives for name, role in self.roles.items() if role.arrives}

    @cached_property
    def _breakers(self) -> dict[str, Conditions]:
        return {name: role.breaks for name, role in self.roles.items() if role.breaks}

    # What the turn loop asks, as `core.encounter.ScenarioRules` describes it

    def look(self, fight: AnyFight) -> tuple[int, str | None] | None:
        for index, trigger in enumerate(self.triggers):
            if judging.fires(fight, index, trigger.when):
                judging.fire(fight, trigger.say, trigger.doors, trigger.statuses)
        judging.bring_in(fight, self._reserves)
        judging.note_breaking(fight, self._breakers)
        for index, objective in enumerate(self.objectives):
            known = not objective.secret or objective.is_known_to(fight.scene.seen_by)
            if known and all(condition.holds(fight) for condition in objective.when):
                return index, objective.side
        return None

    def end_round(self, fight: AnyFight) -> None:
        judging.count_holdings(fight, self._holdings)

    def is_due(self, name: str) -> bool:
        return due_round(self.role(name).arrives) is not None

    def gives_point(self, fight: AnyFight, name: str, verb: str) -> bool:
        fighter = fight[name]
        if (verb == "leave" and self.exits) or (name in self._breakers and fighter.has_broken):
            return True
        kinds = ("left", "out") if verb == "leave" else ("out",)
        friends = fight.encounter.friends[fighter.side]
        wanted = [
            objective.when
            for objective in (*self.objectives_for(fighter.side), *self.goals)
            if objective.side is None or objective.side in friends
        ]
        return any(
            condition.kind in kinds and not condition.negated and name in condition.who
            for conditions in wanted
            for condition in conditions
        )

    def objective_name(self, index: int, side: str | None) -> str | None:
        objective = self.objectives[index]
        return objective.name if objective.is_known_to(side) else None

    def conceal(self, fight: AnyFight, side: str) -> None:
        scene = fight.scene
        scene.seen_by = side
        hidden = [one for one in self.objectives if not one.is_known_to(side)]
        told = Scenario(self.places, tuple(self.objectives_for(side)), self.triggers, self.roles)
        if hidden and scene.places_held:
            known = {(one.side, one.place and one.place.name) for one in told._holdings}
            scene.places_held = tuple(held for held in scene.places_held if held[:2] in known)


_NONE = Scenario()


def scenario_of(encounter: Encounter) -> Scenario:
    """An encounter with no scenario keys has an empty one."""
    return encounter.scenario if isinstance(encounter.scenario, Scenario) else _NONE
