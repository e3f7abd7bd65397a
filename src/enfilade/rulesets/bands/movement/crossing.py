"""Crossing fire and reaching cover."""

from typing import ClassVar

from msgspec.structs import replace

from enfilade.kit import Refused, Who
from enfilade.kit.space import Posture
from enfilade.rulesets.bands.attack.cover import OPEN, PROTECTING, standing_cover
from enfilade.rulesets.bands.attack.defence import Defending, arrive, firer_of, reach_cover
from enfilade.rulesets.bands.attack.pressure import own_lines
from enfilade.rulesets.bands.attack.wounds import Blow
from enfilade.rulesets.bands.model import conditions
from enfilade.rulesets.bands.model.state import Fight, FireZone
from enfilade.rulesets.bands.model.vocabulary import Category, title
from enfilade.rulesets.bands.movement import travel
from enfilade.rulesets.bands.movement.closing import Manoeuvre, break_away, holder_of
from enfilade.rulesets.bands.movement.goals import Goal, goal_of, nearest_cover, nearest_foe


class _MakeFor(Manoeuvre, frozen=True):
    positional = ("target",)
    pace: ClassVar[Category]
    target: Who | None = None
    posture: Posture | None = None

    def route(self, fight: Fight) -> tuple[Goal, list[FireZone]]:
        """Where to, and the zones on the way."""
        doer = self.doer(fight)
        if self.to is not None:
            leg = travel.plan_leg(fight, doer, self.to, self.other(fight), self.pace, self.through)
            return replace(goal_of(leg), posture=self.posture), travel.fire_across(fight, doer, leg)
        goal = nearest_cover(fight, doer, self.pace)
        if goal is None:
            reason = f"no cover is within {doer.name}'s {title(self.pace)}: say where with to="
            raise Refused(travel.RULE, reason)
        zones = conditions.zones_on(fight, doer)
        if goal.place:
            zones = travel.fire_across(fight, doer, travel.walk_to(fight, doer, goal.place))
        return replace(goal, posture=self.posture or goal.posture), zones

    def permit(self, fight: Fight) -> None:
        self.route(fight)

    def run_the_fire(self, fight: Fight, goal: Goal, zones: list[FireZone]) -> bool:
        """Roll for a position step, if there is fire to get through."""
        doer = self.doer(fight)
        firer = firer_of(fight, doer, zones)
        bare = standing_cover(fight, firer, doer).state in OPEN
        if not zones and not (bare and conditions.draws_fire(fight, doer)):
            return False
        harm = firer.weapon.harm if firer and firer.weapon else fight.rules.kill_zone.harm
        harm = zones[0].harm if zones else harm
        blow = Blow(firer.name if firer else None, doer.name, harm, "kill-zone", "under-fire")
        lines = own_lines(fight, doer, "defence")
        self.roll(fight, doer, "kill-zone", lines, Defending(blow, self.means, goal), firer)
        return True


class Cross(_MakeFor, frozen=True):
    """Cross ground that is under fire, to a place or to cover. It takes two position steps."""

    verb = "cross"
    pace = "sprint"

    def perform(self, fight: Fight) -> None:
        doer, (goal, zones) = self.doer(fight), self.route(fight)
        if not self.run_the_fire(fight, goal, zones):
            doer.crossed = True
            if self.to is None:
                reach_cover(fight, doer, goal, nearest_foe(fight, doer))
            else:
                arrive(fight, doer, goal)


class TakeCover(_MakeFor, frozen=True):
    """Get into cover within a Move. Under fire it takes two position steps."""

    verb = "take-cover"
    pace = "move"

    def permit(self, fight: Fight) -> None:
        doer = self.doer(fight)
        cover = standing_cover(fight, nearest_foe(fight, doer), doer).state
        if self.to is None and cover in PROTECTING:
            raise Refused(travel.RULE, f"{doer.name} already has {title(cover)}")
        self.route(fight)

    def perform(self, fight: Fight) -> None:
        doer, (goal, zones) = self.doer(fight), self.route(fight)
        if self.run_the_fire(fight, goal, zones):
            return
        if holder_of(fight, self):
            break_away(fight, self, replace(goal, cover=True), rushing=False)
        else:
            reach_cover(fight, doer, goal, nearest_foe(fight, doer))
