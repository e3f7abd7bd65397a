"""Events as they are kept: plain data with its sentence, and who may be told of it."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

import msgspec

from enfilade.core import flow
from enfilade.core.encounter import Encounter
from enfilade.core.events import Ended, Event, Hit
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.knowledge import traces_for
from enfilade.core.records import mentions
from enfilade.core.state import Ending, State
from enfilade.geometry.lengths import Length

LoggedEvent = dict[str, Any]
"""An event's fields, with its `type` and its sentence in `text`."""


class Told(msgspec.Struct, frozen=True):
    """An event and the sides that saw it. The GM sees every event but those veiled for a side."""

    event: LoggedEvent
    sides: tuple[str, ...]
    veiled: bool = False


def plain(value: object) -> Any:
    """A value as JSON data: an exact chance is a string, a length a number of metres."""
    return msgspec.to_builtins(value, enc_hook=_plain_number, str_keys=True, order=None)


def _plain_number(value: object) -> object:
    if isinstance(value, Length):
        return float(value)
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, int):
        return int(value)
    raise NotImplementedError(type(value))


def _logged(event: Event) -> LoggedEvent:
    kind = re.sub(r"(?<!^)(?=[A-Z])", "-", type(event).__name__).lower()
    # Through JSON, so that an event is the same before and after a save.
    fields = msgspec.json.decode(msgspec.json.encode(plain(event)))
    fields.pop(event.seen_with, None)
    return {**fields, "type": kind, "text": event.say()}


def tell(encounter: Encounter, before: State, after: State, events: list[Event]) -> Iterator[Told]:
    """Log the events that led from one state to another."""
    before += after[len(before) :]  # The GM has added these.
    unseen = {side: _unseen(encounter, before, after, side) for side in encounter.sides}
    for event in events:
        if isinstance(event, Ended) and event.by_objective:
            yield from _ending(encounter, after, event)
            continue
        named = mentions(event)
        sides = [side for side in encounter.sides if unseen[side].isdisjoint(named)]
        if event.seen_with and (near := getattr(event, event.seen_with)):
            sides = [side for side in sides if not unseen[side].issuperset(near)]
        yield Told(_logged(event), () if event.secret else tuple(sides))
        if isinstance(event, Hit):
            struck = [
                s for s in encounter.sides if s not in sides and event.target not in unseen[s]
            ]
            if struck:
                yield Told(_logged(Hit(None, event.target, event.rule)), tuple(struck), True)
        elif len(named) > 1 and len(sides) < len(encounter.sides):
            yield from _unsighted(encounter, before, event, sides)


def _ending(encounter: Encounter, after: State, event: Ended) -> Iterator[Told]:
    """A secret objective is not named to other sides, even once it is met."""
    ending: Ending = Fight(encounter, after).scene.how_ended
    versions = {side: flow.ended(encounter, ending, side) for side in encounter.sides}
    unaware = tuple(side for side, told in versions.items() if told.objective is None)
    yield Told(_logged(event), tuple(side for side in encounter.sides if side not in unaware))
    if unaware:
        yield Told(_logged(versions[unaware[0]]), unaware, True)


def _unsighted(
    encounter: Encounter, before: State, event: Event, told: list[str]
) -> Iterator[Told]:
    """A side's own deed against someone whom it has placed but cannot see."""
    doer, *others = mentions(event)
    fight: AnyFight = Fight(encounter, before)
    side = fight[doer].side
    traces = (fight[name].trace_for(side) for name in others)
    placed = all(trace is None or trace.at is not None for trace in traces)
    if side not in told and placed and (version := event.unsighted()):
        yield Told(_logged(version), (side,), True)


def _unseen(encounter: Encounter, before: State, after: State, side: str) -> set[str]:
    """Whom a side did not watch: out of sight now, and either moved or out of sight before."""
    earlier = traces_for(encounter, before, side)
    then: AnyFight = Fight(encounter, before)
    now: AnyFight = Fight(encounter, after)
    return {
        name
        for name in traces_for(encounter, after, side)
        if name in earlier or then[name].at != now[name].at
    }


def seen_by(told: Iterable[Told], side: str | None) -> list[LoggedEvent]:
    """The events that a side, or with None the GM, is shown."""
    if side is None:
        return [one.event for one in told if not one.veiled]
    return [one.event for one in told if side in one.sides]
