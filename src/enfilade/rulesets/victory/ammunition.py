"""Feeds: what a reload adds."""

from enfilade.rulesets.victory.state import Fighter

AMMUNITION = "victory.ammunition"


def rounds_to_load(fighter: Fighter, shells: int) -> int:
    """How many rounds a reload adds: `shells` of a shell feed, else all that fit."""
    weapon = fighter.weapon
    rounds = min(fighter.spare, weapon.capacity - fighter.loaded)
    return min(rounds, shells) if weapon.feed == "shell" else rounds
