"""The default policy's score for each place that a fighter might fight from.

    score = chance of getting there × harm dealt / (caution × harm risked + pace)

That is the harm that the fighter can expect to deal before it falls, or before the fight is settled
without it. Both harms are the rules' own, for one round. As a ratio, it serves a deadly game and a
slow one alike.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from operator import add, attrgetter
from typing import Any, NamedTuple

from msgspec import Struct

from enfilade.agents.board import Duel, Stance, Stances, board_of
from enfilade.agents.firing_range import Arms
from enfilade.agents.missions import Mission
from enfilade.agents.routes import walking_metres
from enfilade.geometry.bodies import HEIGHTS, Body
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Point
from enfilade.geometry.terrain import Terrain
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
_POSTURES = tuple(HEIGHTS)


class Scored(Struct, gc=False):
    score: float
    stance: Stance
    dealt: float
    risked: float
    exposed: float


class _Outlook(NamedTuple):
    """What a fighter brings to any place."""

    arms: Arms
    stride: float
    reach: float
    pace: float
    caution: float


_score_of = attrgetter("score")


class Survey:
    """The places round one fighter, weighed against a few enemies."""

    def __init__(self, fight: Memory, actor: Any, enemies: Sequence[Any], mission: Mission) -> None:
        self._mission, self._board = mission, board_of(fight.encounter)
        self._move_cost = fight.encounter.ruleset.move_cost
        self._terrain = fight.recall(_without_smoke)
        self._frame, self._body = actor.frame, actor.body()
        self._arms, self._stride, self._reach, self._pace, self._caution = fight.recall(
            _outlook, actor, mission
        )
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
        self._on_the_spot = self._board.at(actor.at)
        self._origin = self._on_the_spot.spots[0]
        self._postures = duel = self._duel(self._on_the_spot, self._arms)
        index = _POSTURES.index(actor.posture)
        harms = duel.dealt[index], duel.risked[index], duel.exposed[index]
        self.here = Scored(self._score(0, True, *harms), self._on_the_spot.each[index], *harms)

    def best(self, least: float, allowed: Callable[[Point], bool] | None) -> Iterator[Scored]:
        """A few of the stances that score more than `least`, best first."""
        hopes = self.postures(least)
        for stances in self._groups():
            hopes += self._better(stances, self._duel(stances, self._arms.uncovered()), least)
        hopes.sort(key=_score_of, reverse=True)
        # Those scores are by the crow's flight. The real way is dear, and can only lower one.
        sure: list[Scored] = []
        tried = 0
        for hope in hopes:
            while sure and sure[-1].score >= hope.score:
                yield sure.pop()
            if allowed is None or allowed(hope.stance.at):
                metres = walking_metres(self._terrain, self._body, hope.stance.at)
                if metres is not None:
                    way = self._way(hope.stance, metres)
                    hope.score = self._score(*way, hope.dealt, hope.risked, hope.exposed)
                    if hope.score > least:
                        sure = sorted([*sure, hope], key=_score_of)
                if (tried := tried + 1) == _WAYS_TRIED:
                    break
        yield from reversed(sure)

    def postures(self, least: float) -> list[Scored]:
        """The other postures, on the spot, that score more than `least`."""
        return self._better(self._on_the_spot, self._postures, least)

    def shelters(self) -> list[Point]:
        """The places within one stride that give some cover, safest first."""
        stances = self._board.around(self._body.at)
        duel = self._duel(stances, self._arms.uncovered())
        each = zip(duel.risked, duel.exposed, stances.each, stances.spots, strict=True)
        return [
            stance.at
            for risk, bare, stance, spot in sorted(each)
            if risk < COVERED * bare
            and stance.posture == "standing"
            and math.dist(self._origin, spot) <= self._stride
        ]

    def is_a_stop(self) -> bool:
        """Whether the fighter stands where one might have meant to go, and not on the way."""
        return any(Stance(self._body.at) in stances.each for stances in self._groups())

    def nearest(self) -> Body:
        """The nearest enemy."""
        distance = self._terrain.distance
        bodies: list[Body] = [body for _, body, _ in self._enemies]
        return min(bodies, key=lambda body: distance(self._body, body).metres)

    def _groups(self) -> Iterator[Stances]:
        board, nearest = self._board, self.nearest()
        around = board.around(self._body.at)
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
            one = self._board.duel(self._terrain, stances, own, self._frame, arms, body)
            if weight != 1:
                one = Duel([weight * harm for harm in one.dealt], one.risked, one.exposed)
            whole = one if whole is None else _together(whole, one)
        assert whole is not None
        return whole

    def _better(self, stances: Stances, duel: Duel, least: float) -> list[Scored]:
        # No move is shorter than a step, and that alone rules out most places with few sums.
        moves = stances is not self._on_the_spot
        step = moves * _STEP_SHARE * self._move_cost
        hurdle = least * math.exp(step * self._pace)
        bound, slope = hurdle * self._pace - _LEAST_DEALT, hurdle * self._caution
        dealt, risked, here, found = duel.dealt, duel.risked, self.here.stance, []
        for index in [n for n, risk in enumerate(risked) if dealt[n] > bound + slope * risk]:
            stance, harms = stances.each[index], (dealt[index], risked[index], duel.exposed[index])
            if harms[0] > self._futile and (stance.at != here.at if moves else stance != here):
                way = self._way(stance, math.dist(self._origin, stances.spots[index]))
                if (score := self._score(*way, *harms)) > least:
                    found.append(Scored(score, stance, *harms))
        return found

    def _way(self, stance: Stance, metres: float) -> tuple[float, bool]:
        """The attacks that are given up to take a stance, and whether it is as good as here."""
        here = self.here
        if not metres:
            return (stance.posture != here.stance.posture) * self._move_cost, True
        posing = stance.posture != "standing"
        if metres <= _STEP and here.risked >= COVERED * here.exposed:
            return (_STEP_SHARE + posing) * self._move_cost, not posing
        return (math.ceil(metres / self._stride - 1e-9) + posing) * self._move_cost, False

    def _score(
        self, turns: float, is_near: bool, dealt: float, risked: float, exposed: float
    ) -> float:
        caution, pace = self._caution, self._pace
        on_the_way = _ON_THE_WAY * (risked if is_near else exposed)
        arrives = math.exp(-turns * (caution * on_the_way + pace))
        gain = _LEAST_DEALT + (0.0 if self._mission.kind == "shelter" else dealt)
        return arrives * gain / (caution * risked + pace)

    def without_a_shot(self) -> Scored:
        """`here`, if the rules allow no attack from it after all, and so from none as poor."""
        here, self._futile = self.here, self.here.dealt
        harms = 0.0, here.risked, here.exposed
        return Scored(self._score(0, True, *harms), here.stance, *harms)


def _together(one: Duel, other: Duel) -> Duel:
    return Duel(
        [a if a > b else b for a, b in zip(one.dealt, other.dealt, strict=True)],
        [*map(add, one.risked, other.risked)],
        [*map(add, one.exposed, other.exposed)],
    )


def _without_smoke(fight: Memory) -> Terrain:
    """Smoke soon clears, and would make every place a new one."""
    changes = fight.scene.changes
    return fight.encounter.terrain.changed(Changes(changes.toggled, changes.removed))


def _outlook(fight: Memory, actor: Any, mission: Mission) -> _Outlook:
    patience = fight.recall(_patience) if mission.kind == "fight" else 1
    return _Outlook(
        fight.recall(_arms_of, actor),
        *fight.recall(_lengths, actor),
        fight.recall(_pace, actor),
        mission.caution * patience,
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
