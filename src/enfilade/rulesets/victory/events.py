"""What happens in a victory fight, and how it is said."""

from enfilade.kit import Event, Modifiers, Who
from enfilade.kit.words import counted, signed


class Netted(Event, frozen=True):
    """A successful roll, set against the difficulty."""

    by: Who
    target: Who
    vp: int
    difficulty: int
    get_down: int
    net: int

    def say(self) -> str:
        get_down = f", less {self.get_down} for Get Down" if self.get_down else ""
        verdict = "a hit" if self.net >= 0 else "a miss"
        return (
            f"{self.vp} VP, less {self.difficulty} for range and cover{get_down}, "
            f"leaves {signed(self.net)}: {verdict}."
        )


class Missed(Event, frozen=True):
    by: Who
    target: Who
    unreachable: bool = False

    def say(self) -> str:
        cause = ", who is head down behind heavy cover" if self.unreachable else ""
        return f"{self.by} misses {self.target}{cause}."


class Held(Event, frozen=True):
    by: Who
    target: Who

    def say(self) -> str:
        return f"{self.by} holds the shot at {self.target}, who is down."


class Damaged(Event, frozen=True):
    target: Who
    scored: int
    bonus: int
    stopped: int
    damage: int

    def say(self) -> str:
        parts = [str(self.scored)] if self.scored or not self.bonus else []
        parts += [str(self.bonus)] if self.bonus else []
        sum_ = " + ".join(parts) + (f" − {self.stopped} armour" if self.stopped else "")
        working = "" if sum_ == str(self.damage) else f" ({sum_})"
        return f"That is {self.damage} damage to {self.target}{working}."


class Wounded(Event, frozen=True):
    target: Who
    flesh: int
    serious: int
    penalty: int

    def say(self) -> str:
        wound = counted(self.serious, "serious wound") if self.serious else "a flesh wound"
        penalty = f", and is at {signed(-self.penalty)}" if self.penalty else ""
        return f"{self.target} suffers {wound}{penalty}."


class Strayed(Event, frozen=True):
    target: Who
    victim: Who
    through: bool

    def say(self) -> str:
        how = f"blows through {self.target}" if self.through else f"strays from {self.target}"
        return f"The shot {how} into {self.victim}."


class Ducked(Event, frozen=True):
    by: Who

    def say(self) -> str:
        return f"{self.by} keeps their head down."


class Engaged(Event, frozen=True):
    by: Who
    target: Who

    def say(self) -> str:
        return f"{self.by} is in a melee with {self.target}."


class Disengaged(Event, frozen=True):
    by: Who

    def say(self) -> str:
        return f"{self.by} leaves the melee."


class Parried(Event, frozen=True):
    """A blow's successful roll, set against the target's."""

    by: Who
    target: Who
    vp: int
    parry: int

    def say(self) -> str:
        net = self.vp - self.parry
        verdict = "a hit" if net >= 0 else "a miss"
        return f"{self.vp} VP, less {self.parry} for the parry, leaves {signed(net)}: {verdict}."


class Blasted(Event, frozen=True):
    target: Who
    modifiers: Modifiers
    get_down: int
    net: int

    def say(self) -> str:
        get_down = f", less {self.get_down} for Get Down," if self.get_down else ""
        verdict = f"{self.target} is {'hit' if self.net >= 0 else 'unharmed'}"
        vp = self.net + self.get_down
        return f"The blast's {vp} VP after cover{get_down} leaves {signed(self.net)}: {verdict}."
