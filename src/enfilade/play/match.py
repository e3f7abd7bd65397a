"""A fight with no history: whose decision it is, reading an answer, and rolling on to the next."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused
from enfilade.core.events import Event
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.parsing import parse_action
from enfilade.core.records import field_infos
from enfilade.core.rolls.dice import EnteredDice, SeededDice, Suspended
from enfilade.core.state import PENDING, Decision, State
from enfilade.play.history import Moment


class Standing(NamedTuple):
    """All that is needed to play on, with the same dice."""

    encounter: Encounter
    moment: Moment
    seed: int


class Ongoing(ABC):
    """A `Game` or a `Match`."""

    @abstractmethod
    def _standing(self) -> Standing: ...


def standing_of(fight: Ongoing) -> Standing:
    return fight._standing()


def deciding_side(encounter: Encounter, state: State) -> str | None:
    """Whose decision is pending; None if it is the GM's, or if there is none."""
    decision: Decision | None = state[0][PENDING]
    if decision is None or decision.kind == "ruling":
        return None
    side: str = Fight(encounter, state)[decision.who].side
    return side


def read_action(encounter: Encounter, state: State, text: str, side: str | None) -> Action:
    """The action that `text` spells, once it has passed every check that `side` can make."""
    fight: AnyFight = Fight(encounter, knowledge.view(encounter, state, side) if side else state)
    if side is not None and deciding_side(encounter, state) != side:
        reason = "the fight is over" if fight.scene.over else f"{side} must wait"
        raise Refused(fight.rule("turn"), reason)
    action = parse_action(text, encounter.ruleset, knowledge.known_names(fight), state[0][PENDING])
    for field in field_infos(type(action)) if side is not None else ():
        if field.name in action.for_gm and getattr(action, field.name) != field.default:
            raise Refused(fight.rule("gm-modifier"), f"only the GM can give {field.encode_name}=")
    flow.check(fight, action)
    return action


def run_on(standing: Standing, log: list[Event], *, real_dice: bool = False) -> Moment:
    """Run steps until someone must decide or roll."""
    encounter, moment, seed = standing
    state, rolls, entered, told = moment.state, dict(moment.rolls), moment.entered, moment.told
    while not flow.at_rest(state):
        events: list[Event] = []
        fight: AnyFight = Fight(encounter, state, events)
        dice = (
            EnteredDice(entered, events)
            if real_dice or entered
            else SeededDice(seed, rolls, events)
        )
        try:
            flow.step(fight, dice)
        except Suspended as suspended:
            log += events[told:]
            return Moment(state, tuple(rolls.items()), suspended.request, entered, len(events))
        log += events[told:]
        state, entered, told = fight.freeze(), (), 0
    return Moment(state, tuple(rolls.items()))
