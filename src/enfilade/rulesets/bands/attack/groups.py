"""Who and what stands to be caught by a shot at someone else."""

from enfilade.kit import Record, Refused
from enfilade.rulesets.bands.model.conditions import friends
from enfilade.rulesets.bands.model.distance import within, within_cells
from enfilade.rulesets.bands.model.state import Fight, Fighter, Weapon
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import either

BYSTANDER = "a bystander"


class Group(Record, frozen=True):
    allies: tuple[str, ...] = ()
    things: tuple[str, ...] = ()
    blast: bool = False
    """Whether the allies are within an area weapon's blast."""


def has_blast(fight: Fight, shooter: Fighter, weapon: Weapon) -> bool:
    tags = traits_of(fight, shooter, weapon).weapon
    return weapon.form in ("area-ranged", "artillery") or "area" in tags


def group_round(fight: Fight, shooter: Fighter, weapon: Weapon, target: Fighter) -> Group:
    if weapon.melee:
        return Group()
    blast, cells = has_blast(fight, shooter, weapon), fight.rules.groups.blast
    allies = tuple(
        ally.name
        for ally in friends(fight, shooter)
        if ally is not target
        and (
            within_cells(fight, ally, target, cells)
            if blast
            else within(fight, ally, target, "engaged")
        )
    )
    return Group(allies, things_round(fight, target), blast and bool(allies))


def things_round(fight: Fight, target: Fighter) -> tuple[str, ...]:
    fragile = target.fragile
    things = (fragile,) if fragile and fragile not in fight.scene.broken else ()
    return (*things, BYSTANDER) if target.crowd else things


def require_acceptance(group: Group, accepted: bool) -> None:
    if group.blast and not accepted:
        raise Refused(
            "bands.groups",
            f"{either(group.allies, 'and')} would be in the blast: "
            "add accept_risk=true, or choose another intent",
        )
