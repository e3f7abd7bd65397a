"""The one filter: whatever a viewer is sent about the fight is made from a `Look`."""

from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from enfilade.app.game import Game, still_game
from enfilade.core import knowledge
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.parsing import find_fighter
from enfilade.core.state import PENDING, State
from enfilade.geometry.layout import Point
from enfilade.play.history import Moment
from enfilade.play.situation import Situation, describe, view_for
from enfilade.web.links import Viewer
from enfilade.web.scenery import DrawnZone, drawn_zone, rounded, scenery


class Token(Struct, frozen=True):
    """Where to draw a fighter, in metres."""

    centre: Point
    size: int


class Marker(Struct, frozen=True):
    label: str
    centre: Point
    radius: float


class Controls(Struct, frozen=True):
    """What only the GM is shown."""

    sides: tuple[str, ...]
    automatic: tuple[str, ...]
    """The sides that are left to the default policy."""
    dice: Literal["seeded", "ask"]
    can_undo: bool
    can_redo: bool


class View(Struct, frozen=True):
    """The table as one viewer sees it."""

    version: str
    """Changes when this viewer's view does, and only then. Compare it for equality alone."""
    side: str | None
    """Null for the GM."""
    situation: Situation
    """As `GET /api/state`, but a side is told of a question only if it is the one asked."""
    events: int
    """How many events this viewer's log holds."""
    tokens: dict[str, Token]
    markers: tuple[Marker, ...]
    map_id: str
    """Changes when `GET /api/map` does."""
    gone: tuple[int, ...]
    """The indexes of the walls that are breached, and of the doors that are open."""
    zones: tuple[DrawnZone, ...]
    """The zones that play has laid."""
    controls: Controls | None


class Look:
    """One moment of a fight through one viewer's eyes. It never changes, so it needs no lock."""

    def __init__(self, encounter: Encounter, moment: Moment, side: Viewer) -> None:
        self.encounter, self.side = encounter, side
        self._moment = moment

    @cached_property
    def state(self) -> State:
        return view_for(self.encounter, self._moment.state, self.side)

    @cached_property
    def situation(self) -> Situation:
        return describe(self.encounter, self._moment, self.side)

    @cached_property
    def game(self) -> Game:
        """A game that holds only what the viewer knows, whatever is asked of it."""
        return still_game(self.encounter, self.state)

    @cached_property
    def is_asked(self) -> bool:
        """Whether the viewer may answer the question of the moment."""
        situation = self.situation
        if situation.next is None or situation.question is None or self.side is None:
            return situation.next is not None
        waiting = self._moment.waiting
        for_gm = situation.question.kind == "ruling" or (waiting and waiting.by is None)
        return not for_gm and situation.fighters[situation.next].side == self.side

    @property
    def decides(self) -> bool:
        """Whether the viewer may take an action now."""
        return self.is_asked and self.state[0][PENDING] is not None

    def fight(self) -> AnyFight:
        return Fight(self.encounter, self.state)

    def fighter(self, fight: AnyFight, name: str) -> Any:
        """A fighter by any spelling. One unknown to the viewer is no one."""
        return fight[find_fighter(name, knowledge.known_names(fight))]

    def view(self, events: int = 0, controls: Controls | None = None) -> View:
        """The view, yet without its version."""
        encounter, fight, situation = self.encounter, self.fight(), self.situation
        terrain, layout = fight.terrain, encounter.terrain.layout
        if not self.is_asked:
            # An unseen enemy's turn must read as any other turn that is not the viewer's.
            situation = replace(situation, next=None, question=None)
        placed = [fight[name] for name in situation.fighters] if encounter.placed else []
        changes = terrain.changes
        moved = {*_written_open(encounter), *changes.toggled, *changes.removed}
        return View(
            version="",
            side=self.side,
            situation=situation,
            events=events,
            tokens={
                one.name: Token(
                    rounded(layout.place_to_metres(one.at, one.frame.size)), one.frame.size
                )
                for one in placed
            },
            markers=tuple(
                Marker(label, rounded(layout.place_to_metres(place)), float(radius))
                for label, place, radius in encounter.ruleset.markers(fight)
            ),
            map_id=scenery(encounter).id,
            gone=tuple(wall for wall in sorted(moved) if not terrain.standing(wall)),
            zones=tuple(drawn_zone(layout, zone) for zone in changes.zones),
            controls=controls,
        )


def _written_open(encounter: Encounter) -> list[int]:
    if _written_open not in encounter.memos:
        walls = enumerate(encounter.terrain.layout.walls)
        encounter.memos[_written_open] = [index for index, wall in walls if wall.door == "open"]
    doors: list[int] = encounter.memos[_written_open]
    return doors
