"""The fight as a rule sees it: a cheap draft to change, frozen again between steps."""

from collections.abc import Callable, Container, Sequence
from functools import wraps
from typing import Any, Generic, Literal, NamedTuple, TypeVar, TypeVarTuple, cast

from msgspec.structs import astuple

from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused
from enfilade.core.events import Event, Fired, Gained, Hit, Reloaded, RoundBegan, WentDown
from enfilade.core.modifiers import Modifiers, summed
from enfilade.core.state import Choice, Decision, Fighter, Scene, State, Step
from enfilade.geometry.bodies import GROUND, Body, centre_of
from enfilade.geometry.crowds import NOBODY, Crowd
from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length
from enfilade.geometry.sight import Sight
from enfilade.geometry.terrain import Terrain

FighterT = TypeVar("FighterT", bound=Fighter)
SceneT = TypeVar("SceneT", bound=Scene)
RulesT = TypeVar("RulesT")
OptionsT = TypeVar("OptionsT")
Reply = TypeVar("Reply")
Arguments = TypeVarTuple("Arguments")
Piece = TypeVar("Piece", bound=Callable[..., Any])

Tally = Hit | Fired | Gained
"""The events that analysis counts. They are kept even when no log is."""


class Caught(NamedTuple, Generic[FighterT]):
    """Someone in an area. The distance and the rays are from its centre."""

    fighter: FighterT
    distance: Distance
    sight: Sight


