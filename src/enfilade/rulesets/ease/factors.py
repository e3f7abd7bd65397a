"""What moves the Ease Factor of an aim, a shot or area fire."""

from functools import lru_cache

from enfilade.kit import Modifier, Modifiers, Refused, memoised
from enfilade.kit.space import Body, Distance, Visibility
from enfilade.kit.words import show
from enfilade.rulesets.ease.cover import is_concealed, is_sliver, sees
from enfilade.rulesets.ease.numbers import Location, Range, Rules
from enfilade.rulesets.ease.roll import base_lines
from enfilade.rulesets.ease.state import Fight, Fighter, Mark, Weapon


def handling_lines(rules: Rules, fighter: Fighter, weapon: Weapon | None) -> Modifiers:
    """What counts for any use of a weapon, or of a fist."""
    lines: Modifiers = ()
    if weapon and weapon.pm:
        lines += (Modifier("ease.handling", weapon.pm, weapon.name),)
    if fighter.unfamiliar and weapon and weapon == fighter.weapon:
        lines += (Modifier("ease.handling", rules.handling.unfamiliar, "unfamiliar weapon"),)
    if fighter.off_balance:
        lines += (Modifier("ease.balance", rules.balance.off_balance, "off balance"),)
    return lines


@memoised
def shooter_lines(fight: Fight, shooter: Fighter) -> tuple[int, Modifiers]:
    """The shooter's Score, and the lines for handling, balance and recoil."""
    rules, weapon = fight.rules, shooter.weapon
    score, lines = base_lines(rules, shooter, weapon.skill, "ease.fire", rules.fire.base)
    lines += handling_lines(rules, shooter, weapon)
    if shooter.braced:
        lines += (Modifier("ease.balance", rules.balance.braced, "braced"),)
    if shooter.recoiling:
        lines += (Modifier("ease.recoil", -weapon.recoil, "recoil"),)
    return score, fight.itemised(lines)


def bead_on(shooter: Fighter, mark: Mark) -> int:
    return shooter.bead if shooter.bead and shooter.bead_on in (None, mark) else 0


def is_spotted_for(fight: Fight, shooter: Fighter, mark: Mark) -> bool:
    """Whether the shooter sees the fall of shot, or has a spotter who sees the mark."""
    if shooter.spotting:
        return True
    spotters = (one for one in fight.everyone if shooter.name in one.spots_for)
    if isinstance(mark, str):
        return any(sees(fight, spotter, fight[mark]) for spotter in spotters)
    return any(fight.terrain.line(spotter.body(), Body(mark)) for spotter in spotters)


@memoised
def fall_of_shot(fight: Fight, shooter: Fighter, mark: Mark) -> Modifiers:
    if shooter.last_shot == mark and is_spotted_for(fight, shooter, mark):
        return (Modifier("ease.fall-of-shot", fight.rules.fall_of_shot.ease, "saw the last shot"),)
    return ()


def _distance(fight: Fight, shooter: Fighter, mark: Fighter | Body) -> Distance:
    if isinstance(mark, Body):
        return fight.encounter.terrain.distance(shooter.body(), mark)
    return fight.distance(shooter, mark)


@memoised
def require_range(fight: Fight, shooter: Fighter, mark: Fighter | Body) -> None:
    weapon = shooter.weapon
    distance = _distance(fight, shooter, mark)
    if distance > weapon.range[1]:
        reach = f"the {weapon.name} reaches {show(weapon.range[1])}"
        raise Refused("ease.range", f"that is {distance} away, and {reach}")


@memoised
def range_lines(fight: Fight, shooter: Fighter, mark: Fighter | Body) -> tuple[Modifiers, int]:
    """The line for range, and the Damage Class that is left at it."""
    distance = _distance(fight, shooter, mark)
    lines, dc = at_range(fight.rules.range, shooter.weapon, distance)
    return fight.itemised(lines), dc


@lru_cache(maxsize=4096)
def at_range(bands: Range, weapon: Weapon, distance: Distance) -> tuple[Modifiers, int]:
    short, long = weapon.range
    if distance <= short:
        return (), weapon.dc
    band, name = (bands.medium, "medium") if distance <= long / 2 else (bands.long, "long")
    line = Modifier("ease.range", band.ease, f"{name} range, {distance}")
    return (line,), max(0, weapon.dc + band.dc)


def visibility_lines(fight: Fight, visibility: Visibility) -> Modifiers:
    ease = fight.rules.visibility.ease.get(visibility)
    return (Modifier("ease.visibility", ease, f"{visibility} visibility"),) if ease else ()


@memoised
def _sight_lines(fight: Fight, shooter: Fighter, target: Fighter) -> tuple[Modifiers, Modifiers]:
    """The lines for how well the target is seen, and for how little of it shows."""
    sight, rules = fight.sight(shooter, target), fight.rules
    seen = visibility_lines(fight, sight.visibility)
    size: Modifiers = ()
    if is_concealed(target, sight):
        why = f": {sight.why()}" if target.concealed is None and not sight.line else ""
        seen = (Modifier("ease.concealed", rules.concealed.ease, f"concealed{why}"),)
    if is_sliver(fight, target, sight):
        why = f": {sight.why()}" if target.presents is None else ""
        size = (Modifier("ease.size", rules.size.ease, f"a sliver{why}"),)
    return fight.itemised(seen), fight.itemised(size)


def called_lines(fight: Fight, location: Location | None) -> Modifiers:
    return (
        (Modifier("ease.size", fight.rules.size.ease, f"called: {location}"),) if location else ()
    )


def target_lines(fight: Fight, shooter: Fighter, target: Fighter, called: bool) -> Modifiers:
    """The lines for how the target moves and how little it shows."""
    ease = fight.rules.target_motion.ease.get(target.motion)
    motion = (Modifier("ease.target-motion", ease, f"target {target.motion}"),) if ease else ()
    return motion if called else motion + _sight_lines(fight, shooter, target)[1]


@memoised
def lines_on(
    fight: Fight, shooter: Fighter, target: Fighter, called: bool
) -> tuple[Modifiers, int]:
    """All the lines that a target brings, and the Damage Class that reaches it."""
    lines, dc = range_lines(fight, shooter, target)
    lines += _sight_lines(fight, shooter, target)[0] + target_lines(fight, shooter, target, called)
    return fight.itemised(lines), dc
