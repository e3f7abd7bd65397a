"""What every verb has in common: a move that rides on it, a stated band, and the table's dice."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from msgspec import field
from msgspec.structs import replace

from enfilade.kit import Dice, Modifiers, Refused, Rolling, Who, memoised
from enfilade.kit.moving import Waypoints
from enfilade.rulesets.bands.model import conditions, distance
from enfilade.rulesets.bands.model.events import Forestalled
from enfilade.rulesets.bands.model.roll import Stakes, attempt
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import (
    Band,
    BandWord,
    Category,
    Means,
    Outcome,
    band_named,
)
from enfilade.rulesets.bands.movement import travel
from enfilade.rulesets.bands.perception.targeting import targeting_of


class Exchange(Rolling, frozen=True, kw_only=True):
    """`permit` and `perform` are a verb's `check` and `run`, from where `to=` has led."""

    for_gm = (*Rolling.for_gm, "outcome", "band", "means")
    category: ClassVar[Category | None] = None
    """Set on a verb whose whole intent is the move."""
    rides: ClassVar[bool] = True
    """Whether `to=` is a move that comes first, and not the verb's own objective."""
    to: travel.Destination | None = None
    band: BandWord | None = None
    means: tuple[Means, ...] = field(default=(), name="with")
    outcome: Outcome | None = None
    via: Who | None = None
    through: Waypoints = ()

    def permit(self, fight: Fight) -> None:
        """Raise `Refused` if the rules forbid this."""

    def perform(self, fight: Fight) -> None:
        """Do it."""

    def perform_moved(self, fight: Fight, *, backing: bool) -> None:
        """Do it after a move, which may have been `backing` away from the target."""
        self.perform(fight)

    def is_incidental(self, fight: Fight) -> bool:
        """Whether it leaves the fighter their exchange."""
        return False

    def doer(self, fight: Fight) -> Fighter:
        """The actor, or the drone that they act through."""
        return fight[self.via or self.actor]

    def other(self, fight: Fight) -> Fighter | None:
        """Whom `band=` and `to=BAND` are measured from."""
        name: str | None = getattr(self, "target", None)
        return fight[name] if name else None

    def stated_band(self, fight: Fight) -> Band | None:
        """On a map `band=` holds for this action only; with none it becomes the pair's."""
        return band_named(self.band) if self.band and fight.encounter.placed else None

    def at_hand(self, fight: Fight) -> set[Means]:
        return conditions.means_of(fight, self.doer(fight), self.means)

    def roll(
        self,
        fight: Fight,
        roller: Fighter,
        rule: str,
        lines: Modifiers,
        stakes: Stakes,
        against: Fighter | None = None,
        label: str | None = None,
    ) -> None:
        lines += self.gm_modifier(fight)
        attempt(fight, roller, label or self.verb, rule, lines, stakes, self.outcome, against)

    def check(self, fight: Fight) -> None:
        fight.recall(_check, self)

    def check_all(self, fight: Fight) -> None:
        self._check_drone(fight)
        if self.through and self.to is None:
            raise Refused(travel.RULE, "`through` needs a place to end at, as in to=4,7")
        if self.to is None and self.band is None:
            self.permit(fight)
            return
        with self._as_if_there(fight):
            fight.recall(_permit, self)

    def run(self, fight: Fight, dice: Dice) -> None:
        self._state_band(fight)
        if self.to is None or not self.rides:
            self.perform(fight)
            return
        backing = _make_the_move(fight, self)
        try:
            fight.recall(_permit, self)
        except Refused as refusal:  # The move gave away what the rest depended on.
            fight.tell(Forestalled(self.actor, refusal.rule))
        else:
            _perform_moved(fight, replace(self, to=None, through=()), backing)

    def leg(self, fight: Fight) -> travel.Leg | None:
        """The move that comes first, checked."""
        if self.to is None or not self.rides:
            return None
        doer = self.doer(fight)
        pace = self.category or "move"
        leg = travel.plan_leg(fight, doer, self.to, self.other(fight), pace, self.through)
        footing = doer.footing if doer.footing != "difficult" else None
        footing = footing or ("crawling" if doer.posture == "prone" else None)
        footing = footing or ("climbing" if leg.path and leg.path.climbs else None)
        if footing and not self.category and "footing" not in self.at_hand(fight):
            raise Refused(
                travel.RULE,
                f"{doer.name}'s footing ({footing}) makes a move the whole exchange, "
                "unless a talent or with=footing permits it",
            )
        travel.require_open_way(fight, doer, leg)
        return leg

    def _state_band(self, fight: Fight) -> None:
        other = self.other(fight)
        if self.band and other and not fight.encounter.placed:
            distance.state_band(fight, self.doer(fight).name, other.name, band_named(self.band))

    @contextmanager
    def _as_if_there(self, fight: Fight) -> Iterator[None]:
        doer, scene = self.doer(fight), fight.scene
        before = doer.at, doer.cover, scene.pairs
        try:
            self._state_band(fight)
            leg = self.leg(fight)
            if leg and leg.path:
                doer.at = leg.path.points[-1]
            elif leg:
                distance.state_band(fight, doer.name, leg.other, leg.band)
            if leg and leg.long and doer.cover != "moving":
                doer.cover = None
            yield
        finally:
            doer.at, doer.cover, scene.pairs = before

    def _check_drone(self, fight: Fight) -> None:
        if self.via is None:
            return
        actor, drone = fight[self.actor], fight[self.via]
        if drone.name not in actor.drones:
            raise Refused("bands.scale", f"{drone.name} is not {actor.name}'s drone")
        if drone.down:
            raise Refused("bands.scale", f"{drone.name} is down")
        if conditions.is_jammed(fight, actor) or conditions.is_jammed(fight, drone):
            raise Refused("bands.scale", f"the link to {drone.name} is jammed")


