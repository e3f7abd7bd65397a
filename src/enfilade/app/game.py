"""The game object of the library."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

from enfilade.app.match import game_seed
from enfilade.app.policies import DEFAULT, Policies, players_of
from enfilade.core import flow
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.names import well_formed
from enfilade.core.state import State
from enfilade.formats.encounter.editing import edited
from enfilade.formats.encounter.loading import Source
from enfilade.formats.saves.history import SavedHistory
from enfilade.play.history import Deed, Entry, History, Moment
from enfilade.play.log import LoggedEvent, seen_by
from enfilade.play.match import Ongoing, Standing
from enfilade.play.players import Players
from enfilade.play.referee import Referee
from enfilade.play.situation import Situation, describe, find_side

DiceKind = Literal["seeded", "ask"]
ROUNDS = 50


class Game(Ongoing):
    """A fight in progress.

    Methods that change it return the events that followed, and change nothing if they raise.
    Where a method takes `side`, it answers with only what that side knows; None is the GM.
    With `save`, every change is written to that new file before it counts; close the game after.
    """

    def __init__(
        self,
        encounter: Encounter,
        *,
        seed: int | None = None,
        dice: DiceKind = "seeded",
        save: Source | None = None,
    ) -> None:
        if dice not in ("seeded", "ask"):
            raise InputError(f'expected dice to be "seeded" or "ask", found {dice!r}')
        if not isinstance(encounter, Encounter):
            raise InputError(f"expected an Encounter from enfilade.load, found {encounter!r:.60}")
        seed = game_seed(seed)
        self._referee = Referee(History(), seed, dice == "ask")
        self._referee.start(encounter)
        if save is not None:
            start = self._referee.history.entry(0)
            self._referee.history = SavedHistory.create(Path(save), start, seed, dice == "ask")

    @classmethod
    def open(cls, save: Source, *, read_only: bool = False) -> Self:
        """Go on with a saved game. Only one program at a time may open it for playing."""
        history = SavedHistory.open(Path(save), writable=not read_only)
        return cls._of(Referee(history, history.seed, history.real_dice))

    @classmethod
    def _of(cls, referee: Referee) -> Self:
        game = cls.__new__(cls)
        game._referee = referee
        return game

    def close(self) -> None:
        self._referee.history.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def encounter(self) -> Encounter:
        """The encounter, with the GM's edits so far."""
        return self._referee.encounter

    @property
    def seed(self) -> int:
        return self._referee.seed

    @property
    def over(self) -> bool:
        return bool(self._referee.fight().scene.over)

    @property
    def turns(self) -> list[str]:
        """The actor of each turn so far."""
        return [deed.actor for deed in self._referee.history.deeds() if deed.actor]

    def show(self, side: str | None = None) -> Situation:
        """The present situation."""
        return describe(self.encounter, self._referee.moment, find_side(self.encounter, side))

    def events(self, side: str | None = None) -> list[LoggedEvent]:
        """All that has happened. Each event has a `type` and a sentence in `text`."""
        told = (one for deed in self._referee.history.deeds() for one in deed.told)
        return seen_by(told, find_side(self.encounter, side))

    def legal_actions(self, side: str | None = None) -> list[str]:
        """What whoever must decide can do, but for moves to a place, which are too many to list."""
        referee, side = self._referee, find_side(self.encounter, side)
        if side is not None and referee.deciding_side() != side:
            return []
        return [str(action) for action in flow.legal_actions(referee.fight(side))]

    def act(self, action: str, side: str | None = None) -> list[LoggedEvent]:
        """Take an action, such as "Ada: precise Bo", or answer a reaction or a ruling."""
        side = find_side(self.encounter, side)
        return seen_by(self._referee.act(self._referee.read(action, side)), side)

    def roll(self, faces: Sequence[int | str]) -> list[LoggedEvent]:
        """Enter the faces of the real dice that the game is waiting for."""
        return seen_by(self._referee.roll(faces), None)

    def set(self, setting: str, *more: str) -> list[LoggedEvent]:
        """Make a GM's edit, given as `PATH=VALUE`. Several are checked and undone as one."""
        settings = [well_formed(one) for one in (setting, *more)]
        encounter, state = edited(self.encounter, self._referee.moment.state, *settings)
        return seen_by(self._referee.edit("; ".join(settings), encounter, state), None)

    def auto(self, *, policies: Policies | None = None) -> list[LoggedEvent]:
        """Let the side's policy, or else the plan or the default, answer the pending decision."""
        return self._auto(players_of(self.encounter.sides, policies))

    def finish(
        self, rounds: int = ROUNDS, *, policies: Policies | None = None
    ) -> list[LoggedEvent]:
        """Call `auto` until the fight ends, real dice are needed, or round `rounds` is over."""
        events: list[LoggedEvent] = []
        players = players_of(self.encounter.sides, policies)
        while self._referee.decision and self._referee.fight().scene.round <= rounds:
            events += self._auto(players)
        return events

    def _auto(self, players: Players) -> list[LoggedEvent]:
        player = players.get(self._referee.deciding_side() or "", DEFAULT)
        return seen_by(self._referee.act_by_player(player), None)

    def undo(self) -> None:
        """Take back the last action or edit, with its dice."""
        self._referee.undo()

    def redo(self) -> None:
        self._referee.redo()

    def _standing(self) -> Standing:
        return Standing(self.encounter, self._referee.moment, self.seed)


def referee_of(game: Game) -> Referee:
    """What runs a game, for Enfilade's own front ends. Unlike `Game`, it is not promised."""
    return game._referee


def game_of(referee: Referee) -> Game:
    return Game._of(referee)


def still_game(encounter: Encounter, state: State) -> Game:
    """A game that is one moment long, for the library to be asked about."""
    history = History()
    history.append(Entry(Deed("start", "", None, False, ()), encounter, Moment(state)))
    return game_of(Referee(history, 0, real_dice=False))
