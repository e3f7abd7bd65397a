"""The colour that each side wears on every viewer's page."""

from collections.abc import Sequence
from itertools import cycle

from enfilade.core.reading.names import match

COLOURS = ("blue", "red", "green", "yellow", "purple", "white", "pink", "teal")


def side_colours(sides: Sequence[str]) -> dict[str, str]:
    """A side named after a colour wears it. The rest take what is left, in file order."""
    named = {side: match(side, COLOURS) for side in sides}
    spare = cycle([colour for colour in COLOURS if colour not in named.values()] or COLOURS)
    return {side: colour or next(spare) for side, colour in named.items()}
