"""The turn loop cut into stages, each of which reads little and so has a small table."""

from collections.abc import Callable
from typing import Any, NamedTuple

from enfilade.agents import policy
from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.dice import Dice
from enfilade.core.state import Decision, Step
from enfilade.outcomes.recall import Inquiry
from enfilade.play import deciding


class Stage(NamedTuple):
    """Where a fight stands in the loop: the work to do next, and what it is sure to find."""

    work: "Callable[..., Stage | None]"
    agenda: tuple[Step, ...]
    pending: Decision | None
    arguments: tuple[Any, ...] = ()


def next_stage(scene: Any) -> Stage:
    if scene.pending:
        return _stage(scene, take_view)
    return _stage(scene, _run_step if scene.agenda else _look_round)


def _stage(scene: Any, work: Callable[..., Stage | None], *arguments: Any) -> Stage:
    return Stage(work, scene.agenda, scene.pending, arguments)


def _run_step(fight: Inquiry, dice: Dice) -> Stage:
    flow.step(fight, dice)
    return next_stage(fight.scene)


def _look_round(fight: Inquiry, dice: Dice) -> Stage:
    flow.look_round(fight)
    return _stage(fight.scene, _judge)


def _judge(fight: Inquiry, dice: Dice) -> Stage | None:
    return None if flow.judge(fight) else _stage(fight.scene, _next_turn)


def _next_turn(fight: Inquiry, dice: Dice) -> Stage:
    flow.next_turn(fight, dice)
    return next_stage(fight.scene)


def take_view(fight: Inquiry, dice: Dice) -> Stage:
    """Turn the state into the deciding side's view. The kernel keeps the truth meanwhile."""
    scene = fight.scene
    agenda, decision = scene.agenda, scene.pending
    if decision.kind == "ruling":
        return _stage(scene, _begin, deciding.default_answer(fight))
    if knowledge.veil(fight, fight[decision.who].side):
        return _stage(scene, decide_in_view, agenda, decision)
    return _stage(scene, _decide)


def _decide(fight: Inquiry, dice: Dice) -> Stage:
    return _stage(fight.scene, _begin, policy.decide(fight))


def decide_in_view(
    fight: Inquiry, dice: Dice, agenda: tuple[Step, ...], decision: Decision
) -> Stage:
    return Stage(_try, agenda, decision, (policy.decide(fight),))


def _try(fight: Inquiry, dice: Dice, action: Action) -> Stage:
    return _stage(fight.scene, _begin, deciding.as_things_are(fight, action))


def _begin(fight: Inquiry, dice: Dice, action: Action) -> Stage:
    flow.begin(fight, action)
    return next_stage(fight.scene)
