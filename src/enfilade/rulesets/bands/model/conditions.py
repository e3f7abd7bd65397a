"""What a fighter is under: pins, suppression, jamming, melee threats, momentum."""

from collections.abc import Container, Iterable

from enfilade.kit import memoised
from enfilade.rulesets.bands.model.areas import Area, catches
from enfilade.rulesets.bands.model.distance import within
from enfilade.rulesets.bands.model.events import Changed, MomentumMoved
from enfilade.rulesets.bands.model.state import Fight, Fighter, FireZone, Unaware
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import Mark, Means


def note(fight: Fight, fighter: Fighter, change: str, rule: str) -> None:
    if fight.log is not None:
        fight.tell(Changed(fighter.name, change, fight.rule(rule)))


@memoised
def mark(fight: Fight, fighter: Fighter, what: Mark) -> None:
    """It holds until the end of the fighter's next exchange, even if given during this one."""
    fighter.marks |= {what}
    fighter.fading -= {what}


@memoised
def is_marked(fight: Fight, fighter: Fighter, what: Mark) -> bool:
    return what in fighter.marks


@memoised
def pin(fight: Fight, fighter: Fighter, rule: str) -> None:
    if not fighter.down:
        mark(fight, fighter, "pinned")
        note(fight, fighter, "pinned", rule)


def expose(fight: Fight, helper: Fighter) -> None:
    """Whoever gives Moving Cover draws the fire."""
    mark(fight, helper, "shot-at")
    note(fight, helper, "drew-fire", "cover-moving")


@memoised
def strain(fight: Fight, fighter: Fighter, rule: str) -> None:
    fighter.pressure += fight.rules.cost.pressure
    note(fight, fighter, "strained", rule)


def stir(fight: Fight, fighter: Fighter) -> None:
    """Have the targeting that involves this fighter looked at again."""
    fighter.stirred = True


@memoised
def gain_momentum(fight: Fight, fighter: Fighter) -> None:
    if fight.scene.momentum != fighter.side:
        _move_momentum(fight, fighter, fighter.side)
    elif unaware := fight.scene.unaware:
        fight.scene.unaware = tuple(one for one in unaware if fighter.trace_for(one.side))


@memoised
def lose_momentum(fight: Fight, fighter: Fighter) -> None:
    if fight.scene.momentum == fighter.side:
        _move_momentum(fight, fighter, None)


def _move_momentum(fight: Fight, fighter: Fighter, holder: str | None) -> None:
    """A side that cannot see the fighter learns no more than that it has lost its own."""
    scene = fight.scene
    believed = {one.side: one.holder for one in scene.unaware}
    unaware = []
    for trace in fighter.traces:
        belief = believed.get(trace.side, scene.momentum)
        belief = None if belief in fight.encounter.friends[trace.side] else belief
        if belief != holder:
            unaware.append(Unaware(trace.side, belief, fighter.name))
    scene.momentum, scene.unaware = holder, tuple(unaware)
    fight.tell(MomentumMoved(fighter.name, holder is not None))


def endangers(fight: Fight, zone: FireZone, fighter: Fighter) -> bool:
    """Suppressing fire spares friends; a saturated zone spares no one."""
    return zone.intent == "saturate" or zone.side not in fight.encounter.friends[fighter.side]


def area_of(fight: Fight, zone: FireZone) -> Area:
    return Area(fight.rules.area.cells[zone.intent], zone.at)


def zones_on(fight: Fight, fighter: Fighter) -> list[FireZone]:
    return [
        zone
        for zone in fight.scene.zones
        if endangers(fight, zone, fighter)
        and (
            catches(fight, area_of(fight, zone), fighter) if zone.at else fighter.name in zone.names
        )
    ]


@memoised
def is_suppressed(fight: Fight, fighter: Fighter) -> bool:
    if fighter.suppressed or is_marked(fight, fighter, "pinned"):
        return True
    return any(zone.intent == "suppress" for zone in zones_on(fight, fighter))


@memoised
def is_tracked(fight: Fight, fighter: Fighter) -> bool:
    return bool(fighter.locks) or fighter.targeting == "locked"


@memoised
def is_jammed(fight: Fight, fighter: Fighter) -> bool:
    return fighter.jammed or "jammed" in fighter.marks


