"""Closing to Engaged, retreating from it, and working round cover."""

from enfilade.kit import Length, Point, Refused, Who, memoised
from enfilade.kit.moving import places, toward, way_up_to
from enfilade.rulesets.bands.attack import shot
from enfilade.rulesets.bands.attack.costs import pay_cost, swing_momentum
from enfilade.rulesets.bands.attack.cover import PROTECTING, standing_cover
from enfilade.rulesets.bands.attack.defence import Wound, arrive, countermeasures, reach_cover
from enfilade.rulesets.bands.attack.pressure import own_lines, pressure
from enfilade.rulesets.bands.attack.wounds import Blow
from enfilade.rulesets.bands.exchange import Exchange, pick_enemy
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.conditions import note
from enfilade.rulesets.bands.model.roll import Stakes
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import AT_A_COST, BANDS, RANK, SUCCESSES, Outcome
from enfilade.rulesets.bands.movement import travel
from enfilade.rulesets.bands.movement.goals import Goal, goal_of, nearest_foe
from enfilade.rulesets.bands.movement.travel import RULE, Destination, Leg
from enfilade.rulesets.bands.support.resources import can_shoot


class Manoeuvre(Exchange, frozen=True):
    """A verb for which `to=` is the objective, and not a move that comes first."""

    role = "move"
    rides = False


class Dashing(Stakes, frozen=True):
    """A move that someone is trying to stop."""

    runner: str
    goal: Goal
    rushing: bool
    blow: Blow | None = None
    held_at: Goal | None = None
    keeps_cover: bool = False

    def go(self, fight: Fight) -> None:
        runner = fight[self.runner]
        cover = runner.cover
        runner.posture = "standing"
        if self.goal.cover:
            reach_cover(fight, runner, self.goal, nearest_foe(fight, runner))
        else:
            arrive(fight, runner, self.goal)
        if self.keeps_cover and cover in PROTECTING:
            runner.cover = cover
        if self.rushing:
            conditions.mark(fight, runner, "rushing")

    def settle(self, fight: Fight, outcome: Outcome) -> None:
        runner = fight[self.runner]
        swing_momentum(fight, runner, outcome)
        if outcome in SUCCESSES:
            self.go(fight)
            if outcome == "costly":
                conditions.strain(fight, runner, "movement")
            return
        note(fight, runner, "held-off", "closing-reach" if self.held_at else "movement")
        if self.held_at:
            arrive(fight, runner, self.held_at)
        harm = fight.rules.defence.harm
        if self.blow and outcome in harm:
            Wound(self.blow, harm[outcome]).apply(fight)
        elif self.blow:
            conditions.pin(fight, runner, "movement")


def is_rush(fight: Fight, fighter: Fighter, leg: Leg) -> bool:
    if leg.path:
        return leg.path.cost > travel.reach_of(fight, fighter, "move")
    now = distance.known_band(fight, fighter, fight[leg.other])
    return travel.crossing(fight, now, leg.band) > travel.cells_for(fight, fighter, "move")


@memoised
def covers_ground(fight: Fight, shooter: Fighter, runner: Fighter) -> bool:
    """Whether the shooter has the weapon, the line and the time to fire on the runner."""
    if not can_shoot(fight, shooter) or shot.is_unseen(fight, runner, shooter):
        return False
    try:
        shot.size_up(fight, shooter, runner, shooter.weapon)
    except Refused:
        return False
    return True


class Close(Manoeuvre, frozen=True):
    """Close on someone: a Move from Near, a Rush from further. It rolls if they can answer."""

    verb = "close"
    positional = ("target",)
    target: Who

    def _way(self, fight: Fight) -> Leg:
        doer = self.doer(fight)
        target = pick_enemy(fight, doer, self.target)
        if distance.known_band(fight, doer, target) == "engaged":
            raise Refused(RULE, f"{doer.name} is already Engaged with {target.name}")
        to = self.to or _nearest(fight, doer, target)
        leg = travel.plan_leg(fight, doer, to, target, "rush", self.through)
        travel.require_open_way(fight, doer, leg)
        return leg

    def permit(self, fight: Fight) -> None:
        self._way(fight)

    def perform(self, fight: Fight) -> None:
        doer, target, leg = self.doer(fight), fight[self.target], self._way(fight)
        goal, rushing = goal_of(leg), is_rush(fight, doer, leg)
        covered = standing_cover(fight, target, doer).state in PROTECTING or "cover" in self.means
        working = countermeasures(fight, doer, target, self.means)
        free = (
            "suppression" in working
            or shot.is_unseen(fight, doer, target)
            or not working.isdisjoint(fight.rules.movement.closes_freely)
        )
        blow = (
            Blow(target.name, doer.name, target.weapon.harm, "movement") if target.weapon else None
        )
        if (
            not free
            and conditions.guards(fight, target)
            and _ends_engaged(fight, doer, target, leg)
        ):
            stakes = Dashing(doer.name, goal, rushing, blow, _short_of(fight, doer, target))
            lines = own_lines(fight, doer, "defence", pressure(fight, "guarded"))
        elif not (free or distance.within(fight, doer, target, "near")) and covers_ground(
            fight, target, doer
        ):
            stakes = Dashing(doer.name, goal, rushing, None if covered else blow, None, covered)
            lines = own_lines(fight, doer, "defence")
        else:
            Dashing(doer.name, goal, rushing, keeps_cover=covered).go(fight)
            return
        self.roll(fight, doer, "movement", lines, stakes, target)


def _ends_engaged(fight: Fight, fighter: Fighter, target: Fighter, leg: Leg) -> bool:
    if leg.path is None:
        return leg.band == "engaged"
    apart = fight.encounter.terrain.distance(fighter.body(leg.path.points[-1]), target.body())
    return distance.band_at(fight, apart) == "engaged"