class Fight(Generic[FighterT, SceneT, RulesT, OptionsT]):
    """`fight[name]` is a fighter; `rules` holds the ruleset's numbers, as overridden."""

    __slots__ = (
        "_drafts",
        "_everyone",
        "_state",
        "encounter",
        "log",
        "on_new_round",
        "options",
        "rules",
        "scene",
        "tally",
    )

    def __init__(self, encounter: Encounter, state: State, log: list[Event] | None = None) -> None:
        self.encounter = encounter
        self.rules: RulesT = encounter.rules
        self.options: OptionsT = encounter.options
        self.scene: SceneT = encounter.ruleset.scene(*state[0])  # type: ignore[assignment]
        self.log = log
        self.tally: tuple[Tally, ...] = ()
        self.on_new_round: Callable[[AnyFight], None] | None = None
        """While the turn loop runs a scenario, this begins each round."""
        self._state = state
        self._drafts: dict[str, Any] = {}
        self._everyone: tuple[FighterT, ...] | None = None

    def __getitem__(self, name: str) -> FighterT:
        fighter: FighterT | None = self._drafts.get(name)
        if fighter is None:
            encounter = self.encounter
            row = self._state[encounter.rows[name]]
            fighter = self._drafts[name] = encounter.ruleset.fighter(*row)  # type: ignore[assignment]
        return fighter  # type: ignore[return-value]

    def freeze(self) -> State:
        rows = list(self._state)
        rows[0] = astuple(self.scene)
        row_of = self.encounter.rows
        for name, fighter in self._drafts.items():
            rows[row_of[name]] = astuple(fighter)
        return tuple(rows)

    # Who is here

    @property
    def everyone(self) -> Sequence[FighterT]:
        """One fighter for each of the encounter's names, on the map or not."""
        if self._everyone is None:
            self._everyone = tuple([self[name] for name in self.encounter.names])
        return self._everyone

    @property
    def fighters(self) -> Sequence[FighterT]:
        """All who are on the map, in file order. In a side's view, the unknown count as down."""
        off_map = self.scene.off_map
        if off_map:
            return [self[name] for name in self.encounter.names if name not in off_map]
        return self.everyone

    def are_enemies(self, one: Fighter, other: Fighter) -> bool:
        """False for friends, and for a neutral and anyone."""
        return other.side in self.encounter.foes[one.side]

    def are_friends(self, one: Fighter, other: Fighter) -> bool:
        """Whether they are of one side, or of allied sides."""
        return other.side in self.encounter.friends[one.side]

    def enemies(self, of: Fighter) -> list[FighterT]:
        """The enemies who are up, in file order."""
        sides = self.encounter.foes[of.side]
        return [other for other in self.fighters if other.side in sides and not other.down]

    def allies(self, of: Fighter) -> list[FighterT]:
        """The others on the same side or an allied one who are up, in file order."""
        sides = self.encounter.friends[of.side]
        return [o for o in self.fighters if o.side in sides and o is not of and not o.down]

    def target(self, actor: Fighter, name: str) -> FighterT:
        """The fighter `name`, if `actor` may pick them as a target."""
        target = self[name]
        if target is actor:
            raise Refused(self.rule("target"), f"{name} cannot be their own target")
        if target.hidden and not self.are_friends(actor, target):
            raise Refused(self.rule("knowledge"), f"{actor.name} does not know of {name}")
        if target.down:
            raise Refused(self.rule("target"), why_not_up(target, "is already down"))
        return target

    # Where they are

    @property
    def terrain(self) -> Terrain:
        """The map as it is now, with its doors, breaches and smoke."""
        return self.encounter.terrain.changed(self.scene.changes)

    def distance(self, one: Fighter, other: Fighter) -> Distance:
        # Postures make no difference, and so are not read.
        distance = self.encounter.terrain.distance
        return distance(one.body(None, "standing"), other.body(None, "standing"))

    def line(self, one: Fighter, other: Fighter) -> bool:
        """Whether either sees some of the other. Only walls close a line, never people."""
        if not self.encounter.terrain.hides:
            return True
        return (
            self.recall(_line, one, other)
            if one.name < other.name
            else self.recall(_line, other, one)
        )

    def sight(self, viewer: Fighter, target: Fighter, ignoring: Container[str] = ()) -> Sight:
        """From the viewer's eyes, past walls and, with `bodies`, past all but those named."""
        terrain, a, b = self.terrain, viewer.body(), target.body()
        if terrain.layout.bodies:
            near = self.recall(_near_line, viewer, target)
            between = [one.body() for one in near if one.name not in ignoring]
            if between:
                return terrain.sight_among(a, b, tuple(between))
        return terrain.sight(a, b)

    def sight_without_bodies(self, viewer: Fighter, target: Fighter) -> Sight:
        return self.terrain.sight(viewer.body(), target.body())

    def near_line(self, a: Body, b: Body, side: str | None) -> list[FighterT]:
        """Those who could give cover between two bodies.

        Anyone who hides, or whom `side` cannot see, gives none: cover would betray them.
        """
        p, q, low, high = self.encounter.terrain.lane(a, b)
        return [
            one
            for one in self.fighters
            if (low < p * (at := one.at)[0] + q * at[1] < high or one.frame.size > 1)
            and at != a.at
            and at != b.at
            and _stands_in_view(one, side)
            and not one.hidden
        ]

    def standing(self, mover: Fighter, *, unseen: bool = False) -> list[FighterT]:
        """With `bodies`, the others who take up room: those its side sees, or the `unseen` too."""
        if not self.encounter.terrain.layout.bodies:
            return []
        side = None if unseen else mover.side
        return [one for one in self.fighters if one is not mover and _stands_in_view(one, side)]

    def crowd(self, mover: Fighter, *, unseen: bool = False) -> Crowd:
        """Those `standing`, for the terrain's questions about ways."""
        standing = self.standing(mover, unseen=unseen)
        if not standing:
            return NOBODY
        foes = self.encounter.foes[mover.side]
        return Crowd(
            tuple([one.body() for one in standing if one.side in foes]),
            tuple([one.body() for one in standing if one.side not in foes]),
        )

    def area(
        self, centre: Point, radius: Length, elevation: Length = GROUND
    ) -> list[Caught[FighterT]]:
        """Those who are up, within the radius and not sealed off by walls, in file order."""
        terrain, middle, caught = self.terrain, centre_of(centre, elevation), []
        for one in self.fighters:
            body = one.body()
            if (sight := terrain.exposure(centre, radius, body, elevation)) and not one.down:
                caught.append(Caught(one, terrain.distance(middle, body), sight))
        return caught

    # Pieces of work. A tracked fight remembers each by itself, and its caller by its reply.

    def recall(self, work: Callable[[Any, *Arguments], Reply], *arguments: *Arguments) -> Reply:
        """`work(fight, *arguments)`, which changes nothing. See `memoised`."""
        return work(self, *arguments)

    def perform(self, work: Callable[[Any, *Arguments], Reply], *arguments: *Arguments) -> Reply:
        return work(self, *arguments)

    # What comes next

    def then(self, *steps: Step) -> None:
        """Run these steps next, in this order, ahead of the rest of the agenda."""
        scene = self.scene
        scene.agenda = steps + scene.agenda

    def begin_round(self) -> None:
        """Call this before settling the round's order: reserves may arrive in it.

        If a scenario ends the fight here, the call does not return.
        """
        if self.on_new_round is None:
            self.count_round()
        else:
            self.on_new_round(self)

    def count_round(self) -> None:
        self.scene.round += 1
        if self.log is not None:
            self.log.append(RoundBegan(self.scene.round))

    def give_turn(self, name: str, prompt: str = "") -> None:
        """Wait for a fighter to choose an action."""
        self.scene.pending = Decision(name, "turn", prompt)

    def ask(
        self,
        kind: Literal["reaction", "ruling"],
        who: str,
        rule: str,
        prompt: str,
        choices: Sequence[Choice],
    ) -> None:
        """Wait for `who` to react, or for the GM to rule about them. The default comes first.

        The present step runs to its end first, so make this its last act.
        """
        self.scene.pending = Decision(who, kind, prompt, rule, tuple(choices))

    # What happens

    def itemised(self, lines: Modifiers) -> Modifiers:
        """A roll's lines or, with no log to show them in, their sums: equal rolls then merge."""
        return lines if self.log is not None else summed(lines)

    def tell(self, event: Event) -> None:
        if self.log is not None:
            self.log.append(event)

    def count(self, event: Tally) -> None:
        self.tally += (event,)
        if self.log is not None:
            self.log.append(event)

    def hit(self, by: str | None, target: str, rule: str) -> None:
        """Record that `target` is struck. This is what `hit` means in odds and goals."""
        self.count(Hit(by, target, rule))

    def put_down(self, fighter: Fighter) -> None:
        fighter.down = True
        self.tell(WentDown(fighter.name))

    def spend(self, fighter: Fighter, rounds: int) -> None:
        self.perform(_use_rounds, fighter, rounds)
        self.count(Fired(fighter.name, rounds))

    def load(self, fighter: Fighter, most: int | None = None) -> None:
        """Move spare rounds into the weapon: as many as fit, or at most `most`."""
        rounds = min(fighter.spare, fighter.weapon.capacity - fighter.loaded)
        if most is not None:
            rounds = min(rounds, most)
        fighter.loaded += rounds
        fighter.spare -= rounds
        self.tell(Reloaded(fighter.name, fighter.loaded, fighter.spare))

    def rule(self, short_id: str) -> str:
        """The full id of one of this ruleset's rules."""
        rule = self.encounter.ruleset.rulebook.get(short_id)
        return rule.id if rule else f"{self.encounter.ruleset.name}.{short_id}"


