"""Being within reach of someone, and `strike`."""

from enfilade.core.actions import Rolling
from enfilade.core.errors import Refused
from enfilade.core.fight import AnyFight, Fight, memoised
from enfilade.core.records import Numbers, Who
from enfilade.core.state import Fighter, OwnFight
from enfilade.geometry.bodies import Body
from enfilade.geometry.distance import Distance
from enfilade.geometry.lengths import Length, show

__all__ = ["ReachRule", "Strike", "in_reach", "require_reach"]


class ReachRule(Numbers, frozen=True):
    reach: Length


def in_reach(fight: AnyFight, body: Body, other: Body, reach: Length) -> bool:
    """Whether one could touch the other. Neighbouring cells are in reach, however large."""
    distance = fight.encounter.terrain.distance(body, other)
    return is_near(distance, reach) and not _is_walled_off(fight, body, other)


@memoised
def require_reach(
    fight: AnyFight,
    actor: Fighter,
    other: Fighter,
    reach: Length,
    rule: str,
    body: Body | None = None,
    /,
) -> None:
    """Refuse unless the actor could touch the other, as it stands or as `body` has it."""
    distance = (
        fight.encounter.terrain.distance(body, other.body()) if body else apart(fight, actor, other)
    )
    if not is_near(distance, reach):
        raise Refused(rule, f"{other.name} is {distance} away, and reach is {show(reach)}")
    if _is_walled_off(fight, body or actor.body(), other.body()):
        raise Refused(rule, f"a wall stands between {actor.name} and {other.name}")


def apart(fight: AnyFight, one: Fighter, other: Fighter) -> Distance:
    """`fight.distance`, for a caller that is to depend on the answer and not on the places."""
    return fight.recall(Fight.distance, *((one, other) if one.name < other.name else (other, one)))


def is_near(distance: Distance, reach: Length) -> bool:
    return distance <= reach or (distance.cells is not None and distance.cells < 1.5)


def _is_walled_off(fight: AnyFight, body: Body, other: Body) -> bool:
    """Glass stops a hand though it hides nothing, and a curtain is the other way about."""
    layout = fight.encounter.terrain.layout
    if not layout.walls or body.at == other.at:
        return False
    return all(
        any(layout.material_of(layout.walls[wall]).walking == "blocked" for wall in ray.walls)
        for ray in fight.terrain.sight(body, other).rays
    )


class Strike(Rolling, frozen=True):
    """Strike someone within reach, with the blade in hand or else bare-handed."""

    verb = "strike"
    positional = ("target",)
    role = "attack"
    target: Who

    def reach(self, fight: OwnFight) -> Length:
        reach: Length = fight.rules.strike.reach
        return reach

    def check(self, fight: OwnFight) -> None:
        actor = fight[self.actor]
        target = fight.target(actor, self.target)
        require_reach(fight, actor, target, self.reach(fight), fight.rule("strike"))
