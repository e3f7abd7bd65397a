"""Defence rolls, Exposed Under Fire, and the position steps out of a kill zone."""

from collections.abc import Sequence

from enfilade.kit import Length, memoised
from enfilade.rulesets.bands.attack.cover import (
    OPEN,
    PROTECTING,
    cover_of,
    has_line,
    standing_cover,
)
from enfilade.rulesets.bands.attack.pressure import defence_lines
from enfilade.rulesets.bands.attack.wounds import Blow, land
from enfilade.rulesets.bands.model import conditions
from enfilade.rulesets.bands.model.conditions import note
from enfilade.rulesets.bands.model.distance import rank_between
from enfilade.rulesets.bands.model.roll import DicelessStep, Stakes, attempt, rule_on
from enfilade.rulesets.bands.model.state import Fight, Fighter, FireZone
from enfilade.rulesets.bands.model.vocabulary import Means, Outcome
from enfilade.rulesets.bands.movement import travel
from enfilade.rulesets.bands.movement.goals import Goal, nearest_cover
from enfilade.rulesets.bands.perception.targeting import is_murky, targeting_of
from enfilade.rulesets.bands.support.resources import can_shoot


def firer_of(fight: Fight, fighter: Fighter, zones: Sequence[FireZone] = ()) -> Fighter | None:
    """Whose fire it is: a zone's owner, or else the nearest enemy who could be shooting."""
    for zone in (*zones, *conditions.zones_on(fight, fighter)):
        if zone.owner:
            return fight[zone.owner]
    armed = (enemy for enemy in conditions.foes(fight, fighter) if can_shoot(fight, enemy))
    aiming = [enemy for enemy in armed if not enemy.hidden and has_line(fight, enemy, fighter)]
    return min(aiming, key=lambda enemy: rank_between(fight, fighter, enemy), default=None)


@memoised
def countermeasures(
    fight: Fight, fighter: Fighter, firer: Fighter | None, stated: tuple[Means, ...] = (), /
) -> frozenset[Means]:
    """What is working for the fighter against this fire. Gear that no one has used is not."""
    holds: dict[Means, object] = {
        "smoke": is_murky(fight, firer or fighter, fighter),
        "suppression": firer and conditions.is_suppressed(fight, firer),
        "shield": conditions.is_marked(fight, fighter, "shielded") or fighter.cover == "moving",
        "jamming": firer and conditions.is_jammed(fight, firer),
        "decoy": firer and targeting_of(fight, firer, fighter) == "spoofed",
        "speed": "speed" in conditions.means_of(fight, fighter),
        "magic": conditions.is_marked(fight, fighter, "warded"),
    }
    return frozenset((*stated, *(means for means, held in holds.items() if held)))


class Wound(DicelessStep, frozen=True):
    blow: Blow
    change: int

    @property
    def hits(self) -> bool:
        return self.blow.harm + self.change > 0 or self.blow.heavy

    def apply(self, fight: Fight) -> None:
        if self.hits:
            land(fight, self.blow, self.change)
        else:
            note(fight, fight[self.blow.target], "evaded", "defence")


class Pin(DicelessStep, frozen=True):
    fighter: str

    def apply(self, fight: Fight) -> None:
        conditions.pin(fight, fight[self.fighter], "under-fire")


class LosePosition(DicelessStep, frozen=True):
    fighter: str

    def apply(self, fight: Fight) -> None:
        fighter = fight[self.fighter]
        fighter.steps = 0
        note(fight, fighter, "lost-position", "under-fire")
        conditions.pin(fight, fighter, "under-fire")
        conditions.lose_momentum(fight, fighter)


