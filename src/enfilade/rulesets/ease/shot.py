"""The roll of one aim or one shot, once its numbers are known."""

from typing import NamedTuple

from enfilade.kit import Dice, Modifiers, Pool, Roll, Step
from enfilade.rulesets.ease.damage import Blow, injure, wound
from enfilade.rulesets.ease.handling import jam
from enfilade.rulesets.ease.model.events import Aimed
from enfilade.rulesets.ease.model.numbers import Rules
from enfilade.rulesets.ease.model.roll import BOTCH, FAILURE, WORST_SUCCESS, EaseRoll, ease_roll
from enfilade.rulesets.ease.model.state import Fight, Mark

RULE = "ease.fire"


class TakeBead(Step, frozen=True):
    shooter: str
    mark: Mark
    against: str | None
    score: int
    modifiers: Modifiers

    def run(self, fight: Fight, dice: Dice) -> None:
        bead, found = dice.part(_take_bead, fight.rules, fight.options.failed_aim, self)
        shooter = fight[self.shooter]
        if bead:
            shooter.bead, shooter.bead_on = bead, self.mark
        if found:
            shooter.recoiling = False


def _take_bead(dice: Dice, rules: Rules, failed_aim: str, aim: TakeBead) -> tuple[int, bool]:
    """The new bead, and whether the aim succeeded."""
    roll = ease_roll(rules, aim.score, aim.modifiers)
    quality = dice.roll(roll, "ease.aim", aim.shooter, "to aim", aim.modifiers, aim.against)
    found = quality <= WORST_SUCCESS
    bead = rules.aim.bead_from - quality if found or failed_aim == "penalty" else 0
    dice.tell(Aimed(aim.shooter, bead))
    return bead, found


class BlindRoll(Roll[int], frozen=True):
    """A shot at someone unseen. The log and a jam go by what the shooter knows, a hit does not."""

    known: EaseRoll
    true: EaseRoll

    def pool(self) -> Pool:
        return self.known.pool()

    def read(self, total: int) -> int:
        return BOTCH if self.known.read(total) == BOTCH else min(self.true.read(total), FAILURE)

    def describe(self, total: int) -> str:
        return self.known.describe(total)


class Result(NamedTuple):
    wounds: int | None
    """None on a miss."""
    jams: bool


class Shot(Step, frozen=True):
    rests_on = ()

    shooter: str
    against: str | None
    score: int
    modifiers: Modifiers
    unseen: Modifiers
    """The lines of a target that the shooter's side knows nothing of."""
    shown: Modifiers
    """A game's log keeps the unseen lines back; odds, asked of a view, need not."""
    blow: Blow | None
    """None if no one is there."""

    def run(self, fight: Fight, dice: Dice) -> None:
        wounds, jams = dice.part(_resolve, fight.rules, self)
        if jams:
            jam(fight, fight[self.shooter])
        elif wounds is not None and self.blow:
            fight.hit(self.shooter, self.blow.target, RULE)
            wound(fight, fight[self.blow.target], wounds)


def _resolve(dice: Dice, rules: Rules, shot: Shot) -> Result:
    known = ease_roll(rules, shot.score, shot.modifiers)
    roll: Roll[int] = known
    if shot.unseen:
        roll = BlindRoll(known, ease_roll(rules, shot.score, shot.modifiers + shot.unseen))
    quality = dice.roll(roll, RULE, shot.shooter, "to hit", shot.shown, shot.against)
    if quality > WORST_SUCCESS or shot.blow is None:
        return Result(None, jams=quality == BOTCH)
    return Result(dice.part(injure, rules, shot.blow, quality), jams=False)
