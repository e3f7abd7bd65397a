"""Range and visibility."""

from functools import lru_cache

from enfilade.kit import Modifier, Modifiers, Refused, memoised
from enfilade.kit.space import Body, Distance, Visibility
from enfilade.kit.words import show
from enfilade.rulesets.victory.numbers import Rules
from enfilade.rulesets.victory.roll import VP
from enfilade.rulesets.victory.state import Fight, Fighter, Weapon

BANDS = ("short", "medium", "long")


@memoised
def check_reach(fight: Fight, shooter: Fighter, target: Fighter, body: Body | None = None) -> None:
    """Refuse a shot that is out of range or out of sight, after a move if there is one."""
    if (longest := shooter.weapon.max_range) is not None:
        distance = fight.encounter.terrain.distance(body or shooter.body(), target.body())
        if distance > longest:
            reason = f"{target.name} is {distance} away, and the {shooter.weapon.name} carries"
            raise Refused("victory.range", f"{reason} {show(longest)}")
    if not (fight.terrain.line(body, target.body()) if body else fight.line(shooter, target)):
        raise Refused("victory.map-cover", f"{shooter.name} has no line to {target.name}")


@lru_cache(maxsize=4096)
def range_modifiers(
    rules: Rules, weapon: Weapon, distance: Distance, visibility: Visibility
) -> Modifiers:
    divisor = rules.visibility.divisor[visibility]
    first, second = (increment / divisor for increment in weapon.range)
    if distance < rules.range.point_blank or distance <= first:
        band = 0
    else:
        band = 1 if distance <= second else 2
    line = Modifier("victory.range", -rules.range.vp[band], f"{BANDS[band]} range: {distance}", VP)
    if divisor == 1:
        return (line,)
    label = f"{visibility} visibility: increments of {show(first)} and {show(second)}"
    return (line, Modifier("victory.visibility", 0, label, VP))
