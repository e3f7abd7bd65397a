"""A commented encounter to start from, made from a ruleset's own schema."""

import textwrap
from collections.abc import Iterable
from typing import Any

from enfilade.core.registry import find_ruleset
from enfilade.core.rulebook import read_data
from enfilade.formats.encounter.building import FORMAT
from enfilade.formats.encounter.examples import example_paths
from enfilade.formats.encounter.fighters import status_keys
from enfilade.kit.ties import TieOptions
from enfilade.play.log import plain
from enfilade.reports.reference import figures


def starter(ruleset: str = "victory") -> str:
    """The text of a small encounter that is ready to play."""
    game = find_ruleset(ruleset)
    weapons = list(game.gear["weapons"])
    weapon = next((name for name in weapons if name.endswith("pistol")), weapons[0])
    stats, options = plain(game.stats()), plain(game.options())
    shown_stats = figures(_trained_stats(game.name) or dict(list(stats.items())[:2]))
    option_lines = ""
    if issubclass(game.options, TieOptions):
        del options["order"]
        option_lines = 'order = "rolled"   # ties for who goes first: "rolled", or "file" order\n'
    option_lines += "".join(f"# {figures({k: v})}\n" for k, v in options.items() if v is not None)
    return f"""\
# Play this with `enfilade play FILE`, and look for mistakes with `enfilade check FILE`.
# `enfilade rules {game.name}` lists the verbs, rules and gear.
format = {FORMAT}
name = "My first fight"
ruleset = "{game.name}"

# The ruleset's options. Those in comments are at their defaults.
[options]
{option_lines}
# With no grid, places are in metres.
[map]
grid = "none"          # none, square or hex
visibility = "clear"   # clear, poor or dense
bodies = true          # fighters block ways and give cover
# walls = [{{ from = [9, -2], to = [9, 2], material = "brick", height = 1.1 }}]

# A weapon of your own can start from another.
[weapons.sidearm]
like = "{weapon}"

{_comment("Weapons", weapons)}
{_comment("Armour is a number, or one of", game.gear.get("armour", {}) or ["(none named)"])}
{_comment("Stats, which have defaults", stats)}
{_comment("Status", status_keys(game))}
[[fighters]]
name = "Ada"
side = "blue"
at = [0, 0]
weapon = "sidearm"
stats = {{ {shown_stats} }}

[[fighters]]
name = "Bo"
side = "red"
at = [10, 0]
weapon = "{weapon}"
armour = 1
stats = {{ {shown_stats} }}
status = {{ posture = "kneeling" }}

# With no objectives, the last side standing wins. Here Ada could win by getting away.
# [places.gate]
# centre = [-20, 0]
# radius = 2
# exit = true
#
# [[objectives]]
# side = "blue"
# when = "left Ada"
#
# [[objectives]]
# side = "red"
# when = "after 6"
"""


def _trained_stats(ruleset: str) -> dict[str, Any]:
    """The first stats in the game's bundled examples. With the defaults, a duel can drag on."""
    documents = map(read_data, example_paths().values())
    fighters = (one for doc in documents if doc["ruleset"] == ruleset for one in doc["fighters"])
    return next((fighter["stats"] for fighter in fighters if "stats" in fighter), {})


def _comment(title: str, words: Iterable[str]) -> str:
    line = f"{title}: {', '.join(words)}."
    return textwrap.fill(
        line, 96, initial_indent="# ", subsequent_indent="#   ", break_on_hyphens=False
    )
