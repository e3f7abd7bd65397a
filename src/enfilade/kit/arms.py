"""Weapons that are not all for shooting: blades and grenades."""

from typing import Any

from enfilade.core import gear
from enfilade.core.errors import Refused
from enfilade.core.fight import AnyFight
from enfilade.core.state import Fighter
from enfilade.geometry.lengths import Length
from enfilade.kit.verbs import require_weapon

__all__ = ["Arm", "blade_of", "require_shooter"]


class Arm(gear.Weapon, frozen=True, kw_only=True):
    """A weapon that shoots, unless it is for `melee` or has the radius of a `blast` or `smoke`."""

    melee: bool = False
    blast: Length | None = None
    smoke: Length | None = None

    def __post_init__(self) -> None:
        if self.melee and self.is_grenade:
            raise ValueError("a melee weapon has no `blast` or `smoke`")
        if not (self.melee or self.capacity):
            raise ValueError("`capacity` must be 1 or more, except in a melee weapon")

    @property
    def is_grenade(self) -> bool:
        return self.blast is not None or self.smoke is not None

    @property
    def shoots(self) -> bool:
        return not (self.melee or self.is_grenade)

    def spare_when_carried(self) -> int:
        """Each grenade in `carries` is one grenade."""
        return 0 if self.is_grenade else super().spare_when_carried()


def blade_of(fighter: Fighter) -> Any:
    """The weapon in hand if it is for `melee`, and else None."""
    return fighter.weapon if fighter.weapon and fighter.weapon.melee else None


def require_shooter(fight: AnyFight, fighter: Fighter) -> None:
    """Refuse unless the weapon in hand shoots."""
    require_weapon(fight, fighter)
    weapon = fighter.weapon
    if not weapon.shoots:
        verb = "strike" if weapon.melee else "throw"
        raise Refused(fight.rule(verb), f"the {weapon.name} does not shoot: {verb} with it")
