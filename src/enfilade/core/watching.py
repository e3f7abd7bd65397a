"""What a side can see of the ground, for a ruleset that leaves smoke or fire on it."""

from math import cos, dist, sin, tau

from msgspec.structs import replace

from enfilade.core.fight import AnyFight
from enfilade.geometry.bodies import Body
from enfilade.geometry.layout import Point, Zone
from enfilade.geometry.lengths import Length

_RIM = [(cos(tau * i / 8), sin(tau * i / 8)) for i in range(8)]


def is_watched(fight: AnyFight, side: str, centre: Point, radius: Length) -> bool:
    """Whether anyone of a side, or of its allies, can see any of a circle round a place."""
    middle = fight.encounter.terrain.layout.place_to_metres(centre)
    return _sees_any(fight, side, middle, float(radius))


def veil_zones(fight: AnyFight, side: str) -> None:
    """Take from a side's view the zones, such as smoke, that play has laid out of its sight."""
    layout, changes = fight.encounter.terrain.layout, fight.scene.changes

    def is_seen(zone: Zone) -> bool:
        spots = map(layout.point_to_metres, [zone.centre] if zone.centre else zone.points)
        return any(_sees_any(fight, side, spot, float(zone.radius or 0)) for spot in spots)

    if changes.zones:
        fight.scene.changes = replace(changes, zones=tuple(filter(is_seen, changes.zones)))


def _sees_any(fight: AnyFight, side: str, middle: Point, radius: float) -> bool:
    """In metres. It tries the middle, eight points of the rim, and the one nearest each watcher."""
    terrain, friends = fight.terrain, fight.encounter.friends[side]
    layout, (x, y) = terrain.layout, middle
    left, top = layout.place_to_point((0, 0))
    for watcher in fight.fighters:
        if watcher.side not in friends or watcher.down:
            continue
        eye = layout.place_to_metres(watcher.at)
        apart = dist(eye, middle)
        if apart <= radius:
            return True
        nearest = (eye[0] - x) / apart, (eye[1] - y) / apart
        for dx, dy in [(0.0, 0.0), nearest, *_RIM]:
            across, down = layout.metres_to_point((x + dx * radius, y + dy * radius))
            if terrain.line(watcher.body(), Body((across - left, down - top))):
                return True
    return False
