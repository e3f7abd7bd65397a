"""One shot, from its goal to its wounds."""

from typing import NamedTuple

from enfilade.kit import Dice, Modifiers, Record, Step, memoised, total
from enfilade.rulesets.victory.cover import Cover, cover_of, sight_of
from enfilade.rulesets.victory.damage import Blow, Injury, blow_at, injure, wound
from enfilade.rulesets.victory.events import Held, Missed, Netted
from enfilade.rulesets.victory.get_down import get_down_goal
from enfilade.rulesets.victory.melee import BLOW_THROUGH, Stray, others_in_melee
from enfilade.rulesets.victory.numbers import Rules
from enfilade.rulesets.victory.ranges import range_modifiers
from enfilade.rulesets.victory.roll import VP, GoalRoll, goal_lines, roll_vp
from enfilade.rulesets.victory.state import Fight, Fighter

ATTACK = "victory.attack"
ANY_NET = 1_000_000


class Manner(Record, frozen=True):
    """What an action makes of one of its shots."""

    modifiers: Modifiers = ()
    rounds: int = 1
    damage: int = 0
    strays_up_to: int = -1
    """In a melee, a hit with at most this net also strikes someone else."""


class Shoot(Step, frozen=True):
    """Fire a shot, unless its target has gone down since it was declared."""

    shooter: str
    target: str
    manner: Manner

    def run(self, fight: Fight, dice: Dice) -> None:
        if fight[self.target].down:
            fight.tell(Held(self.shooter, self.target))
        else:
            fight.spend(fight[self.shooter], self.manner.rounds)
            fight.then(Reckon(self.shooter, self.target, self.manner))


class Reckon(Shoot, frozen=True):
    """Work out a shot's numbers as things now stand."""

    def run(self, fight: Fight, dice: Dice) -> None:
        shooter, target = fight[self.shooter], fight[self.target]
        if not target.aware:
            target.shot_at = True
        weapon, manner = shooter.weapon, self.manner
        cover = _difficulty(fight, shooter, target)
        modifiers = (
            goal_lines(ATTACK, shooter.stats, weapon.skill, weapon, shooter.penalty)
            + manner.modifiers
            + cover.modifiers
        )
        crowded = bool(others_in_melee(fight, target))
        shot = Shot(
            blow_at(self.shooter, target, weapon.dice),
            fight.itemised(modifiers),
            fight.itemised(get_down_goal(fight, target, weapon.kind)),
            manner.damage,
            cover.unreachable,
            cover.melee_margin,
            manner.strays_up_to if crowded else -1,
            crowded and weapon.kind in ("bullet", "energy"),
        )
        fight.then(shot)


@memoised
def _difficulty(fight: Fight, shooter: Fighter, target: Fighter) -> Cover:
    """The target's cover, with the lines for range before its own."""
    sight, distance = sight_of(fight, shooter, target), fight.distance(shooter, target)
    cover = cover_of(fight, target, sight)
    lines = range_modifiers(fight.rules, shooter.weapon, distance, sight.visibility)
    return cover._replace(modifiers=fight.itemised(lines + cover.modifiers))


class Result(NamedTuple):
    injury: Injury | None
    """None on a miss."""
    strays: bool


class Shot(Step, frozen=True):
    """Roll a shot whose numbers are known, and apply what comes of it."""

    rests_on = ("melee",)
    blow: Blow
    modifiers: Modifiers
    get_down: Modifiers
    damage: int
    unreachable: bool
    melee_margin: int
    strays_up_to: int
    can_blow_through: bool

    def run(self, fight: Fight, dice: Dice) -> None:
        injury, strays = dice.part(_resolve, fight.rules, self)
        shooter, target = self.blow.by, self.blow.target
        if injury:
            fight.hit(shooter, target, ATTACK)
            wound(fight, fight[target], injury)
            if injury.passes_on is not None:
                fight.then(Stray(BLOW_THROUGH, shooter, target, 0, injury.passes_on))
        if strays:
            rule = "victory.burst-stray" if injury else "victory.stray"
            everyone = (
                bool(injury) and self.strays_up_to == ANY_NET and fight.options.wide_strays == "all"
            )
            fight.then(Stray(rule, shooter, target, self.blow.dice, 0, everyone=everyone))


def _resolve(dice: Dice, rules: Rules, shot: Shot) -> Result:
    net, critical = dice.part(_net, rules, shot)
    if net is None:
        dice.tell(Missed(shot.blow.by, shot.blow.target, shot.unreachable))
        return Result(None, strays=False)
    if net < 0:
        return Result(None, strays=net + shot.melee_margin >= 0)
    injury = dice.part(injure, rules, shot.blow, net + shot.damage, critical)
    return Result(injury, strays=net <= shot.strays_up_to)


def _net(dice: Dice, rules: Rules, shot: Shot) -> tuple[int | None, bool]:
    """The net VP, or None if the roll fails; and whether it would blow through."""
    shooter, target = shot.blow.by, shot.blow.target
    attack = GoalRoll(rules.roll, total(shot.modifiers))
    success = dice.roll(attack, ATTACK, shooter, "to hit", shot.modifiers, target)
    if success is None or shot.unreachable:
        return None, False
    difficulty = -total(shot.modifiers, VP)
    evaded = dice.part(roll_vp, rules, shot.get_down, target, "Get Down") if shot.get_down else 0
    net = success.vp - difficulty - evaded
    dice.tell(Netted(shooter, target, success.vp, difficulty, evaded, net))
    return net, success.critical and shot.can_blow_through
