"""The table of difficulties: every line that moves a shot up or down the ladder."""

from fractions import Fraction
from functools import lru_cache

from enfilade.kit import Length, Modifier, Refused
from enfilade.kit.space import Distance, Visibility
from enfilade.kit.words import counted, show
from enfilade.rulesets.ranks.events import in_words, level_name
from enfilade.rulesets.ranks.exposure import Exposure, part_of
from enfilade.rulesets.ranks.ladder import spoken
from enfilade.rulesets.ranks.numbers import Band, Location, RangeRule, Style
from enfilade.rulesets.ranks.state import Fight, Fighter, Weapon
from enfilade.rulesets.ranks.wounds import penalty_level

_STYLES = {"hip": "from the hip", "wild": "shooting wildly"}
_BANDS = {
    "point-blank": "point blank",
    "quarter": "quarter range",
    "half": "half range",
    "full": "full range",
}


def skill_lines(fight: Fight, fighter: Fighter, stat: str) -> list[Modifier]:
    """What every roll starts from: a stat, and the worst wound."""
    skill = getattr(fighter.stats, stat)
    lines = [Modifier("ranks.roll", skill, f"{stat.replace('_', ' ')}: {spoken(skill)}")]
    if penalty := fighter.penalty:
        label = level_name(penalty_level(fight.rules.wounds, penalty))
        lines.append(Modifier("ranks.wounds", penalty, label))
    return lines


def motion_lines(fight: Fight, shooter: Fighter) -> list[Modifier]:
    if (motion := shooter.motion) == "still":
        return []
    ranks = fight.rules.shooter_motion.ranks[motion]
    return [Modifier("ranks.shooter-motion", ranks, f"shooter {motion}")]


def shooter_lines(
    fight: Fight, shooter: Fighter, weapon: Weapon, target: str, style: Style | None
) -> list[Modifier]:
    rules, lines = fight.rules, motion_lines(fight, shooter)
    if shooter.posture == "prone" or shooter.steadied:
        label = "shooter prone" if shooter.posture == "prone" else "steadied"
        lines.append(Modifier("ranks.steady", rules.steady.ranks, label))
    if weapon.sight != "none":
        lines.append(Modifier("ranks.sight", rules.sight.ranks[weapon.sight], weapon.sight))
    if style:
        lines.append(Modifier("ranks.style", rules.style.ranks[style], _STYLES[style]))
    if (aim := shooter.aim) and aim.target == target:
        label = f"aimed for {counted(aim.turns, 'turn')}"
        lines.append(Modifier("ranks.aim", aim_bonus(fight, aim.turns), label))
    return lines


def aim_bonus(fight: Fight, turns: int) -> int:
    ranks, cap = turns * fight.rules.aim.ranks, fight.options.aim_cap
    return ranks if cap is None else min(ranks, cap)


def target_lines(
    fight: Fight, shooter: Fighter, target: Fighter, exposure: Exposure, location: Location
) -> list[Modifier]:
    rules, lines = fight.rules, []
    if (ranks := rules.location.ranks[part_of(location)]) or location != "torso":
        lines.append(Modifier("ranks.location", ranks, f"at the {in_words(location)}"))
    lines += cover_lines(fight, target, exposure)
    if (motion := target.motion) != "still":
        ranks = rules.target_motion.ranks[motion]
        lines.append(Modifier("ranks.target-motion", ranks, f"target {motion}"))
    return (
        lines + riding_lines(fight, shooter, target) + visibility_lines(fight, exposure.visibility)
    )


def cover_lines(fight: Fight, target: Fighter, exposure: Exposure) -> list[Modifier]:
    rule = fight.rules.cover
    cover, posture = rule.ranks[exposure.cover], rule.posture[target.posture]
    label = exposure.cause if cover <= posture else f"target {target.posture}"
    return [Modifier("ranks.cover", min(cover, posture), label)] if cover or posture else []


def riding_lines(fight: Fight, *fighters: Fighter) -> list[Modifier]:
    if not any(fighter.vehicle for fighter in fighters):
        return []
    return [Modifier("ranks.vehicle", fight.rules.vehicle.ranks, "riding in a vehicle")]


def visibility_lines(fight: Fight, visibility: Visibility) -> list[Modifier]:
    ranks = fight.rules.visibility.ranks[visibility]
    return [Modifier("ranks.visibility", ranks, f"{visibility} visibility")] if ranks else []


def range_line(fight: Fight, shooter: Fighter, weapon: Weapon, target: Fighter) -> Modifier:
    """Refuses a target beyond the weapon's range."""
    distance = fight.distance(shooter, target)
    if distance > weapon.range:
        reach = f"the {weapon.name} carries {show(weapon.range)}"
        raise Refused("ranks.range", f"{target.name} is {distance} away, and {reach}")
    return band_line(fight.rules.range, weapon.range, distance)


@lru_cache(maxsize=4096)
def band_line(rule: RangeRule, longest: Length, distance: Distance) -> Modifier:
    band: Band
    if distance <= rule.point_blank:
        band = "point-blank"
    elif distance <= longest * Fraction(str(rule.share["quarter"])):
        band = "quarter"
    else:
        band = "half" if distance <= longest * Fraction(str(rule.share["half"])) else "full"
    return Modifier("ranks.range", rule.ranks[band], f"{_BANDS[band]}: {distance}")
