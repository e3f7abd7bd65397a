"""The turn loop's two moves: answer the pending decision, and run the next step."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from enfilade.core.actions import GM, Action, Answer, Pass
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused
from enfilade.core.events import Acted, Arrived, Ended
from enfilade.core.fight import AnyFight, memoised, why_not_up
from enfilade.core.knowledge import look_round as look_round
from enfilade.core.leaving import DEPARTURES, departures
from enfilade.core.records import mentions
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import (
    AGENDA,
    ALONE,
    OVER,
    PENDING,
    Choice,
    Decision,
    Ending,
    Fighter,
    State,
    Step,
)


def at_rest(state: State) -> bool:
    """Whether no step can run until someone acts."""
    scene = state[0]
    return bool(scene[PENDING] or scene[OVER] or (scene[ALONE] and not scene[AGENDA]))


def step(fight: AnyFight, dice: Dice) -> None:
    """Run the first step of the agenda or, if there is none, move on to the next turn."""
    scene = fight.scene
    agenda = scene.agenda
    if agenda:
        scene.agenda = agenda[1:]
        run(agenda[0].run, fight, dice)
        return
    look_round(fight)
    if not judge(fight):
        next_turn(fight, dice)


def next_turn(fight: AnyFight, dice: Dice) -> None:
    """Have the ruleset give a turn, or queue steps. A scenario may end the fight meanwhile."""
    run(fight.encounter.ruleset.next_turn, fight, dice)


class _EndedBetweenRounds(Exception):
    """Breaks off the ruleset's work on a round that will not be played."""


def run(work: Callable[[AnyFight, Dice], None], fight: AnyFight, dice: Dice) -> None:
    """Do a ruleset's work, in which a round may begin."""
    if fight.encounter.scenario is None:
        work(fight, dice)
        return
    scene = fight.scene
    fight.on_new_round = _turn_the_round
    try:
        work(fight, dice)
    except _EndedBetweenRounds:
        scene.agenda, scene.pending = (), None
    finally:
        fight.on_new_round = None


def _turn_the_round(fight: AnyFight) -> None:
    scene, scenario = fight.scene, fight.encounter.scenario
    assert scenario is not None
    if scene.between_rounds == "begun":  # The fight ended just here, and the GM has reopened it.
        scene.between_rounds = None
        return
    if scene.round and not scene.between_rounds:
        scene.between_rounds = "ended"
        scenario.end_round(fight)
        if judge(fight):
            raise _EndedBetweenRounds
    scene.between_rounds = None
    fight.count_round()
    if judge(fight):
        scene.between_rounds = "begun"
        raise _EndedBetweenRounds


class AfterEdit(Step, frozen=True):
    """Judge the fight that the GM has changed, and give back the turn if it still stands."""

    turn: Decision | None
    arrived: tuple[str, ...] = ()

    def run(self, fight: AnyFight, dice: Dice) -> None:
        for name in self.arrived:
            fight.tell(Arrived(name))
        if self.turn and not judge(fight) and not fight[self.turn.who].down:
            fight.scene.pending = self.turn


@memoised
def judge(fight: AnyFight) -> bool:
    """Look at the scenario's conditions and at who is left. True if that ends the fight."""
    scenario = fight.encounter.scenario
    if scenario is not None and (met := scenario.look(fight)):
        index, winner = met
        return _end(fight, Ending(winner, index))
    sides = sides_in(fight)
    if _has_enemies(fight, sides) or fight.scene.enemy_unfound:
        return False
    # Of allies who are left, one with no other allies speaks for the fewest.
    friends = fight.encounter.friends
    return _end(fight, Ending(min(sides, key=lambda side: len(friends[side]), default=None)))


def _end(fight: AnyFight, ending: Ending) -> bool:
    fight.scene.over, fight.scene.how_ended = True, ending
    if fight.log is not None:
        fight.log.append(ended(fight.encounter, ending, None))
    return True


def ended(encounter: Encounter, ending: Ending, side: str | None) -> Ended:
    """How a fight ended, as a side or the GM is told it."""
    index, scenario = ending.objective, encounter.scenario
    name = scenario.objective_name(index, side) if scenario and index is not None else None
    return Ended(ending.winner, name, encounter.winners(ending.winner), index is not None)


def sides_in(fight: AnyFight) -> list[str]:
    """The sides, neutrals apart, with someone up or a reserve due at a stated round."""
    encounter = fight.encounter
    sides = list(encounter.neutral)
    for fighter in fight.fighters:
        if fighter.side not in sides and not fighter.down:
            sides.append(fighter.side)
    if encounter.scenario is not None:
        for name in sorted(fight.scene.off_map, key=encounter.rows.__getitem__):
            due = encounter.scenario.is_due(name) and fight[name].out_of_fight == "waiting"
            if due and fight[name].side not in sides:
                sides.append(fight[name].side)
    return sides[len(encounter.neutral) :]


def is_contested(fight: AnyFight) -> bool:
    """Whether two enemies are still in the fight."""
    return _has_enemies(fight, sides_in(fight))


def _has_enemies(fight: AnyFight, sides: list[str]) -> bool:
    foes = fight.encounter.foes
    return any(not foes[side].isdisjoint(sides) for side in sides)


