"""Orbital, artillery, sniper and ritual threats: countdowns, and the ways out of them."""

from msgspec.structs import replace

from enfilade.kit import Refused, Who
from enfilade.kit.words import match, quote, suggest
from enfilade.rulesets.bands.attack import shot
from enfilade.rulesets.bands.attack.defence import Hazard
from enfilade.rulesets.bands.attack.groups import Group, group_in, require_acceptance
from enfilade.rulesets.bands.attack.permission import require
from enfilade.rulesets.bands.attack.pressure import own_lines
from enfilade.rulesets.bands.attack.shot import SCALE
from enfilade.rulesets.bands.exchange import Exchange, pick_enemy
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.areas import Area, area_round, catches
from enfilade.rulesets.bands.model.conditions import note
from enfilade.rulesets.bands.model.events import CountedDown
from enfilade.rulesets.bands.model.roll import DicelessStep
from enfilade.rulesets.bands.model.state import Fight, Fighter, Threat
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import Means, Outcome, Profile, ThreatKind, WayOut
from enfilade.rulesets.bands.perception import targeting
from enfilade.rulesets.bands.perception.stealth import Task
from enfilade.rulesets.bands.support import resources
from enfilade.rulesets.bands.support.countermeasures import thin_smoke

ROWS: dict[ThreatKind, str] = {
    "orbital": "scale-orbital",
    "artillery": "scale-sniper-artillery",
    "sniper": "scale-sniper-artillery",
    "ritual": "scale-ritual",
}
_KINDS: dict[Profile, ThreatKind] = {
    "artillery": "artillery",
    "ritual": "ritual",
    "precision-ranged": "sniper",
}
_SHELLS: tuple[ThreatKind, ...] = ("orbital", "artillery")
"""These fall on a place, and not on a person."""


def area_of(fight: Fight, threat: Threat) -> Area:
    cells = fight.rules.scale.threats[threat.kind].cells
    if threat.at or not threat.targets:
        return Area(cells, threat.at)
    return area_round(fight, fight[threat.targets[0]], cells)


def aims_at(fight: Fight, threat: Threat, fighter: Fighter) -> bool:
    if threat.area and (threat.at or threat.targets):
        return fighter.name in threat.targets or catches(fight, area_of(fight, threat), fighter)
    if threat.targets:
        return fighter.name in threat.targets
    return threat.side not in fight.encounter.friends[fighter.side]


def is_clear_of(fight: Fight, threat: Threat, fighter: Fighter) -> bool:
    """Whether the fighter has taken one of this threat's ways out."""
    numbers = fight.rules.scale.threats[threat.kind]
    spotter = fight[threat.spotter] if threat.spotter else None
    if spotter:
        lost = targeting.targeting_of(fight, spotter, fighter) in (*targeting.UNSEEN, "spoofed")
    else:
        lost = targeting.is_lurking(fight, fighter)
    taken: dict[WayOut, object] = {
        "shelter": fighter.sheltered or fighter.cover == "hard",
        "leave": _is_outside(fight, threat, fighter),
        "jam": spotter and conditions.is_jammed(fight, spotter),
        "line": lost or targeting.is_murky(fight, spotter or fighter, fighter),
        "ward": conditions.is_warded(fight, fighter),
    }
    return any(taken.get(way) for way in numbers.ways_out)


def _is_outside(fight: Fight, threat: Threat, fighter: Fighter) -> bool:
    if not (threat.at or (threat.area and threat.targets)):
        return False
    area = area_of(fight, threat)
    if area.at and threat.kind not in _SHELLS:
        return not distance.near_place(fight, fighter, area.at, area.cells)
    return not catches(fight, area, fighter)


class Tick(DicelessStep, frozen=True):
    """A round has gone by: smoke thins, and countdowns run."""

    def apply(self, fight: Fight) -> None:
        thin_smoke(fight)
        scene = fight.scene
        threats, scene.threats = scene.threats, ()
        hazards = []
        for threat in threats:
            rounds = (threat.rounds or 1) - 1
            fight.tell(CountedDown(threat.name, rounds, threat.concerned))
            if rounds:
                scene.threats += (replace(threat, rounds=rounds),)
                continue
            for fighter in fight.fighters:
                if fighter.down or not aims_at(fight, threat, fighter):
                    continue
                if is_clear_of(fight, threat, fighter):
                    note(fight, fighter, "safe", ROWS[threat.kind])
                else:
                    hazards.append(Hazard(None, fighter.name, threat.harm or 0, "scale", True))
        fight.then(*hazards)


def start(fight: Fight, threat: Threat) -> None:
    numbers = fight.rules.scale.threats[threat.kind]
    harm = numbers.harm if threat.harm is None else threat.harm
    threat = replace(threat, rounds=threat.rounds or numbers.rounds, harm=harm)
    fight.scene.threats += (threat,)
    fight.tell(CountedDown(threat.name, threat.rounds, threat.concerned))


