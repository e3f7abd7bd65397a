"""A game with people round it: who may do what, and telling each of them what followed."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import chain
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from enfilade.app.game import Game, referee_of, take_over_policies
from enfilade.app.policies import DEFAULT, NAMED
from enfilade.core.encounter import Encounter
from enfilade.core.errors import EnfiladeError, Refused
from enfilade.formats.saves.history import SavedHistory
from enfilade.play.history import Deed
from enfilade.play.log import LoggedEvent, seen_by
from enfilade.play.situation import find_side
from enfilade.web.encoding import digest
from enfilade.web.errors import Rejected
from enfilade.web.feeds import Feed, Shown, shown
from enfilade.web.links import Links, PlayerSeat, Viewer, side_of
from enfilade.web.thinking import Thinker
from enfilade.web.views import Controls, Look

MOST_AUTOMATIC = 200
"""Decisions that the policy takes in a row before it waits for the GM."""


class Attempt(NamedTuple):
    """Who asks for a change, and their guards against a stale or a doubled one."""

    viewer: Viewer
    version: str | None = None
    key: str | None = None


class Outcome(Struct, frozen=True):
    """A change is on disk by the time this is sent."""

    version: str
    events: list[LoggedEvent]
    """What the viewer saw follow."""
    repeated: bool = False
    """True if `key` had been used for this already, and nothing was done again."""


class Table:
    """Changes take the lock. Questions read a `Shown` and never wait for it."""

    def __init__(self, game: Game) -> None:
        self._game, self._referee = game, referee_of(game)
        assert isinstance(self._referee.history, SavedHistory)
        self._history = self._referee.history
        self._lock = threading.RLock()
        self._feeds: dict[Viewer, Feed] = {}
        self._automatic = take_over_policies(game)
        self._automatic.assign(self._automatic.players)  # Out of an older save's own memo.
        self._links = Links(self._history, game.encounter)
        self._thinker = Thinker()
        self._changes = 0
        self._in_a_row = 0
        with self._lock, self._changing():
            self._play_automatic()

    def memo(self, key: str) -> str | None:
        with self._lock:
            return self._history.memo(key)

    def set_memo(self, key: str, value: str) -> None:
        with self._lock:
            self._history.set_memo(key, value)

    # Who is at the table

    def viewer(self, token: str) -> Viewer:
        return self._links.holder(token)

    def tokens(self) -> dict[str, str]:
        """The GM's under "gm", each side's under its name, and each player's after "player:"."""
        return dict(self._links.tokens)

    def revoke(self, side: str | None, player: str | None = None) -> None:
        """Replace a token, and cut off the pages that used it."""
        with self._lock:
            links, encounter = self._links, self._game.encounter
            for viewer in (
                [find_side(encounter, side)] if player is None else links.seats_of(player)
            ):
                links.revoke(viewer)
                self.feed(viewer).hang_up()

    def ready_feed(self, viewer: Viewer) -> Feed | None:
        """A viewer's feed if it can be had without waiting."""
        return self._feeds.get(viewer)

    def feed(self, viewer: Viewer) -> Feed:
        with self._lock:
            if viewer not in self._feeds:
                if viewer not in self._links.viewers.values():
                    raise Rejected(403, f"{side_of(viewer)} has no part in the present fight")
                log = self._game.events(side_of(viewer))
                self._feeds[viewer] = Feed(self._shown(viewer, log))
            return self._feeds[viewer]

    def hang_up(self) -> None:
        for feed in list(self._feeds.values()):
            feed.hang_up()

    def close(self) -> None:
        with self._lock:
            self._changes += 1
            self._thinker.close()
            self._game.close()

    # Changes

    def act(self, attempt: Attempt, action: str) -> Outcome:
        def take() -> None:
            if isinstance(attempt.viewer, PlayerSeat):
                self._require_asked(attempt.viewer)
            self._game.act(action, side_of(attempt.viewer))

        return self._change(attempt, f"act {action}", take)

    def roll(self, attempt: Attempt, faces: Sequence[int | str]) -> Outcome:
        def enter() -> None:
            if attempt.viewer is not None:
                self._require_asked(attempt.viewer)
            self._game.roll(faces)

        return self._change(attempt, f"roll {faces}", enter)

    def _require_asked(self, viewer: Viewer) -> None:
        look = self.feed(viewer).shown.look
        if not look.is_asked:
            raise Refused(look.fight().rule("turn"), f"{look.player or look.side} must wait")

    def retract(self, attempt: Attempt) -> Outcome:
        """Take back the last entered roll, if it was the viewer's."""

        def take_back() -> None:
            own = None if attempt.viewer is None else self.feed(attempt.viewer).shown.look.commands
            self._referee.undo_roll(own, past_policy=bool(self._automatic.players))

        return self._change(attempt, "retract", take_back, jumps=True)

    def auto(self, attempt: Attempt) -> Outcome:
        return self._change(attempt, "auto", lambda: self._referee.act_by_player(DEFAULT))

    def edit(self, attempt: Attempt, *settings: str) -> Outcome:
        request = "set " + "\n".join(settings)
        return self._change(attempt, request, lambda: self._game.set(*settings))

    def undo(self, attempt: Attempt) -> Outcome:
        return self._change(attempt, "undo", lambda: self._seek(self._referee.undo), jumps=True)

    def redo(self, attempt: Attempt) -> Outcome:
        return self._change(attempt, "redo", lambda: self._seek(self._referee.redo), jumps=True)

    def start(self, attempt: Attempt, encounter: Encounter) -> Outcome:
        """Begin another fight. The last one is an undo away."""

        def begin() -> None:
            self._referee.start(encounter)
            self._automatic.assign(dict.fromkeys(self._automatic.names))

        return self._change(attempt, "start", begin, jumps=True)

    def arrange(
        self,
        automatic: Sequence[str] | None,
        dice: Literal["seeded", "ask"] | None,
        searching: Sequence[str] | None = None,
    ) -> Outcome:
        """Say which sides are left to a policy, and whose dice are used."""

        def found(names: Sequence[str] | None) -> set[str | None]:
            return {find_side(self._game.encounter, name) for name in names or ()}

        def rearrange() -> None:
            left, searched = found(automatic), found(searching)
            chosen = {}
            for side in self._game.encounter.sides:
                player = self._automatic.players.get(side)
                if automatic is not None:
                    player = (player or DEFAULT) if side in left else None
                if searching is not None and player:
                    player = DEFAULT
                chosen[side] = NAMED["search"] if side in searched else player
            self._automatic.assign(chosen)
            if dice is not None:
                self._history.set_real_dice(dice == "ask")
                self._referee.real_dice = dice == "ask"

        return self._change(Attempt(None), "arrange", rearrange)

    def _seek(self, move: Callable[..., str]) -> None:
        move(past_policy=bool(self._automatic.players))

    def _change(
        self, attempt: Attempt, request: str, work: Callable[[], object], *, jumps: bool = False
    ) -> Outcome:
        with self._lock:
            feed, history = self.feed(attempt.viewer), self._history
            retry = f"retry {msgspec.json.encode(attempt[::2]).decode()}"
            rewinds = self._links.rewinds(attempt.viewer)
            receipt = f"{digest(request.encode())} {history.cursor + 1} {rewinds}"
            if attempt.key is not None and (earlier := history.memo(retry)):
                return self._repeated(feed, earlier, receipt, jumps)
            before = feed.shown
            if attempt.version not in (None, before.view.version):
                raise Rejected(409, "the table has changed since you chose; look again")
            with self._changing(jumps=jumps):
                with nullcontext() if attempt.key is None else history.also({retry: receipt}):
                    work()
                self._changes, self._in_a_row = self._changes + 1, 0
                if not jumps:
                    self._play_automatic()
            return Outcome(
                feed.shown.view.version, [] if jumps else feed.shown.log[len(before.log) :]
            )

    def _repeated(self, feed: Feed, earlier: str, receipt: str, jumps: bool) -> Outcome:
        (request, index, rewinds), now = earlier.split(), receipt.split()
        if request != now[0]:
            raise Rejected(409, "this key was used for another request; make a new one for each")
        # After an undo, something else may stand at that place in the history.
        stands = not jumps and rewinds == now[2] and int(index) <= self._history.cursor
        told = self._history.deed(int(index)).told if stands else ()
        return Outcome(feed.shown.view.version, seen_by(told, feed.shown.look.side), repeated=True)

    def _play_automatic(self) -> None:
        referee = self._referee
        while self._in_a_row < MOST_AUTOMATIC:
            player = self._automatic.players.get(referee.deciding_side() or "")
            if player is None:
                return
            self._in_a_row += 1
            if player is not DEFAULT:
                look = Look(referee.encounter, referee.moment, None)
                then = partial(self._take_thought, self._changes)
                self._thinker.ask(look, player.name, referee.seed, self._history.cursor, then)
                return
            try:
                referee.act_by_player(DEFAULT)
            except EnfiladeError:
                return  # The change that came before stands; the GM is asked, and told why.

    def _take_thought(self, changes: int, action: str | None) -> None:
        """Take what a slow policy chose, unless someone changed the table while it thought."""
        referee = self._referee
        with self._lock:
            if changes != self._changes:
                return
            with self._changing(), suppress(EnfiladeError):
                if action is None:
                    referee.act_by_player(DEFAULT)
                else:
                    referee.act(referee.read(action), by_policy=True)
                self._play_automatic()

    # Telling

    @contextmanager
    def _changing(self, *, jumps: bool = False) -> Iterator[None]:
        """Tell everyone once, at the end, so that no one can count the policy's unseen turns."""
        history, start = self._history, self._history.cursor
        if jumps:
            for viewer in self._links.viewers.values():
                self.feed(viewer)
        try:
            yield
        finally:
            if self._game.encounter is not self._links.encounter:
                self._reseat()
            if jumps:
                self._show_afresh()
            else:
                self._show([history.deed(i) for i in range(start + 1, history.cursor + 1)])

    def _show(self, deeds: list[Deed]) -> None:
        for viewer, feed in self._feeds.items():
            log = feed.shown.log
            new = seen_by(chain.from_iterable(deed.told for deed in deeds), side_of(viewer))
            feed.show(self._shown(viewer, log + new), len(log))

    def _show_afresh(self) -> None:
        logs = {viewer: self._game.events(side_of(viewer)) for viewer in self._feeds}
        rewound = set()
        for viewer, log in logs.items():
            last = self._feeds[viewer].shown
            if log != last.log or self._shown(viewer, log).view != last.view:
                rewound.add(side_of(viewer))
        self._links.count_rewind(rewound)
        for viewer, log in logs.items():
            self._feeds[viewer].show(self._shown(viewer, log), 0)

    def _shown(self, viewer: Viewer, log: list[LoggedEvent]) -> Shown:
        look = Look(self._referee.encounter, self._referee.moment, viewer)
        controls = self._controls() if viewer is None else None
        return shown(look, log, controls, self._links.rewinds(viewer))

    def _controls(self) -> Controls:
        history, sides, players = self._history, self._game.encounter.sides, self._automatic.players
        automatic = tuple(side for side in sides if side in players)
        seats = self._links.viewers.items()
        return Controls(
            sides=sides,
            players={key: seat for key, seat in seats if isinstance(seat, PlayerSeat)},
            automatic=automatic,
            searching=tuple(side for side in automatic if players[side].name.startswith("search")),
            dice="ask" if self._referee.real_dice else "seeded",
            can_undo=history.cursor > 0,
            can_redo=history.cursor + 1 < len(history),
        )

    def _reseat(self) -> None:
        self._links.seat(self._game.encounter)
        for viewer in set(self._feeds).difference(self._links.viewers.values()):
            self._feeds.pop(viewer).hang_up()
