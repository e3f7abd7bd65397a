"""The turn queue: rounds in which everyone who is up has a turn."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from enfilade.core.actions import Action
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import OwnFight
from enfilade.kit.conditions import expire_at_turn
from enfilade.kit.ruleset import Ruleset
from enfilade.kit.ties import TieScene, draw_ties, in_tie_order

__all__ = ["QueueRuleset", "QueueScene"]


class QueueScene(TieScene):
    to_act: tuple[str, ...] = ()
    """Who has yet to take a turn this round, in order."""


class QueueRuleset(Ruleset):
    """A game of rounds. It needs no `next_turn`, `out_of_turn` or `timeline` of its own."""

    scene: ClassVar[type[QueueScene]] = QueueScene

    def turn_order(self, fight: OwnFight) -> Iterable[str]:
        """The order of a round. Those who are down when their turn comes are passed over."""
        return in_tie_order(fight, fight.encounter.names)

    def ties(self, fight: OwnFight) -> Iterable[Sequence[str]]:
        """The sets of fighters, or of sides, between whom `turn_order` asks `in_tie_order`."""
        return [fight.encounter.names]

    def begin_round(self, fight: OwnFight) -> None:
        """Fill the queue. Any steps that an override adds are run before the first turn."""
        fight.begin_round()
        fight.scene.to_act = tuple(self.turn_order(fight))

    def begin_turn(self, fight: OwnFight, fighter: Any) -> None:
        """End what lasted until this turn. Odds call it too, before each action."""
        expire_at_turn(fight, fighter)

    def offer_turn(self, fight: OwnFight, fighter: Any) -> bool:
        """Give the turn to the fighter whom the queue has reached. False if it is lost."""
        self.begin_turn(fight, fighter)
        fight.give_turn(fighter.name)
        return True

    def next_turn(self, fight: OwnFight, dice: Dice) -> None:
        scene = fight.scene
        if not self._serve(fight) and not draw_ties(fight, self.ties):
            self.begin_round(fight)
            if not scene.agenda:
                self._serve(fight)

    def _serve(self, fight: OwnFight) -> bool:
        while fighter := fight.perform(_take_next):
            if not fighter.down and self.offer_turn(fight, fighter):
                return True
        return False

    def out_of_turn(self, fight: OwnFight, action: Action) -> None:
        self.begin_turn(fight, fight[action.actor])

    def timeline(self, fight: OwnFight) -> Iterable[tuple[str, str]]:
        pending = fight.scene.pending
        present = (pending.who,) if pending and pending.kind == "turn" else ()
        names = dict.fromkeys((*present, *fight.scene.to_act, *self.turn_order(fight)))
        return ((name, "") for name in names if not fight[name].down)


def _take_next(fight: OwnFight) -> Any:
    scene = fight.scene
    if not (to_act := scene.to_act):
        return None
    scene.to_act = to_act[1:]
    return fight[to_act[0]]