class Defending(Stakes, frozen=True):
    blow: Blow
    means: tuple[Means, ...] = ()
    goal: Goal = Goal()
    ranged: bool = True

    def settle(self, fight: Fight, outcome: Outcome) -> None:
        self.resolve(fight, outcome)

    def resolve(self, fight: Fight, outcome: Outcome) -> bool:
        """True if the fighter is hit there and then, with no ruling to wait for."""
        fighter = fight[self.blow.target]
        under_fire = self.ranged and self.blow.cover == "under-fire"
        harm = (fight.rules.under_fire if under_fire else fight.rules.defence).harm
        if outcome in harm:
            wound = Wound(self.blow, harm[outcome])
            self._suffer(fight, fighter, outcome, wound, under_fire)
            return wound.hits and not (under_fire and fight.options.rulings == "ask")
        if outcome == "unstable":
            conditions.pin(fight, fighter, "defence")
        elif outcome == "costly":
            conditions.strain(fight, fighter, "defence")
        else:
            note(fight, fighter, "evaded", "defence")
        if outcome == "breakthrough" or (outcome == "clean" and not under_fire):
            conditions.gain_momentum(fight, fighter)
        if self._gains_a_step(fight, fighter, outcome, under_fire):
            gain_step(fight, fighter, self.goal, self._firer(fight))
        return False

    def _firer(self, fight: Fight) -> Fighter | None:
        return fight[self.blow.by] if self.blow.by else None

    def _suffer(
        self, fight: Fight, fighter: Fighter, outcome: Outcome, wound: Wound, under_fire: bool
    ) -> None:
        name = fighter.name
        options: dict[str, DicelessStep] = {"wound": wound}
        if under_fire and outcome == "trouble":
            options["position"] = LosePosition(name)
        elif under_fire:
            options["pinned"] = Pin(name)
        rule_on(fight, fighter, "under-fire", f"What does the fire do to {name}?", options)

    def _gains_a_step(
        self, fight: Fight, fighter: Fighter, outcome: Outcome, under_fire: bool
    ) -> bool:
        if outcome == "breakthrough":
            return self.ranged and self.blow.cover in OPEN
        if not under_fire or outcome not in ("clean", "costly"):
            return False
        numbers = fight.rules.kill_zone
        working = countermeasures(fight, fighter, self._firer(fight), self.means)
        if working.isdisjoint(numbers.countermeasures):
            return False
        return outcome == "clean" or not working.isdisjoint(numbers.answer_the_angle)


@memoised
def gain_step(fight: Fight, fighter: Fighter, goal: Goal, firer: Fighter | None) -> None:
    fighter.steps += 1
    remaining = fight.rules.kill_zone.steps - fighter.steps
    fighter.crossed = remaining <= 0
    if remaining > 0:
        note(fight, fighter, "line-broken", "kill-zone")
        if goal.place and (path := travel.way_on(fight, fighter, goal.place, goal.through).path):
            share = Length.parse(round(path.cost.metres / (remaining + 1), 3))
            part = fight.terrain.cut(fighter.body(), path, share, fight.crowd(fighter))
            travel.travel(fight, fighter, travel.leg_along(fight, part))
        return
    fighter.steps = 0
    fighter.marks -= {"shot-at"}
    if fighter.cover == "under-fire":
        fighter.cover = None
    note(fight, fighter, "crossed", "kill-zone")
    travel.leave_zones(fight, fighter)
    if not (goal.place or goal.other):
        goal = nearest_cover(fight, fighter, "sprint") or goal
    reach_cover(fight, fighter, goal, firer)


def arrive(fight: Fight, fighter: Fighter, goal: Goal) -> None:
    if goal.place:
        travel.travel(fight, fighter, travel.way_on(fight, fighter, goal.place, goal.through))
    elif goal.other:
        travel.travel(fight, fighter, travel.Leg(True, None, goal.other, goal.band))
    if goal.posture:
        fighter.posture = goal.posture
        conditions.stir(fight, fighter)


def reach_cover(fight: Fight, fighter: Fighter, goal: Goal, firer: Fighter | None) -> None:
    """Go to the goal. Where no map says what is there, the scene provides Partial Cover."""
    arrive(fight, fighter, goal)
    fighter.suppressed, fighter.flanked_by = False, frozenset()
    if fighter.cover == "exposed":
        fighter.cover = None
    mapped = goal.place and fight.encounter.terrain.layout.walls
    if not mapped and standing_cover(fight, firer, fighter).state not in PROTECTING:
        fighter.cover = "partial"
    if standing_cover(fight, firer, fighter).state in PROTECTING:
        note(fight, fighter, "covered", "movement-reach-cover")


class Hazard(DicelessStep, frozen=True):
    """Fire that no one is aiming just now, and that the fighter must defend against."""

    by: str | None
    target: str
    harm: int
    rule: str
    overhead: bool = False
    """Whether it comes past any cover."""

    def apply(self, fight: Fight) -> None:
        target = fight[self.target]
        if target.down:
            return
        firer = fight[self.by] if self.by else None
        cover = "under-fire" if self.overhead else cover_of(fight, firer, target).state
        stakes = Defending(Blow(self.by, self.target, self.harm, self.rule, cover))
        attempt(fight, target, "defence", self.rule, defence_lines(fight, target), stakes)
