"""Reading a condition or an order, which are spelt as actions are."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from enfilade.core.actions import quoted
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.parsing import LONGEST_ACTION, split_words
from enfilade.core.reading import limits
from enfilade.core.reading.names import fold, match, quote, straighten, suggest, well_formed
from enfilade.scenario.conditions import Condition, Kind
from enfilade.scenario.model import Orders
from enfilade.scenario.places import Place

KINDS: tuple[Kind, ...] = get_args(Kind)
ORDERS = ("hold", "hunt", "go", "guard")
_USAGE = {
    "round": "round N",
    "after": "after N",
    "in": "in WHO PLACE [count=N]",
    "holds": "holds SIDE PLACE [rounds=N]",
}


def usage(kind: str) -> str:
    return _USAGE.get(kind, f"{kind} WHO [count=N]")


class Vocabulary:
    """The names that a condition may use. With `known`, no other fighter may be named."""

    def __init__(
        self, encounter: Encounter, places: Mapping[str, Place], known: Sequence[str] | None = None
    ) -> None:
        start: AnyFight = Fight(encounter, encounter.start)
        self._places = places
        self._teams: dict[str, tuple[str, ...]] = dict.fromkeys(encounter.sides, ())
        for fighter in start.everyone:
            self._teams[fighter.side] += (fighter.name,)
        named = set(encounter.names if known is None else known)
        groups = {k: v for k, v in encounter.groups.items() if known is None or named & {*v}}
        fighters = {name: (name,) for name in encounter.names if name in named}
        self._meanings: dict[str, list[tuple[str, str, tuple[str, ...]]]] = {}
        for noun, table in (("fighter", fighters), ("side", self._teams), ("group", groups)):
            for name, members in table.items():
                self._meanings.setdefault(fold(name), []).append((noun, name, members))

    def condition(self, text: str) -> Condition:
        words, keys = _words(text)
        negated = False
        while words and fold(words[0]) == "not":
            negated, words = not negated, words[1:]
        if not words:
            raise InputError(f'expected a condition, as in "round 3"; found {quote(text)}')
        kind: Any = match(words[0], KINDS)
        if kind is None:
            raise InputError(f"unknown condition {quote(words[0])}; {suggest(words[0], KINDS)}")
        if len(words) < (3 if kind in ("in", "holds") else 2):
            raise InputError(f"{quote(text)} is not complete; write {usage(kind)}")
        if kind in ("round", "after"):
            _option(kind, keys, None, 0)
            rounds = _number(kind, " ".join(words[1:]), limits.ROUNDS)
            found = Condition(kind, f"{kind} {rounds}", rounds=rounds)
        else:
            found = self._about_someone(kind, words[1:], keys)
        return found._replace(negated=negated, text="not " * negated + found.text)

    def _about_someone(
        self, kind: Kind, words: list[str], keys: list[tuple[str, str]]
    ) -> Condition:
        place, where = None, ""
        if kind in ("in", "holds"):
            cuts = range(1, len(words))
            cut = next((c for c in cuts if self._spells(words[:c], words[c:])), len(words) - 1)
            words, place = words[:cut], self.place(" ".join(words[cut:]))
            where = f" {quoted(place.name)}"
        if kind == "holds":
            side = self.side(" ".join(words))
            rounds = _option(kind, keys, "rounds", limits.ROUNDS) or 1
            text = f"holds {quoted(side)}{where}" + f" rounds={rounds}" * (rounds > 1)
            return Condition(kind, text, False, self._teams[side], None, place, side, rounds)
        name, who = self.who(" ".join(words))
        count = _option(kind, keys, "count", limits.FIGHTERS)
        text = f"{kind} {quoted(name)}{where}" + f" count={count}" * bool(count)
        return Condition(kind, text, False, who, count, place)

    def _spells(self, who: list[str], place: list[str]) -> bool:
        return fold(" ".join(who)) in self._meanings and bool(match(" ".join(place), self._places))

    def orders(self, text: str) -> Orders:
        words, keys = _words(text)
        kind: Any = match(words[0], ORDERS) if words else None
        rest = " ".join(words[1:])
        if kind is None or keys or bool(rest) != (kind in ("go", "guard")):
            raise InputError(f"expected hold, hunt, go PLACE or guard WHO; found {quote(text)}")
        if kind == "go":
            return Orders(kind, place=self.place(rest))
        return Orders(kind, who=self.who(rest)[1] if rest else ())

    def who(self, word: str) -> tuple[str, tuple[str, ...]]:
        """A fighter, side or group as the encounter spells it, and the fighters that it means."""
        meanings = self._meanings.get(fold(word))
        if meanings is None:
            names = (name for found in self._meanings.values() for _, name, _ in found)
            raise InputError(
                f"unknown fighter, side or group {quote(word)}; {suggest(word, names)}"
            )
        if len(meanings) > 1:
            nouns = " and a ".join(noun for noun, _, _ in meanings)
            raise InputError(f"{quote(word)} is ambiguous: it names a {nouns}; rename one")
        return meanings[0][1:]

    def side(self, word: str) -> str:
        return _one_of("side", word, self._teams)

    def team(self, side: str) -> tuple[str, ...]:
        return self._teams[side]

    def place(self, word: str) -> Place:
        return self._places[_one_of("place", word, self._places)]


def _one_of(noun: str, word: str, known: Iterable[str]) -> str:
    found = match(word, known)
    if found is None:
        raise InputError(f"unknown {noun} {quote(word)}; {suggest(word, known)}")
    return found


def _words(text: str) -> tuple[list[str], list[tuple[str, str]]]:
    if len(text) > LONGEST_ACTION:
        raise InputError(f"expected at most {LONGEST_ACTION:,} characters")
    return split_words(straighten(well_formed(text)))


def _option(kind: str, keys: list[tuple[str, str]], allowed: str | None, most: int) -> int | None:
    for index, (key, _) in enumerate(keys):
        if index or fold(key) != allowed:
            raise InputError(f"unexpected {quote(key + '=')}; write {usage(kind)}")
    return _number(f"{allowed}=", keys[0][1], most) if keys else None


def _number(what: str, word: str, most: int) -> int:
    if not (word.isdecimal() and len(word) < 10 and 1 <= int(word) <= most):
        raise InputError(f"{what} takes a whole number from 1 to {most:,}, found {quote(word)}")
    return int(word)
