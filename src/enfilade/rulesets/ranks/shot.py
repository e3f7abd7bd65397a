"""From the dice of a shot or a throw to what it does."""

from typing import NamedTuple, cast

from enfilade.kit import Dice, Modifiers, Pool, Record, Roll, Step, fudge, memoised, total
from enfilade.kit.ammunition import Gained, Stowed
from enfilade.kit.verbs import take_out
from enfilade.rulesets.ranks import events
from enfilade.rulesets.ranks.exposure import part_of
from enfilade.rulesets.ranks.ladder import spoken_sum
from enfilade.rulesets.ranks.numbers import BodyPart, Level, Location, Parry, Rules
from enfilade.rulesets.ranks.order import change_weapon
from enfilade.rulesets.ranks.state import Fight, Fighter, Shot, Weapon
from enfilade.rulesets.ranks.wounds import level_of, tick


class RankRoll(Roll[int], frozen=True):
    """Read as the result: the skill, the dice, and then the sum of the other modifiers."""

    dice: int
    skill: int
    shift: int

    def pool(self) -> Pool:
        return fudge(self.dice)

    def read(self, total: int) -> int:
        return self.skill + total + self.shift

    def describe(self, total: int) -> str:
        return spoken_sum(self.skill + total, self.shift)


class Guard(Record, frozen=True):
    """The defence that the target of a throw has chosen."""

    parry: Parry
    modifiers: Modifiers


class Blow(Record, frozen=True):
    """All that decides a hit's damage, but for its margin and its location."""

    target: str
    damage: int
    armour: int
    toughness: int


class Outcome(NamedTuple):
    hit: bool = False
    wound: Level | None = None
    disarms: bool = False
    caught: bool = False


class Resolve(Step, frozen=True):
    rests_on = ()
    shot: Shot
    guard: Guard | None = None

    def run(self, fight: Fight, dice: Dice) -> None:
        shot = self.shot
        outcome = dice.part(_outcome, fight.rules, self)
        if outcome.hit:
            fight.hit(shot.by, shot.target, "ranks.roll")
        if outcome.wound:
            wound(fight, fight[shot.target], outcome.wound)
        elif outcome.disarms:
            _disarm(fight, fight[shot.target])
        elif outcome.caught:
            _catch(fight, fight[shot.target], shot.weapon)


def rank_roll(rules: Rules, modifiers: Modifiers) -> RankRoll:
    return RankRoll(rules.roll.dice, modifiers[0].value, total(modifiers[1:]))


def _outcome(dice: Dice, rules: Rules, step: Resolve) -> Outcome:
    shot, guard = step.shot, step.guard
    roll = rank_roll(rules, shot.modifiers)
    label = "a throw" if shot.weapon.thrown else "a shot"
    result = dice.roll(roll, "ranks.roll", shot.by, label, shot.modifiers, shot.target)
    location, margin = shot.location, result - shot.needs
    if margin < 0:
        if shot.neighbour is None or -margin > rules.deviation.within:
            dice.tell(events.Missed(shot.by, shot.target))
            return Outcome()
        dice.tell(events.Deviated(shot.target, location, shot.neighbour))
        location, margin = shot.neighbour, 0
    if guard is not None:
        roll, label = rank_roll(rules, guard.modifiers), f"to {guard.parry}"
        if dice.roll(roll, "ranks.thrown", shot.target, label, guard.modifiers, shot.by) >= result:
            dice.tell(events.Stopped(shot.target, guard.parry, shot.weapon.name))
            return Outcome(caught=guard.parry == "catch")
    if location == "gun":
        return Outcome(hit=True, disarms=True)
    blow = Blow(shot.target, shot.weapon.damage, shot.armour, shot.toughness)
    return Outcome(hit=True, wound=damage(dice, rules, blow, location, margin))


def damage(dice: Dice, rules: Rules, blow: Blow, location: Location, margin: int) -> Level | None:
    part = cast(BodyPart, part_of(location))
    terms = (
        ("weapon", blow.damage),
        ("margin", margin),
        (part, rules.damage.location[part]),
        ("armour", -blow.armour),
        ("toughness", -blow.toughness),
    )
    points = sum([value for _, value in terms])
    dice.tell(events.Damaged(blow.target, location, points, terms))
    return level_of(rules.wounds, points)


@memoised
def wound(fight: Fight, target: Fighter, level: Level) -> None:
    ticked, track = tick(fight.rules.wounds, target.wounds, level)
    target.wounds, target.penalty = track.wounds, track.penalty
    fight.tell(events.Wounded(target.name, ticked, ticked != level))
    if track.down:
        fight.put_down(target)
        change_weapon(target)
    else:
        lose_aim(fight, target)


def lose_aim(fight: Fight, fighter: Fighter) -> None:
    # Only the log needs to know whether there was one, and a step that reads less is reused more.
    if fight.log is not None and fighter.aim:
        fight.tell(events.AimLost(fighter.name))
    fighter.aim = None


def _disarm(fight: Fight, target: Fighter) -> None:
    weapon = target.weapon
    if weapon is not None:
        target.stowed = (Stowed(weapon, target.loaded, target.spare), *target.stowed)
        target.weapon, target.loaded, target.spare = None, 0, 0
        change_weapon(target)
        fight.tell(events.Disarmed(target.name, weapon.name))


def _catch(fight: Fight, catcher: Fighter, weapon: Weapon) -> None:
    if catcher.weapon != weapon:
        if all(stowed.weapon != weapon for stowed in catcher.stowed):
            catcher.stowed += (Stowed(weapon, 0, 0),)
        take_out(fight, catcher, weapon.name)
        change_weapon(catcher)
    if catcher.loaded < weapon.capacity:
        catcher.loaded += 1
        catcher.reloading = None
    else:
        catcher.spare += 1
    fight.count(Gained(catcher.name, 1))
