"""What each side knows of its enemies, and the view of the fight that follows from it."""

from msgspec.structs import replace

from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.presence import keep_unknown, state_of
from enfilade.core.state import Fighter, Scene, State, Trace
from enfilade.geometry.bodies import Body
from enfilade.geometry.changes import Changes
from enfilade.geometry.terrain import Terrain

_TRACES = Fighter.__struct_fields__.index("traces")
_BELIEVED = Scene.__struct_fields__.index("believed")


def begin_unknown(fight: AnyFight) -> None:
    """Before the first look round, no side knows of any enemy."""
    for fighter in fight.fighters:
        fighter.traces = tuple(map(Trace, fight.encounter.strangers[fighter.side]))


def look_round(fight: AnyFight) -> None:
    """Bring up to date what each side knows."""
    fight.encounter.ruleset.observe(fight)
    if fight.encounter.terrain.hides:
        observe_walls(fight)
    if fight.scene.off_map:
        _observe_the_absent(fight)


def _observe_the_absent(fight: AnyFight) -> None:
    """A side that did not see a fighter leave believes in it until it finds the place empty."""
    for name in sorted(fight.scene.off_map):
        fighter = fight[name]
        keep_unknown(fight, fighter)  # A ruleset's own `observe` may have looked at everyone.
        if fight.encounter.terrain.hides and any(trace.at for trace in fighter.traces):
            eyes = _eyes(fight)
            fighter.traces = tuple(_aged(fight, fighter, t, eyes[t.side]) for t in fighter.traces)


def observe(fight: AnyFight) -> None:
    """Update who sees whom by line of sight. A side that loses sight keeps the last place."""
    walled = fight.encounter.terrain.hides
    eyes = _eyes(fight) if walled else None
    for fighter in fight.fighters:
        if walled or fighter.hidden or fighter.traces:
            others = fight.encounter.strangers[fighter.side]
            traces = (_trace(fight, fighter, side, eyes[side] if eyes else None) for side in others)
            fighter.traces = tuple(trace for trace in traces if trace)


def observe_walls(fight: AnyFight) -> None:
    """A side learns of a door that has moved, or a wall that is gone, when it sees the place."""
    scene = fight.scene
    actual, believed = scene.changes, dict(scene.believed)
    if not (believed or actual.toggled or actual.removed):
        return
    for side, eyes in _eyes(fight).items():
        belief = believed.get(side, Changes())
        for door in set(actual.toggled) ^ set(belief.toggled):
            belief = belief.toggle_door(door) if _sees_wall(fight, eyes, door) else belief
        for wall in set(actual.removed) - set(belief.removed):
            belief = belief.remove_wall(wall) if _sees_wall(fight, eyes, wall) else belief
        believed[side] = belief
    scene.believed = tuple(believed.items())


def _sees_wall(fight: AnyFight, eyes: list[Body], wall: int) -> bool:
    terrain = fight.encounter.terrain
    layout, without = terrain.layout, terrain.changed(fight.scene.changes.remove_wall(wall))
    (x0, y0), (x1, y1) = layout.walls[wall].start, layout.walls[wall].end
    dx, dy = layout.place_to_point((0, 0))
    middle = Body(((x0 + x1) / 2 - dx, (y0 + y1) / 2 - dy))
    return _sees(without, eyes, middle)


def note_places(fight: AnyFight, fighter: Fighter) -> None:
    """Before a fighter moves: whoever sees it now, and then loses it, remembers this place."""
    if fight.encounter.terrain.hides:
        others = fight.encounter.strangers[fighter.side]
        watching = [side for side in others if not fighter.trace_for(side)]
        fighter.traces += tuple(_last_seen(fight, fighter, side) for side in watching)


def _last_seen(fight: AnyFight, fighter: Fighter, side: str) -> Trace:
    why = fighter.out_of_fight if fighter.down else None
    return Trace(side, fighter.at, fighter.down, since=fight.scene.round, out_of_fight=why)


