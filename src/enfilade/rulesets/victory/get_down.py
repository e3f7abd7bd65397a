"""The Get Down roll."""

from functools import lru_cache

from enfilade.kit import Modifier, Modifiers
from enfilade.rulesets.victory.melee import others_in_melee
from enfilade.rulesets.victory.numbers import Rules, WeaponClass
from enfilade.rulesets.victory.roll import wound_lines
from enfilade.rulesets.victory.state import Fight, Fighter, Stats

RULE = "victory.get-down"


def get_down_goal(fight: Fight, target: Fighter, kind: WeaponClass) -> Modifiers:
    """The lines of the target's goal; none if it gets no roll."""
    if not target.aware or others_in_melee(fight, target):
        return ()
    return _lines(fight.rules, target.stats, kind, target.cautious, target.penalty)


@lru_cache(maxsize=4096)
def _lines(
    rules: Rules, stats: Stats, kind: WeaponClass, cautious: bool, penalty: int
) -> Modifiers:
    quickness = "dexterity" if stats.dexterity >= stats.intuition else "intuition"
    lines = [
        Modifier(RULE, getattr(stats, quickness), quickness),
        Modifier(RULE, stats.athletics, "athletics"),
        Modifier(RULE, rules.get_down.goal[kind], f"{kind} weapon"),
    ]
    if cautious:
        lines.append(Modifier("victory.cautious", rules.cautious.get_down, "cautious shot"))
    return (*lines, *wound_lines(penalty))
