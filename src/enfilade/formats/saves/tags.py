"""The tag by which a save names each kind of record.

A class states its tag in `saved_as`, and may then be called anything and live anywhere. Without
one, the tag is its name, after its game's if a game owns it: `Stowed`, `victory.Shot`.
"""

import re
import sys
from collections.abc import Iterator
from operator import itemgetter

from msgspec import Struct

from enfilade.core.events import Event
from enfilade.core.rolls.dice import Roll
from enfilade.core.ruleset import Ruleset

_ENGINE = ("core", "kit", "geometry", "scenario", "play.history")


def tagged(ruleset: Ruleset) -> dict[type[Struct], str]:
    """Every class that this game's state may hold. Of two with one tag, the later is meant."""
    owners = {f"enfilade.{package}.": "" for package in _ENGINE}
    for game in ruleset.lineage():
        package = sys.modules[game.__module__].__package__ or game.__module__
        owners[f"{package}."] = f"{game.name}."
    innermost = re.compile("|".join(map(re.escape, sorted(owners, key=len, reverse=True))))
    found = []
    for cls in _subclasses(Struct):
        if cls.__struct_config__.frozen and cls.__struct_config__.eq:
            home = innermost.match(f"{cls.__module__}.")
            stated = vars(cls).get("saved_as")
            # Another package's class displaces none of ours. Events and rolls are seldom kept.
            precedence = bool(home), bool(stated), not issubclass(cls, (Event, Roll))
            if tag := stated or (home and owners[home[0]] + cls.__name__):
                found.append((precedence, cls, tag))
    return {cls: tag for _, cls, tag in sorted(found, key=itemgetter(0))}


def _subclasses(cls: type[Struct]) -> Iterator[type[Struct]]:
    for subclass in cls.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)
