"""What the default policy expects a row of actions to achieve.

The odds are exact, but they are those of a simpler fight: those who are attacked have only the
wounds that they began with, and a shot that carries all its numbers is weighed by itself. A few
such sums then serve a whole simulation.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.fight import AnyFight
from enfilade.core.records import mentions
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import Step
from enfilade.outcomes.effects import Supposition
from enfilade.outcomes.foresight import Foresight, answer_by_default
from enfilade.outcomes.memory import Memory

FRIEND_WEIGHT = 3.0
"""Harm to a friend or a bystander counts this many times harm to an enemy."""
DOWN_BONUS = 0.5
"""What putting someone down is worth beyond the harm."""
_ALWAYS_READ = frozenset({"alone", "down", "off_map", "out_of_fight", "weapon"})

Weighed = tuple[float, Action | None]
NOTHING: Weighed = (0.0, None)


def worth(fight: Memory, actions: tuple[Action, ...]) -> float:
    """The expected harm that these actions do to enemies, less that to anyone else."""
    value = fight.recall(_shot_by_shot, actions)
    return fight.recall(_as_a_whole, actions) if value is None else value


def best_of(fight: Memory, actions: Sequence[Action]) -> Weighed:
    """The first with the most worth, if any is worth anything."""
    weighed = [(fight.recall(worth, (action,)), action) for action in actions]
    return max([NOTHING, *weighed], key=itemgetter(0))


def best_attack_on(fight: Memory, actor: Any, target: Any, any_time: bool = False) -> Weighed:
    """Of those that are legal now or, with `any_time`, of those that name the target."""
    for attacks in fight.recall(_listed_attacks, actor, target):
        if any_time:
            usable = [attack for attack in attacks if target.name in mentions(attack)]
        else:
            usable = [attack for attack in attacks if fight.recall(flow.allows, attack)]
        if (best := best_of(fight, usable)) is not NOTHING:
            return best
    return NOTHING


def _listed_attacks(fight: Memory, actor: Any, target: Any) -> tuple[tuple[Action, ...], ...]:
    """The ruleset's shortlist, and then its shortlist of the rest, in case none of that serves."""
    shortlist = fight.encounter.ruleset.shortlist
    attacks = [one for one in flow.candidates(fight, actor, [target]) if one.role == "attack"]
    first = tuple(shortlist(fight, attacks))
    return first, tuple(shortlist(fight, [one for one in attacks if one not in first]))


class _NeedsDice(Refused):
    pass


class _NoDice(Dice):
    def roll(self, *asked: Any, **named: Any) -> Any:
        raise _NeedsDice("", "")


_NO_DICE = _NoDice()


def _shot_by_shot(fight: Memory, actions: tuple[Action, ...]) -> float | None:
    """The sum for the steps that stand by themselves. None if any other step rolls dice."""
    values: list[float] = []
    scene, actor = fight.scene, fight[actions[0].actor]
    for target in {fight[name] for action in actions for name in mentions(action)} - {actor}:
        for field in fight.encounter.ruleset.wound_fields:
            setattr(target, field, target.at_start(field))
    for index, action in enumerate(actions):
        if index and not fight.recall(_is_possible, action):
            continue
        try:
            fight.perform(flow.act_alone, action)
        except Refused:
            return 0.0
        if index == len(actions) - 1:
            scene.agenda = scene.agenda[:1]  # What closes the last turn harms no one.
        try:
            while step := fight.perform(_on_to_a_shot):
                values.append(fight.recall(_by_itself, actor, step))
        except _NeedsDice:
            return None
    return round(sum(values), 10) if values else None


def _is_possible(fight: Memory, action: Action) -> bool:
    try:
        flow.act_alone(fight, action)
    except Refused:
        return False
    return True


def _on_to_a_shot(fight: Memory) -> Step | None:
    """Run the agenda as far as a step that stands by itself, and take that off it."""
    scene = fight.scene
    while scene.agenda or scene.pending:
        if scene.pending:
            answer_by_default(fight, _NO_DICE)
        elif scene.agenda[0].rests_on is None:
            flow.step(fight, _NO_DICE)
        else:
            step: Step = scene.agenda[0]
            scene.agenda = scene.agenda[1:]
            return step
    return None


def _by_itself(fight: Memory, actor: Any, step: Step) -> float:
    read = _ALWAYS_READ.union(step.rests_on or ())
    # The rounds that it began with may be those of another weapon than the one in hand.
    actor.loaded, rounds = actor.weapon.capacity if actor.weapon else 0, (actor.name, "loaded")
    return _weigh(fight, actor, [step], lambda *field: field[1] not in read and field != rounds)


def _as_a_whole(fight: Memory, actions: tuple[Action, ...]) -> float:
    actor, attacks = fight[actions[0].actor], any(action.role == "attack" for action in actions)
    healed = fight.encounter.ruleset.wound_fields if attacks else ()
    return _weigh(fight, actor, actions, lambda who, field: field in healed and who != actor.name)


def _weigh(
    fight: Memory, actor: Any, row: Sequence[Step], as_at_start: Callable[[str, str], bool]
) -> float:
    simpler = Supposition(fight, as_at_start)
    try:
        foresight = Foresight(simpler, row)
    except (Refused, TooLarge):
        return 0.0
    # The first name in an action is its actor's.
    named = (name for one in row for name in mentions(one)[isinstance(one, Action) :])
    gains = 0.0
    for name in dict.fromkeys([*named, *foresight.at_risk()]):
        # Weights are summed as integers, so that the result does not hang on which states merged.
        losses: dict[float, int] = defaultdict(int)
        for _, weight in foresight.ends_of(name):
            losses[_loss(simpler, name)] += weight
        simpler.enter(0)
        was, total = _loss(simpler, name), foresight.total
        lost = sum((now - was) * (weight / total) for now, weight in sorted(losses.items()))
        hostile = fight.are_enemies(actor, fight[name])
        gains += lost if hostile else -lost * (FRIEND_WEIGHT if lost > 0 else 1)
    return round(gains, 10)  # Rounded, so that equal chances tie.


def _loss(fight: AnyFight, name: str) -> float:
    fighter = fight[name]
    return float(fight.encounter.ruleset.harm(fight, fighter) + DOWN_BONUS * fighter.down)
