"""The class that a game extends: the engine's protocol, with what most games would write."""

from typing import Any

from enfilade.core import knowledge, ruleset
from enfilade.core.actions import Action
from enfilade.core.state import OwnFight
from enfilade.geometry.bodies import Posture
from enfilade.kit.verbs import TakePosture


class Ruleset(ruleset.Ruleset):
    """A game. See `enfilade.core.ruleset` for every hook."""

    def observe(self, fight: OwnFight) -> None:
        knowledge.observe(fight)

    def pose(self, fight: OwnFight, actor: Any, posture: Posture) -> Action | None:
        verbs = (verb for verb in self.actions if issubclass(verb, TakePosture))
        return next((verb(actor.name) for verb in verbs if verb.posture == posture), None)
