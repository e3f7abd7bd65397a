"""The first four steps of an exchange: band and line, targeting and cover, permission, pressure."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from enfilade.kit import Modifier, Modifiers, Refused, memoised
from enfilade.rulesets.bands.attack.cover import Cover, cover_of, has_line
from enfilade.rulesets.bands.attack.groups import Group, group_round
from enfilade.rulesets.bands.attack.permission import RULE, Permission, permission, require
from enfilade.rulesets.bands.attack.pressure import edge, edge_and_pressure, pressure
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.events import AtRisk, Measured, Permitted, Sighted
from enfilade.rulesets.bands.model.state import Contact, Fight, Fighter, Weapon
from enfilade.rulesets.bands.model.tags import is_vehicle, traits_of
from enfilade.rulesets.bands.model.vocabulary import Band, Means
from enfilade.rulesets.bands.perception import guidance
from enfilade.rulesets.bands.perception.targeting import (
    UNSEEN,
    by_sight,
    contact_of,
    own_contact,
    targeting_of,
)

SCALE = "bands.scale"
_AT_EASE_IN_MELEE = ("fast", "concealable", "stun")


class Shot(NamedTuple):
    shooter: Fighter
    target: Fighter
    weapon: Weapon
    band: Band
    line: bool
    contact: Contact
    cover: Cover
    permission: Permission
    guided: bool
    """Whether the weapon's guidance works on this target."""


@memoised
def size_up(
    fight: Fight,
    shooter: Fighter,
    target: Fighter,
    weapon: Weapon,
    stated: tuple[Means, ...] = (),
    band: Band | None = None,
    through: bool = False,
    /,
) -> Shot:
    """Raises `Refused`. With `through`, what breaks the line is itself the mark."""
    band = band or distance.known_band(fight, shooter, target)
    line = has_line(fight, shooter, target)
    if not (line or through or is_indirect(fight, shooter, weapon)):
        raise Refused(
            "bands.band",
            f"{shooter.name} has no line of effect to {target.name}: move for an angle, "
            "breach what is in the way, or use an indirect weapon",
        )
    contact = _gist_of_contact(fight, shooter, target)
    means = _means_against(fight, shooter, target, stated)
    blow = weapon.melee and band == "engaged" and target.cover is not None
    cover = cover_of(fight, shooter, target, "flank" in means or blow)
    guided = guidance.guidance_works(fight, shooter, weapon, target, contact)
    traits, locked = traits_of(fight, shooter, weapon), contact.state == "locked"
    granted = permission(fight, weapon, traits, band, means, guided=guided, locked=locked)
    return Shot(shooter, target, weapon, band, line, contact, cover, granted, guided)


@memoised
def _gist_of_contact(fight: Fight, shooter: Fighter, target: Fighter) -> Contact:
    """With no log to tell them in, its source, confidence and expiry make no difference."""
    contact = contact_of(fight, shooter, target)
    return (
        contact
        if fight.log is not None
        else Contact(target.name, contact.state, "", 0, None, contact.at)
    )


def is_indirect(fight: Fight, shooter: Fighter, weapon: Weapon) -> bool:
    tags = traits_of(fight, shooter, weapon).weapon
    return weapon.form in ("artillery", "ritual") or "indirect" in tags


@memoised
def _means_against(
    fight: Fight, shooter: Fighter, target: Fighter, stated: tuple[Means, ...]
) -> frozenset[Means]:
    means = conditions.means_of(fight, shooter, stated)
    if shooter.frame is not target.frame:
        rise = shooter.frame.elevation.metres - target.frame.elevation.metres
        if round(rise, 6) >= fight.rules.band.high_ground.metres:
            means |= {"elevation", "position"}
    if is_unseen(fight, shooter, target):
        means.add("surprise")
    if "spotter" not in means and any(
        "spotter" in traits_of(fight, ally).supplies and by_sight(fight, ally, target) != "hidden"
        for ally in conditions.friends(fight, shooter)
    ):
        means.add("spotter")
    return frozenset(means)


@memoised
def is_unseen(fight: Fight, shooter: Fighter, target: Fighter) -> bool:
    return targeting_of(fight, target, shooter) in UNSEEN


def require_scale(fight: Fight, shot: Shot, stated: Iterable[Means]) -> None:
    weapon, target = shot.weapon, shot.target
    if is_vehicle(fight, target):
        if not weapon.heavy:
            means = conditions.means_of(fight, shot.shooter, stated)
            needs = fight.rules.scale.against_vehicles
            require(
                f"harm a vehicle with the {weapon.name}", shot.shooter.name, needs, means, SCALE
            )
    elif weapon.scale in ("vessel", "orbital"):
        raise Refused(SCALE, f"the {weapon.name} is too large to aim at a person: call a strike")


