"""What every ruleset's weapons and armour have in common."""

from typing import Annotated

from msgspec import Meta

from enfilade.core.records import Record

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
SPARE_LOADS = 2


class Weapon(Record, frozen=True, kw_only=True):
    """A ruleset's subclass is the schema of `[weapons.NAME]`. Capacity 0 counts no rounds."""

    name: str = ""
    capacity: Count = 0

    def spare_when_carried(self) -> int:
        """The spare rounds that come with one in `carries`."""
        return SPARE_LOADS * self.capacity


class Armour(Record, frozen=True, kw_only=True):
    """A ruleset's subclass is the schema of `[armour.NAME]`. A bare number is the `value`."""

    name: str = ""
    value: Count = 0


class Stowed(Record, frozen=True):
    """A weapon that is carried but not held, with its own ammunition."""

    weapon: Weapon
    loaded: int
    spare: int
