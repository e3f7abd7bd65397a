"""Enfilade: a ranged-combat engine for tabletop role-playing games.

What `__all__` lists here and in `enfilade.kit` is the public library. All else may change.
"""

from enfilade.analysis.odds import Odds
from enfilade.app.asking import attacks, odds
from enfilade.app.examples import examples
from enfilade.app.game import Game
from enfilade.app.loading import load
from enfilade.app.reference import rules
from enfilade.app.starter import starter
from enfilade.core.encounter import Encounter
from enfilade.core.errors import EnfiladeError, InputError, Refused, TooLarge
from enfilade.play.situation import Situation

__all__ = [
    "Encounter",
    "EnfiladeError",
    "Game",
    "InputError",
    "Odds",
    "Refused",
    "Situation",
    "TooLarge",
    "attacks",
    "examples",
    "load",
    "odds",
    "rules",
    "starter",
]
