"""Moving and diving, and the fire that a fighter draws on the way."""

from enfilade.kit import Action, Dice, Point, Refused, Step, walk, way
from enfilade.kit.moving import Waypoints, bodies_along, follow
from enfilade.kit.space import Body, Path, Posture
from enfilade.rulesets.ease.ambush import Spring, watchers
from enfilade.rulesets.ease.beats import Split, lose_bead
from enfilade.rulesets.ease.model.numbers import Gait, Motion
from enfilade.rulesets.ease.model.state import BeatenZone, Fight, Fighter
from enfilade.rulesets.ease.zones import (
    Rake,
    grounds_near,
    is_caught,
    is_exposed,
    is_within,
    zones_on,
)

RULE = "ease.move"
_MOTIONS: dict[Gait, Motion] = {"walk": "moving", "run": "running", "zigzag": "zigzag"}


class Move(Action, frozen=True):
    """Walk, run or zig-zag for a beat."""

    verb = "move"
    role = "move"
    to: Point
    gait: Gait = "walk"
    split: Split = 1
    through: Waypoints = ()

    def _path(self, fight: Fight) -> Path:
        limit = fight.rules.move.metres[self.gait]
        return way(fight, fight[self.actor], self.to, limit, RULE, self.through)

    def check(self, fight: Fight) -> None:
        if self.to == fight[self.actor].at and not self.through:
            raise Refused(RULE, f"{self.actor} is there already")
        self._path(fight)

    def run(self, fight: Fight, dice: Dice) -> None:
        set_off(fight, fight[self.actor], self._path(fight), _MOTIONS[self.gait], "standing")


class Dive(Action, frozen=True):
    """Pre-empt a shot by diving prone, on the spot or to a place close by."""

    verb = "dive"
    role = "move"
    to: Point | None = None

    def _path(self, fight: Fight) -> Path:
        diver = fight[self.actor]
        return way(fight, diver, self.to or diver.at, fight.rules.pre_empt.dive, "ease.pre-empt")

    def check(self, fight: Fight) -> None:
        pending = fight.scene.pending
        if pending is None or pending.kind != "reaction" or fight[self.actor].down:
            raise Refused("ease.pre-empt", "a dive only answers an aim or an ambush; try prone")
        self._path(fight)

    def run(self, fight: Fight, dice: Dice) -> None:
        diver = fight[self.actor]
        lose_bead(diver)
        diver.watch = None
        set_off(fight, diver, self._path(fight), "moving", "prone")


def set_off(fight: Fight, mover: Fighter, path: Path, motion: Motion, posture: Posture) -> None:
    """Follow a path, with a stop wherever a zone or a watcher gets its chance."""
    mover.motion, mover.moved, mover.posture, mover.braced = motion, True, posture, False
    zones = zones_on(fight, grounds_near(fight, mover, path.cost.metres))
    waiting = watchers(fight, mover)
    if not zones and not waiting:
        if path.cost > 0:
            walk(fight, mover, path)
        return
    bodies = bodies_along(fight, mover, path)
    dangers: list[tuple[Point, Step]] = []
    for zone in zones:
        if place := first_caught(fight, zone, path, bodies):
            dangers.append((place, Rake(zone, mover.name)))
    for watcher in waiting:
        seen = (fight.terrain.sight(watcher.body(), body).seen for body in bodies)
        # The watcher takes the best view of the mover, and of equal views the last.
        _, index = max((share, index) for index, share in enumerate(seen))
        dangers.append((bodies[index].at, Spring(watcher.name)))
    follow(fight, mover, path, dangers)


def first_caught(fight: Fight, zone: BeatenZone, path: Path, bodies: list[Body]) -> Point | None:
    """Where a path first lies open to a zone's fire."""
    inside = [body for body in bodies if is_within(fight, zone, body)]
    if not inside and path.passes_within(zone.radius, zone.centre):
        distance, centre = fight.terrain.distance, Body(zone.centre)
        inside = [min(bodies, key=lambda body: distance(centre, body).metres)]
    return next((body.at for body in inside if is_exposed(fight, zone, body)), None)


class BreakCover(Step, frozen=True):
    """After an action by someone whom walls had kept safe in a zone."""

    zone: BeatenZone
    name: str

    def run(self, fight: Fight, dice: Dice) -> None:
        if is_caught(fight, self.zone, fight[self.name]):
            fight.then(Rake(self.zone, self.name))
