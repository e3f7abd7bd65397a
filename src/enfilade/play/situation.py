"""The present situation, as one viewer may know it."""

from typing import Any

from msgspec import Struct

from enfilade.core import flow, knowledge
from enfilade.core.actions import GM
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.names import match, quote, suggest
from enfilade.core.state import State
from enfilade.geometry.layout import Point
from enfilade.play.history import Moment


class FighterSituation(Struct, frozen=True):
    """A fighter who is out of sight is `remembered`: only its last place is known."""

    side: str
    at: Point | None
    down: bool
    remembered: bool = False
    weapon: str | None = None
    loaded: int | None = None
    spare: int | None = None
    posture: str | None = None
    wounds: str | None = None
    harm: float | None = None
    notes: tuple[str, ...] = ()


class Question(Struct, frozen=True):
    """What is being asked of `Situation.next`: a turn, a reaction, a ruling or a roll."""

    kind: str
    prompt: str = ""
    options: tuple[str, ...] = ()
    dice: str | None = None


class Situation(Struct, frozen=True):
    name: str
    ruleset: str
    round: int
    fighters: dict[str, FighterSituation]
    next: str | None
    question: Question | None
    timeline: tuple[tuple[str, str], ...]
    notes: tuple[str, ...]
    over: bool
    winner: str | None


def find_side(encounter: Encounter, side: str | None) -> str | None:
    """A side by any spelling of its name. None stands for the GM."""
    if side is None:
        return None
    found = match(side, encounter.sides)
    if found is None:
        raise InputError(f"unknown side {quote(side)}; {suggest(side, encounter.sides)}")
    return found


def view_for(encounter: Encounter, state: State, side: str | None) -> State:
    return state if side is None else knowledge.view(encounter, state, side)


def describe(encounter: Encounter, moment: Moment, side: str | None) -> Situation:
    fight: AnyFight = Fight(encounter, view_for(encounter, moment.state, side))
    ruleset, scene = encounter.ruleset, fight.scene
    known = {one.name: one for one in fight.fighters if one.presence != "unknown"}
    asked, question = _question(fight, moment, side)
    sides_up = flow.sides_up(Fight(encounter, moment.state))
    coming = () if scene.over else ruleset.timeline(fight)
    return Situation(
        name=encounter.name,
        ruleset=ruleset.name,
        round=scene.round,
        fighters={name: _fighter(fight, fighter) for name, fighter in known.items()},
        next=asked,
        question=question,
        timeline=tuple(turn for turn in coming if fight[turn[0]].presence == "here"),
        notes=tuple(ruleset.scene_notes(fight)),
        over=scene.over,
        winner=sides_up[0] if scene.over and sides_up else None,
    )


def _fighter(fight: AnyFight, fighter: Any) -> FighterSituation:
    ruleset = fight.encounter.ruleset
    at = fighter.at if fight.encounter.placed else None
    if fighter.presence == "remembered":
        return FighterSituation(fighter.side, at, fighter.down, remembered=True)
    return FighterSituation(
        side=fighter.side,
        at=at,
        down=fighter.down,
        weapon=fighter.weapon.name if fighter.weapon else None,
        loaded=fighter.loaded,
        spare=fighter.spare,
        posture=fighter.posture,
        wounds=ruleset.wounds(fight, fighter),
        harm=round(ruleset.harm(fight, fighter), 4),
        notes=(*["hidden"] * fighter.hidden, *ruleset.notes(fight, fighter)),
    )


def _question(
    fight: AnyFight, moment: Moment, side: str | None
) -> tuple[str | None, Question | None]:
    """Who must decide or roll, and what. Only their own side and the GM are told the details."""
    request, decision = moment.waiting, fight.scene.pending
    if request is not None:
        about, asked = request.by, request.by or GM
        question = Question("roll", str(request), dice=str(request.pool))
    elif decision is not None:
        about, asked = decision.who, flow.decider(decision)
        options = tuple(str(choice.action) for choice in decision.choices)
        question = Question(decision.kind, decision.prompt, options)
    else:
        return None, None
    if about is not None and fight[about].presence != "here":
        return None, None
    if side is not None and (about != asked or fight[asked].side != side):
        return asked, Question(question.kind)
    return asked, question
