"""The turn loop's two moves: answer the pending decision, and run the next step."""

from collections.abc import Iterable, Sequence
from typing import Any

from enfilade.core import knowledge
from enfilade.core.actions import GM, Action, Answer
from enfilade.core.dice import Dice
from enfilade.core.errors import Refused
from enfilade.core.events import Acted, Ended
from enfilade.core.fight import AnyFight
from enfilade.core.records import mentions
from enfilade.core.state import AGENDA, ALONE, OVER, PENDING, Choice, Decision, State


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
        agenda[0].run(fight, dice)
        return
    look_round(fight)
    if not end_if_decided(fight):
        fight.encounter.ruleset.next_turn(fight, dice)


def end_if_decided(fight: AnyFight) -> bool:
    """End the fight if at most one side is up."""
    sides = sides_up(fight)
    if len(sides) > 1:
        return False
    fight.scene.over = True
    fight.tell(Ended(sides[0] if sides else None))
    return True


def look_round(fight: AnyFight) -> None:
    """Bring up to date what each side knows."""
    fight.encounter.ruleset.observe(fight)
    if fight.encounter.terrain.hides:
        knowledge.observe_walls(fight)


def sides_up(fight: AnyFight) -> list[str]:
    sides: list[str] = []
    for fighter in fight.fighters:
        if fighter.side not in sides and not fighter.down:
            sides.append(fighter.side)
    return sides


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
        fight.encounter.ruleset.admit(fight, action)
    elif not offers(decision, action):
        raise Refused(decision.rule, _awaited(decision))
    action.check(fight)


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
    if len(plan) > 1 and not scene.alone and plan[actor.plan_step].verb == action.verb:
        actor.plan_step = (actor.plan_step + 1) % len(plan)
    fight.then(action)
    ruleset = fight.encounter.ruleset
    ruleset.begin(fight, action)
    if action.role == "attack" and actor.hidden:
        actor.hidden = False
        ruleset.observe(fight)


def act(fight: AnyFight, action: Action) -> None:
    check(fight, action)
    begin(fight, action)


def act_alone(fight: AnyFight, action: Action) -> None:
    """Take an action whoever's turn it is. If it is refused, throw the draft away."""
    if fight[action.actor].down:
        raise Refused(fight.rule("turn"), f"{action.actor} is down")
    scene = fight.scene
    scene.alone, scene.over, scene.agenda = True, False, ()
    fight.encounter.ruleset.out_of_turn(fight, action)
    fight.give_turn(action.actor)
    act(fight, action)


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
    """A ruleset's candidates, each once, whether or not they are legal."""
    chosen = fight.enemies(actor) if targets is None else targets
    return dict.fromkeys(fight.encounter.ruleset.candidates(fight, actor, chosen))
