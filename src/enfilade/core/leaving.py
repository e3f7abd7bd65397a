"""The verbs that every game has: `leave`, `surrender` and `pass`."""

from collections.abc import Iterator
from functools import cache

from enfilade.core import presence
from enfilade.core.actions import Action, Pass
from enfilade.core.errors import Refused
from enfilade.core.events import Left, Surrendered
from enfilade.core.fight import AnyFight
from enfilade.core.reading.names import match
from enfilade.core.rolls.dice import Dice
from enfilade.core.ruleset import Ruleset
from enfilade.core.state import Fighter
from enfilade.geometry.layout import Layout, Point

EDGE = 1.5
"""With no grid, the map's edge is this many metres wide."""


class Leave(Action, frozen=True):
    """Leave the fight: from an exit or, if there is none, from the map's edge."""

    verb = "leave"

    def check(self, fight: AnyFight) -> None:
        actor, scenario = fight[self.actor], fight.encounter.scenario
        if not is_way_out(fight, actor, actor.at):
            exits = ", ".join(place.name for place in scenario.exits) if scenario else ""
            where = f"in an exit ({exits})" if exits else "at the map's edge"
            raise Refused(fight.rule("leave"), f"{self.actor} is not {where}")

    def run(self, fight: AnyFight, dice: Dice) -> None:
        for name in (self.actor, *fight.encounter.ruleset.goes_along(fight, fight[self.actor])):
            fight.tell(Left(name))
        presence.take_out(fight, [self.actor], "left")


class Surrender(Action, frozen=True):
    """Give up: out of the fight, and still on the map."""

    verb = "surrender"

    def run(self, fight: AnyFight, dice: Dice) -> None:
        fight.tell(Surrendered(self.actor))
        presence.take_out(fight, [self.actor], "surrendered")


DEPARTURES = (Leave, Surrender)
"""They end a fighter's part, so a ruleset is not asked what they cost."""


@cache
def verbs_of(ruleset: Ruleset) -> tuple[type[Action], ...]:
    """The ruleset's verbs, and then those of the engine whose words it has not taken."""
    taken = [action.verb for action in ruleset.actions]
    return (*ruleset.actions, *(v for v in (Pass, *DEPARTURES) if not match(v.verb, taken)))


def departures(fight: AnyFight, actor: Fighter) -> Iterator[Action]:
    """`leave` and `surrender`, where the scenario gives them a point. They may not be legal."""
    scenario = fight.encounter.scenario
    if scenario is not None:
        verbs = verbs_of(fight.encounter.ruleset)
        for verb in DEPARTURES:
            if verb in verbs and scenario.gives_point(fight, actor.name, verb.verb):
                yield verb(actor.name)


def is_way_out(fight: AnyFight, fighter: Fighter, at: Point) -> bool:
    """Whether a fighter could leave from this place."""
    encounter, size = fight.encounter, fighter.frame.size
    if encounter.scenario and encounter.scenario.exits:
        return any(place.contains(at, size) for place in encounter.scenario.exits)
    layout = encounter.terrain.layout
    return not encounter.placed or layout.size is None or _is_at_edge(layout, at, size)


def _is_at_edge(layout: Layout, at: Point, size: int) -> bool:
    (x, y), (width, height) = at, layout.size or (0, 0)
    if layout.grid == "none":
        return min(x, y, width - x, height - y) <= EDGE
    far = size if layout.grid == "square" else 1
    steps = ((-1, 0), (0, -1), (far, 0), (0, far))
    return not all(layout.contains((x + i, y + j)) for i, j in steps)
