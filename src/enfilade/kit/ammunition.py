"""Rounds: having enough to fire, and something to load. `Fight.spend` and `load` move them."""

from enfilade.core.actions import Action
from enfilade.core.errors import Refused
from enfilade.core.events import Gained, counted
from enfilade.core.fight import AnyFight, memoised
from enfilade.core.gear import Stowed
from enfilade.core.state import Fighter
from enfilade.kit.arms import Arm
from enfilade.kit.verbs import Draw, require_weapon

__all__ = [
    "Gained",
    "Stowed",
    "chore",
    "draw_loaded",
    "require_rounds",
    "require_something_to_load",
]


@memoised
def require_rounds(
    fight: AnyFight, shooter: Fighter, rounds: int, rule: str, loading: int = 0, /
) -> None:
    """Refuse unless this many rounds are loaded, with any that the action is `loading` first."""
    loaded = shooter.loaded + loading
    if rounds > loaded:
        needs = f"that needs {counted(rounds, 'round')}"
        raise Refused(rule, f"{needs}, and {shooter.name} has {loaded} loaded")


def require_something_to_load(fight: AnyFight, fighter: Fighter, rule: str) -> None:
    """Refuse a reload with no weapon, a full one, or no spare rounds."""
    require_weapon(fight, fighter)
    if not fighter.weapon.capacity:
        raise Refused(rule, f"the {fighter.weapon.name} takes no rounds")
    if fighter.loaded >= fighter.weapon.capacity:
        raise Refused(rule, f"{fighter.name}'s {fighter.weapon.name} is full")
    if not fighter.spare:
        raise Refused(rule, f"{fighter.name} has no spare rounds")


def draw_loaded(fighter: Fighter) -> Draw | None:
    """Take out the first carried weapon that can still shoot or, with none, a blade."""
    blade = None
    for stowed in fighter.stowed:
        weapon = stowed.weapon
        if isinstance(weapon, Arm) and not weapon.shoots:
            blade = blade or (Draw(fighter.name, weapon.name) if weapon.melee else None)
        elif stowed.loaded or stowed.spare:
            return Draw(fighter.name, weapon.name)
    return blade


def chore(fighter: Fighter, reload: type[Action]) -> Action | None:
    """For `Ruleset.chore`: reload an empty weapon or, with no rounds for it, draw another."""
    if fighter.loaded or (isinstance(fighter.weapon, Arm) and fighter.weapon.melee):
        return None
    return reload(fighter.name) if fighter.weapon and fighter.spare else draw_loaded(fighter)
