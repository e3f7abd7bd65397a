"""What each side knows of its enemies, and the view of the fight that follows from it."""

from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import Fighter, State, Trace
from enfilade.geometry.bodies import Body

_TRACES = Fighter.__struct_fields__.index("traces")


def begin_unknown(fight: AnyFight) -> None:
    """Before the first look round, no side knows of any enemy."""
    for fighter in fight.fighters:
        fighter.traces = tuple(Trace(s) for s in fight.encounter.sides if s != fighter.side)


def observe(fight: AnyFight) -> None:
    """Update who sees whom by line of sight. A side that loses sight keeps the last place."""
    walled = fight.encounter.terrain.hides
    for fighter in fight.fighters:
        if walled or fighter.hidden or fighter.traces:
            others = (side for side in fight.encounter.sides if side != fighter.side)
            traces = (_trace(fight, fighter, side, walled) for side in others)
            fighter.traces = tuple(trace for trace in traces if trace)


def note_places(fight: AnyFight, fighter: Fighter) -> None:
    """Before a fighter moves: whoever sees it now, and then loses it, remembers this place."""
    if fight.encounter.terrain.hides:
        watching = (side for side in fight.encounter.sides if not fighter.trace_for(side))
        fighter.traces += tuple(Trace(s, fighter.at) for s in watching if s != fighter.side)


def _trace(fight: AnyFight, fighter: Fighter, side: str, walled: bool) -> Trace | None:
    if fighter.hidden:
        return Trace(side)
    if not walled or _sees(fight, side, fighter.body()):
        return None
    trace = fighter.trace_for(side) or Trace(side, fighter.at, fighter.down)
    if trace.at and _sees(fight, side, fighter.body(trace.at)._replace(posture="prone")):
        return Trace(side)  # The place is in plain view, and empty.
    return trace


def _sees(fight: AnyFight, side: str, body: Body) -> bool:
    members = [member for member in fight.fighters if member.side == side]
    # A side with no one up still learns how the fight ended.
    watchers = [member for member in members if not member.down] or members
    terrain = fight.terrain
    return any(terrain.line(watcher.body(), body) for watcher in watchers)


def traces_for(encounter: Encounter, state: State, side: str) -> dict[str, Trace]:
    """The fighters that `side` cannot see, with what it believes of each."""
    return {
        name: trace
        for name, row in encounter.rows.items()
        for trace in state[row][_TRACES]
        if trace.side == side
    }


def view(encounter: Encounter, state: State, side: str) -> State:
    """The state as `side` knows it.

    An enemy out of sight is "remembered": as it began the fight, but at the place last seen. One
    never seen is "unknown" and counts as down.
    """
    traces = traces_for(encounter, state, side)
    if not traces:
        return state
    rows = list(state)
    for name, trace in traces.items():
        if not trace.fooled:
            rows[encounter.rows[name]] = encounter.start[encounter.rows[name]]
    fight: AnyFight = Fight(encounter, tuple(rows))
    for fighter in fight.fighters:
        fighter.traces = ()  # Who sees a fighter would tell of those unseen.
    for name, trace in traces.items():
        fighter = fight[name]
        fighter.hidden = False
        if trace.at is None:
            fighter.presence, fighter.down, fighter.at = "unknown", True, (0, 0)
        elif trace.fooled:
            fighter.at = trace.at
        else:
            fighter.presence, fighter.down, fighter.at = "remembered", trace.down, trace.at
    encounter.ruleset.veil(fight, side)
    return fight.freeze()


def known_names(fight: AnyFight) -> list[str]:
    """The fighters that may be named: all of them, except in a side's view."""
    return [fighter.name for fighter in fight.fighters if fighter.presence != "unknown"]
