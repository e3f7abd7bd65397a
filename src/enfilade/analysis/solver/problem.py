"""A question for the solver: who chooses freely, among what, and from which state."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from enfilade.agents.useful_places import useful_places
from enfilade.analysis.solver.goals import Goal
from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.leaving import Leave
from enfilade.core.state import Decision, State
from enfilade.geometry.layout import Point
from enfilade.scenario.conditions import Condition
from enfilade.scenario.heading import places_to_meet, step_toward
from enfilade.scenario.model import Objective, scenario_of

Against = Literal["idle", "plan", "best"]
Chooser = Literal["self", "enemy", "plan", "default"]
_EAGERNESS = {"attack": 0, "prepare": 1, "move": 2, "other": 3}


@dataclass(frozen=True)
class Problem:
    encounter: Encounter
    position: State
    goal: Goal
    against: Against = "idle"
    only: frozenset[str] | None = None
    """The verbs that those who choose freely may use on their turns; None for all."""
    moving: bool = True
    """Whether they may move to the useful places."""
    viewed: bool = False
    """Whether `position` is a side's view already."""

    @cached_property
    def side(self) -> str:
        return str(Fight(self.encounter, self.position)[self.goal.by].side)

    @cached_property
    def aims(self) -> tuple[Condition, ...]:
        """The conditions that the goal is about, whichever side they are good for."""
        if self.goal.kind not in ("win", "advantage"):
            return (self.goal.condition,) if self.goal.condition else ()
        objectives = scenario_of(self.encounter).objectives_for(self.side)
        return tuple(condition for objective in objectives for condition in objective.when)

    @cached_property
    def is_alone(self) -> bool:
        """Whether the fighter acts out of turn. Where rounds matter, idle others pass instead."""
        fight: AnyFight = Fight(self.encounter, self.position)
        waiting = fight[self.goal.by].out_of_fight == "waiting"
        return self.against == "idle" and not (waiting or any(c.needs_rounds for c in self.aims))

    @property
    def is_partial(self) -> bool:
        """Whether there may be a fighter whom the side cannot see."""
        unseen = knowledge.traces_for(self.encounter, self.position, self.side)
        return self.viewed or self.encounter.terrain.hides or bool(unseen)

    @cached_property
    def start(self) -> State:
        """The position as the fighter's side knows it, made ready to play on from."""
        view = knowledge.view(self.encounter, self.position, self.side)
        fight: AnyFight = Fight(self.encounter, view)
        for name in self.free:
            # A plan that is not followed still has a cursor, which would keep states apart.
            fight[name].plan, fight[name].plan_step = (), 0
        scene = fight.scene
        decision = scene.pending
        unheard_of = decision is not None and fight[decision.who].presence == "unknown"
        if unheard_of:
            scene.pending, scene.agenda = None, ()
        if self.encounter.scenario is not None:
            unopposed = self.goal.condition is not None and not flow.is_contested(fight)
            scene.enemy_unfound = unopposed or not self.goal.knows_an_enemy
        if self.is_alone:
            if decision is None or unheard_of or decision.kind == "turn":
                scene.agenda = ()
            scene.alone = not (decision and decision.kind == "turn" and self.is_own(decision))
            if scene.alone and decision and decision.kind == "turn":
                scene.pending = None
        return fight.freeze()

    @cached_property
    def free(self) -> frozenset[str]:
        """Everyone who chooses freely."""
        fight: AnyFight = Fight(self.encounter, self.position)
        foes = self.encounter.foes[self.side]
        enemies = [one.name for one in fight.everyone if one.side in foes]
        return frozenset([self.goal.by, *(enemies if self.against == "best" else ())])

    def is_own(self, decision: Decision) -> bool:
        return decision.who == self.goal.by and decision.kind != "ruling"

    def chooser(self, decision: Decision, closing: bool = False) -> Chooser:
        if self.is_own(decision):
            return "plan" if closing and self.goal.last_round is not None else "self"
        if decision.kind == "ruling" or self.against == "idle":
            return "default"
        return "enemy" if decision.who in self.free else "plan"

    def eagerness(self, action: Action) -> int:
        """Of actions that are worth the same, the one that gets on with it is preferred."""
        if self._is_about_going and action.actor == self.goal.by:
            if type(action) is Leave:
                return -2
            if action.role == "move" and isinstance(getattr(action, "to", None), tuple):
                return -1
        return _EAGERNESS[action.role]

    @cached_property
    def _is_about_going(self) -> bool:
        return any(
            one.kind in ("in", "left", "holds") and self.goal.by in one.who and not one.negated
            for one in self.aims
        )

    def allows(self, action: Action) -> bool:
        return self.only is None or action.verb in self.only

    def candidates(self, fight: AnyFight, actor: Any) -> Iterator[Action]:
        """What a free fighter might do on a turn, legal or not, but for moves to a place."""
        targets = fight.enemies(actor)
        if actor.name == self.goal.by:
            marks = (fight[name] for name in self._marks if name != actor.name)
            targets += [one for one in marks if not (fight.are_enemies(actor, one) or one.down)]
        yield from flow.candidates(fight, actor, targets)
        yield self.encounter.ruleset.idle(fight, actor)

    @cached_property
    def _marks(self) -> tuple[str, ...]:
        """Those whom the goal asks to harm, enemies or not."""
        condition = self.goal.condition
        if condition and condition.kind in ("down", "hurt", "out") and not condition.negated:
            return condition.who
        return (self.goal.target,) if self.goal.target else ()

    def _places(self, fight: AnyFight, actor: Any) -> Iterator[Point]:
        for goal in dict.fromkeys(places_to_meet(fight, actor, self.aims)):
            stride = self.encounter.ruleset.stride(fight, actor)
            place = step_toward(fight, actor, goal, stride)
            if stride and place != actor.at:
                yield place
        yield from useful_places(fight, actor)

    def moves(self, fight: AnyFight, actor: Any) -> Iterator[Action]:
        if not self.moving:
            return
        ruleset = self.encounter.ruleset
        # Places are dear to find, so first see whether the verb is wanted at all.
        if self.only is not None:
            sample = ruleset.move(fight, actor, actor.at)
            if sample is not None and not self.allows(sample):
                return
        for place in self._places(fight, actor):
            if move := ruleset.move(fight, actor, place):
                yield move


def watching(encounter: Encounter, position: State, goal: Goal) -> Encounter:
    """The encounter, with a scenario that keeps track of what the goal's condition asks."""
    if goal.condition is None:
        return encounter
    side: str = Fight(encounter, position)[goal.by].side
    watched = copy(encounter)
    wanted = Objective(str(goal), (goal.condition,), side)
    watched.scenario, watched.memos = replace(scenario_of(encounter), goals=(wanted,)), {}
    return watched


def take(fight: AnyFight, action: Action, alone: bool) -> None:
    """Answer the pending decision, or raise `Refused`."""
    scene = fight.scene
    if scene.alone and scene.pending.kind == "turn":
        scene.pending = None
        flow.act_alone(fight, action)
    else:
        flow.act(fight, action)
        if alone:
            scene.alone = True
