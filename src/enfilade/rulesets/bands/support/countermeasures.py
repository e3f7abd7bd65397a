"""Setting up, and the countermeasures that a fighter can spend an exchange on."""

from typing import ClassVar

from msgspec.structs import replace

from enfilade.kit import Length, Point, Refused, Who
from enfilade.kit.space import Zone
from enfilade.rulesets.bands.attack.permission import require
from enfilade.rulesets.bands.attack.pressure import own_lines
from enfilade.rulesets.bands.attack.wounds import stop_threats
from enfilade.rulesets.bands.exchange import Exchange, pick_enemy
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.areas import Area, area_round
from enfilade.rulesets.bands.model.conditions import mark, note, stir
from enfilade.rulesets.bands.model.state import Cloud, Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import RANK, Band, Mark, Outcome, title
from enfilade.rulesets.bands.movement import travel
from enfilade.rulesets.bands.perception.stealth import Task

RULE = "bands.kill-zone"


class SetUp(Exchange, frozen=True):
    """Prepare: edge in the next exchange, and permission for a shot that needs setup."""

    verb = "set-up"
    role = "prepare"
    positional = ("target",)
    target: Who | None = None

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        mark(fight, doer, "set-up")
        note(fight, doer, "set-up", "edge")


class _Countermeasure(Exchange, frozen=True):
    positional = ("target",)
    reach: ClassVar[Band] = "short"
    target: Who | None = None

    def helped(self, fight: Fight) -> Fighter:
        return self.other(fight) or self.doer(fight)

    def permit(self, fight: Fight) -> None:
        doer, helped = self.doer(fight), self.helped(fight)
        needs = fight.rules.detection.needs[self.verb]
        require(self.verb, doer.name, needs, self.at_hand(fight), RULE)
        if helped is not doer:
            fight.target(doer, helped.name)
            self.require_reach(
                self.stated_band(fight) or distance.band_between(fight, doer, helped)
            )

    def require_reach(self, band: Band | None) -> None:
        if band is not None and RANK[band] > RANK[self.reach]:
            raise Refused(RULE, f"{self.verb} reaches {title(self.reach)}, not {title(band)}")


class _Protection(_Countermeasure, frozen=True):
    gives: ClassVar[Mark]

    def helped(self, fight: Fight) -> Fighter:
        """Oneself, too, where a plan has filled in an enemy."""
        doer, other = self.doer(fight), self.other(fight)
        return other if other and fight.are_friends(doer, other) else doer

    def perform(self, fight: Fight) -> None:
        helped = self.helped(fight)
        mark(fight, helped, self.gives)
        stir(fight, helped)
        note(fight, helped, self.gives, "kill-zone")


class Shield(_Protection, frozen=True):
    """Give oneself or an ally at Near Moving Cover, until their next exchange ends."""

    verb = "shield"
    gives = "shielded"
    reach = "near"

    def perform(self, fight: Fight) -> None:
        _Protection.perform(self, fight)
        if (doer := self.doer(fight)) is not self.helped(fight):
            conditions.expose(fight, doer)


class Ward(_Protection, frozen=True):
    """Ward oneself or an ally against magic and fire, until their next exchange ends."""

    verb = "ward"
    gives = "warded"


class Smoke(_Countermeasure, frozen=True):
    """Lay smoke within Short: on oneself, on someone, or `at=` a place."""

    verb = "smoke"
    at: Point | None = None

    def permit(self, fight: Fight) -> None:
        _Countermeasure.permit(self, fight)
        if self.at is not None:
            travel.require_place(fight, self.at)
            doer = self.doer(fight)
            apart = fight.encounter.terrain.distance(doer.body(), doer.body(self.at))
            self.require_reach(distance.band_at(fight, apart))

    def area(self, fight: Fight) -> tuple[Point, Length]:
        radius = distance.length_of(fight, fight.rules.kill_zone.smoke_cells)
        return self.at or self.helped(fight).at, radius

    def perform(self, fight: Fight) -> None:
        cells = fight.rules.kill_zone.smoke_cells
        lay_smoke(fight, self.doer(fight), area_round(fight, self.helped(fight), cells, self.at))


def lay_smoke(fight: Fight, by: Fighter, area: Area) -> None:
    scene, zone = fight.scene, None
    if area.at:
        centre = fight.encounter.terrain.layout.place_to_point(area.at)
        zone = Zone("smoke", centre, distance.length_of(fight, area.cells))
        scene.changes = scene.changes.add_zone(zone)
    elif area.around:
        stir(fight, fight[area.around])
    scene.clouds += (Cloud(fight.rules.kill_zone.smoke_rounds, zone, area.around),)
    note(fight, by, "smoked", "kill-zone")


def thin_smoke(fight: Fight) -> None:
    scene = fight.scene
    clouds, scene.clouds = scene.clouds, ()
    for cloud in clouds:
        if cloud.rounds > 1:
            scene.clouds += (replace(cloud, rounds=cloud.rounds - 1),)
        elif cloud.zone:
            scene.changes = scene.changes.remove_zone(cloud.zone)


class Jamming(Task, frozen=True):
    target: str

    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        target = fight[self.target]
        wider = conditions.friends(fight, target) if outcome == "breakthrough" else []
        for jammed in (
            target,
            *(one for one in wider if distance.within(fight, one, target, "short")),
        ):
            mark(fight, jammed, "jammed")
            stir(fight, jammed)
            note(fight, jammed, "jammed", "guidance")
            stop_threats(fight, jammed, "jam")


class Jam(Exchange, frozen=True):
    """Cut an enemy's sensors, network, guidance and drones, until their next exchange ends."""

    verb = "jam"
    positional = ("target",)
    target: Who

    def permit(self, fight: Fight) -> None:
        doer = self.doer(fight)
        pick_enemy(fight, doer, self.target)
        needs = fight.rules.detection.needs["jam"]
        require("jam", doer.name, needs, self.at_hand(fight), "bands.guidance")

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        lines, stakes = own_lines(fight, doer, "notice"), Jamming(doer.name, self.target)
        self.roll(fight, doer, "guidance", lines, stakes, fight[self.target])
