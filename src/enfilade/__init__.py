"""Enfilade: a ranged-combat engine for tabletop role-playing games.

What `__all__` lists here and in `enfilade.kit` is the public library. All else may change.
"""

from enfilade.analysis.odds import Odds
from enfilade.analysis.simulation.results import Simulation
from enfilade.app.asking import attacks, odds
from enfilade.app.balancing import Balance, balance
from enfilade.app.comparing import Comparison, compare
from enfilade.app.examples import examples
from enfilade.app.game import Game
from enfilade.app.heatmap import Heatmap, heatmap
from enfilade.app.json_schema import encounter_schema
from enfilade.app.loading import load
from enfilade.app.maps.files import export_map, import_map
from enfilade.app.measure import Measurement, measure
from enfilade.app.reference import rules
from enfilade.app.simulating import replay, simulate
from enfilade.app.solving import Solution, advise, solve
from enfilade.app.starter import starter
from enfilade.app.sweeping import Sweep, sweep
from enfilade.app.tables.files import import_table
from enfilade.core.encounter import Encounter
from enfilade.core.errors import EnfiladeError, InputError, Refused, TooLarge
from enfilade.play.situation import Situation

__all__ = [
    "Balance",
    "Comparison",
    "Encounter",
    "EnfiladeError",
    "Game",
    "Heatmap",
    "InputError",
    "Measurement",
    "Odds",
    "Refused",
    "Simulation",
    "Situation",
    "Solution",
    "Sweep",
    "TooLarge",
    "advise",
    "attacks",
    "balance",
    "compare",
    "encounter_schema",
    "examples",
    "export_map",
    "heatmap",
    "import_map",
    "import_table",
    "load",
    "measure",
    "odds",
    "replay",
    "rules",
    "simulate",
    "solve",
    "starter",
    "sweep",
]
