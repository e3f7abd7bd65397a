"""What a side may know of the game's own state, and the phrases that describe it."""

from collections.abc import Iterator

from msgspec.structs import replace

from enfilade.kit import Length, Point, memoised
from enfilade.kit.space import is_watched
from enfilade.kit.words import counted, place_text
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.state import Fight, Fighter, FireZone
from enfilade.rulesets.bands.model.vocabulary import BANDS, RANK, either, title
from enfilade.rulesets.bands.perception.targeting import targeting_of
from enfilade.rulesets.bands.support.resources import carried_grenades

_MARKS = {
    "pinned": "pinned",
    "shot-at": "shot at",
    "set-up": "set up",
    "rushing": "rushing",
    "jammed": "jammed",
    "warded": "warded",
    "shielded": "shielded",
}
_MOST_NAMED = 6
_Names = frozenset[str]


def veil(fight: Fight, side: str) -> None:
    fighters = fight.fighters
    unknown = frozenset(one.name for one in fighters if one.presence == "unknown")
    unseen = frozenset(one.name for one in fighters if one.presence != "here")
    for fighter in fighters:
        if fighter.presence == "remembered":
            fighter.targeting = "concealed"
        if unseen:
            _veil_fighter(fight, fighter, unknown, unseen)
    scene = fight.scene
    scene.clouds = tuple(
        cloud
        for cloud in scene.clouds
        if (cloud.zone in scene.changes.zones if cloud.zone else cloud.fighter not in unseen)
    )
    scene.looked = scene.changes
    _veil_momentum(fight, side)
    if not fight.encounter.placed:
        _misplace_the_spoofed(fight, side)
    if unknown:
        _veil_order(fight, unknown)
    if unseen:
        _veil_scene(fight, side, unknown, unseen)


@memoised
def _veil_momentum(fight: Fight, side: str) -> None:
    scene = fight.scene
    for unaware in scene.unaware:
        if unaware.side == side:
            scene.momentum = unaware.holder
    scene.unaware = ()


@memoised
def _veil_order(fight: Fight, unknown: _Names) -> None:
    fight.scene.to_act = tuple(name for name in fight.scene.to_act if name not in unknown)


@memoised
def _veil_scene(fight: Fight, side: str, unknown: _Names, unseen: _Names) -> None:
    scene = fight.scene
    scene.pairs = tuple(pair for pair in scene.pairs if unknown.isdisjoint(pair.between))
    scene.zones = tuple(
        replace(
            zone,
            owner="" if zone.owner in unseen else zone.owner,
            names=tuple(name for name in zone.names if name not in unknown),
        )
        for zone in scene.zones
        if zone.owner not in unseen or _is_in_sight(fight, side, zone, unseen)
    )
    scene.threats = tuple(
        replace(
            threat,
            spotter=None if threat.spotter in unknown else threat.spotter,
            targets=tuple(name for name in threat.targets if name not in unknown),
        )
        for threat in scene.threats
        if not threat.targets
        or (threat.area and threat.at and threat.side in fight.encounter.friends[side])
        or not (unknown.issuperset(threat.targets) or unseen.issuperset(threat.concerned))
    )
    if scene.broken:
        beside = {one.fragile for one in fight.fighters if one.name not in unseen}
        out_of_sight = {fight[name].fragile for name in unseen} - beside
        scene.broken = tuple(thing for thing in scene.broken if thing not in out_of_sight)


def _is_in_sight(fight: Fight, side: str, zone: FireZone, unseen: _Names) -> bool:
    if zone.at is None:
        return not unseen.issuperset(zone.names)
    radius = distance.length_of(fight, fight.rules.area.cells[zone.intent])
    return is_watched(fight, side, zone.at, radius)


@memoised
def _veil_fighter(fight: Fight, fighter: Fighter, unknown: _Names, unseen: _Names) -> None:
    """A lock is felt even when its holder is not known."""
    fighter.seen -= unseen
    fighter.flanked_by -= unknown
    fighter.drones = tuple(name for name in fighter.drones if name not in unknown)
    fighter.contacts = tuple(one for one in fighter.contacts if one.target not in unseen)
    fighter.locks = tuple(
        replace(lock, holder="") if lock.holder in unknown else lock for lock in fighter.locks
    )


