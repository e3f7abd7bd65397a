"""What happens in an ease fight, and how it is said."""

from enfilade.kit import Event, Modifiers, Point, Who
from enfilade.kit.words import counted, place_text, signed


class Aimed(Event, frozen=True):
    by: Who
    bead: int

    def say(self) -> str:
        return f"{self.by} has " + (f"a bead of {signed(self.bead)}." if self.bead else "no bead.")


class Held(Event, frozen=True):
    by: Who

    def say(self) -> str:
        return f"{self.by} has lost the shot, and holds fire."


class Lurked(Event, frozen=True):
    """Someone is at a place that is shot at, unknown to the shooter."""

    secret = True
    target: Who
    modifiers: Modifiers

    def say(self) -> str:
        lines = "".join(f", {line.label} {signed(line.value)}" for line in self.modifiers)
        return f"{self.target} is there, unseen{lines}."


class Jammed(Event, frozen=True):
    by: Who

    def say(self) -> str:
        return f"{self.by}'s weapon jams."


class Parried(Event, frozen=True):
    by: Who
    target: Who

    def say(self) -> str:
        return f"{self.by} parries {self.target}'s blow."


class Revealed(Event, frozen=True):
    by: Who
    target: Who

    def say(self) -> str:
        return f"{self.by} catches sight of {self.target}, who was hidden."


class Wounded(Event, frozen=True):
    target: Who
    quality: int
    dc: int
    protection: int
    wounds: int

    def say(self) -> str:
        protection = f" less Protection {self.protection}" if self.protection else ""
        wounds = counted(self.wounds, "wound") if self.wounds else "no wound"
        return (
            f"Damage Class {self.dc}{protection} at QR{self.quality}: {self.target} takes {wounds}."
        )


class Beaten(Event, frozen=True):
    by: Who
    centre: Point
    radius: str
    quality: int

    def say(self) -> str:
        ground = f"the ground within {self.radius} of {place_text(self.centre)}"
        return f"{self.by} beats {ground}, at QR{self.quality}."


class Reloading(Event, frozen=True):
    by: Who
    turns: int

    def say(self) -> str:
        return f"{self.by} is reloading: {counted(self.turns, 'more turn')}."


class LostTurn(Event, frozen=True):
    by: Who
    reason: str

    def say(self) -> str:
        return f"{self.by} loses the turn: {self.reason}."
