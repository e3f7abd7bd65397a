"""The game object of the library."""

from collections.abc import Sequence
from typing import Literal, Self

from enfilade.app.automatic import AutomaticSides
from enfilade.app.match import Agent, game_seed
from enfilade.app.policies import DEFAULT, Policies, player_of, players_of
from enfilade.core import flow
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError, Refused
from enfilade.core.reading.names import fold, well_formed
from enfilade.core.state import State
from enfilade.formats.encounter.editing import edited
from enfilade.formats.encounter.loading import Source, as_path
from enfilade.formats.saves.history import SavedHistory
from enfilade.formats.saves.policies import write_policies
from enfilade.play.history import Deed, Entry, History, Moment
from enfilade.play.log import LoggedEvent, Told, seen_by
from enfilade.play.match import Ongoing, Standing
from enfilade.play.players import Players
from enfilade.play.referee import Referee
from enfilade.play.situation import Situation, describe, find_side

DiceKind = Literal["seeded", "ask"]
ROUNDS = 50
PERSON = "person"


class Game(Ongoing):
    """A fight in progress.

    Methods that change it return the events that followed, and change nothing if they raise.
    Where a method takes `side`, it answers with only what that side knows; None is the GM.
    With `save`, every change is written to that new file before it counts; close the game after.
    The sides in `policies` take their own decisions whenever they come up. If a user's agent
    fails, what came before its decision stands.
    """

    def __init__(
        self,
        encounter: Encounter,
        *,
        seed: int | None = None,
        dice: DiceKind = "seeded",
        save: Source | None = None,
        policies: Policies | None = None,
    ) -> None:
        if dice not in ("seeded", "ask"):
            raise InputError(f'expected dice to be "seeded" or "ask", found {dice!r}')
        if not isinstance(encounter, Encounter):
            raise InputError(f"expected an Encounter from enfilade.load, found {encounter!r:.60}")
        players = players_of(encounter.sides, policies)
        referee = Referee(History(), game_seed(seed), dice == "ask")
        referee.start(encounter)
        self._attach(referee)
        self._automatic.assign(players)
        self._play_automatic()
        if save is not None:
            referee.history = self._as_save().save_as(as_path(save))
            self._attach(referee)
            self._automatic.assign(players)

    @classmethod
    def open(cls, save: Source, *, read_only: bool = False) -> Self:
        """Go on with a saved game. Only one program at a time may open it for playing."""
        history = SavedHistory.open(as_path(save, "Game.loads"), writable=not read_only)
        return cls._of(Referee(history, history.seed, history.real_dice))

    @classmethod
    def loads(cls, data: bytes) -> Self:
        """Go on, in memory, from what `dumps` gave or from the content of a save. No code runs."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise InputError(f"expected the bytes that dumps() gave, found {data!r:.60}")
        history = SavedHistory.from_bytes(bytes(data))
        return cls._of(Referee(history, history.seed, history.real_dice))

    def dumps(self) -> bytes:
        """The whole game, with its history and all that only the GM may know."""
        return self._as_save().to_bytes()

    def _as_save(self) -> SavedHistory:
        history = self._referee.history
        if not isinstance(history, SavedHistory):
            history = SavedHistory.copy_of(history, self.seed, self._referee.real_dice)
            write_policies(history, self._automatic.names)
        return history

    @classmethod
    def _of(cls, referee: Referee) -> Self:
        game = cls.__new__(cls)
        game._attach(referee)
        return game

    def _attach(self, referee: Referee) -> None:
        self._referee = referee
        self._automatic = AutomaticSides(referee.history)
        self._handed_over = False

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

    @property
    def policies(self) -> dict[str, str]:
        """The name of the policy of each side that is left to one."""
        players = self._automatic.players
        return {side: players[side].name for side in self.encounter.sides if side in players}

    def show(self, side: str | None = None) -> Situation:
        """The present situation."""
        return describe(self.encounter, self._referee.moment, find_side(self.encounter, side))

    def events(self, side: str | None = None, since: int = 0) -> list[LoggedEvent]:
        """All that has happened, from the index `since` of this viewer's events on.

        Each event has a `type` and a sentence in `text`.
        """
        if not isinstance(since, int) or since < 0:
            raise InputError(f"expected since to be a whole number from 0 up, found {since!r:.20}")
        told = (one for deed in self._referee.history.deeds() for one in deed.told)
        return seen_by(told, find_side(self.encounter, side))[since:]

    def legal_actions(self, side: str | None = None) -> list[str]:
        """What whoever must decide can do, but for moves to a place, which are too many to list."""
        referee, side = self._referee, find_side(self.encounter, side)
        if side is not None and referee.deciding_side() != side:
            return []
        return [str(action) for action in flow.legal_actions(referee.fight(side))]

    def act(self, action: str, side: str | None = None) -> list[LoggedEvent]:
        """Take an action, such as "Ada: precise Bo", or answer a reaction or a ruling."""
        side = find_side(self.encounter, side)
        return self._going_on(self._referee.act(self._referee.read(action, side)), side)

    def roll(self, faces: Sequence[int | str], side: str | None = None) -> list[LoggedEvent]:
        """Enter the faces of the real dice that the game is waiting for. A side enters its own."""
        side = find_side(self.encounter, side)
        if side is not None and not ((asked := self.show(side).question) and asked.dice):
            raise Refused(self._referee.fight().rule("turn"), f"{side} has no dice to roll")
        return self._going_on(self._referee.roll(faces), side)

    def set(self, setting: str, *more: str) -> list[LoggedEvent]:
        """Make a GM's edit, given as `PATH=VALUE`. Several are checked and undone as one."""
        settings = [well_formed(one) for one in (setting, *more)]
        encounter, state = edited(self.encounter, self._referee.moment.state, *settings)
        return self._going_on(self._referee.edit("; ".join(settings), encounter, state), None)

    def set_policy(self, side: str, policy: str | Agent | None = "default") -> list[LoggedEvent]:
        """Leave a side to a policy from now on or, with None or "person", take it back."""
        by_hand = policy is None or (isinstance(policy, str) and fold(policy) == PERSON)
        player = None if by_hand else player_of(policy or "")
        self._automatic.assign({find_side(self.encounter, str(side)) or side: player})
        return self._going_on((), None) if player else []

    def auto(
        self, side: str | None = None, *, policies: Policies | None = None
    ) -> list[LoggedEvent]:
        """Let a policy, or else the plan or the default, answer the pending decision.

        It may be anyone's decision: `side` says only who is told.
        """
        side, players = find_side(self.encounter, side), self._players(policies)
        return self._going_on(self._decide(players), side, players)

    def finish(
        self, rounds: int = ROUNDS, side: str | None = None, *, policies: Policies | None = None
    ) -> list[LoggedEvent]:
        """Call `auto` until the fight ends, real dice are needed, or round `rounds` is over."""
        side, players = find_side(self.encounter, side), self._players(policies)
        told: list[Told] = []
        while self._referee.decision and self._referee.fight().scene.round <= rounds:
            told += self._decide(players)
        return seen_by(told, side)

    def _players(self, policies: Policies | None) -> Players:
        return {**self._automatic.players, **players_of(self.encounter.sides, policies)}

    def _decide(self, players: Players) -> tuple[Told, ...]:
        referee = self._referee
        return referee.act_by_player(players.get(referee.deciding_side() or "", DEFAULT))

    def _going_on(
        self, told: Sequence[Told], side: str | None, players: Players | None = None
    ) -> list[LoggedEvent]:
        return seen_by([*told, *self._play_automatic(players)], side)

    def _play_automatic(self, players: Players | None = None) -> list[Told]:
        """Until a person is needed or, should none be, for `ROUNDS` rounds."""
        referee, told = self._referee, list[Told]()
        if self._plays_itself:
            last_round = referee.fight().scene.round + ROUNDS
            while referee.deciding_side() in self._automatic.players:
                if referee.fight().scene.round > last_round:
                    break
                told += self._decide(players or self._automatic.players)
        return told

    @property
    def _plays_itself(self) -> bool:
        return not self._handed_over and bool(self.policies)

    def undo(self) -> None:
        """Take back the last action or edit, with its dice and what the policies did next."""
        self._referee.undo(past_policy=self._plays_itself)

    def redo(self) -> None:
        self._referee.redo(past_policy=self._plays_itself)

    def _standing(self) -> Standing:
        return Standing(self.encounter, self._referee.moment, self.seed)


def referee_of(game: Game) -> Referee:
    """What runs a game, for Enfilade's own front ends. Unlike `Game`, it is not promised."""
    return game._referee


def take_over_policies(game: Game) -> AutomaticSides:
    """For a front end that runs the policies itself. The game then only remembers them."""
    game._handed_over = True
    return game._automatic


def game_of(referee: Referee) -> Game:
    return Game._of(referee)


def still_game(encounter: Encounter, state: State) -> Game:
    """A game that is one moment long, for the library to be asked about."""
    history = History()
    history.append(Entry(Deed("start", "", None, False, ()), encounter, Moment(state)))
    return game_of(Referee(history, 0, real_dice=False))
