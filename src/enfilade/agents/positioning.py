"""Where the default policy moves: on its errand, to a better place to fight from, or in search."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from operator import itemgetter
from typing import Any

from enfilade.agents import routes, targets
from enfilade.agents.board import Stance
from enfilade.agents.missions import Mission, mission_of
from enfilade.agents.scoring import COVERED, Survey
from enfilade.agents.searching import post_for
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.fight import Fight
from enfilade.core.leaving import is_way_out
from enfilade.geometry.layout import Point
from enfilade.outcomes.memory import Memory
from enfilade.scenario.heading import ways_out
from enfilade.scenario.model import scenario_of
from enfilade.scenario.places import Place

WORTH_A_MOVE = 1.35
"""How much better than the present one a place must score, the way there included."""
FUTILE, FAIR = 0.02, 0.08
"""An attack with less expected harm is no reason to stay; one with more is no reason to go."""
LEASH = 6.0
"""Metres that a fighter may go from the place that it holds, or from whom it guards."""
_ROUNDS_TO_TAKE, _ROUNDS_AT_A_POST = 8, 3
"""A side that does not hold its objective by then looks for whoever denies it."""


def better_place(fight: Memory, actor: Any) -> Action | None:
    """A move, a change of posture or the opening of a door that beats attacking from here."""
    if not can_move(fight, actor):
        return None
    mission = fight.recall(mission_of, actor)
    if mission.kind != "fight" and (goal := fight.recall(errand, actor)):
        return _advance(fight, actor, goal, mission)
    if fight.recall(_is_content, actor, mission):
        return None
    return fight.recall(_change_of_place, actor, mission)


def _is_content(fight: Memory, actor: Any, mission: Mission) -> bool:
    """With a fair shot and cover from everyone, a fighter does not look for anything better."""
    seen = fight.recall(targets.in_sight, actor)
    return (
        all(fight.recall(_standing_with, actor, enemy, mission)[1] for enemy in seen)
        and any(fight.recall(_standing_with, actor, enemy, mission)[0] for enemy in seen)
        and not fight.recall(fight.encounter.ruleset.shuns, actor, actor.at)
        and fight.recall(targets.can_attack, actor)
    )


def _standing_with(fight: Memory, actor: Any, enemy: Any, mission: Mission) -> tuple[bool, bool]:
    """Whether the actor has a fair shot at an enemy; and cover from it, in the right posture."""
    survey = Survey(fight, actor, [enemy], mission)
    here = survey.here
    covered = here.risked < max(COVERED * here.exposed, FUTILE)
    return here.dealt >= FAIR, covered and not survey.postures(WORTH_A_MOVE * here.score)


def _change_of_place(fight: Memory, actor: Any, mission: Mission) -> Action | None:
    enemies = fight.recall(targets.threats, actor)
    if not enemies:
        return fight.recall(_search, actor) if mission.kind == "fight" else None
    survey = Survey(fight, actor, enemies, mission)
    has_shot = bool(survey.here.dealt) and fight.recall(targets.can_attack, actor)
    for stance in _better_stances(fight, actor, survey, mission, has_shot):
        if action := take_stance(fight, actor, stance, survey):
            return action
    if mission.kind == "fight" and not has_shot and survey.gains_by_closing():
        return fight.recall(routes.head_for, actor, survey.nearest().at)
    return None


def can_move(fight: Memory, actor: Any) -> bool:
    return fight.encounter.placed and bool(fight.recall(fight.encounter.ruleset.stride, actor))


def other_places(fight: Memory, actor: Any, count: int) -> tuple[Action, ...]:
    """The way to each of the few best places, even if none beats the present one."""
    enemies = fight.recall(targets.threats, actor) if can_move(fight, actor) else ()
    if not enemies:
        return ()
    survey = Survey(fight, actor, enemies, fight.recall(mission_of, actor))
    stances = [one.stance for one in islice(survey.best(survey.here.score / 3, None), count)]
    stances += map(Stance, survey.shelters()[:1])
    return tuple(filter(None, (fight.recall(take_stance, actor, one) for one in stances)))


def _better_stances(
    fight: Memory, actor: Any, survey: Survey, mission: Mission, has_shot: bool
) -> Iterator[Stance]:
    here, allowed = survey.here, _bounds(fight, actor, mission)
    if fight.recall(fight.encounter.ruleset.shuns, actor, actor.at):
        return (one.stance for one in survey.escapes())
    if here.dealt and not has_shot:
        here = survey.without_a_shot()
    elif here.dealt >= FUTILE and actor.just_moved and survey.has_gone_far_enough():
        # Whoever has moved for a shot takes it, or two could chase each other for ever.
        return (one.stance for one in survey.postures(WORTH_A_MOVE * here.score))
    return (one.stance for one in survey.best(WORTH_A_MOVE * here.score, allowed))


def _bounds(fight: Memory, actor: Any, mission: Mission) -> Callable[[Point], bool] | None:
    """Where its orders let a fighter stand."""
    if mission.kind == "go" and mission.place:
        return mission.place.contains
    if mission.kind not in ("hold", "guard"):
        return None
    encounter, metres = fight.encounter, fight.encounter.terrain.layout.place_to_metres
    guarding = mission.kind == "guard"
    anchor = fight[mission.who[0]] if guarding else Fight(encounter, encounter.start)[actor.name]
    middle = metres(anchor.at)
    return lambda place: place == actor.at or math.dist(metres(place), middle) <= LEASH


def may_stand(fight: Memory, actor: Any, place: Point) -> bool:
    allowed = _bounds(fight, actor, fight.recall(mission_of, actor))
    shunned = fight.recall(fight.encounter.ruleset.shuns, actor, place)
    return (allowed is None or allowed(place)) and not shunned


def take_stance(
    fight: Memory, actor: Any, stance: Stance, survey: Survey | None = None
) -> Action | None:
    if stance.at != actor.at:
        free = fight.recall(routes.is_free, actor, stance.at)
        shunned = fight.recall(fight.encounter.ruleset.shuns, actor, stance.at)
        return _go_by_stages(fight, actor, stance.at, survey) if free and not shunned else None
    pose = fight.encounter.ruleset.pose(fight, actor, stance.posture)
    return pose if pose and fight.recall(flow.allows, pose) else None


def errand(fight: Memory, actor: Any) -> Point | None:
    """The place that a fighter's mission needs it to get to, unless it is there."""
    mission = fight.recall(mission_of, actor)
    if mission.kind == "go" and (place := mission.place):
        if mission.clears and fight.recall(_is_overdue, actor.side):
            return _clear(fight, actor, place)
        return _way_into(fight, actor, place)
    if mission.kind == "leave":
        return None if is_way_out(fight, actor, actor.at) else way_out(fight, actor)
    if mission.kind in ("guard", "rescue"):
        ward = fight[mission.who[0]]
        near = LEASH if mission.kind == "guard" else max(fight.terrain.layout.scale, 1.5)
        return ward.at if fight.distance(actor, ward).metres > near else None
    return None


