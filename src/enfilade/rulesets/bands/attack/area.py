"""Fire at an area: position first, wounds second."""

from typing import ClassVar, NamedTuple

from enfilade.kit import Length, Modifier, Modifiers, Point, Refused, Who
from enfilade.kit.space import nearest_wall
from enfilade.rulesets.bands.attack import shot
from enfilade.rulesets.bands.attack.area_effects import Barraging
from enfilade.rulesets.bands.attack.blast import players_roll
from enfilade.rulesets.bands.attack.cover import PROTECTING, cover_of
from enfilade.rulesets.bands.attack.groups import Group, group_in, has_blast, require_acceptance
from enfilade.rulesets.bands.attack.permission import Permission, permission
from enfilade.rulesets.bands.attack.pressure import (
    defence_lines,
    edge_and_pressure,
    pressure,
    stat_line,
)
from enfilade.rulesets.bands.exchange import Exchange, pick_enemy
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.areas import Area, area_round, catches
from enfilade.rulesets.bands.model.events import Measured, Sighted
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import Band, Intent, band_named
from enfilade.rulesets.bands.movement import travel
from enfilade.rulesets.bands.perception import targeting
from enfilade.rulesets.bands.support import resources

RULE = "bands.area"


class Aim(NamedTuple):
    """A fighter, with `shot`, or else a place."""

    shot: shot.Shot | None
    centre: Point | None
    band: Band
    permission: Permission
    wall: int | None = None


class _Area(Exchange, frozen=True):
    role = "attack"
    positional: ClassVar[tuple[str, ...]] = ("target",)
    intent: ClassVar[Intent]
    made_for_it: ClassVar[tuple[str, ...]] = ()
    """The tags without which, or an area weapon, it is pressured. None are needed if empty."""
    target: Who | None = None
    at: Point | None = None
    accept_risk: bool = False

    def aim(self, fight: Fight) -> Aim:
        shooter = self.doer(fight)
        resources.require_ready(fight, shooter)
        if shooter.weapon.melee and self.intent != "breach":
            raise Refused(RULE, f"{self.verb} needs a ranged weapon")
        if self.at is not None:
            return self.aim_at(fight, shooter, self.at)
        if self.target is None:
            raise Refused(RULE, f"name a target or a place, as in: {self.verb} at=4,7")
        return self.aim_for(fight, shooter, self.target)

    def aim_for(self, fight: Fight, shooter: Fighter, name: str) -> Aim:
        target, weapon = pick_enemy(fight, shooter, name, area=True), shooter.weapon
        lobbed = self.intent == "flush" and has_blast(fight, shooter, weapon)
        through, band = lobbed or self.intent == "breach", self.stated_band(fight)
        sized = shot.size_up(fight, shooter, target, weapon, self.means, band, through)
        centre = (sized.contact.at or target.at) if fight.encounter.placed else None
        return Aim(sized, centre, sized.band, sized.permission)

    def aim_at(self, fight: Fight, shooter: Fighter, at: Point, wall: int | None = None) -> Aim:
        if wall is None:
            travel.require_place(fight, at)
        changes, weapon = fight.scene.changes, shooter.weapon
        terrain = fight.encounter.terrain.changed(
            changes if wall is None else changes.remove_wall(wall)
        )
        here, there = shooter.body(), shooter.body(at)._replace(posture="standing", size=1)
        walled = terrain.layout.walls and not shot.is_indirect(fight, shooter, weapon)
        if walled and terrain.sight(here, there).stopped == 1:
            raise Refused("bands.band", f"{shooter.name} has no line of effect to that place")
        band = band_named(self.band or distance.band_at(fight, terrain.distance(here, there)))
        granted = permission(fight, weapon, traits_of(fight, shooter), band, self.at_hand(fight))
        return Aim(None, at, band, granted, wall)

    def ground(self, fight: Fight, aim: Aim) -> Area:
        cells = fight.rules.area.cells[self.intent]
        if aim.shot:
            return area_round(fight, aim.shot.target, cells, aim.centre)
        return Area(cells, aim.centre)

    def area(self, fight: Fight) -> tuple[Point, Length] | None:
        centre = self.aim(fight).centre
        return centre and (centre, distance.length_of(fight, fight.rules.area.cells[self.intent]))

    def victims(self, fight: Fight, aim: Aim) -> list[Fighter]:
        ground = self.ground(fight, aim)
        return [o for o in conditions.foes(fight, self.doer(fight)) if catches(fight, ground, o)]

    def group(self, fight: Fight, aim: Aim) -> Group:
        shooter = self.doer(fight)
        blast = has_blast(fight, shooter, shooter.weapon)
        if blast and aim.shot:
            return shot.group_of(fight, aim.shot)
        target = aim.shot.target if aim.shot else None
        near = group_in(fight, shooter, self.ground(fight, aim), target)
        return Group(near.allies, near.things, near.blast and (blast or self.intent == "saturate"))

    def permit(self, fight: Fight) -> None:
        require_acceptance(self.group(fight, self.aim(fight)), self.accept_risk)

    def perform(self, fight: Fight) -> None:
        actor, shooter, aim = fight[self.actor], self.doer(fight), self.aim(fight)
        group, victims = self.group(fight, aim), self.victims(fight, aim)
        blind = aim.wall is None and (not aim.shot or aim.shot.contact.state in targeting.UNSEEN)
        self._report(fight, aim, group)
        lines = self._lines(fight, aim, group, blind)
        defender = next((one for one in victims if players_roll(actor, one)), None)
        stakes = Barraging(
            shooter.name,
            self.intent,
            tuple(one.name for one in victims),
            aim.centre,
            aim.wall,
            group,
            blind,
            defender.name if defender else None,
        )
        if defender:
            lines = defence_lines(fight, defender, lines)
            self.roll(fight, defender, "defence", lines, stakes, shooter, "defence")
        else:
            lines = (stat_line(actor, "attack"), *lines)
            self.roll(fight, actor, "area", lines, stakes, aim.shot.target if aim.shot else None)
        shooter.pressure, shooter.sheltered = 0, False
        if shot.gives_away(fight, shooter, shooter.weapon, victims[0] if victims else None):
            targeting.give_away(fight, shooter, "stealth-from-hidden")

    def _lines(self, fight: Fight, aim: Aim, group: Group, blind: bool) -> Modifiers:
        shooter = self.doer(fight)
        weapon = shooter.weapon
        more: list[Modifier] = [pressure(fight, "blind")] if blind else []
        fits = has_blast(fight, shooter, weapon) or weapon.heavy or "breach" in self.means
        if (
            self.made_for_it
            and not fits
            and traits_of(fight, shooter).weapon.isdisjoint(self.made_for_it)
        ):
            more.append(pressure(fight, "wrong-tool"))
        if aim.shot and not blind:
            return shot.attack_lines(
                fight, aim.shot, (*shot.view_pressure(fight, aim.shot, group), *more)
            )
        more += [pressure(fight, "friendly-risk")] * group.blast
        more += shot.weapon_pressure(fight, shooter, weapon, aim.band, aim.permission)
        return edge_and_pressure(fight, shooter, (), tuple(more))

    def _report(self, fight: Fight, aim: Aim, group: Group) -> None:
        shooter = self.doer(fight)
        if aim.shot:
            shot.report(fight, aim.shot, group, measured=self.band is None)
        else:
            fight.tell(Measured(shooter.name, None, aim.band, "", True))
            fight.tell(
                Sighted(shooter.name, None, "hidden", "area reading", 0, None, "exposed", "")
            )
            shot.report_permission(fight, shooter, shooter.weapon, aim.permission, group)


