"""What some work can do from a packed state, learnt from the rules once for all states alike.

A run of the work is cut into stretches: at each roll, and at each `memoised` piece that reads
something that varies. They make a tree. What follows a cut depends on the roll's grade or the
piece's reply, and not on what the piece read, so a new state mostly finds its way through the
trees with no rule being run, or only one small piece.
"""

from collections import defaultdict
from collections.abc import Callable
from math import gcd, lcm
from typing import Any, Generic, TypeVar

from msgspec import Struct

from enfilade.core.errors import Refused, TooLarge
from enfilade.core.fight import AnyFight
from enfilade.core.rolls.dice import Arguments
from enfilade.core.rolls.enumeration import Chances, ForkingDice
from enfilade.outcomes.packed import PackedFight
from enfilade.outcomes.tracking import UNKNOWN, Row

Result = TypeVar("Result")
_MOST_WAYS = 200_000


class MaskedCache(Struct, Generic[Result], kw_only=True, eq=False):
    """Results, each kept under only the bits that any work for this cache has read.

    The mask only grows. An older entry stays right: it merely stands for fewer states.
    """

    mask: int = 0
    known: dict[int, Result] = {}

    def keep(self, packed: int, reads: int, result: Result) -> Result:
        self.mask |= reads
        self.known[packed & self.mask] = result
        return result


class Effect(Struct, eq=False):
    """Every way that some work can go. If it is refused, that is its one reply, with no change."""

    reads: int
    total: int
    edges: list[tuple[Any, int, int, int]]
    """(reply, wrote, flip, weight): a state becomes `(state | wrote) ^ flip`."""


