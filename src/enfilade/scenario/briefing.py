"""A scenario as one viewer is shown it."""

from msgspec import Struct

from enfilade.core.actions import quoted
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight
from enfilade.geometry.layout import Point
from enfilade.geometry.shapes import Circle
from enfilade.scenario.conditions import Condition, Conditions, due_round, rounds_held, wording
from enfilade.scenario.model import scenario_of
from enfilade.scenario.places import Place


class ObjectiveSituation(Struct, frozen=True):
    name: str
    side: str | None
    when: tuple[str, ...]
    secret: bool
    progress: str = ""
    """How far it has got, as in "2 of 3 down", where that can be counted."""


class PlaceSituation(Struct, frozen=True):
    """A circle or a polygon. Its points are in the coordinates of walls and zones."""

    exit: bool
    at: Point
    """A place to stand, at its middle."""
    centre: Point | None = None
    radius_m: float | None = None
    points: tuple[Point, ...] = ()


def brief(fight: AnyFight, side: str | None) -> tuple[ObjectiveSituation, ...]:
    """The objectives that a side may know of. `fight` is its view."""
    shown = []
    for one in scenario_of(fight.encounter).objectives_for(side):
        named = one.name != wording(one.when)
        when = told(fight, one.when, discreet=named)
        name = one.name if named else " and ".join(when)
        progress = ", ".join(filter(None, (_progress(fight, each) for each in one.when)))
        shown.append(ObjectiveSituation(name, one.side, when, one.secret, progress))
    return tuple(shown)


def told(fight: AnyFight, conditions: Conditions, discreet: bool = False) -> tuple[str, ...]:
    """Conditions in words. In a side's view they name no reserve that it does not know of and, if
    `discreet`, no one at all whom it does not."""
    role = scenario_of(fight.encounter).role

    def words(condition: Condition) -> str:
        secret = [name for name in condition.who if discreet or role(name).arrives]
        if sum(fight[name].presence == "unknown" for name in secret) < max(len(condition.who), 1):
            return condition.text
        where = f" {quoted(condition.place.name)}" if condition.place else ""
        return f"{'not ' * condition.negated}{condition.kind} someone{where}"

    return tuple(map(words, conditions))


def _progress(fight: AnyFight, condition: Condition) -> str:
    if condition.negated:
        return ""
    if condition.kind == "holds":
        held = rounds_held(fight, condition)
        return f"held {held} of {condition.rounds}" if held else ""
    met = sum(condition.is_met_by(fight, fight[name]) for name in condition.who)
    # How many there are in all would tell of reserves, and being seen of unseen watchers.
    if not met or len(condition.who) < 2 or condition.kind == "seen":
        return ""
    return f"{met}{f' of {condition.least}' * bool(condition.least)} {condition.kind}"


def clock(encounter: Encounter, side: str | None) -> int | None:
    """The last round that can be played, by the objectives that a side knows of."""
    due = (due_round(one.when) for one in scenario_of(encounter).objectives_for(side))
    return min((first - 1 for first in due if first is not None), default=None)


def places_of(encounter: Encounter) -> dict[str, PlaceSituation]:
    return {name: _drawn(place) for name, place in scenario_of(encounter).places.items()}


def _drawn(place: Place) -> PlaceSituation:
    def point(metres: Point) -> Point:
        x, y = place.terrain.layout.metres_to_point(metres)
        return round(x, 6), round(y, 6)

    shape = place.shape
    if isinstance(shape, Circle):
        return PlaceSituation(place.exit, place.middle, point(shape.centre), shape.radius)
    return PlaceSituation(place.exit, place.middle, points=tuple(map(point, shape.corners)))
