"""What a scenario does to a fight as its conditions come true."""

from collections.abc import Iterable, Mapping
from typing import Any

from enfilade.core import knowledge, presence
from enfilade.core.events import Arrived, Broke, Said
from enfilade.core.fight import AnyFight
from enfilade.scenario.conditions import Condition, Conditions, all_hold, rounds_held


def fires(fight: AnyFight, index: int, when: Conditions) -> bool:
    """Whether a trigger goes off now, which it does once."""
    scene = fight.scene
    if index in scene.triggers_fired or not all_hold(when, fight):
        return False
    scene.triggers_fired |= {index}
    return True


def fire(
    fight: AnyFight,
    say: str,
    doors: Iterable[tuple[int, bool]],
    statuses: Iterable[tuple[str, str, Any]],
) -> None:
    if say:
        fight.tell(Said(say))
    for door, opens in doors:
        if fight.terrain.is_open(door) != opens:
            fight.scene.changes = fight.scene.changes.toggle_door(door)
    for name, field, value in statuses:
        setattr(fight[name], field, value)
    if statuses:
        presence.prepare(fight)
    if doors or statuses:
        knowledge.look_round(fight)


def bring_in(fight: AnyFight, reserves: Mapping[str, Conditions]) -> None:
    """Those who are due all arrive together."""
    due = [
        name
        for name, when in reserves.items()
        if fight[name].out_of_fight == "waiting" and all_hold(when, fight)
    ]
    if due:
        for name in due:
            fight.tell(Arrived(name))
        presence.bring_in(fight, due)
        knowledge.look_round(fight)


def note_breaking(fight: AnyFight, breakers: Mapping[str, Conditions]) -> None:
    for name, when in breakers.items():
        fighter = fight[name]
        if not fighter.has_broken and all_hold(when, fight) and not fighter.down:
            fighter.has_broken = True
            fight.tell(Broke(name))


def count_holdings(fight: AnyFight, holdings: Iterable[Condition]) -> None:
    """A round has ended. A run is counted no further than it is asked about."""
    held = []
    for holding in holdings:
        assert holding.place is not None and holding.side is not None
        inside = {one.side for one in fight.fighters if holding.is_met_by(fight, one)}
        if holding.side in inside and inside.isdisjoint(fight.encounter.foes[holding.side]):
            rounds = min(rounds_held(fight, holding) + 1, holding.rounds)
            held.append((holding.side, holding.place.name, rounds))
    if holdings:
        fight.scene.places_held = tuple(held)