AnyFight = Fight[Any, Any, Any, Any]


def memoised(work: Piece) -> Piece:
    """Marks a function of a fight that analysis remembers apart from its callers, for speed.

    They then depend on its reply, and not on all that it reads. Its arguments, given by position,
    and its reply are fighters or hashable values. It raises only `Refused`, and begins no round.
    """

    @wraps(work)
    def call(fight: AnyFight, *arguments: Any) -> Any:
        return fight.perform(work, *arguments)

    return cast(Piece, call)


def _stands_in_view(fighter: Fighter, side: str | None) -> bool:
    """Whether a fighter is up, and where `side` can see. With no side, wherever."""
    if fighter.down or fighter.presence != "here":
        return False
    return side is None or side == fighter.side or fighter.trace_for(side) is None


def _line(fight: AnyFight, one: Fighter, other: Fighter) -> bool:
    return fight.terrain.line(one.body(), other.body())


def _near_line(fight: AnyFight, viewer: Fighter, target: Fighter) -> tuple[Any, ...]:
    return tuple(fight.near_line(viewer.body(), target.body(), viewer.side))


def _use_rounds(fight: AnyFight, fighter: Fighter, rounds: int) -> None:
    fighter.loaded -= rounds


_OUT_OF_FIGHT = {
    "waiting": "has not arrived",
    "left": "has left the fight",
    "dragged": "has left the fight",
    "surrendered": "has surrendered",
    "removed": "is not in the fight",
}


def why_not_up(fighter: Fighter, fallen: str = "is down") -> str:
    """The reason for refusing a fighter who is `down` to the rules."""
    return f"{fighter.name} {_OUT_OF_FIGHT.get(fighter.out_of_fight or '', fallen)}"