def _trace(fight: AnyFight, fighter: Fighter, side: str, eyes: list[Body] | None) -> Trace | None:
    if fighter.hidden:
        return Trace(side)
    if eyes is None or _sees(fight.terrain, eyes, fighter.body()):
        return None
    return _aged(fight, fighter, fighter.trace_for(side) or _last_seen(fight, fighter, side), eyes)


def _aged(fight: AnyFight, fighter: Fighter, trace: Trace, eyes: list[Body]) -> Trace:
    if trace.at is None or fight.scene.round <= trace.since + 1:
        return trace
    # An older memory is dropped once the very ground there is seen to be empty.
    ground = fighter.body(trace.at)._replace(posture="prone")
    return Trace(trace.side) if _sees(fight.terrain, eyes, ground) else trace


def _sees(terrain: Terrain, eyes: list[Body], body: Body) -> bool:
    return any(terrain.line(watcher, body) for watcher in eyes)


def _eyes(fight: AnyFight) -> dict[str, list[Body]]:
    """Who looks out for each side. One with no one up still learns how the fight ended."""
    sides: dict[str, list[Fighter]] = {side: [] for side in fight.encounter.sides}
    for fighter in fight.fighters:
        sides[fighter.side].append(fighter)
    return {
        side: [one.body() for one in [one for one in members if not one.down] or members]
        for side, members in sides.items()
    }


def traces_for(encounter: Encounter, state: State, side: str) -> dict[str, Trace]:
    """The fighters that `side` cannot see, with what it believes of each."""
    if not any([row[_TRACES] for row in state[1:]]):  # noqa: C419 (a list is quicker here)
        return {}
    return {
        name: trace
        for name, row in encounter.rows.items()
        for trace in state[row][_TRACES]
        if trace.side == side
    }


def view(encounter: Encounter, state: State, side: str) -> State:
    """The state as `side` knows it: `state` itself if there is nothing that it does not know."""
    secrets = encounter.scenario is not None and encounter.scenario.has_secrets
    if not (secrets or state[0][_BELIEVED] or traces_for(encounter, state, side)):
        return state
    fight: AnyFight = Fight(encounter, state)
    veil(fight, side)
    return fight.freeze()


def veil(fight: AnyFight, side: str) -> bool:
    """Turn a draft into what `side` knows. False if it knows everything, and nothing changed.

    An enemy out of sight is "remembered": as it began the fight, but at the place last seen. One
    never seen is "unknown" and counts as down.
    """
    encounter, scene = fight.encounter, fight.scene
    traces = {one.name: trace for one in fight.everyone if (trace := one.trace_for(side))}
    if encounter.scenario is not None and encounter.scenario.has_secrets:
        encounter.scenario.conceal(fight, side)
    elif not (traces or scene.believed):
        return False
    if scene.off_map:
        scene.off_map = scene.off_map.difference(traces)
    for name, trace in traces.items():
        fighter = fight[name]
        if not trace.fooled:
            start = encounter.start[encounter.rows[name]]
            for field, value in zip(
                encounter.ruleset.fighter.__struct_fields__, start, strict=True
            ):
                setattr(fighter, field, value)
        fighter.hidden, fighter.out_of_fight = False, trace.out_of_fight
        if trace.at is None:
            fighter.presence, fighter.down, fighter.at = "unknown", True, (0, 0)
        elif trace.fooled:
            fighter.at = trace.at
        else:
            fighter.presence, fighter.down, fighter.at = "remembered", trace.down, trace.at
    for fighter in fight.everyone:
        fighter.traces = ()  # Who sees a fighter would tell of those unseen.
    if scene.believed:
        belief = dict(scene.believed).get(side, Changes())
        scene.changes, scene.believed = replace(belief, zones=scene.changes.zones), ()
    encounter.ruleset.veil(fight, side)
    return True


def known_names(fight: AnyFight) -> list[str]:
    """The fighters that may be named: all but the removed, and those unknown in a side's view."""
    return [one.name for one in fight.everyone if state_of(one) not in ("unknown", "removed")]
