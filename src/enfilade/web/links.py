"""Who can sit at the table, and the secret tokens that tell them apart."""

import secrets
from typing import NamedTuple

import msgspec
from msgspec import Struct

from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading.names import fold, match, quote, suggest
from enfilade.formats.saves.history import SavedHistory
from enfilade.scenario.model import scenario_of
from enfilade.web.errors import Rejected

_MEMO = "table"


class PlayerSeat(NamedTuple):
    """A person who sees what a side does, and acts only for the fighters with this `player`."""

    side: str
    player: str


Viewer = str | PlayerSeat | None
"""A side's name, one of its players, or None for the GM."""


def side_of(viewer: Viewer) -> str | None:
    return viewer.side if isinstance(viewer, PlayerSeat) else viewer


class _Kept(Struct):
    """What the table adds to a save."""

    gm: str
    sides: dict[str, str] = {}
    players: dict[str, str] = {}
    rewinds: dict[str, int] = {}
    """For each side, and under "" for the GM."""


class Links:
    """A token for each viewer of the present fight. Those of earlier fights are kept for them."""

    def __init__(self, history: SavedHistory, encounter: Encounter) -> None:
        self._history = history
        memo = history.memo(_MEMO)
        self._kept = msgspec.json.decode(memo, type=_Kept) if memo else _Kept(_new_token())
        self.seat(encounter)

    def seat(self, encounter: Encounter) -> None:
        """Follow an encounter's sides and players."""
        kept, sides = self._kept, encounter.sides
        kept.sides = {match(side, sides) or side: token for side, token in kept.sides.items()}
        viewers: dict[str, Viewer] = {"gm": None}
        tokens = {"gm": kept.gm}
        seated: list[str | PlayerSeat] = [*sides, *_players(encounter)]
        for viewer in seated:
            kind, name = ("side", viewer) if isinstance(viewer, str) else ("player", viewer.player)
            key = name if kind == "side" else f"player:{name}"
            while key in viewers:
                key = f"{kind}:{key}"
            viewers[key] = viewer
            table, entry = self._entry(key, viewer)
            tokens[key] = table.setdefault(entry, _new_token())
        self._save()
        self.encounter, self.viewers, self.tokens = encounter, viewers, tokens
        # Read with no lock, so it is replaced whole.
        self._holders = [(token, viewers[key]) for key, token in tokens.items()]

    def holder(self, given: str) -> Viewer:
        """Whose token this is."""
        for token, viewer in self._holders:
            if secrets.compare_digest(token.encode(), given.encode()):
                return viewer
        for name, token in [*self._kept.sides.items(), *self._kept.players.items()]:
            if secrets.compare_digest(token.encode(), given.encode()):
                raise Rejected(403, f"{name} has no part in the present fight")
        raise Rejected(401, "this link is wrong or has been revoked; ask the GM for a new one")

    def seats_of(self, player: str) -> list[Viewer]:
        """A player's seats: one for each side that they have fighters on."""
        seats = [one for one in self.viewers.values() if isinstance(one, PlayerSeat)]
        names = [seat.player for seat in seats]
        if match(player, names) is None:
            raise InputError(f"unknown player {quote(player)}; {suggest(player, names)}")
        return [seat for seat in seats if fold(seat.player) == fold(player)]

    def revoke(self, viewer: Viewer) -> None:
        if viewer is None:
            self._kept.gm = _new_token()
        else:
            key = next(key for key, one in self.viewers.items() if one == viewer)
            table, entry = self._entry(key, viewer)
            table[entry] = _new_token()
        self.seat(self.encounter)

    def rewinds(self, viewer: Viewer) -> int:
        """How often the viewer's side has seen play taken back."""
        return self._kept.rewinds.get(side_of(viewer) or "", 0)

    def count_rewind(self, sides: set[str | None]) -> None:
        self._kept.rewinds |= {side or "": self.rewinds(side) + 1 for side in sides}
        self._save()

    def _entry(self, key: str, viewer: str | PlayerSeat) -> tuple[dict[str, str], str]:
        """Where a token is kept. A player's goes with them to any side of a later fight."""
        if isinstance(viewer, str):
            return self._kept.sides, viewer
        return self._kept.players, fold(key.removeprefix("player:"))

    def _save(self) -> None:
        if (memo := msgspec.json.encode(self._kept).decode()) != self._history.memo(_MEMO):
            self._history.set_memo(_MEMO, memo)


def _players(encounter: Encounter) -> list[PlayerSeat]:
    start: AnyFight = Fight(encounter, encounter.start)
    seats: dict[tuple[str, str], PlayerSeat] = {}
    for name in encounter.names:
        if player := scenario_of(encounter).role(name).player:
            side = start[name].side
            seats.setdefault((side, fold(player)), PlayerSeat(side, player))
    return list(seats.values())


def _new_token() -> str:
    # Hexadecimal, so that a chat program neither cuts a link short nor sets it in italics.
    return secrets.token_hex(16)
