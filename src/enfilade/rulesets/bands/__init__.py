"""Permission, pressure and consequence, over six distance bands."""

from enfilade.rulesets.bands.ruleset import Bands

__all__ = ["Bands"]
