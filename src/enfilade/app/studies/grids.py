"""`PATH=A..B[:STEP]` and `PATH=a,b,c`: the values that a sweep tries."""

import json
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import product
from typing import Any, NamedTuple

from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.reading.names import fold, quote
from enfilade.formats.encounter.loading import with_document, with_settings
from enfilade.formats.encounter.settings import (
    parse_setting,
    parse_value,
    with_setting,
)

MOST_POINTS = 2500
_NUMBER = r"\s*([+-]?[0-9]{1,12}(?:\.[0-9]{1,9})?)\s*([A-Za-z]*)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")
_PATH = re.compile(r'((?:"(?:[^"\\]|\\.)*"|[^="])+)=(.*)', re.DOTALL)
_PIECE = re.compile(r'"(?:[^"\\]|\\.)*"|.', re.DOTALL)
_FORMS = "PATH=A..B, PATH=A..B:STEP or PATH=a,b,c"


class Axis(NamedTuple):
    path: str
    texts: tuple[str, ...]
    """Each value as `--set` would take it."""
    ordered: bool
    """Whether the values are a range of numbers."""
    every: bool = False
    """Whether they are all the gear that there is."""

    def value(self, text: str) -> Any:
        return parse_setting(f"{self.path}={text}")[1]


class Point(NamedTuple):
    values: dict[str, Any]
    encounter: Encounter


def read_axis(spec: str, encounter: Encounter) -> Axis:
    found = _PATH.fullmatch(spec)
    if not found:
        raise InputError(f"--vary: expected {_FORMS}; found {quote(spec)}")
    path, listed = found[1].strip(), found[2].replace("−", "-")
    keys, _ = parse_setting(f"{path}=0")
    try:
        if listed.strip() == "*":
            return Axis(path, _all_gear(encounter, keys), ordered=False, every=True)
        span = _RANGE.fullmatch(listed)
        return Axis(path, _range(*span.groups()) if span else _items(listed), bool(span))
    except InputError as error:
        raise InputError(f"--vary {quote(spec)}: {error}") from None


def _all_gear(encounter: Encounter, keys: list[str]) -> tuple[str, ...]:
    gear: dict[str, Any] = {"weapon": encounter.weapons, "armour": encounter.armour}
    if fold(keys[0]) != "fighters" or not (names := gear.get(fold(keys[-1]))):
        raise InputError("* stands for every weapon or named armour, as in fighters.Ada.weapon=*")
    return tuple(n if parse_value(n) == n else json.dumps(n, ensure_ascii=False) for n in names)


def _range(
    first: str, first_unit: str, last: str, last_unit: str, step: str | None, step_unit: str | None
) -> tuple[str, ...]:
    units = {unit.lower() for unit in (first_unit, last_unit, step_unit) if unit}
    if len(units) > 1:
        raise InputError(f"expected one unit, found {' and '.join(sorted(units))}")
    low, high, stride = Decimal(first), Decimal(last), Decimal(step or 1)
    if stride <= 0:
        raise InputError(f"expected a step above 0, found {step}")
    if high < low:
        raise InputError(f"this range is empty; did you mean {last}..{first}?")
    count = _within_limit(int((high - low) / stride) + 1)
    unit = "".join(f" {unit}" for unit in units)
    return tuple(f"{(low + index * stride).normalize():f}{unit}" for index in range(count))


def _items(listed: str) -> tuple[str, ...]:
    """Split at the commas that are outside brackets and quotes."""
    items, depth = [""], 0
    for piece in _PIECE.findall(listed):
        depth += (piece in "[{") - (piece in "]}")
        if piece == "," and not depth:
            items.append("")
        else:
            items[-1] += piece
    texts = tuple(dict.fromkeys(item.strip() for item in items))
    if "" in texts or any(".." in text and text[0] not in "\"'[{" for text in texts):
        raise InputError(f"expected {_FORMS}")
    _within_limit(len(texts))
    return texts


def _within_limit(points: int) -> int:
    if points > MOST_POINTS:
        limit = f"the limit is {MOST_POINTS:,}; use a longer step or a shorter range"
        raise InputError(f"that is a grid of {points:,} points, and {limit}")
    return points


def read_axes(specs: Sequence[str] | str, encounter: Encounter) -> list[Axis]:
    specs = [specs] if isinstance(specs, str) else specs
    if not 1 <= len(specs) <= 2:
        raise InputError(f"expected one or two of --vary {_FORMS}; found {len(specs)}")
    axes = [read_axis(spec, encounter) for spec in specs]
    keys = {tuple(map(fold, parse_setting(f"{axis.path}=0")[0])) for axis in axes}
    if len(keys) < len(axes):
        raise InputError(f"--vary: {quote(axes[0].path)} is given twice")
    _within_limit(math.prod(len(axis.texts) for axis in axes))
    return axes


def points_of(encounter: Encounter, axes: Sequence[Axis]) -> list[Point]:
    """Every encounter of the grid, the last axis fastest. A bad one is refused before any work."""
    points = []
    for axis in axes:
        *fighters, last = parse_setting(f"{axis.path}=0")[0]
        for key in ("loaded", "spare") if axis.every and fold(last) == "weapon" else ():
            with suppress(InputError):  # The file's rounds were for the weapon that it named.
                document = with_setting(encounter.document, [*fighters, key], None)
                encounter = with_document(encounter, document)
    for texts in product(*(axis.texts for axis in axes)):
        settings = [f"{axis.path}={text}" for axis, text in zip(axes, texts, strict=True)]
        try:
            varied = with_settings(encounter, settings)
        except InputError as error:
            where = " and ".join(map(quote, settings))
            raise InputError(*(f"with {where}: {problem}" for problem in error.problems)) from None
        values = {axis.path: axis.value(text) for axis, text in zip(axes, texts, strict=True)}
        points.append(Point(values, varied))
    return points
