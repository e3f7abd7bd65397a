"""Listening on a port, and running the table there until it is told to stop."""

import errno
import os
import socket
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

import uvicorn

from enfilade.core.errors import InputError
from enfilade.core.reading.names import quote
from enfilade.web.application import application
from enfilade.web.guards import is_loopback
from enfilade.web.routing import Room

USUAL_PORT = 8347
_EVERY_ADDRESS = ("0.0.0.0", "::")
_SECONDS_TO_FINISH = 3
_SECONDS_BETWEEN_TURNS = 120
_SIOCGIFADDR = 0x8915


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no port given, the usual one or the first free one after it."""
    failure: OSError | None = None
    for number in range(USUAL_PORT, USUAL_PORT + 20) if port is None else (port,):
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, number), family=family)
        except (UnicodeError, TypeError):
            raise InputError(f"--host: {quote(host)} is not an address or a name") from None
        except OSError as error:
            failure = error
            if error.errno != errno.EADDRINUSE:
                break
        else:
            # Connections inherit this. Without it an answer's body waits 40 ms behind its head.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    code = failure.errno if failure else None
    reason = os.strerror(code) if code and code > 0 else "no such address"
    hint = "; --port 0 picks a free one" if code == errno.EADDRINUSE else ""
    raise InputError(f"cannot listen on {host} port {port or USUAL_PORT}: {reason}{hint}")


def address(host: str, listener: socket.socket) -> str:
    """The URL at which others can reach the table."""
    if host in _EVERY_ADDRESS:
        host = _own_address()
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"


def _own_address() -> str:
    """This machine's address on its network or, if that cannot be told, its name."""
    outward = (address for address in _addresses() if not is_loopback(address))
    return next(outward, socket.gethostname())


def _addresses() -> Iterator[str]:
    if sys.platform == "linux":
        # Here a machine's own name usually stands for loopback, so each interface is asked.
        import fcntl

        with socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(handle, _SIOCGIFADDR, name.encode().ljust(40, b"\0"))
                    yield socket.inet_ntoa(answer[20:24])
    else:
        with suppress(OSError):
            yield from socket.gethostbyname_ex(socket.gethostname())[2]


class Server(uvicorn.Server):
    """Calls `ready` once it answers."""

    def __init__(
        self, room: Room, host: str, names: Collection[str], ready: Callable[[], None]
    ) -> None:
        exposed = not is_loopback(host)
        own = (host, socket.gethostname(), f"{socket.gethostname()}.local") if exposed else ()
        config = uvicorn.Config(
            application(room, [*names, *own], exposed),
            log_level="warning",
            access_log=False,
            lifespan="off",
            ws="none",
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=_SECONDS_BETWEEN_TURNS,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)
        self._room, self._ready = room, ready

    def run_on(self, listener: socket.socket) -> None:
        with suppress(KeyboardInterrupt):
            self.run([listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._room.table.hang_up()
        self._room.worker.stop()
        await super().shutdown(sockets)
        # Uvicorn raises the signal again after this, and SIGTERM then leaves no time to tidy up.
        self._room.close()
