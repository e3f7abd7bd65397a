"""What an Area weapon does to everyone round the place where it goes off."""

from collections.abc import Set

from msgspec.structs import replace

from enfilade.kit import Modifiers, Record
from enfilade.kit.grenades import Blast
from enfilade.rulesets.bands.attack.cover import Cover, from_the_map, under_conditions
from enfilade.rulesets.bands.attack.defence import Defending, Wound
from enfilade.rulesets.bands.attack.groups import Group
from enfilade.rulesets.bands.attack.pressure import defence_lines
from enfilade.rulesets.bands.attack.wounds import Blow, blow_of
from enfilade.rulesets.bands.model import conditions
from enfilade.rulesets.bands.model.areas import Area, catches, exposure
from enfilade.rulesets.bands.model.distance import length_of
from enfilade.rulesets.bands.model.events import InTheBlast
from enfilade.rulesets.bands.model.roll import DicelessStep, attempt
from enfilade.rulesets.bands.model.state import Fight, Fighter, Weapon
from enfilade.rulesets.bands.model.tags import is_vehicle
from enfilade.rulesets.bands.model.vocabulary import SUCCESSES, CoverState, Means, Outcome

UNROLLED: Outcome = "costly"
"""What the blast of an `npc` comes to when only the players roll."""


def players_roll(attacker: Fighter, target: Fighter) -> bool:
    return attacker.npc and not target.npc


class Dodge(DicelessStep, frozen=True):
    """One player's defence against a blast. It reads no one else, so its odds are quick."""

    blow: Blow
    attackers: Modifiers
    outcome: Outcome | None

    def apply(self, fight: Fight) -> None:
        target = fight[self.blow.target]
        if not target.down:
            lines = defence_lines(fight, target, self.attackers)
            conditions.mark(fight, target, "shot-at")
            attempt(fight, target, "defence", "blast", lines, Defending(self.blow), self.outcome)


class Splash(Record, frozen=True):
    """A blast's harm to those in it, as they stood when it set out."""

    blows: tuple[Blow, ...] = ()
    dodges: tuple[Dodge, ...] = ()

    def fall(self, fight: Fight, outcome: Outcome) -> None:
        """`outcome` is the attacker's."""
        change = fight.rules.attack.harm.get(outcome)
        if change is None:
            if outcome == "unstable":
                for blow in (*self.blows, *(dodge.blow for dodge in self.dodges)):
                    conditions.pin(fight, fight[blow.target], "blast")
            return
        for blow in self.blows:
            if not fight[blow.target].down:
                fight.tell(InTheBlast(blow.target))
                conditions.mark(fight, fight[blow.target], "shot-at")
                Wound(blow, change).apply(fight)
        for dodge in self.dodges:
            fight.tell(InTheBlast(dodge.blow.target))
        fight.then(*self.dodges)


def caught_in(fight: Fight, area: Area) -> list[Fighter]:
    return [one for one in fight.fighters if catches(fight, area, one) and not one.down]


def blows_in(
    fight: Fight,
    shooter: Fighter,
    weapon: Weapon,
    area: Area,
    means: Set[Means],
    target: str | None,
) -> list[Blow]:
    """A blow for each whom the blast can harm: in full for the target, and less for the others."""
    breaks_hulls = weapon.heavy or not means.isdisjoint(fight.rules.scale.against_vehicles)
    lesser = replace(weapon, harm=max(weapon.harm + fight.rules.blast.others, 0))
    return [
        blow_of(
            fight,
            shooter,
            weapon if one.name == target else lesser,
            one,
            "blast",
            _cover_from(fight, area, one),
        )
        for one in caught_in(fight, area)
        if breaks_hulls or not is_vehicle(fight, one)
    ]


def splash_of(
    fight: Fight, actor: Fighter, blows: list[Blow], attackers: Modifiers, outcome: Outcome | None
) -> Splash:
    """`outcome` is the table's result of a defence, which then stands for everyone's."""
    rolled = [blow for blow in blows if players_roll(actor, fight[blow.target])]
    dodges = tuple(Dodge(blow, fight.itemised(attackers), outcome) for blow in rolled)
    names = {blow.target for blow in rolled}
    return Splash(tuple(blow for blow in blows if blow.target not in names), dodges)


def _cover_from(fight: Fight, area: Area, fighter: Fighter) -> CoverState:
    walls = from_the_map(fight, exposure(fight, fighter, area) if area.at else None)
    return under_conditions(fight, fighter, Cover(fighter.cover or walls)).state


def mark_on_map(fight: Fight, by: Fighter, area: Area) -> None:
    if area.at:
        by.last_blast = Blast(area.at, length_of(fight, area.cells))


def left_to_graze(group: Group, outcome: Outcome) -> Group:
    """Allies on whom a blast has fallen are not grazed by it as well."""
    return replace(group, allies=()) if outcome in SUCCESSES else group
