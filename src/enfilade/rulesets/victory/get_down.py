"""The Get Down roll."""

from enfilade.core.modifiers import Modifier, Modifiers
from enfilade.rulesets.victory.melee import others_in_melee
from enfilade.rulesets.victory.state import Fight, Fighter, Weapon

RULE = "victory.get-down"


def get_down_goal(fight: Fight, target: Fighter, weapon: Weapon) -> Modifiers:
    """The lines of the target's goal; none if it gets no roll."""
    if not target.aware or others_in_melee(fight, target):
        return ()
    stats = target.stats
    quickness = "dexterity" if stats.dexterity >= stats.intuition else "intuition"
    lines = [
        Modifier(RULE, getattr(stats, quickness), quickness),
        Modifier(RULE, stats.athletics, "athletics"),
        Modifier(RULE, fight.rules.get_down.goal[weapon.kind], f"{weapon.kind} weapon"),
    ]
    if target.cautious:
        lines.append(Modifier("victory.cautious", fight.rules.cautious.get_down, "cautious shot"))
    if target.penalty:
        lines.append(Modifier("victory.wounds", -target.penalty, "wounds"))
    return tuple(lines)
