"""Adding and removing fighters in play.

Rules hold fighters by name and by place in the file, so no one's row ever moves: a newcomer's goes
at the end, and one who is removed keeps theirs, unseen by anyone.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from enfilade.core import presence
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading.names import quote
from enfilade.core.state import State, Trace
from enfilade.scenario.model import scenario_of


def check_names(before: Encounter, after: Encounter) -> None:
    if after.names[: len(before.names)] != before.names:
        raise InputError(
            "in play, fighters keep their names and their order. Add one with "
            'fighters.Gil={ side = "red", at = [9, 9] }, or remove one with fighters.Gil='
        )


def require_present(fight: AnyFight, names: list[str]) -> None:
    """Refuse a path that names only fighters who have been removed."""
    known = [name for name in names if name in fight.encounter.rows]
    if known == names and names and all(fight[name].out_of_fight == "removed" for name in names):
        raise InputError(
            f"{quote(names[0])} has been removed from the fight; undo brings them back"
        )


def with_newcomers(before: Encounter, after: Encounter, state: State, anew: list[str]) -> State:
    """The state with a fresh row for each of `anew`. What is new is unknown until it is seen."""
    rows = [*state, *after.start[len(state) :]]
    for name in anew:
        rows[after.rows[name]] = after.start[after.rows[name]]
    fight: AnyFight = Fight(after, tuple(rows))
    start: AnyFight = Fight(after, after.start)
    for fighter in fight.everyone:
        strangers = after.strangers[start[fighter.name].side]  # The edit may have changed it.
        if fighter.name in anew:
            fighter.traces = tuple(map(Trace, strangers))
        else:
            kept = [trace for trace in fighter.traces if trace.side in after.sides]
            fighter.traces = (*kept, *(Trace(s) for s in strangers if s not in before.sides))
    return fight.freeze()


def remove(fight: AnyFight, names: list[str]) -> None:
    """Take fighters out, and with them whatever is half done by them or to them."""
    presence.take_out(fight, names, "removed")
    scene, decision = fight.scene, fight.scene.pending
    if decision and decision.kind != "turn" and _names_any(decision, names):
        scene.agenda, scene.pending = decision.choices[0].then + scene.agenda, None
    scene.agenda = tuple(step for step in scene.agenda if not _names_any(step, names))


def _names_any(value: Any, names: list[str]) -> bool:
    if isinstance(value, Struct):
        value = astuple(value)
    if isinstance(value, tuple | frozenset):
        return any(_names_any(part, names) for part in value)
    return isinstance(value, str) and value in names


def follow_scenario(fight: AnyFight, before: Encounter) -> list[str]:
    """Bring the state into line with a scenario that was edited. Returns who arrives by that."""
    old, new = scenario_of(before), scenario_of(fight.encounter)
    if len(old.triggers) != len(new.triggers):
        fired = [_wording(old.triggers[index]) for index in fight.scene.triggers_fired]
        kept = (index for index, one in enumerate(new.triggers) if _wording(one) in fired)
        fight.scene.triggers_fired = frozenset(kept)
    arriving, waiting = [], []
    for name in before.names:
        was, now, fighter = old.role(name), new.role(name), fight[name]
        if [one.text for one in was.breaks] != [one.text for one in now.breaks]:
            fighter.has_broken = False
        if was.arrives and not now.arrives and fighter.out_of_fight == "waiting":
            arriving.append(name)
        elif now.arrives and not was.arrives and not fighter.out_of_fight:
            waiting.append(name)
    if waiting:
        presence.take_out(fight, waiting, "waiting")
    if arriving:
        presence.bring_in(fight, arriving)
    return arriving


def _wording(trigger: Any) -> tuple[Any, ...]:
    return [condition.text for condition in trigger.when], trigger.say
