"""The protocol: all that the engine knows about a game."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from enfilade.core.actions import Action, Pass, Role
from enfilade.core.gear import Armour, Weapon
from enfilade.core.modifiers import Modifier
from enfilade.core.records import Numbers, Record
from enfilade.core.rolls.dice import Dice
from enfilade.core.rulebook import Rule, laid_over, read_data, read_rules
from enfilade.core.saved import Migration
from enfilade.core.state import Fighter, OwnFight, Scene, State
from enfilade.geometry.bodies import Posture
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length

_COVER_REACH = Length(2)


Reply = TypeVar("Reply")


class Advisor(Protocol):
    """What the default policy offers a ruleset's `tactic`, all from the actor's side's view."""

    def allows(self, action: Action) -> bool:
        """Whether the action is legal now."""

    def legal(self, role: Role | None = None) -> list[Action]:
        """The legal candidates against the nearest few enemies."""

    def worth(self, *actions: Action) -> float:
        """Expected `harm` to enemies, less that to friends, of these actions in a row."""

    def best(self, *actions: Action) -> Action | None:
        """The first of these with the most worth, if any is worth anything."""

    def best_attack(self) -> Action | None:
        """The legal attack of most worth, if any is worth anything."""

    def better_place(self) -> Action | None:
        """A move that beats attacking from here, or that searches for an enemy."""

    def may_stand(self, place: Point) -> bool:
        """Whether the actor's orders, and `shuns`, let it go to this place."""

    def better_weapon(self) -> Action | None:
        """The `draw` of a carried weapon that would do far more harm from here."""

    def targets(self) -> Sequence[Any]:
        """The few enemies in sight that are worth weighing."""

    def quarry(self) -> Sequence[Any]:
        """Those of the `targets` whose fall wins the fight, or who are on their way to win it."""

    def consider(self, question: Callable[..., Reply], *arguments: Any) -> Reply:
        """`question(fight, actor, advisor, *arguments)`, remembered apart from the `tactic`."""


class Claim(NamedTuple):
    """A bonus that an attack could still earn, by these actions before it or in this state."""

    rule: str
    label: str
    actions: tuple[Action, ...]
    state: State | None = None


