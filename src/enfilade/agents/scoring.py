"""The default policy's score for each place that a fighter might fight from.

    score = chance of getting there × harm dealt / (caution × harm risked + pace)

That is the harm that the fighter can expect to deal before it falls, or before the fight is settled
without it. Both harms are the rules' own, for one round. As a ratio, it serves a deadly game and a
slow one alike.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import add, attrgetter
from typing import Any, NamedTuple

from msgspec import Struct

from enfilade.agents.board import Duel, Stance, Stances, board_of
from enfilade.agents.firing_range import Arms
from enfilade.agents.missions import Mission
from enfilade.agents.routes import walking_metres
from enfilade.geometry.bodies import HEIGHTS, Body, Posture
from enfilade.geometry.changes import Changes
from enfilade.geometry.layout import Point
from enfilade.geometry.terrain import Terrain
from enfilade.outcomes.memory import Memory

QUARRY_WEIGHT = 3.0
COVERED = 0.7
"""A place gives cover if it leaves less than this share of the harm risked in the open."""
_LEAST_DEALT = 0.002
"""Added to the harm dealt, so that of places with no shot the safest is the best."""
_PACE_ALONE, _PACE_WITH_FRIENDS = 0.02, 0.05
"""The chance in each round that the fight is settled whatever this fighter does."""
_ON_THE_WAY = 1.5
"""Harm that is taken before the first shot counts for more: it spoils the shots to come."""
_OUTFLANKED, _MOST_UNDONE = 0.07, 0.5
"""The share of a place's cover that the enemy undoes in each turn on the way, after the first."""
_IMPATIENCE = ((24, 0.0), (16, 0.25), (8, 0.6))
"""After these rounds, this share of its caution is left to a fighter who must win by shooting."""
_STEP, _STEP_SHARE = 3.0, 0.4
"""From the open, a move of so few metres costs this share of a whole one."""
_FROM_COVER = 1.5
"""From cover, a move costs so many times as much."""
_ARMS_LENGTH = 3
_WAYS_TRIED, _STOPS_TRIED = 5, 3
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


class _Mover(NamedTuple):
    stance: Stance
    spot: Point
    stride: float
    move_cost: float
    is_in_the_open: bool


_Way = tuple[float, bool, float]
"""The attacks given up to get there; whether the way is as safe as its end; the cover undone."""
_STAYING, _NO_WAY = (0.0, True, 0.0), (math.inf, True, 0.0)
_score_of = attrgetter("score")


