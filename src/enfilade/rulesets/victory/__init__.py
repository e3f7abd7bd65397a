"""3d6 under a goal, read as victory points (VP)."""

from enfilade.rulesets.victory.ruleset import Victory

__all__ = ["Victory"]
