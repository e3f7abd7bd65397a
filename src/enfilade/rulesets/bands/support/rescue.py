"""First aid, and dragging someone who is down."""

from enfilade.kit import Dice, Length, Refused, Who, rescue
from enfilade.kit.blows import require_reach
from enfilade.kit.space import Path
from enfilade.rulesets.bands.attack.pressure import own_lines
from enfilade.rulesets.bands.exchange import Exchange, pick_target
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.tags import is_vehicle
from enfilade.rulesets.bands.model.vocabulary import Outcome, title
from enfilade.rulesets.bands.movement import travel
from enfilade.rulesets.bands.perception.stealth import Task


def _reach(fight: Fight) -> Length:
    return distance.length_of(fight, fight.rules.band.cells["engaged"])


def _require_at_hand(fight: Fight, doer: Fighter, other: Fighter, rule: str) -> None:
    """With no map, two who have no stated band are taken to be together."""
    if fight.encounter.placed:
        require_reach(fight, doer, other, _reach(fight), rule)
    elif (band := distance.band_between(fight, doer, other)) not in (None, "engaged"):
        raise Refused(rule, f"{other.name} is at {title(band or '')}, and reach is Engaged")


class Treating(Task, frozen=True):
    patient: str

    def patient_of(self) -> str:
        return self.patient

    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        patient = fight[self.patient]
        if patient.wounds:
            # A worse wound that loses a point leaves an odd one, which is a Minor wound.
            patient.minor += -1 if patient.minor else 1
            patient.wounds -= 1
            patient.minor = min(patient.minor, patient.wounds)
        down = _stays_down(fight, patient)
        rescue.conclude_aid(fight, fighter.name, patient, helped=True, down=down)
        for one in (patient, *(fight[name] for name in patient.drones)):
            one.down = bool(one.out_of_fight) or _stays_down(fight, one)
            conditions.stir(fight, one)

    def fail(self, fight: Fight, fighter: Fighter) -> None:
        patient = fight[self.patient]
        rescue.conclude_aid(fight, fighter.name, patient, helped=False, down=patient.down)


def _stays_down(fight: Fight, fighter: Fighter) -> bool:
    return fighter.wounds >= fighter.stats.grit or bool(fighter.owner and fight[fighter.owner].down)


class Aid(Exchange, frozen=True):
    """Give first aid to someone who is Engaged, or to oneself. A patient gets one try."""

    verb = "aid"
    positional = ("target",)
    target: Who

    def permit(self, fight: Fight) -> None:
        doer = self.doer(fight)
        if fight[self.target] is not doer and not fight[self.target].down:
            pick_target(fight, doer, self.target)
        patient = rescue.patient(fight, doer, self.target)
        if is_vehicle(fight, patient):
            raise Refused("bands.aid", f"{patient.name} is a vehicle, and past first aid")
        if self.stated_band(fight) != "engaged":
            _require_at_hand(fight, doer, patient, "bands.aid")

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        stakes = Treating(doer.name, self.target)
        self.roll(fight, doer, "aid", own_lines(fight, doer, "notice"), stakes)


class Drag(rescue.Drag, frozen=True):
    """Take hold of someone who is down and Engaged, and drag them along for half a Sprint."""

    def reach(self, fight: Fight) -> Length:
        return _reach(fight)

    def check(self, fight: Fight) -> None:
        actor = fight[self.actor]
        _require_at_hand(fight, actor, rescue.fallen(fight, actor, self.target), "bands.drag")
        if self.to is not None:
            travel.require_place(fight, self.to)
            leg = travel.leg_along(fight, self._way(fight, self.to))
            travel.require_open_way(fight, actor, leg)
        elif self.through:
            raise Refused("bands.drag", "`through` needs a place to end at, as in to=4,7")

    def go(self, fight: Fight, path: Path) -> None:
        actor = fight[self.actor]
        if conditions.melee_threats(fight, actor):
            conditions.strain(fight, actor, "movement-retreat")
        actor.posture = "standing"
        travel.travel(fight, actor, travel.leg_along(fight, path))

    def run(self, fight: Fight, dice: Dice) -> None:
        conditions.stir(fight, fight[self.target])
        rescue.Drag.run(self, fight, dice)
