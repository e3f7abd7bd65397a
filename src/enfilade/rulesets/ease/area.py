"""Area fire: the roll that lays a beaten zone."""

from msgspec.structs import replace

from enfilade.kit import Dice, Length, Modifiers, Point, Positive, Refused, Rolling, Step
from enfilade.kit.space import Body
from enfilade.kit.words import show
from enfilade.rulesets.ease import factors
from enfilade.rulesets.ease.beats import Split, charge_lines, take_charge
from enfilade.rulesets.ease.cover import visibility_lines
from enfilade.rulesets.ease.handling import discharge, jam, require_ready
from enfilade.rulesets.ease.model.events import Beaten
from enfilade.rulesets.ease.model.roll import BOTCH, WORST_SUCCESS, ease_roll
from enfilade.rulesets.ease.model.state import BeatenZone, Fight, Fighter
from enfilade.rulesets.ease.zones import RULE, Rake


def require_place(fight: Fight, place: Point, rule: str) -> None:
    try:
        fight.encounter.terrain.check_place(place)
    except ValueError as error:
        raise Refused(rule, str(error)) from None


class Area(Rolling, frozen=True):
    """Beat the ground round a place until the next turn, for friend and foe alike."""

    verb = "area"
    positional = ("at",)
    role = "attack"
    at: Point
    radius: Length | None = None
    rounds: Positive | None = None
    split: Split = 1

    def _rounds(self, shooter: Fighter) -> int:
        return self.rounds or max(1, min(shooter.weapon.burst, shooter.loaded))

    def area(self, fight: Fight) -> tuple[Point, Length]:
        return self.at, fight.rules.area_fire.radius if self.radius is None else self.radius

    def check(self, fight: Fight) -> None:
        shooter = fight[self.actor]
        require_ready(fight, shooter, self.rounds or 1)
        require_place(fight, self.at, RULE)
        factors.require_range(fight, shooter, Body(self.at))

    def run(self, fight: Fight, dice: Dice) -> None:
        shooter, ground = fight[self.actor], Body(self.at)
        score, lines = factors.shooter_lines(fight, shooter)
        range_lines, dc = factors.range_lines(fight, shooter, ground)
        lines += range_lines
        sight = fight.terrain.sight(shooter.body(), ground)
        lines += visibility_lines(fight, sight.visibility)
        lines += charge_lines(take_charge(shooter)) + self.gm_modifier(fight)
        zone = BeatenZone(self.actor, *self.area(fight), self._rounds(shooter), dc)
        discharge(fight, shooter, zone.rounds)
        shooter.last_shot = None
        fight.then(Beat(zone, score, fight.itemised(lines)))


class Beat(Step, frozen=True):
    """Roll for a zone."""

    zone: BeatenZone
    score: int
    modifiers: Modifiers

    def run(self, fight: Fight, dice: Dice) -> None:
        name = self.zone.shooter
        roll = ease_roll(fight.rules, self.score, self.modifiers)
        quality = dice.roll(roll, RULE, name, "area fire", self.modifiers)
        if quality == BOTCH:
            jam(fight, fight[name])
        elif quality <= WORST_SUCCESS:
            last = max((z.number for z in fight.scene.zones if z.shooter == name), default=-1)
            zone = replace(self.zone, quality=quality, number=last + 1)
            fight.scene.zones += (zone,)
            fight.tell(Beaten(name, zone.centre, show(zone.radius), quality))
            Rake(zone).run(fight, dice)  # At once, so that odds take each QR's shares in step.
