"""The beats of a turn, and the Intense Action split of its tasks."""

from typing import Annotated

from msgspec import Meta

from enfilade.kit import Action, Dice, Modifier, Modifiers, NotNow, memoised
from enfilade.kit.words import counted
from enfilade.rulesets.ease.model.state import Fight, Fighter

RULE = "ease.intense-action"
MOST_TASKS = 3
Split = Annotated[int, Meta(ge=1, le=MOST_TASKS)]
"""An action that has a `split` is a task."""
_MIND_THE_BEAD = frozenset({"aim", "fire", "wait", "end"})
"""The verbs that use or keep a bead. Every other beat loses it."""


def beats_in_turn(fight: Fight, fighter: Fighter) -> int:
    beats = fight.rules.beats
    if fight.options.beats == "score":
        return -(-fighter.stats.coordination // beats.coordination_per_beat)
    return beats.per_turn


def has_task_left(fighter: Fighter) -> bool:
    return not fighter.split or fighter.tasks < fighter.split


def splits_open(fight: Fight, fighter: Fighter) -> range:
    """The splits that the next task could declare and fill, in this turn or else the next."""
    if fighter.beats and has_task_left(fighter):
        most = 1 if fighter.split else fighter.beats
    else:
        most = beats_in_turn(fight, fighter)
    return range(1, min(most, MOST_TASKS) + 1)


def fits_turn(fighter: Fighter, action: Action) -> bool:
    """Whether an action is no task, or one that this turn's declaration leaves room for."""
    split = getattr(action, "split", None)
    if split is None or not fighter.split:
        return True
    return fighter.tasks < fighter.split and split in (1, fighter.split)


def admit(fighter: Fighter, action: Action) -> None:
    if fits_turn(fighter, action):
        return
    declared = f"{fighter.name} declared {counted(fighter.split, 'task')} this turn"
    if has_task_left(fighter):
        raise NotNow(RULE, f"{declared}, and only a turn's first task declares a split")
    raise NotNow(RULE, f"{declared}, and a further one must wait: aim, or end the turn")


def next_charge(fight: Fight, fighter: Fighter) -> int:
    """What the split that has been declared costs the next task."""
    if fighter.split < 2:
        return 0
    ladder = fight.rules.intense_action
    return (ladder.two if fighter.split == 2 else ladder.three)[fighter.tasks]


def spend(fight: Fight, fighter: Fighter, action: Action) -> None:
    """Take an action's beat and, if it is a task, its place in the split."""
    _spend(fight, fighter, type(action), getattr(action, "split", None))


@memoised
def _spend(fight: Fight, fighter: Fighter, action: type[Action], split: int | None) -> None:
    if split is not None:
        fighter.split = fighter.split or split
        if fighter.split > 1 and action.role != "move":
            fighter.charge = next_charge(fight, fighter)
        fighter.tasks += 1
    if action.verb not in _MIND_THE_BEAD:
        lose_bead(fighter)
    fighter.beats -= 1
    if fighter.beats <= 0:
        end_turn(fighter)


def take_charge(fighter: Fighter) -> int:
    charge, fighter.charge = fighter.charge, 0
    return charge


def charge_lines(charge: int) -> Modifiers:
    return (Modifier(RULE, charge, "split between tasks"),) if charge else ()


def lose_bead(fighter: Fighter) -> None:
    fighter.bead, fighter.bead_on, fighter.bead_carried = 0, None, False


def end_turn(fighter: Fighter) -> None:
    fighter.beats = fighter.split = fighter.tasks = 0


class End(Action, frozen=True):
    """Give up the rest of the turn. A bead is kept only if it was taken in this turn."""

    verb = "end"

    def run(self, fight: Fight, dice: Dice) -> None:
        fighter = fight[self.actor]
        if fighter.bead_carried:
            lose_bead(fighter)
        end_turn(fighter)
