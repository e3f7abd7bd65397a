"""A game with people round it: who may do what, and telling each of them what followed."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import chain
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from enfilade.app.game import Game, referee_of
from enfilade.app.policies import DEFAULT
from enfilade.core.encounter import Encounter
from enfilade.core.errors import EnfiladeError, Refused
from enfilade.core.names import match
from enfilade.formats.saves.history import SavedHistory
from enfilade.play.history import Deed
from enfilade.play.log import LoggedEvent, seen_by
from enfilade.play.situation import find_side
from enfilade.web import links
from enfilade.web.encoding import digest
from enfilade.web.errors import Rejected
from enfilade.web.feeds import Feed, Shown, shown
from enfilade.web.links import Viewer
from enfilade.web.searching import Searcher
from enfilade.web.views import Controls, Look

MOST_AUTOMATIC = 200
"""Decisions that the policy takes in a row before it waits for the GM."""
_SEATING = "table"


class _Seating(Struct, frozen=True):
    """What the table adds to a save."""

    gm: str
    sides: dict[str, str] = {}
    automatic: tuple[str, ...] = ()
    rewinds: dict[str, int] = {}
    """For each side, and under "" for the GM."""
    searching: tuple[str, ...] = ()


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
        self._searcher = Searcher()
        self._changes = 0
        self._in_a_row = 0
        kept = self.memo(_SEATING)
        self._seat(
            msgspec.json.decode(kept, type=_Seating) if kept else _Seating(links.new_token())
        )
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
        viewer = links.holder(self._tokens, token)
        if viewer is not None and viewer not in self._sides:
            raise Rejected(403, f"{viewer} has no part in the present fight")
        return viewer

    def tokens(self) -> dict[str, str]:
        with self._lock:
            return links.by_name(self._tokens, self._sides)

    def revoke(self, side: Viewer) -> None:
        """Replace a token, and cut off the pages that used it."""
        with self._lock:
            side, seating = find_side(self._game.encounter, side), self._seating
            if side is None:
                self._seat(replace(seating, gm=links.new_token()))
            else:
                self._seat(replace(seating, sides=seating.sides | {side: links.new_token()}))
            self.feed(side).hang_up()

    def ready_feed(self, viewer: Viewer) -> Feed | None:
        """A viewer's feed if it can be had without waiting."""
        return self._feeds.get(viewer)

    def feed(self, viewer: Viewer) -> Feed:
        with self._lock:
            if viewer not in self._feeds:
                if viewer is not None and viewer not in self._sides:
                    raise Rejected(403, f"{viewer} has no part in the present fight")
                log = self._game.events(viewer)
                self._feeds[viewer] = Feed(self._shown(viewer, log))
            return self._feeds[viewer]

    def hang_up(self) -> None:
        for feed in list(self._feeds.values()):
            feed.hang_up()

    def close(self) -> None:
        with self._lock:
            self._changes += 1
            self._searcher.close()
            self._game.close()

    # Changes

    def act(self, attempt: Attempt, action: str) -> Outcome:
        return self._change(
            attempt, f"act {action}", lambda: self._game.act(action, attempt.viewer)
        )

    def roll(self, attempt: Attempt, faces: Sequence[int | str]) -> Outcome:
        def enter() -> None:
            look = self.feed(attempt.viewer).shown.look
            if attempt.viewer is not None and not look.is_asked:
                raise Refused(look.fight().rule("turn"), f"{attempt.viewer} must wait")
            self._game.roll(faces)

        return self._change(attempt, f"roll {faces}", enter)

    def retract(self, attempt: Attempt) -> Outcome:
        """Take back the last entered roll, if it was the viewer's."""

        def take_back() -> None:
            own = None if attempt.viewer is None else self.feed(attempt.viewer).shown.view.commands
            self._referee.undo_roll(own, past_policy=bool(self._seating.automatic))

        return self._change(attempt, "retract", take_back, jumps=True)

    def auto(self, attempt: Attempt) -> Outcome:
        return self._change(attempt, "auto", self._game.auto)

    def edit(self, attempt: Attempt, settings: Sequence[str]) -> Outcome:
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
            self._seat(replace(self._seating, automatic=()))

        return self._change(attempt, "start", begin, jumps=True)

    def arrange(
        self,
        automatic: Sequence[str] | None,
        dice: Literal["seeded", "ask"] | None,
        searching: Sequence[str] | None = None,
    ) -> Outcome:
        """Say which sides are left to the policy, and whose dice are used."""

        def found(names: Sequence[str]) -> tuple[str, ...]:
            chosen = {find_side(self._game.encounter, name) for name in names}
            return tuple(side for side in self._sides if side in chosen)

        def rearrange() -> None:
            seating = self._seating
            left = found(
                [*(seating.automatic if automatic is None else automatic), *(searching or ())]
            )
            searched = seating.searching if searching is None else found(searching)
            seating = replace(seating, automatic=left, searching=searched)
            self._seat(seating)
            if dice is not None:
                self._history.set_real_dice(dice == "ask")
                self._referee.real_dice = dice == "ask"

        return self._change(Attempt(None), "arrange", rearrange)

    def _seek(self, move: Callable[..., str]) -> None:
        move(past_policy=bool(self._seating.automatic))

    def _change(
        self, attempt: Attempt, request: str, work: Callable[[], object], *, jumps: bool = False
    ) -> Outcome:
        with self._lock:
            feed, history = self.feed(attempt.viewer), self._history
            retry = f"retry {msgspec.json.encode(attempt[::2]).decode()}"
            receipt = (
                f"{digest(request.encode())} {history.cursor + 1} {self._rewinds(attempt.viewer)}"
            )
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
        referee, seating = self._referee, self._seating
        while self._in_a_row < MOST_AUTOMATIC and seating.automatic:
            side = referee.deciding_side()
            if side not in seating.automatic:
                return
            self._in_a_row += 1
            if side in seating.searching:
                look = Look(referee.encounter, referee.moment, None)
                then = partial(self._take_searched, self._changes)
                self._searcher.ask(look, referee.seed, self._history.cursor, then)
                return
            try:
                referee.act_by_player(DEFAULT)
            except EnfiladeError:
                return  # The change that came before stands; the GM is asked, and told why.

    def _take_searched(self, changes: int, action: str | None) -> None:
        """Take what `search` chose, unless someone changed the table while it thought."""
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
            for viewer in (None, *self._sides):
                self.feed(viewer)
        try:
            yield
        finally:
            if self._game.encounter.sides != self._sides:
                self._seat(self._seating)
            if jumps:
                self._show_afresh()
            else:
                self._show([history.deed(i) for i in range(start + 1, history.cursor + 1)])

    def _show(self, deeds: list[Deed]) -> None:
        for viewer, feed in self._feeds.items():
            log = feed.shown.log
            new = seen_by(chain.from_iterable(deed.told for deed in deeds), viewer)
            feed.show(self._shown(viewer, log + new), len(log))

    def _show_afresh(self) -> None:
        logs = {viewer: self._game.events(viewer) for viewer in self._feeds}
        rewinds = dict(self._seating.rewinds)
        for viewer, log in logs.items():
            last = self._feeds[viewer].shown
            if log != last.log or self._shown(viewer, log).view != last.view:
                rewinds[viewer or ""] = self._rewinds(viewer) + 1
        self._seat(replace(self._seating, rewinds=rewinds))
        for viewer, log in logs.items():
            self._feeds[viewer].show(self._shown(viewer, log), 0)

    def _shown(self, viewer: Viewer, log: list[LoggedEvent]) -> Shown:
        referee, history, seating = self._referee, self._history, self._seating
        controls = None
        if viewer is None:
            dice: Literal["seeded", "ask"] = "ask" if referee.real_dice else "seeded"
            can_redo = history.cursor + 1 < len(history)
            controls = Controls(
                self._sides,
                seating.automatic,
                seating.searching,
                dice,
                history.cursor > 0,
                can_redo,
            )
        look = Look(referee.encounter, referee.moment, viewer)
        return shown(look, log, controls, self._rewinds(viewer))

    def _rewinds(self, viewer: Viewer) -> int:
        return self._seating.rewinds.get(viewer or "", 0)

    def _seat(self, seating: _Seating) -> None:
        """Keep a seating, with a token for every side of the present fight."""
        sides = self._game.encounter.sides
        tokens = {match(side, sides) or side: token for side, token in seating.sides.items()}
        seating = replace(
            seating,
            sides={side: links.new_token() for side in sides} | tokens,
            automatic=tuple(side for side in seating.automatic if side in sides),
            searching=tuple(s for s in seating.searching if s in sides and s in seating.automatic),
        )
        if (kept := msgspec.json.encode(seating).decode()) != self.memo(_SEATING):
            self.set_memo(_SEATING, kept)
        self._seating, self._sides = seating, sides
        self._tokens: dict[Viewer, str] = dict([(None, seating.gm), *seating.sides.items()])
        for viewer in [one for one in self._feeds if one is not None and one not in sides]:
            self._feeds.pop(viewer).hang_up()
