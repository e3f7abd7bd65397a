"""Reading plain data into typed structs.

msgspec stops at the first fault and matches keys exactly. People need every problem at once,
keys and values in any spelling, and a hint for a near miss; so the annotations are walked here.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Meta, Struct

from enfilade.core.reading.dice_notation import DiceOf, is_dice
from enfilade.core.reading.names import fold, match, quote, suggest
from enfilade.core.records import field_infos, field_types

LARGEST_NUMBER = 1_000_000
MOST_PROBLEMS = 100
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_NUMBER = re.compile(r"[+-]?(\d{1,20}(\.\d{0,20})?|\.\d{1,20})")

FAILED: Any = object()
"""What a read returns after it has noted a problem."""


def shown(value: object) -> str:
    """A value from a file, for a message."""
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, int) and abs(value) > 10**40:
        return "a huge number"
    return "a table" if isinstance(value, dict) else str(value)[:60]


def below(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


@cache
def struct_keys(cls: type) -> dict[str, tuple[str, Any, bool]]:
    """For each key of a struct: its field's name, its type, and whether it is required."""
    types = field_types(cls)
    return {f.encode_name: (f.name, types[f.name], f.required) for f in field_infos(cls)}


class Reader:
    """Converts values and gathers `problems`. With `typed`, values may come as typed words."""

    def __init__(self, *, typed: bool = False) -> None:
        self.problems: list[str] = []
        self.warnings: list[str] = []
        self._typed = typed

    def warn(self, path: str, cause: str) -> None:
        """Note what is allowed, but is probably not what its writer meant."""
        self.warnings.append(f"{path}: {cause}")

    def fail(self, path: str, cause: str) -> Any:
        self.problems.append(f"{path}: {cause}" if path else cause)
        return FAILED

    def suggest(self, word: str, known: Iterable[str]) -> str:
        """A hint, while problems are still few enough to be shown: finding one is slow."""
        return suggest(word, known) if len(self.problems) < MOST_PROBLEMS else "…"

    def _expected(self, path: str, wanted: str, value: object) -> Any:
        return self.fail(path, f"expected {wanted}, found {shown(value)}")

    def table(
        self,
        value: object,
        keys: Mapping[str, Any],
        path: str,
        noun: str = "key",
        aside: Callable[[str], str] = lambda key: "",
    ) -> dict[str, Any]:
        """The entries of a table under their proper spellings. Unknown ones are problems."""
        if not isinstance(value, dict):
            self._expected(path, "a table", value)
            return {}
        entries: dict[str, Any] = {}
        for given, entry in value.items():
            key = given if given in keys else match(given, keys)
            if key is None:
                self.fail(
                    path,
                    f"unknown {noun} {quote(given)}{aside(given)}; {self.suggest(given, keys)}",
                )
            elif key in entries:
                self.fail(path, f"the {noun} {quote(key)} is given twice")
            else:
                entries[key] = entry
        return entries

    def struct(
        self,
        value: object,
        cls: type,
        path: str,
        noun: str = "key",
        aside: Callable[[str], str] = lambda key: "",
    ) -> Any:
        before = len(self.problems)
        keys = struct_keys(cls)
        entries = self.table(value, keys, path, noun, aside)
        arguments = {}
        for key, (name, annotation, required) in keys.items():
            if key in entries:
                arguments[name] = self.read(entries[key], annotation, below(path, key))
            elif required and isinstance(value, dict):
                self.fail(path, f"the {noun} {quote(key)} is missing")
        if len(self.problems) > before:
            return FAILED
        try:
            return cls(**arguments)
        except ValueError as error:
            return self.fail(path, str(error))

    def read(self, value: Any, annotation: Any, path: str) -> Any:
        origin = get_origin(annotation)
        if origin is None:
            return self._plain(value, annotation, path)
        arguments = get_args(annotation)
        if origin is Annotated:
            dice = next((mark for mark in arguments[1:] if isinstance(mark, DiceOf)), None)
            try:
                value = dice.count(value) if dice else value
            except ValueError as error:
                return self.fail(path, str(error))
            return self._bounded(self.read(value, arguments[0], path), arguments[1:], path)
        if origin is Literal:
            return self._literal(value, arguments, path)
        if origin in (Union, UnionType):
            return self._union(value, arguments, path)
        if origin is dict:
            return self._mapping(value, arguments, path)
        return self._sequence(value, origin, arguments, path)

    def _plain(self, value: Any, cls: Any, path: str) -> Any:
        if cls is Any:
            return value
        if cls is str:
            return value if isinstance(value, str) else self._expected(path, "text", value)
        if cls is bool:
            truth = _TRUTHS.get(fold(value)) if isinstance(value, str) else value
            return (
                truth if isinstance(truth, bool) else self._expected(path, "true or false", value)
            )
        if cls in (int, float):
            return self._number(value, cls, path)
        if hasattr(cls, "parse"):
            try:
                return cls.parse(self._as_number(value))
            except ValueError as error:
                return self.fail(path, str(error))
        if issubclass(cls, Struct):
            return self.struct(value, cls, path)
        raise TypeError(f"cannot read a {cls} from a file")

    def _as_number(self, value: Any) -> Any:
        if self._typed and isinstance(value, str):
            word = value.strip().replace("−", "-")
            if _NUMBER.fullmatch(word):
                return float(word) if "." in word else int(word)
        return value

    def _number(self, given: Any, cls: type, path: str) -> Any:
        value = self._as_number(given)
        wanted = "a whole number" if cls is int else "a number"
        if is_dice(value):
            return self._expected(path, f"{wanted} (this game takes no dice here)", given)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return self._expected(path, wanted, given)
        if abs(value) > LARGEST_NUMBER or not math.isfinite(value):
            return self._expected(path, f"{wanted} within ±{LARGEST_NUMBER:,}", given)
        if value == int(value):
            return int(value)
        return value if cls is float else self._expected(path, wanted, given)

    def _bounded(self, value: Any, marks: tuple[Any, ...], path: str) -> Any:
        for meta in marks:
            if value is FAILED or value is None or not isinstance(meta, Meta):
                continue
            low, high = meta.ge, meta.le
            if (low is not None and value < low) or (high is not None and value > high):
                span = f"{low} to {high}" if None not in (low, high) else None
                wanted = span or (f"{low} or more" if high is None else f"{high} or less")
                return self._expected(path, wanted, value)
            if meta.gt is not None and value <= meta.gt:
                return self._expected(path, f"more than {meta.gt}", value)
            if meta.min_length is not None and len(value) < meta.min_length:
                return self._expected(path, f"at least {meta.min_length}", value)
            if meta.max_length is not None and len(value) > meta.max_length:
                return self._expected(path, f"at most {meta.max_length:,}", value)
        return value

    def _literal(self, value: Any, choices: tuple[Any, ...], path: str) -> Any:
        if type(value) is str and value in choices:
            return choices[choices.index(value)]
        by_word = {str(choice): choice for choice in choices}
        if not isinstance(value, str | int) or shown(value) == "a huge number":
            return self._expected(path, f"one of {', '.join(by_word)}", value)
        run_together = fold(str(value)).replace("-", "")
        word = match(str(value), by_word) or match(run_together, by_word)
        if word is None:
            return self.fail(
                path, f"unknown value {shown(value)}; {self.suggest(str(value), by_word)}"
            )
        return by_word[word]

    def _union(self, value: Any, members: tuple[Any, ...], path: str) -> Any:
        if value is None and NoneType in members:
            return None
        attempts = []
        for member in members:
            if member is not NoneType:
                trial = Reader(typed=self._typed)
                result = trial.read(value, member, path)
                if not trial.problems:
                    return result
                attempts.append(trial.problems)
        # The member whose shape the value has gives the more telling message.
        misshapen = re.compile(rf"{re.escape(path)}: expected (?!at (most|least))")
        telling = [found for found in attempts if not misshapen.match(found[0])]
        self.problems += (telling or attempts)[0]
        return FAILED

    def _mapping(self, value: Any, arguments: tuple[Any, ...], path: str) -> Any:
        if not isinstance(value, dict):
            return self._expected(path, "a table", value)
        before = len(self.problems)
        key_reader = Reader(typed=True)
        key_reader.problems = self.problems
        entries = {
            key_reader.read(key, arguments[0], path): self.read(
                item, arguments[1], below(path, key)
            )
            for key, item in value.items()
        }
        return FAILED if len(self.problems) > before else entries

    def _sequence(self, given: Any, origin: type, arguments: tuple[Any, ...], path: str) -> Any:
        value = given
        if self._typed and isinstance(value, str):
            if get_origin(arguments[0]) is tuple:  # Places, as in "1,1 4,2".
                value = re.sub(r"\s*,\s*", ",", value).replace(";", " ").split()
            else:
                value = [part.strip() for part in value.strip("[]()").split(",")]
        fixed = origin is tuple and arguments[-1] is not Ellipsis
        if not isinstance(value, list | tuple) or (fixed and len(value) != len(arguments)):
            pair = "two numbers, as in 4,7" if self._typed else f"a list of {len(arguments)}"
            return self._expected(path, pair if fixed else "a list", given)
        items = [
            self.read(item, arguments[index if fixed else 0], f"{path}[{index}]")
            for index, item in enumerate(value)
        ]
        return FAILED if any(item is FAILED for item in items) else origin(items)
