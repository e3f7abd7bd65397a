"""From a hit to its wounds: location, Protection, yield and stun."""

from enfilade.kit import Dice, Pool, Record, Roll, Step, d, memoised
from enfilade.kit.words import counted
from enfilade.rulesets.ease.beats import end_turn, lose_bead
from enfilade.rulesets.ease.model import numbers
from enfilade.rulesets.ease.model.events import Wounded
from enfilade.rulesets.ease.model.roll import BOTCH, FAILURE, base_lines, ease_roll
from enfilade.rulesets.ease.model.state import Fight, Fighter


class Blow(Record, frozen=True):
    """All that a hit needs to become wounds, but its quality."""

    target: str
    roller: str
    dc: int
    protections: tuple[int, ...]
    """One for each face of the location die, or just one where the location was called."""


class LocationRoll(Roll[int], frozen=True):
    """Read as the Protection of the part that is hit."""

    rule: numbers.HitLocation
    protections: tuple[int, ...]

    def pool(self) -> Pool:
        return d(1, len(self.protections))

    def read(self, total: int) -> int:
        return self.protections[total - 1]

    def describe(self, total: int) -> str:
        return "the " + self.rule.faces[total - 1].replace("-", " ")


def injure(dice: Dice, rules: numbers.Rules, blow: Blow, quality: int) -> int:
    """The wounds of a hit."""
    protection = blow.protections[0]
    if len(blow.protections) > 1:
        where = LocationRoll(rules.location, blow.protections)
        protection = dice.roll(where, "ease.location", blow.roller, "hit location", (), blow.target)
    damage = rules.damage
    wounds = damage.yields[quality - 1] * max(0, blow.dc - protection) // (100 * damage.divisor)
    dice.tell(Wounded(blow.target, quality, blow.dc, protection, wounds))
    return wounds


class HitQuality(Roll[int], frozen=True):
    rule: numbers.AreaFire

    def pool(self) -> Pool:
        return d(1, len(self.rule.quality))

    def read(self, total: int) -> int:
        return self.rule.quality[total - 1]

    def describe(self, total: int) -> str:
        return f"QR{self.read(total)}"


class Stray(Step, frozen=True):
    """A hit that no one aimed, whose quality is rolled. The dead take no more."""

    by: str
    blow: Blow
    rule: str

    def run(self, fight: Fight, dice: Dice) -> None:
        target = fight[self.blow.target]
        if not (target.down and target.wounds >= fight.rules.wounds.dead):
            self.land(fight, dice)

    def land(self, fight: Fight, dice: Dice) -> None:
        fight.hit(self.by, self.blow.target, self.rule)
        wound(fight, fight[self.blow.target], dice.part(_stray_wounds, fight.rules, self))


def _stray_wounds(dice: Dice, rules: numbers.Rules, hit: Stray) -> int:
    quality = dice.roll(HitQuality(rules.area_fire), hit.rule, hit.blow.roller, "the hit's quality")
    return injure(dice, rules, hit.blow, quality)


@memoised
def wound(fight: Fight, fighter: Fighter, wounds: int) -> None:
    if not wounds:
        return
    limits = fight.rules.wounds
    fighter.wounds = min(fighter.wounds + wounds, max(limits.dead, limits.down))
    lose_bead(fighter)
    if fighter.down:
        return
    if fighter.wounds >= limits.down:
        _fall(fight, fighter)
    elif fight.options.stun:
        fight.then(Stun(fighter.name))


def _fall(fight: Fight, fighter: Fighter) -> None:
    fight.put_down(fighter)
    end_turn(fighter)
    fighter.watch, fighter.spots_for = None, ()


class Stun(Step, frozen=True):
    name: str

    def run(self, fight: Fight, dice: Dice) -> None:
        rules, fighter = fight.rules, fight[self.name]
        score, lines = base_lines(rules, fighter, "endurance", "ease.stun", rules.stun.base)
        quality = dice.roll(ease_roll(rules, score, lines), "ease.stun", self.name, "stun", lines)
        if quality == BOTCH:
            fighter.senseless = True
            _fall(fight, fighter)
        elif quality == FAILURE:
            fighter.stunned = True


def wound_words(limits: numbers.Wounds, wounds: int) -> str:
    if not wounds:
        return "unhurt"
    fate = ", dead" if wounds >= limits.dead else ", dying" if wounds >= limits.dying else ""
    return counted(wounds, "wound") + fate
