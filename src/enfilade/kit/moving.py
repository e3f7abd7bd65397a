"""Walking from place to place, for rulesets to build their moves on."""

from collections.abc import Iterable
from math import ceil

from enfilade.core import knowledge
from enfilade.core.dice import Dice
from enfilade.core.errors import Refused
from enfilade.core.events import Moved, place_text
from enfilade.core.fight import AnyFight
from enfilade.core.state import Fighter, Step
from enfilade.geometry.bodies import Body, Posture
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length, show
from enfilade.geometry.paths import Path
from enfilade.kit.conditions import expire_on_move

__all__ = ["bodies_along", "follow", "walk", "way"]

_MOST_STOPS = 24


def way(fight: AnyFight, fighter: Fighter, to: Point, limit: Length | None, rule: str) -> Path:
    """The shortest walkable way to a place; `rule` refuses one longer than `limit`."""
    terrain = fight.terrain
    try:
        terrain.check_place(to)
        path = terrain.path(fighter.body(), to, limit) or terrain.path(fighter.body(), to)
    except ValueError as error:
        raise Refused(fight.rule("walk"), str(error)) from None
    if path is None:
        raise Refused(fight.rule("walk"), f"{fighter.name} has no way to {place_text(to)}")
    if limit is not None and path.cost > limit:
        reason = f"the way to {place_text(to)} is {path.cost} long, and the limit is {show(limit)}"
        raise Refused(rule, reason)
    return path


def walk(fight: AnyFight, fighter: Fighter, path: Path) -> None:
    """Put a fighter at the end of a way."""
    knowledge.note_places(fight, fighter)
    fighter.at = path.points[-1]
    expire_on_move(fight, fighter)
    fight.tell(Moved(fighter.name, fighter.at, str(path.cost)))


def bodies_along(fight: AnyFight, mover: Fighter, path: Path) -> list[Body]:
    """The mover at both ends of a path, and at about every half metre of it."""
    body, end, metres = mover.body(), path.points[-1], path.cost.metres
    count = min(ceil(2 * metres), _MOST_STOPS)
    lengths = (Length(round(100 * metres * stop / count), 100) for stop in range(1, count))
    between = (fight.terrain.toward(body, end, length) for length in lengths)
    return [mover.body(place) for place in dict.fromkeys([body.at, *between, end])]


def follow(
    fight: AnyFight, mover: Fighter, path: Path, dangers: Iterable[tuple[Point, Step]]
) -> None:
    """Walk a path that can be interrupted. Each danger is a step, at a place of `bodies_along`.

    A mover who falls, changes posture or is put elsewhere goes no further, and meets no more.
    """
    stops: dict[Point, list[Step]] = {body.at: [] for body in bodies_along(fight, mover, path)}
    for place, danger in dangers:
        stops[place].append(danger)
    steps: list[Step] = []
    here = mover.at
    for place, met in stops.items():
        if place != here and (met or place == path.points[-1]):
            steps.append(Leg(mover.name, here, place, mover.posture))
            here = place
        steps += [AtStop(mover.name, place, danger) for danger in met]
    fight.then(*steps)


class Leg(Step, frozen=True):
    """Go on to the next stop, unless the mover has fallen or dived."""

    name: str
    start: Point
    end: Point
    posture: Posture

    def run(self, fight: AnyFight, dice: Dice) -> None:
        mover = fight[self.name]
        if not mover.down and (mover.at, mover.posture) == (self.start, self.posture):
            path = fight.terrain.path(mover.body(), self.end)
            if path is not None:
                walk(fight, mover, path)


class AtStop(Step, frozen=True):
    """A danger at one place of a path, which is met only by a mover who got there."""

    name: str
    place: Point
    danger: Step

    def run(self, fight: AnyFight, dice: Dice) -> None:
        if fight[self.name].at == self.place:
            self.danger.run(fight, dice)
