"""How far a fighter can go, which ways are open, and what going does."""

from typing import NamedTuple

from msgspec.structs import replace

from enfilade.kit import Length, Point, Refused, memoised, way
from enfilade.kit.moving import Waypoints, count_diagonals, cut_short, places
from enfilade.kit.space import Path
from enfilade.kit.words import place_text
from enfilade.rulesets.bands.attack.cover import leave_cover
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.areas import is_on_the_way
from enfilade.rulesets.bands.model.events import Shifted, Travelled
from enfilade.rulesets.bands.model.state import Fight, Fighter, FireZone
from enfilade.rulesets.bands.model.tags import is_vehicle, traits_of
from enfilade.rulesets.bands.model.vocabulary import (
    BANDS,
    CATEGORIES,
    RANK,
    Band,
    BandWord,
    Category,
    band_named,
    title,
)
from enfilade.rulesets.bands.perception.targeting import UNSEEN, by_sight, own_contact, shift

RULE = "bands.movement"
Destination = Point | BandWord
"""A place, or the band at which to end up from another fighter."""


class Leg(NamedTuple):
    """A move that has been checked: a path on a map, or a new band from `other` with none."""

    long: bool
    """Whether it is more than a Step."""
    path: Path | None = None
    other: str = ""
    band: Band = "engaged"
    through: Waypoints = ()


@memoised
def cells_for(fight: Fight, fighter: Fighter, category: Category) -> int:
    """How far a category goes, after what shifts it."""
    traits, numbers = traits_of(fight, fighter), fight.rules.movement
    slow = (
        traits.slow
        or (fighter.armour.value >= numbers.heavy_armour and not is_vehicle(fight, fighter))
        or fighter.footing == "difficult"
        or conditions.is_seriously_hurt(fight, fighter)
        or conditions.is_suppressed(fight, fighter)
    )
    rung = max(CATEGORIES.index(category) + traits.quick - slow, 0)
    return numbers.cells[CATEGORIES[rung]] if rung < len(CATEGORIES) else numbers.past_sprint


def reach_of(fight: Fight, fighter: Fighter, category: Category) -> Length:
    return distance.length_of(fight, cells_for(fight, fighter, category))


def crossing(fight: Fight, start: Band, end: Band) -> int:
    """The cells that it takes to change band with no map."""
    near, far = sorted((RANK[start], RANK[end]))
    return sum(fight.rules.movement.crossing[band] for band in BANDS[near + 1 : far + 1])


def plan_leg(
    fight: Fight,
    fighter: Fighter,
    to: Destination,
    other: Fighter | None,
    category: Category,
    through: Waypoints = (),
) -> Leg:
    """Raises `Refused` for a move that is too long for its category."""
    if through and isinstance(to, str):
        raise Refused(RULE, "`through` needs a place to end at, as in to=4,7")
    if isinstance(to, str):
        if other is None or other is fighter:
            raise Refused(RULE, f"to={to} needs someone to measure from, as in: move NAME to={to}")
        if not fight.encounter.placed:
            return _change_of_band(fight, fighter, band_named(to), other, category)
        to = _place_at(fight, fighter, band_named(to), other, category)
    elif not fight.encounter.placed:
        raise Refused(RULE, "there is no map: name someone and a band, as in: move NAME to=near")
    limit = reach_of(fight, fighter, category)
    try:
        leg = walk_to(fight, fighter, to, limit, through)
    except Refused as refusal:
        if refusal.rule != RULE:
            raise
        cost = way(fight, fighter, to, None, RULE, through).cost
        raise Refused(
            RULE,
            f"the way to {place_text(to)} is {distance.length_text(fight, cost)}, and "
            f"{fighter.name}'s {title(category)} goes {distance.length_text(fight, limit)}",
        ) from None
    return leg


def walk_to(
    fight: Fight, fighter: Fighter, to: Point, limit: Length | None = None, through: Waypoints = ()
) -> Leg:
    return leg_along(fight, way(fight, fighter, to, limit, RULE, through), through)


def way_on(fight: Fight, fighter: Fighter, to: Point, through: Waypoints = ()) -> Leg:
    """The way of a move that is under way, which someone newly seen on it cannot undo."""
    try:
        return walk_to(fight, fighter, to, None, through)
    except Refused:
        path = fight.terrain.path(fighter.body(), to, None, through)
        return leg_along(fight, path) if path else walk_to(fight, fighter, fighter.at)


def leg_along(fight: Fight, path: Path, through: Waypoints = ()) -> Leg:
    step = distance.length_of(fight, fight.rules.movement.cells["step"])
    return Leg(path.cost > step, path, through=through)


