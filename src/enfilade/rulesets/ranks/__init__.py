"""Four Fudge dice on a ladder of ranks, with Rate of Fire as the turn order."""

from enfilade.rulesets.ranks.ruleset import Ranks

__all__ = ["Ranks"]
