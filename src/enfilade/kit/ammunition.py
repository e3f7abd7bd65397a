"""Rounds: having enough to fire, and something to load."""

from enfilade.core.events import Gained
from enfilade.core.gear import Stowed

__all__ = ["Gained", "Stowed"]
