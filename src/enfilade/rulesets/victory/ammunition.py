"""Rounds and feeds."""

from enfilade.kit import Refused
from enfilade.kit.verbs import require_weapon
from enfilade.kit.words import counted
from enfilade.rulesets.victory.state import Fight, Fighter

RULE = "victory.ammunition"


def require_rounds(shooter: Fighter, rounds: int, loaded: int) -> None:
    if rounds > loaded:
        needs = f"that needs {counted(rounds, 'round')}"
        raise Refused(RULE, f"{needs}, and {shooter.name} has {loaded} loaded")


def require_something_to_load(fight: Fight, fighter: Fighter) -> None:
    require_weapon(fight, fighter)
    weapon = fighter.weapon
    if fighter.loaded >= weapon.capacity:
        raise Refused(RULE, f"{fighter.name}'s {weapon.name} is full")
    if not fighter.spare:
        raise Refused(RULE, f"{fighter.name} has no spare rounds")


def rounds_to_load(fighter: Fighter, shells: int) -> int:
    """How many rounds a reload adds: `shells` of a shell feed, else all that fit."""
    weapon = fighter.weapon
    rounds = min(fighter.spare, weapon.capacity - fighter.loaded)
    return min(rounds, shells) if weapon.feed == "shell" else rounds