class Suppress(_Area, frozen=True):
    """Keep fire on someone or `at=` a place: enemies there are suppressed while it is kept up."""

    verb = intent = "suppress"


class Saturate(_Area, frozen=True):
    """Keep an area dangerous: whoever stays in it or crosses it must defend."""

    verb = intent = "saturate"
    made_for_it = ("automatic",)


class Flush(_Area, frozen=True):
    """Drive someone, or whoever is `at=` a place, out of cover and hiding."""

    verb = intent = "flush"


class Sweep(_Area, frozen=True):
    """Pin the targets and the enemies round the first; the exposed may be wounded."""

    verb = intent = "sweep"
    positional = ("target", "others")
    made_for_it = ("automatic",)
    others: tuple[Who, ...] = ()

    def permit(self, fight: Fight) -> None:
        _Area.permit(self, fight)
        for name in self.others:
            self.aim_for(fight, self.doer(fight), name)

    def victims(self, fight: Fight, aim: Aim) -> list[Fighter]:
        near = _Area.victims(self, fight, aim)
        names = dict.fromkeys((*(one.name for one in near), *self.others))
        return [fight[name] for name in names]


class Breach(_Area, frozen=True):
    """Destroy someone's cover, or the wall `at=` a point."""

    verb = intent = "breach"
    made_for_it = ("breach",)

    def aim_for(self, fight: Fight, shooter: Fighter, name: str) -> Aim:
        aim = _Area.aim_for(self, fight, shooter, name)
        if cover_of(fight, shooter, fight[name]).state not in PROTECTING:
            raise Refused(RULE, f"{name} has no cover to breach")
        return aim

    def aim_at(self, fight: Fight, shooter: Fighter, at: Point, wall: int | None = None) -> Aim:
        reach = distance.length_of(fight, fight.rules.area.cells["breach"])
        found = nearest_wall(fight, at, reach) if fight.encounter.placed else None
        if found is None:
            raise Refused(RULE, "no wall stands at that point")
        return _Area.aim_at(self, fight, shooter, found[1], found[0])

    def victims(self, fight: Fight, aim: Aim) -> list[Fighter]:
        return [aim.shot.target] if aim.shot else []