def _stop_short(fight: Fight, fighter: Fighter, target: Fighter, cells: float) -> Point:
    """The place along the way that is `cells` from the target, or as far as a Rush goes."""
    whole = way_up_to(fight, fighter, target)
    gap = whole.cost.metres - cells * distance.unit(fight).metres
    limit = min(Length.parse(round(max(gap, 0), 3)), travel.reach_of(fight, fighter, "rush"))
    return toward(fight, fighter, target.at, limit)


def _nearest(fight: Fight, fighter: Fighter, target: Fighter) -> Destination:
    if fight.encounter.placed:
        # With no grid, stop a little inside Engaged, so that rounding cannot leave it short.
        place = _stop_short(fight, fighter, target, 0.9)
        if place != fighter.at:
            return place
    else:
        now, cells = (
            distance.known_band(fight, fighter, target),
            travel.cells_for(fight, fighter, "rush"),
        )
        for band in BANDS[: RANK[now]]:
            if travel.crossing(fight, now, band) <= cells:
                return band
    raise Refused(RULE, f"a Rush brings {fighter.name} no nearer to {target.name}: sprint")


def _short_of(fight: Fight, fighter: Fighter, target: Fighter) -> Goal:
    if not fight.encounter.placed:
        return Goal(None, target.name, "near")
    return Goal(_stop_short(fight, fighter, target, 2))


class Retreat(Manoeuvre, frozen=True):
    """Fall back from someone, or from the nearest enemy. It rolls against a melee threat."""

    verb = "retreat"
    positional = ("target",)
    target: Who | None = None

    def _way(self, fight: Fight) -> Leg:
        doer = self.doer(fight)
        enemy = pick_enemy(fight, doer, self.target) if self.target else nearest_foe(fight, doer)
        if enemy is None:
            raise Refused(RULE, f"{doer.name} knows of no one to retreat from")
        to = self.to or _furthest(fight, doer, enemy)
        leg = travel.plan_leg(fight, doer, to, enemy, "rush", self.through)
        travel.require_open_way(fight, doer, leg)
        return leg

    def permit(self, fight: Fight) -> None:
        self._way(fight)

    def perform(self, fight: Fight) -> None:
        doer, leg = self.doer(fight), self._way(fight)
        break_away(fight, self, goal_of(leg), is_rush(fight, doer, leg))


def holder_of(fight: Fight, action: Exchange) -> Fighter | None:
    """The melee threat who can stop the doer leaving, if nothing covers the going."""
    doer = action.doer(fight)
    for enemy in conditions.melee_threats(fight, doer):
        working = countermeasures(fight, doer, enemy, action.means)
        if any(
            distance.within(fight, a, enemy, "engaged") for a in conditions.friends(fight, doer)
        ):
            working |= {"ally"}
        if working.isdisjoint(fight.rules.movement.slips_away):
            return enemy
    return None


def break_away(fight: Fight, action: Exchange, goal: Goal, rushing: bool) -> None:
    doer, enemy = action.doer(fight), holder_of(fight, action)
    if enemy is None:
        Dashing(doer.name, goal, rushing).go(fight)
        return
    stakes = Dashing(
        doer.name, goal, rushing, Blow(enemy.name, doer.name, enemy.weapon.harm, "movement")
    )
    action.roll(fight, doer, "movement", own_lines(fight, doer, "defence"), stakes, enemy)


def _furthest(fight: Fight, fighter: Fighter, enemy: Fighter) -> Destination:
    if not fight.encounter.placed:
        now = distance.known_band(fight, fighter, enemy)
        if now == "beyond":
            raise Refused(RULE, f"{enemy.name} is already Beyond Scene")
        return BANDS[RANK[now] + 1]
    terrain, body = fight.terrain, enemy.body()
    reach = places(fight, fighter, travel.reach_of(fight, fighter, "move"))
    return max(reach, key=lambda place: terrain.distance(fighter.body(place), body).metres)


class Flanking(Stakes, frozen=True):
    fighter: str
    target: str

    def settle(self, fight: Fight, outcome: Outcome) -> None:
        fighter, target = fight[self.fighter], fight[self.target]
        if outcome in SUCCESSES:
            target.flanked_by |= {fighter.name}
            note(fight, target, "flanked", "cover-hard")
        else:
            note(fight, fighter, "failed", "cover-hard")
        swing_momentum(fight, fighter, outcome)
        if outcome in AT_A_COST:
            pay_cost(fight, fighter)


class Flank(Exchange, frozen=True):
    """Work round someone's stated cover. A map's walls are flanked by moving."""

    verb = "flank"
    role = "prepare"
    positional = ("target",)
    target: Who

    def permit(self, fight: Fight) -> None:
        doer = self.doer(fight)
        target = pick_enemy(fight, doer, self.target)
        if target.cover not in PROTECTING or doer.name in target.flanked_by:
            raise Refused("bands.cover", f"{target.name} has no stated cover left to flank")
        if conditions.in_kill_zone(fight, doer):
            raise Refused("bands.kill-zone", f"{doer.name} must first get out of the kill zone")
        if RANK[self.stated_band(fight) or distance.known_band(fight, doer, target)] > RANK["long"]:
            raise Refused("bands.cover", f"{target.name} is too far to flank: close to Long")

    def perform(self, fight: Fight) -> None:
        doer, target = self.doer(fight), fight[self.target]
        stakes = Flanking(doer.name, target.name)
        self.roll(fight, doer, "cover", own_lines(fight, doer, "stealth"), stakes, target)
