"""Where the default policy moves, and the places among which the solver chooses."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Protocol

from enfilade.agents.searching import post_for
from enfilade.agents.vantage import Survey, survey
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight
from enfilade.geometry.bodies import Body
from enfilade.geometry.layout import Point
from enfilade.kit.verbs import Open, door_middle

USEFUL_PLACES = (
    "Moves are to at most three places within one stride: the best to shoot from, the safest, "
    "and the furthest along the way to the nearest enemy."
)

WORTH_A_TURN = 0.25
"""The gain in a place's score for which an attack is given up."""
FAIR_SHOT = 0.4
"""With a shot this good, the place is not what keeps a fighter from attacking."""
FAR = 2
"""Past this many times its useful range, a fighter closes even though it could attack."""
ROUNDS_BETWEEN_MOVES = 3
"""An attack is given up for a better place in one round of this many, or two fighters could
outflank each other for ever."""
_ENEMIES_WEIGHED = 3
_ELBOW_ROOM = 0.5


class Adviser(Protocol):
    """What positioning asks of the advisor, which in turn asks it for a better place."""

    encounter: Encounter
    actor: Any

    @property
    def fight(self) -> AnyFight: ...
    @property
    def targets(self) -> list[Any]: ...
    def allows(self, action: Action) -> bool: ...
    def best_attack(self) -> Action | None: ...


def better_place(advisor: Adviser) -> Action | None:
    """A move, or the opening of a door, that beats attacking from here."""
    fight, actor, encounter = advisor.fight, advisor.actor, advisor.encounter
    ruleset = encounter.ruleset
    if not encounter.placed:
        return None
    if not encounter.terrain.layout.walls:
        return _close_in(advisor, advisor.targets[0]) if advisor.targets else None
    stride = ruleset.stride(fight, actor)
    if not stride:
        return None
    if advisor.targets:
        return _manoeuvre(advisor, advisor.targets[:_ENEMIES_WEIGHED])
    for enemy in _known_enemies(fight, actor)[:_ENEMIES_WEIGHED]:
        # Only a view of the very ground tells that the enemy has gone.
        ground = enemy.body()._replace(posture="prone")
        views = (one.place for one in _survey(fight, actor, [ground]).best if one.shot >= FAIR_SHOT)
        if action := _first_move(advisor, views) or _head_for(advisor, enemy.at, stride):
            return action
    if not encounter.terrain.hides:
        return None
    post = post_for(encounter.terrain, actor.body(), stride, fight.scene.round)
    return _head_for(advisor, post, stride) if post else None


def useful_places(fight: AnyFight, actor: Any) -> list[Point]:
    """The places that `USEFUL_PLACES` describes, without the actor's own."""
    encounter = fight.encounter
    enemies = _known_enemies(fight, actor)[:_ENEMIES_WEIGHED] if encounter.placed else []
    if not enemies or not (stride := encounter.ruleset.stride(fight, actor)):
        return []
    found = _survey(fight, actor, [enemy.body() for enemy in enemies])
    better = (one.place for one in found.best if one.score > found.here.score)
    firing = next((place for place in better if _is_free(fight, actor, place)), actor.at)
    closing = _stop_short(fight, actor, enemies[0].at, stride)
    places = dict.fromkeys((firing, found.safest, closing))
    return [place for place in places if place != actor.at and _is_free(fight, actor, place)]


def _manoeuvre(advisor: Adviser, enemies: list[Any]) -> Action | None:
    """Among walls, with enemies in the side's sight: take cover, flank, or find a line."""
    fight, actor = advisor.fight, advisor.actor
    attack = advisor.best_attack()
    restless = fight.scene.round % ROUNDS_BETWEEN_MOVES == 1
    if attack and not restless:
        return None
    found = _survey(fight, actor, [enemy.body() for enemy in enemies])
    here, good = found.here, [one for one in found.best if one.shot >= FAIR_SHOT]
    if attack or here.shot >= FAIR_SHOT:
        better = [one for one in good if one.score > here.score + WORTH_A_TURN]
        if restless and not attack and actor.loaded:
            # A fair shot is not enough for this fighter, so a clearer one is worth the danger.
            better += [one for one in good if one.shot > here.shot + WORTH_A_TURN]
        places = (one.place for one in better if _counts(fight, actor, enemies, one.place))
        return _first_move(advisor, places) or _close_in(advisor, enemies[0])
    stride = advisor.encounter.ruleset.stride(fight, actor)
    places = (one.place for one in good)
    return _first_move(advisor, places) or _head_for(advisor, enemies[0].at, stride)


