"""Who and what stands to be caught by a shot at someone else."""

from enfilade.kit import Record, Refused, memoised
from enfilade.rulesets.bands.model.areas import Area, area_round, catches
from enfilade.rulesets.bands.model.conditions import spared
from enfilade.rulesets.bands.model.distance import within
from enfilade.rulesets.bands.model.state import Fight, Fighter, Weapon
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import either
from enfilade.rulesets.bands.perception.targeting import contact_of

BYSTANDER = "a bystander"


class Group(Record, frozen=True):
    allies: tuple[str, ...] = ()
    things: tuple[str, ...] = ()
    blast: bool = False
    """Whether the allies are within an area weapon's blast."""


def has_blast(fight: Fight, shooter: Fighter, weapon: Weapon) -> bool:
    tags = traits_of(fight, shooter, weapon).weapon
    return weapon.form in ("area-ranged", "artillery") or ("area" in tags and not weapon.melee)


@memoised
def blast_round(fight: Fight, shooter: Fighter, target: Fighter) -> Area:
    """Where a blast at the target goes off: at the place that the shooter believes."""
    return area_round(
        fight, target, fight.rules.groups.blast, contact_of(fight, shooter, target).at
    )


@memoised
def group_in(fight: Fight, shooter: Fighter, area: Area, target: Fighter | None = None, /) -> Group:
    allies = tuple(
        one.name
        for one in spared(fight, shooter)
        if one is not target and catches(fight, area, one)
    )
    return Group(allies, things_round(fight, target) if target else (), bool(allies))


@memoised
def group_round(fight: Fight, shooter: Fighter, weapon: Weapon, target: Fighter) -> Group:
    if weapon.melee:
        return Group()
    if has_blast(fight, shooter, weapon):
        return group_in(fight, shooter, blast_round(fight, shooter, target), target)
    beside = (one for one in spared(fight, shooter) if one is not target)
    allies = tuple(one.name for one in beside if _is_beside(fight, one, target))
    return Group(allies, things_round(fight, target))


@memoised
def _is_beside(fight: Fight, ally: Fighter, target: Fighter) -> bool:
    engaged = within(fight, ally, target, "engaged")
    return engaged and catches(fight, area_round(fight, target, fight.rules.groups.blast), ally)


@memoised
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
