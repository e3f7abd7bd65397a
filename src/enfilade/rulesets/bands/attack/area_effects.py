"""What each of the five intents of area fire does."""

from enfilade.kit import Point
from enfilade.kit.moving import places
from enfilade.rulesets.bands.attack.attacks import AS_ATTACKER, flare
from enfilade.rulesets.bands.attack.costs import pay_cost, swing_momentum
from enfilade.rulesets.bands.attack.cover import (
    PROTECTING,
    cover_of,
    destroy_cover,
    from_the_map,
    has_line,
    leave_cover,
    remove_wall,
)
from enfilade.rulesets.bands.attack.groups import Group, has_blast
from enfilade.rulesets.bands.attack.wounds import blow_of, land
from enfilade.rulesets.bands.model import conditions
from enfilade.rulesets.bands.model.conditions import note
from enfilade.rulesets.bands.model.roll import Stakes
from enfilade.rulesets.bands.model.state import Fight, Fighter, FireZone
from enfilade.rulesets.bands.model.tags import is_vehicle
from enfilade.rulesets.bands.model.vocabulary import AT_A_COST, SUCCESSES, Intent, Outcome
from enfilade.rulesets.bands.movement import travel
from enfilade.rulesets.bands.perception import targeting
from enfilade.rulesets.bands.support import resources

_ZONES = ("suppress", "saturate")


class Barraging(Stakes, frozen=True):
    shooter: str
    intent: Intent
    victims: tuple[str, ...]
    centre: Point | None
    wall: int | None
    group: Group
    blind: bool
    defender: str | None
    """The player's character who rolls for all of them against an `npc`."""

    def settle(self, fight: Fight, outcome: Outcome) -> None:
        shooter, victims = fight[self.shooter], [fight[name] for name in self.victims]
        result = AS_ATTACKER[outcome] if self.defender else outcome
        for victim in victims:
            conditions.mark(fight, victim, "shot-at")
        if result in SUCCESSES:
            self._succeed(fight, shooter, victims, outcome)
        elif result == "unstable" and self.intent != "breach" and victims:
            conditions.pin(fight, victims[0], "area")
        else:
            note(fight, shooter, "failed", "area")
        kept_up = self.intent in _ZONES and result in SUCCESSES
        resources.use(fight, shooter, fight.rules.area.rounds)
        if kept_up and resources.wears_down(fight, shooter):
            resources.run_down(fight, shooter, "trigger-suppression")
        if self.defender:
            if result == "trouble":
                conditions.gain_momentum(fight, fight[self.defender])
            return
        swing_momentum(fight, shooter, outcome)
        if outcome == "trouble":
            flare(fight, shooter, self.group)
        if outcome in AT_A_COST or self.blind:
            pay_cost(fight, shooter, self.group, weapon=not kept_up)

    def _succeed(
        self, fight: Fight, shooter: Fighter, victims: list[Fighter], outcome: Outcome
    ) -> None:
        if self.intent in _ZONES:
            self._lay_zone(fight, shooter)
        elif self.wall is not None:
            remove_wall(fight, shooter, self.wall)
        for victim in victims:
            if self.intent == "suppress":
                note(fight, victim, "suppressed", "area-suppress")
            elif self.intent == "breach":
                destroy_cover(fight, shooter, victim, "area-breach")
            elif self.intent == "flush":
                _flush(fight, shooter, victim)
                self._wound(fight, shooter, victim, fight.rules.area.flush, outcome)
            elif self.intent == "sweep" and not victim.down:
                self._wound(fight, shooter, victim, fight.rules.area.sweep, outcome)
                conditions.pin(fight, victim, "area-sweep")

    def _lay_zone(self, fight: Fight, shooter: Fighter) -> None:
        names = () if self.centre else (*self.victims, *self.group.allies)
        zone = FireZone(
            shooter.name, shooter.side, self.intent, shooter.weapon.harm, self.centre, names
        )
        zones = (*(old for old in fight.scene.zones if old.owner != shooter.name), zone)
        fight.scene.zones = tuple(sorted(zones, key=lambda one: one.owner))
        note(fight, shooter, "zone-laid", f"area-{self.intent}")

    def _wound(
        self,
        fight: Fight,
        shooter: Fighter,
        victim: Fighter,
        harm: dict[Outcome, int],
        outcome: Outcome,
    ) -> None:
        weapon = shooter.weapon
        change = (fight.rules.defence.harm if self.defender else harm).get(outcome)
        cover = cover_of(fight, shooter, victim).state
        reached = has_line(fight, shooter, victim) or has_blast(fight, shooter, weapon)
        proof = (cover in PROTECTING or is_vehicle(fight, victim)) and not weapon.heavy
        if change is not None and reached and not (proof or victim.down):
            land(fight, blow_of(fight, shooter, weapon, victim, "area", cover), change)


def _flush(fight: Fight, shooter: Fighter, victim: Fighter) -> None:
    """Out of stated cover and, on a map, to the nearest place in the shooter's plain view."""
    if victim.cover != "under-fire":
        leave_cover(victim)
    victim.posture = "standing"
    terrain = fight.terrain
    if fight.encounter.placed and terrain.layout.walls:
        reach = places(fight, victim, travel.reach_of(fight, victim, "rush"))
        sights = ((place, terrain.sight(shooter.body(), victim.body(place))) for place in reach)
        bare = (
            p
            for p, s in sights
            if s.line and from_the_map(fight, s) == "exposed" and p != shooter.at
        )
        if (place := next(bare, victim.at)) != victim.at:
            travel.travel(fight, victim, travel.walk_to(fight, victim, place))
    if targeting.is_lurking(fight, victim) or victim.decoy:
        targeting.give_away(fight, victim, "area-flush")
    conditions.stir(fight, victim)
    note(fight, victim, "flushed", "area-flush")
