"""Odds with one fighter at many places, worked out once for those that the rules cannot tell apart.

The rules run with the fighter at one place. If they learn of that place only by asking the fight
for distances, lines and sights, they would do the same wherever those have the same answers.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.state import Fighter, State
from enfilade.geometry.bodies import Body
from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Point
from enfilade.geometry.rays import ALL_RAYS
from enfilade.geometry.sight import Sight
from enfilade.geometry.terrain import Terrain
from enfilade.outcomes.effects import LearningFight
from enfilade.outcomes.foresight import Foresight, foresee
from enfilade.outcomes.packed import Bits
from enfilade.outcomes.tracking import Row

Result = TypeVar("Result")
_TRIALS = 1023
"""After this many all is learnt anew, which frees what held for only one place."""


class _Question(NamedTuple):
    kind: Literal["distance", "line", "shares", "likeness", "walls"]
    """The last three are of a sight, by how much of it the rules have looked at."""
    mover: Body
    """At 0,0, so that it is the same question wherever it was asked."""
    other: Body
    outward: bool = True
    """Whether it is from the mover's eyes."""
    crowd: tuple[Body, ...] = ()

    def sights(self, terrain: Terrain, places: Sequence[Point]) -> list[Sight]:
        crowd, pairs = self.crowd, self._pairs(places)
        sights = terrain.sights(pairs)
        for index, (a, b) in enumerate(pairs if crowd else ()):
            p, q, low, high = terrain.lane(a, b)
            near = [o for o in crowd if low < p * o.at[0] + q * o.at[1] < high or o.size > 1]
            if between := tuple(one for one in near if one.at not in (a.at, b.at)):
                sights[index] = terrain.sight_among(a, b, between)
        return sights

    def answers(self, terrain: Terrain, places: Sequence[Point]) -> Sequence[Hashable]:
        if self.kind == "distance":
            return [terrain.distance(*pair) for pair in self._pairs(places)]
        if self.kind == "line":
            return [masks & ALL_RAYS != ALL_RAYS for masks in terrain.masks(self._pairs(places))]
        sights = self.sights(terrain, places)
        if self.kind == "shares":
            return [(one.masks, one.visibility, one.bodies) for one in sights]
        if self.kind == "likeness":
            return [(one.masks, one.visibility, one.bodies, one.likeness) for one in sights]
        return [(one, one.bodies) for one in sights]

    def _pairs(self, places: Sequence[Point]) -> list[tuple[Body, Body]]:
        bodies, other = map(self.mover.moved, places), self.other
        return [(one, other) if self.outward else (other, one) for one in bodies]


class _PlaceItselfMatters(BaseException):
    """The rules read the place, or changed it or the map. It passes whatever they catch."""


class _Trial:
    """One fighter at one place, and what has been asked about that."""

    def __init__(self, name: str, terrain: Terrain) -> None:
        self.name, self.terrain = name, terrain
        self.place: Point = (0, 0)
        self.questions: dict[_Question, Sight | None] = {}


