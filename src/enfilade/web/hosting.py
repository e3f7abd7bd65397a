"""Serving a table, from the library or the command line."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from enfilade.app.game import DiceKind
from enfilade.formats.encounter.loading import Source


class Hosted(Struct, frozen=True):
    url: str
    tokens: dict[str, str]
    save: str


def serve(
    source: Source | None = None,
    settings: Iterable[str] = (),
    *,
    ready: Callable[[Hosted], object] = print,
    port: int | None = None,
    host: str = "127.0.0.1",
    allow_hosts: Iterable[str] = (),
    save: Source | None = None,
    seed: int | None = None,
    dice: DiceKind | None = None,
) -> None:
    """Serve the browser table and the HTTP API until interrupted. `ready` is told where."""
    from enfilade.web import opening, routing, serving

    file, kept_in = os.fspath(source) if source else None, Path(save) if save else None
    with serving.listen(host, port) as listener:
        table, kept = opening.open_table(file, kept_in, list(settings), seed, dice)
        url = serving.address(host, listener)

        def announce() -> None:
            ready(Hosted(url, table.tokens(), str(kept)))

        with closing(routing.Room(table)) as room:
            serving.Server(room, host, list(allow_hosts), announce).run_on(listener)
