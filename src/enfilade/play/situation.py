"""The present situation, as one viewer may know it."""

from typing import Any

from msgspec import Struct

from enfilade.core import flow, knowledge, presence
from enfilade.core.actions import GM
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading.names import match, quote, suggest
from enfilade.core.state import State
from enfilade.geometry.layout import Point
from enfilade.play.history import Moment
from enfilade.scenario.briefing import (
    ObjectiveSituation,
    PlaceSituation,
    brief,
    clock,
    places_of,
    told,
)
from enfilade.scenario.model import scenario_of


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
    state: presence.FighterState = "up"
    """`up`, `down`, `waiting`, `left` or `surrendered`. One who was dragged away is `down` too."""
    player: str | None = None
    counted: bool = False
    """Whether `loaded` and `spare` are rounds that the rules count, and so worth showing."""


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
    objective: str | None = None
    """The name of the one that ended the fight, unless it is a secret from the viewer."""
    winners: tuple[str, ...] = ()
    """The winner and its allies."""
    verdict: str | None = None
    """How the fight ended, in words."""
    objectives: tuple[ObjectiveSituation, ...] = ()
    last_round: int | None = None
    """The last round that will be played, if an objective that the viewer knows of says so."""
    places: dict[str, PlaceSituation] = {}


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
    known = {name: fight[name] for name in knowledge.known_names(fight)}
    asked, question = _question(fight, moment, side)
    ended = flow.ended(encounter, scene.how_ended, side) if scene.how_ended else None
    coming = () if scene.over else ruleset.timeline(fight)
    return Situation(
        name=encounter.name,
        ruleset=ruleset.name,
        round=scene.round,
        fighters={name: _fighter(fight, fighter) for name, fighter in known.items()},
        next=asked,
        question=question,
        timeline=tuple(turn for turn in coming if _takes_turns(fight[turn[0]])),
        notes=tuple(ruleset.scene_notes(fight)),
        over=scene.over,
        winner=ended.winner if ended else None,
        objective=ended.objective if ended else None,
        winners=ended.winners if ended else (),
        verdict=ended.verdict() if ended else None,
        objectives=brief(fight, side),
        last_round=clock(encounter, side),
        places=places_of(encounter),
    )


def _takes_turns(fighter: Any) -> bool:
    return bool(fighter.presence == "here" and not fighter.out_of_fight)


def _fighter(fight: AnyFight, fighter: Any) -> FighterSituation:
    encounter, ruleset = fight.encounter, fight.encounter.ruleset
    at = fighter.at if encounter.placed and fighter.name not in fight.scene.off_map else None
    state, down = presence.state_of(fighter), presence.is_down(fighter)
    if fighter.presence == "remembered":
        return FighterSituation(fighter.side, at, down, remembered=True, state=state)
    role = scenario_of(encounter).role(fighter.name)
    notes = ["hidden"] * fighter.hidden + ["broken"] * (fighter.has_broken and state == "up")
    if state == "waiting" and role.arrives:
        notes.append(f"arrives: {' and '.join(told(fight, role.arrives))}")
    elif state in ("up", "down"):
        notes += ruleset.notes(fight, fighter)
    with presence.unmasked(fighter):
        wounds, harm = ruleset.wounds(fight, fighter), ruleset.harm(fight, fighter)
    return FighterSituation(
        side=fighter.side,
        at=at,
        down=down,
        weapon=fighter.weapon.name if fighter.weapon else None,
        loaded=fighter.loaded,
        spare=fighter.spare,
        posture=fighter.posture,
        wounds=wounds,
        harm=round(harm, 4),
        notes=tuple(notes),
        state=state,
        player=role.player,
        counted=bool(fighter.loaded or fighter.spare) and ruleset.shows_rounds(fight, fighter),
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