def _change_of_band(
    fight: Fight, fighter: Fighter, band: Band, other: Fighter, category: Category
) -> Leg:
    now = distance.known_band(fight, fighter, other)
    needed, cells = crossing(fight, now, band), cells_for(fight, fighter, category)
    if needed > cells:
        raise Refused(
            RULE,
            f"from {title(now)} to {title(band)} is {needed} cells, "
            f"and {fighter.name}'s {title(category)} goes {cells}",
        )
    return Leg(needed > fight.rules.movement.cells["step"], None, other.name, band)


def _place_at(
    fight: Fight, fighter: Fighter, band: Band, other: Fighter, category: Category
) -> Point:
    terrain, body = fight.terrain, other.body()
    for place in places(fight, fighter, reach_of(fight, fighter, category)):
        apart = terrain.distance(fighter.body(place), body)
        if place != other.at and distance.band_at(fight, apart) == band:
            return place
    reason = f"no place within {fighter.name}'s {title(category)} is at {title(band)}"
    raise Refused(RULE, f"{reason} from {other.name}")


def fire_across(fight: Fight, fighter: Fighter, leg: Leg) -> list[FireZone]:
    """The zones that a move starts in, passes through or ends in."""
    zones = conditions.zones_on(fight, fighter)
    for zone in fight.scene.zones:
        if zone in zones or not conditions.endangers(fight, zone, fighter):
            continue
        cells = fight.rules.area.cells[zone.intent]
        if leg.path and zone.at:
            zones += [zone] * is_on_the_way(
                fight, conditions.area_of(fight, zone), fighter, leg.path
            )
        elif leg.other in zone.names and RANK[leg.band] <= RANK[distance.band_filled(fight, cells)]:
            zones.append(zone)
    return zones


def is_barred(fight: Fight, fighter: Fighter, leg: Leg) -> bool:
    return leg.long and (fighter.cover == "under-fire" or bool(fire_across(fight, fighter, leg)))


def require_open_way(fight: Fight, fighter: Fighter, leg: Leg) -> None:
    if is_barred(fight, fighter, leg):
        reason = f"that way is under fire: {fighter.name} can step, or must cross or take-cover"
        raise Refused("bands.kill-zone", reason)


def travel(fight: Fight, fighter: Fighter, leg: Leg, *, unseen: bool = False) -> None:
    """Make the move. More than a Step leaves behind what was stated of the old place."""
    if leg.path is None:
        _shift_bands(fight, fighter, fight[leg.other], leg.band)
    else:
        path = cut_short(fight, fighter, leg.path)
        leg = leg if path is leg.path else leg_along(fight, path)
        if path.cost > 0:
            fighter.left = fighter.left or fighter.at
            fighter.at, fighter.dragging = path.points[-1], None
            count_diagonals(fight, fighter, path)
            fight.tell(Travelled(fighter.name, fighter.at, distance.length_text(fight, path.cost)))
    conditions.stir(fight, fighter)
    if not leg.long:
        return
    if fighter.cover not in ("moving", "under-fire") and not (
        unseen and fighter.cover == "concealed"
    ):
        leave_cover(fighter)
    fighter.fragile, fighter.sheltered = None, False
    if fighter.targeting in ("clear", "obscured") and not fight.encounter.terrain.open:
        fighter.targeting = None
    if not (unseen or fighter.hidden):
        be_noticed(fight, fighter)


@memoised
def be_noticed(fight: Fight, fighter: Fighter) -> None:
    """Give a step of targeting to each enemy who has a line, and had lost the fighter."""
    watchers = [
        enemy
        for enemy in conditions.foes(fight, fighter)
        if (enemy.contacts or fighter.targeting)
        and (contact := own_contact(fight, enemy, fighter)).state in UNSEEN
        and contact.source != "sight"
        and by_sight(fight, enemy, fighter) != "hidden"
    ]
    shift(fight, watchers, fighter, 1, "movement", "route-improve")


def _shift_bands(fight: Fight, fighter: Fighter, other: Fighter, band: Band) -> None:
    """Those Engaged with the other share the new band; those Engaged with the mover are left."""
    for third in fight.fighters:
        if third is fighter or third is other:
            continue
        if distance.within(fight, third, other, "engaged"):
            distance.state_band(fight, fighter.name, third.name, band)
        elif distance.within(fight, third, fighter, "engaged"):
            distance.state_band(fight, fighter.name, third.name, "near")
    distance.state_band(fight, fighter.name, other.name, band)
    fighter.dragging = None
    fight.tell(Shifted(fighter.name, other.name, band))


def leave_zones(fight: Fight, fighter: Fighter) -> None:
    """With no map, a zone holds fighters by name."""
    fight.scene.zones = tuple(
        replace(zone, names=tuple(name for name in zone.names if name != fighter.name))
        for zone in fight.scene.zones
    )


def require_place(fight: Fight, place: Point) -> None:
    if not fight.encounter.placed:
        raise Refused("bands.band", "there is no map for at= to be on: name a fighter")
    try:
        fight.encounter.terrain.check_place(place)
    except ValueError as error:
        raise Refused("bands.band", str(error)) from None
