"""What happens in a ranks fight, and how it is said."""

from enfilade.kit import Event, Who
from enfilade.kit.words import signed
from enfilade.rulesets.ranks.ladder import spoken


def in_words(key: str) -> str:
    return key.replace("-", " ")


def level_name(level: str) -> str:
    return in_words(level).title()


class Aimed(Event, frozen=True):
    by: Who
    target: Who
    ranks: int

    def say(self) -> str:
        return f"{self.by} holds an aim of {signed(self.ranks)} on {self.target}."


class AimLost(Event, frozen=True):
    by: Who

    def say(self) -> str:
        return f"{self.by} loses the aim."


class Missed(Event, frozen=True):
    by: Who
    target: Who

    def say(self) -> str:
        return f"{self.by} misses {self.target}."


class Deviated(Event, frozen=True):
    target: Who
    called: str
    location: str

    def say(self) -> str:
        wanted, found = in_words(self.called), in_words(self.location)
        return f"The shot strays from {self.target}'s {wanted} to the {found}."


class Stopped(Event, frozen=True):
    by: Who
    defence: str
    weapon: str

    def say(self) -> str:
        verb = "catches" if self.defence == "catch" else f"{self.defence}s"
        return f"{self.by} {verb} the {self.weapon}."


class Damaged(Event, frozen=True):
    target: Who
    location: str
    damage: int
    terms: tuple[tuple[str, int], ...]

    def say(self) -> str:
        terms = ", ".join(f"{label} {signed(value)}" for label, value in self.terms if value)
        amount = self.damage if self.damage > 0 else "no"
        sentence = f"{self.target} takes {amount} damage in the {in_words(self.location)}"
        return f"{sentence} ({terms})." if terms else f"{sentence}."


class Wounded(Event, frozen=True):
    target: Who
    level: str
    passed_up: bool

    def say(self) -> str:
        verb = "takes a" if self.level == "scratch" else "is"
        cause = ", as the level below is full" if self.passed_up else ""
        return f"{self.target} {verb} {level_name(self.level)}{cause}."


class Disarmed(Event, frozen=True):
    target: Who
    weapon: str

    def say(self) -> str:
        return f"The {self.weapon} is knocked from {self.target}'s hand."


class ReloadBegun(Event, frozen=True):
    by: Who

    def say(self) -> str:
        return f"{self.by} starts to reload, which takes a full round."


class Opposed(Event, frozen=True):
    target: Who
    attack: int
    defence: int

    def say(self) -> str:
        margin = self.attack - self.defence
        verdict = f"a hit, by {margin}" if margin > 0 else "no hit"
        return f"{spoken(self.attack)} against {self.target}'s {spoken(self.defence)}: {verdict}."
