"""Target numbers as itemised lists."""

from collections.abc import Iterable

from enfilade.core.records import Record


class Modifier(Record, frozen=True):
    """One line of a target number. Plus helps whoever rolls.

    `unit` tells apart the sums of a roll that has more than one.
    """

    rule: str
    value: int
    label: str
    unit: str = ""


Modifiers = tuple[Modifier, ...]


def total(modifiers: Iterable[Modifier], unit: str = "") -> int:
    """The sum of the lines in one unit."""
    value = 0
    for modifier in modifiers:
        if modifier.unit == unit:
            value += modifier.value
    return value


def summed(modifiers: Modifiers) -> Modifiers:
    """One line for each unit, with no label."""
    sums: dict[str, int] = {}
    for modifier in modifiers:
        sums[modifier.unit] = sums.get(modifier.unit, 0) + modifier.value
    return tuple([Modifier("", value, "", unit) for unit, value in sums.items()])


def signed(value: int) -> str:
    """A modifier's value as a rule book prints it."""
    return f"+{value}" if value > 0 else f"−{-value}" if value else "0"