class Call(Exchange, frozen=True):
    """Start a countdown on someone, with an orbital, artillery, precision or ritual weapon."""

    verb = "call"
    positional = ("target",)
    target: Who
    accept_risk: bool = False

    def _kind(self, fight: Fight) -> ThreatKind:
        doer = self.doer(fight)
        resources.require_ready(fight, doer)
        if doer.weapon.scale in ("vessel", "orbital") or "orbital" in traits_of(fight, doer).weapon:
            return "orbital"
        if doer.weapon.form not in _KINDS:
            raise Refused(SCALE, "a strike needs an orbital, artillery, precision or ritual weapon")
        return _KINDS[doer.weapon.form]

    def _size_up(self, fight: Fight) -> shot.Shot:
        doer = self.doer(fight)
        target = pick_enemy(fight, doer, self.target)
        # The weapon overhead is always Beyond Scene, however near its spotter stands.
        band = "beyond" if self._kind(fight) == "orbital" else self.stated_band(fight)
        return shot.size_up(fight, doer, target, doer.weapon, self.means, band)

    def _ground(self, fight: Fight, aim: shot.Shot) -> Area:
        cells = fight.rules.scale.threats[self._kind(fight)].cells
        return area_round(fight, aim.target, cells, aim.contact.at)

    def _group(self, fight: Fight, aim: shot.Shot) -> Group:
        if self._kind(fight) in _SHELLS:
            return group_in(fight, aim.shooter, self._ground(fight, aim), aim.target)
        return shot.group_of(fight, aim)

    def permit(self, fight: Fight) -> None:
        require_acceptance(self._group(fight, self._size_up(fight)), self.accept_risk)
        if any(threat.spotter == self.doer(fight).name for threat in fight.scene.threats):
            raise Refused(SCALE, f"{self.doer(fight).name} is already guiding a strike")

    def perform(self, fight: Fight) -> None:
        aim, kind = self._size_up(fight), self._kind(fight)
        doer, group = aim.shooter, self._group(fight, aim)
        shot.report(fight, aim, group, measured=kind != "orbital")
        shell, at = kind in _SHELLS, self._ground(fight, aim).at
        targets = (self.target, *(group.allies if group.blast and not shell else ()))
        harm = doer.weapon.harm
        start(
            fight,
            Threat(f"{kind} strike", kind, None, harm, doer.side, doer.name, targets, at, shell),
        )
        resources.use(fight, doer)


class Shelter(Exchange, frozen=True):
    """Get under shelter from a countdown. It lasts until the fighter moves or attacks."""

    verb = "shelter"

    def permit(self, fight: Fight) -> None:
        doer = self.doer(fight)
        if conditions.in_kill_zone(fight, doer):
            raise Refused("bands.kill-zone", f"{doer.name} must first get out of the kill zone")

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        doer.sheltered = True
        note(fight, doer, "sheltered", "scale")


class Disrupting(Task, frozen=True):
    threat: Threat

    def succeed(self, fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
        scene = fight.scene
        scene.threats = tuple(threat for threat in scene.threats if threat != self.threat)
        if outcome == "costly":
            start(fight, replace(self.threat, rounds=(self.threat.rounds or 0) + 1))
        else:
            fight.tell(CountedDown(self.threat.name, None, self.threat.concerned))


class Disrupt(Exchange, frozen=True):
    """Jam a countdown's guidance, or break its ritual. A Costly Success only buys a round."""

    verb = "disrupt"
    positional = ("threat",)
    threat: str

    def _found(self, fight: Fight) -> Threat:
        friends = fight.encounter.friends[self.doer(fight).side]
        threats = {
            one.name: one for one in reversed(fight.scene.threats) if one.side not in friends
        }
        name = match(self.threat, threats)
        if name is None:
            raise Refused(
                SCALE, f"no threat is named {quote(self.threat)}; {suggest(self.threat, threats)}"
            )
        return threats[name]

    def permit(self, fight: Fight) -> None:
        threat, needs = self._found(fight), fight.rules.detection.needs
        ways = fight.rules.scale.threats[threat.kind].ways_out
        means: tuple[Means, ...] = tuple(
            m for way in ("jam", "ward") if way in ways for m in needs[way]
        )
        if not means:
            raise Refused(
                SCALE, f"{threat.name} cannot be disrupted; its ways out: {', '.join(ways)}"
            )
        require(f"disrupt {threat.name}", self.doer(fight).name, means, self.at_hand(fight), SCALE)

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        stakes = Disrupting(doer.name, self._found(fight))
        self.roll(fight, doer, "scale", own_lines(fight, doer, "notice"), stakes)