class _Point(MaskedCache["_Stretch"]):
    """The start of `function(*arguments)`, or a cut in it."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    passed: int = 0
    """How many rolls and pieces come before it."""
    branches: tuple[int, ...] = ()
    weight: int = 1
    total: int = 1
    """The rolls before it fall this way with the chance `weight / total`."""


class _Stretch(Struct, eq=False):
    """From one point to the next cut, or to the end."""

    reads: int
    wrote: int
    flip: int
    reply: Any = None
    piece: "_Piece | None" = None
    after: Any = None
    """The points that follow: a list after a roll, and by its reply after a piece."""
    passed: int = 0


class _Known(MaskedCache[Result]):
    """Some work, with what it has been found to do from its start to its end."""

    start: _Point


Work = _Known[Effect]
_Piece = _Known[_Stretch]


class LearningFight(PackedFight):
    """A lesson is one run of some work. It catches up with a point, and is recorded from there."""

    def __init__(self, origin: AnyFight, by_pieces: bool = True) -> None:
        super().__init__(origin)
        self._by_pieces = by_pieces
        """Keeping pieces apart pays only where steps come again and again."""
        self._pieces: dict[tuple[Any, ...], _Piece] = {}
        self._dice = ForkingDice(self._fork)
        self._point: Any = None
        """Where the present stretch begins, and in what state. None between lessons."""
        self._from = self._passed = self._rolled = self._ways = 0
        self.cuts = 0
        """How many stretches have been learnt."""

    def work(self, function: Callable[..., Any], *arguments: Any) -> Work:
        """`function(fight, dice, *arguments)`, whose reply is hashable."""
        return _Known(_Point(function, (self, self._dice, *arguments)))

    def outcomes(self, work: Work, state: int) -> Effect:
        """Work out what `work.known` lacks, and keep it there."""
        reads, edges, totals, self._ways = 0, [], [], 0
        rolls = [([work.start], state, 0)]
        for points, now, before in rolls:
            for point in points:
                done = self._follow(point, state, now)
                if done.reads:
                    reads |= done.reads & ~before
                wrote, flip = before | done.wrote, done.flip
                if before:
                    flip |= before & ~(now | done.wrote)
                if done.after:
                    rolls.append((done.after, (now | wrote) ^ flip, wrote))
                elif isinstance(done.reply, Refused):
                    return work.keep(state, reads, Effect(reads, 1, [(done.reply, 0, 0, 1)]))
                else:
                    edges.append((done.reply, wrote, flip, point.weight))
                    totals.append(point.total)
        total = lcm(*totals)
        if len(rolls) > 2:  # The ways of several rolls have their own totals, and often meet.
            weights: dict[tuple[Any, int, int], int] = defaultdict(int)
            for edge, own in zip(edges, totals, strict=True):
                weights[edge[:3]] += edge[3] * (total // own)
            edges = [(*way, weight) for way, weight in weights.items()]
        return work.keep(state, reads, Effect(reads, total, edges))

    def _work_out(self, piece: _Piece, state: int) -> _Stretch:
        done = self._follow(piece.start, state, state)
        piece.mask |= done.reads
        piece.known[state & piece.mask] = done
        return done

    def _follow(self, point: _Point, start: int, now: int) -> _Stretch:
        """All from a point to the next roll or the end, of work that began in the state `start`."""
        stretch = point.known.get(now & point.mask) or self._learn(point, start, now)
        if not stretch.piece:
            return stretch
        reads = wrote = 0
        while True:
            if stretch.reads:
                reads |= stretch.reads & ~wrote
            if stretch.wrote:
                wrote |= stretch.wrote
                now = (now | stretch.wrote) ^ stretch.flip
            piece = stretch.piece
            if not piece:
                return _Stretch(reads, wrote, wrote & ~now, stretch.reply, None, stretch.after)
            done = piece.known.get(now & piece.mask) or self._work_out(piece, now)
            reads |= done.reads & ~wrote
            if done.wrote:
                wrote |= done.wrote
                now = (now | done.wrote) ^ done.flip
            point = stretch.after.get(done.reply) or _after(point, stretch, done.reply)
            stretch = point.known.get(now & point.mask) or self._learn(point, start, now)

    def _learn(self, point: _Point, start: int, now: int) -> _Stretch:
        outer = self.packed, self.reads, self.wrote
        lesson = self._point, self._from, self._passed, self._rolled
        self._point, self._from, self.packed = point, start, start
        self.reads = self.wrote = self._passed = self._rolled = 0
        try:
            self._cut(point.function(*point.arguments), None, None)
        except Refused as refusal:
            self._cut(refusal.with_traceback(None), None, None)
        finally:
            self.packed, self.reads, self.wrote = outer
            self._point, self._from, self._passed, self._rolled = lesson
        return point.known.get(now & point.mask) or self._learn(point, start, now)

    def _cut(self, reply: Any, piece: _Piece | None, after: Any) -> _Stretch:
        point, reads, wrote = self._point, self.reads, self.wrote
        stretch = _Stretch(reads, wrote, wrote & ~self.packed, reply, piece, after, self._passed)
        self.cuts += 1
        point.mask |= reads
        point.known[self._from & point.mask] = stretch
        return stretch

    def _fork(self, chances: Chances[Any]) -> int:
        _, weights, total = chances
        point = self._point
        self._passed += 1
        if self._passed > point.passed:
            self._ways += len(weights)
            if self._ways > _MOST_WAYS:
                raise TooLarge(f"the dice of one step can fall in more than {_MOST_WAYS:,} ways")
            terms, total = (point.function, point.arguments, self._passed), point.total * total
            after = [
                _Point(*terms, (*point.branches, branch), point.weight * weight, total)
                for branch, weight in enumerate(weights)
            ]
            self._cut(None, None, after)
            point = self._point = after[0]
        self._from = self.packed
        self.reads = self.wrote = 0
        self._rolled += 1
        branch: int = point.branches[self._rolled - 1]
        return branch

    def perform(self, work: Callable[[Any, *Arguments], Any], *arguments: *Arguments) -> Any:
        point, now = self._point, self.packed
        if point is None or not self._by_pieces:
            return work(self, *arguments)
        piece = self._pieces.get((work, arguments))
        if piece is None:
            piece = self._pieces[work, arguments] = _Known(_Point(work, (self, *arguments)))
        done = piece.known.get(now & piece.mask) or self._work_out(piece, now)
        self._passed += 1
        recording = self._passed > point.passed
        if recording and not done.reads & self.varying & ~(self.reads | self.wrote):
            self.reads |= done.reads & ~self.wrote
            if done.wrote:
                self.wrote |= done.wrote
                self.packed = (now | done.wrote) ^ done.flip
        else:
            if recording:
                self._point = _after(point, self._cut(None, piece, {}), done.reply)
            self._from = self.packed = (now | done.wrote) ^ done.flip
            self.reads = self.wrote = 0
        if isinstance(done.reply, Refused):
            raise done.reply.with_traceback(None)
        return done.reply

    recall = perform


def _after(point: _Point, stretch: _Stretch, reply: Any) -> _Point:
    after = stretch.after[reply] = _Point(
        point.function, point.arguments, stretch.passed, point.branches, point.weight, point.total
    )
    return after


def make_divisible(weight: int, total: int, *groups: dict[Any, int]) -> int:
    """Scale all weights so that this one divides by `total`, a few times over. Gives the factor."""
    factor = (total // gcd(weight, total)) ** 3
    for weights in groups:
        for key, weight in weights.items():
            weights[key] = weight * factor
    return factor


class Supposition(LearningFight):
    """A packed fight whose origin is itself tracked, and so is asked for as little as can be.

    A field is fetched only when its first value is read, and never if it is to be `as_at_start`.
    """

    def __init__(self, origin: AnyFight, as_at_start: Callable[[str, str], bool]) -> None:
        super().__init__(origin, by_pieces=False)
        self._as_at_start = as_at_start

    def first_value(self, row: Row, name: str) -> Any:
        return row.at_start(name) if self._as_at_start(row.name, name) else UNKNOWN