class Survey:
    """The places round one fighter, weighed against a few enemies."""

    def __init__(self, fight: Memory, actor: Any, enemies: Sequence[Any], mission: Mission) -> None:
        self._mission, self._board = mission, board_of(fight.encounter)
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
        # Whoever must win by fighting would only have to come out again from a place with no shot.
        self._futile = 0.0 if mission.kind == "fight" else -1.0
        self._on_the_spot = self._board.at(actor.at)
        self._postures = duel = self._duel(self._on_the_spot, self._arms)
        index = _POSTURES.index(actor.posture)
        harms = duel.dealt[index], duel.risked[index], duel.exposed[index]
        self.here = here = self._scored(self._on_the_spot.each[index], _STAYING, *harms)
        in_the_open = here.risked >= COVERED * here.exposed
        cost = fight.encounter.ruleset.move_cost * (1 if in_the_open else _FROM_COVER)
        spot = self._on_the_spot.spots[0]
        self._mover = _Mover(here.stance, spot, self._stride, cost, in_the_open)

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
                    way = _way(self._mover, hope.stance.posture, metres)
                    found = self._scored(hope.stance, way, hope.dealt, hope.risked, hope.exposed)
                    if found.score > least:
                        sure = sorted([*sure, found], key=_score_of)
                if (tried := tried + 1) == _WAYS_TRIED:
                    break
        yield from reversed(sure)

    def escapes(self) -> Iterator[Scored]:
        """A few other places, with a shot or without, best first."""
        self._futile = -1.0
        return self.best(0.0, lambda place: place != self._body.at)

    def postures(self, least: float) -> list[Scored]:
        """The other postures, on the spot, that score more than `least`, best first."""
        better = self._better(self._on_the_spot, self._postures, least)
        return sorted(better, key=_score_of, reverse=True)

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
            and math.dist(self._mover.spot, spot) <= self._stride
        ]

    def stops_on_the_way(self, goal: Point) -> Iterator[Point]:
        """A few places within a stride that bring a far goal a stride nearer, safest first."""
        terrain, body, stride = self._terrain, self._body, self._stride
        strides = math.ceil((walking_metres(terrain, body, goal) or 0) / stride - 1e-9)
        if strides < 2:
            return
        rest, end = (strides - 1) * stride + 1e-9, terrain.layout.place_to_metres(goal)
        stances = self._board.around(body.at)
        risked = self._duel(stances, self._arms.uncovered()).risked
        near = [
            (risked[n], math.dist(stances.spots[n], end), at)
            for n, at in self._board.within(stances, body, stride)
            if terrain.distance(body.moved(at), body.moved(goal)).metres <= rest
        ]
        for *_, place in sorted(near)[:_STOPS_TRIED]:
            if (walking_metres(terrain, body.moved(place), goal) or math.inf) <= rest:
                yield place

    def gains_by_closing(self) -> bool:
        """Not with a weapon that needs room, such as a grenade."""
        close = self._duel(self._board.ring(self.nearest().at, 0), self._arms.uncovered())
        return max(close.dealt, default=1) >= self.here.dealt / 2

    def has_gone_far_enough(self) -> bool:
        """Whether the fighter stands where one might have meant to go, or is out of patience."""
        is_impatient = self._caution < self._mission.caution
        return is_impatient or any(self._body.at in one.places for one in self._groups())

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
        moves = stances is not self._on_the_spot
        scores = self._scores(_ways(stances, self._mover, moves), duel)
        each, dealt, risked, exposed = stances.each, duel.dealt, duel.risked, duel.exposed
        return [
            Scored(score, each[n], dealt[n], risked[n], exposed[n])
            for n, score in enumerate(scores)
            if score > least and dealt[n] > self._futile
        ]

    def _scores(self, ways: Sequence[_Way], duel: Duel) -> list[float]:
        caution, pace, exp = self._caution, self._pace, math.exp
        fear, greed = caution * _ON_THE_WAY, self._mission.kind != "shelter"
        each = zip(ways, duel.dealt, duel.risked, duel.exposed, strict=True)
        return [
            exp(-turns * (fear * (risked if is_near else exposed) + pace))
            * (_LEAST_DEALT + greed * dealt)
            / (caution * (risked + undone * exposed) + pace)
            for (turns, is_near, undone), dealt, risked, exposed in each
        ]

    def _scored(self, stance: Stance, way: _Way, *harms: float) -> Scored:
        dealt, risked, exposed = harms
        (score,) = self._scores([way], Duel([dealt], [risked], [exposed]))
        return Scored(score, stance, *harms)

    def without_a_shot(self) -> Scored:
        """`here`, if the rules allow no attack from it after all, and so from none as poor."""
        here, self._futile = self.here, self.here.dealt
        return self._scored(here.stance, _STAYING, 0.0, here.risked, here.exposed)


@lru_cache(4096)
def _ways(stances: Stances, mover: _Mover, moves: bool) -> list[_Way]:
    """By the crow's flight. There is none to the present stance, nor any `moves` to its place."""
    return [
        _NO_WAY
        if stance == mover.stance or (moves and stance.at == mover.stance.at)
        else _way(mover, stance.posture, math.dist(mover.spot, spot))
        for stance, spot in zip(stances.each, stances.spots, strict=True)
    ]


def _way(mover: _Mover, posture: Posture, metres: float) -> _Way:
    posing = posture != "standing"
    if not metres:
        moves, is_near = float(posture != mover.stance.posture), True
    elif metres <= _STEP and mover.is_in_the_open:
        moves, is_near = _STEP_SHARE + posing, not posing
    else:
        moves, is_near = math.ceil(metres / mover.stride - 1e-9) + posing, False
    turns = moves * mover.move_cost
    return turns, is_near, min(_OUTFLANKED * max(turns - 1, 0), _MOST_UNDONE)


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
