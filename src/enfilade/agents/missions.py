"""What a fighter is trying to do: its orders, or else what the objectives call for."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.presence import is_down
from enfilade.outcomes.memory import Memory
from enfilade.scenario.conditions import Condition
from enfilade.scenario.model import Temper, scenario_of
from enfilade.scenario.places import Place

CAUTION: dict[Temper, float] = {"cautious": 2.5, "steady": 1.0, "reckless": 0.25}
"""What harm risked counts against harm dealt."""


class Mission(NamedTuple):
    kind: Literal["fight", "hold", "go", "guard", "leave", "shelter", "rescue"]
    caution: float
    place: Place | None = None
    """Where to go. To fight: the ground that the enemy wants, and so where to wait for it."""
    who: tuple[str, ...] = ()
    """Whom to guard, or to bring out if they fall."""
    quarry: frozenset[str] = frozenset()
    """The enemies whose fall wins the fight, or who are about to win it."""
    clears: bool = False
    """Whether `place` counts only while no enemy is in it."""


def mission_of(fight: Memory, actor: Any) -> Mission:
    mission = _briefing(fight.encounter, actor.name)
    if fight.encounter.scenario is None:
        return mission
    spent = bool(scenario_of(fight.encounter).exits) and fight.recall(_is_spent, actor, mission)
    if actor.has_broken or spent:
        return Mission("leave", CAUTION["cautious"])
    on_map = (fight[name] for name in mission.who if name not in fight.scene.off_map)
    wards = [one for one in on_map if one.presence != "unknown"]
    if mission.kind == "guard":
        who = tuple(one.name for one in wards if not one.down)[:1]
        return mission._replace(who=who) if who else mission._replace(kind="fight")
    for ward in filter(is_down, wards):
        if fight.recall(_nearest_friend, actor.side, ward) is actor:
            return mission._replace(kind="rescue", who=(ward.name,))
    return mission


def _nearest_friend(fight: Memory, side: str, ward: Any) -> Any:
    friends = [one for one in fight.fighters if one.side == side and not one.down]
    separation = fight.encounter.ruleset.separation
    return min(friends, key=lambda one: separation(fight, one, ward)[0], default=None)


def _is_spent(fight: Memory, actor: Any, mission: Mission) -> bool:
    """Whether a fighter who came to shoot has nothing left to shoot with."""
    ruleset = fight.encounter.ruleset
    if mission.kind != "fight" or mission.caution == CAUTION["reckless"] or not actor.weapon:
        return False
    return not ruleset.is_armed(fight, actor) and not ruleset.chore(fight, actor)


def _briefing(encounter: Encounter, name: str) -> Mission:
    briefings = encounter.memos.get(_briefing) or encounter.memos.setdefault(
        _briefing, cache(lambda name: _brief(encounter, name))
    )
    mission: Mission = briefings(name)
    return mission


def _brief(encounter: Encounter, name: str) -> Mission:
    start: AnyFight = Fight(encounter, encounter.start)
    scenario, side = scenario_of(encounter), start[name].side
    role, foes = scenario.role(name), encounter.foes[side]
    ours, theirs = list(_wanted(encounter, side, True)), list(_wanted(encounter, side, False))
    enemies = {one.name for one in start.everyone if one.side in foes}
    hunted = [one for one in ours if one.kind in ("down", "out", "hurt")]
    hunted += [one for one in theirs if one.kind in ("left", "in")]
    caution = CAUTION[role.temper]
    if any(one.kind in ("down", "out", "hurt") and one.who == (name,) for one in theirs):
        caution = max(caution, CAUTION["cautious"])
    quarry = frozenset(who for one in hunted for who in one.who if who in enemies)
    mission = Mission("fight", caution, quarry=quarry if quarry != enemies else frozenset())
    if role.orders:
        kind, place, who = role.orders
        return mission._replace(kind="fight" if kind == "hunt" else kind, place=place, who=who)
    if side in encounter.neutral:
        return mission._replace(kind="leave" if scenario.exits else "shelter")
    return _for_objectives(mission, name, ours, theirs, scenario.exits)


def _for_objectives(
    mission: Mission,
    name: str,
    ours: list[Condition],
    theirs: list[Condition],
    exits: tuple[Place, ...],
) -> Mission:
    leavers = (who for one in ours if one.kind == "left" and not one.least for who in one.who)
    mission = mission._replace(who=tuple(who for who in leavers if who != name))
    for one in ours:
        if name in one.who and one.kind in ("left", "in", "holds"):
            mission = mission._replace(place=one.place, clears=one.kind == "holds")
            return mission._replace(kind="go" if one.place else "leave")
    for one in theirs:
        if one.kind == "holds":
            return mission._replace(kind="go", place=one.place)
    for one in theirs:
        if one.kind == "in" or (one.kind == "left" and exits):
            return mission._replace(place=one.place or exits[0])
    return mission._replace(kind="hold") if any(one.is_clock for one in ours) else mission


def _wanted(encounter: Encounter, side: str, by_friends: bool) -> Iterator[Condition]:
    """What the side knows that its friends, or its enemies, want to come about."""
    winners = (encounter.friends if by_friends else encounter.foes)[side]
    for objective in scenario_of(encounter).objectives_for(side):
        if objective.side in winners:
            yield from (condition for condition in objective.when if not condition.negated)
