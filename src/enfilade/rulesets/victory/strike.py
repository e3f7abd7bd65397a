"""A blow: an opposed roll, which also makes a melee."""

from enfilade.kit import Dice, Length, Modifiers, Point, Step, blows
from enfilade.kit.arms import blade_of
from enfilade.kit.moving import Waypoints
from enfilade.rulesets.victory.damage import Blow, Injury, blow_at, injure, wound
from enfilade.rulesets.victory.events import Missed, Parried
from enfilade.rulesets.victory.movement import body_after, engage, gets_there
from enfilade.rulesets.victory.numbers import Rules
from enfilade.rulesets.victory.roll import goal_lines, roll_vp
from enfilade.rulesets.victory.state import Fight, Fighter

RULE = "victory.strike"


def _goal(fighter: Fighter) -> Modifiers:
    return goal_lines(RULE, fighter.stats, "melee", blade_of(fighter), fighter.penalty)


class Strike(blows.Strike, frozen=True):
    """Strike someone within reach, after an optional short move, and be in a melee with them."""

    to: Point | None = None
    through: Waypoints = ()

    def reach(self, fight: Fight) -> Length:
        blade = blade_of(fight[self.actor])
        return blade.range[1] if blade else fight.rules.strike.reach

    def check(self, fight: Fight) -> None:
        actor = fight[self.actor]
        target, body = (
            fight.target(actor, self.target),
            body_after(fight, actor, self.to, self.through),
        )
        blows.require_reach(fight, actor, target, self.reach(fight), RULE, body)

    def run(self, fight: Fight, dice: Dice) -> None:
        actor, target = fight[self.actor], fight[self.target]
        if not gets_there(fight, actor, self.to, self.through):
            return
        engage(fight, actor, target)
        actor.aware, blade = True, blade_of(actor)
        if not target.aware:
            target.shot_at = True
        blow = blow_at(self.actor, target, blade.dice if blade else fight.rules.strike.fist)
        parry = _goal(target) if target.aware else ()
        goal = _goal(actor) + self.gm_modifier(fight)
        fight.then(Swing(blow, fight.itemised(goal), fight.itemised(parry)))


class Swing(Step, frozen=True):
    rests_on = ()
    blow: Blow
    goal: Modifiers
    parry: Modifiers
    """The target's goal; no lines if it gets no roll."""

    def run(self, fight: Fight, dice: Dice) -> None:
        if injury := dice.part(_resolve, fight.rules, self):
            fight.hit(self.blow.by, self.blow.target, RULE)
            wound(fight, fight[self.blow.target], injury)


def _resolve(dice: Dice, rules: Rules, swing: Swing) -> Injury | None:
    by, target = swing.blow.by, swing.blow.target
    vp = roll_vp(dice, rules, swing.goal, by, "to strike", target)
    if not vp:
        dice.tell(Missed(by, target))
        return None
    parry = roll_vp(dice, rules, swing.parry, target, "to parry", by) if swing.parry else 0
    dice.tell(Parried(by, target, vp, parry))
    return dice.part(injure, rules, swing.blow, vp - parry, False) if vp >= parry else None