def _misplace_the_spoofed(fight: Fight, side: str) -> None:
    """With no map, a decoy seems one band further off."""
    team = [fight[name] for name in conditions.teams(fight)[side]]
    for enemy in conditions.foes(fight, team[0]):
        for watcher in team if enemy.decoy else ():
            band = distance.band_between(fight, watcher, enemy)
            if band and targeting_of(fight, watcher, enemy) == "spoofed":
                further = BANDS[min(RANK[band] + 1, len(BANDS) - 1)]
                distance.state_band(fight, watcher.name, enemy.name, further)


def notes(fight: Fight, fighter: Fighter) -> Iterator[str]:
    if fighter.down:
        return
    for name, count in carried_grenades(fight, fighter).items():
        yield f"{name} ×{count}"
    phrases = {
        "npc": fighter.npc,
        title(fighter.cover or "exposed"): fighter.cover not in (None, "concealed"),
        "suppressed": "pinned" not in fighter.marks and conditions.is_suppressed(fight, fighter),
        "in a kill zone": bool(conditions.zones_on(fight, fighter)),
        f"{fighter.pressure} pressure": fighter.pressure,
        f"weapon {title(fighter.resource)}": fighter.resource != "ready",
        "jammed": fighter.jammed,
        "in a crowd": fighter.crowd,
        f"by {fighter.fragile}": fighter.fragile,
        f"{fighter.footing} footing": fighter.footing,
        "in smoke": conditions.in_smoke(fight, fighter),
        "in shelter": fighter.sheltered,
        counted(fighter.steps, "position step"): fighter.steps,
        "out of the kill zone": fighter.crossed,
        "flanked": fighter.flanked_by,
    }
    yield from (phrase for phrase, holds in phrases.items() if holds)
    yield from (phrase for mark, phrase in _MARKS.items() if mark in fighter.marks)
    for lock in fighter.locks:
        life = f", {counted(lock.rounds, 'round')} left" if lock.rounds else ""
        yield f"tracked by {lock.source} (confidence {lock.confidence}{life})"
    yield from _targeting_notes(fight, fighter)


def _targeting_notes(fight: Fight, fighter: Fighter) -> Iterator[str]:
    """How the enemies who can be seen stand towards the fighter, where it is not Clear Line."""
    observers: dict[str, list[str]] = {}
    enemies = [enemy for enemy in conditions.foes(fight, fighter) if enemy.presence == "here"]
    for enemy in enemies:
        observers.setdefault(targeting_of(fight, enemy, fighter), []).append(enemy.name)
    for state, names in observers.items():
        if state != "clear" and not fighter.hidden:
            whom = either(names, "and") if len(names) <= _MOST_NAMED else f"{len(names)} enemies"
            yield title(state) if len(names) == len(enemies) else f"{title(state)} to {whom}"


def scene_notes(fight: Fight) -> Iterator[str]:
    scene = fight.scene
    if scene.momentum:
        yield f"{scene.momentum} has momentum"
    for threat in scene.threats:
        ways = either(fight.rules.scale.threats[threat.kind].ways_out)
        yield f"{threat.name} lands in {counted(threat.rounds or 0, 'round')} (ways out: {ways})"
    for zone in scene.zones:
        where = place_text(zone.at) if zone.at else either(zone.names or ["no one"], "and")
        yield f"{zone.owner or 'someone unseen'} keeps up {zone.intent} on {where}"
    yield from (f"{thing} is damaged" for thing in scene.broken)
    if not fight.encounter.placed and fight.options.band:
        yield f"enemies are at {title(fight.options.band)}, unless stated"
    for pair in scene.pairs:
        if not any(fight[name].down for name in pair.between):
            yield f"{either(pair.between, 'and')}: {title(pair.band)}"


def markers(fight: Fight) -> Iterator[tuple[str, Point, Length]]:
    for zone in fight.scene.zones:
        if zone.at:
            yield (
                zone.intent,
                zone.at,
                distance.length_of(fight, fight.rules.area.cells[zone.intent]),
            )
    for threat in fight.scene.threats:
        if threat.at:
            cells = fight.rules.scale.threats[threat.kind].cells
            yield f"{threat.name} ({threat.rounds})", threat.at, distance.length_of(fight, cells)
