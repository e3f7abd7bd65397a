"""Actions: what a fighter chooses to do. A ruleset's subclasses are its verbs."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from enfilade.core.errors import Refused
from enfilade.core.events import place_text
from enfilade.core.modifiers import Modifier, Modifiers
from enfilade.core.reading.names import straighten
from enfilade.core.records import Who, field_infos
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import OwnFight, Step
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length

GM = "GM"
Role = Literal["attack", "prepare", "move", "other"]


class NotNow(Refused):
    """A refusal that only means "wait": a plan keeps its place and passes."""


class Action(Step, frozen=True):
    """One verb. Its fields are its arguments, and its docstring's first line is its help.

    `check` refuses without changing anything; `run` then carries it out as a step.
    """

    verb: ClassVar[str]
    positional: ClassVar[tuple[str, ...]] = ()
    """The fields typed without `key=`, in order. A last one that is a tuple of names takes all."""
    role: ClassVar[Role] = "other"
    """An attack reveals a hidden fighter; `prepare` marks what improves a later attack."""
    for_gm: ClassVar[tuple[str, ...]] = ()
    """The fields that a player may not give."""

    actor: Who

    def check(self, fight: OwnFight) -> None:
        """Raise `Refused` if the rules forbid this now."""

    def run(self, fight: OwnFight, dice: Dice) -> None:
        """Do nothing, unless a subclass says otherwise."""

    def area(self, fight: OwnFight) -> tuple[Point, Length] | None:
        """The circle of ground that it is aimed at, if any, for a map to show. It may refuse."""
        return None

    def words(self) -> str:
        """The action as typed, without its actor."""
        given = {
            info.name: (info.encode_name, value)
            for info in field_infos(type(self))[1:]
            if (value := getattr(self, info.name)) != info.default
        }
        words = [self.verb]
        words += [_spell(given.pop(name)[1], " ") for name in self.positional if name in given]
        words += [f"{key}={_spell(value, ',')}" for key, value in given.values()]
        return " ".join(words)

    def __str__(self) -> str:
        return f"{quoted(self.actor)}: {self.words()}"


class Rolling(Action, frozen=True, kw_only=True):
    """An action with a roll, to which the GM may add a modifier of their own."""

    for_gm: ClassVar[tuple[str, ...]] = ("mod", "why")
    mod: Annotated[int, Meta(ge=-100, le=100)] = 0
    why: str = ""

    def gm_modifier(self, fight: OwnFight, unit: str = "") -> Modifiers:
        """The lines from outside the verb: `Ruleset.extra_modifiers`, and then the GM's."""
        lines = tuple(fight.encounter.ruleset.extra_modifiers(fight, self))
        if not self.mod:
            return lines
        label = self.why or "GM's modifier"
        return (*lines, Modifier(fight.rule("gm-modifier"), self.mod, label, unit))


class Pass(Action, frozen=True, kw_only=True):
    """Do nothing, or what `why=` says."""

    verb = "pass"
    why: str = ""


class Answer(Action, frozen=True):
    """A one-word answer to a reaction or a ruling. Its choice holds what follows from it."""

    verb = "answer"
    word: str

    def words(self) -> str:
        return self.word


def quoted(word: str) -> str:
    """A name or value as it must be typed in an action."""
    if word.isascii() and word.isalnum():
        return word
    if word and not any(letter.isspace() or letter in '":=#?\\' for letter in straighten(word)):
        return word
    escaped = "".join("\\" + c if straighten(c) in '"\\' else c for c in word)
    return f'"{escaped}"'


def _spell(value: Any, separator: str) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, Length):
        return f"{float(value):.12g}"
    if isinstance(value, tuple | frozenset):
        if all(isinstance(part, int | float) for part in value):
            return place_text(value)  # type: ignore[arg-type]
        if all(isinstance(part, tuple) for part in value):
            return quoted(" ".join(_spell(part, ",") for part in value))
        return separator.join(_spell(part, ",") for part in value)
    return str(value)
