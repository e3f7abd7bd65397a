"""The class that a game extends: the engine's protocol, with what most games would write."""

from enfilade.core import knowledge, ruleset
from enfilade.core.state import OwnFight


class Ruleset(ruleset.Ruleset):
    """A game. See `enfilade.core.ruleset` for every hook."""

    def observe(self, fight: OwnFight) -> None:
        knowledge.observe(fight)
