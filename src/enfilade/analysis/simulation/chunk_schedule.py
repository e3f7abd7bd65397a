"""Sharing out fights in chunks, and adding up what comes back with each chunk counted once."""

from collections.abc import Sequence
from threading import Condition
from typing import NamedTuple

from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.trial import Trial


class Chunk(NamedTuple):
    order: int
    trial: Trial
    numbers: range


class ChunkSchedule:
    """Orders, each a trial and the numbers of its fights, that several threads work through.

    `counts` only ever holds an order's first fights, with no gap. A run that is cut short thus
    equals a shorter run, and does not lean towards the fights that end soonest.
    """

    def __init__(self, orders: Sequence[tuple[Trial, range]]) -> None:
        self._orders = orders
        self._left = {index: numbers for index, (_, numbers) in enumerate(orders) if numbers}
        self._given_back: list[Chunk] = []
        self._out: dict[tuple[int, int], Chunk] = {}
        self._early: dict[tuple[int, int], Counts] = {}
        self._changed = Condition()
        self._error: BaseException | None = None
        self.counts = [Counts() for _ in orders]
        self.total = sum(len(numbers) for _, numbers in orders)
        self.played = 0

    def take(self, size: int, known: Trial | None) -> Chunk | None:
        """More of the trial whose tables the taker has; else of the one that is least done."""
        with self._changed:
            if self._given_back:
                return self._given_back.pop()
            if not self._left:
                return None
            index = next((i for i in self._left if self._orders[i][0] is known), None)
            if index is None:
                index = max(self._left, key=lambda i: len(self._left[i]))
            left = self._left[index]
            if len(left) > size:
                self._left[index] = left[size:]
            else:
                del self._left[index]
            chunk = self._out[index, left[0]] = Chunk(index, self._orders[index][0], left[:size])
            return chunk

    def take_over(self, known: Trial | None) -> Chunk | None:
        """A chunk that another has, and that is quicker to play again than to wait for."""
        with self._changed:
            out = self._out.values()
            return next((one for one in out if one.trial is known or len(one.numbers) == 1), None)

    def hand_in(self, chunk: Chunk, counts: Counts) -> None:
        with self._changed:
            if self._out.pop((chunk.order, chunk.numbers[0]), None) is None:
                return  # Someone else was quicker with it.
            index, whole = chunk.order, self.counts[chunk.order]
            first = self._orders[index][1][0]
            self._early[index, chunk.numbers[0]] = counts
            while following := self._early.pop((index, first + whole.fights), None):
                # Replaced in one stroke, so that Ctrl-C cannot leave a chunk half counted.
                self.counts[index] = whole = Counts().add(whole).add(following)
            self.played += counts.fights
            self._changed.notify_all()

    def give_back(self, chunk: Chunk) -> None:
        with self._changed:
            self._given_back.append(chunk)
            self._changed.notify_all()

    def close(self) -> None:
        """Hand out no more."""
        with self._changed:
            self._left, self._given_back = {}, []

    def fail(self, error: BaseException) -> None:
        with self._changed:
            self._error = self._error or error
            self.close()
            self._changed.notify_all()

    def unfinished(self, wait: float = 0) -> bool:
        """Whether fights remain, after waiting for news. Raises what another thread met."""
        with self._changed:
            if wait and self.played < self.total and not self._error:
                self._changed.wait(wait)
            if self._error:
                raise self._error
            return self.played < self.total
