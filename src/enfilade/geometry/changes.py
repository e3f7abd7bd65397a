"""What play has done to a map: doors moved, walls breached, zones laid."""

import msgspec
from msgspec.structs import replace

from enfilade.geometry.layout import Zone


class Changes(msgspec.Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """`Changes()` is the map as written. Walls are named by their index in `Layout.walls`."""

    toggled: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()
    zones: tuple[Zone, ...] = ()

    def toggle_door(self, wall: int) -> "Changes":
        """Open the door if it is shut, and shut it if it is open."""
        return replace(self, toggled=tuple(sorted({*self.toggled} ^ {wall})))

    def remove_wall(self, wall: int) -> "Changes":
        return replace(self, removed=tuple(sorted({*self.removed, wall})))

    def add_zone(self, zone: Zone) -> "Changes":
        return replace(self, zones=(*self.zones, zone))

    def remove_zone(self, zone: Zone) -> "Changes":
        """Lift one zone that `add_zone` laid, as when smoke clears."""
        if zone not in self.zones:
            return self
        index = self.zones.index(zone)
        return replace(self, zones=self.zones[:index] + self.zones[index + 1 :])
