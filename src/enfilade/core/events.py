"""What happens in a fight. Each ruleset adds events of its own beside these."""

from typing import ClassVar

from msgspec import field

from enfilade.core.modifiers import Modifiers
from enfilade.core.records import Record, Who
from enfilade.geometry.layout import Point


class Event(Record, frozen=True):
    """Something that happened.

    A side is told of an event only if it can see every fighter in a `Who` field, so no other
    field may name a fighter.
    """

    secret: ClassVar[bool] = False
    """Whether only the GM is told."""
    seen_with: ClassVar[str | None] = None
    """A field that lists fighters and is not logged. Only a side that sees one of them is told."""

    def say(self) -> str:
        """The event as one sentence."""
        raise NotImplementedError

    def unsighted(self) -> "Event | None":
        """What the first-named fighter's side is told, if it knows of the rest but not by sight."""
        return None


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def place_text(place: Point) -> str:
    return ",".join(f"{coordinate:.10g}" for coordinate in place)


class RoundBegan(Event, frozen=True):
    round: int

    def say(self) -> str:
        return f"Round {self.round}"


class Acted(Event, frozen=True):
    actor: Who | None
    targets: tuple[Who, ...]
    action: str

    def say(self) -> str:
        return self.action

    def unsighted(self) -> Event | None:
        return self if self.actor else None


class Rolled(Event, frozen=True):
    rule: str
    by: Who | None
    against: Who | None
    label: str
    dice: str
    faces: tuple[int, ...]
    total: int
    reading: str
    modifiers: Modifiers

    def say(self) -> str:
        faces = " ".join(map(str, self.faces))
        return f"{self.by or 'The GM'} rolls {self.label}, {self.dice} [{faces}]: {self.reading}"


class Hit(Event, frozen=True):
    by: Who | None
    target: Who
    rule: str

    def say(self) -> str:
        return f"{self.by} hits {self.target}." if self.by else f"{self.target} is hit."


class Fired(Event, frozen=True):
    by: Who
    rounds: int
    unit: str = "round"

    def say(self) -> str:
        return f"{self.by} spends {counted(self.rounds, self.unit)}."


class Gained(Event, frozen=True):
    """Rounds that a fighter picked up or, if negative, lost without firing them."""

    by: Who
    rounds: int

    def say(self) -> str:
        verb = "gains" if self.rounds > 0 else "loses"
        return f"{self.by} {verb} {counted(abs(self.rounds), 'round')}."


class Reloaded(Event, frozen=True):
    by: Who
    loaded: int
    spare: int

    def say(self) -> str:
        return f"{self.by} reloads: {self.loaded} loaded, {self.spare} spare."


class Drew(Event, frozen=True):
    by: Who
    weapon: str

    def say(self) -> str:
        return f"{self.by} now holds the {self.weapon}."


class Moved(Event, frozen=True):
    by: Who
    to: Point
    length: str

    def say(self) -> str:
        return f"{self.by} moves {self.length} to {place_text(self.to)}."


class DoorMoved(Event, frozen=True):
    by: Who
    opened: bool

    def say(self) -> str:
        return f"{self.by} {'opens' if self.opened else 'shuts'} a door."


class WentDown(Event, frozen=True):
    fighter: Who

    def say(self) -> str:
        return f"{self.fighter} is down."


class Edited(Event, frozen=True):
    secret = True
    edit: str

    def say(self) -> str:
        return f"The GM sets {self.edit}."


class Arrived(Event, frozen=True):
    who: Who

    def say(self) -> str:
        return f"{self.who} arrives."


class Broke(Event, frozen=True):
    who: Who

    def say(self) -> str:
        return f"{self.who} has had enough."


class Left(Event, frozen=True):
    who: Who

    def say(self) -> str:
        return f"{self.who} leaves the fight."


class Surrendered(Event, frozen=True):
    who: Who

    def say(self) -> str:
        return f"{self.who} surrenders."


class Said(Event, frozen=True):
    """What a trigger tells everyone."""

    say_text: str = field(name="say")

    def say(self) -> str:
        return self.say_text


class Resumed(Event, frozen=True):
    def say(self) -> str:
        return "The fight is on again: the GM has changed what ended it."


class Ended(Event, frozen=True):
    winner: str | None
    objective: str | None = None
    winners: tuple[str, ...] = ()
    """The winner and its allies."""
    by_objective: bool = False
    """True also where `objective` is a secret."""

    def say(self) -> str:
        return f"The fight is over: {self.verdict()}."

    def verdict(self) -> str:
        if self.winner is None:
            result = "a draw" if self.by_objective else "no one is up"
        elif len(self.winners) > 1:
            result = f"{', '.join(self.winners[:-1])} and {self.winners[-1]} win"
        else:
            result = f"{self.winner} wins"
        return (
            f"{result} ({self.objective or 'a secret objective'})" if self.by_objective else result
        )
