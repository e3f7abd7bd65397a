"""What each side knows of its enemies, and the view of the fight that follows from it."""

from msgspec.structs import replace

from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight, memoised
from enfilade.core.presence import state_of
from enfilade.core.state import Fighter, Scene, State, Trace
from enfilade.geometry.bodies import Body
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Point
from enfilade.geometry.shapes import between, nearest_on

_TRACES = Fighter.__struct_fields__.index("traces")
_BELIEVED = Scene.__struct_fields__.index("believed")


def begin_unknown(fight: AnyFight) -> None:
    """Before the first look round, no side knows of any enemy."""
    for fighter in fight.fighters:
        fighter.traces = tuple(map(Trace, fight.encounter.strangers[fighter.side]))


@memoised
def look_round(fight: AnyFight) -> None:
    """Bring up to date what each side knows."""
    fight.encounter.ruleset.observe(fight)
    if fight.encounter.terrain.hides:
        observe_walls(fight)
        for name in sorted(fight.scene.off_map):
            _forget_the_gone(fight, fight[name])


@memoised
def _forget_the_gone(fight: AnyFight, fighter: Fighter) -> None:
    """A side that did not see a fighter leave believes in it until it finds the place empty."""
    fighter.traces = tuple(_aged(fight, fighter, trace) for trace in fighter.traces)


def observe(fight: AnyFight) -> None:
    """Update who sees whom by line of sight. A side that loses sight keeps the last place."""
    walled = fight.encounter.terrain.hides
    for fighter in fight.fighters:
        if walled or fighter.hidden or fighter.traces:
            fight.perform(_update_traces, fighter)


def _update_traces(fight: AnyFight, fighter: Fighter) -> None:
    traces = [_trace(fight, fighter, side) for side in fight.encounter.strangers[fighter.side]]
    fighter.traces = tuple(filter(None, traces))


@memoised
def observe_walls(fight: AnyFight) -> None:
    """A side learns of a door that has moved, or a wall that is gone, when it sees the place."""
    scene = fight.scene
    actual, believed = scene.changes, dict(scene.believed)
    if not (believed or actual.toggled or actual.removed):
        return
    for side in fight.encounter.sides:
        belief, eyes = believed.get(side, Changes()), fight.recall(_eyes, side)
        for door in sorted(set(actual.toggled) ^ set(belief.toggled)):
            if any(fight.recall(_sees_wall, one, door) for one in eyes):
                belief = belief.toggle_door(door)
        for wall in sorted(set(actual.removed) - set(belief.removed)):
            if any(fight.recall(_sees_wall, one, wall) for one in eyes):
                belief = belief.remove_wall(wall)
        believed[side] = belief
    scene.believed = tuple(believed.items())


def _sees_wall(fight: AnyFight, watcher: Fighter, wall: int) -> bool:
    terrain = fight.encounter.terrain
    layout, without = terrain.layout, terrain.changed(fight.scene.changes.remove_wall(wall))
    dx, dy = layout.place_to_point((0, 0))
    start, end = ((x - dx, y - dy) for x, y in (layout.walls[wall].start, layout.walls[wall].end))
    # Its middle, or the nearest of it but for its very ends, which lie in the walls beside it.
    inner = between(start, end, 0.1), between(start, end, 0.9)
    places = between(start, end, 0.5), nearest_on(*inner, watcher.at)
    return any(without.line(watcher.body(), Body(place)) for place in places)


@memoised
def note_places(fight: AnyFight, fighter: Fighter) -> None:
    """Before a fighter moves: whoever sees it now, and then loses it, remembers this place."""
    if fight.encounter.terrain.hides:
        others = fight.encounter.strangers[fighter.side]
        watching = [side for side in others if not fighter.trace_for(side)]
        fighter.traces += tuple(_last_seen(fight, fighter, side) for side in watching)


def _last_seen(fight: AnyFight, fighter: Fighter, side: str) -> Trace:
    why = fighter.out_of_fight if fighter.down else None
    return Trace(side, fighter.at, fighter.down, since=fight.scene.round, out_of_fight=why)


def _trace(fight: AnyFight, fighter: Fighter, side: str) -> Trace | None:
    if fighter.hidden:
        return Trace(side)
    if not fight.encounter.terrain.hides or fight.recall(_is_seen, fighter, side):
        return None
    return _aged(fight, fighter, fighter.trace_for(side) or _last_seen(fight, fighter, side))


def _is_seen(fight: AnyFight, fighter: Fighter, side: str) -> bool:
    return any(fight.line(watcher, fighter) for watcher in fight.recall(_eyes, side))


def _aged(fight: AnyFight, fighter: Fighter, trace: Trace) -> Trace:
    """An older memory is dropped once the very ground there is seen to be empty."""
    if trace.at is None or fight.recall(_is_recent, trace.since):
        return trace
    eyes = fight.recall(_eyes, trace.side)
    if any(fight.recall(_sees_ground, watcher, fighter, trace.at) for watcher in eyes):
        return Trace(trace.side)
    return replace(trace, since=0)  # How much older makes no difference, so states can merge.


def _is_recent(fight: AnyFight, since: int) -> bool:
    return bool(fight.scene.round <= since + 1)


def _sees_ground(fight: AnyFight, watcher: Fighter, fighter: Fighter, at: Point) -> bool:
    return fight.terrain.line(watcher.body(), fighter.body(at, "prone"))


def _eyes(fight: AnyFight, side: str) -> tuple[Fighter, ...]:
    """Who looks out for a side. One with no one up still learns how the fight ended."""
    members = [fighter for fighter in fight.fighters if fighter.side == side]
    return tuple([one for one in members if not one.down] or members)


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
    unseen = [one for one in fight.everyone if fight.recall(is_unseen, one, side)]
    if encounter.scenario is not None and encounter.scenario.has_secrets:
        encounter.scenario.conceal(fight, side)
    elif not (unseen or scene.believed):
        return False
    if scene.off_map:
        scene.off_map = scene.off_map.difference(one.name for one in unseen)
    for fighter in unseen:
        fight.perform(_as_believed, fighter, side)
    for fighter in fight.everyone:
        fighter.traces = ()  # Who sees a fighter would tell of those unseen.
    if scene.believed:
        belief = dict(scene.believed).get(side, Changes())
        scene.changes, scene.believed = replace(belief, zones=scene.changes.zones), ()
    fight.perform(encounter.ruleset.veil, side)
    return True


def is_unseen(fight: AnyFight, fighter: Fighter, side: str) -> bool:
    return fighter.trace_for(side) is not None


def _as_believed(fight: AnyFight, fighter: Fighter, side: str) -> None:
    encounter, trace = fight.encounter, fighter.trace_for(side)
    assert trace is not None
    if not trace.fooled:
        start = encounter.start[encounter.rows[fighter.name]]
        for field, value in zip(encounter.ruleset.fighter.__struct_fields__, start, strict=True):
            setattr(fighter, field, value)
    fighter.hidden, fighter.out_of_fight = False, trace.out_of_fight
    if trace.at is None:
        fighter.presence, fighter.down, fighter.at = "unknown", True, (0, 0)
    elif trace.fooled:
        fighter.at = trace.at
    else:
        fighter.presence, fighter.down, fighter.at = "remembered", trace.down, trace.at


def known_names(fight: AnyFight) -> list[str]:
    """The fighters that may be named: all but the removed, and those unknown in a side's view."""
    return [one.name for one in fight.everyone if state_of(one) not in ("unknown", "removed")]
