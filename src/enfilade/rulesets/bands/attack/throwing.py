"""`throw`: a grenade at a place, or at someone's feet."""

from typing import NamedTuple

from msgspec.structs import replace

from enfilade.kit import Dice, Length, Modifiers, Point, Record, Refused, Step, Who
from enfilade.kit.grenades import Landed, Threw, at_hand, grenade_of, scattered
from enfilade.kit.space import Body
from enfilade.rulesets.bands.attack import blast, shot
from enfilade.rulesets.bands.attack.costs import pay_cost, swing_momentum
from enfilade.rulesets.bands.attack.groups import Group, group_in, has_blast, require_acceptance
from enfilade.rulesets.bands.attack.permission import Permission, permission
from enfilade.rulesets.bands.attack.pressure import (
    edge,
    edge_and_pressure,
    pressure,
    stat_line,
)
from enfilade.rulesets.bands.exchange import Exchange, pick_target
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.areas import Area, area_round, catches
from enfilade.rulesets.bands.model.events import AtRisk, Measured, Sighted
from enfilade.rulesets.bands.model.roll import DicelessStep, Stakes
from enfilade.rulesets.bands.model.state import Contact, Fight, Fighter, Weapon
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import AT_A_COST, SUCCESSES, Band, Outcome, band_named
from enfilade.rulesets.bands.movement import travel
from enfilade.rulesets.bands.perception import targeting
from enfilade.rulesets.bands.support import resources
from enfilade.rulesets.bands.support.countermeasures import lay_smoke

RULE = "bands.throw"


def grenades_of(fight: Fight, fighter: Fighter) -> list[Weapon]:
    return at_hand(fighter, lambda weapon: resources.is_grenade(fight, fighter, weapon))


class Flight(Record, frozen=True):
    """A grenade on its way to an area."""

    thrower: str
    grenade: Weapon
    aimed: Area

    def lands(self, fight: Fight, bound: Point | None) -> Area:
        """Where it comes down, if it is bound for this place: short of any wall in the way."""
        if bound is None:
            return self.aimed
        thrower, level = fight[self.thrower], self.aimed.elevation
        level = thrower.frame.elevation if level is None else level
        return replace(self.aimed, at=fight.terrain.landing(thrower.body(), bound, level))

    def go_off(self, fight: Fight, area: Area, bound: Point | None) -> None:
        thrower = fight[self.thrower]
        if area.at:
            wide, short = bound != self.aimed.at, area.at != bound
            fight.tell(Landed(self.thrower, self.grenade.name, area.at, wide, short))
        if self.grenade.smoke:
            lay_smoke(fight, thrower, area)
        else:
            blast.mark_on_map(fight, thrower, area)


class Scatter(Step, frozen=True):
    flight: Flight

    def run(self, fight: Fight, dice: Dice) -> None:
        flight, at = self.flight, self.flight.aimed.at
        assert at is not None
        by = distance.length_of(fight, fight.rules.throw.scatter)
        bound = scattered(fight, dice, fight[flight.thrower], at, by, RULE)
        area = flight.lands(fight, bound)
        flight.go_off(fight, area, bound)
        for one in () if flight.grenade.smoke else blast.caught_in(fight, area):
            conditions.pin(fight, one, "throw")


class Throwing(Stakes, frozen=True):
    flight: Flight
    area: Area
    """Where it comes down if it is thrown true."""
    splash: blast.Splash
    group: Group

    def land(self, fight: Fight, outcome: Outcome) -> None:
        self.flight.go_off(fight, self.area, self.flight.aimed.at)
        self.splash.fall(fight, outcome)

    def settle(self, fight: Fight, outcome: Outcome) -> None:
        thrower = fight[self.flight.thrower]
        if outcome in SUCCESSES:
            self.land(fight, outcome)
        elif self.area.at:
            fight.then(Scatter(self.flight))
        else:
            conditions.note(fight, thrower, "missed", "throw")
            self.splash.fall(fight, outcome)
        swing_momentum(fight, thrower, outcome)
        if outcome in AT_A_COST:
            pay_cost(fight, thrower, blast.left_to_graze(self.group, outcome))


class Unrolled(DicelessStep, frozen=True):
    """The throw of an `npc` at players, who do the rolling."""

    rests_on = ()

    throwing: Throwing

    def apply(self, fight: Fight) -> None:
        self.throwing.land(fight, blast.UNROLLED)


class _Aim(NamedTuple):
    flight: Flight
    target: Fighter | None
    contact: Contact | None
    band: Band
    permission: Permission
    group: Group