def _counts(fight: AnyFight, actor: Any, enemies: list[Any], place: Point) -> bool:
    """Whether the game itself sees a gain: a stated cover, for one, is the same everywhere."""
    ruleset, start = fight.encounter.ruleset, actor.at

    def standing() -> list[tuple[str, str, bool, bool]]:
        return [
            (
                ruleset.cover(fight, actor, enemy),
                ruleset.cover(fight, enemy, actor),
                fight.sight(actor, enemy).line,
                fight.distance(actor, enemy) <= ruleset.useful_range(fight, actor),
            )
            for enemy in enemies
        ]

    before = standing()
    actor.at = place
    try:
        return standing() != before
    finally:
        actor.at = start


def _close_in(advisor: Adviser, enemy: Any) -> Action | None:
    fight, actor, ruleset = advisor.fight, advisor.actor, advisor.encounter.ruleset
    distance, reach = fight.distance(actor, enemy), ruleset.useful_range(fight, actor)
    if distance <= reach or (distance.metres <= FAR * float(reach) and advisor.best_attack()):
        return None
    # One cell more than the gap, so that rounding to a place does not leave the actor short.
    gap = Fraction(int(distance.metres - float(reach) + fight.terrain.layout.scale + 1))
    stride = ruleset.stride(fight, actor)
    return _head_for(advisor, enemy.at, min(stride, gap)) if stride else None


def _head_for(advisor: Adviser, goal: Point, limit: Fraction) -> Action | None:
    """The next thing to do on the way to a place: open the door ahead, or walk."""
    fight, actor = advisor.fight, advisor.actor
    terrain, body = fight.terrain, actor.body()
    opener = next((v for v in advisor.encounter.ruleset.actions if issubclass(v, Open)), None)
    if opener and (near := terrain.doors_near(body)):
        door = terrain.door_toward(body, goal)
        if door is not None and door in near:
            action = opener(actor.name, door_middle(fight, door))
            return action if advisor.allows(action) else None
    # Shorter moves are tried in turn where the game shuns or refuses the longest.
    limits = (limit, limit * 2 / 3, limit / 3)
    stops = (_stop_short(fight, actor, goal, each, doors=bool(opener)) for each in limits)
    return _first_move(advisor, stops)


def _stop_short(
    fight: AnyFight, actor: Any, goal: Point, limit: Fraction, *, doors: bool = False
) -> Point:
    """The furthest place towards a goal on which no one stands; else the last that was tried."""
    terrain, body = fight.terrain, actor.body()
    place = terrain.toward(body, goal, limit, doors)
    for _ in range(3):
        if _is_free(fight, actor, place) or not (path := terrain.path(body, place, limit)):
            break
        limit = max(Fraction(path.cost.metres - terrain.layout.scale + 1e-6), Fraction(0))
        place = terrain.toward(body, goal, limit, doors)
    return place


def _first_move(advisor: Adviser, places: Iterable[Point]) -> Action | None:
    fight, actor, ruleset = advisor.fight, advisor.actor, advisor.encounter.ruleset
    for place in places:
        if place != actor.at and _is_free(fight, actor, place):
            move = ruleset.move(fight, actor, place)
            if move and not ruleset.shuns(fight, actor, place) and advisor.allows(move):
                return move
    return None


def _is_free(fight: AnyFight, actor: Any, place: Point) -> bool:
    return not any(
        math.dist(other.at, place) < _ELBOW_ROOM
        for other in (*fight.allies(actor), *fight.enemies(actor))
        if other.side == actor.side or not other.hidden
    )


def _known_enemies(fight: AnyFight, actor: Any) -> list[Any]:
    """Those in sight or remembered, nearest first."""
    known = [enemy for enemy in fight.enemies(actor) if not enemy.hidden]
    return sorted(known, key=lambda enemy: fight.distance(actor, enemy).metres)


def _survey(fight: AnyFight, actor: Any, enemies: list[Body]) -> Survey:
    ruleset = fight.encounter.ruleset
    stride, reach = ruleset.stride(fight, actor), ruleset.useful_range(fight, actor)
    return survey(fight.terrain, actor.body(), stride, reach, tuple(enemies))
