"""The class that a game extends: the engine's protocol, with what most games would write."""

from typing import Any

from enfilade.core import knowledge, ruleset
from enfilade.core.rulebook import read_data
from enfilade.core.state import OwnFight


class Ruleset(ruleset.Ruleset):
    """A game. See `enfilade.core.ruleset` for every hook."""

    def data(self, file: str) -> dict[str, Any]:
        """A TOML file that lies beside the ruleset's module."""
        return read_data(self.folder / file)

    def observe(self, fight: OwnFight) -> None:
        knowledge.observe(fight)
