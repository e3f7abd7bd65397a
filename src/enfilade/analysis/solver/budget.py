"""How much a search may keep, and how it reports its progress."""

from collections.abc import Callable

from enfilade.core.running import deadline

Progress = Callable[[int, int], bool | None]
"""Called now and then with the horizon in hand and the states so far. True stops the search."""

BYTES_PER_STATE = 350
"""The memory that each state of a budget may take."""
_BARE_STATE_BYTES = 200
_BITS_PER_BYTE = 7
"""Python keeps 30 bits of an integer in 4 bytes."""
_REPORT_EVERY = 500


class OutOfBudget(Exception):
    """The search may go no further. What it has worked out so far stands."""


class Stopped(OutOfBudget):
    """The progress callback asked for the search to end."""


class Budget:
    """Counts states, so that the same question is cut short at the same place on any machine."""

    def __init__(self, limit: int, progress: Progress | None = None) -> None:
        self.limit = limit
        self.progress = progress
        self.spent = 0
        self.horizon = 0
        self.key_bits = self.value_bits = 0
        """The size of a packed state and of its value, which grow as the search goes."""
        self._next_check = 0

    def spend(self, states: int) -> None:
        self.spent += states
        if self.spent > self._next_check:
            self._check()

    def allow(self, states: int) -> None:
        """Let this many more states be spent from now, whatever was left."""
        self.limit = self._weighed() + states
        self._next_check = 0

    @property
    def left(self) -> int:
        return self.limit - self._weighed()

    def _weighed(self) -> int:
        """What has been spent, with a large state counting for more than one."""
        size = _BARE_STATE_BYTES + (self.key_bits + self.value_bits) // _BITS_PER_BYTE
        return self.spent * max(size, BYTES_PER_STATE) // BYTES_PER_STATE

    def _check(self) -> None:
        deadline.check()
        if self.left < 0:
            raise OutOfBudget
        if self.progress is not None and self.progress(self.horizon, self.spent):
            raise Stopped
        self._next_check = min(self.spent + _REPORT_EVERY, self.limit)
