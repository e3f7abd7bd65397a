"""What each viewer has been told, and the streams that keep their pages up to date."""

import asyncio
import threading
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from enfilade.play.log import LoggedEvent
from enfilade.web.encoding import digest, encode
from enfilade.web.errors import Rejected
from enfilade.web.views import Controls, Look, View

FIRST_EVENTS = 400
"""How much of the log's end a new stream begins with."""
MOST_STREAMS = 64
_MOST_UNSENT = 64


class Update(Struct, frozen=True):
    """One message of the stream. `events` replace the viewer's log from the index `first` on."""

    view: View
    first: int
    events: list[LoggedEvent]


class Shown(NamedTuple):
    """What a viewer was last shown. It is replaced whole, so reading it needs no lock."""

    look: Look
    view: View
    log: list[LoggedEvent]


def shown(look: Look, log: list[LoggedEvent], controls: Controls | None, rewinds: int) -> Shown:
    """The version is made only of what the viewer knows, so it counts nothing unseen.

    `rewinds`, the times that the viewer has seen play taken back, tells equal moments apart.
    """
    view = look.view(len(log), controls)
    version = digest(encode(view), look.basis(), b"%d" % rewinds)
    return Shown(look, replace(view, version=version), log)


class Stream:
    """Messages on their way to one page. It belongs to the event loop's thread."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.messages: asyncio.Queue[bytes | None] = asyncio.Queue()

    def put(self, message: bytes | None) -> None:
        """None ends the stream. So does falling far behind: the page then starts afresh."""
        waiting = self.messages.qsize()
        if waiting <= _MOST_UNSENT:
            self.messages.put_nowait(None if waiting == _MOST_UNSENT else message)


class Feed:
    """One viewer's pages. Each update is encoded once for them all."""

    def __init__(self, first: Shown) -> None:
        self.shown = first
        self._streams: set[Stream] = set()
        self._lock = threading.Lock()

    def show(self, now: Shown, kept: int) -> None:
        """Go on to `now`, whose log begins with `kept` events of the last one."""
        with self._lock:
            changed = now.view.version != self.shown.view.version
            self.shown = now
            if changed and self._streams:
                self._send(_message(now, kept))

    def join(self) -> tuple[Stream, Callable[[], None]]:
        """A stream that begins with the present view, and the way to leave."""
        stream = Stream()
        with self._lock:
            if len(self._streams) >= MOST_STREAMS:
                raise Rejected(429, f"this link is open on {MOST_STREAMS} pages already")
            stream.put(_message(self.shown, 0))
            self._streams.add(stream)

        def leave() -> None:
            with self._lock:
                self._streams.discard(stream)

        return stream, leave

    def hang_up(self) -> None:
        with self._lock:
            self._send(None)
            self._streams.clear()

    def _send(self, message: bytes | None) -> None:
        streams = list(self._streams)

        def deliver() -> None:
            for stream in streams:
                stream.put(message)

        if streams:
            streams[0].loop.call_soon_threadsafe(deliver)


def _message(now: Shown, kept: int) -> bytes:
    first = max(kept, len(now.log) - FIRST_EVENTS)
    return b"data: %s\n\n" % encode(Update(now.view, first, now.log[first:]))