def _is_overdue(fight: Memory, side: str) -> bool:
    holding = any(held[0] == side for held in fight.scene.places_held)
    return not holding and fight.scene.round > _ROUNDS_TO_TAKE


def _clear(fight: Memory, actor: Any, place: Place) -> Point | None:
    """Fight whoever is in the place. With no one in sight, go to each of its four edges in turn."""
    if seen := fight.recall(targets.in_sight, actor):
        is_found = any(map(place.has, seen)) and fight.recall(targets.can_attack, actor)
        return None if is_found else _way_into(fight, actor, place)
    lap = fight.scene.round // _ROUNDS_AT_A_POST
    post = (min, max)[lap % 2](place.spots, key=itemgetter(lap // 2 % 2))
    return post if post != actor.at else None


def way_out(fight: Memory, actor: Any) -> Point | None:
    inner = [at for place in scenario_of(fight.encounter).exits for at in place.spots[:5]]
    return _nearest(fight, actor, [*ways_out(fight, actor), *inner])


def _way_into(fight: Memory, actor: Any, place: Place) -> Point | None:
    if place.has(actor):
        return None
    return _nearest(fight, actor, [place.nearest(actor.at), *place.spots[:5]])


def _nearest(fight: Memory, actor: Any, places: list[Point]) -> Point | None:
    terrain, body = fight.terrain, actor.body()
    ways = [(routes.walking_metres(terrain, body, place), place) for place in places]
    in_order = [place for _, place in sorted(way for way in ways if way[0] is not None)]
    free = (place for place in in_order if fight.recall(routes.is_free, actor, place))
    return next(free, in_order[0] if in_order else None)


def _advance(fight: Memory, actor: Any, goal: Point, mission: Mission) -> Action | None:
    enemies = fight.recall(targets.threats, actor)
    survey = Survey(fight, actor, enemies, mission) if enemies else None
    return _go_by_stages(fight, actor, goal, survey)


def _go_by_stages(fight: Memory, actor: Any, goal: Point, survey: Survey | None) -> Action | None:
    """Go on towards a place: from cover to cover, where that takes no longer."""
    stops = survey.stops_on_the_way(goal) if survey else ()
    moves = (fight.recall(routes.move_to, actor, stop) for stop in stops)
    return next(filter(None, moves), None) or fight.recall(routes.head_for, actor, goal)


def _search(fight: Memory, actor: Any) -> Action | None:
    """With no enemy known: wait where the enemy must come, or else look for it."""
    encounter, place = fight.encounter, fight.recall(mission_of, actor).place
    if place:
        goal = _way_into(fight, actor, place)
    elif encounter.terrain.hides:
        # A look over the wall may be all that it takes.
        if actor.posture != "standing" and (rise := take_stance(fight, actor, Stance(actor.at))):
            return rise
        stride = fight.recall(encounter.ruleset.stride, actor)
        goal = post_for(encounter.terrain, actor.body(), stride, fight.scene.round)
    else:
        goal = None
    return fight.recall(routes.head_for, actor, goal) if goal else None
