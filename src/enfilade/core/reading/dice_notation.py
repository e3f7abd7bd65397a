"""Dice as people write them in a file: 4d6, 4D6 or 4d."""

import re
import unicodedata
from dataclasses import dataclass

from enfilade.core.reading.names import quote

_DICE = re.compile(r"(?=\d|d[\df%])(\d{0,6})d(\d{0,4}|f|%)([-+−–×x*/].{1,40})?")


@dataclass(frozen=True)
class DiceOf:
    """Marks a whole number that counts dice of so many sides, and so may be written as dice."""

    sides: int

    def count(self, value: object) -> object:
        """The number that dice stand for; any other value as it is. Raises ValueError."""
        written = _written(value)
        if written is None:
            return value
        count, die, added = written.groups()
        if die not in ("", str(self.sides)):
            cause = f"this game rolls d{self.sides}s, not d{die}s"
        elif added:
            cause = f"this game has no place for the {added}"
        else:
            return int(count or 1)
        wanted = f"a number of dice, as in 4 or 4d{self.sides}"
        raise ValueError(f"expected {wanted}, found {quote(str(value))}: {cause}")


def is_dice(value: object) -> bool:
    return _written(value) is not None


def _written(value: object) -> re.Match[str] | None:
    if not isinstance(value, str) or len(value) > 60:
        return None
    return _DICE.fullmatch("".join(unicodedata.normalize("NFKC", value).lower().split()))