def decider(decision: Decision) -> str:
    """The name that an answer to this decision begins with."""
    return GM if decision.kind == "ruling" else decision.who


def check(fight: AnyFight, action: Action) -> None:
    """Raise `Refused` unless `action` answers the pending decision. Changes nothing."""
    decision = fight.scene.pending
    if decision is None:
        raise Refused(fight.rule("turn"), "the fight is over")
    if action.actor != decider(decision):
        raise Refused(fight.rule("turn"), f"{action.actor} cannot act: {_awaited(decision)}")
    if decision.kind == "turn":
        if type(action) not in DEPARTURES:
            action = _as_the_rules_know(fight, action)
            fight.encounter.ruleset.admit(fight, action)
    elif not offers(decision, action):
        raise Refused(decision.rule, _awaited(decision))
    action.check(fight)


def _as_the_rules_know(fight: AnyFight, action: Action) -> Action:
    """To a ruleset, `pass` on any errand is its own way of doing nothing."""
    if type(action) is not Pass:
        return action
    ruleset = fight.encounter.ruleset
    if Pass in ruleset.actions:
        return Pass(action.actor) if action.why else action
    return ruleset.idle(fight, fight[action.actor])


def _awaited(decision: Decision) -> str:
    if decision.kind == "turn":
        return f"it is {decision.who}'s turn"
    answers = ", ".join(dict.fromkeys(choice.action.words() for choice in decision.choices))
    return f"{decider(decision)} must answer first: {answers}"


def offers(decision: Decision, action: Action) -> bool:
    """Whether a reaction or a ruling has this action among its choices."""
    return _choice_for(decision, action) is not None


def _choice_for(decision: Decision, action: Action) -> Choice | None:
    """The choice that `action` takes. A verb on offer may be given other arguments."""
    same_verb = [choice for choice in decision.choices if type(choice.action) is type(action)]
    for choice in same_verb:
        if choice.action == action:
            return choice
    return same_verb[0] if same_verb and not isinstance(action, Answer) else None


def begin(fight: AnyFight, action: Action) -> None:
    """Take an action that `check` has passed: put it on the agenda."""
    scene = fight.scene
    decision = scene.pending
    scene.pending = None
    if fight.log is not None:
        about = None if decision.kind == "ruling" else action.actor
        fight.log.append(Acted(about, mentions(action)[1:], str(action)))
    if decision.kind != "turn":
        choice = _choice_for(decision, action)
        fight.then(action, *(choice.then if choice else ()))
        return
    actor = fight[action.actor]
    plan = actor.plan
    if len(plan) > 1 and not scene.alone:
        cursor = plan_cursor(actor)
        done = plan[cursor].verb == action.verb and plan[cursor].to is None
        actor.plan_step = (cursor + done) % len(plan)
    if action.role in ("move", "attack") and not scene.alone:
        actor.just_moved = action.role == "move"
    action = _as_the_rules_know(fight, action)
    fight.then(action)
    if type(action) in DEPARTURES:
        return
    ruleset = fight.encounter.ruleset
    ruleset.begin(fight, action)
    if action.role == "attack" and actor.hidden:
        actor.hidden = False
        ruleset.observe(fight)


def plan_cursor(fighter: Fighter) -> int:
    """The step that a plan is at. A move is done with once the fighter is where it leads."""
    plan, cursor = fighter.plan, fighter.plan_step
    for _ in plan:
        if plan[cursor].to is None or plan[cursor].to != fighter.at:
            break
        cursor = (cursor + 1) % len(plan)
    return cursor


def act(fight: AnyFight, action: Action) -> None:
    check(fight, action)
    begin(fight, action)


def act_alone(fight: AnyFight, action: Action) -> None:
    """Take an action whoever's turn it is. If it is refused, throw the draft away."""
    give_turn_alone(fight, action)
    act(fight, action)


def give_turn_alone(fight: AnyFight, action: Action) -> None:
    if fight[action.actor].down:
        raise Refused(fight.rule("turn"), why_not_up(fight[action.actor]))
    scene = fight.scene
    scene.alone, scene.over, scene.agenda = True, False, ()
    if type(action) not in DEPARTURES:
        fight.encounter.ruleset.out_of_turn(fight, _as_the_rules_know(fight, action))
    fight.give_turn(action.actor)


def allows(fight: AnyFight, action: Action) -> bool:
    try:
        check(fight, action)
    except Refused:
        return False
    return True


def legal_actions(fight: AnyFight, targets: Sequence[Any] | None = None) -> list[Action]:
    """The listed answers to the pending decision, against `targets` or every known enemy."""
    decision = fight.scene.pending
    if decision is None:
        return []
    if decision.kind != "turn":
        return [choice.action for choice in decision.choices]
    actions = candidates(fight, fight[decision.who], targets)
    return [action for action in actions if allows(fight, action)]


def candidates(fight: AnyFight, actor: Any, targets: Sequence[Any] | None) -> Iterable[Action]:
    """A ruleset's candidates, and the ways out that have a point, whether or not they are legal."""
    chosen = fight.enemies(actor) if targets is None else targets
    listed = fight.encounter.ruleset.candidates(fight, actor, chosen)
    return dict.fromkeys([*listed, *departures(fight, actor)])