@memoised
def is_warded(fight: Fight, fighter: Fighter) -> bool:
    return "warded" in fighter.marks or "warded" in traits_of(fight, fighter).own


@memoised
def is_seriously_hurt(fight: Fight, fighter: Fighter) -> bool:
    return fighter.wounds - fighter.minor >= fight.rules.wounds.points["serious"]


@memoised
def draws_fire(fight: Fight, fighter: Fighter) -> bool:
    """Whether the fighter was shot at, suppressed or tracked since their last exchange."""
    return (
        fighter.cover == "under-fire"
        or fighter.suppressed
        or not fighter.marks.isdisjoint(("shot-at", "pinned"))
        or is_tracked(fight, fighter)
        or bool(zones_on(fight, fighter))
    )


@memoised
def in_kill_zone(fight: Fight, fighter: Fighter) -> bool:
    """Whether the fire is kept up, so that no ordinary move gets out of it."""
    return fighter.cover == "under-fire" or bool(zones_on(fight, fighter))


@memoised
def in_smoke(fight: Fight, fighter: Fighter) -> bool:
    """With no map, smoke lies round a fighter. On a map it is on the line of sight."""
    return any(cloud.fighter == fighter.name for cloud in fight.scene.clouds)


def _of_sides(fight: Fight, sides: Container[str]) -> list[Fighter]:
    return [fight[name] for side, team in teams(fight).items() if side in sides for name in team]


def foes(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The enemies who are up. Unlike `fight.enemies`, it leaves the fighter's own side unread."""
    return [one for one in all_foes(fight, fighter) if not one.down]


def all_foes(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Up or down, for a rule that seldom needs to know which."""
    return _of_sides(fight, fight.encounter.foes[fighter.side])


def friends(fight: Fight, fighter: Fighter) -> list[Fighter]:
    names = (name for name in teams(fight)[fighter.side] if name != fighter.name)
    return [ally for name in names if not (ally := fight[name]).down]


@memoised
def spared(fight: Fight, fighter: Fighter) -> tuple[Fighter, ...]:
    """The others who are up and no enemies, as far as the fighter's side can see them."""
    sides = fight.encounter.foes[fighter.side]
    names = (name for side, team in teams(fight).items() if side not in sides for name in team)
    others = (fight[name] for name in names if name != fighter.name)
    strange = fight.encounter.strangers
    return tuple(
        one
        for one in others
        if not one.down and not (fighter.side in strange[one.side] and one.trace_for(fighter.side))
    )


def teams(fight: Fight) -> dict[str, list[str]]:
    """Each side's names, in file order."""
    encounter = fight.encounter
    found: dict[str, list[str]] | None = encounter.memos.get(teams)
    if found is None:
        found = encounter.memos[teams] = {}
        for row in encounter.start[1:]:
            fighter = encounter.ruleset.fighter(*row)
            found.setdefault(fighter.side, []).append(fighter.name)
    return found


@memoised
def melee_threats(fight: Fight, fighter: Fighter) -> tuple[Fighter, ...]:
    """The enemies who hold a melee weapon and are Engaged with the fighter."""
    return tuple(
        enemy
        for enemy in all_foes(fight, fighter)
        if enemy.weapon
        and enemy.weapon.melee
        and within(fight, fighter, enemy, "engaged")
        and not (enemy.down or enemy.hidden or enemy.targeting == "hidden")
        and fight.line(enemy, fighter)
    )


def guards(fight: Fight, fighter: Fighter) -> bool:
    """Whether the weapon in hand controls the approach."""
    if fighter.weapon is None:
        return False
    tags = traits_of(fight, fighter).weapon
    return fighter.weapon.form == "reach-melee" or not tags.isdisjoint(("reach", "guarding"))


def means_of(fight: Fight, fighter: Fighter, stated: Iterable[Means] = ()) -> set[Means]:
    """What the fighter brings to any exchange: by tags and talents, and what `with=` states."""
    traits = traits_of(fight, fighter)
    means = {*stated, *traits.supplies}
    if traits.signal and not is_jammed(fight, fighter):
        means |= traits.signal
    if traits.quick:
        means.add("speed")
    if is_marked(fight, fighter, "set-up"):
        means |= {"setup", "prepared"}
    if any(not fight[name].down for name in fighter.drones) and not is_jammed(fight, fighter):
        means.add("drone")
    return means
