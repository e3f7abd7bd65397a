"""Walking from place to place, for rulesets to build their moves on."""

from enfilade.core import knowledge
from enfilade.core.errors import Refused
from enfilade.core.events import Moved, place_text
from enfilade.core.fight import AnyFight
from enfilade.core.state import Fighter
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length, show
from enfilade.geometry.paths import Path


def way(fight: AnyFight, fighter: Fighter, to: Point, limit: Length | None, rule: str) -> Path:
    """The shortest walkable way to a place; `rule` refuses one longer than `limit`."""
    terrain = fight.terrain
    try:
        terrain.check_place(to)
        path = terrain.path(fighter.body(), to, limit) or terrain.path(fighter.body(), to)
    except ValueError as error:
        raise Refused(fight.rule("walk"), str(error)) from None
    if path is None:
        raise Refused(fight.rule("walk"), f"{fighter.name} has no way to {place_text(to)}")
    if limit is not None and path.cost > limit:
        reason = f"the way to {place_text(to)} is {path.cost} long, and the limit is {show(limit)}"
        raise Refused(rule, reason)
    return path


def walk(fight: AnyFight, fighter: Fighter, path: Path) -> None:
    """Put a fighter at the end of a way."""
    knowledge.note_places(fight, fighter)
    fighter.at = path.points[-1]
    fight.tell(Moved(fighter.name, fighter.at, str(path.cost)))
