"""The default policy's score for each place that a fighter might fight from.

    score = chance of getting there × harm dealt / (caution × harm risked + pace)

That is the harm that the fighter can expect to deal before it falls, or before the fight is settled
without it. Both harms are the rules' own, for one round. As a ratio, it serves a deadly game and a
slow one alike.
"""

import math
from collections.abc import Callable, Iterator
from operator import add, itemgetter
from typing import Any, NamedTuple

from enfilade.agents.board import Duel, Stance, Stances, board_of
from enfilade.agents.firing_range import Arms
from enfilade.agents.missions import Mission
from enfilade.agents.routes import walking_metres
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Point
from enfilade.outcomes.memory import Memory

QUARRY_WEIGHT = 3.0
COVERED = 0.7
"""A place gives cover if it leaves less than this share of the harm risked in the open."""
_LEAST_DEALT = 0.002
"""Added to the harm dealt, so that of places with no shot the safest is the best."""
_PACE_ALONE, _PACE_WITH_FRIENDS = 0.02, 0.1
"""The chance in each round that the fight is settled whatever this fighter does."""
_ON_THE_WAY = 1.5
"""Harm that is taken before the first shot counts for more: it spoils the shots to come."""
_IMPATIENCE = ((16, 0.25), (8, 0.6))
"""After these rounds, this share of its caution is left to a fighter who must win by shooting."""
_STEP, _STEP_SHARE = 3.0, 0.4
"""From the open, a move of so few metres costs this share of a whole one."""
_ARMS_LENGTH = 3
_WAYS_TRIED = 5


class Scored(NamedTuple):
    score: float
    stance: Stance
    dealt: float
    risked: float
    exposed: float


