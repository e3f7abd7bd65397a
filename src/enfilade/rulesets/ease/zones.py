"""Beaten zones: who is exposed in one, and whom its rounds find."""

from collections.abc import Sequence
from math import ceil, inf

from msgspec.structs import replace

from enfilade.kit import Dice, Length, Pool, Roll, Step, d
from enfilade.kit.space import Body, Distance
from enfilade.kit.words import counted
from enfilade.rulesets.ease.cover import guards_from
from enfilade.rulesets.ease.damage import Blow, Stray
from enfilade.rulesets.ease.model.state import BeatenZone, Fight, Fighter

RULE = "ease.area-fire"
_NO_BASE = Length(0)
_HANDFUL = 50
"""The most dice in one roll."""


def live_zones(fight: Fight) -> list[BeatenZone]:
    """The zones that are being beaten."""
    return [zone for zone in fight.scene.zones if zone.left and not fight[zone.shooter].down]


def grounds_for(fight: Fight, fighter: Fighter) -> list[BeatenZone]:
    """Where the `live_zones` of others lie. That changes less often than they do."""
    return [ground for ground in fight.recall(_grounds) if ground.shooter != fighter.name]


def _grounds(fight: Fight) -> tuple[BeatenZone, ...]:
    return tuple(map(_ground, live_zones(fight)))


def _gap(fight: Fight, zone: BeatenZone, body: Body) -> Distance:
    centre = Body(zone.centre, elevation=body.elevation, base=_NO_BASE)
    return fight.encounter.terrain.distance(centre, body)


def is_within(fight: Fight, zone: BeatenZone, body: Body) -> bool:
    return _gap(fight, zone, body) <= zone.radius


def grounds_near(fight: Fight, mover: Fighter, metres: float) -> tuple[BeatenZone, ...]:
    """The beaten grounds that a move of this length could touch. Tracing a way is dear."""
    return fight.recall(_grounds_near, mover, ceil(metres + fight.encounter.terrain.layout.scale))


def _grounds_near(fight: Fight, mover: Fighter, metres: int) -> tuple[BeatenZone, ...]:
    grounds, body = grounds_for(fight, mover), mover.body
    return tuple(one for one in grounds if _gap(fight, one, body()) <= one.radius + metres)


def zones_on(fight: Fight, grounds: Sequence[BeatenZone]) -> list[BeatenZone]:
    return [zone for zone in live_zones(fight) if _ground(zone) in grounds] if grounds else []


def is_exposed(fight: Fight, zone: BeatenZone, body: Body) -> bool:
    """Whether walls leave a body open to the zone's shooter and its centre. Hiding is no help."""
    terrain = fight.terrain
    if terrain.sight(fight[zone.shooter].body(), body).stopped == 1:
        return False
    return terrain.exposure(zone.centre, inf, body, body.elevation) is not None  # type: ignore[arg-type]


def _ground(zone: BeatenZone) -> BeatenZone:
    """No more than where it lies, so that one answer serves every roll."""
    return BeatenZone(zone.shooter, zone.centre, zone.radius, rounds=0, dc=0)


def is_caught(fight: Fight, zone: BeatenZone, fighter: Fighter) -> bool:
    return fight.recall(_is_caught, _ground(zone), fighter)


def _is_caught(fight: Fight, zone: BeatenZone, fighter: Fighter) -> bool:
    body = fighter.body()
    return is_within(fight, zone, body) and is_exposed(fight, zone, body)


def shelters_in(fight: Fight, zone: BeatenZone, fighter: Fighter) -> bool:
    """Whether a fighter is in a zone, but safe behind walls."""
    return fight.recall(_shelters_in, _ground(zone), fighter)


def _shelters_in(fight: Fight, zone: BeatenZone, fighter: Fighter) -> bool:
    body = fighter.body()
    return is_within(fight, zone, body) and not is_exposed(fight, zone, body)


def caught_in(fight: Fight, zone: BeatenZone) -> tuple[Fighter, ...]:
    return fight.recall(_caught_in, _ground(zone))


def _caught_in(fight: Fight, zone: BeatenZone) -> tuple[Fighter, ...]:
    others = (f for f in fight.fighters if f.name != zone.shooter)
    return tuple(f for f in others if fight.recall(_is_caught, zone, f) and not f.down)


