"""Enfilade: a ranged-combat engine for tabletop role-playing games.

What `__all__` lists here and in `enfilade.kit` is the public library. All else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from enfilade import env as env
    from enfilade.analysis.heatmap import Heatmap
    from enfilade.analysis.odds import Odds
    from enfilade.analysis.simulation.results import Simulation
    from enfilade.analysis.sweep import Sweep
    from enfilade.app.exporting import export_fighters
    from enfilade.app.game import Game
    from enfilade.app.heatmap import heatmap, heatmap_picture
    from enfilade.app.match import Match
    from enfilade.app.measure import Measurement, measure
    from enfilade.app.opening import check
    from enfilade.app.policies import agent
    from enfilade.app.queries import attacks, odds, show
    from enfilade.app.rendering import picture, render, to_json
    from enfilade.app.solving import Solution, advise, solve
    from enfilade.app.starter import starter
    from enfilade.app.studies.balancing import Balance, balance
    from enfilade.app.studies.comparing import Comparison, compare
    from enfilade.app.studies.simulating import replay, simulate
    from enfilade.app.studies.study import Interrupted
    from enfilade.app.studies.sweeping import sweep
    from enfilade.core.encounter import Encounter
    from enfilade.core.errors import EnfiladeError, InputError, Refused, TooLarge
    from enfilade.formats.encounter.examples import examples
    from enfilade.formats.encounter.json_schema import encounter_schema
    from enfilade.formats.encounter.loading import load, loads
    from enfilade.formats.maps.files import export_map, import_map
    from enfilade.formats.tables.files import import_table
    from enfilade.play.situation import Situation
    from enfilade.reports.reference import rules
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
    "Match",
    "Measurement",
    "Odds",
    "Refused",
    "Simulation",
    "Situation",
    "Solution",
    "Sweep",
    "TooLarge",
    "advise",
    "agent",
    "attacks",
    "balance",
    "check",
    "compare",
    "encounter_schema",
    "examples",
    "export_fighters",
    "export_map",
    "heatmap",
    "heatmap_picture",
    "import_map",
    "import_table",
    "load",
    "loads",
    "measure",
    "odds",
    "picture",
    "render",
    "replay",
    "rules",
    "serve",
    "show",
    "simulate",
    "solve",
    "starter",
    "sweep",
    "to_json",
]

# A name's module is imported when the name is first used, so that each command starts quickly.
_HOMES = {
    "analysis.heatmap": "Heatmap",
    "analysis.odds": "Odds",
    "analysis.simulation.results": "Simulation",
    "analysis.sweep": "Sweep",
    "app.exporting": "export_fighters",
    "app.game": "Game",
    "app.heatmap": "heatmap_picture heatmap",
    "app.match": "Match",
    "app.measure": "Measurement measure",
    "app.opening": "check",
    "app.policies": "agent",
    "app.queries": "attacks odds show",
    "app.rendering": "picture render to_json",
    "app.solving": "Solution advise solve",
    "app.starter": "starter",
    "app.studies.balancing": "Balance balance",
    "app.studies.comparing": "Comparison compare",
    "app.studies.simulating": "replay simulate",
    "app.studies.study": "Interrupted",
    "app.studies.sweeping": "sweep",
    "core.encounter": "Encounter",
    "core.errors": "EnfiladeError InputError Refused TooLarge",
    "formats.encounter.examples": "examples",
    "formats.encounter.json_schema": "encounter_schema",
    "formats.encounter.loading": "load loads",
    "formats.maps.files": "export_map import_map",
    "formats.tables.files": "import_table",
    "play.situation": "Situation",
    "reports.reference": "rules",
    "web.hosting": "serve",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "env":
            return import_module("enfilade.env")
        for module, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(f"enfilade.{module}"), name)
                return value
        raise AttributeError(f"module 'enfilade' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
