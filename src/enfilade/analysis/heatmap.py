"""The exact chance of a hit, with the shooter or the target moved to every place in turn."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from enfilade.analysis.alike_places import OddsByPlace
from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError, Refused
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.knowledge import known_names
from enfilade.core.parsing import bind_planned, find_fighter
from enfilade.core.records import mentions
from enfilade.core.state import State, Trace
from enfilade.geometry import compiling
from enfilade.geometry.layout import Box, Layout, Point
from enfilade.geometry.lengths import Length, show
from enfilade.geometry.rays import ALL_RAYS
from enfilade.outcomes.foresight import Foresight

MOST_PLACES = 40_000
MARGIN = 9.0
"""Metres that a map with no `size` is carried on past everything on it."""
_USUAL_CELLS = 10_000
_USUAL_POINTS = 3_600
_PLACES_TRIED = 40
_ROUND_STEPS = [Length(Fraction(digit, 4) * 10**power) for power in range(7) for digit in (1, 2, 4)]


class Chance(Struct, frozen=True):
    at: Point
    hit: Fraction | None
    """None where the rules refuse the attack."""


class Heatmap(Struct, frozen=True):
    method: Literal["exact"]
    shooter: str
    target: str
    moving: str
    """Whichever of the two is tried at every place."""
    actions: tuple[str, ...]
    step_m: float
    places: tuple[Chance, ...]
    assumptions: tuple[str, ...]


@compiling.may_wait()
def hit_chances(
    encounter: Encounter,
    state: State,
    name: str,
    role: Literal["shooter", "target"],
    other: str | None,
    texts: Sequence[str],
    step: float | str | None,
    progress: Callable[[int, int], None] | None,
) -> Heatmap:
    fight: AnyFight = Fight(encounter, state)
    names = known_names(fight)
    fixed = fight[find_fighter(name, names)]
    moving = _other(fight, fixed, other)
    shooter, target = (fixed.name, moving.name) if role == "shooter" else (moving.name, fixed.name)
    layout = encounter.terrain.layout
    box = fight.terrain.extent((fight[known].at for known in names), MARGIN)
    spacing = _spacing(layout, box, step)
    places = [place for place in _lattice(layout, box, spacing) if place != fixed.at]
    chosen = [
        bind_planned(f"_: {text}", encounter.ruleset, shooter, target, names) for text in texts
    ]

    def moved(place: Point) -> State:
        draft = _put(encounter, state, moving.name, fixed.name, place)
        encounter.ruleset.observe(draft)
        return draft.freeze()

    if not chosen:
        trials = map(moved, _trial(fight, fixed, moving, places))
        chosen = [_first_attack(encounter, shooter, target, trials)]

    draft = _put(encounter, state, moving.name, fixed.name, moving.at)
    odds = OddsByPlace(draft, moving.name, chosen, partial(_hit, target))
    hits: dict[Point, Fraction | Refused] = {}
    for alike, hit in odds.groups(places):
        for place in alike:
            hits[place] = hit
            if progress:
                progress(len(hits), len(places))
    chances: list[Chance] = []
    refusals: dict[str, Refused] = {}
    for place in places:
        if isinstance(hit := hits[place], Refused):
            refusals.setdefault(hit.rule, hit)
            chances.append(Chance(place, None))
        else:
            chances.append(Chance(place, hit))
    if refusals and all(chance.hit is None for chance in chances):
        raise next(iter(refusals.values()))
    best = max(chances, key=lambda chance: chance.hit or 0, default=Chance(moving.at, None))
    kept = _common_notes(encounter, moving.name, moved(moving.at), moved(best.at))
    notes = ", ".join([moving.posture, *kept])
    assumptions = ["Turn order is set aside, and no one else acts."]
    assumptions.append(f"At every place, {moving.name} has the map's cover and is: {notes}.")
    assumptions += [f"Refused at some places, such as: {refusal}" for refusal in refusals.values()]
    words = tuple(map(str, chosen))
    return Heatmap(
        "exact",
        shooter,
        target,
        moving.name,
        words,
        float(spacing),
        tuple(chances),
        (*assumptions,),
    )


def _other(fight: AnyFight, fixed: Any, given: str | None) -> Any:
    if given is not None:
        other = fight[find_fighter(given, known_names(fight))]
        if other is fixed:
            raise InputError(f"{fixed.name} cannot be both the shooter and the target")
        return other
    enemies = fight.enemies(fixed)
    if not enemies:
        raise InputError(f"{fixed.name} has no known enemy who is up, to try at every place")
    return min(enemies, key=lambda enemy: fight.distance(fixed, enemy).metres)


def _put(encounter: Encounter, state: State, name: str, fixed: str, place: Point) -> AnyFight:
    """A draft with one fighter at a place, and the two as if they had not yet met."""
    fight: AnyFight = Fight(encounter, state)
    fighter = fight[name]
    fighter.at, fighter.hidden, fighter.presence = place, False, "here"
    for field in encounter.ruleset.stated_cover(fighter):
        setattr(fighter, field, None)  # It was stated for where the fighter really is.
    for one in (fighter, fight[fixed]):
        one.traces = tuple(Trace(side) for side in encounter.sides if side != one.side)
    return fight


def _common_notes(encounter: Encounter, name: str, *states: State) -> list[str]:
    """What is said of a fighter in all these states, and so does not come from its place."""
    fights: list[AnyFight] = [Fight(encounter, state) for state in states]
    first, *rest = (list(encounter.ruleset.notes(fight, fight[name])) for fight in fights)
    return [note for note in first if all(note in notes for notes in rest)]


def _hit(target: str, foresight: Foresight) -> Fraction:
    hits = (weight for struck, weight in foresight.ends_of(target) if struck)
    return Fraction(sum(hits), foresight.total)


def _trial(fight: AnyFight, fixed: Any, moving: Any, places: list[Point]) -> list[Point]:
    """A few places at which to look for a legal attack: in line, and spread from far to near."""
    body = fixed.body()
    masks = fight.terrain.masks((body, moving.body(place)) for place in places)
    in_line = [at for at, rays in zip(places, masks, strict=True) if ~rays & ALL_RAYS] or [*places]
    in_line.sort(key=lambda place: math.dist(place, fixed.at))
    return in_line[:: len(in_line) // _PLACES_TRIED + 1][::-1]


def _first_attack(
    encounter: Encounter, shooter: str, target: str, states: Iterable[State]
) -> Action:
    refusal: Refused | None = None
    for state in states:
        fight: AnyFight = Fight(encounter, state)
        for action in flow.candidates(fight, fight[shooter], [fight[target]]):
            if action.role == "attack" and target in mentions(action):
                try:
                    flow.act_alone(Fight(encounter, state), action)
                except Refused as error:
                    refusal = refusal or error
                else:
                    return action
    raise refusal or InputError(f"{shooter} has no attack to make on {target}")


def _spacing(layout: Layout, box: Box, step: float | str | None) -> Fraction:
    """The metres between places: whole cells on a grid."""
    width, height = box[2] - box[0], box[3] - box[1]

    def count(spacing: Fraction) -> float:
        return max(width / spacing, 1) * max(height / spacing, 1)

    if step is None and layout.grid == "none":
        return next(size for size in _ROUND_STEPS if count(size) <= _USUAL_POINTS)
    if step is None:
        cells = math.ceil(math.sqrt(count(layout.cell) / _USUAL_CELLS))
        while count(cells * layout.cell) > _USUAL_CELLS:
            cells *= 2
        return cells * layout.cell
    try:
        spacing: Fraction = Length.parse(step)
    except ValueError as error:
        raise InputError(f"step: {error}") from None
    if spacing and layout.grid != "none":
        spacing = max(round(spacing / layout.cell), 1) * layout.cell
    if spacing < 0.01 or count(spacing) > MOST_PLACES:
        raise InputError(
            f"step: {show(spacing)} gives more than {MOST_PLACES:,} places; give a longer one"
        )
    return spacing


def _lattice(layout: Layout, box: Box, spacing: Fraction) -> list[Point]:
    left, top, right, bottom = box
    pitch = spacing if layout.grid == "none" else spacing / layout.cell
    corners = [layout.metres_to_point((x, y)) for x in (left, right) for y in (top, bottom)]
    xs, ys = (
        [float(n * pitch) for n in range(math.floor(min(ends) / pitch), int(max(ends) / pitch) + 1)]
        for ends in zip(*corners, strict=True)
    )

    def shown(place: Point) -> bool:
        x, y = layout.place_to_metres(place)
        return left <= x <= right and top <= y <= bottom and layout.contains(place)

    return [(x, y) for y in ys for x in xs if shown((x, y))]