def _as_it_is(fight: Fight, zone: BeatenZone) -> BeatenZone | None:
    """The zone with the rounds that it has now, unless it is spent or lifted."""
    return next((z for z in live_zones(fight) if replace(z, spent=zone.spent) == zone), None)


class Rake(Step, frozen=True):
    """Put at risk everyone who is exposed in a new zone, or one fighter who has come into it."""

    zone: BeatenZone
    newcomer: str | None = None

    def run(self, fight: Fight, dice: Dice) -> None:
        zone, shooter = _as_it_is(fight, self.zone), fight[self.zone.shooter]
        if zone is None or (self.newcomer and fight[self.newcomer].down):
            return
        exposed = caught_in(fight, zone)
        at_risk = (fight[self.newcomer],) if self.newcomer else exposed
        blows = tuple(
            Blow(f.name, f.name, zone.dc, guards_from(fight, shooter, f, None)) for f in at_risk
        )
        if not blows:
            return
        if fight.options.area == "per-person":
            one_in, times = zone.quality, len(blows)
        else:
            # A newcomer takes only one share of the rounds.
            sharing = {fighter.name for fighter in (*at_risk, *exposed)}
            one_in, times = zone.quality * len(sharing) // len(blows), zone.left
        shares = (Share(zone.shooter, blow, len(blows) - n) for n, blow in enumerate(blows))
        # The shooter's own dice must not tell of someone unseen.
        fight.then(CountHits(blows[0].target, one_in, times, zone), *shares)


class Ones(Roll[int], frozen=True):
    """Dice of which each that shows a 1 is a hit."""

    count: int
    sides: int

    def pool(self) -> Pool:
        return d(self.count, self.sides, scoring=1)

    def read(self, total: int) -> int:
        return total

    def describe(self, total: int) -> str:
        return counted(total, "hit") if total else "no hit"


def _hits(dice: Dice, tries: int, one_in: int, roller: str, label: str) -> int:
    if one_in == 1:
        return tries
    if tries > _HANDFUL:
        return dice.part(_hits_by_halves, tries, one_in, roller, label)
    return dice.roll(Ones(tries, one_in), RULE, roller, label) if tries else 0


def _hits_by_halves(dice: Dice, tries: int, one_in: int, roller: str, label: str) -> int:
    """Whole handfuls come first. Odds then add up two sums, and not every handful's faces."""
    first = max(tries // (2 * _HANDFUL), 1) * _HANDFUL
    return sum(_hits(dice, count, one_in, roller, label) for count in (first, tries - first))


class CountHits(Step, frozen=True):
    """Each of `times` tries finds someone one time in `one_in`, and then spends a round."""

    roller: str
    one_in: int
    times: int
    zone: BeatenZone

    def run(self, fight: Fight, dice: Dice) -> None:
        scene, zone = fight.scene, self.zone
        hits = _hits(dice, self.times, self.one_in, self.roller, "the beaten zone")
        if hits:
            hits = min(hits, zone.left)
            thinner = replace(zone, spent=zone.spent + hits)
            scene.zones = tuple(thinner if other == zone else other for other in scene.zones)
        scene.hits_to_share = hits


class AtMost(Roll[bool], frozen=True):
    most: int
    sides: int

    def pool(self) -> Pool:
        return d(1, self.sides)

    def read(self, total: int) -> bool:
        return total <= self.most

    def describe(self, total: int) -> str:
        return "a hit" if self.read(total) else "no hit"


class Share(Step, frozen=True):
    """One person's even share of the hits that are left for `people`, this one included.

    The count is kept in the scene and not here, so that odds merge after each person.
    """

    shooter: str
    blow: Blow
    people: int

    def run(self, fight: Fight, dice: Dice) -> None:
        left, name, label = fight.scene.hits_to_share, self.blow.target, "a share of the hits"
        if not left:
            return
        if fight.options.area == "per-round":
            hits = _hits(dice, left, self.people, name, label)
        else:
            hits = int(
                left >= self.people or dice.roll(AtMost(left, self.people), RULE, name, label)
            )
        fight.scene.hits_to_share = left - hits
        fight.then(*[Stray(self.shooter, self.blow, RULE)] * hits)
