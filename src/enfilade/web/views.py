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
from enfilade.core.reading.names import fold
from enfilade.core.state import PENDING, State
from enfilade.geometry.layout import Point
from enfilade.play.history import Moment
from enfilade.play.situation import Situation, describe, view_for
from enfilade.web.colours import side_colours
from enfilade.web.encoding import digest, encode_canonically
from enfilade.web.links import PlayerSeat, Viewer, side_of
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
    players: dict[str, PlayerSeat]
    """The side and the name of each player, under the key of their token."""
    automatic: tuple[str, ...]
    """The sides that are left to the default policy."""
    searching: tuple[str, ...]
    """Those of them that `search` plays instead."""
    dice: Literal["seeded", "ask"]
    can_undo: bool
    can_redo: bool


class View(Struct, frozen=True):
    """The table as one viewer sees it."""

    version: str
    """Changes when anything that this viewer's answers rest on does. Compare it for equality."""
    side: str | None
    """Null for the GM."""
    player: str | None
    """Whose own link this is, if it is a player's."""
    commands: tuple[str, ...]
    """The fighters for whom this viewer may act."""
    colours: dict[str, str]
    """By side."""
    friends: dict[str, list[str]]
    """Each side with its allies."""
    neutral: list[str]
    idle: str | None
    """On the viewer's turn, the words that do nothing with it."""
    resolving: bool
    """Whether an action that the viewer can see waits for a roll, a reaction or a ruling."""
    situation: Situation
    """As `GET /api/state`, but a side is told of a question only if it is the one asked."""
    events: int
    """How many events this viewer's log holds."""
    placed: bool
    """False when the fight has no map, and goes by bands."""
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

    def __init__(self, encounter: Encounter, moment: Moment, viewer: Viewer) -> None:
        self.encounter, self.side = encounter, side_of(viewer)
        self.player = viewer.player if isinstance(viewer, PlayerSeat) else None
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
    def commands(self) -> tuple[str, ...]:
        """The fighters for whom the viewer may act."""
        return tuple(
            name
            for name, one in self.situation.fighters.items()
            if self.side in (None, one.side)
            and (self.player is None or fold(one.player or "") == fold(self.player))
        )

    @cached_property
    def is_asked(self) -> bool:
        """Whether the viewer may answer the question of the moment."""
        situation = self.situation
        if situation.next is None or situation.question is None or self.side is None:
            return situation.next is not None
        waiting = self._moment.waiting
        for_gm = situation.question.kind == "ruling" or (waiting and waiting.by is None)
        return not for_gm and situation.next in self.commands

    @property
    def decides(self) -> bool:
        """Whether the viewer may take an action now."""
        return self.is_asked and self.state[0][PENDING] is not None

    def fight(self) -> AnyFight:
        return Fight(self.encounter, self.state)

    def fighter(self, fight: AnyFight, name: str) -> Any:
        """A fighter by any spelling. One unknown to the viewer is no one."""
        return fight[find_fighter(name, knowledge.known_names(fight))]

    def basis(self) -> bytes:
        """What the viewer's odds rest on beyond its view: stats, gear, rules and the whole map."""
        rows = (self.state[self.encounter.rows[name]] for name in self.situation.fighters)
        return _settings_digest(self.encounter) + encode_canonically(list(rows))

    def view(self, events: int = 0, controls: Controls | None = None) -> View:
        """The view, yet without its version."""
        encounter, fight, situation = self.encounter, self.fight(), self.situation
        terrain, layout = fight.terrain, encounter.terrain.layout
        kind = situation.question.kind if situation.question else None
        on_turn = kind == "turn" and self.is_asked and situation.next
        known = {one.side for one in situation.fighters.values()}
        known = known.union(one.side for one in situation.objectives if one.side)
        sides = [side for side in encounter.sides if side in known or side in situation.winners]
        if not self.is_asked:
            # An unseen enemy's turn must read as any other turn that is not the viewer's.
            situation = replace(situation, next=None, question=None)
        placed = [fight[name] for name, one in situation.fighters.items() if one.at is not None]
        changes = terrain.changes
        moved = {*_written_open(encounter), *changes.toggled, *changes.removed}
        return View(
            version="",
            side=self.side,
            player=self.player,
            commands=self.commands,
            colours={
                s: colour for s, colour in side_colours(encounter.sides).items() if s in sides
            },
            friends={s: [one for one in sides if one in encounter.friends[s]] for s in sides},
            neutral=[side for side in sides if side in encounter.neutral],
            idle=encounter.ruleset.idle(fight, fight[on_turn]).words() if on_turn else None,
            resolving=kind not in (None, "turn"),
            situation=situation,
            events=events,
            placed=encounter.placed,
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


def _settings_digest(encounter: Encounter) -> bytes:
    if _settings_digest not in encounter.memos:
        settings = encounter.terrain.layout, encounter.rules, encounter.options, encounter.extras
        encounter.memos[_settings_digest] = digest(encode_canonically(settings)).encode()
    known: bytes = encounter.memos[_settings_digest]
    return known


def _written_open(encounter: Encounter) -> list[int]:
    if _written_open not in encounter.memos:
        walls = enumerate(encounter.terrain.layout.walls)
        encounter.memos[_written_open] = [index for index, wall in walls if wall.door == "open"]
    doors: list[int] = encounter.memos[_written_open]
    return doors