class Ruleset(ABC):
    """A game. Its rules are in `rules.toml` and its gear in `gear.toml`, beside its module.

    Every method must depend only on the fight that it is handed, and keep nothing of its own.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    """One line on the game and its dice."""
    actions: ClassVar[tuple[type[Action], ...]]

    # The schemas of an encounter file and of the state
    fighter: ClassVar[type[Fighter]] = Fighter
    scene: ClassVar[type[Scene]] = Scene
    stats: ClassVar[type[Record]] = Record
    weapon: ClassVar[type[Weapon]] = Weapon
    armour: ClassVar[type[Armour]] = Armour
    options: ClassVar[type[Record]] = Record
    numbers: ClassVar[type[Numbers]] = Numbers
    """One field for each rule that has numbers, named as the rule is."""
    extras: ClassVar[type[Numbers]] = Numbers
    """Further top-level keys of an encounter file."""
    migrations: ClassVar[tuple[Migration, ...]] = ()
    """What brings this class's earlier saves up to date, oldest first. Only ever add to the end."""
    needs_places: ClassVar[bool] = True
    """False if an encounter may leave out every `at`."""
    move_cost: ClassVar[float] = 1.0
    """The share of a round's attacks that the default policy reckons one move to cost."""
    cover_fields: ClassVar[tuple[str, ...]] = ("cover",)
    """The fighter's fields, if it has them, that state its cover where it stands, or are None."""
    wound_fields: ClassVar[tuple[str, ...]] = ()
    """The fighter's fields that hold wounds. The default policy weighs an attack as if, in everyone
    but the actor, these stood as they began, which leaves it far fewer sums to do."""
    lasting_fields: ClassVar[tuple[str, ...]] = ()
    """The fighter's fields, besides wounds, that a roster carries to the next fight."""

    @cached_property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    def lineage(self) -> "list[type[Ruleset]]":
        """This game's class, after those of the games that it extends."""
        bases = reversed(type(self).__mro__)
        return [base for base in bases if issubclass(base, Ruleset) and hasattr(base, "name")]

    def _folders(self) -> dict[Path, str]:
        """The folder of each game of the lineage, with the name of the first that lives in it."""
        folders: dict[Path, str] = {}
        for game in self.lineage()[:-1]:
            folders.setdefault(Path(inspect.getfile(game)).parent, game.name)
        folders.setdefault(self.folder, self.name)
        return folders

    def data(self, file: str) -> dict[str, Any]:
        """A TOML file beside the game's module, laid over that of any game that it extends."""
        found = [folder / file for folder in self._folders() if (folder / file).exists()]
        return reduce(laid_over, map(read_data, found or [self.folder / file]))

    @cached_property
    def rulebook(self) -> dict[str, Rule]:
        return read_rules(self._folders())

    @cached_property
    def gear(self) -> dict[str, Any]:
        return self.data("gear.toml")

    # Setting up

    def problems(self, fight: OwnFight) -> Iterable[str]:
        """What is wrong with an encounter that its schemas cannot tell, each as "key: cause"."""
        return ()

    def prepare(self, fight: OwnFight) -> None:  # noqa: B027 (optional)
        """Derive fields such as `down` from stated ones: at the start and after a GM's edit."""

    # Playing

    @abstractmethod
    def next_turn(self, fight: OwnFight, dice: Dice) -> None:
        """The agenda is empty: give someone a turn, or queue steps that lead to one."""

    def out_of_turn(self, fight: OwnFight, action: Action) -> None:  # noqa: B027 (optional)
        """Let the actor's time pass until it can take `action`, with no one else acting.

        Odds use this in place of `next_turn`. The actor's turn may have begun already.
        """

    def admit(self, fight: OwnFight, action: Action) -> None:  # noqa: B027 (optional)
        """Raise `Refused` for what holds across verbs, such as a turn's budget. Change nothing."""

    def begin(self, fight: OwnFight, action: Action) -> None:  # noqa: B027 (optional)
        """Do what every admitted action entails, such as spending that budget, before it runs."""

    def extra_modifiers(self, fight: OwnFight, action: Action) -> Iterable[Modifier]:
        """Further lines for an action's roll, wherever the GM's `mod=` would count."""
        return ()

    @abstractmethod
    def observe(self, fight: OwnFight) -> None:
        """Bring every fighter's `traces` up to date. Called after each action."""

    def veil(self, fight: OwnFight, side: str) -> None:  # noqa: B027 (optional)
        """In a side's view, clear what the ruleset's own fields tell of fighters not "here"."""

    def end_upkeep(self, fight: OwnFight, fighter: Any) -> None:  # noqa: B027 (optional)
        """End what a fighter who is out of the fight kept up, unless being `down` ends it."""

    def goes_along(self, fight: OwnFight, fighter: Any) -> Sequence[str]:
        """Those who arrive and leave with this fighter, such as a drone or someone dragged."""
        return ()

    # Choosing

    @abstractmethod
    def candidates(self, fight: OwnFight, actor: Any, targets: Sequence[Any]) -> Iterable[Action]:
        """The actions worth listing, but for moves to a place. Illegal ones are weeded out."""

    def idle(self, fight: OwnFight, actor: Any) -> Action:
        """The action that does nothing. It is always legal on a turn."""
        return Pass(actor.name)

    def chore(self, fight: OwnFight, actor: Any) -> Action | None:
        """What an empty or jammed weapon calls for, if it can be seen to."""
        return None

    def tactic(self, fight: OwnFight, actor: Any, advisor: Advisor) -> Action | None:
        """The default policy's turn or reaction, where the game knows better than the odds."""
        return None

    def shortlist(self, fight: OwnFight, attacks: Sequence[Action]) -> Sequence[Action]:
        """Of the listed attacks on one target, legal or not, those that the policy need weigh.

        If none of them is legal and worth anything, this is asked once more, of the rest.
        """
        return attacks

    def stride(self, fight: OwnFight, actor: Any) -> Length:
        """How far one action can move the actor."""
        return Length(0)

    def move(self, fight: OwnFight, actor: Any, to: Point) -> Action | None:
        """The action that takes the actor to a place within its stride."""
        return None

    def pose(self, fight: OwnFight, actor: Any, posture: Posture) -> Action | None:
        """The action that changes the actor's posture on the spot."""
        return None

    def is_armed(self, fight: OwnFight, fighter: Any) -> bool:
        """Whether the weapon in hand can be used, if need be after a `chore`."""
        weapon = fighter.weapon
        return bool(weapon and (not weapon.capacity or fighter.loaded or fighter.spare))

    def get_set(self, fight: OwnFight, actor: Any) -> bool:
        """If a turn has room to prepare an attack, make the draft as prepared and return True.

        The default policy then weighs places for a fighter who is so, and tries no turns of aiming.
        """
        return False

    def useful_range(self, fight: OwnFight, actor: Any) -> Length:
        """The distance to which the default policy closes."""
        return Length(20)

    def shuns(self, fight: OwnFight, actor: Any, to: Point) -> bool:
        """Whether the default policy must not go to this place, or stay in it."""
        return False

    # Describing

    @abstractmethod
    def harm(self, fight: OwnFight, fighter: Any) -> float:
        """How near the fighter is to going down: 0 when unhurt, 1 when down."""

    @abstractmethod
    def wounds(self, fight: OwnFight, fighter: Any) -> str:
        """The fighter's wounds in the game's words."""

    def notes(self, fight: OwnFight, fighter: Any) -> Iterable[str]:
        """Short phrases for the rest of the fighter's situation."""
        return ()

    def shows_rounds(self, fight: OwnFight, fighter: Any) -> bool:
        """Whether `loaded` and `spare` say how much the weapon in hand has left."""
        return True

    def scene_notes(self, fight: OwnFight) -> Iterable[str]:
        """Short phrases for what belongs to no one fighter."""
        return ()

    def markers(self, fight: OwnFight) -> Iterable[tuple[str, Point, Length]]:
        """Circles to draw on the map, each as a label, a fighter's place and a radius."""
        return ()

    def cover(self, fight: OwnFight, shooter: Any, target: Any) -> str:
        """The game's word for the target's cover from the shooter."""
        return "none"

    def stated_cover(self, fighter: Any) -> list[str]:
        """Those of `cover_fields` that the GM has stated, so that the map's does not count."""
        return [field for field in self.cover_fields if getattr(fighter, field, None) is not None]

    def cover_reach(self, fight: OwnFight) -> Length:
        """How far a fighter can walk and keep what `cover_fields` state of the place."""
        return _COVER_REACH

    def separation(self, fight: OwnFight, one: Any, other: Any) -> tuple[Any, str]:
        """How far apart two fighters are: a value to sort by, and the game's words for it."""
        distance = fight.distance(one, other)
        return distance.metres, str(distance)

    def timeline(self, fight: OwnFight) -> Iterable[tuple[str, str]]:
        """The coming turns, the present one first, each as a fighter's name and a label."""
        return ()

    def claims(self, fight: OwnFight, action: Action) -> Iterable[Claim]:
        """The bonuses that this attack has not claimed."""
        return ()

    def assumptions(self, fight: OwnFight, actions: Sequence[Action]) -> Iterable[str]:
        """What the odds of these actions take for granted."""
        return ()