def group_of(fight: Fight, shot: Shot) -> Group:
    return group_round(fight, shot.shooter, shot.weapon, shot.target)


def view_pressure(fight: Fight, shot: Shot, group: Group) -> Iterator[Modifier]:
    """What comes of the target's state, its cover and its company."""
    state = shot.contact.state
    if state in ("obscured", "concealed", "spoofed"):
        line = pressure(fight, state)
        yield line
        if shot.guided:
            eased = min(fight.rules.guidance.eases, -line.value)
            yield Modifier("bands.guidance", eased, "guidance")
    if shot.cover.state == "moving":
        yield pressure(fight, "moving-cover")
    if group.blast:
        yield pressure(fight, "friendly-risk")
    elif shot.target.crowd and not (shot.guided or shot.weapon.melee):
        yield pressure(fight, "crowd")
    if shot.weapon.profile == "sensor-guided" and not shot.guided and state != "spoofed":
        yield pressure(fight, "unguided")


@memoised
def weapon_pressure(
    fight: Fight, shooter: Fighter, weapon: Weapon, band: Band, granted: Permission
) -> Modifiers:
    """What comes of the range, of enemies at the shooter's elbow, and of the weapon's state."""
    traits = traits_of(fight, shooter, weapon)
    lines = [Modifier(RULE, -granted.pressure, granted.reason)]
    at_ease = "close-quarters" in traits.own or not traits.weapon.isdisjoint(_AT_EASE_IN_MELEE)
    if not (weapon.melee or at_ease) and conditions.melee_threats(fight, shooter):
        lines.append(pressure(fight, "melee-threat"))
    if band == "engaged":
        lines = [min(lines, key=lambda line: line.value)]
    if "improvised" in traits.weapon:
        lines.append(pressure(fight, "improvised"))
    if (
        weapon == shooter.weapon
        and not weapon.melee
        and shooter.resource in ("spent", "overheated")
    ):
        lines.append(pressure(fight, shooter.resource))
    return fight.itemised(tuple(lines))


def attack_lines(fight: Fight, shot: Shot, more: Iterable[Modifier]) -> Modifiers:
    """The attacker's edge and pressure, with `more` pressure."""
    shooter = shot.shooter
    edges = [edge(fight, "unseen")] if is_unseen(fight, shooter, shot.target) else []
    if shot.contact.state == "locked":
        edges.append(edge(fight, "locked"))
    pressures = (*weapon_pressure(fight, shooter, shot.weapon, shot.band, shot.permission), *more)
    return edge_and_pressure(fight, shooter, tuple(edges), fight.itemised(pressures))


def report(fight: Fight, shot: Shot, group: Group, *, measured: bool) -> None:
    """Tell the steps before the pressure, and the risk to others."""
    if fight.log is None:
        return
    by, target, contact = shot.shooter.name, shot.target.name, shot.contact
    apart = fight.distance(shot.shooter, shot.target)
    length = distance.length_text(fight, apart) if measured and fight.encounter.placed else ""
    fight.tell(Measured(by, target, shot.band, length, shot.line))
    known = contact.state, contact.source, contact.confidence, contact.rounds
    fight.tell(Sighted(by, target, *known, *shot.cover))
    report_permission(fight, shot.shooter, shot.weapon, shot.permission, group)


def report_permission(
    fight: Fight, shooter: Fighter, weapon: Weapon, granted: Permission, group: Group
) -> None:
    word = "pressured" if granted.pressure else "comfortable"
    fight.tell(Permitted(shooter.name, word, granted.reason, f"bands.profile-{weapon.profile}"))
    for ally in group.allies:
        fight.tell(AtRisk(shooter.name, ally))
    for thing in group.things:
        fight.tell(AtRisk(shooter.name, None, thing))


@memoised
def gives_away(fight: Fight, shooter: Fighter, weapon: Weapon, target: Fighter | None) -> bool:
    """Whether this attack is from Hidden, and by a method that shows where it came from."""
    watchers = [target] if target else conditions.foes(fight, shooter)
    if not any(own_contact(fight, one, shooter).state == "hidden" for one in watchers):
        return False
    quiet = not traits_of(fight, shooter, weapon).all.isdisjoint(("silent", "veiled", "remote"))
    return not (quiet or is_indirect(fight, shooter, weapon))
