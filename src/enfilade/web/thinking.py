"""Decisions by a slow policy, such as `search`, for which the table must not be held up."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import msgspec

from enfilade.app.game import Game, referee_of
from enfilade.app.policies import named_player
from enfilade.core.errors import EnfiladeError
from enfilade.play.deciding import choose
from enfilade.web.views import Look
from enfilade.web.worker import Worker


class Thinker:
    """Thinks in a process of its own, about one decision at a time."""

    def __init__(self) -> None:
        self._worker = Worker()
        self._thread = ThreadPoolExecutor(1)
        self._latest: Future[None] | None = None

    def ask(
        self, look: Look, name: str, seed: int, number: int, then: Callable[[str | None], None]
    ) -> None:
        """Call `then` with the action, from another thread; with None if there is none in time."""

        def think() -> None:
            action = None
            try:
                action = msgspec.json.decode(self._worker.ask(_decide, look, name, seed, number))
            except EnfiladeError:
                pass
            finally:
                then(action)

        if self._latest:
            self._latest.cancel()
        self._latest = self._thread.submit(think)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._worker.close()


def _decide(game: Game, name: str, seed: int, number: int) -> str:
    policy = named_player(name).policy(seed, number)
    return str(choose(game.encounter, referee_of(game).moment.state, policy))
