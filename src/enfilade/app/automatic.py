"""The sides of a game that no person plays."""

from collections.abc import Mapping
from contextlib import suppress

from enfilade.app.policies import named_player
from enfilade.core.errors import InputError
from enfilade.formats.saves.history import SavedHistory
from enfilade.formats.saves.policies import read_policies, write_policies
from enfilade.play.history import History
from enfilade.play.players import Player


class AutomaticSides:
    """A save keeps `names`. `players` lacks a user's agent until it is given again."""

    def __init__(self, history: History) -> None:
        self._saved = history if isinstance(history, SavedHistory) else None
        self.names = read_policies(self._saved) if self._saved else {}
        self.players: dict[str, Player] = {}
        for side, name in self.names.items():
            with suppress(InputError):
                self.players[side] = named_player(name)

    def assign(self, chosen: Mapping[str, Player | None]) -> None:
        """Give these sides a player each or, with None, back to a person."""
        names = {side: name for side, name in self.names.items() if side not in chosen}
        names |= {side: player.name for side, player in chosen.items() if player}
        if self._saved and chosen:
            write_policies(self._saved, names)
        self.names = names
        for side, player in chosen.items():
            self.players.pop(side, None)
            self.players |= {side: player} if player else {}
