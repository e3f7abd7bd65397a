"""The table of difficulties: every line that moves a shot up or down the ladder."""

from fractions import Fraction
from functools import lru_cache

from enfilade.kit import Length, Modifier, Refused
from enfilade.kit.space import Distance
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
    lines = [Modifier("ranks.roll", skill, f"{stat}: {spoken(skill)}")]
    if penalty := fighter.penalty:
        label = level_name(penalty_level(fight.rules.wounds, penalty))
        lines.append(Modifier("ranks.wounds", penalty, label))
    return lines


def shooter_lines(
    fight: Fight, shooter: Fighter, weapon: Weapon, target: str, style: Style | None
) -> list[Modifier]:
    rules, lines = fight.rules, []
    if (motion := shooter.motion) != "still":
        ranks = rules.shooter_motion.ranks[motion]
        lines.append(Modifier("ranks.shooter-motion", ranks, f"shooter {motion}"))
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
    cover, posture = rules.cover.ranks[exposure.cover], rules.cover.posture[target.posture]
    if cover or posture:
        label = exposure.cause if cover <= posture else f"target {target.posture}"
        lines.append(Modifier("ranks.cover", min(cover, posture), label))
    if (motion := target.motion) != "still":
        ranks = rules.target_motion.ranks[motion]
        lines.append(Modifier("ranks.target-motion", ranks, f"target {motion}"))
    if shooter.vehicle or target.vehicle:
        lines.append(Modifier("ranks.vehicle", rules.vehicle.ranks, "riding in a vehicle"))
    if ranks := rules.visibility.ranks[exposure.visibility]:
        lines.append(Modifier("ranks.visibility", ranks, f"{exposure.visibility} visibility"))
    return lines


def range_line(fight: Fight, shooter: Fighter, weapon: Weapon, target: Fighter) -> Modifier:
    """Refuses a target beyond the weapon's range."""
    distance = fight.distance(shooter, target)
    line = _range_line(fight.rules.range, weapon.range, distance)
    if line is None:
        reach = f"the {weapon.name} carries {show(weapon.range)}"
        raise Refused("ranks.range", f"{target.name} is {distance} away, and {reach}")
    return line


@lru_cache(maxsize=4096)
def _range_line(rule: RangeRule, longest: Length, distance: Distance) -> Modifier | None:
    band: Band
    if distance > longest:
        return None
    if distance <= rule.point_blank:
        band = "point-blank"
    elif distance <= longest * Fraction(str(rule.share["quarter"])):
        band = "quarter"
    else:
        band = "half" if distance <= longest * Fraction(str(rule.share["half"])) else "full"
    return Modifier("ranks.range", rule.ranks[band], f"{_BANDS[band]}: {distance}")