class Survey:
    """The places round one fighter, weighed against a few enemies."""

    def __init__(self, fight: Memory, actor: Any, enemies: list[Any], mission: Mission) -> None:
        self._fight, self._actor, self._mission = fight, actor, mission
        self._board = board_of(fight.encounter)
        self._move_cost = fight.encounter.ruleset.move_cost
        changes = fight.scene.changes
        # Smoke soon clears, and would make every place a new one.
        self._terrain = fight.encounter.terrain.changed(Changes(changes.toggled, changes.removed))
        self._body = actor.body()
        self._origin = self._terrain.layout.place_to_metres(actor.at)
        self._arms = fight.recall(_arms_of, actor)
        self._stride, self._reach = fight.recall(_lengths, actor)
        self._enemies = [
            (
                fight.recall(_arms_of, enemy),
                # Only a view of the very ground tells that an enemy who was there has gone.
                enemy.body(None, None if enemy.presence == "here" else "prone"),
                QUARRY_WEIGHT if enemy.name in mission.quarry else 1.0,
            )
            for enemy in enemies
        ]
        self._futile = -1.0
        self._pace = fight.recall(_pace, actor)
        self._caution = mission.caution
        if mission.kind == "fight":
            self._caution *= fight.recall(_patience)
        self._on_the_spot = self._board.at(actor.at)
        self._postures = self._duel(self._on_the_spot, self._arms)
        index = self._on_the_spot.each.index(Stance(actor.at, actor.posture))
        dealt, risked, exposed = (row[index] for row in self._postures)
        self.here = self._scored(Stance(actor.at, actor.posture), 0, dealt, risked, exposed)

    def best(self, least: float, allowed: Callable[[Point], bool] | None) -> Iterator[Scored]:
        """A few of the stances that score more than `least`, best first."""
        hopes = self.postures(least)
        for stances in self._groups():
            hopes += self._score(stances, self._duel(stances, self._arms._replace(cover=())), least)
        hopes.sort(key=itemgetter(0), reverse=True)
        # Those scores are by the crow's flight. The real way is dear, and can only lower one.
        sure: list[Scored] = []
        tried = 0
        for hope in map(Scored._make, hopes):
            while sure and sure[-1].score >= hope.score:
                yield sure.pop()
            if allowed is None or allowed(hope.stance.at):
                metres = walking_metres(self._terrain, self._body, hope.stance.at)
                if metres is not None:
                    turns = self._turns(hope.stance, metres)
                    if (found := self._scored(hope.stance, turns, *hope[2:])).score > least:
                        sure = sorted([*sure, found], key=itemgetter(0))
                if (tried := tried + 1) == _WAYS_TRIED:
                    break
        yield from reversed(sure)

    def postures(self, least: float) -> list[Any]:
        """The other postures, on the spot, that score more than `least`."""
        return self._score(self._on_the_spot, self._postures, least)

    def shelters(self) -> list[Point]:
        """The places within one stride that give some cover, safest first."""
        stances = self._board.around(self._actor.at)
        _, risked, exposed = self._duel(stances, self._arms._replace(cover=()))
        each = zip(risked, exposed, stances.each, stances.spots, strict=True)
        return [
            stance.at
            for risk, bare, stance, spot in sorted(each)
            if risk < COVERED * bare
            and stance.posture == "standing"
            and math.dist(self._origin, spot) <= self._stride
        ]

    def is_a_stop(self) -> bool:
        """Whether the fighter stands where one might have meant to go, and not on the way."""
        return any(Stance(self._actor.at) in stances.each for stances in self._groups())

    def _groups(self) -> Iterator[Stances]:
        board, (_, nearest, _) = self._board, self._enemies[0]
        around = board.around(self._actor.at)
        yield around
        if self._mission.kind == "go" and self._mission.place:
            yield board.among(self._mission.place.spots[:9])
        if self._reach <= _ARMS_LENGTH:
            yield board.ring(nearest.at, 0)
        elif not around.each:
            yield from (board.ring(nearest.at, self._reach * share) for share in (1, 0.5, 0.25))
        elif self._terrain.distance(self._body, nearest).metres > self._reach:
            yield board.ring(nearest.at, self._reach)

    def _duel(self, stances: Stances, own: Arms) -> Duel:
        """The harm dealt to the best target, and that risked from all."""
        whole = None
        for arms, body, weight in self._enemies:
            one = self._board.duel(self._terrain, stances, own, self._body, arms, body)
            if weight != 1:
                one = one._replace(dealt=[weight * harm for harm in one.dealt])
            whole = one if whole is None else _together(whole, one)
        assert whole is not None
        return whole

    def _score(self, stances: Stances, duel: Duel, least: float) -> list[Any]:
        bound, slope = least * self._pace - _LEAST_DEALT, least * self._caution
        here, origin, found = self.here.stance, self._origin, []
        for stance, spot, dealt, risked, exposed in zip(
            stances.each, stances.spots, *duel, strict=True
        ):
            # The first test is the score with no way to go, which spares most of the sums.
            if (
                dealt > bound + slope * risked
                and dealt > self._futile
                and stance != here
                and (stance.at != here.at or stances is self._on_the_spot)
            ):
                turns = self._turns(stance, math.dist(origin, spot))
                if (one := self._scored(stance, turns, dealt, risked, exposed)).score > least:
                    found.append(one)
        return found

    def _turns(self, stance: Stance, metres: float) -> float:
        """The attacks that are given up to take a stance."""
        posing = stance.posture != ("standing" if metres else self._actor.posture)
        ducking = 0 < metres <= _STEP and self.here.risked >= COVERED * self.here.exposed
        strides = _STEP_SHARE if ducking else math.ceil(metres / self._stride - 1e-9)
        return (strides + posing) * self._move_cost

    def _scored(
        self, stance: Stance, turns: float, dealt: float, risked: float, exposed: float
    ) -> Scored:
        is_near = stance.at == self._actor.at or turns < self._move_cost
        on_the_way = _ON_THE_WAY * (risked if is_near else exposed)
        arrives = math.exp(-turns * (self._caution * on_the_way + self._pace))
        gain = _LEAST_DEALT + (0.0 if self._mission.kind == "shelter" else dealt)
        score = arrives * gain / (self._caution * risked + self._pace)
        return Scored(score, stance, dealt, risked, exposed)

    def without_a_shot(self) -> Scored:
        """`here`, if the rules allow no attack from it after all, and so from none as poor."""
        self._futile = self.here.dealt
        return self._scored(self.here.stance, 0, 0.0, *self.here[3:])


def _together(one: Duel, other: Duel) -> Duel:
    return Duel(
        [a if a > b else b for a, b in zip(one.dealt, other.dealt, strict=True)],
        [*map(add, one.risked, other.risked)],
        [*map(add, one.exposed, other.exposed)],
    )


def _arms_of(fight: Memory, fighter: Any) -> Arms:
    ruleset = fight.encounter.ruleset
    return Arms(
        board_of(fight.encounter).range.first_alike[fighter.name],
        fighter.weapon if ruleset.is_armed(fight, fighter) else None,
        tuple((field, getattr(fighter, field)) for field in ruleset.stated_cover(fighter)),
    )


def _lengths(fight: Memory, actor: Any) -> tuple[float, float]:
    """The fighter's stride, and the distance that it likes to fight at."""
    ruleset = fight.encounter.ruleset
    reach = ruleset.useful_range(fight, actor) if ruleset.is_armed(fight, actor) else 0
    return float(ruleset.stride(fight, actor)), float(reach)


def _pace(fight: Memory, actor: Any) -> float:
    return _PACE_WITH_FRIENDS if fight.allies(actor) else _PACE_ALONE


def _patience(fight: Memory) -> float:
    return next((share for after, share in _IMPATIENCE if fight.scene.round > after), 1.0)
