"""What happens in a bands fight, and how it is said. The exchange's six steps come first."""

from msgspec.structs import replace

from enfilade.kit import Event, Modifiers, Point, Who
from enfilade.kit.words import counted, place_text, signed
from enfilade.rulesets.bands.model.vocabulary import title


class Measured(Event, frozen=True):
    by: Who
    target: Who | None
    band: str
    distance: str
    line: bool
    step: int = 1

    def say(self) -> str:
        distance = f" ({self.distance})" if self.distance else ""
        line = "a line of effect" if self.line else "no direct line"
        return f"Band and line: {title(self.band)}{distance}, with {line}."

    def unsighted(self) -> Event:
        return replace(self, distance="")


class Sighted(Event, frozen=True):
    by: Who
    target: Who | None
    targeting: str
    source: str
    confidence: int
    expires_in: int | None
    cover: str
    why: str
    step: int = 2

    def say(self) -> str:
        if self.target is None:
            return "Targeting and cover: an area, with no one identified."
        why = f" ({self.why})" if self.why else ""
        targeting = f"{title(self.targeting)} by {self.source}"
        cover = title(self.cover) if self.cover else "cover unknown"
        return f"Targeting and cover: {targeting}; {cover}{why}."

    def unsighted(self) -> Event:
        """What the target is behind would tell where it is."""
        return replace(self, cover="", why="")


class Permitted(Event, frozen=True):
    by: Who
    permission: str
    reason: str
    rule: str
    step: int = 3

    def say(self) -> str:
        return f"Permission: {self.permission}, {self.reason}."


class Pressed(Event, frozen=True):
    by: Who
    causes: tuple[tuple[str, int], ...]
    bonus: int
    """All that is added to the roll, the stat included."""
    step: int = 4

    def say(self) -> str:
        causes = ", ".join(f"{label} {signed(value)}" for label, value in self.causes) or "none"
        return f"Pressure and edge: {causes}; {self.by} rolls at {signed(self.bonus)}."


class AtRisk(Event, frozen=True):
    """One ally or one thing: a side that cannot see one of several is still told of the rest."""

    by: Who
    ally: Who | None
    thing: str | None = None
    step: int = 4

    def say(self) -> str:
        return f"At risk: {self.ally or self.thing}."


class Called(Event, frozen=True):
    """A result from the table's own dice."""

    by: Who
    label: str
    outcome: str
    modifiers: Modifiers
    step: int = 5

    def say(self) -> str:
        return f"{self.by} rolls {self.label}, with the table's dice: {title(self.outcome)}"


class Resolved(Event, frozen=True):
    by: Who
    outcome: str
    step: int = 6

    def say(self) -> str:
        return f"Consequences of {self.by}'s {title(self.outcome)}:"


class InTheBlast(Event, frozen=True):
    target: Who

    def say(self) -> str:
        return f"{self.target} is in the blast."


class Wounded(Event, frozen=True):
    target: Who
    severity: str
    points: int
    grit: int

    def say(self) -> str:
        return f"{self.target} takes a {title(self.severity)} wound: {self.points} of {self.grit}."


_CHANGES = {
    "absorbed": "is unhurt: cover or armour takes the harm",
    "missed": "misses",
    "connected": "hits someone who cannot be made out",
    "drew-fire": "draws fire, in giving cover",
    "evaded": "is not hit",
    "failed": "gets nowhere",
    "pinned": "is pinned",
    "suppressed": "is suppressed",
    "strained": "carries pressure into the next roll",
    "set-up": "sets up",
    "revealed": "gives their position away",
    "jammed": "is jammed",
    "warded": "is warded",
    "shielded": "has Moving Cover",
    "sheltered": "is in shelter",
    "covered": "is in cover",
    "uncovered": "loses their cover",
    "flanked": "is flanked",
    "line-broken": "gains a position step: the line of fire is broken",
    "crossed": "gains the last position step, and is out of the kill zone",
    "lost-position": "loses position",
    "held-off": "is held off",
    "covering": "can only give covering fire while backing away",
    "backlash": "is caught by their own weapon",
    "stripped": "is stripped of veils and magical locks",
    "unlocked": "shakes off the lock",
    "spoofing": "puts up a false image",
    "smoked": "lays smoke",
    "flushed": "is driven into the open",
    "zone-laid": "keeps the area under fire",
    "zone-ended": "stops firing on the zone",
    "safe": "is out of its way",
    "free": "is safe, and still has the exchange",
}


class Changed(Event, frozen=True):
    fighter: Who
    change: str
    rule: str

    def say(self) -> str:
        return f"{self.fighter} {_CHANGES[self.change]}."


class MomentumMoved(Event, frozen=True):
    by: Who
    gained: bool

    def say(self) -> str:
        return f"{self.by}'s side {'gains' if self.gained else 'loses'} momentum."


class ResourceChanged(Event, frozen=True):
    fighter: Who
    weapon: str
    resource: str
    rule: str

    def say(self) -> str:
        return f"{self.fighter}'s {self.weapon} is {title(self.resource)}."


class TargetingChanged(Event, frozen=True):
    observer: Who
    target: Who
    targeting: str
    rule: str

    def say(self) -> str:
        return f"To {self.observer}, {self.target} is now {title(self.targeting)}."


class LockLost(Event, frozen=True):
    target: Who
    source: str
    cause: str

    def say(self) -> str:
        return f"The {self.source} lock on {self.target} is lost: {self.cause}."


class Travelled(Event, frozen=True):
    by: Who
    to: Point
    length: str

    def say(self) -> str:
        return f"{self.by} moves {self.length} to {place_text(self.to)}."


class Shifted(Event, frozen=True):
    by: Who
    other: Who
    band: str

    def say(self) -> str:
        return f"{self.by} moves, and {self.other} is now at {title(self.band)}."


class Damaged(Event, frozen=True):
    by: Who
    thing: str

    def say(self) -> str:
        return f"{self.by}'s attack catches {self.thing}."


class Breached(Event, frozen=True):
    by: Who
    wall: int
    material: str

    def say(self) -> str:
        return f"{self.by} breaches a {self.material} wall."


class Forestalled(Event, frozen=True):
    by: Who
    rule: str

    def say(self) -> str:
        return f"After moving, {self.by} has lost permission for the rest of the action."


class CountedDown(Event, frozen=True):
    """`lands_in` is 0 when the threat lands, and None when it is stopped."""

    seen_with = "concerned"
    threat: str
    lands_in: int | None
    concerned: tuple[str, ...] = ()

    def say(self) -> str:
        if self.lands_in is None:
            return f"{self.threat}: stopped."
        when = f"in {counted(self.lands_in, 'round')}" if self.lands_in else "now"
        return f"{self.threat}: it lands {when}."
