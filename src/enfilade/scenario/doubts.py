"""What is allowed in a scenario, but cannot be what its writer meant."""

from collections.abc import Iterator
from math import inf

from enfilade.core import flow
from enfilade.core.encounter import Encounter
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading.names import quote
from enfilade.scenario.briefing import clock
from enfilade.scenario.conditions import Condition, Conditions, all_hold, due_round
from enfilade.scenario.model import scenario_of


def doubts(encounter: Encounter) -> Iterator[tuple[str, str, str]]:
    """Each as whose it is (a path, or a fighter), the key, and the cause."""
    scenario, opening = scenario_of(encounter), _opening(encounter)
    absent = _never_there(encounter)
    for index, objective in enumerate(scenario.objectives):
        path = f"objectives[{index}]"
        if all_hold(objective.when, opening):
            yield path, "when", "it is met before anyone acts, so the fight ends at once"
        elif why := _why_never(objective.when, absent):
            yield path, "when", f"it can never be met: {why}"
    for index, trigger in enumerate(scenario.triggers):
        if why := _why_never(trigger.when, absent):
            yield f"triggers[{index}]", "when", f"it can never fire: {why}"
        elif not (trigger.say or trigger.doors or trigger.statuses):
            yield f"triggers[{index}]", "say", "the trigger neither says nor sets anything"
    for name, role in scenario.roles.items():
        if opening[name].out_of_fight == "waiting":
            why = _why_never(role.arrives, absent) or _why_too_late(opening, role.arrives)
            if why:
                yield name, "arrives", f"this reserve can never arrive: {why}"
        if why := _why_never(role.breaks, absent):
            yield name, "breaks", f"this can never happen: {why}"


def _opening(encounter: Encounter) -> AnyFight:
    """The fight as its first round begins."""
    fight: AnyFight = Fight(encounter, encounter.start)
    if scenario_of(encounter).look(fight) is None:
        fight.count_round()
        scenario_of(encounter).look(fight)
    return fight


def _never_there(encounter: Encounter) -> set[str]:
    """The reserves who wait for what cannot happen, or for one another."""
    roles = scenario_of(encounter).roles
    absent = {name for name, role in roles.items() if role.arrives}
    while coming := {name for name in absent if not _why_never(roles[name].arrives, absent)}:
        absent -= coming
    return absent


def _why_never(conditions: Conditions, absent: set[str]) -> str | None:
    texts = {condition.text for condition in conditions}
    earliest = max((_moment(one) for one in conditions if one.is_clock), default=0)
    for condition in conditions:
        if condition.negated:
            timed = condition.kind in ("round", "after")
            if condition.text.removeprefix("not ") in texts or (
                timed and _moment(condition) <= earliest
            ):
                return f"{quote(condition.text)} cannot hold along with the rest"
        elif not condition.is_clock and (why := _why_too_few(condition, absent)):
            return why
    return None


def _moment(condition: Condition) -> float:
    return condition.rounds + (condition.kind == "after") / 2


def _why_too_few(condition: Condition, absent: set[str]) -> str | None:
    named, text = len(condition.who), quote(condition.text)
    needed = 1 if condition.kind == "holds" else condition.least or max(named, 1)
    if needed > named:
        return f"{text} asks for {needed}, and there are only {named}"
    missing = [name for name in condition.who if name in absent]
    if needed > named - len(missing):
        return f"{text} needs {missing[0]}, who would not have arrived"
    return None


def _why_too_late(opening: AnyFight, arrives: Conditions) -> str | None:
    encounter = opening.encounter
    last = clock(encounter, None)
    due = due_round(tuple(condition for condition in arrives if condition.is_clock)) or 0
    if due > (inf if last is None else last):
        return f"an objective ends the fight before round {due} is played"
    texts = {condition.text for condition in arrives}
    for objective in scenario_of(encounter).objectives:
        if texts.issuperset(condition.text for condition in objective.when):
            return f"the objective {quote(objective.name)} ends the fight at that moment"
    if not flow.is_contested(opening):
        return "no two enemies are in the fight as it begins, so it ends at once"
    return None
