"""Area fire, and the beaten zone that it leaves."""

from collections.abc import Iterator

from msgspec.structs import replace

from enfilade.kit import (
    Dice,
    Length,
    Modifiers,
    Point,
    Pool,
    Positive,
    Refused,
    Roll,
    Rolling,
    Step,
    d,
)
from enfilade.kit.space import Body
from enfilade.kit.words import show
from enfilade.rulesets.ease import factors, numbers
from enfilade.rulesets.ease.beats import Split, charge_lines, take_charge
from enfilade.rulesets.ease.damage import Blow, blow_at, injure, wound
from enfilade.rulesets.ease.events import Beaten
from enfilade.rulesets.ease.handling import discharge, jam, require_ready
from enfilade.rulesets.ease.roll import BOTCH, WORST_SUCCESS, ease_roll
from enfilade.rulesets.ease.state import BeatenZone, Fight, Fighter

RULE = "ease.area-fire"
_NO_BASE = Length(0)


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
        lines += factors.visibility_lines(fight, fight.terrain.sight(shooter.body(), ground))
        lines += charge_lines(take_charge(shooter)) + self.gm_modifier(fight)
        zone = BeatenZone(self.actor, *self.area(fight), self._rounds(shooter), dc)
        discharge(fight, shooter, zone.rounds)
        shooter.last_shot = None
        fight.then(Beat(zone, score, lines))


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
            zone = replace(self.zone, quality=quality)
            fight.scene.zones += (zone,)
            fight.tell(Beaten(name, zone.centre, show(zone.radius), quality))
            fight.then(Rake(zone))


def live_zones(fight: Fight, fighter: Fighter | None = None) -> list[BeatenZone]:
    """The zones that are being beaten by someone other than this fighter."""
    zones = fight.scene.zones
    return [z for z in zones if fight[z.shooter] is not fighter and not fight[z.shooter].down]


def is_within(fight: Fight, zone: BeatenZone, body: Body) -> bool:
    centre = Body(zone.centre, elevation=body.elevation, base=_NO_BASE)
    return fight.encounter.terrain.distance(centre, body) <= zone.radius


def is_exposed(fight: Fight, zone: BeatenZone, body: Body) -> bool:
    """Whether walls leave any of a body open to the zone's shooter. Hiding is no help."""
    return fight.terrain.sight(fight[zone.shooter].body(), body).stopped < 1


def is_caught(fight: Fight, zone: BeatenZone, body: Body) -> bool:
    return is_within(fight, zone, body) and is_exposed(fight, zone, body)


class Rake(Step, frozen=True):
    """Put at risk everyone who is exposed in a new zone, or one fighter who has come into it."""

    zone: BeatenZone
    newcomer: str | None = None

    def run(self, fight: Fight, dice: Dice) -> None:
        zone, shooter = self.zone, fight[self.zone.shooter]
        if shooter.down or (self.newcomer and fight[self.newcomer].down):
            return
        caught = [fight[self.newcomer]] if self.newcomer else list(self._caught(fight))
        blows = [blow_at(fight, f, fight.sight(shooter, f), f.name, zone.dc) for f in caught]
        if fight.options.area == "per-person":
            fight.then(*(Risk(zone.shooter, (blow,), zone.quality) for blow in blows))
        elif blows:
            sharing = {fighter.name for fighter in (*caught, *self._caught(fight))}
            fight.then(Risk(zone.shooter, tuple(blows), zone.quality * len(sharing), zone.rounds))

    def _caught(self, fight: Fight) -> Iterator[Fighter]:
        for fighter in fight.fighters:
            other = fighter.name != self.zone.shooter and not fighter.down
            if other and is_caught(fight, self.zone, fighter.body()):
                yield fighter


class Finding(Roll[int | None], frozen=True):
    """A die on which each of the first few faces finds one person."""

    people: int
    sides: int

    def pool(self) -> Pool:
        return d(1, self.sides)

    def read(self, total: int) -> int | None:
        return total - 1 if total <= self.people else None

    def describe(self, total: int) -> str:
        return "a hit" if total <= self.people else "no hit"


class HitQuality(Roll[int], frozen=True):
    rule: numbers.AreaFire

    def pool(self) -> Pool:
        return d(1, len(self.rule.quality))

    def read(self, total: int) -> int:
        return self.rule.quality[total - 1]

    def describe(self, total: int) -> str:
        return f"QR{self.read(total)}"


class Risk(Step, frozen=True):
    """Each of these people is hit one time in `one_in`, and this is tried `times` times."""

    shooter: str
    blows: tuple[Blow, ...]
    one_in: int
    times: int = 1

    def run(self, fight: Fight, dice: Dice) -> None:
        if self.times > 1:
            fight.then(replace(self, times=self.times - 1))
        found: int | None = 0
        if self.one_in > 1:
            finding = Finding(len(self.blows), self.one_in)
            roller = self.blows[0].target if len(self.blows) == 1 else None
            found = dice.roll(finding, RULE, roller, "the beaten zone")
        if found is not None:
            blow = self.blows[found]
            fight.hit(self.shooter, blow.target, RULE)
            wound(fight, fight[blow.target], dice.part(_stray_wounds, fight.rules, blow))


def _stray_wounds(dice: Dice, rules: numbers.Rules, blow: Blow) -> int:
    quality = dice.roll(HitQuality(rules.area_fire), RULE, blow.roller, "the hit's quality")
    return injure(dice, rules, blow, quality)
