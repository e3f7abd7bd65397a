"""What an encounter can get wrong, and what follows from what it states."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from enfilade.kit.words import match, quote, suggest
from enfilade.rulesets.bands.attack import threats
from enfilade.rulesets.bands.attack.pressure import EDGES, PRESSURES
from enfilade.rulesets.bands.attack.wounds import let_go
from enfilade.rulesets.bands.model.distance import state_band
from enfilade.rulesets.bands.model.state import Extras, Fight, Fighter, Pair, Stated, Threat
from enfilade.rulesets.bands.model.vocabulary import band_named
from enfilade.rulesets.bands.perception.stealth import false_place
from enfilade.rulesets.bands.perception.targeting import stated_targeting


def _unknown(
    path: str, noun: str, words: Iterable[str | None], known: Iterable[str]
) -> Iterator[str]:
    for word in words:
        if word is not None and match(word, known) is None:
            own = f" Declare your own in [{noun}s.NAME]." if noun in ("tag", "talent") else ""
            hint = suggest(word, known)
            stop = "." if own and not hint.endswith(("?", "…")) else ""
            yield f"{path}: unknown {noun} {quote(word)}; {hint}{stop}{own}"


def problems(fight: Fight) -> Iterator[str]:
    encounter, options, rules = fight.encounter, fight.options, fight.rules
    yield from _trait_problems(fight)
    yield from _unknown("options.momentum", "side", [options.momentum], encounter.sides)
    yield from _unknown("rules.pressure.causes", "cause", rules.pressure.causes, PRESSURES)
    yield from _unknown("rules.edge.causes", "cause", rules.edge.causes, EDGES)
    verbs = encounter.ruleset.rulebook["detection"].numbers["needs"]
    yield from _unknown("rules.detection.needs", "verb", rules.detection.needs, verbs)
    for era, row in rules.era.eras.items():
        yield from _unknown(
            f"rules.era.eras.{era}.weapon", "weapon", [row.weapon], encounter.weapons
        )
    if options.measure != "metres" and encounter.terrain.layout.grid != "none":
        yield "options.measure: a grid counts cells; leave this out, or take the grid away"
    for fighter in fight.fighters:
        yield from _owner_problems(fight, fighter)
    for index, pair in enumerate(encounter.extras.pairs):
        yield from _pair_problems(fight, f"pairs[{index}]", pair)
    for index, threat in enumerate(encounter.extras.threats):
        yield from _threat_problems(fight, f"threats[{index}]", threat)


def _trait_problems(fight: Fight) -> Iterator[str]:
    extras: Extras = fight.encounter.extras
    tags, talents = fight.rules.tag.tags | extras.tags, fight.rules.tag.talents | extras.talents
    for section, traits in (("tags", tags), ("talents", talents)):
        for name, trait in traits.items():
            yield from _unknown(f"{section}.{name}.like", "tag", trait.like, tags)
    for era, row in fight.rules.era.eras.items():
        yield from _unknown(f"rules.era.eras.{era}.tags", "tag", row.tags, tags)
    for name, weapon in fight.encounter.weapons.items():
        yield from _unknown(f"weapons.{name}.tags", "tag", getattr(weapon, "tags", ()) or (), tags)
    for fighter in fight.fighters:
        yield from _unknown(f"fighters.{fighter.name}.tags", "tag", fighter.tags, tags)
        yield from _unknown(f"fighters.{fighter.name}.talents", "talent", fighter.talents, talents)


def _owner_problems(fight: Fight, fighter: Fighter) -> Iterator[str]:
    path, names = f"fighters.{fighter.name}.owner", fight.encounter.names
    yield from _unknown(path, "fighter", [fighter.owner], names)
    name = match(fighter.owner, names) if fighter.owner else None
    if name and (fight[name].side != fighter.side or fight[name].owner):
        yield f"{path}: expected someone on the same side who has no owner, found {quote(name)}"


def _pair_problems(fight: Fight, path: str, pair: Pair) -> Iterator[str]:
    yield from _unknown(f"{path}.between", "fighter", pair.between, fight.encounter.names)
    if match(pair.between[0], pair.between[1:]):
        yield f"{path}.between: expected two fighters, found {quote(pair.between[0])} twice"
    if fight.encounter.placed:
        yield f"{path}: places give the bands; leave out every `at`, or else the pair"


def _threat_problems(fight: Fight, path: str, threat: Threat) -> Iterator[str]:
    encounter = fight.encounter
    yield from _unknown(f"{path}.side", "side", [threat.side], encounter.sides)
    yield from _unknown(f"{path}.spotter", "fighter", [threat.spotter], encounter.names)
    yield from _unknown(f"{path}.targets", "fighter", threat.targets, encounter.names)
    if threat.area and not (threat.at or threat.targets):
        yield f"{path}.area: it needs a centre; give `at` or `targets`"
    if threat.at is not None and not encounter.placed:
        yield f"{path}.at: the fighters have no places; name `targets` instead"
    elif threat.at is not None:
        try:
            encounter.terrain.check_place(threat.at)
        except ValueError as error:
            yield f"{path}.at: {error}"


def prepare(fight: Fight) -> None:
    encounter, fighters = fight.encounter, fight.fighters
    for fighter in fighters:
        fighter.owner = match(fighter.owner, encounter.names) if fighter.owner else None
        fighter.minor = min(fighter.minor, fighter.wounds)
        fighter.short = fighter.short and fighter.resource == "spent"
        fighter.down = fighter.wounds >= fighter.stats.grit
        if fighter.weapon is None and fight.options.era and not fighter.stowed:
            name = match(fight.rules.era.eras[fight.options.era].weapon, encounter.weapons)
            fighter.weapon = encounter.weapons[name or ""]
            fighter.loaded, fighter.spare = fighter.weapon.capacity, 2 * fighter.weapon.capacity
    _restate(fight)
    owned = [fighter for fighter in fighters if fighter.owner]
    for fighter in fighters:
        fighter.drones = tuple(drone.name for drone in owned if drone.owner == fighter.name)
        fighter.down = fighter.down or bool(fighter.owner and fight[fighter.owner].down)
        kept = (one for one in fighter.contacts if one.over == stated_targeting(fight[one.target]))
        fighter.contacts = tuple(kept)
    for fighter in fighters:
        if fighter.down:
            let_go(fight, fighter)
        elif fighter.targeting == "spoofed" and fighter.decoy is None:
            fighter.decoy = false_place(fight, fighter)
    for fighter in fight.everyone:
        fighter.stirred = True


def _restate(fight: Fight) -> None:
    """Bring into the scene whatever the encounter says that it did not say before."""
    scene, encounter = fight.scene, fight.encounter
    old = scene.stated
    new = scene.stated = Stated(
        fight.options.momentum, encounter.extras.pairs, encounter.extras.threats
    )

    def named(word: str) -> str:
        return match(word, encounter.names) or word

    if new.momentum != old.momentum:
        scene.momentum = match(new.momentum, encounter.sides) if new.momentum else None
        scene.unaware = ()
    for pair in set(old.pairs).difference(new.pairs):
        state_band(fight, named(pair.between[0]), named(pair.between[1]), None)
    for pair in new.pairs:
        if pair not in old.pairs:
            state_band(fight, named(pair.between[0]), named(pair.between[1]), band_named(pair.band))
    dropped = [threat.name for threat in old.threats if threat not in new.threats]
    scene.threats = tuple(threat for threat in scene.threats if threat.name not in dropped)
    for threat in new.threats:
        if threat not in old.threats:
            spotter = named(threat.spotter) if threat.spotter else None
            side = match(threat.side, encounter.sides) if threat.side else None
            side = side or (fight[spotter].side if spotter else None)
            targets = tuple(map(named, threat.targets))
            threats.start(fight, replace(threat, side=side, spotter=spotter, targets=targets))