class Throw(Exchange, frozen=True):
    """Throw a grenade, in hand or carried, at a place or at someone's feet."""

    verb = "throw"
    role = "attack"
    positional = ("target", "at", "weapon")
    target: Who | None = None
    at: Point | None = None
    weapon: str = ""
    """By default the grenade in hand, or else the first that is carried."""
    accept_risk: bool = False

    def _flight(self, fight: Fight) -> tuple[Flight, Fighter | None, Contact | None]:
        doer = self.doer(fight)
        grenade = grenade_of(doer, self.weapon, RULE, grenades_of(fight, doer).__contains__)
        bursts = has_blast(fight, doer, grenade)
        cells = grenade.smoke or (fight.rules.groups.blast if bursts else 0)
        if self.at is not None and self.target is None:
            travel.require_place(fight, self.at)
            return Flight(doer.name, grenade, Area(cells, self.at)), None, None
        if self.at is not None or self.target is None:
            raise Refused(RULE, "give either a place, as in `throw 4,7`, or a name")
        own_feet = grenade.smoke and self.target == doer.name
        target = doer if own_feet else pick_target(fight, doer, self.target)
        contact = targeting.contact_of(fight, doer, target)
        area = area_round(fight, target, cells, contact.at)
        return Flight(doer.name, grenade, area), target, contact

    def _band(self, fight: Fight, area: Area) -> Band:
        doer = self.doer(fight)
        if area.at is None:
            other = fight[area.around or doer.name]
            if other is doer or not (fight.are_enemies(doer, other) or self.band):
                return distance.band_between(fight, doer, other) or "near"
            return distance.known_band(fight, doer, other)
        there = doer.body(area.at)._replace(size=1)
        if area.elevation is not None:
            there = there._replace(elevation=area.elevation)
        apart = fight.encounter.terrain.distance(doer.body(), there)
        return band_named(self.band or distance.band_at(fight, apart))

    def _aim(self, fight: Fight) -> _Aim:
        doer, (flight, target, contact) = self.doer(fight), self._flight(fight)
        grenade, band = flight.grenade, self._band(fight, flight.aimed)
        traits = traits_of(fight, doer, grenade)
        granted = permission(fight, grenade, traits, band, self.at_hand(fight))
        area = flight.lands(fight, flight.aimed.at)
        group = Group() if grenade.smoke else group_in(fight, doer, area, target)
        return _Aim(flight, target, contact, band, granted, group)

    def area(self, fight: Fight) -> tuple[Point, Length] | None:
        aimed = self._flight(fight)[0].aimed
        return aimed.at and (aimed.at, distance.length_of(fight, aimed.cells))

    def permit(self, fight: Fight) -> None:
        require_acceptance(self._aim(fight).group, self.accept_risk)

    def perform(self, fight: Fight) -> None:
        actor, doer, aim = fight[self.actor], self.doer(fight), self._aim(fight)
        flight, grenade = aim.flight, aim.flight.grenade
        area, lines = flight.lands(fight, flight.aimed.at), self._lines(fight, aim)
        self._report(fight, aim, area)
        means = self.at_hand(fight) | traits_of(fight, doer, grenade).supplies
        centre = area.around or _who_is_at(fight, area)
        blows = [] if grenade.smoke else blast.blows_in(fight, doer, grenade, area, means, centre)
        # The GM's modifier helps the roller, and a defender turns the attacker's lines round.
        helped = (replace(line, value=-line.value) for line in self.gm_modifier(fight))
        splash = blast.splash_of(fight, actor, blows, (*lines, *helped), self.outcome)
        stakes = Throwing(flight, area, splash, aim.group)
        resources.use_grenade(fight, doer, grenade)
        if splash.dodges:
            fight.then(Unrolled(stakes))
        else:
            lines = (stat_line(actor, "attack"), *lines)
            self.roll(fight, actor, "throw", lines, stakes, aim.target)
        doer.pressure, doer.sheltered = 0, False
        hostile = aim.target if aim.target and fight.are_enemies(doer, aim.target) else None
        if shot.gives_away(fight, doer, grenade, hostile):
            targeting.give_away(fight, doer, "stealth-from-hidden")

    def _lines(self, fight: Fight, aim: _Aim) -> Modifiers:
        doer, grenade = self.doer(fight), aim.flight.grenade
        more = [*shot.weapon_pressure(fight, doer, grenade, aim.band, aim.permission)]
        state = aim.contact.state if aim.contact else "hidden"
        if not grenade.smoke and state not in ("clear", "locked"):
            more.append(pressure(fight, "obscured" if state == "obscured" else "blind"))
        more += [pressure(fight, "friendly-risk")] * aim.group.blast
        unseen = aim.target and not grenade.smoke and shot.is_unseen(fight, doer, aim.target)
        edges = (edge(fight, "unseen"),) if unseen else ()
        return edge_and_pressure(fight, doer, edges, tuple(more))

    def _report(self, fight: Fight, aim: _Aim, area: Area) -> None:
        if fight.log is None:
            return
        doer, flight, contact = self.doer(fight), aim.flight, aim.contact
        if flight.aimed.at:
            fight.tell(Threw(doer.name, flight.grenade.name, flight.aimed.at))
        fight.tell(Measured(doer.name, self.target, aim.band, "", area == flight.aimed))
        if contact:
            known = contact.state, contact.source, contact.confidence, contact.rounds
            fight.tell(Sighted(doer.name, self.target, *known, "", ""))
        else:
            fight.tell(Sighted(doer.name, None, "hidden", "area reading", 0, None, "exposed", ""))
        shot.report_permission(fight, doer, flight.grenade, aim.permission, aim.group)
        if not flight.grenade.smoke and catches(fight, area, doer):
            fight.tell(AtRisk(doer.name, doer.name))


def _who_is_at(fight: Fight, area: Area) -> str | None:
    """Whoever a grenade lands at the feet of."""
    assert area.at is not None
    terrain = fight.encounter.terrain
    there = (
        one for one in blast.caught_in(fight, area) if terrain.overlap(one.body(), Body(area.at))
    )
    return next((one.name for one in there), None)
