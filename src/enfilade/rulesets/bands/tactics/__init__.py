"""What the default policy does with an exchange."""

from enfilade.kit import Action, Advisor, Pass
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.tactics.fighting import engage, search
from enfilade.rulesets.bands.tactics.precautions import (
    escape_countdowns,
    help_friends,
    leave_kill_zone,
    see_to_weapon,
)
from enfilade.rulesets.bands.tactics.wishes import first


def tactic(fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
    """The first legal action, of those that the situation calls for in order of urgency."""
    if fight.scene.pending is None or fight.scene.pending.kind != "turn":
        return None
    for wishes in (escape_countdowns, leave_kill_zone, see_to_weapon, help_friends):
        if action := first(advisor, wishes):
            return action
    return first(advisor, engage) or first(advisor, search) or Pass(actor.name)
