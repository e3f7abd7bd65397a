"""What moves the Ease Factor of an aim, a shot or area fire."""

from functools import lru_cache

from enfilade.kit import Modifier, Modifiers, Refused, memoised
from enfilade.kit.space import Body, Distance
from enfilade.kit.words import show
from enfilade.rulesets.ease.cover import sees, view_of
from enfilade.rulesets.ease.model.numbers import Location, Range, Rules
from enfilade.rulesets.ease.model.roll import base_lines
from enfilade.rulesets.ease.model.state import Fight, Fighter, Mark, Weapon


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
def _ranged(fight: Fight, shooter: Fighter, mark: Fighter | Body) -> tuple[Modifiers, int, bool]:
    weapon, distance = shooter.weapon, _distance(fight, shooter, mark)
    lines, dc = at_range(fight.rules.range, weapon, distance)
    return fight.itemised(lines), dc, distance <= weapon.range[1]


def require_range(fight: Fight, shooter: Fighter, mark: Fighter | Body) -> None:
    if not _ranged(fight, shooter, mark)[2]:
        reach = f"the {shooter.weapon.name} reaches {show(shooter.weapon.range[1])}"
        raise Refused("ease.range", f"that is {_distance(fight, shooter, mark)} away, and {reach}")


def range_lines(fight: Fight, shooter: Fighter, mark: Fighter | Body) -> tuple[Modifiers, int]:
    """The line for range, and the Damage Class that is left at it."""
    return _ranged(fight, shooter, mark)[:2]


@lru_cache(maxsize=4096)
def at_range(bands: Range, weapon: Weapon, distance: Distance) -> tuple[Modifiers, int]:
    short, long = weapon.range
    if distance <= short:
        return (), weapon.dc
    band, name = (bands.medium, "medium") if distance <= long / 2 else (bands.long, "long")
    line = Modifier("ease.range", band.ease, f"{name} range, {distance}")
    return (line,), max(0, weapon.dc + band.dc)


def called_lines(fight: Fight, location: Location | None) -> Modifiers:
    return (
        (Modifier("ease.size", fight.rules.size.ease, f"called: {location}"),) if location else ()
    )


def target_lines(fight: Fight, shooter: Fighter, target: Fighter, called: bool) -> Modifiers:
    """The lines for how the target moves and how little it shows."""
    ease = fight.rules.target_motion.ease.get(target.motion)
    motion = (Modifier("ease.target-motion", ease, f"target {target.motion}"),) if ease else ()
    return motion if called else motion + view_of(fight, shooter, target).size


@memoised
def lines_on(
    fight: Fight, shooter: Fighter, target: Fighter, called: bool
) -> tuple[Modifiers, int]:
    """All the lines that a target brings, and the Damage Class that reaches it."""
    lines, dc = range_lines(fight, shooter, target)
    lines += view_of(fight, shooter, target).seen + target_lines(fight, shooter, target, called)
    return fight.itemised(lines), dc