class _NotingFight(LearningFight):
    __slots__ = ("_number", "_trial")

    def __init__(self, encounter: Encounter, state: State, trial: _Trial) -> None:
        super().__init__(Fight(encounter, state))
        self._trial = trial
        self._number = _TRIALS << self.size
        """Bits that number the trials. To ask about the place is to read them."""
        self.size, self.varying = self._number.bit_length(), self._number

    def next_trial(self, number: int) -> None:
        self.enter(number * (self._number & -self._number))

    def add_bits(self, row: Row, name: str) -> Bits:
        if name == "at" and row.name == self._trial.name:
            raise _PlaceItselfMatters
        return super().add_bits(row, name)

    def distance(self, one: Fighter, other: Fighter) -> Distance:
        if (asked := self._ask("distance", one, other)) is None:
            return super().distance(one, other)
        return self._trial.terrain.distance(asked.mover.moved(self._trial.place), asked.other)

    def line(self, one: Fighter, other: Fighter) -> bool:
        if not self._trial.terrain.hides or (asked := self._ask("line", one, other)) is None:
            return super().line(one, other)
        return self._trial.terrain.line(asked.mover.moved(self._trial.place), asked.other)

    def sight_without_bodies(self, viewer: Fighter, target: Fighter) -> Sight:
        return self._sight(viewer, target, ()) or super().sight_without_bodies(viewer, target)

    def sight(self, viewer: Fighter, target: Fighter, ignoring: Container[str] = ()) -> Sight:
        others = (one for one in self.standing(viewer) if one is not target and not one.hidden)
        crowd = tuple(one.body() for one in others if one.name not in ignoring)
        return self._sight(viewer, target, crowd) or super().sight(viewer, target, ignoring)

    def _sight(self, viewer: Fighter, target: Fighter, crowd: tuple[Body, ...]) -> Sight | None:
        trial = self._trial
        if (asked := self._ask("shares", viewer, target, viewer.name == trial.name, crowd)) is None:
            return None
        # A new one, so that it can tell whether these rules have asked what it meets.
        sight = trial.questions[asked] or asked.sights(trial.terrain, [trial.place])[0]
        trial.questions[asked] = sight
        return sight

    def _ask(self, kind: Any, one: Fighter, other: Fighter, *more: Any) -> _Question | None:
        """Note a question about two fighters. None if it is not about the one who is moved."""
        trial = self._trial
        mover, other = (one, other) if one.name == trial.name else (other, one)
        if mover.name != trial.name:
            return None
        if self.scene.changes != trial.terrain.changes:
            raise _PlaceItselfMatters
        self.reads |= self._number
        question = _Question(kind, mover.body((0, 0)), other.body(), *more)
        trial.questions.setdefault(question)
        return question


class OddsByPlace(Generic[Result]):
    """What `read` makes of the odds of some actions, after everyone has looked round."""

    def __init__(
        self,
        fight: AnyFight,
        name: str,
        actions: Sequence[Action],
        read: Callable[[Foresight], Result],
    ) -> None:
        self._encounter, self._state = fight.encounter, fight.freeze()
        self._actions, self._read = actions, read
        self._trial = _Trial(name, fight.terrain)
        self._looking = _NotingFight(self._encounter, self._state, self._trial)
        self._foresights: dict[int, tuple[_NotingFight, Foresight]] = {}
        """One for each way that looking round can change the state."""
        self._tried = 0

    def groups(self, places: Sequence[Point]) -> Iterator[tuple[Sequence[Point], Result | Refused]]:
        """The places in groups, each with what holds when the fighter is at any of them."""
        trial = self._trial
        groups: list[tuple[Sequence[Point], frozenset[_Question]]] = [(places, frozenset())]
        while groups and places:
            group, settled = groups.pop()
            trial.place, trial.questions = group[0], {}
            try:
                shared = [self._result(self._noting)]
            except _PlaceItselfMatters:
                shared = []
            for question, sight in trial.questions.items():
                if sight:
                    question = question._replace(kind=sight.asked_for)
                if len(group) > 1 and question not in settled:
                    settled |= {question}
                    group, *rest = _split(group, question.answers(trial.terrain, group))
                    groups += [(other, settled) for other in rest]
            if shared:
                yield group, shared[0]
            for trial.place in () if shared else group:
                yield [trial.place], self._result(self._plainly)

    def _result(self, foresight: Callable[[], Foresight]) -> Result | Refused:
        try:
            return self._read(foresight())
        except Refused as refusal:
            return refusal.with_traceback(None)

    def _noting(self) -> Foresight:
        looking = self._looking
        looking.enter(0)
        self._encounter.ruleset.observe(looking)
        seen = looking.packed
        self._tried = (self._tried + 1) % _TRIALS
        if not self._tried:
            self._foresights = {}
        if seen in self._foresights:
            fight, foresight = self._foresights[seen]
            fight.next_trial(self._tried)
            foresight.run(self._actions)
        else:
            fight = _NotingFight(self._encounter, looking.unpack(seen), self._trial)
            fight.next_trial(self._tried)
            foresight = Foresight(fight, self._actions)
            self._foresights[seen] = fight, foresight
        return foresight

    def _plainly(self) -> Foresight:
        fight: AnyFight = Fight(self._encounter, self._state)
        fight[self._trial.name].at = self._trial.place
        self._encounter.ruleset.observe(fight)
        return foresee(self._encounter, fight.freeze(), self._actions)


def _split(places: Sequence[Point], answers: Sequence[Hashable]) -> list[list[Point]]:
    by_answer = defaultdict(list)
    for place, answer in zip(places, answers, strict=True):
        by_answer[answer].append(place)
    return list(by_answer.values())
