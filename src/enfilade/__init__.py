"""Enfilade: a ranged-combat engine for tabletop role-playing games.

What `__all__` lists here and in `enfilade.kit` is the public library. All else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from enfilade.analysis.odds import Odds
    from enfilade.analysis.simulation.results import Simulation
    from enfilade.app.asking import attacks, odds, show
    from enfilade.app.balancing import Balance, balance
    from enfilade.app.comparing import Comparison, compare
    from enfilade.app.drawing import heatmap_picture
    from enfilade.app.examples import examples
    from enfilade.app.game import Game
    from enfilade.app.heatmap import Heatmap, heatmap
    from enfilade.app.json_schema import encounter_schema
    from enfilade.app.loading import load
    from enfilade.app.maps.files import export_map, import_map
    from enfilade.app.measure import Measurement, measure
    from enfilade.app.opening import check
    from enfilade.app.reference import rules
    from enfilade.app.simulating import Interrupted, replay, simulate
    from enfilade.app.solving import Solution, advise, solve
    from enfilade.app.starter import starter
    from enfilade.app.sweeping import Sweep, sweep
    from enfilade.app.tables.files import import_table
    from enfilade.core.encounter import Encounter
    from enfilade.core.errors import EnfiladeError, InputError, Refused, TooLarge
    from enfilade.play.situation import Situation
    from enfilade.web.hosting import serve

__all__ = [
    "Balance",
    "Comparison",
    "Encounter",
    "EnfiladeError",
    "Game",
    "Heatmap",
    "InputError",
    "Interrupted",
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
    "check",
    "compare",
    "encounter_schema",
    "examples",
    "export_map",
    "heatmap",
    "heatmap_picture",
    "import_map",
    "import_table",
    "load",
    "measure",
    "odds",
    "replay",
    "rules",
    "serve",
    "show",
    "simulate",
    "solve",
    "starter",
    "sweep",
]

# A name's module is imported when the name is first used, so that each command starts quickly.
_HOMES = {
    "analysis.odds": "Odds",
    "analysis.simulation.results": "Simulation",
    "app.asking": "attacks odds show",
    "app.opening": "check",
    "web.hosting": "serve",
    "app.balancing": "Balance balance",
    "app.comparing": "Comparison compare",
    "app.drawing": "heatmap_picture",
    "app.examples": "examples",
    "app.game": "Game",
    "app.heatmap": "Heatmap heatmap",
    "app.json_schema": "encounter_schema",
    "app.loading": "load",
    "app.maps.files": "export_map import_map",
    "app.measure": "Measurement measure",
    "app.reference": "rules",
    "app.simulating": "Interrupted replay simulate",
    "app.solving": "Solution advise solve",
    "app.starter": "starter",
    "app.sweeping": "Sweep sweep",
    "app.tables.files": "import_table",
    "core.encounter": "Encounter",
    "core.errors": "EnfiladeError InputError Refused TooLarge",
    "play.situation": "Situation",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(f"enfilade.{module}"), name)
                return value
        raise AttributeError(f"module 'enfilade' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
