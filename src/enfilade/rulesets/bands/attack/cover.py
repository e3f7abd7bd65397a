"""The six cover states: what the GM states, or else what the map gives."""

from typing import NamedTuple

from enfilade.kit import memoised
from enfilade.kit.space import Sight
from enfilade.rulesets.bands.model.conditions import draws_fire, is_marked, is_suppressed, note
from enfilade.rulesets.bands.model.events import Breached
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import CoverState

PROTECTING: frozenset[CoverState] = frozenset({"partial", "hard", "moving"})
OPEN: frozenset[CoverState] = frozenset({"exposed", "under-fire"})


class Cover(NamedTuple):
    state: CoverState
    why: str = ""


class Outlook(NamedTuple):
    """All that the walls and the air do to one fighter's view of another."""

    line: bool = True
    partly: bool = False
    murky: bool = False
    stopped: bool = False
    cover: CoverState = "exposed"


def sight_of(
    fight: Fight, viewer: Fighter, target: Fighter, *, people: bool = False
) -> Sight | None:
    """None where there is no map, or nothing on it. `people` are cover, but hide no one."""
    if not fight.encounter.placed:
        return None
    terrain = fight.terrain
    if people and terrain.layout.bodies:
        return fight.sight(viewer, target)
    return None if terrain.open else fight.sight_without_bodies(viewer, target)


@memoised
def outlook_of(fight: Fight, viewer: Fighter, target: Fighter) -> Outlook:
    sight = sight_of(fight, viewer, target)
    if sight is None:
        return Outlook(murky=fight.encounter.terrain.layout.visibility != "clear")
    murky, cover = sight.visibility != "clear", from_the_map(fight, sight)
    return Outlook(sight.line, sight.seen < 1, murky, sight.stopped == 1, cover)


@memoised
def has_line(fight: Fight, shooter: Fighter, target: Fighter) -> bool:
    """A line of effect: a curtain hides, but does not break one."""
    return target.cover is not None or not outlook_of(fight, shooter, target).stopped


def from_the_map(fight: Fight, sight: Sight | None) -> CoverState:
    numbers = fight.rules.cover
    if sight is None:
        return "exposed"
    if float(sight.stopped) >= numbers.hard_share:
        return "hard"
    return "partial" if 1 - float(sight.exposed) >= numbers.partial_share else "exposed"


def standing_cover(
    fight: Fight, shooter: Fighter | None, target: Fighter, *, people: bool = True
) -> Cover:
    """What is between them, whatever fire the target is under."""
    if target.cover is not None:
        if target.cover in PROTECTING and shooter and shooter.name in target.flanked_by:
            return Cover("exposed", "flanked")
        return Cover(target.cover)
    if shooter is None:
        return Cover("exposed")
    among = people and fight.encounter.placed and fight.encounter.terrain.layout.bodies
    state = (
        _among_people(fight, shooter, target) if among else outlook_of(fight, shooter, target).cover
    )
    # Naming the walls means tracing the rays again, which only a log has use for.
    told = state != "exposed" and fight.log is not None
    sight = sight_of(fight, shooter, target, people=people) if told else None
    return Cover(state, sight.why() if sight else "")


@memoised
def _among_people(fight: Fight, shooter: Fighter, target: Fighter) -> CoverState:
    return from_the_map(fight, fight.sight(shooter, target))


@memoised
def cover_of(
    fight: Fight, shooter: Fighter | None, target: Fighter, flanked: bool = False, /
) -> Cover:
    return under_conditions(fight, target, standing_cover(fight, shooter, target), flanked)


def under_conditions(fight: Fight, target: Fighter, cover: Cover, flanked: bool = False) -> Cover:
    """What a cover comes to, with the target's shield and the fire that they are under."""
    if flanked and cover.state in PROTECTING:
        cover = Cover("exposed", "flanked")
    if cover.state in OPEN:
        if is_marked(fight, target, "shielded") and not flanked:
            return Cover("moving", "a shield")
        return Cover("under-fire", cover.why) if draws_fire(fight, target) else cover
    if cover.state == "hard" and is_suppressed(fight, target):
        return Cover("partial", "Hard Cover, but suppressed")
    return cover


def destroy_cover(fight: Fight, shooter: Fighter | None, target: Fighter, rule: str) -> None:
    """Break a shield and stated cover, or else take the wall that covers most off the map."""
    target.marks -= {"shielded"}
    if target.cover is None and shooter:
        sight = sight_of(fight, shooter, target)
        for wall in sight.walls[:1] if sight else ():
            remove_wall(fight, shooter, wall)
    elif target.cover in PROTECTING:
        leave_cover(target)
    note(fight, target, "uncovered", rule)


def leave_cover(fighter: Fighter) -> None:
    fighter.cover, fighter.flanked_by, fighter.sheltered = None, frozenset(), False


def remove_wall(fight: Fight, by: Fighter, wall: int) -> None:
    fight.scene.changes = fight.scene.changes.remove_wall(wall)
    fight.tell(Breached(by.name, wall, fight.encounter.terrain.layout.walls[wall].material))
