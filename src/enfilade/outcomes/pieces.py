"""Reusing the `memoised` pieces of a step that must itself be run again."""

from collections.abc import Callable
from typing import Any

from enfilade.core.errors import Refused
from enfilade.core.fight import AnyFight
from enfilade.core.rolls.dice import Arguments
from enfilade.outcomes.packed import MaskedCache, PackedFight

_Answer = tuple[Any, int]
"""A reply, and the bits that were read for it."""


class RecallingFight(PackedFight):
    """A packed fight for many states. It keeps the replies of pieces that change nothing."""

    __slots__ = ("_answers", "_writers")

    def __init__(self, origin: AnyFight, first_bit: int) -> None:
        super().__init__(origin, first_bit)
        self._answers: dict[tuple[Any, ...], MaskedCache[_Answer]] = {}
        self._writers: set[Callable[..., Any]] = set()
        """The work that has been seen to change something, and is simply run."""

    def perform(self, work: Callable[[Any, *Arguments], Any], *arguments: *Arguments) -> Any:
        if work in self._writers:
            return work(self, *arguments)
        cache = self._answers.get((work, *arguments))
        if cache is None:  # Much is asked only once, and is not worth keeping.
            self._answers[work, *arguments] = MaskedCache()
            return work(self, *arguments)
        wrote, bits = self._writes(undo=False)
        now = self.packed & ~wrote | bits
        answer = cache.known.get(now & cache.mask)
        if answer is None:
            answer = self._try(now, work, arguments)
            if answer is None:
                return work(self, *arguments)
            cache.keep(now, answer[1], answer)
        self.reads |= answer[1] & ~wrote
        return answer[0]

    recall = perform

    def _try(self, now: int, work: Callable[..., Any], arguments: Any) -> _Answer | None:
        """Run work on fresh drafts, and put the present ones back. None if it refuses or writes."""
        outer = self.packed, self.reads, self.rows_written, self.tally
        drafts = [(row, row.__dict__, row._known) for row in self.rows if row.__dict__]
        self.enter(now)
        try:
            reply = work(self, *arguments)
            if not self.tally and all(row.__dict__ == row._known for row in self.rows):
                return reply, self.reads
            self._writers.add(work)
            return None
        except Refused:
            return None
        finally:
            self.drop_drafts()
            self.packed, self.reads, self.rows_written, self.tally = outer
            for row, draft, known in drafts:
                row.__dict__, row._known = draft, known