def _check(fight: Fight, action: Exchange) -> None:
    action.check_all(fight)


def _permit(fight: Fight, action: Exchange) -> None:
    action.permit(fight)


@memoised
def _perform_moved(fight: Fight, action: Exchange, backing: bool) -> None:
    """The rest of an action is the same wherever its move led."""
    action.perform_moved(fight, backing=backing)


@memoised
def _make_the_move(fight: Fight, action: Exchange) -> bool:
    """Go where `to=` leads. True if that is away from the target."""
    doer, leg = action.doer(fight), action.leg(fight)
    assert leg is not None
    other = action.other(fight) or doer
    held, before = conditions.melee_threats(fight, doer), distance.rank_between(fight, doer, other)
    travel.travel(fight, doer, leg)
    if any(not distance.within(fight, doer, enemy, "engaged") for enemy in held):
        conditions.strain(fight, doer, "movement-retreat")
    met = (enemy for enemy in conditions.melee_threats(fight, doer) if enemy not in held)
    if any(conditions.guards(fight, enemy) for enemy in met):
        conditions.strain(fight, doer, "movement-close-from-near")
    return distance.rank_between(fight, doer, other) > before


def pick_target(fight: Fight, actor: Fighter, name: str, *, area: bool = False) -> Fighter:
    """The fighter `name`, unless it is Hidden. Its `area` can be picked even then."""
    target = fight[name]
    if target is actor or target.down:
        return fight.target(actor, name)
    hostile = not fight.are_friends(actor, target)
    if hostile and not area and targeting_of(fight, actor, target) == "hidden":
        raise Refused(
            "bands.targeting",
            f"{name} is Hidden from {actor.name}: reveal them first, "
            "or fire on the area with suppress, sweep, saturate or flush",
        )
    return target


def pick_enemy(fight: Fight, actor: Fighter, name: str, *, area: bool = False) -> Fighter:
    target = pick_target(fight, actor, name, area=area)
    if fight.are_friends(actor, target):
        raise Refused("bands.target", f"{name} is on {actor.name}'s own side")
    return target
