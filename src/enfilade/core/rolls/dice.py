"""The dice that a rule is handed, and the two kinds that show faces: seeded and entered."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from random import Random
from typing import Generic, TypeVar, TypeVarTuple

from enfilade.core.errors import InputError
from enfilade.core.events import Event, Rolled
from enfilade.core.modifiers import Modifiers
from enfilade.core.reading import limits
from enfilade.core.records import Record, Who

Grade = TypeVar("Grade", bound=Hashable)
Item = TypeVar("Item", bound=Hashable)
Arguments = TypeVarTuple("Arguments")


class Pool(Record, frozen=True):
    """Like dice, rolled together. Each face has a score, and the scores are summed."""

    count: int
    die: str
    faces: tuple[int, ...]
    scores: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.count}{self.die}"

    def total(self, faces: Sequence[int]) -> int:
        return sum(self.scores[self.faces.index(face)] for face in faces)


@cache
def d(count: int, sides: int, scoring: int | None = None) -> Pool:
    """`count` dice of `sides` sides, summed; or, with `scoring`, those up to that face counted."""
    if count > limits.DICE_IN_A_ROLL:
        raise InputError(f"a roll of {count} dice is over the limit of {limits.DICE_IN_A_ROLL}")
    faces = tuple(range(1, sides + 1))
    scores = faces if scoring is None else tuple(int(face <= scoring) for face in faces)
    return Pool(count, f"d{sides}", faces, scores)


@cache
def fudge(count: int) -> Pool:
    """Fudge dice: each shows −1, 0 or +1."""
    return Pool(count, "dF", (-1, 0, 1), (-1, 0, 1))


class Roll(Record, Generic[Grade], frozen=True):
    """Which dice to roll and how to read them.

    Read the coarsest grade that the rule needs: exact odds branch once for each distinct grade.
    """

    def pool(self) -> Pool:
        raise NotImplementedError

    def read(self, total: int) -> Grade:
        raise NotImplementedError

    def describe(self, total: int) -> str:
        """The reading in words, for the log."""
        return str(self.read(total))


class Sum(Roll[int], frozen=True):
    """A pool read as its total, `plus` a number such as the sum of the roll's modifiers."""

    dice: Pool
    plus: int = 0

    def pool(self) -> Pool:
        return self.dice

    def read(self, total: int) -> int:
        return total + self.plus

    def describe(self, total: int) -> str:
        if not self.plus:
            return str(total)
        return f"{total} {'+' if self.plus > 0 else '−'} {abs(self.plus)} = {total + self.plus}"


class _OneOf(Roll[int], frozen=True):
    count: int

    def pool(self) -> Pool:
        return d(1, self.count)

    def read(self, total: int) -> int:
        return total - 1

    def describe(self, total: int) -> str:
        return f"number {total} of {self.count}"


class Dice(ABC):
    """All the chance that a rule may use. A rule cannot tell which kind of dice it holds."""

    __slots__ = ()

    @abstractmethod
    def roll(
        self,
        roll: Roll[Grade],
        rule: str,
        by: str | None,
        label: str,
        modifiers: Modifiers = (),
        against: str | None = None,
    ) -> Grade:
        """Have the fighter `by` (or the GM) make a roll. All but `roll` only explain it."""

    def pick(self, choices: Sequence[Item], rule: str, by: str | None, label: str) -> Item:
        """One of `choices`, evenly."""
        if len(choices) == 1:
            return choices[0]
        return choices[self.roll(_OneOf(len(choices)), rule, by, label)]

    def part(self, rule: "Callable[[Dice, *Arguments], Grade]", *arguments: *Arguments) -> Grade:
        """Run `rule(dice, *arguments)`, which must depend on its hashable arguments alone.

        Exact odds work its outcomes out once, and then branch on its result as on one roll.
        """
        return rule(self, *arguments)

    def tell(self, event: Event) -> None:  # noqa: B027 (dice that keep no log ignore it)
        """Log an event from inside a part, where there is no fight to tell."""


class FaceDice(Dice):
    """Dice that fall one way, and log their faces when given a log."""

    __slots__ = ("log",)

    def __init__(self, log: list[Event] | None) -> None:
        self.log = log

    @abstractmethod
    def faces(self, pool: Pool, rule: str, by: str | None, label: str) -> Sequence[int]:
        """The faces that come up."""

    def roll(
        self,
        roll: Roll[Grade],
        rule: str,
        by: str | None,
        label: str,
        modifiers: Modifiers = (),
        against: str | None = None,
    ) -> Grade:
        pool = roll.pool()
        if not (pool.count or modifiers):
            return roll.read(0)
        faces = tuple(self.faces(pool, rule, by, label)) if pool.count else ()
        total = pool.total(faces)
        if self.log is not None:
            reading = roll.describe(total)
            self.log.append(
                Rolled(rule, by, against, label, str(pool), faces, total, reading, modifiers)
            )
        return roll.read(total)

    def tell(self, event: Event) -> None:
        if self.log is not None:
            self.log.append(event)


class SeededDice(FaceDice):
    """Dice fixed by a seed and by how many rolls each roller has made.

    Everyone draws from a stream of their own, so an unseen enemy's rolls change no one else's.
    """

    __slots__ = ("rolls", "seed")

    def __init__(self, seed: int, rolls: dict[str, int], log: list[Event] | None = None) -> None:
        super().__init__(log)
        self.seed = seed
        self.rolls = rolls

    def faces(self, pool: Pool, rule: str, by: str | None, label: str) -> Sequence[int]:
        roller = by or ""
        self.rolls[roller] = number = self.rolls.get(roller, 0) + 1
        # Of Random's methods, only random() is promised to repeat in every version of Python.
        draw = Random(f"{self.seed}/{number}/{roller}").random
        return [pool.faces[int(draw() * len(pool.faces))] for _ in range(pool.count)]


class Request(Record, frozen=True):
    """A roll that waits for real dice."""

    pool: Pool
    rule: str
    by: Who | None
    label: str

    def __str__(self) -> str:
        return f"{self.by or 'The GM'} rolls {self.pool} ({self.label})"

    def read_faces(self, typed: Sequence[int | str]) -> tuple[int, ...]:
        """The faces that a person typed, checked against the dice asked for."""
        if len(typed) != self.pool.count:
            raise InputError(f"{self}: expected {self.pool.count} faces, found {len(typed)}")
        spellings = {str(face): face for face in self.pool.faces}
        if self.pool.die == "dF":
            spellings |= {"-": -1, "+": 1, "+1": 1}
        elif len(self.pool.faces) in (10, 100):
            top = self.pool.faces[-1]
            spellings |= {f"0{face}": face for face in range(1, 10)} | {"0": top, "00": top}
        words = [str(face).replace("−", "-") for face in typed]
        for word in words:
            if word not in spellings:
                span = f"{self.pool.faces[0]} to {self.pool.faces[-1]}"
                raise InputError(f"{self}: a {self.pool.die} shows {span}, not {word[:20]}")
        return tuple(spellings[word] for word in words)


class Suspended(Exception):
    """A step needs faces that no one has entered yet. It is run again once they are."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.request = request


class EnteredDice(FaceDice):
    """The faces that people rolled, one tuple for each roll of the step."""

    __slots__ = ("_entered",)

    def __init__(self, entered: Sequence[Sequence[int]], log: list[Event] | None = None) -> None:
        super().__init__(log)
        self._entered = iter(entered)

    def faces(self, pool: Pool, rule: str, by: str | None, label: str) -> Sequence[int]:
        faces = next(self._entered, None)
        if faces is None:
            raise Suspended(Request(pool, rule, by, label))
        return faces
